// A world takes no more than a scene can hold, so that it can always be saved.
import { columnAt } from '../../../core/columns.js';
import type { Action } from '../format/actions.js';
import { SceneError } from '../format/error.js';
import { sceneLimits } from '../format/limits.js';
import { isInCrowd } from '../format/scene-shape.js';
import type { Point } from '../format/types.js';
import type { Parts } from './parts.js';
import { platformsOf } from './platform-list.js';

/** One edit can also change a door's other half, and the fences beside both halves. */
const cellsPerEdit = 16;
const columnsPerEdit = 3;

function editedCells(action: Action): readonly Point[] {
  if ('on' in action) return [];
  if (action.type === 'setBlocks') return action.cells.map(({ at }) => at);
  return action.type === 'setBlock' || action.type === 'use' ? [action.at] : [];
}

function refuse(limit: number, what: string): never {
  throw new SceneError(`This world is full: it holds at most ${limit.toLocaleString('en')} ${what}.`);
}

/** Throws when the world could not be saved after this action. */
export function checkCapacity({ world, land, population }: Parts, action: Action): void {
  const { creatures, edits, editedColumns } = sceneLimits;
  const joinsCrowd = action.type === 'spawn' && isInCrowd(population.breedFor(action).entry);
  const addsCreature = action.type === 'shoot' || (action.type === 'spawn' && !joinsCrowd);
  if (addsCreature && population.breeds.size - population.crowdSize >= creatures)
    refuse(creatures, 'creatures');
  if (
    (action.type === 'addPlatform' || action.type === 'launch') &&
    platformsOf(world).length >= sceneLimits.platforms
  )
    refuse(sceneLimits.platforms, 'platforms');
  const cells = editedCells(action);
  if (cells.length && land.saved.count + land.editCount + cellsPerEdit * cells.length > edits)
    refuse(edits, 'changed blocks');
  const mayAddColumn = ([x, , z]: Point): boolean =>
    [-1, 1].some(
      (d) => !land.editedColumns.has(columnAt(x + d, z)) || !land.editedColumns.has(columnAt(x, z + d)),
    );
  const adding = cells.filter(mayAddColumn).length;
  if (adding && land.editedColumns.size + columnsPerEdit * adding > editedColumns)
    refuse(editedColumns, 'changed columns of 16 × 16. You can still build where others have');
}

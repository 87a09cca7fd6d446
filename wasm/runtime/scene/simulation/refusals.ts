// Why an action is refused before it is begun.
import { columnAt } from '../../../core/columns.js';
import { cellsNamedBy, type Action } from '../format/actions.js';
import { isInCrowd } from '../format/body-shape.js';
import { SceneError } from '../format/error.js';
import { above, toVec, type Point } from '../format/geometry.js';
import { sceneLimits } from '../format/limits.js';
import type { Parts } from './parts.js';
import { platformsOf } from './platforms.js';

/** Refuses an edit that does not fit where it is aimed. It loads nothing, so a refusal leaves no trace. */
export function checkPlace({ world, blocks: { placing } }: Parts, action: Action): void {
  if ('on' in action || action.type === 'use') return;
  const top = world.minY + world.height - 1;
  const checkHeight = ([, y]: Point): void => {
    if (y < world.minY || y > top)
      throw new SceneError(`y ${y} is outside this world, whose blocks lie from y ${world.minY} to ${top}`);
  };
  (action.type === 'launch' ? [action.from, action.to] : cellsNamedBy(action)).forEach(checkHeight);
  if (action.type !== 'setBlock' || !placing.upperHalfOf(action.block)) return;
  const upper = above(action.at);
  checkHeight(upper);
  const isTaken = world.getBlock(toVec(upper)) && world.isSolidAt(toVec(upper));
  if (isTaken && placing.otherHalfAt(action.at)?.at[1] !== upper[1])
    throw new SceneError('a door needs the cell above it free');
}

/** One edit can also change a door's other half, and the fences beside both halves. */
const cellsPerEdit = 16;
const columnsPerEdit = 3;

function refuse(limit: number, what: string): never {
  throw new SceneError(`This world is full: it holds at most ${limit.toLocaleString('en')} ${what}.`);
}

/** A world takes no more than a scene can hold, so that it can always be saved. */
export function checkCapacity({ world, land, population }: Parts, action: Action): void {
  const { creatures, platforms, edits, editedColumns } = sceneLimits;
  const { type } = action;
  const addsCreature =
    type === 'shoot' || (type === 'spawn' && !isInCrowd(population.breedFor(action).entry));
  if (addsCreature && population.breeds.size - population.crowdSize >= creatures)
    refuse(creatures, 'creatures');
  const addsPlatform = type === 'addPlatform' || type === 'launch';
  if (addsPlatform && platformsOf(world).length >= platforms) refuse(platforms, 'platforms');
  const cells = 'on' in action ? [] : cellsNamedBy(action);
  if (cells.length && land.savedCount + land.edits.size + cellsPerEdit * cells.length > edits)
    refuse(edits, 'changed blocks');
  const isNew = (x: number, z: number): boolean => !land.editedColumns.has(columnAt(x, z));
  const adding = cells.filter(([x, , z]) => [-1, 1].some((d) => isNew(x + d, z) || isNew(x, z + d))).length;
  if (adding && land.editedColumns.size + columnsPerEdit * adding > editedColumns)
    refuse(editedColumns, 'changed columns of 16 × 16. You can still build where others have');
}

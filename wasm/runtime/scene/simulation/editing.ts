// The actions that change blocks. Each gives the action that brings every cell back as it was.
import type { Action, BlockAtCell } from '../format/actions.js';
import { SceneError } from '../format/error.js';
import { plus } from '../format/extent.js';
import { toVec } from '../format/geometry.js';
import type { Point } from '../format/types.js';
import { above } from '../land/placing.js';
import type { Parts } from './parts.js';

/** Refuses an edit that does not fit where it is aimed. It loads nothing, so a refusal leaves no trace. */
export function checkPlace({ world, blocks: { placing } }: Parts, action: Action): void {
  if ('on' in action) return;
  const top = world.minY + world.height - 1;
  const checkHeight = ([, y]: Point): void => {
    if (y < world.minY || y > top)
      throw new SceneError(`y ${y} is outside this world, whose blocks lie from y ${world.minY} to ${top}`);
  };
  if (action.type === 'setBlocks') action.cells.forEach(({ at }) => checkHeight(at));
  if (action.type === 'launch') [action.from, action.to].forEach(checkHeight);
  if (action.type !== 'setBlock') return;
  checkHeight(action.at);
  if (!placing.upperHalfOf(action.block)) return;
  const upper = above(action.at);
  checkHeight(upper);
  const isTaken = world.getBlock(toVec(upper)) && world.isSolidAt(toVec(upper));
  if (isTaken && placing.otherHalfAt(action.at)?.at[1] !== upper[1])
    throw new SceneError('a door needs the cell above it free');
}

const isWithinHeight = ({ world }: Parts, [, y]: Point): boolean =>
  y >= world.minY && y < world.minY + world.height;

function load(parts: Parts, at: Point): void {
  if (isWithinHeight(parts, at)) parts.land.require(toVec(at));
}

/** Gives the cells that changed, as they were before. */
function write(parts: Parts, cells: readonly BlockAtCell[]): BlockAtCell[] {
  const { land, blocks } = parts;
  return cells.flatMap(({ at, block }) => {
    const was = blocks.nameAt(at);
    if (was === undefined || was === block || !isWithinHeight(parts, at)) return [];
    land.edit(at, blocks.id(block));
    return [{ at, block: was }];
  });
}

/** Far enough for the arms of the fences beside the cell. */
function unstickAround({ world }: Parts, at: Point): void {
  world.unstick({ min: toVec(plus(at, [-1, 0, -1])), max: toVec(plus(at, [2, 1.5, 2])) });
}

export function setBlock(parts: Parts, at: Point, block: string): Action | undefined {
  const { placing } = parts.blocks;
  if (!isWithinHeight(parts, at)) return undefined;
  load(parts, at);
  const before = write(parts, placing.set(at, block));
  if (!before.length) return undefined;
  unstickAround(parts, at);
  if (placing.upperHalfOf(block)) unstickAround(parts, above(at));
  const [first] = before;
  const undone = before.length === 1 ? placing.set(first.at, first.block) : [];
  const undoesExactly = undone.length === 1 && undone[0].block === first.block;
  return undoesExactly ? { type: 'setBlock', ...first } : { type: 'setBlocks', cells: before };
}

export function setBlocks(parts: Parts, cells: readonly BlockAtCell[]): Action | undefined {
  for (const { at } of cells) load(parts, at);
  const before = write(parts, cells);
  for (const { at } of before) unstickAround(parts, at);
  // Backwards, in case a cell was written twice.
  return before.length ? { type: 'setBlocks', cells: before.reverse() } : undefined;
}

export function use(parts: Parts, at: Point): Action | undefined {
  load(parts, at);
  return setBlocks(parts, parts.blocks.placing.use(at, parts.world));
}

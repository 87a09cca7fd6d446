// The actions that change blocks. Each gives the action that brings every cell back as it was.
import type { Platform } from '../../../core/index.js';
import type { BlockAtCell, BlockEdit } from '../format/actions.js';
import { above, plus, toVec, type Point } from '../format/geometry.js';
import type { Placing } from '../land/placing.js';
import type { Parts } from './parts.js';
import { placingAboard } from './ship-cells.js';

type Cells = readonly BlockAtCell[];

/** Gives the cells that changed, as they were before. */
function write(cells: Cells, { nameAt }: Placing, put: (at: Point, block: string) => void): BlockAtCell[] {
  return cells.flatMap(({ at, block }) => {
    const was = nameAt(at);
    if (was === undefined || was === block) return [];
    put(at, block);
    return { at, block: was };
  });
}

export function editTerrain({ world, land, blocks }: Parts, edit: BlockEdit): BlockEdit | undefined {
  const { placing } = blocks;
  const isInWorld = ([, y]: Point): boolean => y >= world.minY && y < world.minY + world.height;
  // Far enough for the arms of the fences beside the cell.
  const unstickAround = (at: Point): void =>
    world.unstick({ min: toVec(plus(at, [-1, 0, -1])), max: toVec(plus(at, [2, 1.5, 2])) });

  if (edit.type === 'setBlock' && !isInWorld(edit.at)) return undefined;
  if (edit.type !== 'setBlocks' && isInWorld(edit.at)) land.require(edit.at);
  const cells = placing.cellsFor(edit, world).filter(({ at }) => isInWorld(at));
  if (edit.type !== 'setBlock') for (const { at } of cells) land.require(at);
  const before = write(cells, placing, (at, block) => land.edit(at, blocks.id(block)));
  if (!before.length) return undefined;
  if (edit.type !== 'setBlock') {
    for (const { at } of before) unstickAround(at);
    // Backwards, in case a cell was written twice.
    return { type: 'setBlocks', cells: before.reverse() };
  }
  unstickAround(edit.at);
  if (placing.upperHalfOf(edit.block)) unstickAround(above(edit.at));
  const [first] = before;
  const undone = before.length === 1 ? placing.set(first.at, first.block) : [];
  const undoesExactly = undone.length === 1 && undone[0].block === first.block;
  return undoesExactly ? { type: 'setBlock', ...first } : { type: 'setBlocks', cells: before };
}

export function editShip({ blocks }: Parts, ship: Platform, edit: BlockEdit): BlockEdit | undefined {
  const placing = placingAboard(blocks, ship.size, (at) => ship.getBlock(toVec(at)));
  const put = (at: Point, block: string): void => ship.setBlock(toVec(at), blocks.id(block));
  const cells = write(placing.cellsFor(edit), placing, put).reverse();
  return cells.length ? { type: 'setBlocks', on: ship.id, cells } : undefined;
}

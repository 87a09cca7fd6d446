import type { World } from '../../../core/index.js';
import { sides } from '../content/block-kit.js';
import { joiningFamilies } from '../content/blocks.js';
import { joinedName, joinsOf } from '../content/fences.js';
import { gateMeetsFence, upperHalfName } from '../content/later-blocks.js';
import { railFamily } from '../content/rails.js';
import type { BlockAtCell, BlockEdit } from '../format/actions.js';
import { above, plus, toPoint, toVec, type Point } from '../format/geometry.js';
import { railsTurnedTowards, shapedRail, type Cells } from './rail-laying.js';

const beside = (at: Point, side: number): Point => plus(at, [sides[side].dx, 0, sides[side].dz]);

/** Works out which cells an edit changes, and changes none: fences and rails join, and the halves of a door go together. */
export class Placing implements Cells {
  readonly blocks: Cells['blocks'];
  readonly nameAt: Cells['nameAt'];

  constructor(blocks: Cells['blocks'], nameAt: Cells['nameAt']) {
    this.blocks = blocks;
    this.nameAt = nameAt;
  }

  /** What the action `setBlock` writes. */
  set(at: Point, block: string): BlockAtCell[] {
    const was = this.nameAt(at);
    if (was === undefined || was === block || was === this.joinedAt(at, block)) return [];
    const upperHalf = this.upperHalfOf(block);
    const placed = [{ at, block: this.joinedAt(at, block) }];
    if (upperHalf) placed.push({ at: above(at), block: upperHalf });
    const broken = placed
      .flatMap((cell) => this.otherHalfAt(cell.at) ?? [])
      .filter((half) => placed.every((cell) => cell.at[1] !== half.at[1]))
      .map((half) => ({ at: half.at, block: 'air' }));
    return [...placed, ...broken].flatMap((cell) => [
      cell,
      ...this.rejoinedAround(cell),
      ...railsTurnedTowards(this, cell),
    ]);
  }

  /** What an edit writes. `use` takes the cells that `world` would toggle, and a half that the scene declares. */
  cellsFor(edit: BlockEdit, world?: World): readonly BlockAtCell[] {
    if (edit.type === 'setBlocks') return edit.cells;
    const { at } = edit;
    if (edit.type === 'setBlock') return this.set(at, edit.block);
    if (!this.blocks.get(this.nameAt(at))?.togglesTo) return [];
    const cells = [at, this.otherHalfAt(at)?.at ?? at, ...(world?.doorCells(toVec(at)) ?? []).map(toPoint)];
    return [...new Map(cells.map((cell) => [cell.join(), cell])).values()].flatMap((cell) => {
      const block = this.blocks.get(this.nameAt(cell))?.togglesTo;
      return block ? [{ at: cell, block }] : [];
    });
  }

  /** A bare fence, pane or rail in the shape that it gets at `at`. Any other block stays as it is. */
  joinedAt(at: Point, block: string): string {
    if (!joiningFamilies.includes(block)) return block;
    if (railFamily(block)) return shapedRail(this, at, block);
    const arms = sides.map((_, side) => this.reaches(block, side, this.nameAt(beside(at, side))));
    const mask = arms.reduce((bits, arm, side) => bits | (Number(arm) << side), 0);
    return joinedName(block, mask);
  }

  /** The block that is placed on top of this one, if it is the lower half of a door. */
  upperHalfOf(block: string | undefined): string | undefined {
    if (!block || this.blocks.get(block)?.half !== 'lower') return undefined;
    return this.blocks.has(upperHalfName(block)) ? upperHalfName(block) : undefined;
  }

  /** The rest of the block at `at`, if that is two cells tall. */
  otherHalfAt(at: Point): BlockAtCell | undefined {
    const half = this.blocks.get(this.nameAt(at))?.half;
    if (!half) return undefined;
    const other = plus(at, [0, half === 'lower' ? 1 : -1, 0]);
    const block = this.nameAt(other);
    const otherHalf = this.blocks.get(block)?.half;
    return block && otherHalf && otherHalf !== half ? { at: other, block } : undefined;
  }

  /** The four neighbours reach for what comes into a cell, or let go of it. */
  private rejoinedAround({ at, block }: BlockAtCell): BlockAtCell[] {
    return sides.flatMap((_, side) => {
      const from = beside(at, (side + 2) % 4);
      const neighbour = joinsOf(this.nameAt(from));
      if (!neighbour) return [];
      const { family, mask } = neighbour;
      const now = this.reaches(family, side, block) ? mask | (1 << side) : mask & ~(1 << side);
      return now === mask ? [] : [{ at: from, block: joinedName(family, now) }];
    });
  }

  private reaches(family: string, side: number, name: string | undefined): boolean {
    const block = this.blocks.get(name);
    if (!block) return false;
    const isWall = !block.boxes && !block.liquid && block.look?.texture !== 'leaves';
    return isWall || joinsOf(name)?.family === family || (family === 'fence' && gateMeetsFence(block, side));
  }
}

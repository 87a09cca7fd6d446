import type { World } from '../../../core/index.js';
import { columnOfName, nameOfColumn, pointOfCell, unpackColumn } from '../format/edits.js';
import { toVec } from '../format/geometry.js';
import type { PackedEdits } from '../format/types.js';
import type { BlockTable } from './block-table.js';

/** The `edits` that a scene came with. They stay packed, and are written whenever their column loads. */
export class SavedEdits {
  readonly count: number;
  readonly columns: ReadonlySet<number>;
  readonly #edits: PackedEdits | undefined;
  readonly #ids: readonly number[];

  constructor(edits: PackedEdits | undefined, count: number, blocks: BlockTable) {
    this.count = count;
    this.columns = new Set(Object.keys(edits?.columns ?? {}).map(columnOfName));
    this.#edits = edits;
    // All at once, so that the blocks' ids do not depend on where players go.
    this.#ids = edits?.palette.map((name) => blocks.id(name)) ?? [];
  }

  write(world: World, column: number): void {
    if (!this.#edits || !this.columns.has(column)) return;
    for (const [cell, index] of unpackColumn(this.#edits, nameOfColumn(column)))
      world.setBlock(toVec(pointOfCell(column, cell)), this.#ids[index]);
  }
}

import { columnAt, columnOfKey } from '../../../core/columns.js';
import type { Point } from './geometry.js';

const lowestY = -65_536;

/** A cell's number within its column: along x, then z, then y. Stored edits have these numbers. */
export const cellInColumn = ([x, y, z]: Point): number => (x & 15) + 16 * (z & 15) + 256 * (y - lowestY);

export function pointOfCell(column: number, cell: number): Point {
  const [cx, cz] = columnOfKey(column);
  return [16 * cx + (cell & 15), (cell >> 8) + lowestY, 16 * cz + ((cell >> 4) & 15)];
}

/** Values by cell. A copy shares each column with the original until one of the two writes to it. */
export class CellMap<T> {
  size = 0;
  /** Of a copy: the entries of maps that it does not share with the copy before. */
  unshared = 0;
  columns = new Map<number, Map<number, T>>();
  readonly #written = new Set<number>();

  get(at: Point): T | undefined {
    return this.columns.get(columnAt(at[0], at[2]))?.get(cellInColumn(at));
  }

  /** `undefined` deletes. */
  set(at: Point, value: T | undefined): void {
    const key = columnAt(at[0], at[2]);
    const known = this.columns.get(key);
    const cells = known && this.#written.has(key) ? known : new Map(known);
    this.size -= cells.size;
    if (value === undefined) cells.delete(cellInColumn(at));
    else cells.set(cellInColumn(at), value);
    this.size += cells.size;
    if (cells.size) this.columns.set(key, cells);
    else this.columns.delete(key);
    this.#written.add(key);
  }

  *entries(columns: Iterable<number> = this.columns.keys()): Generator<[Point, T]> {
    for (const key of columns)
      for (const [cell, value] of this.columns.get(key) ?? []) yield [pointOfCell(key, cell), value];
  }

  *entriesNotIn(other: CellMap<T>): Generator<[Point, T]> {
    const differing = [...this.columns.keys()].filter(
      (key) => this.columns.get(key) !== other.columns.get(key),
    );
    for (const [at, value] of this.entries(differing)) if (other.get(at) !== value) yield [at, value];
  }

  copy(): CellMap<T> {
    const { size, columns } = this;
    const unshared = [...this.#written].reduce(
      (sum, key) => sum + (columns.get(key)?.size ?? 0),
      columns.size,
    );
    this.#written.clear();
    return Object.assign(new CellMap<T>(), { size, unshared, columns: new Map(columns) });
  }
}

// A scene's `edits`: changed cells, packed by column, so that a column's edits can be read when it loads.
import { columnKey, columnOfKey, outermostColumn } from '../../../core/columns.js';
import { SceneError } from './error.js';
import { sceneLimits } from './limits.js';
import type { PackedEdits, Point } from './types.js';

const lowestY = -65_536;
const cellsPerColumn = 2 ** 25;

/** A cell's number within its column: along x, then z, then y. */
export const cellInColumn = ([x, y, z]: Point): number => (x & 15) + 16 * (z & 15) + 256 * (y - lowestY);

const heightOfCell = (cell: number): number => (cell >> 8) + lowestY;

export function pointOfCell(column: number, cell: number): Point {
  const [cx, cz] = columnOfKey(column);
  return [16 * cx + (cell & 15), heightOfCell(cell), 16 * cz + ((cell >> 4) & 15)];
}

export const nameOfColumn = (column: number): string => columnOfKey(column).join();

export function columnOfName(name: string): number {
  const [cx, cz] = name.split(',').map(Number);
  return columnKey(cx, cz);
}

/** Seven bits a character, lowest first. The eighth says that more follow. */
function varint(value: number): string {
  return value < 128
    ? String.fromCharCode(value)
    : String.fromCharCode(128 | (value & 127)) + varint(value >> 7);
}

/** `cells` holds a palette index for each changed cell. */
export function packColumn(cells: ReadonlyMap<number, number>): string {
  let bytes = '';
  let next = 0;
  for (const [cell, index] of [...cells].sort(([a], [b]) => a - b)) {
    bytes += varint(cell - next) + varint(index);
    next = cell + 1;
  }
  return btoa(bytes);
}

/** Gives the palette index of each changed cell, lowest cell first. Throws when the column is damaged. */
export function unpackColumn({ palette, columns }: PackedEdits, name: string): Map<number, number> {
  const refuse = (reason = 'is damaged'): never => {
    throw new SceneError(reason, ['edits', 'columns', name]);
  };
  let bytes = '';
  try {
    bytes = atob(columns[name] ?? '');
  } catch {
    refuse();
  }
  let at = 0;
  function readVarint(): number {
    let value = 0;
    for (let shift = 0; shift < 28 && at < bytes.length; shift += 7) {
      const byte = bytes.charCodeAt(at++);
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
    return refuse();
  }
  const cells = new Map<number, number>();
  for (let cell = -1; at < bytes.length;) {
    cell += 1 + readVarint();
    const index = readVarint();
    if (cell >= cellsPerColumn) refuse();
    if (index >= palette.length) refuse('names a block past the end of the palette');
    if (cells.set(cell, index).size > sceneLimits.edits) refuse(`has more than ${sceneLimits.edits} cells`);
  }
  return cells;
}

export interface EditsSurvey {
  readonly count: number;
  readonly lowest: number;
  readonly highest: number;
}

/** Reads every column. Throws when one is damaged, or when together they are past the limit. */
export function surveyEdits(edits: PackedEdits): EditsSurvey {
  let [count, lowest, highest] = [0, Infinity, -Infinity];
  for (const name of Object.keys(edits.columns)) {
    if (name.split(',').some((part) => Math.abs(Number(part)) > outermostColumn))
      throw new SceneError('lies outside the world', ['edits', 'columns', name]);
    for (const cell of unpackColumn(edits, name).keys()) {
      lowest = Math.min(lowest, heightOfCell(cell));
      highest = Math.max(highest, heightOfCell(cell));
      if (++count > sceneLimits.edits)
        throw new SceneError(`there are more than ${sceneLimits.edits}`, ['edits']);
    }
  }
  return { count, lowest, highest };
}

/** Changed cells as they are collected: by column, then by cell, the block's name. */
export class Changes {
  readonly #columns = new Map<number, Map<number, string>>();

  /** Without a block, the cell is again as the scene has it. */
  set(at: Point, block: string | undefined): void {
    const key = columnKey(at[0] >> 4, at[2] >> 4);
    const cells = this.#columns.get(key) ?? new Map<number, string>();
    if (block === undefined) cells.delete(cellInColumn(at));
    else cells.set(cellInColumn(at), block);
    if (cells.size) this.#columns.set(key, cells);
    else this.#columns.delete(key);
  }

  get count(): number {
    let count = 0;
    for (const cells of this.#columns.values()) count += cells.size;
    return count;
  }

  list(): { at: Point; block: string }[] {
    return [...this.#columns].flatMap(([key, cells]) =>
      Array.from(cells, ([cell, block]) => ({ at: pointOfCell(key, cell), block })),
    );
  }

  /** Lays them over earlier edits. */
  packOver(earlier: PackedEdits = { version: 1, palette: [], columns: {} }): PackedEdits {
    const palette = [...earlier.palette];
    const indices = new Map(palette.map((block, index) => [block, index]));
    const columns = { ...earlier.columns };
    for (const [key, changed] of this.#columns) {
      const name = nameOfColumn(key);
      const cells = unpackColumn(earlier, name);
      for (const [cell, block] of changed) {
        const index = indices.get(block) ?? palette.push(block) - 1;
        indices.set(block, index);
        cells.set(cell, index);
      }
      columns[name] = packColumn(cells);
    }
    return { version: 1, palette, columns };
  }
}

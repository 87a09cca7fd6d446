// A scene's `edits`: changed cells, packed by column, so that a column's edits can be read when it loads.
import { columnKey, columnOfKey, outermostColumn } from '../../../core/columns.js';
import { pointOfCell, type CellMap } from './cell-map.js';
import { SceneError } from './error.js';
import { sceneLimits } from './limits.js';
import type { PackedEdits } from './types.js';

const cellsPerColumn = 2 ** 25;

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

/** Reads every column. Throws when one is damaged, or when together they are past the limit. */
export function surveyEdits(edits: PackedEdits): { count: number; lowest: number; highest: number } {
  let [count, lowest, highest] = [0, Infinity, -Infinity];
  for (const name of Object.keys(edits.columns)) {
    if (name.split(',').some((part) => Math.abs(Number(part)) > outermostColumn))
      throw new SceneError('lies outside the world', ['edits', 'columns', name]);
    for (const cell of unpackColumn(edits, name).keys()) {
      const [, y] = pointOfCell(0, cell);
      [lowest, highest] = [Math.min(lowest, y), Math.max(highest, y)];
      if (++count > sceneLimits.edits)
        throw new SceneError(`there are more than ${sceneLimits.edits}`, ['edits']);
    }
  }
  return { count, lowest, highest };
}

/** Lays changed cells, each with its block's name, over earlier edits. */
export function packEdits(changes: CellMap<string>, earlier: PackedEdits | undefined): PackedEdits {
  const [palette, columns] = [[...(earlier?.palette ?? [])], { ...earlier?.columns }];
  const packed: PackedEdits = { version: 1, palette, columns };
  const indices = new Map(palette.map((block, index) => [block, index]));
  for (const [key, changed] of changes.columns) {
    const cells = unpackColumn(packed, nameOfColumn(key));
    for (const [cell, block] of changed) {
      if (!indices.has(block)) indices.set(block, palette.push(block) - 1);
      cells.set(cell, indices.get(block) as number);
    }
    columns[nameOfColumn(key)] = packColumn(cells);
  }
  return packed;
}

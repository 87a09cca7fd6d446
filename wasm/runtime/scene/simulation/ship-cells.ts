// The cells of a ship, as a scene writes them and as actions change them.
import type { Platform, Vec3 } from '../../../core/index.js';
import { toVec, type Point } from '../format/geometry.js';
import type { ScenePlatform } from '../format/types.js';
import type { BlockTable } from '../land/block-table.js';
import { cellsOfMap } from '../land/build.js';
import { Placing } from '../land/placing.js';

export const indexIn = (size: Vec3, [x, y, z]: Point): number => x + size.x * (z + size.z * y);

const isWithin = (size: Vec3, [x, y, z]: Point): boolean =>
  Math.min(x, y, z) >= 0 && x < size.x && y < size.y && z < size.z;

export const placingAboard = (blocks: BlockTable, size: Vec3, idAt: (at: Point) => number): Placing =>
  new Placing(blocks.placing.blocks, (at) => (isWithin(size, at) ? blocks.names[idAt(at)] : undefined));

/** Fences join and doors get their upper halves, unless the entry is `exact`. */
export function cellsOfEntry(blocks: BlockTable, entry: ScenePlatform): Uint16Array | undefined {
  const { layers, key = {}, exact } = entry;
  if (!layers) return undefined;
  const size = toVec(entry.size);
  const cells = new Uint16Array(size.x * size.y * size.z);
  const placing = placingAboard(blocks, size, (at) => cells[indexIn(size, at)]);
  for (const [cell, named] of cellsOfMap({ layers, key }))
    for (const { at, block } of exact ? [{ at: cell, block: named }] : placing.set(cell, named))
      if (isWithin(size, at)) cells[indexIn(size, at)] = blocks.id(block);
  return cells;
}

/** Letters first, and then a range of ideographs that has room for every block. */
const characterFor = (index: number): string =>
  String.fromCodePoint(index < 26 ? 0x61 + index : index < 52 ? 0x41 + index - 26 : 0x20000 + index);

export function mapOf(blocks: BlockTable, ship: Platform): Pick<ScenePlatform, 'layers' | 'key' | 'exact'> {
  const { cells, size } = ship;
  if (!cells) return {};
  const characters = new Map([...new Set(cells)].filter(Boolean).map((id, i) => [id, characterFor(i)]));
  const rowAt = (y: number, z: number): string => {
    const first = indexIn(size, [0, y, z]);
    const row = Array.from(cells.subarray(first, first + size.x), (id) => characters.get(id) ?? ' ');
    return row.join('').trimEnd();
  };
  const layers = Array.from({ length: size.y }, (_, y) => {
    const rows = Array.from({ length: size.z }, (_, z) => rowAt(y, z));
    return rows.slice(0, rows.findLastIndex(Boolean) + 1);
  });
  return {
    layers: layers.slice(0, layers.findLastIndex((rows) => rows.length) + 1),
    key: Object.fromEntries(Array.from(characters, ([id, character]) => [character, blocks.names[id]])),
    exact: true,
  };
}

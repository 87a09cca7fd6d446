// The cells of a ship, as a scene writes them and as actions change them.
import type { Platform, Vec3 } from '../../../core/index.js';
import type { BlockAtCell } from '../format/actions.js';
import { toVec } from '../format/geometry.js';
import type { Point, ScenePlatform } from '../format/types.js';
import type { BlockTable } from '../land/block-table.js';

export const indexIn = (size: Vec3, [x, y, z]: Point): number => x + size.x * (z + size.z * y);

export const cellAt = ({ x, z }: Vec3, index: number): Point => [
  index % x,
  Math.floor(index / (x * z)),
  Math.floor(index / x) % z,
];

export const isWithin = (size: Vec3, [x, y, z]: Point): boolean =>
  Math.min(x, y, z) >= 0 && x < size.x && y < size.y && z < size.z;

/** Fences join and doors get their upper halves, unless the entry is `exact`. */
export function cellsOfEntry(blocks: BlockTable, entry: ScenePlatform): Uint16Array | undefined {
  const { layers, key = {}, exact } = entry;
  if (!layers) return undefined;
  const size = toVec(entry.size);
  const cells = new Uint16Array(size.x * size.y * size.z);
  const placing = blocks.placing.among((at) =>
    isWithin(size, at) ? blocks.names[cells[indexIn(size, at)]] : undefined,
  );
  const write = ({ at, block }: BlockAtCell): void => {
    if (isWithin(size, at)) cells[indexIn(size, at)] = blocks.id(block);
  };
  layers.forEach((rows, y) =>
    rows.forEach((row, z) =>
      [...row].forEach((character, x) => {
        const cell: BlockAtCell = { at: [x, y, z], block: key[character] };
        if (Object.hasOwn(key, character)) (exact ? [cell] : placing.set(cell.at, cell.block)).forEach(write);
      }),
    ),
  );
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
    return Array.from(cells.subarray(first, first + size.x), (id) => characters.get(id) ?? ' ')
      .join('')
      .trimEnd();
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

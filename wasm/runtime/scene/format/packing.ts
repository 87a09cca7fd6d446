import { deflateSync, strFromU8, strToU8 } from 'fflate';
import { refuse } from '../../../core/arguments.js';
import type { Vec3 } from '../../../core/index.js';
import { inflate } from '../../inflate.js';
import { SceneError } from './error.js';
import { byAxis, plus, type Point, type Region } from './geometry.js';
import type { PackedGrid } from './types.js';

export const cellsPerChunk = 4096;

/** Deflates, and writes base64. */
export function packBytes(bytes: Uint8Array): string {
  const packed = deflateSync(bytes, { level: bytes.length > 100_000 ? 1 : 6 });
  return btoa(strFromU8(packed, true));
}

/** Gives `undefined` for damaged text, and as soon as it would unpack to more than `maxBytes`. */
export function unpackBytes(text: string, maxBytes: number): Uint8Array | undefined {
  try {
    return inflate(strToU8(atob(text), true), maxBytes);
  } catch {
    return undefined;
  }
}

/**
 * Packs cells for a scene's `grid` step. `cells` holds 4,096 indices into `palette` at `x + 16·z + 256·y`, and
 * `chunk` is in chunk coordinates. Chunks that are left out, and `null` in the palette, change nothing.
 */
export function packGrid(
  palette: readonly (string | null)[],
  chunks: Iterable<{ readonly chunk: Vec3; readonly cells: Uint16Array }>,
): PackedGrid {
  const packed: Record<string, number | string> = {};
  for (const { chunk, cells } of chunks) {
    if (cells.length !== cellsPerChunk) refuse('cells.length', `${cellsPerChunk}`, cells.length);
    packed[`${chunk.x},${chunk.y},${chunk.z}`] = cells.every((cell) => cell === cells[0])
      ? cells[0]
      : packBytes(new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength));
  }
  return { version: 1, palette: [...palette], chunks: packed };
}

/** The cells of one of a grid's chunks, for a grid that is placed at `at`. */
export function regionOfChunk(key: string, at: Point): Region {
  const low = byAxis((axis) => at[axis] + 16 * Number(key.split(',')[axis]));
  return [low, plus(low, [15, 15, 15])];
}

/** The palette indices of one of a grid's chunks. */
export function unpackChunk({ chunks, palette: { length } }: PackedGrid, key: string): Uint16Array {
  const packed = chunks[key];
  const bytes = typeof packed === 'string' && unpackBytes(packed, 2 * cellsPerChunk);
  if (bytes !== false && bytes?.length !== 2 * cellsPerChunk) throw new SceneError(`chunk ${key} is damaged`);
  const cells = bytes
    ? new Uint16Array(bytes.buffer, 0, cellsPerChunk)
    : new Uint16Array(cellsPerChunk).fill(+packed);
  for (let i = 0; i < cellsPerChunk; i++)
    if (cells[i] >= length) throw new SceneError(`chunk ${key} names a block past the end of the palette`);
  return cells;
}

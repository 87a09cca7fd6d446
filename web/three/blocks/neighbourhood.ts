import type { Vec3, World } from '../../../wasm/core/index.js';
import type { Palette } from './palette.js';

/** How far the next cell along x, y and z lies in a neighbourhood. */
export const strides = [1, 18 * 18, 18] as const;

/** Of a chunk before, at and after the middle one: the first cell to copy, where it goes, and how many. */
const sourceStart = [15, 0, 0];
const targetStart = [0, 1, 17];
const span = [1, 16, 1];

/** One chunk's cells with a border of one cell from the 26 around it. Missing chunks read as air. */
export class Neighbourhood {
  readonly cells = new Uint16Array(18 ** 3);

  static indexOf(x: number, y: number, z: number): number {
    return x + 1 + (y + 1) * strides[1] + (z + 1) * strides[2];
  }

  read(world: World, chunk: Vec3): void {
    for (let j = 0; j < 3; j++) {
      for (let k = 0; k < 3; k++) {
        for (let i = 0; i < 3; i++) {
          const part = { x: chunk.x + i - 1, y: chunk.y + j - 1, z: chunk.z + k - 1 };
          const inWorld = part.y * 16 >= world.minY && part.y * 16 < world.minY + world.height;
          if (inWorld) world.readChunk(part, (source) => this.#copy(source ?? 0, i, j, k));
          else this.#copy(0, i, j, k);
        }
      }
    }
  }

  /** A number that changes with anything that the chunk's mesh depends on. It also has `palette` learn every id. */
  fingerprint(palette: Palette): number {
    const { cells } = this;
    const { fingerprints } = palette;
    let low = 0;
    let high = 0;
    for (let i = 0; i < cells.length; i++) {
      const id = cells[i];
      if (id !== 0 && fingerprints[id] === 0) palette.style(id);
      low = Math.imul(low ^ fingerprints[id], 0x9e3779b1) + 1;
      low ^= low >>> 15;
      high = (Math.imul(high, 31) + low) | 0;
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  }

  #copy(source: Uint16Array | number, i: number, j: number, k: number): void {
    const { cells } = this;
    const width = span[i];
    for (let y = 0; y < span[j]; y++) {
      for (let z = 0; z < span[k]; z++) {
        const from = sourceStart[i] + 16 * (sourceStart[k] + z) + 256 * (sourceStart[j] + y);
        const to = targetStart[i] + strides[2] * (targetStart[k] + z) + strides[1] * (targetStart[j] + y);
        if (typeof source === 'number') for (let x = 0; x < width; x++) cells[to + x] = source;
        else for (let x = 0; x < width; x++) cells[to + x] = source[from + x];
      }
    }
  }
}

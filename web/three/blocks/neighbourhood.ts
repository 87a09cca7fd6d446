import type { Vec3, World } from '../../../wasm/core/index.js';
import type { Palette } from './palette.js';
import { Light } from './style.js';

/** A shadow falls this many cells down: one to the west for every two, and one to the north for every four. */
const shadowReach = 12;
/** It fades over its last cells, and has this value until then. */
export const fullShadow = 4;

/** Cells along x, y and z: the chunk, a border of one, and all that can stand between them and the sun. */
const sizes = [18 + shadowReach / 2, 18 + shadowReach, 18 + shadowReach / 4];

/** How far the next cell along x, y and z lies. */
export const strides = [1, sizes[0] * sizes[2], sizes[0]] as const;

/** Of a chunk before, at and after the middle one: the first cell to copy, and where it goes. */
const sourceStart = [15, 0, 0];
const targetStart = [0, 1, 17];
const spans = sizes.map((size) => [1, 16, size - 17]);

/** A world, or the cells of a ship. */
export type Chunks = Pick<World, 'minY' | 'height' | 'readChunk'>;

/** All that one chunk's mesh depends on, gathered from it and the 26 around it. Missing chunks read as air. */
export class Neighbourhood {
  // One spare layer, which the rays to the sun may run into.
  readonly cells = new Uint16Array(strides[1] * (sizes[1] + 1));
  /** Each cell's `light` bits. */
  readonly lights = new Uint8Array(this.cells.length);
  /** What reaches each cell: 0 in the sun, `fullShadow` or more out of it. */
  readonly shadows = new Uint8Array(this.cells.length);

  static indexOf(x: number, y: number, z: number): number {
    return x + 1 + (y + 1) * strides[1] + (z + 1) * strides[2];
  }

  /** Afterwards `palette` has the style of every cell. */
  read(world: Chunks, chunk: Vec3, palette: Palette): void {
    this.cells.fill(0);
    this.lights.fill(0);
    for (let j = 0; j < 3; j++) {
      const y = chunk.y + j - 1;
      if (y * 16 < world.minY || y * 16 >= world.minY + world.height) continue;
      for (let k = 0; k < 3; k++) {
        for (let i = 0; i < 3; i++) {
          const part = { x: chunk.x + i - 1, y, z: chunk.z + k - 1 };
          world.readChunk(part, (source) => source && this.#copy(source, i, j, k, palette));
        }
      }
    }
    this.#castShadows();
  }

  /** Whether the chunk's lowest layer has no gaps, and only air under it. */
  hangs(): boolean {
    for (let cell = 0; cell < 256; cell++) {
      const index = Neighbourhood.indexOf(cell & 15, 0, cell >> 4);
      if (this.cells[index] === 0 || this.cells[index - strides[1]] !== 0) return false;
    }
    return true;
  }

  /** A number that changes whenever the mesh would. */
  fingerprint({ fingerprints }: Palette): number {
    const { cells, lights, shadows } = this;
    let low = 0;
    let high = 0;
    for (let row = 0; row < 18 * 18; row++) {
      const start = (row % 18) * strides[2] + Math.floor(row / 18) * strides[1];
      for (let i = start; i < start + 18; i++) {
        const shadow = lights[i] & Light.fills ? 0 : Math.min(fullShadow, shadows[i]);
        low = Math.imul(low + fingerprints[cells[i]] + shadow + 1, 0x9e3779b1);
        low ^= low >>> 15;
        high = (Math.imul(high, 31) + low) | 0;
      }
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  }

  #copy(source: Uint16Array | number, i: number, j: number, k: number, palette: Palette): void {
    const { cells, lights } = this;
    const width = spans[0][i];
    let known = 0;
    let light = 0;
    for (let y = 0; y < spans[1][j]; y++) {
      for (let z = 0; z < spans[2][k]; z++) {
        const from = sourceStart[i] + 16 * (sourceStart[k] + z) + 256 * (sourceStart[j] + y);
        const to = targetStart[i] + strides[2] * (targetStart[k] + z) + strides[1] * (targetStart[j] + y);
        for (let x = 0; x < width; x++) {
          const id = typeof source === 'number' ? source : source[from + x];
          if (id === 0) continue;
          if (id !== known) light = palette.style((known = id)).light;
          cells[to + x] = id;
          lights[to + x] = light;
        }
      }
    }
  }

  /** Layer by layer from the top. What wraps around a layer's edge has faded before it reaches the chunk. */
  #castShadows(): void {
    const { lights, shadows } = this;
    const casts = Light.casts;
    for (let y = sizes[1] - 2; y >= 0; y--) {
      const toSun = strides[1] + (y % 2) + (y % 4 === 0 ? strides[2] : 0);
      for (let i = y * strides[1], end = i + strides[1]; i < end; i++) {
        const above = shadows[i + toSun];
        shadows[i] = lights[i + toSun] & casts ? shadowReach : above && above - 1;
      }
    }
  }
}

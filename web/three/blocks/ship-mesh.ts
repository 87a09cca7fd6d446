import { Group, Vector3, type Material } from 'three';
import type { Platform, Vec3 } from '../../../wasm/core/index.js';
import type { Shading } from '../shading.js';
import { Batch } from './batch.js';
import type { Mesher } from './mesher.js';
import type { Chunks, Neighbourhood } from './neighbourhood.js';
import type { Palette } from './palette.js';

/** What ships share with the terrain's meshes. */
export interface Shipyard {
  readonly palette: Palette;
  readonly neighbourhood: Neighbourhood;
  readonly mesher: Mesher;
  readonly materials: Readonly<Record<'solid' | 'translucent', Material>>;
  meshed: number;
}

const passes = ['solid', 'translucent', 'underside'] as const;

function chunksOf(cells: Uint16Array, size: Vec3): Chunks {
  const ids = new Uint16Array(4096);
  return {
    minY: 0,
    height: size.y,
    readChunk({ x, y, z }, use) {
      const width = Math.min(16, size.x - 16 * x);
      if (x < 0 || z < 0 || width <= 0 || 16 * z >= size.z) return use(undefined);
      ids.fill(0);
      for (let row = 0; row < 256; row++) {
        const [up, across] = [16 * y + (row >> 4), 16 * z + (row & 15)];
        const first = 16 * x + size.x * (across + size.z * up);
        if (up < size.y && across < size.z) ids.set(cells.subarray(first, first + width), 16 * row);
      }
      return use(ids);
    },
  };
}

/** The blocks of one platform, around its position. A chunk of them is meshed again only when it looks different. */
export class ShipMesh extends Group {
  readonly #yard: Shipyard;
  readonly #batches: Batch[];
  readonly #fingerprints = new Map<number, number>();
  #version = 0;
  #palette: Palette | undefined;

  constructor(yard: Shipyard, shading: Shading) {
    super();
    this.#yard = yard;
    this.#batches = passes.map((pass) =>
      shading.prepare(new Batch(yard.materials[pass === 'underside' ? 'solid' : pass])),
    );
  }

  show(platform: Platform): void {
    const { palette, neighbourhood, mesher } = this.#yard;
    const { cellsVersion, size } = platform;
    if (cellsVersion === this.#version && palette === this.#palette) return;
    [this.#version, this.#palette] = [cellsVersion, palette];
    const chunks = chunksOf(platform.cells as Uint16Array, size);
    for (let key = 0; key < 64; key++) {
      const chunk = new Vector3(key & 3, key >> 4, (key >> 2) & 3);
      const origin = chunk.clone().multiplyScalar(16);
      if (origin.x >= size.x || origin.y >= size.y || origin.z >= size.z) {
        if (this.#fingerprints.delete(key)) for (const batch of this.#batches) batch.drop(key);
        continue;
      }
      neighbourhood.read(chunks, chunk, palette);
      const fingerprint = neighbourhood.fingerprint(palette);
      if (fingerprint === this.#fingerprints.get(key)) continue;
      this.#fingerprints.set(key, fingerprint);
      this.#yard.meshed++;
      mesher.mesh(palette.styles, origin);
      passes.forEach((pass, i) => this.#batches[i].put(key, mesher[pass]));
    }
    for (const batch of this.#batches) {
      batch.position.set(-size.x / 2, 0, -size.z / 2);
      batch.updateMatrix();
      if (batch.empty) batch.removeFromParent();
      else this.add(batch);
    }
  }

  override dispose(): void {
    this.removeFromParent();
    for (const batch of this.#batches) batch.geometry.dispose();
  }
}

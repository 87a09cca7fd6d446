import { Group, Vector3 } from 'three';
import type { Vec3, World } from '../../../wasm/core/index.js';
import type { SkyFog } from '../shading.js';
import { Batch } from './batch.js';
import { BlockMaterials } from './materials.js';
import { Mesher } from './mesher.js';
import { Neighbourhood } from './neighbourhood.js';
import { Palette } from './palette.js';
import { margin } from './quads.js';
import type { BlockLooks } from './style.js';

/** The chunks that share a draw call. */
const regionWidth = 4;
const regionHeight = 8;

interface Chunk extends Vec3 {
  readonly key: number;
  version: number;
  /** Of the cells that its quads were made from. */
  fingerprint: number;
  /** The last scan that found it in the world. */
  scan: number;
}

/** Unique within a world, whose chunks take 22 bits across and 9 bits up. */
function keyOf(x: number, y: number, z: number): number {
  return ((x & 0x3fffff) * 2 ** 22 + (z & 0x3fffff)) * 512 + (y & 511);
}

function regionOf({ x, y, z }: Vec3): Vec3 {
  return { x: Math.floor(x / regionWidth), y: Math.floor(y / regionHeight), z: Math.floor(z / regionWidth) };
}

/** Keeps meshes in step with a world's blocks. */
export class ChunkMeshes extends Group {
  /** How many times a chunk was meshed. */
  meshed = 0;
  readonly materials: BlockMaterials;
  palette: Palette;
  #world: World;
  #revision = NaN;
  #scan = 0;
  /** All that are not just air. */
  readonly #chunks = new Map<number, Chunk>();
  /** Those whose cells or neighbours were written to. */
  readonly #stale = new Set<Chunk>();
  readonly #batches = {
    solid: new Map<number, Batch>(),
    translucent: new Map<number, Batch>(),
    underside: new Map<number, Batch>(),
  };
  readonly #neighbourhood = new Neighbourhood();
  readonly #mesher = new Mesher(this.#neighbourhood);

  constructor(world: World, looks: BlockLooks, skyFog: SkyFog) {
    super();
    this.materials = new BlockMaterials(skyFog);
    this.#world = world;
    this.palette = new Palette(world, looks);
  }

  /** The chunks within `reach` metres of `eye` that may need meshing, nearest first. */
  pending(eye: Vec3, reach: number): { chunk: Chunk; distance: number }[] {
    this.#findChanges();
    const due = [];
    for (const chunk of this.#stale) {
      const x = chunk.x * 16 + 8 - eye.x;
      const y = chunk.y * 16 + 8 - eye.y;
      const z = chunk.z * 16 + 8 - eye.z;
      const distance = Math.sqrt(x * x + y * y + z * z);
      if (distance < reach + 16) due.push({ chunk, distance });
    }
    return due.sort((a, b) => a.distance - b.distance);
  }

  /** The meshes stay until their chunks turn out to look different. */
  show(world: World, looks: BlockLooks): void {
    this.#world = world;
    this.palette = new Palette(world, looks);
    this.#revision = NaN;
    for (const chunk of this.#chunks.values()) chunk.version = NaN;
  }

  /** Meshes pending chunks for about `budget` milliseconds. */
  update(eye: Vec3, reach: number, budget: number): void {
    const deadline = performance.now() + budget;
    for (const { chunk } of this.pending(eye, reach)) {
      this.#mesh(chunk);
      if (performance.now() >= deadline) break;
    }
    const centre = new Vector3();
    for (const batch of this.children as Batch[]) {
      const sphere = batch.geometry.boundingSphere;
      if (sphere)
        batch.visible =
          centre.addVectors(sphere.center, batch.position).distanceTo(eye) < reach + sphere.radius;
    }
    // A third of the quads of a landscape, which only a camera below them can see.
    for (const batch of this.#batches.underside.values()) batch.visible &&= eye.y < batch.highestFloor;
  }

  override dispose(): void {
    super.dispose();
    for (const chunk of this.#chunks.values()) this.#forget(chunk);
    this.materials.dispose();
  }

  #findChanges(): void {
    if (this.#revision === this.#world.blockRevision) return;
    this.#revision = this.#world.blockRevision;
    const scan = ++this.#scan;
    const changed: Chunk[] = [];
    for (const { x, y, z, version, uniform } of this.#world.loadedChunks()) {
      if (uniform === 0) continue;
      const key = keyOf(x, y, z);
      let chunk = this.#chunks.get(key);
      // Another world may lie at another height, where the key means another chunk.
      if (chunk && chunk.y !== y) this.#forget(chunk);
      if (chunk?.y !== y)
        this.#chunks.set(key, (chunk = { x, y, z, key, version: NaN, fingerprint: NaN, scan }));
      if (chunk.version !== version) changed.push(chunk);
      chunk.version = version;
      chunk.scan = scan;
    }
    for (const chunk of this.#chunks.values()) {
      if (chunk.scan === scan) continue;
      this.#forget(chunk);
      changed.push(chunk);
    }
    if (changed.length >= this.#chunks.size / 2)
      for (const chunk of this.#chunks.values()) this.#stale.add(chunk);
    else for (const chunk of changed) this.#markAround(chunk);
  }

  #markAround({ x, y, z }: Vec3): void {
    for (let i = 0; i < 27; i++) {
      const chunk = this.#chunks.get(
        keyOf(x + (i % 3) - 1, y + (Math.floor(i / 3) % 3) - 1, z + Math.floor(i / 9) - 1),
      );
      if (chunk) this.#stale.add(chunk);
    }
  }

  #mesh(chunk: Chunk): void {
    this.#neighbourhood.read(this.#world, chunk, this.palette);
    const fingerprint = this.#neighbourhood.fingerprint(this.palette);
    this.#stale.delete(chunk);
    if (fingerprint === chunk.fingerprint) return;
    chunk.fingerprint = fingerprint;
    this.meshed++;
    const region = regionOf(chunk);
    const corner = new Vector3(region.x * regionWidth, region.y * regionHeight, region.z * regionWidth);
    const origin = new Vector3().subVectors(chunk, corner).multiplyScalar(16);
    this.#mesher.mesh(this.palette.styles, origin);

    const regionKey = keyOf(region.x, region.y, region.z);
    for (const pass of ['solid', 'translucent', 'underside'] as const) {
      const quads = this.#mesher[pass].data;
      let batch = this.#batches[pass].get(regionKey);
      if (!batch && quads.length > 0) {
        batch = new Batch(this.materials[pass === 'underside' ? 'solid' : pass]);
        batch.position.copy(corner).multiplyScalar(16).subScalar(margin);
        batch.updateMatrix();
        this.#batches[pass].set(regionKey, batch);
        this.add(batch);
      }
      batch?.put(chunk.key, quads, origin);
      this.#removeIfEmpty(this.#batches[pass], regionKey);
    }
  }

  #forget(chunk: Chunk): void {
    this.#chunks.delete(chunk.key);
    this.#stale.delete(chunk);
    const region = regionOf(chunk);
    const regionKey = keyOf(region.x, region.y, region.z);
    for (const batches of Object.values(this.#batches)) {
      batches.get(regionKey)?.drop(chunk.key);
      this.#removeIfEmpty(batches, regionKey);
    }
  }

  #removeIfEmpty(batches: Map<number, Batch>, regionKey: number): void {
    const batch = batches.get(regionKey);
    if (!batch?.empty) return;
    batches.delete(regionKey);
    batch.removeFromParent().geometry.dispose();
  }
}

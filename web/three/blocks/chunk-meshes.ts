import { Group, Vector3, type Material } from 'three';
import type { Vec3, World } from '../../../wasm/core/index.js';
import type { Shading } from '../shading.js';
import { arrayTexture } from '../textures/array-texture.js';
import type { TileSet } from '../textures/tile-set.js';
import { Batch } from './batch.js';
import { Mesher } from './mesher.js';
import { Neighbourhood } from './neighbourhood.js';
import { Palette } from './palette.js';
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

function columnOf({ x, z }: Vec3): number {
  return keyOf(x, 0, z);
}

function regionOf({ x, y, z }: Vec3): Vec3 {
  return { x: Math.floor(x / regionWidth), y: Math.floor(y / regionHeight), z: Math.floor(z / regionWidth) };
}

export interface Ground {
  /** Whether `awaitsGround` is true anywhere. */
  readonly awaiting: boolean;
  /** Whether the ground at this place has yet to be drawn, so that what stands there would hang in the air. */
  awaitsGround(x: number, z: number): boolean;
}

/** Keeps meshes in step with a world's blocks. */
export class ChunkMeshes extends Group implements Ground {
  /** How many times a chunk was meshed. */
  meshed = 0;
  palette: Palette;
  #world: World;
  #revision = NaN;
  #scan = 0;
  /** All that are not just air. */
  readonly #chunks = new Map<number, Chunk>();
  /** Those whose cells or neighbours were written to. */
  readonly #stale = new Set<Chunk>();
  /** The columns of chunks that are new, and not yet meshed to the top. */
  readonly #undrawn = new Set<number>();
  /** Those of them that have chunks in reach. */
  readonly #awaited = new Set<number>();
  readonly #batches = {
    solid: new Map<number, Batch>(),
    translucent: new Map<number, Batch>(),
    underside: new Map<number, Batch>(),
  };
  readonly neighbourhood = new Neighbourhood();
  readonly mesher: Mesher;
  readonly #shading: Shading;
  readonly materials: Readonly<Record<'solid' | 'translucent', Material>>;
  #loadedLayers = 0;

  constructor(world: World, looks: BlockLooks, tiles: TileSet, shading: Shading) {
    super();
    this.#shading = shading;
    this.materials = { solid: shading.blocks(false), translucent: shading.blocks(true) };
    this.mesher = new Mesher(this.neighbourhood, shading.lit);
    this.#world = world;
    this.palette = new Palette(world, looks, tiles);
  }

  get awaiting(): boolean {
    return this.#awaited.size > 0;
  }

  awaitsGround(x: number, z: number): boolean {
    return this.awaiting && this.#awaited.has(keyOf(Math.floor(x / 16), 0, Math.floor(z / 16)));
  }

  /** The chunks within `reach` metres of `eye` that may need meshing: the nearest column first, from the ground up. */
  pending(eye: Vec3, reach: number): Chunk[] {
    this.#findChanges();
    const due = [];
    for (const chunk of this.#stale) {
      const x = chunk.x * 16 + 8 - eye.x;
      const y = chunk.y * 16 + 8 - eye.y;
      const z = chunk.z * 16 + 8 - eye.z;
      if (Math.sqrt(x * x + y * y + z * z) < reach + 16) due.push({ chunk, distance: x * x + z * z });
    }
    return due
      .sort(
        (a, b) => a.distance - b.distance || columnOf(a.chunk) - columnOf(b.chunk) || a.chunk.y - b.chunk.y,
      )
      .map(({ chunk }) => chunk);
  }

  /** The meshes stay until their chunks turn out to look different. */
  show(world: World, looks: BlockLooks): void {
    this.palette = new Palette(world, looks, this.palette.tiles);
    this.#world = world;
    this.#revision = NaN;
    for (const chunk of this.#chunks.values()) chunk.version = NaN;
  }

  /** Meshes pending chunks for about `budget` milliseconds. */
  update(eye: Vec3, reach: number, budget: number): void {
    this.#meshUntil(performance.now() + budget, this.pending(eye, reach));
    this.loadTiles();
    const centre = new Vector3();
    for (const batch of this.children as Batch[]) {
      const sphere = batch.geometry.boundingSphere;
      if (sphere)
        batch.visible =
          centre.addVectors(sphere.center, batch.position).distanceTo(eye) < reach + sphere.radius;
    }
    // A third of the quads of a landscape, which only a camera below them can see. But they cast shadows.
    if (this.#shading.lit) return;
    for (const batch of this.#batches.underside.values())
      batch.visible &&= eye.y < batch.position.y + batch.bounds.max.y;
  }

  /** Takes in the tiles that looks have come to use since the last call. */
  loadTiles(): void {
    const { tiles } = this.palette;
    if (tiles.layers.length === this.#loadedLayers) return;
    this.#loadedLayers = tiles.layers.length;
    this.#shading.tiles.value?.dispose();
    this.#shading.tiles.value = arrayTexture(tiles);
  }

  override dispose(): void {
    for (const chunk of this.#chunks.values()) this.#forget(chunk);
    for (const material of Object.values(this.materials)) material.dispose();
    this.#shading.tiles.value?.dispose();
  }

  #meshUntil(deadline: number, due: readonly Chunk[]): void {
    let done = 0;
    while (done < due.length && (done === 0 || performance.now() < deadline)) this.#mesh(due[done++]);
    this.#awaited.clear();
    if (this.#undrawn.size === 0) return;
    const columns = due.map(columnOf);
    for (const column of columns.slice(done)) if (this.#undrawn.has(column)) this.#awaited.add(column);
    for (const column of columns.slice(0, done)) if (!this.#awaited.has(column)) this.#undrawn.delete(column);
  }

  #findChanges(): void {
    if (this.#revision === this.#world.blockRevision) return;
    this.#revision = this.#world.blockRevision;
    const scan = ++this.#scan;
    const changed: Chunk[] = [];
    const added = new Set<Chunk>();
    for (const { x, y, z, version, uniform } of this.#world.loadedChunks()) {
      if (uniform === 0) continue;
      const key = keyOf(x, y, z);
      let chunk = this.#chunks.get(key);
      // Another world may lie at another height, where the key means another chunk.
      if (chunk && chunk.y !== y) this.#forget(chunk);
      if (chunk?.y !== y) {
        this.#chunks.set(key, (chunk = { x, y, z, key, version: NaN, fingerprint: NaN, scan }));
        added.add(chunk);
      }
      if (chunk.version !== version) changed.push(chunk);
      chunk.version = version;
      chunk.scan = scan;
    }
    for (const chunk of this.#chunks.values()) {
      if (chunk.scan === scan) continue;
      this.#forget(chunk);
      changed.push(chunk);
    }
    if (added.size > 0) this.#noteNewColumns(added);
    if (changed.length >= this.#chunks.size / 2)
      for (const chunk of this.#chunks.values()) this.#stale.add(chunk);
    else for (const chunk of changed) this.#markAround(chunk);
  }

  #noteNewColumns(added: ReadonlySet<Chunk>): void {
    const columns = new Set([...added].map(columnOf));
    for (const chunk of this.#chunks.values()) if (!added.has(chunk)) columns.delete(columnOf(chunk));
    for (const column of columns) this.#undrawn.add(column);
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
    this.neighbourhood.read(this.#world, chunk, this.palette);
    const fingerprint = this.neighbourhood.fingerprint(this.palette);
    this.#stale.delete(chunk);
    if (fingerprint === chunk.fingerprint) return;
    chunk.fingerprint = fingerprint;
    this.meshed++;
    const region = regionOf(chunk);
    const corner = new Vector3(region.x * regionWidth, region.y * regionHeight, region.z * regionWidth);
    const origin = new Vector3().subVectors(chunk, corner).multiplyScalar(16);
    this.mesher.mesh(this.palette.styles, origin);

    const regionKey = keyOf(region.x, region.y, region.z);
    for (const pass of ['solid', 'translucent', 'underside'] as const) {
      const quads = this.mesher[pass];
      let batch = this.#batches[pass].get(regionKey);
      if (!batch && quads.count > 0) {
        batch = this.#shading.prepare(new Batch(this.materials[pass === 'underside' ? 'solid' : pass]));
        batch.position.copy(corner).multiplyScalar(16);
        batch.updateMatrix();
        this.#batches[pass].set(regionKey, batch);
        this.add(batch);
      }
      batch?.put(chunk.key, quads);
      this.#removeIfEmpty(this.#batches[pass], regionKey);
    }
  }

  #forget(chunk: Chunk): void {
    this.#chunks.delete(chunk.key);
    this.#undrawn.delete(columnOf(chunk));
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

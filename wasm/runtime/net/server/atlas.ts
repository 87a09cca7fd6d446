import { limits, type Vec3, type World } from '../../../core/index.js';
import { columnParcel, packChunk, type PackedChunk } from '../protocol/parcels.js';

/** Of the columns that are far from every player, so many chunks are checked for changes in one tick. */
const chunksPerSweep = 8192;
const [firstColumn, lastColumn] = [limits.minCell >> 4, limits.maxCell >> 4];

export const columnKey = (x: number, z: number): number => (x - firstColumn) * 2 ** 22 + z - firstColumn;
export const columnOf = (coordinate: number): number => Math.floor(coordinate / 16);
export const isInWorld = (x: number, z: number): boolean =>
  Math.min(x, z) >= firstColumn && Math.max(x, z) <= lastColumn;

/** A column of chunks that some client has. */
export class Column {
  readonly x: number;
  readonly z: number;
  /** Replaced with every change, so that the same array means the same cells. */
  chunks: readonly PackedChunk[] = [];
  watchers = 0;
  readonly #versions: number[] = [];
  #checkedRevision: number | undefined;
  #parcel: { before: readonly PackedChunk[] | undefined; bytes: Uint8Array } | undefined;

  constructor(x: number, z: number) {
    this.x = x;
    this.z = z;
  }

  /** Says whether it has changed. */
  refresh(world: World, blockRevision: number): boolean {
    if (this.#checkedRevision === blockRevision) return false;
    this.#checkedRevision = blockRevision;
    let changed: PackedChunk[] | undefined;
    const chunk = { x: this.x, y: world.minY / 16, z: this.z };
    for (let level = 0, levels = world.height / 16; level < levels; level++, chunk.y++) {
      const version = world.chunkVersion(chunk);
      if (version === this.#versions[level]) continue;
      this.#versions[level] = version;
      (changed ??= [...this.chunks])[level] = world.readChunk(chunk, packChunk);
    }
    if (changed) [this.chunks, this.#parcel] = [changed, undefined];
    return changed !== undefined;
  }

  /** Brings a client up to date that has `before`, or nothing. Most clients need the same bytes. */
  parcel(before?: readonly PackedChunk[]): Uint8Array {
    if (!this.#parcel || this.#parcel.before !== before)
      this.#parcel = { before, bytes: columnParcel(this.x, this.z, this.chunks, before) };
    return this.#parcel.bytes;
  }
}

/** The columns that clients have, packed once for all of them, and watched for changes. */
export class Atlas {
  /** Changes when any column does. */
  revision = 0;
  readonly #world: World;
  readonly #columns = new Map<number, Column>();
  #unswept: Column[] = [];
  #sweptRevision: number | undefined;
  #blockRevision: number | undefined;

  constructor(world: World) {
    this.#world = world;
  }

  watch(x: number, z: number): Column {
    let column = this.#columns.get(columnKey(x, z));
    if (column) this.refresh(column);
    else {
      this.#columns.set(columnKey(x, z), (column = new Column(x, z)));
      column.refresh(this.#world, this.#world.blockRevision);
    }
    column.watchers++;
    return column;
  }

  release(column: Column): void {
    if (--column.watchers === 0) this.#columns.delete(columnKey(column.x, column.z));
  }

  /** Finds changes: at once beside the players, where they decide movement, and elsewhere in turns. */
  update(players: readonly Vec3[]): void {
    const { blockRevision, height } = this.#world;
    if (blockRevision !== this.#blockRevision) {
      this.#blockRevision = blockRevision;
      for (const { x, z } of players) {
        for (let dx = -1; dx <= 1; dx++) {
          for (let dz = -1; dz <= 1; dz++)
            this.refresh(this.#columns.get(columnKey(columnOf(x) + dx, columnOf(z) + dz)));
        }
      }
    }
    for (let chunks = 0; chunks < chunksPerSweep; chunks += height / 16) {
      if (!this.#unswept.length) {
        if (this.#sweptRevision === blockRevision) return;
        this.#sweptRevision = blockRevision;
        this.#unswept = [...this.#columns.values()];
      }
      this.refresh(this.#unswept.pop());
    }
  }

  refresh(column: Column | undefined): void {
    if (column?.refresh(this.#world, this.#world.blockRevision)) this.revision++;
  }
}

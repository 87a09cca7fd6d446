import { callable, integer, number, options } from './arguments.js';
import { columnAt, columnOfKey, columnsAround, outermostColumn } from './columns.js';
import type { Vec3 } from './types.js';
import type { World } from './world.js';

/** In chunk coordinates: the stack of chunks over the cells from 16·x and 16·z on. */
export interface Column {
  readonly x: number;
  readonly z: number;
}

export interface StreamOptions {
  /** Writes a column's blocks before it returns. The column starts as air. */
  readonly load: (column: Column) => void;
  /** For terrain that arrives late. A column stays a wall, and is asked for again, until this says true. */
  readonly isReady?: (column: Column) => boolean;
  /** Called just before a column goes. */
  readonly unload?: (column: Column) => void;
  /** Columns to load around each place. Default 6. */
  readonly radius?: number;
}

type Place = Pick<Vec3, 'x' | 'z'>;

/** Enough for a sprinting flyer, who needs about one a tick. */
const columnsPerTick = 2;
const mostColumnsPerTick = 8;
const widestRadius = 64;

const keyAt = (place: Place): number => columnAt(number(place?.x, 'place.x'), number(place.z, 'place.z'));
const inOrder = (keys: Iterable<number>): number[] => [...keys].sort((a, b) => a - b);

function columnOf(key: number): Column {
  const [x, z] = columnOfKey(key);
  return { x, z };
}

/** Keeps the columns around some places loaded. It goes by calls and not by the clock, so it replays exactly. */
export class TerrainStream {
  readonly radius: number;
  readonly #world: World;
  readonly #source: StreamOptions;
  readonly #kept = new Set<number>();
  readonly #streamed = new Set<number>();
  /** Follows from the centres and the loaded columns alone, so it is no part of the state. */
  #plan: { centres: string; load: number[]; unload: number[] } | undefined;

  constructor(world: World, source: StreamOptions) {
    const { load, radius = 6 } = options(source, 'A stream', ['load', 'isReady', 'unload', 'radius']);
    callable(load, 'load');
    this.radius = integer(radius, 'radius', 1, widestRadius);
    this.#world = world;
    this.#source = source;
  }

  /** Call before each tick. Loads a few columns, nearest first, and unloads a few that were left behind. */
  update(places: readonly Place[]): void {
    const { radius } = this;
    const centres = inOrder(new Set(places.map(keyAt)));
    if (this.#plan?.centres !== centres.join()) {
      this.#loadAll(columnsAround(centres, 1));
      // One further than is loaded, for a player who walks along a border.
      const near = columnsAround(centres, radius + 1);
      this.#plan = {
        centres: centres.join(),
        load: [...columnsAround(centres, radius)].filter((key) => !this.#has(key)),
        unload: inOrder(this.#streamed).filter((key) => !near.has(key)),
      };
    }
    const { load, unload } = this.#plan;
    let share = Math.min(columnsPerTick * centres.length, mostColumnsPerTick);
    for (let i = 0; share > 0 && i < load.length; i++) {
      if (!this.#isReady(load[i])) continue;
      this.#load(load[i]);
      load.splice(i--, 1);
      share--;
    }
    // A share of the backlog, so that memory stays bounded even when players teleport in every tick.
    const pastBound = this.#streamed.size - centres.length * 4 * (radius + 2) ** 2;
    for (const key of unload.splice(0, Math.max(mostColumnsPerTick, pastBound))) this.#unload(key);
  }

  /** Loads at once the columns within `radius` of a place, as before a spawn, a teleport or an edit. */
  require(place: Place, radius = 1): void {
    this.#loadAll(columnsAround([keyAt(place)], integer(radius, 'radius', 0, widestRadius)));
  }

  /** Whether the column at a place is loaded. */
  has(place: Place): boolean {
    return this.#has(keyAt(place));
  }

  /** @internal Loads a column for good. */
  keep(key: number): void {
    this.#write(key);
    this.#kept.add(key);
  }

  /** @internal The whole state: the columns that came by streaming. */
  get streamed(): readonly number[] {
    return [...this.#streamed];
  }

  /** @internal */
  set streamed(keys: readonly number[]) {
    const wanted = new Set(keys);
    for (const key of this.streamed) if (!wanted.has(key)) this.#unload(key);
    this.#loadAll(wanted);
    this.#plan = undefined;
  }

  #has(key: number): boolean {
    return this.#kept.has(key) || this.#streamed.has(key);
  }

  #isReady(key: number): boolean {
    return this.#source.isReady?.(columnOf(key)) ?? true;
  }

  #loadAll(keys: Iterable<number>): void {
    for (const key of keys) {
      if (this.#has(key) || !this.#isReady(key)) continue;
      this.#plan = undefined;
      this.#load(key);
    }
  }

  #load(key: number): void {
    if (this.#write(key)) this.#streamed.add(key);
  }

  /** Says whether the column lies inside the world's bounds. */
  #write(key: number): boolean {
    const column = columnOf(key);
    if (Math.max(Math.abs(column.x), Math.abs(column.z)) > outermostColumn) return false;
    const corner = { x: 16 * column.x, y: this.#world.minY, z: 16 * column.z };
    if (this.#world.getBlock(corner) === undefined) {
      // Unloading makes the world refuse edits in missing chunks. A layer across the column loads it, sky and all.
      this.#clear(column);
      this.#world.fill(corner, { ...corner, x: corner.x + 15, z: corner.z + 15 }, 0);
    }
    try {
      const result: unknown = this.#source.load(column);
      if (result instanceof Promise) throw new TypeError('load cannot wait for terrain; use isReady');
    } catch (error) {
      // Half a column would be a shaft to fall through.
      this.#clear(column);
      throw error;
    }
    return true;
  }

  #unload(key: number): void {
    this.#source.unload?.(columnOf(key));
    this.#clear(columnOf(key));
    this.#streamed.delete(key);
  }

  #clear({ x, z }: Column): void {
    const { minY, height } = this.#world;
    for (let y = minY / 16; y < (minY + height) / 16; y++) this.#world.unloadChunk({ x, y, z });
  }
}

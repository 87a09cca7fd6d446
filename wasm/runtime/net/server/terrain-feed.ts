import type { Rules, Vec3, World } from '../../../core/index.js';
import { blocksParcel, rulesParcel } from '../protocol/definitions.js';
import { answerParcel, dropColumnParcel, startParcel } from '../protocol/parcels.js';
import { columnKey, columnOf, isInWorld, type Atlas, type Column } from './atlas.js';
import type { Bundler } from './bundler.js';
import { ShipFeed } from './ship-feed.js';

/** With a backlog of these many bytes, new columns wait; with more, changes wait as well. */
const backlogForColumns = 48_000;
export const backlogForChanges = 256_000;
/** Packing a column takes about a millisecond. */
const columnsPerTick = 9;

type Offset = readonly [number, number];

/** The columns that lie within `metres` of some point of the middle one, nearest first. */
export function columnsWithin(metres: number): Offset[] {
  const radius = Math.ceil(metres / 16);
  const offsets: Offset[] = [];
  for (let dx = -radius; dx <= radius; dx++) {
    for (let dz = -radius; dz <= radius; dz++) if (isWithin(dx, dz, metres)) offsets.push([dx, dz]);
  }
  return offsets.sort(([ax, az], [bx, bz]) => ax * ax + az * az - bx * bx - bz * bz);
}

function isWithin(dx: number, dz: number, metres: number): boolean {
  const [gapX, gapZ] = [dx, dz].map((columns) => 16 * Math.max(0, Math.abs(columns) - 1));
  return gapX * gapX + gapZ * gapZ < metres * metres;
}

export interface TerrainSource {
  readonly world: World;
  readonly atlas: Atlas;
  readonly viewDistance: number;
  /** `columnsWithin(viewDistance)` */
  readonly offsets: readonly Offset[];
}

/** Keeps one client's rules, block types, nearby chunks and ships the same as the server's. */
export class TerrainFeed {
  readonly #source: TerrainSource;
  readonly #parcels: Bundler;
  readonly #sent = new Map<number, { column: Column; chunks: Column['chunks'] }>();
  readonly #ships = new ShipFeed();
  #rules: Rules | undefined;
  #blockTypes = 1;
  #atlasRevision = 0;
  #centre: Offset = [NaN, NaN];
  /** How many of the offsets around the centre are sent. */
  #covered = 0;
  #started = false;

  constructor(source: TerrainSource, parcels: Bundler) {
    this.#source = source;
    this.#parcels = parcels;
  }

  /** The client's `question`, if it has one, is answered behind every edit so far, and cleared. */
  update(player: Vec3, platformIds: readonly number[], asked: { question: number | undefined }): void {
    if (this.#parcels.backlog > backlogForChanges) return;
    const { question } = asked;
    if (question !== undefined)
      for (const { column } of this.#sent.values()) this.#source.atlas.refresh(column);
    this.#sendChanges();
    this.#ships.update(this.#source.world, platformIds, this.#parcels);
    if (question !== undefined) this.#parcels.queue(answerParcel(question));
    asked.question = undefined;
    this.#follow(columnOf(player.x), columnOf(player.z));
    this.#sendColumns();
  }

  close(): void {
    for (const { column } of this.#sent.values()) this.#source.atlas.release(column);
    this.#sent.clear();
  }

  #sendChanges(): void {
    const { world, atlas } = this.#source;
    const { rules, blocks } = world;
    if (rules !== this.#rules) this.#parcels.queue(rulesParcel((this.#rules = rules)));
    if (blocks.length > this.#blockTypes) this.#parcels.queue(blocksParcel(blocks.slice(this.#blockTypes)));
    this.#blockTypes = blocks.length;
    if (this.#atlasRevision === atlas.revision) return;
    this.#atlasRevision = atlas.revision;
    for (const sent of this.#sent.values()) {
      if (sent.chunks === sent.column.chunks) continue;
      this.#parcels.queue(sent.column.parcel(sent.chunks));
      sent.chunks = sent.column.chunks;
    }
  }

  #follow(x: number, z: number): void {
    if (x === this.#centre[0] && z === this.#centre[1]) return;
    const { atlas, viewDistance } = this.#source;
    this.#centre = [x, z];
    this.#covered = 0;
    for (const [key, { column }] of this.#sent) {
      // One column more is kept, so that pacing across a border sends nothing.
      if (isWithin(column.x - x, column.z - z, viewDistance + 16)) continue;
      this.#parcels.queue(dropColumnParcel(column.x, column.z));
      this.#sent.delete(key);
      atlas.release(column);
    }
  }

  #sendColumns(): void {
    const { atlas, offsets } = this.#source;
    for (let left = columnsPerTick; this.#covered < offsets.length; this.#covered++) {
      const [dx, dz] = offsets[this.#covered];
      const [x, z] = [this.#centre[0] + dx, this.#centre[1] + dz];
      if (!isInWorld(x, z) || this.#sent.has(columnKey(x, z))) continue;
      if (left-- === 0 || this.#parcels.backlog > backlogForColumns) break;
      const column = atlas.watch(x, z);
      this.#sent.set(columnKey(x, z), { column, chunks: column.chunks });
      this.#parcels.queue(column.parcel());
    }
    // The first nine are the player's column and those around it.
    if (this.#started || this.#covered < 9) return;
    this.#started = true;
    this.#parcels.queue(startParcel());
  }
}

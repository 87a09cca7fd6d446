import { journeyTags, packedTags } from '../../../core/constants.generated.js';
import {
  BodyTrait,
  type Body,
  type BodyArrays,
  type Platform,
  type Vec3,
  type World,
} from '../../../core/index.js';
import { bodiesToPack, pack, ridersIn } from '../../../core/internals.js';
import { captureState, Field } from '../protocol/bodies.js';
import { Page } from './history.js';

const cellSize = 8;
/** The grid wraps around after this many cells, so that it needs no bounds. */
const gridSide = 128;

/** These change in every tick, so those of a far body are rounded. */
const restlessKeys: readonly number[] = [
  packedTags.pitch,
  packedTags.momentum,
  packedTags.momentum + 1,
  packedTags.momentum + 2,
];
const restlessGrid = 16;

/** Metres above a platform in which a body counts as on it, so that it still does while it jumps. */
const deckHeight = 2;

const prominentTraits = BodyTrait.player | BodyTrait.projectile | BodyTrait.platform;

const cellOf = (coordinate: number): number => Math.floor(coordinate / cellSize);
const slotOf = (x: number, z: number): number => (x & (gridSide - 1)) * gridSide + (z & (gridSide - 1));

/** Makes entries those of a far body. A plan changes too often to be worth its bytes, and the body keeps its steering. */
function roughen(entries: number[]): void {
  let end = 0;
  for (let at = 0; at < entries.length; at += 2) {
    const key = entries[at];
    if (key >= journeyTags.first && key < journeyTags.end) continue;
    entries[end++] = key;
    entries[end++] = restlessKeys.includes(key)
      ? Math.round(entries[at + 1] * restlessGrid) / restlessGrid
      : entries[at + 1];
  }
  entries.length = end;
}

/** All bodies at one tick: where they are, and their states, each made once however many clients see it. */
export class Census {
  bodies = {} as BodyArrays;
  /** Takes this tick's states. */
  page = new Page();
  /** The ids by index. Replaced when a body has come or gone, so that the same array means the same indices. */
  roll = new Uint32Array(0);
  /** By index, 1 for a body that no crowd may hide. */
  isProminent = new Uint8Array(0);
  readonly world: World;
  readonly #tagOf: (id: number) => number;
  readonly #isYawRead: boolean;
  /** The indices by rising id. A body's place in this list is its rank. */
  #byId: number[] = [];
  #prominentRanks: number[] = [];
  /** The others lie in a grid, whose cells are lists of ranks. */
  readonly #first = new Int32Array(gridSide * gridSide);
  #next = new Int32Array(0);
  /** A bit for each rank, which sorts what a search finds. */
  #found = new Int32Array(0);
  /** By index, the places in the page of a body's far and near state, or 0. */
  #places = new Uint32Array(0);
  /** By the id of the platform. */
  readonly #passengers = new Map<number, number[]>();
  #toPack = new Map<number, Body>();

  constructor(world: World, tagOf: (id: number) => number, isYawRead: boolean) {
    this.world = world;
    this.#isYawRead = isYawRead;
    this.#tagOf = tagOf;
  }

  /** Good for as long as the arrays are. */
  take({ ...bodies }: BodyArrays, page: Page): void {
    const { count, id, position, traits } = (this.bodies = bodies);
    if (count !== this.roll.length || this.roll.some((one, i) => one !== id[i])) this.#enrol(id);
    this.page = page;
    this.#passengers.clear();
    this.#toPack = new Map(bodiesToPack(this.world).map((body) => [body.id, body]));
    this.#places.fill(0);
    this.#first.fill(-1);
    this.#prominentRanks = [];
    const ridingIds = new Set(ridersIn(this.world).flatMap(({ id, vehicle }) => [id, vehicle?.id]));
    for (let rank = 0; rank < count; rank++) {
      const i = this.#byId[rank];
      this.isProminent[i] = Number((traits[i] & prominentTraits) !== 0 || ridingIds.has(id[i]));
      if (this.isProminent[i]) {
        this.#prominentRanks.push(rank);
        continue;
      }
      const slot = slotOf(cellOf(position[3 * i]), cellOf(position[3 * i + 2]));
      this.#next[rank] = this.#first[slot];
      this.#first[slot] = rank;
    }
  }

  /** By rising id, the indices of the bodies within `radius` along the ground, and of the prominent within `reach`. */
  around({ x, z }: Vec3, radius: number, reach: number): number[] {
    const { position } = this.bodies;
    const [first, next, found, byId] = [this.#first, this.#next, this.#found, this.#byId];
    const consider = (rank: number, limit: number): void => {
      const dx = position[3 * byId[rank]] - x;
      const dz = position[3 * byId[rank] + 2] - z;
      found[rank >> 5] |= Number(dx * dx + dz * dz <= limit * limit) << (rank & 31);
    };
    found.fill(0);
    for (const rank of this.#prominentRanks) consider(rank, reach);
    for (let cellX = cellOf(x - radius); cellX <= cellOf(x + radius); cellX++) {
      for (let cellZ = cellOf(z - radius); cellZ <= cellOf(z + radius); cellZ++) {
        for (let rank = first[slotOf(cellX, cellZ)]; rank >= 0; rank = next[rank]) consider(rank, radius);
      }
    }
    const indices: number[] = [];
    for (let word = 0; word < found.length; word++)
      for (let bits = found[word]; bits; bits &= bits - 1)
        indices.push(byId[32 * word + 31 - Math.clz32(bits & -bits)]);
    return indices;
  }

  /** Where a body's state is in the page. */
  placeOf(i: number, near: boolean): number {
    return (this.#places[2 * i + Number(near)] ||= this.#capture(i, near, near && this.#isYawRead));
  }

  /** For a body that carries the player, whose seat turns with its yaw. */
  exactPlaceOf(i: number): number {
    return this.#capture(i, true, true);
  }

  /** The ids of a body's vehicle, of that one's, and so on. */
  vehiclesOf(id: number): number[] {
    const ids = [];
    for (let body = this.#toPack.get(id)?.vehicle; body; body = body.vehicle) ids.push(body.id);
    return ids;
  }

  /** The ids of the bodies on a platform. */
  passengersOf(id: number): number[] {
    let ids = this.#passengers.get(id);
    if (!ids) {
      const { box, cellsVersion } = this.world.body(id) as Platform;
      const { min, max } = box;
      const deck = { min: cellsVersion ? min : { ...min, y: max.y }, max: { ...max, y: max.y + deckHeight } };
      this.#passengers.set(id, (ids = this.world.bodiesIn(deck).map((body) => body.id)));
    }
    return ids;
  }

  #enrol(ids: Uint32Array): void {
    const count = ids.length;
    this.roll = ids.slice();
    this.#byId = Array.from(ids, (_, i) => i).sort((a, b) => ids[a] - ids[b]);
    this.isProminent = new Uint8Array(count);
    this.#next = new Int32Array(count);
    this.#found = new Int32Array(Math.ceil(count / 32));
    this.#places = new Uint32Array(2 * count);
  }

  #capture(i: number, near: boolean, isYawRead: boolean): number {
    const { states } = this.page;
    const id = this.bodies.id[i];
    const tag = this.#tagOf(id);
    const body = this.#toPack.get(id);
    const entries = body && pack(body);
    if (entries && !near) roughen(entries);
    const at = states.add(Field.entries + (entries?.length ?? 0));
    const { numbers } = states;
    captureState(numbers, at, this.bodies, i, near, isYawRead);
    numbers[at + Field.tag] = tag;
    for (let k = 0; entries && k < entries.length; k++) numbers[at + Field.entries + k] = entries[k] + 0;
    return at;
  }
}

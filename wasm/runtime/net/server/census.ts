import { journeyTags, packedTags } from '../../../core/constants.generated.js';
import {
  BodyTrait,
  type Body,
  type BodyArrays,
  type Platform,
  type Vec3,
  type World,
} from '../../../core/index.js';
import { bodiesToPack, pack } from '../../../core/internals.js';
import { captureState, type BodyState } from '../protocol/bodies.js';

const cellSize = 8;
/** The grid wraps around after this many cells, so that it needs no bounds. */
const gridSide = 128;
/** More than a world has bodies: an id and an index fit in one double. */
const indexRange = 2 ** 20;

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

/** All bodies at one tick: where they are, and their states, each made once however many clients see it. */
export class Census {
  bodies = {} as BodyArrays;
  /** Differs when a body has come or gone, even if as many are left. */
  idSum = 0;
  /** By index, 1 for a body that no crowd may hide. */
  isProminent = new Uint8Array(0);
  readonly world: World;
  #prominent: number[] = [];
  readonly #tagOf: (id: number) => number;
  readonly #isYawRead: boolean;
  readonly #first = new Int32Array(gridSide * gridSide);
  #next = new Int32Array(0);
  #keys = new Float64Array(0);
  #states: (BodyState | undefined)[] = [];
  /** By the id of the platform. */
  readonly #passengers = new Map<number, number[]>();
  #toPack = new Map<number, Body>();

  constructor(world: World, tagOf: (id: number) => number, isYawRead: boolean) {
    this.world = world;
    this.#isYawRead = isYawRead;
    this.#tagOf = tagOf;
  }

  /** Good for as long as the arrays are. */
  take(bodies: BodyArrays): void {
    this.#passengers.clear();
    this.#toPack = new Map(bodiesToPack(this.world).map((body) => [body.id, body]));
    const { count, id, position, traits } = (this.bodies = bodies);
    if (this.#next.length < count)
      [this.#next, this.#keys, this.isProminent] = [
        new Int32Array(2 * count),
        new Float64Array(2 * count),
        new Uint8Array(2 * count),
      ];
    this.#states = new Array(2 * count);
    this.#first.fill(-1);
    [this.#prominent, this.idSum] = [[], 0];
    const ridingIds = new Set<number>();
    for (const { id, vehicle } of this.#toPack.values()) if (vehicle) ridingIds.add(id).add(vehicle.id);
    for (let i = 0; i < count; i++) {
      this.idSum += id[i];
      this.isProminent[i] = Number(
        traits[i] & prominentTraits ? true : ridingIds.size && ridingIds.has(id[i]),
      );
      if (this.isProminent[i]) {
        this.#prominent.push(i);
        continue;
      }
      const slot = slotOf(cellOf(position[3 * i]), cellOf(position[3 * i + 2]));
      this.#next[i] = this.#first[slot];
      this.#first[slot] = i;
    }
  }

  /** By rising id, the indices of the bodies within `radius` along the ground, and of the prominent within `reach`. */
  around({ x, z }: Vec3, radius: number, reach: number): Uint32Array {
    const { id, position } = this.bodies;
    const [first, next, keys] = [this.#first, this.#next, this.#keys];
    let found = 0;
    const consider = (i: number, limit: number): void => {
      const dx = position[3 * i] - x;
      const dz = position[3 * i + 2] - z;
      if (dx * dx + dz * dz <= limit * limit) keys[found++] = id[i] * indexRange + i;
    };
    for (const i of this.#prominent) consider(i, reach);
    for (let cellX = cellOf(x - radius); cellX <= cellOf(x + radius); cellX++) {
      for (let cellZ = cellOf(z - radius); cellZ <= cellOf(z + radius); cellZ++) {
        for (let i = first[slotOf(cellX, cellZ)]; i >= 0; i = next[i]) consider(i, radius);
      }
    }
    keys.subarray(0, found).sort();
    const indices = new Uint32Array(found);
    for (let k = 0; k < found; k++) indices[k] = keys[k] - Math.floor(keys[k] / indexRange) * indexRange;
    return indices;
  }

  stateOf(i: number, near: boolean): BodyState {
    return (this.#states[2 * i + Number(near)] ??= this.#capture(i, near, near && this.#isYawRead));
  }

  /** For a body that carries the player, whose seat turns with its yaw. */
  exactStateOf(i: number): BodyState {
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

  #capture(i: number, near: boolean, isYawRead: boolean): BodyState {
    const id = this.bodies.id[i];
    const state = captureState(this.bodies, i, near, this.#tagOf(id), isYawRead);
    const body = this.#toPack.get(id);
    const entries = body ? pack(body) : [];
    for (let at = 0; at < entries.length; at += 2) {
      const [key, value] = [entries[at], entries[at + 1]];
      // A plan changes too often to be worth its bytes. The body keeps its steering.
      if (!near && key >= journeyTags.first && key < journeyTags.end) continue;
      const rounds = !near && restlessKeys.includes(key);
      state.push(key, (rounds ? Math.round(value * restlessGrid) / restlessGrid : value) + 0);
    }
    return state;
  }
}

// Which bodies a client is sent: by priority, then the prominent, then the nearest.
import type { Body, Vec3 } from '../../../core/index.js';
import type { Census } from './census.js';
import { overwrite, scratch } from './lists.js';
import { lowest } from './lowest.js';

/** A body counts as this many metres closer while it is in view, so that none flickers at a border. */
const loyalty = 1;
/** For so long after it has come or gone, it counts as this much closer, or further, on top. */
const [settlingSeconds, settlingMetres] = [1, 3];
/** Within so many metres, this share of `maxBodies` is sent whatever else is in view, since they push the player. */
const [armsLength, pushersShare] = [2, 1 / 8];
/** Metres by which the search widens from one choice to the next. */
const widening = 16;
/** Counts for more than any distance. */
const classGap = 2 ** 18;

const [roomForDistances, roomForRanks, roomForPushers] = [scratch(), scratch(), scratch()];

export type Priority = (body: Body) => number;

export interface Sight {
  readonly viewDistance: number;
  readonly maxBodies: number;
}

/** By rising id. Distances are from the player's feet to the side of each body. */
export interface View {
  readonly ids: readonly number[];
  readonly indices: readonly number[];
  /** Good until the next choice of any client. */
  readonly distances: Float64Array;
}

export class Viewfinder {
  readonly #sight: Sight;
  readonly #playerId: number;
  readonly #priority: Priority | undefined;
  /** Of the search for ordinary bodies. It shrinks in a crowd, to little more than holds `maxBodies`. */
  #radius = Infinity;
  readonly #ids: number[] = [];
  /** By id, the tick at which a body has lately come or gone. */
  readonly #changedAt = new Map<number, number>();

  constructor(sight: Sight, playerId: number, priority: Priority | undefined) {
    this.#sight = sight;
    this.#playerId = playerId;
    this.#priority = priority;
  }

  choose(census: Census, feet: Vec3, tick: number): View {
    const { viewDistance, maxBodies } = this.#sight;
    const reach = viewDistance + loyalty + settlingMetres;
    const settled = tick - settlingSeconds * census.world.rules.tickRate;
    for (const [id, at] of this.#changedAt) if (at <= settled) this.#changedAt.delete(id);
    const candidates = census.around(feet, this.#priority ? reach : Math.min(reach, this.#radius), reach);
    const { distances, ranks } = this.#rank(census, candidates, feet);
    const chosen = lowest(ranks, maxBodies);
    const indices = chosen.map((k) => candidates[k]);
    const ids = indices.map((i) => census.roll[i]);
    let furthest = 0;
    for (let k = 0; k < chosen.length; k++) {
      distances[k] = distances[chosen[k]];
      if (distances[k] > furthest && !census.isProminent[indices[k]]) furthest = distances[k];
    }
    this.#radius = ids.length < maxBodies ? this.#radius + widening : furthest + settlingMetres + 2 * loyalty;
    this.#noteChanges(ids, tick);
    return { ids, indices, distances: distances.subarray(0, ids.length) };
  }

  /** The lowest ranks are sent, and `Infinity` never. */
  #rank(census: Census, candidates: number[], feet: Vec3): Record<'distances' | 'ranks', Float64Array> {
    const { id, position, width, height } = census.bodies;
    const { viewDistance, maxBodies } = this.#sight;
    const distances = roomForDistances(candidates.length);
    const ranks = roomForRanks(candidates.length);
    const pushers = roomForPushers(candidates.length);
    const classes = this.#classesOf(census, candidates);
    const own = [this.#playerId, ...census.vehiclesOf(this.#playerId)];
    const seen = this.#ids;
    for (let k = 0, old = 0; k < candidates.length; k++) {
      const i = candidates[k];
      const dx = position[3 * i] - feet.x;
      const dy = Math.max(0, position[3 * i + 1] - feet.y, feet.y - position[3 * i + 1] - height[i]);
      const dz = position[3 * i + 2] - feet.z;
      while (old < seen.length && seen[old] < id[i]) old++;
      const settling = this.#changedAt.has(id[i]) ? settlingMetres : 0;
      const bonus = old < seen.length && seen[old] === id[i] ? loyalty + settling : -settling;
      const isInView = Math.sqrt(dx * dx + dz * dz) - bonus <= viewDistance;
      const distance = Math.sqrt(dx * dx + dy * dy + dz * dz) - width[i] / 2;
      const order = 2 * (classes?.[k] ?? 0) + 1 - census.isProminent[i];
      ranks[k] = isInView ? order * classGap + distance - bonus : Infinity;
      pushers[k] = ranks[k] < Infinity && distance < armsLength ? distance - bonus / 8 : Infinity;
      distances[k] = id[i] === this.#playerId ? -Infinity : distance;
      // The player and its vehicles are all prominent.
      if (census.isProminent[i] && own.includes(id[i])) ranks[k] = own.indexOf(id[i]) - 2 * classGap;
    }
    for (const k of lowest(pushers, Math.floor(maxBodies * pushersShare)))
      ranks[k] = Math.min(ranks[k], -classGap);
    return { distances, ranks };
  }

  /** 0 for the bodies of the highest priority, 1 for those of the next, and so on. `Infinity` for the hidden. */
  #classesOf({ world, bodies }: Census, candidates: number[]): number[] | undefined {
    const priority = this.#priority;
    if (!priority) return undefined;
    const priorities = candidates.map((i) => priority(world.body(bodies.id[i]) as Body));
    const classes = new Map([...new Set(priorities)].sort((a, b) => b - a).map((value, at) => [value, at]));
    return priorities.map((value) => (value ? (classes.get(value) as number) : Infinity));
  }

  #noteChanges(ids: readonly number[], tick: number): void {
    const before = this.#ids;
    for (let [old, now] = [0, 0]; old < before.length || now < ids.length;) {
      const gone = old < before.length ? before[old] : Infinity;
      const come = now < ids.length ? ids[now] : Infinity;
      if (gone <= come) old++;
      if (come <= gone) now++;
      if (gone !== come) this.#changedAt.set(Math.min(gone, come), tick);
    }
    overwrite(before, ids);
  }
}

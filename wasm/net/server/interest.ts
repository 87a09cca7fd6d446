import type { BodyArrays, Vec3 } from '../../core/index.js';
import { Field, isNear, type BodyState, type Frame } from '../protocol/bodies.js';
import type { Census } from './census.js';

/** A body within this many metres may touch the player before the next state has its effect. */
const nearDistance = 8;
/** A body counts as this much closer while it is in view or near, so that none flickers at a border. */
const loyalty = 1;
/** What the near bodies of one client may cost in one message. Fewer are near when they cost more. */
const nearBudget = 800;
const [fewestNear, mostNear] = [8, 48];
/** Choosing is most of a server's work, so each client's turn comes once in so many ticks. */
const ticksPerChoice = 4;
const leap = 3;
/** Metres by which the search widens from one choice to the next. */
const widening = 16;

/** Chooses the bodies that one client sees, and those of them that are near. */
export class Interest {
  readonly #viewDistance: number;
  readonly #maxBodies: number;
  /** Shrinks in a crowd, to little more than holds `maxBodies`. */
  #radius: number;
  #nearCount = mostNear;
  #last: Frame = [];
  /** Of the last choice: the indices of its bodies, where the player was, and how many bodies there were. */
  #choice: { indices: number[]; feet: Vec3; count: number } | undefined;

  constructor(viewDistance: number, maxBodies: number) {
    this.#radius = this.#viewDistance = viewDistance;
    this.#maxBodies = maxBodies;
  }

  /** The bodies to send at this tick. */
  frame(census: Census, playerId: number, feet: Vec3, tick: number): Frame {
    const isDue = (tick + playerId) % ticksPerChoice === 0;
    return (this.#last = (!isDue && this.#repeat(census, feet)) || this.#choose(census, playerId, feet));
  }

  /** Tells what the near bodies of the last frame cost. */
  spent(nearBytes: number): void {
    const others = (): number => this.#last.filter(isNear).length - 1;
    const wanted = nearBytes > nearBudget ? (others() * nearBudget) / nearBytes : this.#nearCount + 0.25;
    this.#nearCount = Math.max(fewestNear, Math.min(mostNear, wanted));
  }

  /** The same bodies as in the last tick, unless some have come or gone, or the player has leapt. */
  #repeat(census: Census, feet: Vec3): Frame | undefined {
    const { id, count } = census.bodies;
    if (this.#choice?.count !== count) return undefined;
    const { indices, feet: before } = this.#choice;
    if (Math.abs(feet.x - before.x) + Math.abs(feet.y - before.y) + Math.abs(feet.z - before.z) > leap)
      return undefined;
    const last = this.#last;
    const frame: BodyState[] = [];
    for (let k = 0; k < indices.length; k++) {
      if (id[indices[k]] !== last[k][Field.id]) return undefined;
      frame.push(census.stateOf(indices[k], isNear(last[k])));
    }
    return frame;
  }

  #choose(census: Census, playerId: number, feet: Vec3): Frame {
    const indices = census.around(feet, this.#radius);
    const distances = this.#distances(census.bodies, indices, playerId, feet);
    const sorted = distances.slice().sort();
    const viewLimit = sorted[this.#maxBodies] ?? Infinity;
    const nearLimit = Math.min(nearDistance, sorted[Math.floor(this.#nearCount) + 1] ?? Infinity);
    const frame: BodyState[] = [];
    const chosen: number[] = [];
    for (let k = 0; k < indices.length; k++) {
      if (distances[k] >= viewLimit) continue;
      chosen.push(indices[k]);
      frame.push(census.stateOf(indices[k], distances[k] < nearLimit));
    }
    this.#choice = { indices: chosen, feet, count: census.bodies.count };
    const wanted = Math.max(2 * nearDistance, Math.min(viewLimit + 3 * loyalty, this.#radius + widening));
    this.#radius = Math.min(this.#viewDistance, wanted);
    return frame;
  }

  /** From the player's feet to the side of each body. */
  #distances(bodies: BodyArrays, indices: Uint32Array, playerId: number, feet: Vec3): Float64Array {
    const { id, position, width, height } = bodies;
    const last = this.#last;
    const distances = new Float64Array(indices.length);
    for (let k = 0, old = 0; k < indices.length; k++) {
      const i = indices[k];
      const dx = position[3 * i] - feet.x;
      const dy = Math.max(0, position[3 * i + 1] - feet.y, feet.y - position[3 * i + 1] - height[i]);
      const dz = position[3 * i + 2] - feet.z;
      while (old < last.length && last[old][Field.id] < id[i]) old++;
      const wasSeen = old < last.length && last[old][Field.id] === id[i];
      const bonus = wasSeen ? loyalty + (isNear(last[old]) ? loyalty / 2 : 0) : 0;
      // The last term orders bodies on the same spot.
      const distance = Math.sqrt(dx * dx + dy * dy + dz * dz) - width[i] / 2 - bonus + k * 1e-9;
      distances[k] = id[i] === playerId ? -Infinity : distance;
    }
    return distances;
  }
}

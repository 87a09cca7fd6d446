import type { BodyArrays, Vec3 } from '../../core/index.js';
import { captureState, Field, isNear, type BodyState, type Frame } from '../protocol/bodies.js';

const cellSize = 8;
/** The grid wraps around after this many cells, so that it needs no bounds. */
const gridSide = 128;
/** More than a world has bodies: an id and an index fit in one double. */
const indexRange = 2 ** 20;

/** A body within this many metres may touch the player before the next state has its effect. */
const nearDistance = 8;
/** A body counts as this much closer while it is in view or near, so that none flickers at a border. */
const loyalty = 1;
/** What the near bodies of one client may cost in one message. Fewer are near when they cost more. */
const nearBudget = 800;
const [fewestNear, mostNear] = [8, 48];

const cellOf = (coordinate: number): number => Math.floor(coordinate / cellSize);
const slotOf = (x: number, z: number): number => (x & (gridSide - 1)) * gridSide + (z & (gridSide - 1));

/** All bodies at one tick: where they are, and their states, each made once however many clients see it. */
export class Census {
  bodies = {} as BodyArrays;
  readonly #tagOf: (id: number) => number;
  readonly #first = new Int32Array(gridSide * gridSide);
  #next = new Int32Array(0);
  #keys = new Float64Array(0);
  #states: (BodyState | undefined)[] = [];

  constructor(tagOf: (id: number) => number) {
    this.#tagOf = tagOf;
  }

  /** Good for as long as the arrays are. */
  take(bodies: BodyArrays): void {
    // Each read of the lent object is checked, which is too slow for every body.
    const { count, position } = (this.bodies = { ...bodies });
    if (this.#next.length < count)
      [this.#next, this.#keys] = [new Int32Array(2 * count), new Float64Array(2 * count)];
    this.#states = new Array(2 * count);
    this.#first.fill(-1);
    for (let i = 0; i < count; i++) {
      const slot = slotOf(cellOf(position[3 * i]), cellOf(position[3 * i + 2]));
      this.#next[i] = this.#first[slot];
      this.#first[slot] = i;
    }
  }

  /** The indices of the bodies within `radius` along the ground, by rising id. */
  around({ x, z }: Vec3, radius: number): Uint32Array {
    const { id, position } = this.bodies;
    const [first, next, keys] = [this.#first, this.#next, this.#keys];
    let found = 0;
    for (let cellX = cellOf(x - radius); cellX <= cellOf(x + radius); cellX++) {
      for (let cellZ = cellOf(z - radius); cellZ <= cellOf(z + radius); cellZ++) {
        for (let i = first[slotOf(cellX, cellZ)]; i >= 0; i = next[i]) {
          const dx = position[3 * i] - x;
          const dz = position[3 * i + 2] - z;
          if (dx * dx + dz * dz <= radius * radius) keys[found++] = id[i] * indexRange + i;
        }
      }
    }
    keys.subarray(0, found).sort();
    const indices = new Uint32Array(found);
    for (let k = 0; k < found; k++) indices[k] = keys[k] - Math.floor(keys[k] / indexRange) * indexRange;
    return indices;
  }

  stateOf(i: number, near: boolean): BodyState {
    return (this.#states[2 * i + Number(near)] ??= captureState(
      this.bodies,
      i,
      near,
      this.#tagOf(this.bodies.id[i]) >>> 0,
    ));
  }
}

/** Chooses the bodies that one client sees, and those of them that are near. */
export class Interest {
  readonly #viewDistance: number;
  readonly #maxBodies: number;
  /** Shrinks in a crowd, to little more than holds `maxBodies`. */
  #radius: number;
  #nearCount = mostNear;
  #last: Frame = [];

  constructor(viewDistance: number, maxBodies: number) {
    this.#radius = this.#viewDistance = viewDistance;
    this.#maxBodies = maxBodies;
  }

  choose(census: Census, playerId: number, feet: Vec3): Frame {
    const indices = census.around(feet, this.#radius);
    const distances = this.#distances(census.bodies, indices, playerId, feet);
    const sorted = distances.slice().sort();
    const viewLimit = sorted[this.#maxBodies] ?? Infinity;
    const nearLimit = Math.min(nearDistance, sorted[Math.floor(this.#nearCount) + 1] ?? Infinity);
    const frame: BodyState[] = [];
    for (let k = 0; k < indices.length; k++)
      if (distances[k] < viewLimit) frame.push(census.stateOf(indices[k], distances[k] < nearLimit));
    const wanted = Math.max(2 * nearDistance, Math.min(viewLimit + 3 * loyalty, this.#radius + cellSize));
    this.#radius = Math.min(this.#viewDistance, wanted);
    return (this.#last = frame);
  }

  /** Tells what the near bodies of the last frame cost. */
  spent(nearBytes: number): void {
    const nearNow = this.#last.reduce((count, state) => count + Number(isNear(state)), -1);
    const wanted = nearBytes > nearBudget ? nearNow - 1 : this.#nearCount + 0.25;
    this.#nearCount = Math.max(fewestNear, Math.min(mostNear, wanted));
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

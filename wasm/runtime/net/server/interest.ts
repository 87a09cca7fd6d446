import { BodyTrait, type Vec3 } from '../../../core/index.js';
import { alwaysNear } from '../protocol/bodies.js';
import type { Census } from './census.js';
import type { Viewer } from './history.js';
import { isAmong, overwrite } from './lists.js';
import { lowest } from './lowest.js';
import { Viewfinder, type Priority, type Sight, type View } from './viewfinder.js';

/** A body within this many metres may touch the player before the next state has its effect. */
const nearDistance = 8;
/** A near body counts as this much closer, so that none flickers at the border. */
const loyalty = 1;
/** What the near bodies of one client may cost in a message that has no more room. Fewer are near when they cost more. */
const nearBudget = 800;
/** Their number adapts by this share in each message: slowly, since a brief crush is when they are needed most. */
const adaptation = 0.01;
const [fewestNear, mostNear] = [8, 48];
/** Choosing is dear, so each client's turn comes once in so many ticks. */
const ticksPerChoice = 4;
/** A player who has moved more metres than these gets a new choice at once. */
const leap = 3;

/** What held when the bodies were chosen. */
interface Choice {
  readonly tick: number;
  readonly feet: Vec3;
  readonly roll: Uint32Array;
}

function stillHolds(choice: Choice, { roll }: Census, feet: Vec3): boolean {
  const moved =
    Math.abs(feet.x - choice.feet.x) + Math.abs(feet.y - choice.feet.y) + Math.abs(feet.z - choice.feet.z);
  return roll === choice.roll && moved <= leap;
}

/** Knows the bodies that one client sees, and those of them that are near. */
export class Interest {
  /** Of the bodies that are near by their distance, the player's included. */
  readonly nearIds: number[] = [];
  /** The player's, at the last update. */
  feet: Vec3 = { x: 0, y: 0, z: 0 };
  platformIds: readonly number[] = [];
  readonly #playerId: number;
  readonly #viewfinder: Viewfinder;
  #nearCount = mostNear;
  #choice: Choice | undefined;
  /** Of the chosen bodies, rising, and their indices in the census. */
  readonly #ids: number[] = [];
  readonly #indices: number[] = [];
  /** 1 for each that is sent exactly. */
  readonly #near: number[] = [];
  /** They count in the tick of a new choice, so that a body's last event is heard. */
  readonly #idsBefore: number[] = [];
  #isNew = false;

  constructor(sight: Sight, playerId: number, priority: Priority | undefined) {
    this.#playerId = playerId;
    this.#viewfinder = new Viewfinder(sight, playerId, priority);
  }

  update(census: Census, feet: Vec3, tick: number): void {
    const choice = this.#choice;
    this.feet = feet;
    const turnAt = (when: number): number => Math.floor((when + this.#playerId) / ticksPerChoice);
    this.#isNew = !(choice && turnAt(tick) === turnAt(choice.tick) && stillHolds(choice, census, feet));
    if (!this.#isNew) return;
    const view = this.#viewfinder.choose(census, feet, tick);
    const { ids, indices } = view;
    const { traits } = census.bodies;
    this.#choice = { tick, feet, roll: census.roll };
    this.platformIds = ids.filter((_, k) => traits[indices[k]] & BodyTrait.platform);
    overwrite(this.#idsBefore, this.#ids);
    overwrite(this.#ids, ids);
    overwrite(this.#indices, indices);
    overwrite(this.#near, this.#chooseNear(census, view));
  }

  sees(id = 0): boolean {
    return isAmong(this.#ids, id) || (this.#isNew && isAmong(this.#idsBefore, id));
  }

  /** Puts the client's frame of this tick into the census's page. */
  record(census: Census, client: Viewer): void {
    const [ids, indices, near] = [this.#ids, this.#indices, this.#near];
    const bodies = census.page.addFrame(client, ids.length);
    for (let k = 0; k < ids.length; k++) {
      bodies[2 * k] = ids[k];
      bodies[2 * k + 1] = census.placeOf(indices[k], near[k] === 1);
    }
    for (const vehicle of census.vehiclesOf(this.#playerId)) {
      const k = ids.indexOf(vehicle);
      if (k >= 0) bodies[2 * k + 1] = census.exactPlaceOf(indices[k]);
    }
  }

  /** Tells what the near bodies of the last frame cost, and how many bytes the far ones left room for. */
  spent(nearBytes: number, room: number): void {
    const affordable = ((this.nearIds.length - 1) * Math.max(nearBudget, room)) / nearBytes;
    const wanted = Math.max(fewestNear, Math.min(mostNear, affordable || mostNear));
    this.#nearCount += (wanted - this.#nearCount) * adaptation;
  }

  /**
   * Those that are always near take no place. A body on a platform, which would be drawn off its deck if it were
   * far, gets any place that is left.
   */
  #chooseNear(census: Census, { ids, indices, distances: ranks }: View): number[] {
    const { traits } = census.bodies;
    const passengers = new Set(this.platformIds.flatMap((id) => census.passengersOf(id)));
    const isNear = indices.map((i) => (traits[i] & alwaysNear ? 1 : 0));
    for (let k = 0; k < ids.length; k++) {
      if (ranks[k] < nearDistance + loyalty && isAmong(this.nearIds, ids[k])) ranks[k] -= loyalty;
      if (passengers.size && passengers.has(ids[k]))
        ranks[k] = Math.min(ranks[k], nearDistance - 1 / Math.max(1, ranks[k]));
      if (isNear[k] || ranks[k] >= nearDistance) ranks[k] = Infinity;
    }
    const nearest = lowest(ranks, Math.floor(this.#nearCount) + 1);
    for (const k of nearest) isNear[k] = 1;
    overwrite(
      this.nearIds,
      nearest.map((k) => ids[k]),
    );
    return isNear;
  }
}

import { BodyTrait, type Vec3 } from '../../../core/index.js';
import { alwaysNear, type Frame } from '../protocol/bodies.js';
import type { Census } from './census.js';
import { lowest, Viewfinder, type Priority, type Sight, type View } from './viewfinder.js';

/** A body within this many metres may touch the player before the next state has its effect. */
const nearDistance = 8;
/** A near body counts as this much closer, so that none flickers at the border. */
const loyalty = 1;
/** What the near bodies of one client may cost in a message that has no more room. Fewer are near when they cost more. */
const nearBudget = 800;
/** Their number adapts by this share in each message: slowly, since a brief crush is when they are needed most. */
const adaptation = 0.01;
const [fewestNear, mostNear] = [8, 48];
/** Choosing is most of a server's work, so each client's turn comes once in so many ticks. */
const ticksPerChoice = 4;
/** A player who has moved more metres than these gets a new choice at once. */
const leap = 3;

/** The bodies to send, and what held when they were chosen. */
interface Choice extends Omit<View, 'distances'> {
  readonly near: readonly boolean[];
  readonly tick: number;
  readonly feet: Vec3;
  readonly idSum: number;
}

function stillHolds(choice: Choice, { bodies: { id }, idSum }: Census, feet: Vec3): boolean {
  const moved =
    Math.abs(feet.x - choice.feet.x) + Math.abs(feet.y - choice.feet.y) + Math.abs(feet.z - choice.feet.z);
  return idSum === choice.idSum && moved <= leap && choice.indices.every((i, k) => id[i] === choice.ids[k]);
}

/** Knows the bodies that one client sees, and those of them that are near. */
export class Interest {
  /** Of the bodies that are near by their distance, the player's included. */
  nearIds: ReadonlySet<number> = new Set();
  readonly #playerId: number;
  readonly #viewfinder: Viewfinder;
  #nearCount = mostNear;
  #choice: Choice | undefined;
  /** As of the update before, so that a body's last event is heard. */
  #idsBefore: readonly number[] = [];
  #seen: Set<number> | undefined;

  constructor(sight: Sight, playerId: number, priority: Priority | undefined) {
    this.#playerId = playerId;
    this.#viewfinder = new Viewfinder(sight, playerId, priority);
  }

  update(census: Census, feet: Vec3, tick: number): void {
    const choice = this.#choice;
    const turnAt = (when: number): number => Math.floor((when + this.#playerId) / ticksPerChoice);
    if (this.#idsBefore !== choice?.ids) this.#seen = undefined;
    this.#idsBefore = choice?.ids ?? [];
    if (choice && turnAt(tick) === turnAt(choice.tick) && stillHolds(choice, census, feet)) return;
    const view = this.#viewfinder.choose(census, feet, tick);
    const { ids, indices } = view;
    this.#choice = { ids, indices, near: this.#chooseNear(census, view), tick, feet, idSum: census.idSum };
    this.#seen = undefined;
  }

  sees(id: number | undefined): boolean {
    return (this.#seen ??= new Set(this.#idsBefore.concat(this.#choice?.ids ?? []))).has(id ?? 0);
  }

  /** The bodies to send at this tick. */
  frame(census: Census): Frame {
    const { ids = [], indices = [], near = [] } = this.#choice ?? {};
    const frame = indices.map((i, k) => census.stateOf(i, near[k]));
    for (const vehicle of census.vehiclesOf(this.#playerId)) {
      const k = ids.indexOf(vehicle);
      if (k >= 0) frame[k] = census.exactStateOf(indices[k]);
    }
    return frame;
  }

  /** Tells what the near bodies of the last frame cost, and how many bytes the far ones left room for. */
  spent(nearBytes: number, room: number): void {
    const affordable = ((this.nearIds.size - 1) * Math.max(nearBudget, room)) / nearBytes;
    const wanted = Math.max(fewestNear, Math.min(mostNear, affordable || mostNear));
    this.#nearCount += (wanted - this.#nearCount) * adaptation;
  }

  /**
   * Those that are always near take no place. A body on a platform, which would be drawn off its deck if it were
   * far, gets any place that is left.
   */
  #chooseNear(census: Census, { ids, indices, distances }: View): boolean[] {
    const { traits } = census.bodies;
    const platforms = ids.filter((_, k) => traits[indices[k]] & BodyTrait.platform);
    const passengers = new Set(platforms.flatMap((id) => census.passengersOf(id)));
    const ranks = new Float64Array(ids.length);
    ids.forEach((id, k) => {
      let rank = distances[k];
      if (rank < nearDistance + loyalty && this.nearIds.has(id)) rank -= loyalty;
      if (passengers.size && passengers.has(id)) rank = Math.min(rank, nearDistance - 1 / Math.max(1, rank));
      ranks[k] = traits[indices[k]] & alwaysNear || rank >= nearDistance ? Infinity : rank;
    });
    const isNear = lowest(ranks, Math.floor(this.#nearCount) + 1);
    this.nearIds = new Set(ids.filter((_, k) => isNear[k]));
    return indices.map((i, k) => isNear[k] === 1 || (traits[i] & alwaysNear) !== 0);
  }
}

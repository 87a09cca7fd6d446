// Where bodies are drawn. Nothing here feeds back: each step starts again from the server's state.
import { bodiesToPack } from '../../../core/internals.js';
import type { Body, BodyArrays, Vec3, World } from '../../../core/index.js';
import { axes, delayTicks, interpolate, isJump, momentAt, type Moment } from '../moments.js';
import {
  blankState,
  captureState,
  Field,
  findState,
  type BodyState,
  type Frame,
} from '../protocol/bodies.js';
import type { View } from '../protocol/requests.js';

/** Share of the gap to that moment which is closed in one tick. */
const catchUp = 0.05;
/** An error shrinks to about a third in this time. */
const fadeSeconds = 0.15;
/** A body takes this long to pass from the interpolated past to the predicted present, or back. */
const blendSeconds = 1;
/** A larger error, in metres, is a teleport and is not faded. */
const teleportDistance = 4;
/** The server is not told of a body that is drawn within these metres of its interpolated place. */
const leastOffset = 0.02;

/** One body's drawn move in the last tick. */
class Track {
  readonly from = [0, 0, 0];
  readonly to = [0, 0, 0];
  /** What is added at the tick's start. It fades. */
  readonly error = [0, 0, 0];
  /** 0 is interpolated, 1 predicted. */
  blend = 0;
  /** The newest state at the last step. */
  state: BodyState;
  /** Where it last jumped to. It waits there for the interpolated time to catch up. */
  landing: { tick: number; state: BodyState } | undefined;
  /** As the replay left them, so that a predicted teleport is a jump too. */
  teleports = 0;
  /** Whether the server has yet to send it, so that `state` is the client's own. */
  isUnconfirmed = false;
  /** Whether the replay left it at another size than `state` has. */
  isReshaped = false;
  step = -1;

  constructor(state: BodyState) {
    this.state = state;
  }

  /** Like `interpolate`, but never from before the landing. */
  interpolate(moment: Moment, target: number[]): void {
    const { landing } = this;
    if (!landing || moment.time >= landing.tick) interpolate(moment, this.state, target);
    else axes.forEach((field, axis) => (target[axis] = landing.state[field]));
  }
}

/** The body at the bottom of a stack of riders. */
const lowestOf = (body: Body): Body => (body.vehicle ? lowestOf(body.vehicle) : body);

function stateOf(bodies: BodyArrays, i: number): BodyState {
  const state = blankState();
  captureState(state, 0, bodies, i, true, true);
  return state;
}

export class Tracks {
  readonly #tracks = new Map<number, Track>();
  #newestTick = 0;
  /** The server's ticks that the last step shows far bodies between. */
  #shown = [-Infinity, -Infinity];
  #isResting = false;
  #keep = 0;
  #step = 0;

  /** Call after each replay. It moves the bodies that are not predicted to their interpolated places. */
  update(
    world: World,
    frames: ReadonlyMap<number, Frame>,
    newestTick: number,
    ownId: number,
    isPredicted: (state: BodyState) => boolean,
  ): void {
    const { tickRate } = world.rules;
    const [start, end] = this.#advance(newestTick, tickRate).map((time) => momentAt(frames, time, tickRate));
    const newest = frames.get(newestTick) ?? [];
    const sinceLast = (newestTick - this.#newestTick) / tickRate;
    const [from, to] = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    const faded = this.#keep;
    this.#keep = Math.max(0, 1 - 1 / (fadeSeconds * tickRate));
    this.#newestTick = newestTick;
    this.#isResting = false;
    this.#step++;
    const extras = new Map(
      bodiesToPack(world).map((body) => [body.id, { teleports: body.teleports, lowest: lowestOf(body).id }]),
    );
    world.readArrays((bodies) => {
      const { count, id, position, lastMove, width, height } = bodies;
      for (let i = 0; i < count; i++) {
        const sent = findState(newest, id[i]);
        const state = sent ?? stateOf(bodies, i);
        const track = this.#tracks.get(id[i]) ?? new Track(state);
        const { teleports = 0, lowest = id[i] } = extras.get(id[i]) ?? {};
        // A rider is drawn at the same time as its vehicle.
        const leader = lowest === id[i] || id[i] === ownId ? state : (findState(newest, lowest) ?? state);
        const wanted = Number(!sent || isPredicted(leader));
        const hasJumped = sent && !track.isUnconfirmed && isJump(track.state, state, sinceLast);
        track.isUnconfirmed = !sent;
        if (hasJumped) track.landing = { tick: newestTick, state };
        const isCut = hasJumped || track.step < 0 || (wanted > 0 && teleports !== track.teleports);
        track.teleports = teleports;
        track.state = state;
        track.isReshaped = width[i] !== state[Field.width] || height[i] !== state[Field.height];
        const was = isCut || id[i] === ownId ? wanted : track.blend;
        const change = (wanted ? 1 : -1) / (blendSeconds * tickRate);
        const blend = (track.blend = Math.max(0, Math.min(1, was + change)));
        if (was < 1) track.interpolate(start, from);
        if (blend < 1) track.interpolate(end, to);
        for (let axis = 0, at = 3 * i; axis < 3; axis++, at++) {
          const first = position[at] - lastMove[at];
          track.from[axis] = was < 1 ? from[axis] + was * (first - from[axis]) : first;
          if (blend < 1) position[at] = to[axis] + blend * (position[at] - to[axis]);
          track.error[axis] = isCut ? 0 : faded * track.error[axis] + track.to[axis] - track.from[axis];
          track.to[axis] = position[at];
        }
        if (track.error.some((part) => Math.abs(part) > teleportDistance)) track.error.fill(0);
        track.step = this.#step;
        this.#tracks.set(id[i], track);
      }
    });
    for (const [id, { step }] of this.#tracks) if (step !== this.#step) this.#tracks.delete(id);
  }

  /** Takes the new ids by the old. */
  rename(ids: ReadonlyMap<number, number>): void {
    for (const [old, id] of ids) {
      const track = this.#tracks.get(old);
      if (track) this.#tracks.set(id, track);
      if (old !== id) this.#tracks.delete(old);
    }
  }

  /** What is on the screen at `alpha`, when the last step ended at `tick`. */
  viewAt(frames: ReadonlyMap<number, Frame>, tick: number, alpha: number, tickRate: number): View {
    const left = this.#isResting ? 0 : 1 - alpha;
    const [start, end] = this.#shown;
    const moment = momentAt(frames, end - left * (end - start), tickRate);
    const offsets = [...this.#tracks].flatMap(([id, track]) => {
      const offset = interpolate(moment, track.state).map(
        (past, axis) => this.#along(track, axis, alpha) - past,
      );
      return offset.some((metres) => Math.abs(metres) > leastOffset) ? [[id, offset] as const] : [];
    });
    return {
      shown: moment.time,
      predicted: tick - left,
      heard: this.#newestTick,
      reshaped: [...this.#tracks].flatMap(([id, { isReshaped }]) => (isReshaped ? [id] : [])),
      offsets: new Map(offsets.sort(([a], [b]) => a - b)),
    };
  }

  /** For a step in which nothing moves. */
  rest(): void {
    this.#isResting = true;
    for (const { from, to, error } of this.#tracks.values()) {
      for (let axis = 0; axis < 3; axis++) {
        from[axis] = to[axis];
        error[axis] *= this.#keep;
      }
    }
  }

  positionOf(id: number, alpha: number): Vec3 | undefined {
    const track = this.#tracks.get(id);
    return (
      track && {
        x: this.#along(track, 0, alpha),
        y: this.#along(track, 1, alpha),
        z: this.#along(track, 2, alpha),
      }
    );
  }

  #along({ from, to, error }: Track, axis: number, alpha: number): number {
    return to[axis] - (1 - alpha) * (to[axis] - from[axis]) + (1 - alpha * (1 - this.#keep)) * error[axis];
  }

  #advance(newestTick: number, tickRate: number): number[] {
    const wanted = newestTick - delayTicks(tickRate);
    const last = this.#shown[1];
    const start = wanted - last > tickRate / 2 ? wanted - 1 : last;
    return (this.#shown = [start, Math.min(newestTick, start + 1 + catchUp * (wanted - start - 1))]);
  }
}

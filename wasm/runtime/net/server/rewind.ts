// Lag compensation. What a client says it saw is believed only as far as an honest one could have seen it.
import { axes, clamp, interpolate, isJump, momentAt } from '../moments.js';
import { Field, findState, isNear, type BodyState, type Frame } from '../protocol/bodies.js';
import type { View } from '../protocol/requests.js';
import type { Pose } from './posing.js';

export const longestRewindSeconds = 1;
/** A message that is not held for its tick comes this early at most. */
const mostTicksAhead = 8;

type Frames = ReadonlyMap<number, Frame>;

const newestOf = (frames: Frames): Frame => [...frames.values()].at(-1) ?? [];

/** For a client that does not say what it saw: near bodies as they are, and the others as it would show them. */
export function guessView(frames: Frames, time: number, now: number, tickRate: number): View {
  const shown = Math.max(now - longestRewindSeconds * tickRate, time);
  const moment = momentAt(frames, shown, tickRate);
  const offsets = new Map<number, number[]>();
  for (const state of newestOf(frames).filter(isNear)) {
    const past = interpolate(moment, state);
    offsets.set(
      state[Field.id],
      axes.map((field, axis) => state[field] - past[axis]),
    );
  }
  return { shown, predicted: now, heard: now, reshaped: [], offsets };
}

/**
 * Where a client may have drawn a body: on its path since `shown`, or, while it was near, where it would be at
 * `predicted` had it kept its course along the ground. One list of points for each stretch between teleports.
 */
function likelyPoints(
  id: number,
  frames: Frames,
  { shown, predicted }: View,
  tickRate: number,
): number[][][] {
  const stretches: number[][][] = [];
  let before: { tick: number; state: BodyState } | undefined;
  for (const [tick, frame] of frames) {
    const state = tick >= Math.floor(shown) && findState(frame, id);
    if (!state) continue;
    if (!before || isJump(before.state, state, (tick - before.tick) / tickRate)) stretches.unshift([]);
    before = { tick, state };
    const [x, y, z] = axes.map((field) => state[field]);
    const seconds = isNear(state) ? clamp((predicted - tick) / tickRate, 0, longestRewindSeconds) : 0;
    stretches[0].push(
      [x, y, z],
      [x + seconds * state[Field.velocityX], y, z + seconds * state[Field.velocityZ]],
    );
  }
  return stretches;
}

/** The point nearest to `claimed` in the bounding box of one of the stretches. */
function nearestIn(stretches: number[][][], claimed: number[]): number[] {
  const gapOf = (point: number[]): number =>
    point.reduce((sum, value, axis) => sum + Math.abs(value - claimed[axis]), 0);
  const within = (points: number[][]): number[] =>
    claimed.map((value, axis) => {
      const values = points.map((point) => point[axis]);
      return clamp(value, Math.min(...values), Math.max(...values));
    });
  return stretches.map(within).reduce((best, point) => (gapOf(point) < gapOf(best) ? point : best));
}

/** A client draws a body at the size of its newest state, or else it has predicted the next change. */
function shapeOf(newest: BodyState, sinceHeard: readonly Frame[], isReshaped: boolean): BodyState {
  let heard: BodyState | undefined;
  for (const frame of sinceHeard) {
    const state = findState(frame, newest[Field.id]);
    if (!state) continue;
    heard ??= state;
    if (!isReshaped || [Field.width, Field.height].some((side) => state[side] !== heard?.[side]))
      return state;
  }
  return newest;
}

/** By id, how a client with this view drew the bodies that it was sent. */
export function posesIn(claim: View, frames: Frames, now: number, tickRate: number): Map<number, Pose> {
  const view = {
    ...claim,
    shown: clamp(claim.shown, now - longestRewindSeconds * tickRate, now),
    predicted: Math.min(claim.predicted, now + mostTicksAhead),
  };
  const moment = momentAt(frames, view.shown, tickRate);
  const sinceHeard = [...frames].flatMap(([tick, frame]) =>
    tick >= Math.max(view.heard, view.shown) ? [frame] : [],
  );
  const poses = new Map<number, Pose>();
  for (const state of newestOf(frames)) {
    const id = state[Field.id];
    const place = interpolate(moment, state);
    const claimed = view.offsets.get(id)?.map((metres, axis) => place[axis] + metres);
    poses.set(id, {
      place: claimed ? nearestIn(likelyPoints(id, frames, view, tickRate), claimed) : place,
      shape: shapeOf(state, sinceHeard, view.reshaped.includes(id)),
    });
  }
  return poses;
}

// Bodies on the wire: each a row of numbers, sent as its difference from a row that the client has acknowledged.
import { BodyFlag, BodyTrait, type BodyArrays, type Vec3 } from '../../../core/index.js';
import { ProtocolError, type Reader } from './bytes.js';
import { readEntries, type Entries } from './entries.js';

/** What changes most comes first, so that the mask of changes is mostly one byte. */
export const Field = {
  x: 0,
  z: 1,
  y: 2,
  velocityX: 3,
  velocityZ: 4,
  yaw: 5,
  bits: 6,
  wishX: 7,
  wishZ: 8,
  velocityY: 9,
  wishY: 10,
  speed: 11,
  slideDrag: 12,
  traits: 13,
  width: 14,
  height: 15,
  tag: 16,
  id: 17,
  /** From here on. */
  entries: 18,
} as const;

/** Indexed by `Field`, and never changed once made. */
export type BodyState = readonly number[];
/** The bodies that one client sees at one tick, by rising id. */
export type Frame = readonly BodyState[];

export const mostBodiesInFrame = 4096;

/** Steps in one unit, by field. A far body's motion is rounded to these. Pushing in a crowd magnifies an error in x or z. */
export const grids = [4096, 4096, 256, 2, 2, 1, 1, 16, 16, 2, 16, 1, 1, 1, 1, 1, 1];
/** Made of doubles like every other state, since an array of integers would slow the loops that see both. */
const blank: BodyState = [0.5, ...grids].fill(0);
const onGroundBit = 1;
export const nearBit = 2;
const buttonShift = 2;
/** In a mask it takes the place of the id, which never changes. */
export const entriesBit = 1 << Field.id;
const noEntries: Entries = [];

export const positionOf = (state: BodyState): Vec3 => ({
  x: state[Field.x],
  y: state[Field.y],
  z: state[Field.z],
});
export const isOnGround = (state: BodyState): boolean => (state[Field.bits] & onGroundBit) !== 0;
/** A near body is exact, so that the client can predict it. */
export const isNear = (state: BodyState): boolean => (state[Field.bits] & nearBit) !== 0;

/** These are near wherever they are: they are cheap to predict, and too fast or too large to draw in the past. */
export const alwaysNear = BodyTrait.platform | BodyTrait.projectile;

export const blankState = (): number[] => blank.slice();

export const entriesOf = (state: BodyState): Entries =>
  state.length > Field.entries ? state.slice(Field.entries) : noEntries;

/**
 * Writes the state of body `i` from `state[at]` on, but for the tag and the entries. With `isYawRead`, the game's code
 * may depend on any yaw.
 */
export function captureState(
  state: Float64Array | number[],
  at: number,
  bodies: BodyArrays,
  i: number,
  near: boolean,
  isYawRead: boolean,
): void {
  const { position, velocity, wish } = bodies;
  const traits = bodies.traits[i];
  const yaw = bodies.yaw[i];
  const onGround = bodies.flags[i] & BodyFlag.onGround ? onGroundBit : 0;
  state[at + Field.x] = position[3 * i];
  state[at + Field.y] = position[3 * i + 1];
  state[at + Field.z] = position[3 * i + 2];
  state[at + Field.velocityX] = velocity[3 * i];
  state[at + Field.velocityY] = velocity[3 * i + 1];
  state[at + Field.velocityZ] = velocity[3 * i + 2];
  state[at + Field.wishX] = wish[3 * i];
  state[at + Field.wishY] = wish[3 * i + 1];
  state[at + Field.wishZ] = wish[3 * i + 2];
  // To the physics, a standing creature's yaw is nothing.
  state[at + Field.yaw] =
    isYawRead || traits & (BodyTrait.player | BodyTrait.platform) ? yaw : Math.round(yaw);
  state[at + Field.bits] = onGround | (near ? nearBit : 0) | (bodies.buttons[i] << buttonShift);
  state[at + Field.speed] = bodies.speed[i];
  state[at + Field.slideDrag] = bodies.slideDrag[i];
  state[at + Field.traits] = traits;
  state[at + Field.width] = bodies.width[i];
  state[at + Field.height] = bodies.height[i];
  state[at + Field.id] = bodies.id[i];
  // Adding 0 turns −0 into 0: they are equal, but would be different bytes to tell a difference from.
  for (let field = 0; field <= Field.slideDrag; field++) {
    const value = state[at + field];
    const rounds = !near && field < Field.speed;
    state[at + field] = (rounds ? Math.round(value * grids[field]) / grids[field] : value) + 0;
  }
  // Rounding could turn a lying body's box.
  if (traits & BodyTrait.lying) state[at + Field.yaw] = yaw + 0;
}

/** Writes all of a state that the arrays take: not `onGround`, the size, the traits or the entries. */
export function placeState(bodies: BodyArrays, i: number, state: BodyState): void {
  const { position, velocity, wish } = bodies;
  position[3 * i] = state[Field.x];
  position[3 * i + 1] = state[Field.y];
  position[3 * i + 2] = state[Field.z];
  velocity[3 * i] = state[Field.velocityX];
  velocity[3 * i + 1] = state[Field.velocityY];
  velocity[3 * i + 2] = state[Field.velocityZ];
  wish[3 * i] = state[Field.wishX];
  wish[3 * i + 1] = state[Field.wishY];
  wish[3 * i + 2] = state[Field.wishZ];
  bodies.buttons[i] = state[Field.bits] >> buttonShift;
  bodies.yaw[i] = state[Field.yaw];
  bodies.speed[i] = state[Field.speed];
  bodies.slideDrag[i] = state[Field.slideDrag];
}

export function findState(frame: Frame, id: number): BodyState | undefined {
  let [low, high] = [0, frame.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (frame[middle][Field.id] < id) low = middle + 1;
    else high = middle;
  }
  return frame[low]?.[Field.id] === id ? frame[low] : undefined;
}

/** A new body is told against the one before it in its frame, since those of a crowd are much alike. */
const modelAfter = (before: BodyState | undefined): BodyState => before?.slice(0, Field.entries) ?? blank;

/** What `FrameWriter` writes. */
export function readFrame(reader: Reader, baseline: Frame): Frame {
  const frame: BodyState[] = [];
  let old = 0;
  for (let id = 0, step; (step = reader.uint('the step to an id', 2 ** 32 - 2 - id));) {
    id += step;
    while (old < baseline.length && baseline[old][Field.id] < id) frame.push(baseline[old++]);
    const known =
      old < baseline.length && baseline[old][Field.id] === id ? baseline[old++] : modelAfter(frame.at(-1));
    const mask = reader.uint('the mask of a body', 2 * entriesBit - 1);
    if (!mask) continue;
    const state = known.slice();
    state[Field.id] = id;
    for (let field = 0; field < Field.id; field++)
      if (mask & (1 << field)) state[field] = reader.double(known[field], grids[field]);
    if (mask & entriesBit) state.splice(Field.entries, Infinity, ...readEntries(reader, entriesOf(known)));
    if (frame.push(state) > mostBodiesInFrame) break;
  }
  while (old < baseline.length) frame.push(baseline[old++]);
  if (frame.length > mostBodiesInFrame)
    throw new ProtocolError(`it has more than ${mostBodiesInFrame} bodies`);
  return frame;
}

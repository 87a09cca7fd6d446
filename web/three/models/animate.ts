import { BodyButton, BodyFlag, BodyTrait, type BodyArrays } from '../../../wasm/core/index.js';
import { cosine, sine } from '../sine.js';
import { yawToRotation } from '../yaw.js';
import type { Model } from './model.js';
import type { Posture } from './postures.js';
import { Field } from './roster.js';

const fullTurn = 2 * Math.PI;
const still = [0, 0];

export interface Beat {
  /** The share of its gap to the wanted pose that a model closes. With 1 it gets there at once. */
  readonly ease: number;
  readonly tickRate: number;
}

export type Build = Required<Omit<Model, 'bob' | 'neck' | 'colors' | 'tints' | 'parts'>> & {
  readonly upright: boolean;
};

export function buildOf({
  width,
  height,
  stride,
  hip = 0,
  pitches = false,
  slides = false,
  rolls = false,
  flies = false,
}: Model): Build {
  return { width, height, stride, hip, upright: hip > 0, pitches, slides, rolls, flies };
}

/** Points it along its flight. One that was never seen to fly points along its yaw, a little downwards. */
export function aim(rows: Float64Array, row: number, bodies: BodyArrays, i: number): void {
  const point = (vectors: Float64Array): boolean => {
    const [x, y, z] = vectors.subarray(3 * i, 3 * i + 3);
    if (!x && !y && !z) return false;
    rows[row + Field.rotation] = Math.atan2(-x, -z);
    rows[row + Field.tilt] = Math.atan2(y, Math.hypot(x, z));
    return true;
  };
  const isNew = Number.isNaN(rows[row + Field.yaw]);
  rows[row + Field.yaw] = bodies.yaw[i];
  if (point(bodies.velocity) || !isNew || point(bodies.lastMove)) return;
  rows[row + Field.rotation] = yawToRotation(bodies.yaw[i]);
  rows[row + Field.tilt] = -0.3;
}

/** Moves the walk cycle on, at the rate that `animate` last chose. */
export function stepOn(rows: Float64Array, row: number, seconds: number): void {
  const phase = rows[row + Field.phase] + rows[row + Field.cadence] * seconds;
  rows[row + Field.phase] = phase - Math.floor(phase / fullTurn) * fullTurn;
}

/** Where it wants to go; else, for a cart, where it rolls; else where its yaw was last set to. */
function chooseHeading(rows: Float64Array, row: number, bodies: BodyArrays, i: number, build: Build): void {
  const yaw = bodies.yaw[i];
  if (bodies.traits[i] & (BodyTrait.player | BodyTrait.lying)) {
    const lying = bodies.traits[i] & BodyTrait.lying;
    rows[row + Field.heading] = yawToRotation(lying ? Math.round(yaw / 90) * 90 : yaw);
    return;
  }
  if (build.slides) return;
  const x = bodies.wish[3 * i];
  const z = bodies.wish[3 * i + 2];
  if (x * x + z * z > 1e-4) {
    // A wish seldom changes, and this test is far cheaper than its angle.
    const heading = rows[row + Field.heading];
    const sin = sine(heading);
    const cos = cosine(heading);
    if (Math.abs(x * cos - z * sin) > -1e-3 * (x * sin + z * cos))
      rows[row + Field.heading] = Math.atan2(-x, -z);
  } else if (yaw !== rows[row + Field.yaw]) rows[row + Field.heading] = yawToRotation(yaw);
  else if (build.rolls) {
    const moveX = bodies.lastMove[3 * i];
    const moveZ = bodies.lastMove[3 * i + 2];
    if (moveX * moveX + moveZ * moveZ > 1e-4) {
      // Either end may lead.
      const turn = Math.atan2(-moveX, -moveZ) - rows[row + Field.heading];
      rows[row + Field.heading] += turn - Math.round(turn / Math.PI) * Math.PI;
    }
  }
  rows[row + Field.yaw] = yaw;
}

/** Along its track, of which either end may lead. It follows quickly, since a bend is only a metre long. */
function followRails(rows: Float64Array, row: number, bodies: BodyArrays, i: number, ease: number): void {
  const quick = 1 - (1 - ease) ** 3;
  const turn = yawToRotation(bodies.yaw[i]) - rows[row + Field.rotation];
  const rotation = (rows[row + Field.rotation] += (turn - Math.round(turn / Math.PI) * Math.PI) * quick);
  const [x, y, z] = bodies.velocity.subarray(3 * i, 3 * i + 3);
  const forwards = -x * sine(rotation) - z * cosine(rotation);
  if (forwards === 0) return;
  const tilt = Math.max(-Math.PI / 4, Math.min(Math.PI / 4, Math.atan(y / forwards)));
  rows[row + Field.tilt] += (tilt - rows[row + Field.tilt]) * quick;
}

/** Moves body `i`'s pose towards what it is doing. */
export function animate(
  rows: Float64Array,
  row: number,
  bodies: BodyArrays,
  i: number,
  build: Build,
  posture: Posture | undefined,
  { ease, tickRate }: Beat,
): void {
  if (bodies.traits[i] & BodyTrait.cart) return followRails(rows, row, bodies, i, ease);
  const player = (bodies.traits[i] & BodyTrait.player) !== 0;
  const [goesX, goesZ] = posture?.inCart ? [bodies.velocity[3 * i], bodies.velocity[3 * i + 2]] : still;
  if (goesX || goesZ) rows[row + Field.heading] = Math.atan2(-goesX, -goesZ);
  else if (posture?.yaw === undefined || player) chooseHeading(rows, row, bodies, i, build);
  else rows[row + Field.heading] = yawToRotation(posture.yaw);
  const turn = rows[row + Field.heading] - rows[row + Field.rotation];
  rows[row + Field.rotation] += (turn - Math.round(turn / fullTurn) * fullTurn) * ease;

  const flags = bodies.flags[i];
  const buttons = bodies.buttons[i];
  const seated = posture?.stance === 'seated';
  const prone = posture?.stance === 'crawling';
  // Unlike its last move, its velocity leaves out what carries it.
  const x = bodies.velocity[3 * i];
  const rise = bodies.lastMove[3 * i + 1] * tickRate;
  const z = bodies.velocity[3 * i + 2];
  const level = seated ? 0 : Math.sqrt(x * x + z * z);
  const afloat = !seated && !(flags & BodyFlag.onGround);
  const climbing = afloat && (flags & BodyFlag.climbing) !== 0;
  const swimming = afloat && (flags & BodyFlag.inWater) !== 0;
  const flying = (flags & BodyFlag.flying) !== 0;
  const steered = posture?.driven || bodies.wish[3 * i] !== 0 || bodies.wish[3 * i + 2] !== 0;

  // Legs follow effort: they tread water, and barely move on a body that slides.
  let pace = steered ? level : Math.min(level, 0.6);
  if (climbing) pace = Math.max(pace, Math.abs(rise));
  if (swimming) pace = Math.max(pace, 1.5);
  const stride = flying ? 0.1 : Math.min(1, Math.sqrt(pace) * 0.48);
  rows[row + Field.cadence] = (fullTurn * Math.min(pace, 8)) / (build.stride * (0.35 + 0.65 * stride));
  rows[row + Field.stride] += (stride - rows[row + Field.stride]) * ease;

  let tilt = 0;
  if (build.upright) {
    const sneaks = player && buttons & BodyButton.hold && !flying && !swimming && !climbing;
    const crouch = (posture?.stance ? posture.stance === 'crouching' : sneaks) ? 1 : 0;
    let arms = seated ? 0.7 : 0;
    if (swimming) [arms, tilt] = [1 + Math.min(level, 2) * 0.6, -Math.min(level, 2) * 0.3];
    if (flying) tilt = -Math.min(level, 12) * 0.04;
    if (climbing) arms = 2.3;
    if (buttons & BodyButton.usingItem) arms = 1.5;
    if (prone) [arms, tilt] = [2.8, -1.5];
    rows[row + Field.crouch] += (crouch - rows[row + Field.crouch]) * ease;
    rows[row + Field.arms] += (arms - rows[row + Field.arms]) * ease;
    rows[row + Field.seated] += (Number(seated) - rows[row + Field.seated]) * ease;
    rows[row + Field.prone] += (Number(prone) - rows[row + Field.prone]) * ease;
  } else if (build.pitches && (climbing || swimming)) {
    tilt = climbing ? Math.PI / 2 : Math.atan2(rise, level + 0.5);
  }
  rows[row + Field.tilt] += (tilt - rows[row + Field.tilt]) * ease;
}

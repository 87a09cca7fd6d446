// Where a body is between the server's ticks. A client draws by this, and the server rewinds by it.
import { packedTags } from '../../core/constants.generated.js';
import type { Vec3 } from '../../core/index.js';
import { entriesOf, Field, findState, type BodyState, type Frame } from './protocol/bodies.js';
import { valueOf } from './protocol/entries.js';

/** Far bodies are shown this long before the newest state, so that a later one is there to move towards. */
const delaySeconds = 0.15;
/** Metres, and metres a second, that a body may be moved beyond its velocity without having jumped. */
const [longestNudge, fastestPush] = [1.5, 5];

export const axes = [Field.x, Field.y, Field.z];

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

export const delayTicks = (tickRate: number): number => Math.max(2, delaySeconds * tickRate);

/** A time, in ticks, and the two frames that it lies between. */
export interface Moment {
  readonly time: number;
  readonly before: Frame;
  readonly after: Frame;
  readonly share: number;
  /** From one frame to the other. */
  readonly seconds: number;
}

export function momentAt(frames: ReadonlyMap<number, Frame>, time: number, tickRate: number): Moment {
  const ticks = [...frames.keys()].sort((a, b) => a - b);
  const second = ticks.find((tick) => tick >= time) ?? ticks[ticks.length - 1];
  const first = ticks.findLast((tick) => tick < second) ?? second;
  return {
    time,
    before: frames.get(first) ?? [],
    after: frames.get(second) ?? [],
    share: second > first ? Math.min(1, (time - first) / (second - first)) : 1,
    seconds: (second - first) / tickRate,
  };
}

const lengthOf = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z);
export const distance = (a: Vec3, b: Vec3 = { x: 0, y: 0, z: 0 }): number =>
  lengthOf(a.x - b.x, a.y - b.y, a.z - b.z);
const speedOf = (state: BodyState): number =>
  lengthOf(state[Field.velocityX], state[Field.velocityY], state[Field.velocityZ]);

const teleportsOf = (state: BodyState): number => valueOf(entriesOf(state), packedTags.teleports) ?? 0;

/** Whether a body was put from one state to the other, rather than having travelled. */
export function isJump(a: BodyState, b: BodyState, seconds: number): boolean {
  if (teleportsOf(a) !== teleportsOf(b)) return true;
  const distance = lengthOf(b[Field.x] - a[Field.x], b[Field.y] - a[Field.y], b[Field.z] - a[Field.z]);
  return distance > longestNudge + (Math.max(speedOf(a), speedOf(b)) + fastestPush) * seconds;
}

export function interpolate(moment: Moment, newest: BodyState, target = [0, 0, 0]): number[] {
  const b = findState(moment.after, newest[Field.id]) ?? newest;
  const a = findState(moment.before, newest[Field.id]) ?? b;
  const share = isJump(a, b, moment.seconds) ? Number(moment.share >= 1) : moment.share;
  axes.forEach((field, axis) => (target[axis] = b[field] + (1 - share) * (a[field] - b[field])));
  return target;
}

import { controlFields } from '../../../core/constants.generated.js';
import type { Controls } from '../../../core/index.js';
import { wrapDegrees } from '../format/geometry.js';
import { Names } from '../format/names.js';
import * as is from '../format/shapes.js';
import { axis, bits, pitch, shapesOf, tick, yaw } from '../format/value-shapes.js';

/** Recorded to two decimals. `pitch` is the view's, so that a replay looks the same way, and is not passed on. */
export type Input = Controls;

/** `[tick, forward, strafe, yaw, pitch, buttons, actions]`, held from that tick on. `actions` is left out when 0. */
export type RecordedInput = readonly [number, number, number, number, number, number, number?];

/** In the order of their bits in a replay. */
const buttons = (Object.keys(controlFields) as (keyof Controls)[]).filter(
  (name) => controlFields[name].kind === 'flag',
);

const noBlocks = new Names('block', []);
const inputShape = is.object(shapesOf(controlFields));

const parts = {
  tick,
  forward: axis,
  strafe: axis,
  yaw,
  pitch,
  buttons: is.integer(0, 2 ** buttons.length - 1),
};
export const recordedInputShape = is.either(
  (value) => Array.isArray(value) && value.length === 7,
  is.tuple<RecordedInput>({ ...parts, actions: bits }),
  is.tuple<RecordedInput>(parts),
);

const rounded = (value = 0, limit = 1): number =>
  Math.round(Math.max(-limit, Math.min(limit, value)) * 100) / 100 + 0;

export function recordInput(tick: number, unchecked: Input): RecordedInput {
  const input = inputShape.read(unchecked, ['input'], noBlocks);
  const held = buttons.reduce((sum, name, bit) => sum | (Number(input[name] ?? false) << bit), 0);
  const [heading, look] = [rounded(wrapDegrees(input.yaw ?? 0), 180), rounded(input.pitch, 90)];
  const recorded = [tick, rounded(input.forward), rounded(input.strafe), heading, look, held] as const;
  return input.actions ? [...recorded, input.actions] : recorded;
}

export function controlsOf([, forward, strafe, yaw, , held, actions]: RecordedInput): Controls {
  const pressed = buttons.map((name, bit) => [name, (held & (1 << bit)) !== 0]);
  return { forward, strafe, yaw, actions, ...Object.fromEntries(pressed) };
}

import type { Controls } from '../../../core/index.js';
import { bits } from '../format/body-shapes.js';
import { wrapDegrees } from '../format/geometry.js';
import { Names } from '../format/names.js';
import { axis, pitch, yaw } from '../format/scene-shape.js';
import * as is from '../format/shapes.js';
import type { Input, RecordedInput } from './types.js';

/** In the order of their bits in a replay. */
const buttons = ['jump', 'sneak', 'sprint', 'flying', 'usingItem', 'crawl'] as const;

const finite = is.number(-1e9, 1e9);
const noBlocks = new Names('block', []);
const inputShape = is.object<Input>({
  forward: finite,
  strafe: finite,
  yaw,
  pitch: finite,
  jump: is.boolean,
  sneak: is.boolean,
  sprint: is.boolean,
  flying: is.boolean,
  usingItem: is.boolean,
  crawl: is.boolean,
  actions: bits,
});

const recordedParts = {
  tick: is.integer(0, 2 ** 32 - 1),
  forward: axis,
  strafe: axis,
  yaw,
  pitch,
  buttons: is.integer(0, 2 ** buttons.length - 1),
};

export const recordedInputShape = is.either<RecordedInput>(
  (value) => Array.isArray(value) && value.length === 7,
  is.tuple({ ...recordedParts, actions: bits }),
  is.tuple(recordedParts),
);

const rounded = (value = 0, limit = 1): number =>
  Math.round(Math.max(-limit, Math.min(limit, value)) * 100) / 100 + 0;

export function recordInput(tick: number, unchecked: Input): RecordedInput {
  const input = inputShape.read(unchecked, ['input'], noBlocks);
  const held = buttons.reduce((sum, name, bit) => sum | (Number(input[name] ?? false) << bit), 0);
  const heading = rounded(wrapDegrees(input.yaw ?? 0), 180);
  const recorded = [
    tick,
    rounded(input.forward),
    rounded(input.strafe),
    heading,
    rounded(input.pitch, 90),
    held,
  ] as const;
  return input.actions ? [...recorded, input.actions] : recorded;
}

export function controlsOf([, forward, strafe, yaw, , held, actions]: RecordedInput): Controls {
  const controls: Controls = { forward, strafe, yaw, actions };
  buttons.forEach((name, bit) => (controls[name] = (held & (1 << bit)) !== 0));
  return controls;
}

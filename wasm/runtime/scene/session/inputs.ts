import { controlFields, type ControlValues } from '../../../core/constants.generated.js';
import { mapFields } from '../../../core/fields.js';
import type { Controls } from '../../../core/index.js';
import { bits, shapeOfField } from '../format/body-shapes.js';
import { wrapDegrees } from '../format/geometry.js';
import { Names } from '../format/names.js';
import { axis, pitch, yaw } from '../format/scene-shape.js';
import * as is from '../format/shapes.js';
import type { Input, RecordedInput } from './types.js';

type Button = {
  [Name in keyof ControlValues]: ControlValues[Name] extends boolean ? Name : never;
}[keyof ControlValues];
/** In the order of their bits in a replay. */
const buttons = Object.entries(controlFields).flatMap(([name, { kind }]) =>
  kind === 'flag' ? (name as Button) : [],
);

const noBlocks = new Names('block', []);
const inputShape = is.object<Input>(mapFields(controlFields, shapeOfField) as is.Fields<Input>);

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

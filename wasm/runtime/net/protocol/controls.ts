import { between, flag, integer, options } from '../../../core/arguments.js';
import { controlFields } from '../../../core/constants.generated.js';
import { defaultsOf, mapFields } from '../../../core/fields.js';
import { limits, type Controls } from '../../../core/index.js';
import { ProtocolError, type Reader, type Writer } from './bytes.js';

export type FullControls = Readonly<Required<Controls>>;

/** Controls for consecutive ticks. Those for tick `t` steer the step from `t` to `t + 1`. */
export interface ControlRun {
  readonly firstTick: number;
  readonly controls: readonly FullControls[];
}

export const longestRun = 64;

type NamesOf<Type> = {
  [Name in keyof FullControls]: FullControls[Name] extends Type ? Name : never;
}[keyof FullControls];

/** In the order of a mask's bits. */
const names = Object.keys(controlFields) as (keyof Controls)[];
const axes = names.filter((name) => controlFields[name].kind === 'number') as NamesOf<number>[];
const words = names.filter((name) => controlFields[name].kind === 'word') as NamesOf<number>[];
const buttons = names.filter((name) => controlFields[name].kind === 'flag') as NamesOf<boolean>[];
const bitOf = Object.fromEntries(names.map((name, bit) => [name, 1 << bit])) as Record<
  keyof Controls,
  number
>;
const ranges = { ...mapFields(controlFields, ({ max }) => max), forward: 1, strafe: 1 };
const grid = 4;
const atRest: FullControls = defaultsOf(controlFields);

/** Checks a caller's controls, and fills in what is left out. */
export function completeControls(given: Controls): FullControls {
  options(given, 'controls', names);
  const full = { ...atRest };
  for (const axis of axes) {
    const { [axis]: value = 0 } = given;
    between(value, axis, -limits.maxMagnitude, limits.maxMagnitude);
    full[axis] = Math.max(-ranges[axis], Math.min(ranges[axis], value)) + 0;
  }
  for (const button of buttons) {
    const { [button]: value = false } = given;
    full[button] = Boolean(flag(value, button));
  }
  for (const word of words)
    full[word] = given[word] === undefined ? 0 : integer(given[word], word, 0, ranges[word]);
  return full;
}

const changesBetween = (a: FullControls, b: FullControls): number =>
  a === b ? 0 : names.reduce((mask, name, bit) => mask | (Number(a[name] !== b[name]) << bit), 0);

/** Each as one bit for every field that differs from the controls before, and then the numbers that do. */
export function writeControlRun(writer: Writer, { firstTick, controls }: ControlRun): void {
  writer.uint(firstTick).uint(controls.length);
  let before = atRest;
  for (const now of controls) {
    const mask = changesBetween(before, now);
    writer.uint(mask);
    if (mask & bitOf.forward) writer.double(now.forward, before.forward, grid);
    if (mask & bitOf.strafe) writer.double(now.strafe, before.strafe, grid);
    if (mask & bitOf.yaw) writer.double(now.yaw, before.yaw, grid);
    if (mask & bitOf.pitch) writer.double(now.pitch, before.pitch, grid);
    for (const word of words) if (mask & bitOf[word]) writer.uint(now[word]);
    before = now;
  }
}

export function readControlRun(reader: Reader): ControlRun {
  const firstTick = reader.uint();
  let before = atRest;
  const controls = Array.from({ length: reader.uint('the count of controls', longestRun) }, () => {
    const mask = reader.uint('the mask of controls', (1 << names.length) - 1);
    const now = { ...before };
    for (const axis of axes) {
      if (mask & bitOf[axis]) now[axis] = reader.double(before[axis], grid);
      if (Math.abs(now[axis]) > ranges[axis]) throw new ProtocolError(`${axis} is out of range`);
    }
    for (const button of buttons) if (mask & bitOf[button]) now[button] = !now[button];
    for (const word of words) if (mask & bitOf[word]) now[word] = reader.uint(word, ranges[word]);
    return (before = now);
  });
  return { firstTick, controls };
}

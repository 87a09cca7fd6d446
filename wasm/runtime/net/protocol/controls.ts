import { between, flag, integer, options } from '../../../core/arguments.js';
import { limits, type Controls } from '../../../core/index.js';
import { ProtocolError, type Reader, type Writer } from './bytes.js';

export type FullControls = Readonly<Required<Controls>>;

/** Controls for consecutive ticks. Those for tick `t` steer the step from `t` to `t + 1`. */
export interface ControlRun {
  readonly firstTick: number;
  readonly controls: readonly FullControls[];
}

export const longestRun = 64;

/** In the order of a mask's bits. */
const names = [
  'forward',
  'strafe',
  'yaw',
  'jump',
  'sneak',
  'sprint',
  'flying',
  'usingItem',
  'crawl',
  'pitch',
  'actions',
] as const;
const axes = ['forward', 'strafe', 'yaw', 'pitch'] as const;
const buttons = ['jump', 'sneak', 'sprint', 'flying', 'usingItem', 'crawl'] as const;
const bitOf = Object.fromEntries(names.map((name, bit) => [name, 1 << bit])) as Record<
  keyof Controls,
  number
>;
const ranges = { forward: 1, strafe: 1, yaw: limits.maxMagnitude, pitch: limits.maxMagnitude };
const allActions = 2 ** 32 - 1;
const grid = 4;
const atRest: FullControls = {
  forward: 0,
  strafe: 0,
  yaw: 0,
  jump: false,
  sneak: false,
  sprint: false,
  flying: false,
  usingItem: false,
  crawl: false,
  pitch: 0,
  actions: 0,
};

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
  full.actions = given.actions === undefined ? 0 : integer(given.actions, 'actions', 0, allActions);
  return full;
}

/** In the order of `names`. Spelt out, since a crowded server does this thousands of times a tick. */
const changesBetween = (a: FullControls, b: FullControls): number =>
  Number(a.forward !== b.forward) |
  (Number(a.strafe !== b.strafe) << 1) |
  (Number(a.yaw !== b.yaw) << 2) |
  (Number(a.jump !== b.jump) << 3) |
  (Number(a.sneak !== b.sneak) << 4) |
  (Number(a.sprint !== b.sprint) << 5) |
  (Number(a.flying !== b.flying) << 6) |
  (Number(a.usingItem !== b.usingItem) << 7) |
  (Number(a.crawl !== b.crawl) << 8) |
  (Number(a.pitch !== b.pitch) << 9) |
  (Number(a.actions !== b.actions) << 10);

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
    if (mask & bitOf.actions) writer.uint(now.actions);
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
    if (mask & bitOf.actions) now.actions = reader.uint('actions', allActions);
    return (before = now);
  });
  return { firstTick, controls };
}

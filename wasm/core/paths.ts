/** Paths and journeys, to and from the module. */
import { flag, number, options, refuse } from './arguments.js';
import { BodyHandle } from './body.js';
import * as C from './constants.generated.js';
import { BodyButton, limits } from './constants.generated.js';
import { abi, check, input, output, requireNoLoan, u8 } from './memory.js';
import { getFlag, getVec, getWord, putNumber, putVec, putWord, VEC, zero } from './structs.js';
import type { Path, PathOptions, Vec3 } from './types.js';

const lengths = {
  within: C.PATH_OPTIONS_WITHIN,
  maxDrop: C.PATH_OPTIONS_MAX_DROP,
  range: C.PATH_OPTIONS_RANGE,
};
const optionNames = ['speed', ...Object.keys(lengths), 'opensDoors', 'climbsWalls'];
const OPTIONS = C.SIZEOF_GOAL;

/** Calls `vxs_find_path` or `vxs_creature_go_to`. */
export function askForPath(
  call: (...args: number[]) => number,
  context: string,
  body: BodyHandle,
  goal: Vec3 | BodyHandle,
  settings: PathOptions,
): void {
  requireNoLoan();
  const native = BodyHandle.nativeOf(body);
  const id = BodyHandle.idIn(native, body, 'body');
  const target = goal instanceof BodyHandle ? BodyHandle.idIn(native, goal, 'goal') : 0;
  check(abi.vxs_body_get(native.address, id, output), context);
  const climbs = (getWord(output + C.BODY_STATE_BUTTONS) & BodyButton.climbsWalls) !== 0;
  const { speed, opensDoors = false, climbsWalls = climbs } = options(settings, context, optionNames);
  if (speed !== undefined && number(speed, 'speed') <= 0) refuse('speed', 'above 0', speed);

  putVec(input + C.GOAL_POINT, target ? zero : (goal as Vec3), 'goal');
  putWord(input + C.GOAL_BODY, target);
  abi.vxs_default_path_options(input + OPTIONS);
  putNumber(input + OPTIONS + C.PATH_OPTIONS_SPEED, speed ?? 0, 'speed');
  for (const name of ['within', 'maxDrop', 'range'] as const) {
    const value = name === 'maxDrop' && settings[name] === Infinity ? limits.maxPathRange : settings[name];
    if (value !== undefined) putNumber(input + OPTIONS + lengths[name], value, name);
  }
  u8[input + OPTIONS + C.PATH_OPTIONS_OPENS_DOORS] = flag(opensDoors, 'opensDoors');
  u8[input + OPTIONS + C.PATH_OPTIONS_CLIMBS_WALLS] = flag(climbsWalls, 'climbsWalls');
  check(call(native.address, id, input, input + OPTIONS, output), context);
}

export function pathInOutput(): Path {
  const first = getWord(output + C.PATH_POINTS);
  const points = [];
  for (let i = 0; i < getWord(output + C.PATH_COUNT); i++) points.push(getVec(first + VEC * i));
  return { points, complete: getFlag(output + C.PATH_COMPLETE) };
}

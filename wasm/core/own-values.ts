/** The values that a game gives a body, on their way into the module. */
import { bits, flag, inRange, refuse } from './arguments.js';
import * as C from './constants.generated.js';
import { limits } from './constants.generated.js';
import { f64, input, u8 } from './memory.js';
import { putRules } from './rules.js';
import { putNumber, putWord } from './structs.js';
import type { OwnValues } from './types.js';

export const ALL_GROUPS = 2 ** 32 - 1;
export const ownValueNames = ['rules', 'mass', 'groups', 'pushedBy', 'reportsEvents', 'data'];
export const massRange = { min: limits.minMass, max: limits.maxMass };

/** Data and constants lie this far into the input, after any definition and its route. */
const DATA = 4096;
const RULES = DATA + 8 * limits.maxData;

const dataNames = Array.from({ length: limits.maxData }, (_, i) => `data[${i}]`);

export function putData(data: ArrayLike<number>): number {
  const isList = Array.isArray(data) || (ArrayBuffer.isView(data) && 'length' in data);
  if (!isList || data.length > limits.maxData)
    refuse('data', `an array of at most ${limits.maxData} numbers`, data);
  for (let i = 0; i < data.length; i++) putNumber(input + DATA + 8 * i, data[i], dataNames[i]);
  return input + DATA;
}

export function putOwnValues(address: number, values: OwnValues): void {
  const { mass = 1, groups = 1, pushedBy = ALL_GROUPS, reportsEvents = false, data = [], rules } = values;
  f64[(address + C.OWN_VALUES_MASS) >> 3] = inRange(mass, 'mass', massRange);
  putWord(address + C.OWN_VALUES_GROUPS, bits(groups, 'groups'));
  putWord(address + C.OWN_VALUES_PUSHED_BY, bits(pushedBy, 'pushedBy'));
  putWord(address + C.OWN_VALUES_RULES, rules === undefined ? 0 : putRules(input + RULES, {}, rules));
  putWord(address + C.OWN_VALUES_DATA, putData(data));
  putWord(address + C.OWN_VALUES_DATA_COUNT, data.length);
  u8[address + C.OWN_VALUES_REPORTS_EVENTS] = flag(reportsEvents, 'reportsEvents');
}

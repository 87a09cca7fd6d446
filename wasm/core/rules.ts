/** The constants of movement. */
import { options } from './arguments.js';
import { classicValues, type Range, ruleFields, type RuleValues } from './constants.generated.js';
import { defaultsOf, getFields, mapFields, putFields } from './fields.js';
import { f64 } from './memory.js';

export type Rules = Readonly<RuleValues>;
export type RuleName = keyof Rules;

/** What a player expects. */
export const defaultRules: Rules = defaultsOf(ruleFields);
/** The movement of releases up to 0.2. */
export const classicRules: Rules = Object.freeze({ ...defaultRules, ...classicValues });
export const ruleRanges: Readonly<Record<RuleName, Range>> = Object.freeze(
  mapFields(ruleFields, ({ min, max, whole }) => Object.freeze(whole ? { min, max, whole } : { min, max })),
);

const ruleNames = Object.keys(ruleFields);

/** A `vxs_rules` of `base` and these changes. Where `base` lacks a constant, a body takes the world's. */
export function putRules(address: number, base: Partial<Rules>, changes: Partial<Rules> = {}): number {
  f64.set(
    ruleNames.map((name) => base[name as RuleName] ?? NaN),
    address >> 3,
  );
  return putFields(address, ruleFields, options(changes, 'rules', ruleNames), 'rules.');
}

/** Without those that a body takes from the world. */
export function getRules(address: number): Partial<Rules> {
  return Object.freeze(
    Object.fromEntries(
      Object.entries(getFields(address, ruleFields)).filter(([, value]) => !Number.isNaN(value)),
    ),
  );
}

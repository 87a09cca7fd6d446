import { defaultRules, ruleRanges, type RuleName } from '../../wasm/core/index.js';

export interface RuleSlider {
  /** The name in words: "Walk speed". */
  readonly label: string;
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

/** The first pattern that matches a constant's name gives its unit. */
const units: readonly [RegExp, string][] = [
  [/^tickRate$/, '/s'],
  [/gravity|swimUpAcceleration/i, 'm/s²'],
  [/Acceleration$/, '/s'],
  [/Speed$|Velocity$/, 'm/s'],
  [/Width$|Height$|Pivot$|Depth$|Step$|Reach$|Above$/, 'm'],
];

/** A slider over the values of a constant that are worth trying. `ruleRanges` allows far more. */
export function ruleSlider(name: RuleName): RuleSlider {
  const usual = defaultRules[name];
  const allowed = ruleRanges[name];
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  const decimals = (String(usual).split('.')[1] ?? '').length;
  const max = Math.min(allowed.max, 4 * usual);
  const perUnit = name === 'tickRate' ? 1 : 10 ** Math.max(decimals, Math.ceil(Math.log10(50 / max)), 0);
  return {
    label: words[0].toUpperCase() + words.slice(1),
    unit: units.find(([pattern]) => pattern.test(name))?.[1] ?? '',
    min: Math.ceil(Math.max(allowed.min, 0) * perUnit) / perUnit,
    max,
    step: 1 / perUnit,
  };
}

import { defaultRules, type RuleName } from '../../wasm/core/index.js';
import { ruleSlider } from '../stage/rule-sliders.js';
import { slider } from './fields.js';
import type { Run } from './run.js';
import type { SliderName } from './settings.js';

/** Without a run they show the defaults and hold their room, so that the page does not jump on loading. */
export function sliders(
  names: readonly SliderName[],
  run?: Run,
  onInput: (name: SliderName, value: number) => void = () => undefined,
): HTMLElement[] {
  const rules: Readonly<Record<RuleName, number>> = run?.source.world.rules ?? defaultRules;
  const crowd = run ? run.crowd : { count: 0, max: 1 };
  return names.flatMap((name) => {
    const change = (value: number): void => onInput(name, value);
    if (name === 'playerSpeed')
      return slider({ ...ruleSlider(name), label: 'Player speed (push)' }, rules[name], change);
    if (name !== 'crowd') return slider(ruleSlider(name), rules[name], change);
    if (!crowd) return [];
    const { count, max } = crowd;
    return slider({ label: 'Creatures', unit: '', min: 0, max, step: max > 1000 ? 100 : 1 }, count, change);
  });
}

import { defaultRules, type RuleName } from '../../wasm/core/index.js';
import type { Scene } from '../../wasm/runtime/scene/index.js';
import { ruleSlider } from '../stage/rule-sliders.js';
import { slider } from './fields.js';
import type { Run } from './run.js';
import type { SliderName } from './settings.js';

export type Tuning = Partial<Record<RuleName, number>>;

/** Where the player has a constant of its own, the slider sets that one: the world's would not show. */
export function splitTuning(
  tuned: Tuning,
  { player }: Pick<Scene, 'player'>,
): { rules?: Tuning; own?: Tuning } {
  const parts: ReturnType<typeof splitTuning> = {};
  for (const name of Object.keys(tuned) as RuleName[])
    (parts[player?.rules?.[name] === undefined ? 'rules' : 'own'] ??= {})[name] = tuned[name];
  return parts;
}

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
    if (name !== 'crowd') {
      const scale = ruleSlider(name);
      const own = run?.source.scene.player?.rules?.[name];
      const label = name === 'playerSpeed' ? 'Player speed (push)' : scale.label;
      return slider(
        { ...scale, label: own === undefined ? label : `${label} (player)` },
        own ?? rules[name],
        change,
      );
    }
    if (!crowd) return [];
    const { count, max } = crowd;
    return slider({ label: 'Creatures', unit: '', min: 0, max, step: max > 1000 ? 100 : 1 }, count, change);
  });
}

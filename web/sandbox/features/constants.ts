import { RotateCcw, SlidersHorizontal } from 'lucide';
import { defaultRules, type RuleName, type Rules } from '../../../wasm/core/index.js';
import { rulesOf } from '../../../wasm/runtime/scene/format/scene.js';
import { ruleSlider } from '../../stage/rule-sliders.js';
import type { App } from '../app.js';
import { h, icon, iconButton } from '../../ui/dom.js';
import { section, sliderField } from '../../ui/fields.js';

/** A constant joins the first group that matches its name. */
const groups: readonly [string, RegExp][] = [
  ['Ground', /^(walk|sprint|sneak)Speed$|^ground|^usingItem/],
  ['Air', /^(gravity|terminal|jump|air|projectile)/],
  ['Steps and edges', /step(Down)?Height|Edge/i],
  ['Crouching and crawling', /^(sneakHeight|crawl)/],
  ['Sliding', /Slipperiness|Drag/],
  ['Liquids', /^(swim|water|liquid|dive|buoyancy)/],
  ['Climbing', /^(climb|cling)/],
  ['Flight', /^fly/],
  ['Pushing', /^(playerSpeed|firmness|crowdsFlow)$/],
  ['Carts', /^(cart|rail)/],
  ['Time', /^tick/],
  ['Bodies', /./],
];

/** A live slider for every constant. */
export function addConstants(app: App): void {
  const names = Object.keys(defaultRules) as RuleName[];
  const sceneRules = (): Rules => rulesOf(app.session.scene);
  const changed = (name: RuleName): boolean => app.source.world.rules[name] !== sceneRules()[name];
  let shown: Rules | undefined;

  function set(rules: Partial<Rules>): void {
    app.apply({ type: 'setRules', rules });
    // Also after a refusal, which must put the slider back.
    shown = undefined;
  }

  function reset(chosen: readonly RuleName[]): void {
    const rules = chosen.filter(changed).map((name) => [name, sceneRules()[name]]);
    if (rules.length > 0) set(Object.fromEntries(rules));
  }

  const rows = names.map((name) => {
    const scale = ruleSlider(name);
    const slider = sliderField({
      ...scale,
      value: defaultRules[name],
      onInput: (value) => set({ [name]: value }),
    });
    const resetButton = iconButton(RotateCcw, `Reset ${scale.label.toLowerCase()}`, () => {
      reset([name]);
      slider.range.focus();
    });
    slider.element.title = name;
    slider.element.append(resetButton);
    return { name, slider, resetButton, group: groups.find(([, pattern]) => pattern.test(name)) };
  });

  const resetAll = h(
    'button',
    { className: 'button', onclick: () => reset(names) },
    icon(RotateCcw),
    'Reset all',
  );
  const sections = groups.map((group) =>
    section(group[0], ...rows.filter((row) => row.group === group).map(({ slider }) => slider.element)),
  );
  const lead = h('p');
  const fields = h('fieldset', {}, ...sections);
  const panel = app.panels.add({
    title: 'Constants',
    icon: SlidersHorizontal,
    key: 'K',
    staysOpen: true,
    content: [h('div', { className: 'lead' }, lead, resetAll), fields],
  });

  // During play, C crawls.
  app.keys.add({ keys: ['c'], run: () => (panel.isOpen ? panel.close() : panel.open()) });

  app.on('source', () => {
    const refusal = app.source.refuses?.('setRules');
    lead.textContent = refusal ?? 'Changes apply at once.';
    fields.disabled = resetAll.hidden = refusal !== undefined;
    shown = undefined;
  });
  app.on('frame', () => {
    const { rules } = app.source.world;
    if (!panel.isOpen || rules === shown) return;
    shown = rules;
    for (const { name, slider, resetButton } of rows) {
      slider.show(rules[name]);
      resetButton.hidden = fields.disabled || !changed(name);
    }
    resetAll.ariaDisabled = `${!names.some(changed)}`;
  });
}

import { Plus, RotateCcw } from 'lucide';
import { defaultRules, type Body, type RuleName } from '../../wasm/core/index.js';
import type { Action } from '../../wasm/runtime/scene/index.js';
import { ruleSlider } from '../stage/rule-sliders.js';
import { h, iconButton } from '../ui/dom.js';
import { sliderField, type Slider } from '../ui/fields.js';
import type { App } from './app.js';

/** Time is the world's alone. */
const ruleNames = (Object.keys(defaultRules) as RuleName[]).filter((name) => !name.startsWith('tick')).sort();

/** Sliders for a body's mass and its own constants, and a menu that gives it one more. */
export class BodyValues {
  readonly element: HTMLFieldSetElement;
  readonly #app: App;
  readonly #mass: Slider;
  readonly #menu: HTMLSelectElement;
  readonly #add = iconButton(Plus, 'Add this constant', () => this.#addChosen(), 'Enter');
  readonly #sliders = new Map<RuleName, Slider>();
  #body: Body | undefined;
  /** What the sliders were last set to. They are left alone until it changes, since the user may be typing. */
  #shown = '';

  constructor(app: App) {
    this.#app = app;
    this.#mass = sliderField({
      label: 'Mass',
      min: 0.05,
      max: 25,
      step: 0.05,
      value: 1,
      onInput: (mass) => this.#apply(({ id }) => ({ type: 'setBody', id, mass })),
    });
    this.#menu = h(
      'select',
      { ariaLabel: 'Add a constant of its own' },
      h('option', { value: '' }, 'Add a constant of its own…'),
      ...ruleNames.map((name) => h('option', { value: name }, ruleSlider(name).label)),
    );
    this.#listenToMenu();
    const chooser = h('div', { className: 'add-constant' }, this.#menu, this.#add);
    this.element = h('fieldset', { className: 'own-values' }, this.#mass.element, chooser);
  }

  show(body: Body): void {
    const { id, kind, mass, ownRules } = (this.#body = body);
    this.element.disabled = kind === 'platform' || this.#app.source.refuses?.('setBodyRules') !== undefined;
    const shown = JSON.stringify([id, mass, ownRules]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#mass.show(mass);
    for (const name of ruleNames) {
      const value = ownRules[name];
      if (value !== undefined) {
        (this.#sliders.get(name) ?? this.#addSlider(name, value)).show(value);
      } else {
        this.#sliders.get(name)?.element.remove();
        this.#sliders.delete(name);
      }
    }
  }

  #apply(actionFor: (body: Body) => Action): void {
    if (!this.#body || this.#body.removed) return;
    if (this.#app.apply(actionFor(this.#body))) return;
    // A refusal puts the slider back.
    this.#shown = '';
    this.show(this.#body);
  }

  #set(name: RuleName, value: number | null): void {
    this.#apply(({ id }) => ({ type: 'setBodyRules', id, rules: { [name]: value } }));
  }

  /** Arrows and letters change a closed menu at each step, so a choice by key waits for Enter or the button. */
  #listenToMenu(): void {
    let isKeyDown = false;
    this.#add.hidden = true;
    this.#menu.onkeydown = (event) => {
      isKeyDown =
        event.key.length === 1
          ? event.key !== ' '
          : /^(Arrow|Page|Home|End)/.test(event.key) && !event.altKey;
      if (event.key !== 'Enter' || !this.#menu.value) return;
      event.preventDefault();
      this.#addChosen();
    };
    this.#menu.onkeyup = this.#menu.onpointerdown = () => void (isKeyDown = false);
    this.#menu.onchange = () => {
      this.#add.hidden = !this.#menu.value;
      if (this.#menu.value && !isKeyDown) this.#addChosen();
    };
  }

  #addChosen(): void {
    const name = this.#menu.value as RuleName;
    this.#menu.value = '';
    if (document.activeElement === this.#add) this.#menu.focus();
    this.#add.hidden = true;
    this.#apply(({ id, rules }) => ({ type: 'setBodyRules', id, rules: { [name]: rules[name] } }));
  }

  #addSlider(name: RuleName, value: number): Slider {
    const scale = ruleSlider(name);
    const label = `Own ${scale.label.toLowerCase()}`;
    const slider = sliderField({ ...scale, label, value, onInput: (given) => this.#set(name, given) });
    slider.element.append(iconButton(RotateCcw, `Reset ${label.toLowerCase()}`, () => this.#set(name, null)));
    this.element.lastChild?.before(slider.element);
    this.#sliders.set(name, slider);
    return slider;
  }
}

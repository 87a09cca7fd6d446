import { h, setText } from './dom.js';
import { fillTrack, rangeInput } from './range.js';

export function section(title: string, ...children: Node[]): HTMLElement {
  return h('section', {}, h('h3', {}, title), ...children);
}

export function switchField(label: string, checked: boolean, onChange: (on: boolean) => void): HTMLElement {
  const input = h('input', {
    type: 'checkbox',
    role: 'switch',
    checked,
    onchange: () => onChange(input.checked),
  });
  return h('label', { className: 'field' }, h('span', {}, label), input);
}

export interface SliderOptions {
  label: string;
  unit?: string;
  min: number;
  max: number;
  step: number;
  value: number;
  /** Whether the value is shown in a box that takes an exact number, or only as text. Default true. */
  typed?: boolean;
  /** Also gets typed numbers, which may lie outside the slider's range. */
  onInput: (value: number) => void;
}

export interface Slider {
  readonly element: HTMLElement;
  readonly range: HTMLInputElement;
  show(value: number): void;
}

/** A slider with its label and its value. The range is widened to hold the first value. */
export function sliderField(options: SliderOptions): Slider {
  const { label, unit = '', min, max, step, typed = true, onInput } = options;
  let { value } = options;
  const range = rangeInput(label, (stop) => take(!typed && stop === firstStop ? options.value : stop));
  Object.assign(range, { min: Math.min(min, value), max: Math.max(max, value), step });
  const box = h('input', { type: 'number', step: 'any', ariaLabel: `${label}, exact` });
  const text = h('span', { className: 'value', ariaHidden: 'true' });

  function show(shown: number): void {
    value = shown;
    range.value = box.value = `${shown}`;
    text.textContent = range.ariaValueText = `${Number(shown.toFixed(4))} ${unit}`.trim();
    fillTrack(range);
  }

  function take(given: number): void {
    const valid = Number.isFinite(given);
    show(valid ? given : value);
    if (valid) onInput(given);
  }

  box.onchange = () => take(box.valueAsNumber);
  show(value);
  // Without a box to type in, there would be no way back to a first value that lies between two stops.
  const firstStop = range.valueAsNumber;
  const name = h('span', {}, label);
  const element = typed
    ? h('div', { className: 'slider' }, name, box, h('small', {}, unit), range)
    : h('label', { className: 'slider' }, name, text, range);
  return { element, range, show };
}

/** A list of named figures. `show` takes a text for each name. */
export function readout<Name extends string>(
  names: readonly Name[],
): { element: HTMLElement; show(values: Record<Name, string>): void } {
  const cells = names.map(() => h('dd'));
  return {
    element: h(
      'dl',
      { className: 'readout' },
      ...names.flatMap((name, at) => [h('dt', {}, name), cells[at]]),
    ),
    show: (values) => names.forEach((name, at) => setText(cells[at], values[name])),
  };
}

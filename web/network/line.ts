import type { RuleSlider } from '../stage/rule-sliders.js';

/** In the units of the sliders. */
export interface Conditions {
  /** Milliseconds there and back. */
  latency: number;
  /** Each message takes up to so many milliseconds more or less, which also reorders them. */
  jitter: number;
  /** Of a hundred messages in each direction. */
  loss: number;
}

export const badConditions: Readonly<Conditions> = { latency: 200, jitter: 50, loss: 5 };

export const conditionSliders: readonly (readonly [keyof Conditions, RuleSlider])[] = [
  ['latency', { label: 'Round trip', unit: 'ms', min: 0, max: 1000, step: 10 }],
  ['jitter', { label: 'Jitter', unit: 'ms', min: 0, max: 200, step: 5 }],
  ['loss', { label: 'Loss', unit: '%', min: 0, max: 50, step: 1 }],
];

export type Schedule = (deliver: () => void, milliseconds: number) => void;

const inRealTime: Schedule = (deliver, milliseconds) =>
  void (milliseconds > 0 ? setTimeout(deliver, milliseconds) : deliver());

/** Wraps one direction of a transport in the conditions as they are when a message sets out. */
export function badLine<Message>(
  conditions: Conditions,
  deliver: (message: Message) => void,
  schedule = inRealTime,
): (message: Message) => void {
  return (message) => {
    const { latency, jitter, loss } = conditions;
    if (100 * Math.random() >= loss)
      schedule(() => deliver(message), latency / 2 + jitter * (2 * Math.random() - 1));
  };
}

import type { Prediction } from '../../wasm/runtime/net/index.js';
import type { Conditions } from './line.js';

/** What the sliders and switches set. It is read live, and outlasts a connection. */
export interface Settings extends Conditions {
  prediction: boolean;
  pushPrediction: boolean;
  ghost: boolean;
}

/** Each with its label, and what it does. */
export const switches = [
  ['prediction', 'Predict movement', 'Keys act at once. Off, you wait for the server’s answer.'],
  [
    'pushPrediction',
    'Predict pushing',
    'Bodies near you give way at once. Off, each push comes as a correction.',
  ],
  ['ghost', 'Server’s ghost', 'An outline where the server last had you. It trails by the round trip.'],
] as const;

export const settingsFor = (conditions: Conditions): Settings => ({
  ...conditions,
  prediction: true,
  pushPrediction: true,
  ghost: true,
});

export function predictionOf({ prediction, pushPrediction }: Settings): Prediction {
  if (!prediction) return 'none';
  return pushPrediction ? 'all' : 'self';
}

import type { BuildStep, Point } from '../format/types.js';
import { fill, floor, sign, type Exhibit } from './kit.js';

/** A stretch of track with its trestles. Each digit is the height of the next rail. */
function stretch(
  block: string,
  [x, z]: readonly number[],
  [dx, dz]: readonly number[],
  heights: string,
): BuildStep[] {
  return [...heights].flatMap((digit, i) => {
    const y = Number(digit);
    const at = (level: number): Point => [x + dx * i, level, z + dz * i];
    const post = y > 1 && i % 2 === 0 ? [fill('fence', at(0), at(y - 2))] : [];
    return [...post, fill(y ? 'red_wool' : 'gravel', at(y - 1)), fill(block, at(y))];
  });
}

const rules = { gravity: 12, railFriction: 2 };

export const coaster: Exhibit = {
  title: 'A roller coaster',
  description:
    'Boosters lift the carts, and gravity does the rest. They keep to the rails, and never pass each other.',
  build: [
    ...stretch('rail', [-7, 2], [1, 0], '00012210000110'),
    ...stretch('rail', [7, 2], [0, -1], '0000000'),
    ...stretch('booster', [7, -5], [-1, 0], '00123456666'),
    ...stretch('rail', [-4, -5], [-1, 0], '665'),
    ...stretch('rail', [-7, -5], [0, 1], '5543210'),
    floor('planks', [-1, 3], [3, 4]),
  ],
  creatures: [
    { type: 'wagon', name: 'Front', at: [1.5, 0, 2.5], yaw: 90, velocity: [9, 0, 0], rules },
    { type: 'wagon', name: 'Rear', at: [-1.5, 6, -4.5], yaw: -90, velocity: [-5, 0, 0], rules },
    { type: 'pig', at: [-1.5, 6, -4.5], behaviour: 'idle', rides: { vehicle: 'Rear' } },
  ],
  signs: [sign(6.5, 4.6, 'A roller coaster\nGet into a cart. Sneak to brake.')],
  player: { yaw: 90, at: [1.5, 0, 4], rides: { vehicle: 'Front' } },
  camera: { at: [5.5, 9.5, 20], lookAt: [0.3, 2.2, -1], fov: 42 },
  script: [
    { ticks: 100, yaw: 90, caption: 'Boosters carry each cart up the hill' },
    { ticks: 100, yaw: 90, caption: 'Nothing pressed: gravity does the rest' },
  ],
};

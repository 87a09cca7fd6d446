// Exhibits about what changes a body's speed.
import type { BuildStep } from '../format/types.js';
import { fill, floor, map, ring, row, sign, type Exhibit } from './kit.js';

export const ice: Exhibit = {
  title: 'Ice',
  description: 'On ice you are slow to start and slow to stop. Items slide further, and a cart furthest.',
  build: [
    floor('snow', [-7, -5], [7, 4]),
    floor('ice', [-6, -2], [6, 2]),
    floor('blue_ice', [-6, -4], [6, -4]),
    fill('rail', [-6, 0, -4], [6, 0, -4]),
    floor('planks', [-6, 3], [6, 4]),
    ...ring('fence', 0, [-7, -5], [7, 3]),
    fill('air', [-6, 0, 3], [6, 0, 3]),
    fill('snow_layer', [-6, 0, -3], [6, 0, -3]),
    map([-7, 0, -4], { r: 'red_wool', t: 'torch' }, 'r             r', 't             t'),
  ],
  creatures: [
    { type: 'cart', at: [-5, 0, -3.5], speed: 4, route: row(-3.5, 6, -6) },
    ...[-1.4, -0.5].map((z, i) => ({
      type: 'item' as const,
      at: [-4 + i, 0, z] as const,
      speed: 8,
      route: [6, -6].map((x) => [x, z] as const),
    })),
  ],
  signs: [sign(7.2, 4.6, 'Ice\nRun, then let go. Kick the cart.')],
  player: { at: [-5.5, 0, 1.5], yaw: 90 },
  camera: { at: [3.5, 9.5, 18], lookAt: [0.6, 1.9, 0], fov: 42 },
  script: [
    { ticks: 32, yaw: 90, forward: 1, sprint: true, caption: 'Slow to start' },
    { ticks: 40, caption: 'Nothing pressed: still sliding' },
    { goTo: [4.5, 3.6], forward: 0.7, caption: 'On planks you stop at once' },
    { goTo: [-2, 3.6] },
    { ticks: 15 },
    { goTo: [-5.5, 3.6] },
    { goTo: [-5.5, 2.5], forward: 0.3 },
    { ticks: 15, yaw: 90 },
  ],
};

export const mud: Exhibit = {
  title: 'Mud and cobwebs',
  description: 'Mud slows walking and jumping on top of it. A cobweb slows every move inside it.',
  build: [
    floor('path', [-8, -1], [8, 1]),
    map([-6, -1, -3], { m: 'mud' }, '  mm| mmmm| mmmmm| mmmmm|mmmmmm| mmmm|  mm'),
    floor('gravel', [2, -2], [4, 1]),
    map(
      [2, 0, -2],
      { L: 'log', w: 'cobweb', d: 'dark_planks', m: 'mushroom' },
      'LwL|ww|ww|  m',
      'L L|w|w',
      'LwL|ww| w',
      'ddd|d d|d',
    ),
  ],
  creatures: [{ type: 'pig', at: [-3, 0, -1.5], count: 2, range: [1.5, 0, 0.5] }],
  signs: [
    sign(-5.5, 4.6, 'Mud\n40 % of your speed, half your jump.'),
    sign(6.2, 4, 'Cobwebs\nA quarter of every move.'),
  ],
  player: { at: [-7, 0, 0.5], yaw: 90 },
  script: [
    { goTo: [-3, 0.5], caption: 'Mud: slow steps and low jumps' },
    { goTo: [-0.5, 0.5], jump: true },
    { goTo: [1.5, 0.5] },
    { goTo: [4.4, 0.5], caption: 'Cobwebs: slower still' },
    { goTo: [7, 0.5], caption: 'The same controls on firm ground' },
    { goTo: [6, 2.8] },
    { goTo: [0, 2.8] },
    { goTo: [-7, 3.6] },
    { goTo: [-7, 0.5] },
  ],
};

const pond = '  ssss| swwwws|swwwwwws|swwwwwws|swwwwwws|swwwwwws| swwwwws|  swwws|   sss';
const pondKey = { s: 'sand', w: 'water' };

export const water: Exhibit = {
  title: 'Water and lava',
  description:
    'You sink slowly and swim up with jump. A bank level with the surface can be climbed; a higher one cannot.',
  build: [
    map([-7, -3, -5], pondKey, pond.replaceAll('w', 's'), pond, pond),
    map([-5, 0, -5], { c: 'cobblestone', t: 'torch' }, 'cccc', 't  t'),
    map(
      [2, -3, -3],
      { b: 'basalt', l: 'lava' },
      '| bbb| bbb| bbb',
      ...Array<string>(2).fill(' bbb|blllb|blllb|blllb| bbb'),
    ),
  ],
  creatures: [{ type: 'fish', at: [-3, -0.75, -0.5], count: 6, range: [2, 0.2, 1.8] }],
  signs: [
    sign(-6, 4, 'Water\nJump to swim up. Press on to climb out.'),
    sign(7.6, 3, 'Lava\nThe same, at 45 % of the speed.'),
  ],
  player: { at: [-7.5, 0, -0.5], yaw: 90 },
  camera: { at: [2.5, 10, 15.5], lookAt: [0.4, 0.9, -0.5], fov: 42 },
  script: [
    { goTo: [-3, -0.5], caption: 'You sink slowly' },
    { ticks: 20 },
    { ticks: 65, yaw: 0, forward: 1, jump: true, caption: 'This bank is too high' },
    { goTo: [-1.5, -0.5], jump: true, caption: 'A level bank can be climbed' },
    { goTo: [1, -0.5], jump: true },
    { goTo: [5.5, -0.5], caption: 'Lava is slower' },
    { goTo: [7, -0.5], jump: true },
    { goTo: [7, 2.5], caption: '' },
    { goTo: [0, 2.8], sprint: true },
    { goTo: [-2, 4.8], sprint: true },
    { goTo: [-4.5, 4.5], sprint: true },
    { goTo: [-7.5, 1.5], sprint: true },
    { goTo: [-7.5, -0.5] },
  ],
};

const target = (z: number): BuildStep =>
  map([-7, 0, z], { h: 'hay', w: 'white_wool', r: 'red_wool' }, 'h|h|h', 'w|w|w', 'w|r|w', 'w|w|w');

export const bow: Exhibit = {
  title: 'Drawing a bow',
  description: 'With an item in use a player keeps a fifth of the speed, and cannot sprint.',
  build: [
    floor('sand', [-6, -1], [7, 1]),
    ...[-3, -1, 1, 3, 5].map((x) => floor('sandstone', [x, -1], [x, 1])),
    floor('red_wool', [1, -1], [1, 1]),
    target(-1),
    fill('fence', [-6, 0, -3], [6, 0, -3]),
    map([2, 0, -5], { x: 'crate', h: 'hay' }, 'hhx|  xx', ' h'),
  ],
  signs: [sign(6.6, 4.6, 'The bow\nUse an item, and you walk at a fifth of the speed.')],
  player: { at: [7, 0, 0.5], yaw: -90 },
  script: [
    { ticks: 10, yaw: -90 },
    { goTo: [1.5, 0.5], caption: 'Walking' },
    { goTo: [-1.5, 0.5], usingItem: true, caption: 'The same controls, with the bow drawn' },
    { goTo: [-5, 0.5], caption: 'Walking' },
    { goTo: [7, 0.5], sprint: true, caption: '' },
  ],
};

// Exhibits about how bodies differ: in height, in mass, and in how firmly they hold their ground.
import type { ScriptStep } from '../format/types.js';
import { fill, floor, map, posted, ring, row, sign, type Exhibit } from './kit.js';

export const crawling: Exhibit = {
  title: 'Crawling',
  description: 'A crawling player is 0.6 m high, and stands up only where there is room.',
  build: [
    floor('path', [-7, 0], [7, 1]),
    floor('sand', [-2, -1], [2, 1]),
    map(
      [-2, 0, -3],
      { s: 'stone_bricks', c: 'cobblestone', g: 'glass', l: 'leaves', r: 'red_flower' },
      'sscss|scsss|sssss',
      'scssc|sssss|sscss|sgggs|sgggs',
      'll r|l',
    ),
  ],
  creatures: [{ type: 'chicken', at: [4, 0, 0.3], yaw: -90, route: row(0.3, -4, 4) }],
  signs: [sign(5, -1.2, 'Crawling\nGet down, and you fit through a gap of one block.')],
  player: { at: [-5, 0, 1.5], yaw: 90 },
  camera: { at: [2, 4, 15], lookAt: [0.5, 1.3, 0], fov: 40 },
  script: [
    { ticks: 24, yaw: 90, forward: 1, caption: 'Too low to walk' },
    { goTo: [0.5, 1.5], crawl: true, caption: 'So crawl' },
    { goTo: [3.4, 1.5], caption: 'Let go: you stay down until there is room' },
    { goTo: [4.5, 1.5] },
    { goTo: [3.5, 3], caption: '' },
    { goTo: [-5, 3], sprint: true },
    { goTo: [-5, 1.5] },
  ],
};

const shot = (yaw: number, pitch: number, caption: string): ScriptStep[] => [
  { ticks: 10, yaw, pitch, usingItem: true, caption },
  { ticks: 28, pitch, shoot: true },
];

export const archery: Exhibit = {
  title: 'Bow and arrows',
  description:
    'An arrow flies in an arc and stops at the first thing in its way. A body is knocked back, by its mass.',
  build: [
    floor('sand', [-6, -4], [6, 3]),
    floor('planks', [5, -1], [7, 1]),
    fill('fence', [-7, 0, -5], [6, 0, -5]),
    fill('hay', [-7, 0, -4], [-7, 0, 3]),
    map([-7, 1, -1], { w: 'white_wool', r: 'red_wool' }, 'w|w|w', 'w|r|w', 'w|w|w'),
  ],
  creatures: [
    { ...posted('zombie', 0.5, -1.5, 100), speed: 1.2 },
    posted('golem', 2.5, -3.2, 130),
    { ...posted('chicken', 2, 0.5, 90), speed: 2 },
  ],
  signs: [sign(8.2, -1.6, 'Arrows\nShoot each of the three.')],
  player: { at: [6.5, 0, 0.5], yaw: -90 },
  script: [
    ...shot(-71.6, 0, 'An arrow knocks back what it hits'),
    ...shot(-90, -11, 'A light body flies further'),
    ...shot(-47, 2, 'A heavy one hardly moves'),
    ...shot(-90, 11, 'In a block, an arrow sticks'),
    { ticks: 10 },
  ],
};

export const masses: Exhibit = {
  title: 'Light and heavy',
  description: 'Of two bodies that push each other, the heavier gives way less.',
  build: [
    floor('path', [-7, 0], [7, 1]),
    fill('fence', [-7, 0, -4], [7, 0, -4]),
    map([-6, 0, -5], { h: 'hay', w: 'wheat', m: 'metal' }, 'hhwww     mm', 'h         m'),
  ],
  creatures: [
    ...[0.2, -0.2, 0.15, -0.15, 0.1].map((aside, i) => posted('chicken', -4.5 + 0.8 * i, 1 + aside, 70 * i)),
    { type: 'golem', at: [3.5, 0, 1], yaw: -90, route: [[3.5, 1]] },
    { type: 'golem', at: [5, 0, -1.4], speed: 1.2, route: row(-1.4, -5.5, 5.5) },
    ...[-3, -0.5, 2].map((x) => posted('pig', x, -1.3, 160)),
  ],
  signs: [sign(6, 3.6, 'Light and heavy\nWalk into a chicken, then into the golem.')],
  player: { at: [-7, 0, 1], yaw: 90 },
  camera: { at: [3, 6, 16], lookAt: [0.2, 1.3, 0], fov: 40 },
  script: [
    { goTo: [0.5, 1], forward: 0.5, caption: 'Chickens, of mass 0.25, are brushed aside' },
    { ticks: 50, yaw: 90, forward: 0.35, caption: 'The golem, of mass 20, stays where it is' },
    { goTo: [1, 3], caption: '' },
    { goTo: [-7, 3], sprint: true },
    { goTo: [-7, 1] },
  ],
};

const wings = [-1, 0].map((z) => [0, 0, z] as const);

export const horde: Exhibit = {
  title: 'A horde at the gate',
  description: 'Firm bodies do not walk into those ahead. They keep their distance, and queue at a gate.',
  build: [
    floor('gravel', [-6, -4], [-1, 2]),
    floor('planks', [0, -4], [6, 2]),
    ...ring('fence', 0, [-7, -5], [7, 3]),
    fill('fence', [0, 0, -4], [0, 0, 2]),
    fill('gate_east', wings[0], wings[1]),
    fill('log', [-7, 0, -1], [-7, 2, -1]),
    fill('log', [7, 0, -1], [7, 2, -1]),
    fill('slab', [-7, 3, -1], [7, 3, -1]),
    fill('ladder_west', [8, 0, -1], [8, 3, -1]),
  ],
  // Listed one by one, since a group would be scattered over all of the range in which it chases.
  creatures: Array.from({ length: 24 }, (_, i) => ({
    type: 'zombie',
    at: [-5.4 + 1.1 * (i % 4) + 0.07 * (i % 5), 0, -3.3 + 1.1 * (i >> 2)],
    yaw: 90,
    range: [13, 0, 9],
    rules: { jumpVelocity: 0 },
  })),
  signs: [sign(7.4, 4.6, 'A horde\nClimb up, and open the gate.')],
  player: { at: [4.5, 3.5, -0.2], yaw: -90 },
  camera: { at: [5.5, 8, 16.5], lookAt: [0.3, 1.5, -0.5], fov: 40 },
  script: [
    { ticks: 60, yaw: -90, caption: 'They press on, but not into each other' },
    { use: wings[0], caption: 'The gate opens, and they file through' },
    { ticks: 170 },
    { goTo: [-4.5, -0.2], caption: 'And back' },
    { ticks: 170, yaw: 90 },
    { use: wings[0], caption: '' },
    { goTo: [4.5, -0.2] },
  ],
};

// Exhibits about bodies that meet.
import { cottage, fill, floor, lantern, map, posted, ring, row, sign, type Exhibit } from './kit.js';

export const pen: Exhibit = {
  title: 'The pen',
  description: 'Bodies are soft: walk into an animal and it gives way.',
  build: [
    floor('path', [-1, 2], [0, 4]),
    floor('water', [3, -4], [4, -4]),
    ...ring('fence', 0, [-7, -5], [6, 3]),
    fill('air', [-1, 0, 3], [0, 0, 3]),
    map([-2, 0, 3], { L: 'log', t: 'torch' }, 'L  L', 't  t'),
    map(
      [-7, 0, -5],
      { L: 'log', h: 'hay', f: 'fence', n: 'roof_north', d: 'dark_planks' },
      'LdddL|dhh|Lh  L',
      'LdddL| h|f   f',
      'LdddL||f   f',
      'ddddd|nnnnn|nnnnn',
    ),
  ],
  creatures: [
    posted('cow', -0.15, 0, 110),
    { type: 'cow', at: [1, 0, -1], count: 3, range: [4, 0, 2] },
    { type: 'pig', at: [-1, 0, 0], count: 5, range: [4, 0, 2] },
    { type: 'villager', name: 'Farmer', at: [3, 0, 0], range: [2, 0, 2] },
  ],
  signs: [sign(-5.5, 4.6, 'The pen\nWalk into the animals. They give way.')],
  player: { at: [0, 0, 5] },
  script: [
    { ticks: 10, caption: 'Walk into the animals: they give way' },
    { goTo: [0, -2], forward: 0.6 },
    { goTo: [4, 1.5], forward: 0.7 },
    { goTo: [-4.5, 0.5], forward: 0.7 },
    { goTo: [0, 2] },
    { goTo: [0, 5] },
  ],
};

export const villager: Exhibit = {
  title: 'Squeezing past',
  description: 'A villager goes around a player who stands still, and a player who walks on gets through.',
  build: [
    floor('path', [-8, -1], [7, 1]),
    map([-4, -2, -5], { s: 'sand' }, ' sss|sssss|sssss|sssss|sssss|sssss|sssss|sssss| ssss|  ss'),
    map([-4, -1, -5], { w: 'water' }, ' www|wwww|wwwww|wwwww|wwwww|wwwww|wwwww|wwwww| wwww|  ww'),
    floor('planks', [-5, -1], [1, 1]),
    map([-5, 0, -1], { f: 'fence', L: 'log', t: 'torch' }, 'LfffffL||f     f', 't     t'),
    cottage(1, -6),
  ],
  creatures: [{ type: 'villager', at: [4.5, 0, 0.5], route: row(0.5, -6.5, 5.5) }],
  signs: [sign(5.5, 3, 'Squeezing past\nStand in his way, or walk on through.')],
  player: { at: [-2, 0, 0.5], yaw: 90 },
  camera: { at: [-6, 7.5, 14], lookAt: [0, 1.4, -0.5], fov: 42 },
  script: [
    { ticks: 110, yaw: 90, caption: 'Stand still: he goes around you' },
    { goTo: [3, 0.5], forward: 0.6 },
    { ticks: 15, yaw: -90, caption: 'Walk on: you squeeze past' },
    { goTo: [-7, 0.5], forward: 0.6 },
    { goTo: [-2, 0.5], forward: 0.6 },
  ],
};

export const bed: Exhibit = {
  title: 'Asleep',
  description: 'A lying body has a low, long box, and neither pushes nor is pushed.',
  build: [
    floor('planks', [-5, -4], [4, 1]),
    floor('path', [-1, 2], [0, 4]),
    map(
      [-5, 0, -4],
      {
        L: 'log',
        c: 'cobblestone',
        w: 'white_wool',
        o: 'pane',
        B: 'bookshelf',
        x: 'crate',
        P: 'pillow',
        b: 'bed',
        r: 'carpet',
        t: 'torch',
        d: 'dark_planks',
      },
      'LccccccccL|cx    BBBc|c        c|cPb rrr|c   rrr|L',
      'LwoowwwwwL|wt    BB w|o|o|w|L',
      'LwoowwwwwL|w        w|w|w|w|L',
      'dddddddddd|d        d|d|d|d|d',
    ),
  ],
  creatures: [
    { type: 'villager', name: 'Sleeper', at: [-2.25, 0.5625, -0.5], yaw: 90, behaviour: 'sleep' },
    posted('villager', 2, -0.4, 200),
  ],
  signs: [sign(5.8, 1.8, 'Asleep\nYou cannot push someone out of bed.')],
  player: { at: [0, 0, 3.5] },
  camera: { at: [3.5, 5.5, 12.5], lookAt: [0.2, 1.5, -0.5], fov: 42 },
  script: [
    { goTo: [0, -0.5], caption: 'The sleeper stays where he is' },
    { goTo: [-1.6, -0.5], forward: 0.6 },
    { goTo: [-2.8, -0.5], forward: 0.6, jump: true },
    { ticks: 30 },
    { goTo: [3.2, -0.5], forward: 0.6, caption: 'The one who is awake gives way' },
    { ticks: 10 },
    { goTo: [0, 3.5] },
  ],
};

export const chase: Exhibit = {
  title: 'The chase',
  description: 'A creature moves by the same rules as a player: it steers, jumps, and crowds others.',
  build: [
    floor('gravel', [-6, -4], [5, 3]),
    floor('grass', [-3, -2], [2, 1]),
    map([-2, 0, -1], { b: 'stone_bricks', h: 'hay', x: 'crate' }, 'hbbx|hhxx', ' b'),
    fill('torch', [-1, 2, -1]),
    ...lantern(-7, -5),
    ...lantern(6, -5),
  ],
  creatures: [-3, -1, 1].map((x) => ({ type: 'chaser', at: [x, 0, -3], range: [8, 0, 6.5], speed: 2.6 })),
  signs: [sign(-6.8, 3, 'The chase\nThey follow you inside the yard.')],
  player: { at: [-4.5, 0, 2.5], yaw: 90 },
  script: [
    { goTo: [4.5, 2.5], caption: 'They steer and jump by the rules that you do' },
    { ticks: 45 },
    { goTo: [4.5, -3] },
    { goTo: [-4.5, -3], sprint: true },
    { ticks: 45 },
    { goTo: [-4.5, 2.5] },
  ],
};

export const flyers: Exhibit = {
  title: 'Hoverers and fireflies',
  description: 'Both move in three dimensions. A hoverer pushes and is pushed; a firefly is no obstacle.',
  build: [
    floor('path', [-7, 0], [7, 2]),
    map(
      [-6, 0, -3],
      { m: 'mushroom', b: 'blue_flower', l: 'leaves', L: 'log' },
      'll b  m   LLL|l b b   m  m| b  b m',
    ),
    ...lantern(0, -4),
  ],
  creatures: [
    { type: 'firefly', at: [-3, 1.6, 0], count: 30, range: [3, 1.2, 2.5] },
    { type: 'hoverer', at: [3, 0.9, 1.5], range: [0.3, 0.3, 0.2] },
    { type: 'hoverer', at: [4, 2.2, -1], count: 3, range: [2.5, 1, 2] },
  ],
  signs: [sign(-6.5, 4.5, 'Flyers\nHoverers push. Fireflies do not.')],
  player: { at: [-6, 0, 1.5], yaw: 90 },
  script: [
    { goTo: [0, 1.5], forward: 0.5, caption: 'Fireflies pass through you' },
    { goTo: [6, 1.5], forward: 0.5, caption: 'A hoverer has to be pushed aside' },
    { goTo: [-6, 1.5] },
  ],
};

import type { BuildStep, Scene } from '../format/types.js';
import { archery, crawling, horde, masses } from './bodies.js';
import { belts, lifts, riding, river, trampolines } from './carrying.js';
import { edges, flight, ladders, spider, steps } from './climbing.js';
import { coaster } from './coaster.js';
import {
  bush,
  cottage,
  fill,
  floor,
  idle,
  lantern,
  map,
  moved,
  mown,
  ring,
  sign,
  tree,
  type Exhibit,
} from './kit.js';
import { bed, chase, flyers, pen, villager } from './pushing.js';
import { bow, ice, mud, water } from './surfaces.js';

const throng: Exhibit = {
  build: [
    floor('gravel', [-6, -4], [5, 2]),
    ...ring('fence', 0, [-7, -5], [6, 3]),
    fill('air', [-1, 0, 3], [0, 0, 3]),
  ],
  creatures: [{ type: 'villager', at: [0, 0, -0.7], count: 30, range: [5, 0, 2.5] }],
  signs: [sign(3, 4.6, 'A crowd\nWalk on, and you get through.')],
};

const shaft: Exhibit = {
  build: [
    fill('stone_bricks', [-2, -32, -2], [2, -1, 2]),
    fill('air', [-1, -32, -1], [1, -1, 1]),
    ...lantern(-2, -2),
  ],
  signs: [sign(3.5, 3.5, 'The void\nThis well has no bottom.')],
};

/** As on a map, with north at the top. The player starts south of the middle street. */
const stations = [
  [throng, flight, spider, chase, edges, bow],
  [bed, horde, ladders, crawling, villager, flyers],
  [mud, masses, lifts, trampolines, belts, ice],
  [pen, archery, riding, river, steps, water],
];
const stationX = [-51, -31, -11, 11, 31, 51];
const stationZ = [-48, -32, -16, 0];
const placed = [
  ...stations.flatMap((row, j) => row.map((exhibit, i) => moved(exhibit, stationX[i], stationZ[j]))),
  moved(shaft, 9, -59),
  moved(coaster, 31, -64),
];

const streets: BuildStep[] = [
  floor('path', [-1, -54], [1, 16]),
  ...stationZ.map((z) => floor('path', [-58, z + 6], [58, z + 7])),
  floor('path', [-52, 5], [-51, 5]),
];

const windmill = (x: number, z: number): BuildStep[] => [
  fill('cobblestone', [x - 1, 0, z - 1], [x + 1, 1, z + 1]),
  fill('sandstone', [x - 1, 2, z - 1], [x + 1, 11, z + 1]),
  map([x - 1, 12, z - 1], { n: 'roof_north', s: 'roof_south', b: 'bricks' }, 'sss|bbb|nnn'),
  map(
    [x - 4, 6, z + 2],
    { '#': 'dark_planks', w: 'white_wool', L: 'log' },
    ...['   w#', '   w#', '   w#', '    # www', '####L####', 'www #', '    #w', '    #w', '    #w'],
  ),
];

const scenery: BuildStep[] = [
  ...stationZ.flatMap((z) => [
    ...lantern(z % 32 ? -2 : 2, z - 3),
    z === -16 ? bush(-22, z) : tree(-21, z + 1, z % 32 ? 'birch' : 'oak'),
    tree(21, z - 2, z % 32 ? 'oak' : 'blossom'),
  ]),
  tree(7, -23, 'birch'),
  tree(-5, -39, 'blossom'),
  tree(15, 13, 'birch'),
  tree(-18, 14),
  cottage(-3, -60),
  ...windmill(-21, -21),
  bush(7, 8),
  bush(-9, 9),
  map(
    [-5, 0, 8],
    { r: 'red_flower', y: 'yellow_flower', b: 'blue_flower' },
    '        y b| y     r yr|b r     r|ry b   y b',
  ),
];

export const playground: Scene = {
  version: 1,
  title: 'Playground',
  description: 'A station for every rule, in endless terrain.',
  seed: 4,
  world: { minY: -32, height: 128 },
  terrain: {
    level: 0,
    hills: 18,
    trees: 0.6,
    radius: 7,
    clearings: [
      { from: [-60, -62], to: [60, 16] },
      { from: [21, -72], to: [41, -60] },
      { from: [-33, -81], to: [-15, -60] },
    ],
  },
  build: [...mown([...streets, ...placed.flatMap(({ build }) => build)]), ...scenery],
  missing: [[-32, 0, -80]],
  creatures: [
    idle('cow', [0.58, 0, 7], 250),
    { type: 'pig', at: [4, 0, 7], range: [1.5, 0, 1], yaw: 220 },
    { type: 'villager', at: [1.5, 0, -2], yaw: 180, route: [3, -40].map((z) => [1.4, z] as const) },
    ...placed.flatMap(({ creatures }) => creatures),
  ],
  platforms: placed.flatMap(({ platforms }) => platforms),
  signs: [
    sign(-2.6, -3, 'Voxstep\nFollow the paths: each sign is a rule to try.'),
    sign(-24, -62, 'A missing chunk\nis solid until it arrives.'),
    ...placed.flatMap(({ signs }) => signs),
  ],
  player: { at: [0.5, -0.0625, 11.5], pitch: -14, mode: 'mayFly' },
  camera: { view: 'third' },
};

// Scenes in which creatures find their way.
import { chance } from '../content/random.js';
import type { BuildStep, Point, Scene } from '../format/types.js';
import { bush, cottage, dioramaWorld, fill, floor, lantern, mown, ring, sign, tree } from './kit.js';

const house = (x: number, z: number): BuildStep[] => [
  cottage(x, z),
  floor('planks', [x + 2, z + 2], [x + 4, z + 2]),
  fill('door_south', [x + 3, 0, z + 3]),
];

const indoors: Point[] = [
  [-10.5, 0, -5.5],
  [-1.5, 0, -8.5],
];
const terrace: Point = [8.5, 3, -8.5];
const lookout: Point = [13.5, 6, -3.5];
const islet: Point = [-5.5, 0, 4.5];
const garden: Point = [8.5, 0, 4.5];
const places = [indoors[0], terrace, islet, lookout, indoors[1], garden];

export const village: Scene = {
  version: 1,
  title: 'The village',
  description:
    'Villagers open doors, take the stairs, climb and swim. Send one somewhere, or wall off its way.',
  seed: 3,
  world: { minY: -32, height: 96 },
  terrain: { level: 0, hills: 10, radius: 5, clearings: [{ from: [-17, -14], to: [18, 16] }] },
  build: [
    ...mown([
      floor('path', [-12, -2], [12, -1]),
      floor('path', [-11, -4], [-11, -3]),
      floor('path', [-2, -7], [-2, -3]),
      floor('path', [0, 0], [1, 12]),
      floor('sand', [-11, 0], [-1, 9]),
      fill('water', [-10, -2, 1], [-2, -1, 8]),
      fill('sand', [-6, -2, 4], [-5, -1, 5]),
      floor('grass', [-14, -8], [2, -5]),
      floor('dirt', [6, 3], [11, 6]),
    ]),
    ...house(-14, -8),
    ...house(-5, -11),
    fill('cobblestone', [6, 0, -11], [10, 2, -7]),
    ...[0, 1, 2].flatMap((step) => [
      fill('cobblestone', [7, -1, -4 - step], [8, step - 1, -4 - step]),
      fill('stairs_north', [7, step, -4 - step], [8, step, -4 - step]),
    ]),
    fill('log', [13, 0, -4], [14, 4, -3]),
    fill('planks', [13, 5, -5], [15, 5, -3]),
    fill('ladder_north', [13, 0, -2], [13, 5, -2]),
    ...ring('fence', 0, [5, 2], [12, 7]),
    fill('gate_north', [7, 0, 2], [8, 0, 2]),
    fill('hay', [11, 0, 6]),
    ...lantern(2, 0),
    tree(-15, 2, 'birch'),
    tree(3, -13),
    tree(16, 5, 'blossom'),
    bush(-9, -12),
  ],
  creatures: [
    ...places.map((_, i) => ({
      type: 'villager' as const,
      at: [-5 + 2 * i, 0, -1] as const,
      speed: 2.4,
      visits: [...places.slice(i), ...places.slice(0, i)],
      ...(i === 3 && { name: 'Watchman', showsPath: true }),
    })),
    { type: 'chicken', at: [3, 0, 3], speed: 2.4, follows: 'Watchman' },
    { type: 'pig', at: [2.5, 0, 12], speed: 3.5, follows: 'player' },
  ],
  signs: [sign(3.5, 8.5, 'The village\nTake Send from the tools.\nPick someone, then a place.')],
  player: { at: [1, 0, 11] },
  camera: { at: [4, 16, 25], lookAt: [0.5, 0, -2], fov: 45 },
  script: [
    { ticks: 200, caption: 'Each finds its own way: doors, stairs, a ladder, the pond' },
    { goTo: [1, -1.5], caption: 'The pig follows you' },
    { ticks: 200 },
    { goTo: [1, 11] },
  ],
  loop: true,
};

const rooms = 11;
const pitch = 4;
const half = (rooms * pitch) / 2;

/** Each room opens to the north or the east of one of a run of rooms. Some more walls go, so that there are loops. */
function walls(): BuildStep {
  const side = rooms * pitch + 1;
  const rows = Array.from({ length: side }, (_, z) =>
    Array.from({ length: side }, (_, x) => (x % pitch && z % pitch ? ' ' : '#')),
  );
  const open = (x: number, z: number, northwards: boolean): void => {
    for (let i = 1; i < pitch; i++)
      rows[pitch * z + (northwards ? 0 : i)][pitch * x + (northwards ? i : pitch)] = ' ';
  };
  for (let z = 0; z < rooms; z++) {
    for (let x = 0, runStart = 0; x < rooms; x++) {
      const goesOn = x < rooms - 1 && (z === 0 || chance(7, x, z) < 0.55);
      if (goesOn || (x < rooms - 1 && chance(7, x, z, 2) < 0.15)) open(x, z, false);
      if (goesOn) continue;
      if (z > 0) open(runStart + Math.floor(chance(7, x, z, 1) * (x + 1 - runStart)), z, true);
      runStart = x + 1;
    }
  }
  const layer = rows.map((row) => row.join(''));
  return { at: [-half, 0, -half], key: { '#': 'bricks' }, layers: [layer, layer] };
}

const chasers = 500;

export const maze: Scene = {
  version: 1,
  title: 'The maze',
  description: '500 chasers find their way to you. Break a wall or build one, and they all know.',
  world: dioramaWorld,
  build: [
    fill('dirt', [-half - 3, -3, -half - 3], [half + 3, -2, half + 13]),
    floor('grass', [-half - 3, -half - 3], [half + 3, half + 13]),
    floor('sand', [-half, -half], [half, half + 10]),
    ...ring('fence', 0, [-half - 3, -half - 3], [half + 3, half + 13]),
    walls(),
    fill('air', [-1, 0, half], [1, 1, half]),
  ],
  creatures: [
    {
      type: 'chaser',
      at: [0.5, 0, 0.5],
      range: [64, 0, 64],
      count: chasers,
      places: Array.from({ length: chasers }, (_, i) => {
        const [x, z] = [i % rooms, Math.floor(i / rooms) % (rooms - 3)].map(
          (room, axis) => pitch * room - half + 1.5 + Math.round(20 * chance(4, i, axis)) / 10,
        );
        return [x, 0, z, 180] as const;
      }),
    },
  ],
  signs: [sign(4, half + 2, 'The maze\nThey are on their way.')],
  player: { at: [0.5, 0, half + 6] },
  camera: { at: [0.5, 42, 58], lookAt: [0.5, 0, 11], fov: 45 },
  script: [{ ticks: 600, caption: 'All of them find the way out' }],
  loop: true,
};

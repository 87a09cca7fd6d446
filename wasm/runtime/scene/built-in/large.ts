// Scenes that are too large for an exhibit.
import type { BuildStep, Scene } from '../format/types.js';
import { dioramaWorld, fill, floor, island, lantern, mown, ring, sign, tree } from './kit.js';

export const voidScene: Scene = {
  version: 1,
  title: 'Missing chunks and the void',
  description:
    'A chunk that has not arrived is solid, so nobody falls through it. Below the world there is nothing.',
  world: dioramaWorld,
  build: [
    island(3, 'grass', [-7, -7], 7),
    ...mown([floor('path', [-10, -5], [-2, -3])]),
    floor('planks', [-2, -5], [-1, -3]),
    ...lantern(-2, -6),
    tree(-9, -10),
    tree(-5, -12, 'birch'),
  ],
  missing: [[0, -1, -1]],
  creatures: [{ type: 'pig', at: [7, 0, -10], count: 3, range: [5, 0, 3] }],
  signs: [
    sign(-6, -6.3, 'A missing chunk\nis solid until it arrives.'),
    sign(10, -3, 'Past its edge:\nthe void.'),
  ],
  player: { at: [-8.5, 0, -3.5], yaw: 90 },
  camera: { at: [-4, 9, 19], lookAt: [0, -0.8, -5], fov: 45 },
  script: [
    { goTo: [5, -3.5], caption: 'Nothing is loaded here, and it carries you' },
    { ticks: 24, jump: true },
    { ticks: 10 },
    { goTo: [5, 0.8], caption: 'Loaded air does not' },
    { ticks: 50 },
  ],
  loop: true,
};

const field = 56;
const alongField = (make: (offset: number) => BuildStep[]): BuildStep[] =>
  [-48, -32, -16, 0, 16, 32, 48].flatMap(make);

export const crowd: Scene = {
  version: 1,
  title: 'The crowd',
  description: 'Up to 20,000 villagers, each of them colliding with the world and pushing its neighbours.',
  seed: 5,
  world: { minY: -32, height: 96 },
  terrain: { level: 0, hills: 20, radius: 7, clearings: [{ from: [-field, -field], to: [field, field] }] },
  build: [
    ...mown(
      alongField((at) => [
        floor('path', [at - 1, -field], [at, field]),
        floor('path', [-field, at - 1], [field, at]),
      ]),
    ),
    fill('hay', [6, 0, 33], [6, 1, 33]),
    ...ring('fence', 0, [-field, -field], [field, field]),
    ...alongField((x) => alongField((z) => ((x + z) % 32 ? lantern(x + 1, z + 1) : []))),
  ],
  creatures: [
    {
      type: 'villager',
      behaviour: 'wander',
      at: [0.5, 0, 0.5],
      count: 3000,
      maxCount: 20_000,
      range: [field - 1, 0, field - 1],
    },
  ],
  signs: [{ at: [6.5, 2, 33.5], text: 'The crowd\nEvery one of them pushes.' }],
  player: { at: [0, 0, 36] },
  camera: { at: [5, 8, 46], lookAt: [-1, 0.5, 24], fov: 50 },
  script: [{ goTo: [0, 18], caption: 'Walk on, and you get through' }, { goTo: [-8, 30] }, { goTo: [0, 36] }],
  loop: true,
};

const farX = 29_000_000;

export const far: Scene = {
  version: 1,
  title: '29,000 km out',
  description: 'Endless terrain at x = 29,000,000, where movement is as smooth as at the origin.',
  seed: 11,
  world: { minY: -32, height: 128 },
  terrain: { level: 0, hills: 14, clearings: [{ from: [farX - 4, -4], to: [farX + 8, 4] }] },
  build: [...mown([floor('path', [farX - 4, -1], [farX + 7, 1])]), ...lantern(farX + 7, 2)],
  creatures: [{ type: 'cow', at: [farX + 5, 0, 3.5], count: 2, range: [2, 0, 0.5] }],
  signs: [sign(farX + 3, -2, 'Far out\nx = 29,000,000')],
  player: { at: [farX - 1.5, -0.0625, 0.5], yaw: 90, pitch: -18, mode: 'mayFly' },
  camera: { view: 'third' },
  script: [
    { ticks: 50, yaw: 90, forward: 1, sneak: true, caption: 'Not one slow step is lost' },
    { ticks: 56, flying: true, jump: true, caption: 'Terrain streams in ahead and out behind' },
    { ticks: 600, flying: true, forward: 1 },
    { teleport: [farX - 1.5, -0.0625, 0.5] },
  ],
  loop: true,
};

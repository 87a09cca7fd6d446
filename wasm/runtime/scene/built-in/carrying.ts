// Exhibits about what carries a body: platforms, blocks that bounce or flow, and vehicles.
import type { BuildStep, GroundPoint, Point, ScenePlatform } from '../format/types.js';
import { fill, floor, idle, lantern, map, ring, sign, type Exhibit } from './kit.js';

/** Goes to and fro in 130 ticks, whatever the distance, so that a script of 260 ticks stays in step with it. */
const shuttle = (block: string, from: Point, to: Point): ScenePlatform => ({
  at: from,
  size: [2, 0.5, 2],
  block,
  route: {
    points: [to, from],
    speed: (Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1])) / 2,
    wait: 1.25,
    delay: 0.5,
  },
});

const tower = (x: number): BuildStep =>
  map([x, 0, -1], { s: 'stone_bricks', L: 'log', p: 'planks' }, 'ss|ss|ss', 'LL||LL', 'LL||LL', 'pp|pp|pp');

export const lifts: Exhibit = {
  title: 'Lifts and platforms',
  description: 'A platform carries whoever stands on it, up, down and sideways.',
  build: [
    map(
      [-3, -2, -2],
      { s: 'sand', w: 'water' },
      'sssssss|sssssss|sssssss|sssssss|sssssss',
      ' sssss|swwwwws|swwwwws|swwwwws| sssss',
    ),
    floor('path', [-7, 3], [7, 3]),
    tower(-5),
    tower(4),
  ],
  platforms: [
    shuttle('yellow_wool', [-6, 0, 0.5], [-6, 3.5, 0.5]),
    shuttle('red_wool', [3, 3.5, 0.5], [-2, 3.5, 0.5]),
    shuttle('blue_wool', [7, 3.5, 0.5], [7, 0, 0.5]),
    shuttle('planks', [-2, 1, -3.5], [3, 1, -3.5]),
  ],
  creatures: [idle('pig', [-2, 1.5, -3.5], 150)],
  signs: [sign(-3.5, 4.8, 'Lifts\nStep on, and stand still.')],
  player: { at: [-6, 0.5, 0.5], yaw: 90 },
  camera: { at: [-1, 7.5, 19], lookAt: [0.2, 2.4, 0], fov: 42 },
  script: [
    { ticks: 50, teleport: [-6, 0.5, 0.5], yaw: 90, caption: 'Nothing pressed: the lift carries you' },
    { ticks: 19, forward: 1 },
    { ticks: 46, caption: 'Sideways too' },
    { ticks: 19, forward: 1 },
    { ticks: 46, caption: 'Going down, your feet stay on it' },
    { ticks: 13, yaw: 180, forward: 1, caption: '' },
    { ticks: 47, yaw: -90, forward: 1, sprint: true },
    { ticks: 5, yaw: 0 },
    { ticks: 13, forward: 1 },
    { ticks: 2 },
  ],
};

export const trampolines: Exhibit = {
  title: 'Trampolines',
  description: 'A bouncy block gives back a share of your landing speed. Sneak, and you land flat.',
  build: [
    ...ring('smooth_stone', -1, [-6, -2], [-2, 2]),
    floor('trampoline', [-5, -1], [-3, 1]),
    fill('bricks', [-1, 0, -1], [0, 1, 1]),
    fill('planks', [-1, 2, -1], [0, 2, 1]),
    map([1, -1, -2], { s: 'slime' }, ' sss|sssss|ssssss|sssss| sss'),
    floor('path', [-7, 3], [6, 3]),
    floor('trampoline', [-4, -5], [-3, -4]),
    floor('stone_bricks', [3, -5], [5, -3]),
    fill('bubble_column', [4, 0, -4], [4, 2, -4]),
  ],
  creatures: [idle('pig', [-3, 6, -4], 150), { type: 'item', at: [4.5, 0, -3.5] }],
  signs: [sign(7.4, 4.2, 'Trampolines\nJump on. Sneak to stop.')],
  player: { at: [-6.5, 0, 0.5], yaw: 90 },
  camera: { at: [3.5, 7.5, 19], lookAt: [0.3, 2.3, 0], fov: 42 },
  script: [
    { goTo: [-3.5, 0.5], caption: 'One jump, and the trampoline does the rest' },
    { jump: true },
    { ticks: 62 },
    { ticks: 25, sneak: true, caption: 'Sneak to land flat' },
    { ticks: 12, yaw: 90, forward: 1, jump: true, caption: '' },
    { goTo: [0, 0.5] },
    { ticks: 10 },
    { goTo: [3.5, 0.5], caption: 'Slime gives back 80 % of your speed' },
    { ticks: 50 },
    { goTo: [3, 3.5], caption: '' },
    { goTo: [-6.5, 3.5], sprint: true },
    { goTo: [-6.5, 0.5] },
  ],
};

/** Four lanes that flow into each other, anticlockwise from above. */
function circuit(family: string, [x0, z0]: GroundPoint, [x1, z1]: GroundPoint, width: number): BuildStep[] {
  const inset = width - 1;
  return [
    floor(`${family}_east`, [x0 + width, z1 - inset], [x1, z1]),
    floor(`${family}_north`, [x1 - inset, z0], [x1, z1 - width]),
    floor(`${family}_west`, [x0, z0], [x1 - width, z0 + inset]),
    floor(`${family}_south`, [x0, z0 + width], [x0 + inset, z1]),
    // A body turns as soon as it reaches the next lane. So that it clears the corner, the inner row runs straight on.
    floor(`${family}_east`, [x0, z1 - inset + 1], [x1 - inset, z1]),
    floor(`${family}_north`, [x1 - inset + 1, z0 + inset], [x1, z1]),
    floor(`${family}_west`, [x0 + inset, z0], [x1, z0 + inset - 1]),
    floor(`${family}_south`, [x0, z0], [x0 + inset - 1, z1 - inset]),
  ];
}

export const river: Exhibit = {
  title: 'A river',
  description: 'A current carries whatever is in it. A boat floats, and its rider steers it.',
  build: [
    fill('sand', [-7, -2, -5], [6, -2, 2]),
    ...ring('sand', -1, [-8, -6], [7, 3]),
    ...circuit('river', [-7, -5], [6, 2], 3),
    floor('planks', [-5, 3], [-3, 4]),
    map([-3, 0, -2], { l: 'leaves', r: 'red_flower', y: 'yellow_flower' }, 'l   y|yr   r'),
    ...lantern(0, -2),
  ],
  creatures: [
    { type: 'boat', name: 'Ferry', at: [-5, -0.2, 1.5], yaw: 90 },
    { type: 'boat', name: 'Barge', at: [3, -0.2, -3.2], yaw: -90 },
    { type: 'pig', at: [3, 0, -3.2], yaw: 200, behaviour: 'idle', rides: { vehicle: 'Barge' } },
    { type: 'item', at: [4.5, -0.2, 0], rules: { buoyancy: 2 } },
  ],
  signs: [sign(-6.5, 4.6, 'A river\nGet into the boat, or swim.')],
  player: { yaw: 90, at: [-4, 0, 3.5], rides: { vehicle: 'Ferry' } },
  camera: { at: [2.5, 10.5, 16], lookAt: [0, 0.4, -1], fov: 42 },
  script: [
    { ticks: 85, yaw: 90, caption: 'Nothing pressed: the current carries the boat' },
    { ticks: 22, yaw: 0, forward: 1, caption: 'Its rider can steer it, and go faster' },
    { ticks: 38, yaw: -90, forward: 1 },
    { ticks: 24, yaw: 180, forward: 1 },
  ],
};

const crate = { figure: 'box', width: 0.7, height: 0.7 } as const;

export const belts: Exhibit = {
  title: 'Belts',
  description: 'A belt adds its own velocity to that of whatever stands on it.',
  build: [
    floor('smooth_stone', [-7, -5], [7, 3]),
    ...circuit('belt', [-6, -5], [6, -1], 2),
    floor('belt_east', [-5, 1], [5, 2]),
    map([-1, 0, -6], { m: 'metal', l: 'lamp' }, 'mmm|||mmm', 'mmm|||mmm', 'mmm|mmm|mmm|mlm'),
  ],
  creatures: [
    ...[-5, -1, 3].map((x) => ({ ...idle('item', [x, 0, -0.9]), ...crate })),
    idle('pig', [4, 0, -4.1], 200),
    idle('chicken', [-3, 0, -4.1], 160),
  ],
  signs: [sign(7.4, 4.6, 'Belts\nStand on one. Then walk against it.')],
  player: { at: [-5.5, 0, 2], yaw: 90 },
  camera: { at: [3.5, 9.5, 17], lookAt: [0.6, 0.9, -0.5], fov: 42 },
  script: [
    { goTo: [-4.5, 2], caption: 'Nothing pressed: 3 m/s' },
    { ticks: 50 },
    { goTo: [-5.5, 2], caption: 'Walking against it: 1.3 m/s' },
    { goTo: [7, 2], caption: 'Walking with it: 7.3 m/s' },
    { goTo: [6.5, 3.5], caption: '' },
    { goTo: [-5.5, 3.5], sprint: true },
    { goTo: [-5.5, 2] },
  ],
};

export const riding: Exhibit = {
  title: 'Riding',
  description:
    'A rider steers its vehicle, which moves by constants of its own: a horse is fast, and steps up a block.',
  build: [
    floor('path', [-7, 1], [7, 2]),
    floor('path', [-7, -4], [7, -3]),
    floor('path', [-7, -2], [-6, 0]),
    floor('path', [6, -2], [7, 0]),
    map([-1, 0, 1], { h: 'hay' }, 'hhhh|hhhh', ' hh| hh'),
    fill('fence', [0, 0, -5], [0, 0, -2]),
    map([-4, 0, -1], { f: 'fence', r: 'red_flower', y: 'yellow_flower' }, 'ry  f  yr'),
  ],
  creatures: [{ type: 'horse', name: 'Chestnut', at: [-5.5, 0, 2], yaw: 90, route: [[-5.5, 2]] }],
  signs: [sign(6.5, 4.6, 'Riding\nGet on the horse, and ride over the hay.')],
  player: { at: [-5.5, 0, 4], yaw: 0 },
  camera: { at: [3.5, 8.5, 18.5], lookAt: [0.5, 1.7, 0], fov: 42 },
  script: [
    { ticks: 12, caption: 'Get on, and your controls are the horse’s' },
    { ticks: 12, mount: 'Chestnut', yaw: 90 },
    { goTo: [7, 2], caption: 'It walks up a whole block' },
    { goTo: [6.5, -3] },
    { goTo: [3, -3], caption: 'And it jumps a fence' },
    { goTo: [-1, -3], jump: true },
    { goTo: [-6.5, -3] },
    { goTo: [-6.5, 2], caption: '' },
    { goTo: [-5.5, 2], forward: 0.4 },
    { ticks: 8, yaw: 90 },
    { ticks: 8, dismount: true, caption: 'You get off onto a free spot' },
    { goTo: [-5.5, 4] },
  ],
};

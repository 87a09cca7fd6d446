// The course is a scene, and runs towards −z. In a place, y is the level that one stands on.
import { createSimulation } from 'voxstep/scene';
import { basin, fill, gate, island, noise, range, stone, upright } from './scenery.js';

export const tickRate = 30;

const world = { minY: -32, height: 64 };
// Without lasting velocity, steering reins in a dash.
const feel = { walkSpeed: 6, sprintSpeed: 6, airAcceleration: 7, jumpGrace: 0.12, lastingVelocity: 0 };
const rules = { tickRate, buoyancy: 1.6, ...feel };

/** Besides the built-in ones. */
export const blocks = {
  gate: { boxes: [], trigger: true },
  springs: { like: 'trampoline', bounce: 1, surfaceJump: 1.9 },
  stream: { like: 'river_east', flow: [3.5, 0, 0] },
  waterfall: { like: 'water', flow: [0, -9, 0] },
  lava: { trigger: true },
  blue_ice: { slipperiness: 0.93 },
  post: { boxes: [[0.25, 0, 0.25, 0.75, 1, 0.75]] },
  ...{ masonry: {}, arrow: {}, banner: {}, chequers: {}, stripes: {}, gold: {} }, // Plain cubes.
};

/** Each but the first has a gate, and names the stretch that follows it. */
export const checkpoints = [
  [[0, 0, 2], 'Ready?', 'The clock starts at the gate.'],
  [[0, 0, -4], 'Stepping stones', 'Follow the arrows.'],
  [[-3, 2, -35], 'Lifts', 'Take the ferry, then the lift.'],
  [[-3, 9, -66], 'Trampolines', 'Hold jump to bounce higher.'],
  [[4, 8, -98], 'The river', 'Cross on the rafts, or be swept away.'],
  [[4, 8, -122], 'Long jumps', 'Jump, then dash in mid-air.'],
  [[0, 8, -156], 'Lava', 'Wait for the rams to pass.'],
  [[0, 8, -194], 'The summit', 'Ice, small lifts, and one last dash.'],
  [[0, 12, -235], 'Finished', 'Your next run starts in a moment.'],
].map(([[x, y, z], name, hint]) => ({
  place: [x, y, z],
  position: { x: x + 0.5, y, z: z + 0.5 },
  name,
  hint,
}));

const build = () => [
  [island(0, 0, 0, 7), stone(0, 0, -11), stone(2, 1, -16), stone(0, 2, -21), stone(-3, 2, -26)],
  [island(-3, 2, -35, 5), stone(-3, 2, -56), island(-3, 9, -66, 5)],
  [island(-3, 5, -76, 2, 'springs'), island(0, 5, -82, 2, 'springs'), island(4, 5, -88, 2, 'springs')],
  // The river, from its spring to its fall.
  [island(4, 8, -98, 5), basin([-7, 8, -116], [14, 8, -104], 'stream', 'sand', 'stone')],
  [island(-12, 16, -110, 5, 'sand'), fill('stream', [-12, 15, -112], [-7, 15, -108])],
  [fill('waterfall', [-7, 8, -112], [-7, 14, -108]), fill('waterfall', [15, -32, -116], [15, 7, -104])],
  [island(4, 8, -122, 5, 'sand'), stone(4, 8, -135, 2), stone(0, 8, -144)],
  // The lava, and the piers that cross it.
  [island(0, 8, -156, 5, 'basalt'), basin([-6, 7, -188], [6, 7, -162], 'lava', 'lava', 'basalt')],
  [fill('lava', [-7, -32, -167], [-7, 6, -165]), fill('lava', [7, -32, -182], [7, 6, -180])],
  [fill('masonry', [0, 5, -165], [1, 7, -164]), fill('masonry', [-3, 5, -169], [-2, 7, -168])],
  [fill('masonry', [0, 5, -173], [1, 7, -172]), fill('masonry', [0, 5, -188], [0, 7, -176])],
  // The summit, and its cup.
  [island(0, 8, -194, 5, 'snow'), island(0, 9, -203, 1, 'blue_ice'), island(-2, 10, -208, 1, 'blue_ice')],
  [island(0, 8, -222, 1, 'springs'), island(0, 12, -235, 7, 'snow'), island(0, 12, -247, 7, 'snow')],
  upright(0, 12, -251, ['GGGGGGGGG', 'G GGGGG G', 'GGGGGGGGG', '   GGG', '    G', '    G', '   GGG']),
  checkpoints.slice(1).map(({ place }, i, all) => gate(...place, i > 0 && all[i + 1] ? '=====' : '#####')),
  // Islands on both sides, out of reach.
  range(0, 18).map((i) => {
    const [x, y] = [(-1) ** i * (28 + 10 * noise(i, 1)), 20 * noise(i, 2) - 8 + i / 2].map(Math.round);
    return island(x, y, 10 - 15 * i, 4 + Math.round(4 * noise(i, 3)), i > 13 ? 'snow' : 'grass');
  }),
];

/** A platform that shuttles between two places. They give its top, and a route its underside. */
function shuttle(block, size, speed, wait, ...places) {
  const points = places.map(([x, y, z]) => [x + 0.5, y - size[1], z + 0.5]);
  return { block, size, at: points[0], route: { points, speed, wait } };
}

const platforms = [
  shuttle('gold', [3, 0.5, 3], 5, 0.8, [-3, 2, -42], [-3, 2, -53]),
  shuttle('gold', [3, 0.5, 3], 5, 0.8, [-3, 2, -59], [-3, 9, -59]),
  shuttle('planks', [5, 1, 2], 2, 0.3, [1, 8.2, -106], [7, 8.2, -106]),
  shuttle('planks', [4, 1, 2], 2.5, 0.3, [8, 8.2, -110], [0, 8.2, -110]),
  shuttle('planks', [3, 1, 2], 3, 0.3, [0, 8.2, -114], [8, 8.2, -114]),
  shuttle('stripes', [2, 1.6, 2], 5, 0.4, [-4, 9.7, -179], [4, 9.7, -179]),
  shuttle('stripes', [2, 1.6, 2], 6.5, 0.3, [4, 9.7, -185], [-4, 9.7, -185]),
  shuttle('gold', [3, 0.5, 2], 2.5, 0.3, [-4, 11, -212], [2, 11, -212]),
  shuttle('gold', [3, 0.5, 2], 3, 0.3, [3, 12, -216], [-3, 12, -216]),
];

export const buildCourse = () =>
  createSimulation({ world, rules, blocks, platforms, build: build().flat(Infinity) }).world;

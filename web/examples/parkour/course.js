// The course runs towards −z. A place is [x, y, z], where y is the level that one stands on.
import { World } from 'voxstep';
import { landscaper, sceneryBlocks } from './scenery.js';

export const tickRate = 30;

const rules = {
  tickRate,
  walkSpeed: 6,
  sprintSpeed: 6,
  airAcceleration: 7,
  jumpGrace: 0.12,
  buoyancy: 1.6,
  lastingVelocity: 0, // So that steering reins in a dash.
};

const blocks = {
  ...sceneryBlocks,
  gate: { boxes: [], trigger: true },
  trampoline: { bounce: 1, surfaceJump: 1.9 },
  river: { liquid: true, flow: { x: 3.5, y: 0, z: 0 } },
  waterfall: { liquid: true, flow: { x: 0, y: -9, z: 0 } },
  lava: { liquid: true, trigger: true },
  ice: { slipperiness: 0.93 },
};

const feet = ([x, y, z]) => ({ x: x + 0.5, y, z: z + 0.5 });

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
].map(([place, name, hint]) => ({ position: feet(place), name, hint }));

export function buildCourse() {
  const world = new World({ minY: -32, height: 64, rules });
  for (const [name, block] of Object.entries(blocks)) world.defineBlock({ name, ...block });
  // Chunks that were never written are solid, so load air further out than anyone can jump.
  world.fill({ x: -48, y: 0, z: -288 }, { x: 47, y: 0, z: 31 }, 0);
  const { fill, island, basin, pad, arch, trophy, backdrop } = landscaper(world);

  /** A platform that shuttles between two places. They give its top, and a route its underside. */
  function shuttle(block, [x, y, z], speed, wait, ...places) {
    const points = places.map(feet).map((top) => ({ ...top, y: top.y - y }));
    const route = { points, speed, wait };
    world.addPlatform({ position: points[0], size: { x, y, z }, block: world.blockId(block), route });
  }

  island([0, 0, 0], 7);
  pad([0, 0, -11]);
  pad([2, 1, -16]);
  pad([0, 2, -21]);
  pad([-3, 2, -26]);

  island([-3, 2, -35], 5);
  shuttle('lift', [3, 0.5, 3], 5, 0.8, [-3, 2, -42], [-3, 2, -53]);
  pad([-3, 2, -56]);
  shuttle('lift', [3, 0.5, 3], 5, 0.8, [-3, 2, -59], [-3, 9, -59]);

  island([-3, 9, -66], 5);
  pad([-3, 5, -76], 2, 'trampoline');
  pad([0, 5, -82], 2, 'trampoline');
  pad([4, 5, -88], 2, 'trampoline');

  island([4, 8, -98], 5);
  basin([-7, 8, -116], [14, 8, -104], 'river', 'sand', 'stone');
  island([-12, 16, -110], 5);
  fill('waterfall', [15, -32, -116], [15, 7, -104]);
  fill('waterfall', [-7, 8, -112], [-7, 14, -108]);
  fill('stone', [-9, 7, -113], [-8, 13, -107]);
  fill('river', [-12, 15, -112], [-7, 15, -108]);
  fill('air', [-12, 16, -112], [-7, 21, -108]);
  shuttle('raft', [5, 1, 2], 2, 0.3, [1, 8.2, -106], [7, 8.2, -106]);
  shuttle('raft', [4, 1, 2], 2.5, 0.3, [8, 8.2, -110], [0, 8.2, -110]);
  shuttle('raft', [3, 1, 2], 3, 0.3, [0, 8.2, -114], [8, 8.2, -114]);

  island([4, 8, -122], 5, 'sand');
  pad([4, 8, -135], 2);
  pad([0, 8, -144]);

  island([0, 8, -156], 5, 'basalt');
  basin([-6, 7, -188], [6, 7, -162], 'lava', 'lava', 'basalt');
  for (const [x, z] of [
    [-7, -166],
    [7, -172],
    [-7, -181],
    [7, -186],
  ])
    fill('lava', [x, -32, z], [x, 6, z + 1]);
  for (const [x, z] of [
    [0, -165],
    [-3, -169],
    [0, -173],
  ])
    fill('masonry', [x, 5, z], [x + 1, 7, z + 1]);
  fill('masonry', [0, 5, -188], [0, 7, -176]);
  shuttle('ram', [2, 1.6, 2], 5, 0.4, [-4, 9.7, -179], [4, 9.7, -179]);
  shuttle('ram', [2, 1.6, 2], 6.5, 0.3, [4, 9.7, -185], [-4, 9.7, -185]);

  island([0, 8, -194], 5, 'snow');
  pad([0, 9, -203], 1, 'ice');
  pad([-2, 10, -208], 1, 'ice');
  shuttle('lift', [3, 0.5, 2], 2.5, 0.3, [-4, 11, -212], [2, 11, -212]);
  shuttle('lift', [3, 0.5, 2], 3, 0.3, [3, 12, -216], [-3, 12, -216]);
  pad([0, 8, -222], 1, 'trampoline');
  island([0, 12, -235], 7, 'snow');
  island([0, 12, -247], 7, 'snow');
  trophy([0, 12, -251]);

  checkpoints.slice(1).forEach(({ position }, i, gates) => {
    const [x, y, z] = [position.x - 0.5, position.y, position.z - 0.5];
    // Far wider than the arch, so that nobody slips past.
    fill('gate', [x - 8, y, z], [x + 8, y + 7, z]);
    arch([x, y, z], i === 0 || i === gates.length - 1 ? 'chequers' : 'banner');
  });
  backdrop();
  return world;
}

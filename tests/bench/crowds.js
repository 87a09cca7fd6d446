// Voxstep's side of the benchmark, through the public API. `voxstep` is the imported package.
import { BEDROCK, HEADINGS, HEIGHT, hills, hops, places, random, SPEED, turn, WIDTH } from './workload.js';

const onTop = [
  { boxes: [[0, 0, 0, 1, 0.5, 1]] },
  {
    boxes: [
      [0, 0, 0, 1, 0.5, 1],
      [0.5, 0.5, 0, 1, 1, 1],
    ],
  },
  { boxes: [[0.375, 0, 0.375, 0.625, 1.5, 0.625]] },
];
const inPlace = [{ slipperiness: 0.98 }, { liquid: true }];

function landscape(voxstep, ground) {
  const world = new voxstep.World();
  const stone = world.defineBlock({ name: 'stone' });
  for (let z = 0; z < ground.size; z++) {
    for (let x = 0; x < ground.size; x++)
      world.fill({ x, y: BEDROCK, z }, { x, y: ground.top(x, z) - 1, z }, stone);
  }
  return world;
}

/** One column in three, each by its own throw, gets a slab, stairs, a fence post, ice or water. */
function clutter(world, ground) {
  const ids = [...onTop, ...inPlace].map((block) => world.defineBlock(block));
  const next = random(2);
  for (let z = 1; z < ground.size - 1; z++) {
    for (let x = 1; x < ground.size - 1; x++) {
      const kind = Math.floor(next() * 3 * ids.length);
      if (ids[kind]) world.setBlock({ x, y: ground.top(x, z) - (kind < onTop.length ? 0 : 1), z }, ids[kind]);
    }
  }
}

function crowdIn(voxstep, world, feet, { walking = feet.length, width = WIDTH, keepsToEdges = false } = {}) {
  const bodies = feet.map((position) => world.addCreature({ position, width, height: HEIGHT }));
  const wishes = Array.from({ length: HEADINGS }, (_, heading) => {
    const degrees = (360 * heading) / HEADINGS;
    return { x: voxstep.Physics.sinDegrees(degrees), y: 0, z: -voxstep.Physics.cosDegrees(degrees) };
  });
  const steer = (walker, heading) =>
    bodies[walker].steer({ wish: wishes[heading], speed: SPEED, jump: hops(walker), keepsToEdges });
  return {
    world,
    count: bodies.length,
    tick() {
      turn(world.tick, walking, steer);
      world.step();
    },
    position: (walker) => bodies[walker].position,
  };
}

export function walkers(voxstep, { count = 10_000, cluttered = false, giant = false, ...crowdOptions } = {}) {
  const ground = hills(Math.round(256 * Math.sqrt(count / 10_000)));
  const world = landscape(voxstep, ground);
  if (cluttered) clutter(world, ground);
  const crowd = crowdIn(voxstep, world, places(ground, count), crowdOptions);
  if (giant) {
    const body = world.addCreature({ position: { x: 128, y: 72, z: 128 }, width: 16, height: 16 });
    body.steer({ wish: { x: 1, y: 0, z: 0 }, speed: SPEED });
  }
  return crowd;
}

/** The same 10,000 on `islands` walled patches of hills, at random places in the whole world. */
export function scattered(voxstep, islands) {
  const ground = hills(Math.max(16, 16 * Math.round(16 / Math.sqrt(islands))));
  const model = landscape(voxstep, ground);
  const chunks = model.loadedChunks().filter(({ y }) => y >= 3 && y <= 5);
  const cells = chunks.map((chunk) => model.getChunk(chunk));
  const world = new voxstep.World();
  world.defineBlock({ name: 'stone' });
  model.dispose();

  const next = random(3);
  const corners = Array.from({ length: islands }, () =>
    [next(), next()].map((share) => Math.floor((share - 0.5) * 3.7e6)),
  );
  for (const [x, z] of corners) {
    chunks.forEach((chunk, i) => world.setChunk({ x: x + chunk.x, y: chunk.y, z: z + chunk.z }, cells[i]));
  }
  const feet = places(ground, 10_000).map(({ x, y, z }, walker) => {
    const corner = corners[walker % islands];
    return { x: x + 16 * corner[0], y, z: z + 16 * corner[1] };
  });
  return crowdIn(voxstep, world, feet);
}

/** Bodies without a wish, dropped from up to 4 m into one square metre of a flat floor. */
export function pile(voxstep, count) {
  const world = new voxstep.World();
  world.fill({ x: -96, y: 63, z: -96 }, { x: 95, y: 63, z: 95 }, world.defineBlock({ name: 'stone' }));
  const next = random(4);
  const feet = Array.from({ length: count }, () => ({ x: next(), y: 64 + 4 * next(), z: next() }));
  return crowdIn(voxstep, world, feet, { walking: 0 });
}

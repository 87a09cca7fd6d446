// Crowds on deck, and fleets. Each gives a crowd for `runCrowd`.
import { HEADINGS, hops, SPEED, turn } from './workload.js';

const at = (x, y, z) => ({ x, y, z });
const KEEL = 80;
const SEA_ROOM = 48;
const TICKS_OF_LEG = 100;

/** A deck with a wall round it, and crates and slabs on it. `ships` of them lie 500 m apart, or else it is terrain. */
function onDecks(voxstep, { size, aboard, ships }) {
  const world = new voxstep.World();
  const [cube, slab] = [world.defineBlock(), world.defineBlock({ boxes: [[0, 0, 0, 1, 0.5, 1]] })];
  const water = world.defineBlock({ boxes: [], liquid: true });
  const [feet, platforms] = [[], []];
  for (let ship = 0; ship < (ships || 1); ship++) {
    const corner = at(500 * ship, KEEL, 0);
    const free = [];
    world.fill(
      at(corner.x - SEA_ROOM, KEEL - 4, -SEA_ROOM),
      at(corner.x + size.x + SEA_ROOM, KEEL - 1, size.z + SEA_ROOM),
      water,
    );
    for (let x = 0; x < size.x; x++)
      for (let z = 0; z < size.z; z++) {
        const [column, lot] = [(y) => at(corner.x + x, KEEL + y, z), (7 * x + 13 * z) % 29];
        const isRim = x === 0 || z === 0 || x === size.x - 1 || z === size.z - 1;
        world.fill(column(0), column(isRim ? size.y - 1 : 0), cube);
        if (isRim) continue;
        if (lot < 2) world.setBlock(column(1), lot ? slab : cube);
        else free.push(at(corner.x + x + 0.5, KEEL + 1, z + 0.5));
      }
    for (let i = 0; i < aboard; i++) feet.push(free[Math.floor((i * free.length) / aboard)]);
    if (!ships) continue;
    const platform = world.detach(corner, at(corner.x + size.x - 1, KEEL + size.y - 1, size.z - 1));
    platforms.push(Object.assign(platform, { turnRate: 10 }));
  }
  const bodies = feet.map((position) => world.addCreature({ position, width: 0.6, height: 1.8 }));
  const steer = (i, heading) => {
    const angle = (2 * Math.PI * heading) / HEADINGS;
    bodies[i].steer({ wish: at(Math.sin(angle), 0, -Math.cos(angle)), speed: SPEED, jump: hops(i) });
  };
  return {
    count: bodies.length,
    tick() {
      const leg = world.tick / TICKS_OF_LEG;
      if (Number.isInteger(leg))
        for (const platform of platforms) platform.velocity = at(0, 0, leg % 2 ? -4 : 4);
      turn(world.tick, bodies.length, steer);
      world.step();
    },
    position: (i) => (bodies[i].aboard ?? { toLocal: (point) => point }).toLocal(bodies[i].position),
  };
}

export const onBarge = (voxstep, { isLaunched }) =>
  onDecks(voxstep, { size: at(48, 5, 24), aboard: 200, ships: Number(isLaunched) });

export const fleet = (voxstep, ships) => onDecks(voxstep, { size: at(16, 5, 8), aboard: 10, ships });

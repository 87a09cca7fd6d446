import minecraftData from 'minecraft-data';
import { Physics, PlayerState } from 'prismarine-physics';
import { Vec3 } from 'vec3';
import { HEADINGS, hops, places, turn } from '../workload.js';

const VERSION = '1.20.1';

export function prismarinePhysics(ground, count) {
  const data = minecraftData(VERSION);
  const stone = {
    type: data.blocksByName.stone.id,
    shapes: [[0, 0, 0, 1, 1, 1]],
    boundingBox: 'block',
    position: new Vec3(0, 0, 0),
  };
  const air = { type: data.blocksByName.air.id, shapes: [], boundingBox: 'empty', position: stone.position };
  // Far cheaper than prismarine-world, which builds an object for each cell.
  const world = {
    getBlock(at) {
      const { x, y, z } = stone.position.set(Math.floor(at.x), Math.floor(at.y), Math.floor(at.z));
      return y < ground.top(x, z) ? stone : air;
    },
  };
  const physics = Physics(data, world);
  const states = places(ground, count).map(({ x, y, z }, walker) => {
    const entity = {
      position: new Vec3(x, y, z),
      velocity: new Vec3(0, 0, 0),
      onGround: false,
      yaw: 0,
      pitch: 0,
      effects: {},
    };
    const bot = { version: VERSION, entity, jumpTicks: 0, jumpQueued: false, inventory: { slots: [] } };
    const held = { forward: true, back: false, left: false, right: false, sprint: false, sneak: false };
    return new PlayerState(bot, { ...held, jump: hops(walker) });
  });
  const steer = (walker, heading) => (states[walker].yaw = (-2 * Math.PI * heading) / HEADINGS);
  let tick = 0;
  return {
    count,
    tick() {
      turn(tick++, count, steer);
      for (const state of states) physics.simulatePlayer(state, world);
    },
    position: (walker) => states[walker].pos.clone(),
  };
}

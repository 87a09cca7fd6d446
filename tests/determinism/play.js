// Plays a script through the binding. play.c does the same through the C API.
import {
  blockFlags,
  blockNumbers,
  controlFlags,
  locomotions,
  modes,
  poses,
  steeringFlags,
} from './script.js';

const vec = ([x, y, z]) => ({ x, y, z });
const take = (numbers, keys, convert = Number) =>
  Object.fromEntries(keys.map((key) => [key, convert(numbers.shift())]));

function start([id, ...n]) {
  return { id, position: vec(n), velocity: vec(n.slice(3)), yaw: n[6], onGround: Boolean(n[7]) };
}

function defineBlock(world, n) {
  const block = { ...take(n, Object.keys(blockNumbers)), ...take(n, blockFlags, Boolean) };
  const length = n.shift();
  world.defineBlock(length < 0 ? block : { ...block, boxes: Array.from({ length }, () => n.splice(0, 6)) });
}

const commands = {
  block: defineBlock,
  rule: (world, [index, value]) => world.setRules({ [Object.keys(world.rules)[index]]: value }),
  fill: (world, n) => world.fill(vec(n), vec(n.slice(3)), n[6]),
  unload: (world, n) => world.unloadChunk(vec(n)),
  player: (world, n) => world.addPlayer({ ...start(n), mode: modes[n[9]] }),
  creature(world, n) {
    const [locomotion, pose, width, height, pushable] = n.slice(9);
    const traits = { locomotion: locomotions[locomotion], pose: poses[pose], pushable: Boolean(pushable) };
    world.addCreature({ ...start(n), ...traits, width, height });
  },
  controls: (world, [id, forward, strafe, yaw, ...n]) =>
    world.body(id).steer({ forward, strafe, yaw, ...take(n, controlFlags, Boolean) }),
  steer(world, [id, x, y, z, speed, drag, ...n]) {
    const slideDrag = drag < 0 ? undefined : drag;
    world.body(id).steer({ wish: { x, y, z }, speed, slideDrag, ...take(n, steeringFlags, Boolean) });
  },
  velocity: (world, [id, ...n]) => (world.body(id).velocity = vec(n)),
  unstick: (world, [id]) => world.body(id).unstick(),
  remove: (world, [id]) => world.remove(world.body(id)),
  rollback(world, [ticks]) {
    const snapshot = world.snapshot();
    world.step(ticks);
    world.restore(snapshot);
  },
};

/** The tick, the hash, and `id:digest` for the position, velocity and flags of each body. */
function traceLine(world) {
  const bodies = world.withArrays(({ id, flags, position, velocity }) => {
    const columns = [position, velocity].map((v) => new Uint32Array(v.buffer, v.byteOffset, 2 * v.length));
    return Array.from(id, (one, i) => {
      let digest = flags[i];
      for (const words of columns) {
        for (let k = 0; k < 6; k++) digest = Math.imul(digest ^ words[6 * i + k], 0x01000193);
      }
      return ` ${one}:${digest >>> 0}`;
    });
  });
  return `${world.tick} ${world.hash()}${bodies.join('')}`;
}

/** Gives what `observe` says after each tick. */
export function play(World, script, observe = traceLine) {
  const trace = [];
  let world;
  const replace = (next) => {
    world?.dispose();
    world = next;
  };
  for (const line of script.trim().split('\n')) {
    const [word, ...rest] = line.split(' ');
    const numbers = rest.map(Number);
    if (word === 'world') replace(new World({ minY: numbers[0], height: numbers[1] }));
    else if (word === 'reload') replace(World.load(world.save()));
    else if (word !== 'step') commands[word](world, numbers);
    for (let ticks = word === 'step' ? numbers[0] : 0; ticks > 0; ticks--) {
      world.step();
      trace.push(observe(world));
    }
  }
  replace();
  return trace;
}

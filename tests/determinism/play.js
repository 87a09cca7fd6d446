// Plays a script through the binding. play.c does the same through the C API.
import {
  blockFlags,
  blockNumbers,
  controlFlags,
  eventTypes,
  locomotions,
  modes,
  poses,
  ruleKeys,
  steeringFlags,
  valueKeys,
} from './script.js';

const vec = ([x, y, z]) => ({ x, y, z });
const take = (numbers, keys, convert = Number) =>
  Object.fromEntries(keys.map((key) => [key, convert(numbers.shift())]));
const nameOf = (keys, key) => Object.keys(keys).find((name) => keys[name] === key);
const controlsFrom = ([forward, strafe, yaw, ...n]) => ({
  forward,
  strafe,
  yaw,
  ...take(n, controlFlags, Boolean),
});

function start([id, ...n]) {
  return { id, position: vec(n), velocity: vec(n.slice(3)), yaw: n[6], onGround: n[7] ? true : undefined };
}

function defineBlock(world, n, effects) {
  const block = { ...effects, ...take(n, Object.keys(blockNumbers)), ...take(n, blockFlags, Boolean) };
  const length = n.shift();
  world.defineBlock(length < 0 ? block : { ...block, boxes: Array.from({ length }, () => n.splice(0, 6)) });
}

const commands = {
  block: defineBlock,
  rule: (world, [key, value]) => world.setRules({ [nameOf(ruleKeys, key)]: value }),
  fill: (world, n) => world.fill(vec(n), vec(n.slice(3)), n[6]),
  unload: (world, n) => world.unloadChunk(vec(n)),
  player: (world, n) => world.addPlayer({ ...start(n), mode: modes[n[9]] }),
  creature(world, n) {
    const [locomotion, pose, width, height, pushable] = n.slice(9);
    const traits = { locomotion: locomotions[locomotion], pose: poses[pose], pushable: Boolean(pushable) };
    world.addCreature({ ...start(n), ...traits, width, height });
  },
  controls: (world, [id, ...n]) => world.body(id).steer(controlsFrom(n)),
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

  effectBlock: (world, [bounce, x, y, z, trigger, ...n]) =>
    defineBlock(world, n, { bounce, flow: { x, y, z }, trigger: Boolean(trigger) }),
  actions: (world, [id, crawl, pitch, actions, ...n]) =>
    world.body(id).steer({ ...controlsFrom(n), crawl: Boolean(crawl), pitch, actions }),
  platform: (world, [id, ...n]) =>
    world.addPlatform({
      id,
      position: vec(n),
      velocity: vec(n.slice(3)),
      size: vec(n.slice(6)),
      block: n[9],
    }),
  route(world, [id, speed, wait, length, ...n]) {
    world.body(id).route = { speed, wait, points: Array.from({ length }, () => vec(n.splice(0, 3))) };
  },
  ownRule: (world, [id, key, value]) => world.body(id).setRules({ [nameOf(ruleKeys, key)]: value }),
  resetRules: (world, [id]) => world.body(id).resetRules(),
  value(world, [id, key, value]) {
    const name = nameOf(valueKeys, key);
    const convert = { reportsEvents: Boolean, owner: () => world.body(value) }[name] ?? Number;
    world.body(id)[name] = convert(value);
  },
  data: (world, [id, , ...numbers]) => (world.body(id).data = numbers),
  resize: (world, [id, width, height]) => world.body(id).resize({ width, height }),
  impulse: (world, [id, ...n]) => world.body(id).applyImpulse(vec(n)),
  goTo: (world, [id, ...n]) =>
    world.body(id).goTo(world.body(n[3]) ?? vec(n), { speed: n[4], climbsWalls: Boolean(n[5]) }),
  teleport: (world, [id, ...n]) => world.body(id).teleport(vec(n)),
  mount: (world, [id, vehicle, ...n]) =>
    world.body(id).mount(world.body(vehicle), { seat: vec(n), steers: Boolean(n[3]) }),
  dismount: (world, [id]) => world.body(id).dismount(),
  detach: (world, n) => world.detach(vec(n), vec(n.slice(3))),
  turnRate: (world, [id, degrees]) => (world.body(id).turnRate = degrees),
};

const stir = (digest, word) => Math.imul(digest ^ word, 0x01000193);

function withEvent(digest, { type, tick, body, other, cell, block = 0, speed = 0, point, normal }) {
  const vectors = [cell, point, normal].flatMap((v) => (v ? [v.x, v.y, v.z] : [0, 0, 0]));
  const numbers = Float64Array.of(
    eventTypes.indexOf(type),
    tick,
    body.id,
    other?.id ?? 0,
    block,
    speed,
    ...vectors,
  );
  return new Uint32Array(numbers.buffer).reduce(stir, digest);
}

/** `id:digest` for the position, velocity and flags of each body. */
function digestsOfBodies(world) {
  return world.withArrays(({ id, flags, position, velocity }) => {
    const columns = [position, velocity].map((v) => new Uint32Array(v.buffer, v.byteOffset, 2 * v.length));
    return Array.from(id, (one, i) => {
      let digest = flags[i];
      for (const words of columns) {
        for (let k = 0; k < 6; k++) digest = stir(digest, words[6 * i + k]);
      }
      return ` ${one}:${digest >>> 0}`;
    });
  });
}

/** A line is the tick, the hash and the bodies. From the first event on, the hash has a digest of all so far. */
function tracer() {
  let events = 0;
  return (world) => {
    events = world.events.reduce(withEvent, events) >>> 0;
    return `${world.tick} ${world.hash()}${events ? `+${events}` : ''}${digestsOfBodies(world).join('')}`;
  };
}

/** Gives what `observe` says after each tick. */
export function play({ World, classicRules }, script, observe = tracer()) {
  const trace = [];
  let world;
  const replace = (next) => {
    world?.dispose();
    world = next;
  };
  for (const line of script.trim().split('\n')) {
    const [word, ...rest] = line.split(' ');
    const numbers = rest.map(Number);
    if (word === 'world')
      replace(new World({ minY: numbers[0], height: numbers[1], rules: numbers[2] ? classicRules : {} }));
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

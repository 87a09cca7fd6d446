// Games with code of their own on both ends, on the public API alone. The benchmark and the tests play them.
import { roam } from './network-cases.js';
import { distance, Network, seededRandom } from './network.js';

const at = (x, y, z) => ({ x, y, z });
const playersOf = (world) => world.bodies.filter(({ kind }) => kind === 'player');
const encode = (value) => new TextEncoder().encode(JSON.stringify(value));
const decode = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
const floorOf = (world, block, radius, depth = 1) =>
  world.fill(at(-radius, 64 - depth, -radius), at(radius - 1, 63, radius - 1), world.defineBlock(block));

/** Roams, and presses each of these controls in a share of the ticks. */
function pressing(seed, radius, shares) {
  const [walk, random] = [roam(seed, radius), seededRandom(seed + 1000)];
  return (peer) => ({
    ...walk(peer),
    ...(shares.jump && { jump: random() < shares.jump }),
    ...(shares.actions && { actions: Number(random() < shares.actions) }),
  });
}

function riding(vehicle) {
  return (world, player) =>
    player.mount(world.addCreature({ position: player.position, ...vehicle }), {
      seat: at(0, vehicle.height, 0.2),
      steers: true,
    });
}

const speedOf = ({ lastMove: { applied } }) => 20 * Math.sqrt(applied.x * applied.x + applied.z * applied.z);

/**
 * What one player does alone. `build` adds to a floor under y = 64, and `shows` is true of the server's player in
 * some ticks only if the ability is at work.
 */
export const abilities = {
  'double jump': (seed) => ({
    build: (_, player) => player.setRules({ airJumps: 1, jumpGrace: 0.1 }),
    controls: pressing(seed, 9, { jump: 0.3 }),
    shows: (player) => player.position.y > 66,
  }),
  'dash with a cooldown': (seed) => ({
    game: {
      beforeStep(world, { tick }) {
        for (const player of playersOf(world)) {
          const { actions, yaw } = player.controls;
          if (!actions || tick < player.data[0]) continue;
          player.data = [tick + 20];
          // Both ends run on one engine here. A game uses Physics.sinDegrees.
          player.applyImpulse(
            at(14 * Math.sin((yaw * Math.PI) / 180), 0, -14 * Math.cos((yaw * Math.PI) / 180)),
          );
        }
      },
    },
    controls: pressing(seed, 9, { actions: 0.2 }),
    shows: (player) => speedOf(player) > 10,
  }),
  'low gravity in a zone': (seed) => ({
    game: {
      beforeStep(world) {
        for (const player of playersOf(world))
          if (player.position.x > 0) player.setRules({ gravity: 9.1 });
          else player.resetRules();
      },
    },
    controls: pressing(seed, 9, { jump: 0.1 }),
    shows: (player) => player.position.y > 67,
  }),
  'stun by a trap': (seed) => ({
    build(world, player) {
      world.fill(at(2, 64, -9), at(2, 64, 9), world.defineBlock({ name: 'trap', boxes: [], trigger: true }));
      player.reportsEvents = true;
    },
    game: {
      beforeStep(world, { tick }) {
        for (const player of playersOf(world)) if (tick < player.data[0]) player.steer({ yaw: player.yaw });
      },
      afterStep(world, { tick }) {
        for (const { type, body } of world.events) if (type === 'enter') body.data = [tick + 15];
      },
    },
    controls: roam(seed, 9),
    shows: (player) => player.data.length > 0 && player.controls.forward === 0,
  }),
  crawl: (seed) => ({
    build: (world) => world.fill(at(2, 65, -9), at(4, 65, 9), 1),
    controls: roam(seed, 6, (random) => ({ crawl: random() < 0.6 })),
    shows: (player) => player.crawling && player.position.x > 2 && player.position.x < 5,
  }),
  trampoline: (seed) => ({
    build: (world) => floorOf(world, { name: 'trampoline', bounce: 0.9 }, 5),
    controls: pressing(seed, 9, { jump: 0.05 }),
    shows: (player) => player.velocity.y > 3 && player.lastMove.applied.y < 0,
  }),
  river: (seed) => ({
    build(world) {
      floorOf(world, { name: 'bed' }, 20, 2);
      world.fill(at(-4, 63, -12), at(4, 63, 12), world.defineBlock({ liquid: true, flow: at(0, 0, 3.3) }));
    },
    controls: pressing(seed, 9, { jump: 0.5 }),
    shows: (player) => player.inWater && 20 * player.lastMove.applied.z > 3,
  }),
  belt: (seed) => ({
    build: (world) => floorOf(world, { name: 'belt', flow: at(2.7, 0, 0) }, 5),
    controls: roam(seed, 9),
    shows: (player) => speedOf(player) > 6,
  }),
  'lift on a route': (seed) => ({
    build(world) {
      const route = { points: [at(0, 63.3, 0), at(1, 72, 0.5)], speed: 4.1, wait: 0.3 };
      world.addPlatform({ position: route.points[0], size: at(9, 0.7, 8), route });
    },
    controls: pressing(seed, 2, { jump: 0.03 }),
    shows: (player) => player.position.y > 71 && player.onGround,
  }),
  'lift that the game turns round': (seed) => ({
    build: (world) => world.addPlatform({ position: at(0, 63.3, 0), size: at(8, 0.7, 8) }),
    game: {
      beforeStep(world, { tick }) {
        for (const body of world.bodies)
          if (body.kind === 'platform') body.velocity = at(0, tick % 80 < 40 ? 4.1 : -4.1, 0);
      },
    },
    controls: pressing(seed, 2, { jump: 0.03 }),
    shows: (player) => player.position.y > 71 && player.onGround,
  }),
  'steering a horse': (seed) => ({
    build: riding({ width: 1.2, height: 1.5, rules: { walkSpeed: 9, stepHeight: 1 } }),
    controls: pressing(seed, 12, { jump: 0.05 }),
    shows: (player) => speedOf(player) > 8,
  }),
  'steering a boat': (seed) => ({
    build(world, player) {
      floorOf(world, { name: 'bed' }, 24, 4);
      floorOf(world, { name: 'water', liquid: true }, 20, 3);
      riding({ width: 1.4, height: 0.6, rules: { buoyancy: 2, swimSpeed: 6 } })(world, player);
    },
    controls: roam(seed, 12),
    shows: (player) => player.vehicle.inWater && speedOf(player) > 4,
  }),
};

/** The client predicts an edit and asks for it. The server grants what would overlap no body. */
const editing = {
  edit(client, cell, id) {
    client.predictBlock(cell, id);
    client.send(encode({ cell, id }));
  },
  onMessage({ cell, id }, world) {
    if (world.canPlace(cell, id)) world.setBlock(cell, id);
  },
};

export const building = {
  'a block under oneself in mid-jump': () => ({
    onMessage: editing.onMessage,
    controls({ client }) {
      const cell = at(0, Math.floor(client.player.position.y) - 1, 0);
      if (cell.y < 250 && !client.world.getBlock(cell) && client.world.getBlock({ ...cell, y: cell.y - 1 }))
        editing.edit(client, cell, 1);
      return { jump: true };
    },
    shows: (player) => player.position.y > 70 && player.onGround,
  }),
  'opening a door and walking through': () => {
    const door = at(3, 65, 0);
    let side = 1;
    return {
      build: (world) => world.fill(at(3, 65, -3), at(3, 66, 3), 1),
      onMessage: editing.onMessage,
      controls({ client }) {
        const past = side * (client.player.position.x - 3.5);
        if (past > 2) side = -side;
        const wanted = Math.abs(past) < 1.1 ? 0 : 1;
        if (client.world.getBlock(door) !== wanted) editing.edit(client, door, wanted);
        return { forward: 1, yaw: 90 * side };
      },
      shows: (player) => player.position.x > 5,
    };
  },
};

/** Shoots five times a second at the middle of a walker as it is drawn. Both move, and turn every few seconds. */
export function aiming(seed, metres, rewinds = true) {
  const random = seededRandom(seed);
  const score = { shots: 0, hits: 0 };
  let [walker, turnsAt, side] = [undefined, 0, 1];
  return {
    score,
    build: (world) =>
      (walker = world.addCreature({ position: at(metres + 0.5, 64, 0.5), width: 0.6, height: 1.8 })),
    beforeTick(world) {
      if (world.tick < turnsAt) return;
      turnsAt = world.tick + 30 + 40 * random();
      walker.steer({ wish: at(0, 0, walker.position.z > 0.5 ? -1 : 1), speed: 3 });
    },
    controls({ client }) {
      const target = client.world.body(walker.id);
      if (target && client.tick % 4 === 0) {
        const [from, to] = [client.player.position, client.drawnPosition(target, random())];
        client.send(encode(at(to.x - from.x, to.y + 0.9 - from.y - 1.62, to.z - from.z)));
      }
      if (side * client.player.position.z > 2) side = -side;
      return { strafe: side, yaw: 90 };
    },
    onMessage(direction, world, link) {
      const { x, y, z } = link.player.position;
      const shoot = () => world.raycastBodies(at(x, y + 1.62, z), direction, 100, { ignore: link.player });
      score.shots++;
      score.hits += Number((rewinds ? link.rewind(shoot) : shoot())?.body === walker);
    },
    game: {},
  };
}

/** Shoots twice a second on the run. `score.jumps` has how far each arrow was drawn from its flight, in each tick. */
export function archery(seed) {
  const walk = roam(seed, 9);
  const score = { shots: 0, late: 0, handles: new Set(), jumps: [] };
  const drawn = new Map();
  let [steps, hasShot] = [0, false];
  return {
    score,
    game: {
      beforeStep(world, { tick }) {
        for (const body of world.bodies) {
          if (body.kind !== 'player' && tick > body.data[0] + 30) world.remove(body);
          if (body.kind !== 'player' || !body.controls.actions) continue;
          const flight = { position: { ...body.position, y: 65.5 }, velocity: at(10, 30, 0), data: [tick] };
          world.addCreature({ ...flight, width: 0.1, height: 0.1, locomotion: 'projectile', owner: body });
        }
      },
    },
    controls(peer) {
      const { client } = peer;
      const arrows = client.world.bodies.filter(({ kind }) => kind !== 'player');
      score.shots += Number(hasShot);
      if (hasShot && arrows.every((arrow) => score.handles.has(arrow))) score.late++;
      for (const arrow of arrows) {
        const [from, to] = [0, 1].map((alpha) => client.drawnPosition(arrow, alpha));
        if (drawn.has(arrow)) score.jumps.push(distance(from, drawn.get(arrow)));
        drawn.set(arrow, to);
        score.handles.add(arrow);
      }
      hasShot = ++steps > 40 && steps % 10 === 0;
      return { ...walk(peer), actions: Number(hasShot) };
    },
  };
}

/** Shoots five times a second at the head of a player as it is drawn, who crouches and stands up in turn. */
export function ducking(seed) {
  const random = seededRandom(seed);
  const score = { shots: 0, hits: 0 };
  let [target, sneak] = [undefined, false];
  return {
    score,
    build: (world) =>
      (target = world.addPlayer({ position: at(12.5, 64, 0.5), rules: { sneakHeight: 1.2 } })),
    beforeTick: () => random() < 0.15 && target.steer({ sneak: (sneak = !sneak) }),
    controls({ client }) {
      const drawn = client.world.body(target.id);
      if (drawn && client.tick % 4 === 0)
        client.send(encode(client.drawnPosition(drawn).y + drawn.height - 0.1));
      return {};
    },
    onMessage(y, world, link) {
      score.shots++;
      score.hits += Number(
        link.rewind(() => world.raycastBodies(at(2, y, 0.5), at(1, 0, 0), 20))?.body === target,
      );
    },
  };
}

const addChasers = (world, random, count, radius) =>
  Array.from({ length: count }, () => {
    const position = at(radius * (2 * random() - 1), 64, radius * (2 * random() - 1));
    return world.addCreature({ position, width: 0.6, height: 1.8 });
  });

function chase(body, goal) {
  const { x, z } = body.position;
  const [dx, dz] = [goal.x - x, goal.z - z];
  const gap = Math.sqrt(dx * dx + dz * dz);
  body.steer(gap > 0.8 ? { wish: at(dx / gap, 0, dz / gap), speed: 3 } : {});
}

/** Fifty bodies that make for the player, steered anew in every tick. */
export const chasing = (seed) => ({
  build: (world) => addChasers(world, seededRandom(seed), 50, 9),
  game: {
    beforeStep(world) {
      const [prey] = playersOf(world);
      for (const body of world.bodies) if (body !== prey) chase(body, prey.position);
    },
  },
  controls: roam(seed, 9.5),
});

/** 500 chasers that `goTo` the player, and no code on the client. Further off than most of them are a teammate, a boss and an arrow. */
export function horde(seed) {
  const walk = roam(seed, 9.5);
  const score = { steps: 0, blind: 0, changes: 0, flickers: 0 };
  const [changedAt, inView] = [new Map(), new Set()];
  let chasers, boss, wanted;
  return {
    score,
    options: { priority: (body) => (body === boss ? 2 : 1) },
    build(world, player) {
      chasers = addChasers(world, seededRandom(seed), 500, 20);
      for (const body of chasers) body.goTo(player, { speed: 3 });
      boss = world.addCreature({ position: at(0, 64, -25), width: 2, height: 4 });
      const arrow = { position: at(0, 65, 25), width: 0.1, height: 0.1, locomotion: 'projectile' };
      wanted = [boss, world.addCreature(arrow), world.addPlayer({ position: at(22, 64, 0) })];
    },
    controls(peer) {
      const { world } = peer.client;
      score.steps++;
      score.blind += Number(wanted.some(({ id }) => !world.body(id)));
      for (const { id } of chasers) {
        if (inView.has(id) === Boolean(world.body(id))) continue;
        if (!inView.delete(id)) inView.add(id);
        score.changes++;
        score.flickers += Number(score.steps - changedAt.get(id) < 10);
        changedAt.set(id, score.steps);
      }
      return walk(peer);
    },
  };
}

/** A network with one peer that plays such a game. `voxstep` holds `World`, `Authority` and `Predictor`. */
export function setUpGame(
  voxstep,
  { build, game, controls, onMessage, beforeTick, shows, options },
  line,
  seed,
) {
  const world = new voxstep.World();
  world.fill(at(-32, 63, -32), at(79, 63, 31), world.defineBlock({ name: 'stone' }));
  const player = world.addPlayer({ position: at(0.5, 64, 0.5) });
  build?.(world, player);
  const network = new Network(new voxstep.Authority(world, { game, ...options }), voxstep.Predictor, seed);
  const link = { player, onMessage: (bytes) => onMessage(decode(bytes), world, peer.link) };
  const peer = network.join({ line, controls, link, client: { game }, shown: 0 });
  network.beforeTick = () => {
    beforeTick?.(world);
    if (shows?.(player)) peer.shown++;
  };
  return network;
}

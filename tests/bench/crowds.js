// Voxstep's side of the benchmark, through the public API. `voxstep` is the imported package.
import { directions, HEADINGS, hills, hops, kinds, places, random, SPEED, turn } from './workload.js';

export { kinds };

function landscape(voxstep, ground) {
  const world = new voxstep.World();
  world.defineBlock({ name: 'stone' });
  ground.layInto(world);
  return world;
}

function crowdIn(voxstep, world, feet, { walking = feet.length, of = kinds.walkers } = {}) {
  const bodies = feet.map((position, i) => {
    const { isPlayer, width, height } = of[i % of.length];
    return isPlayer ? world.addPlayer({ position }) : world.addCreature({ position, width, height });
  });
  const wishes = Array.from({ length: HEADINGS }, (_, heading) => {
    const degrees = (360 * heading) / HEADINGS;
    return { x: voxstep.Physics.sinDegrees(degrees), y: 0, z: -voxstep.Physics.cosDegrees(degrees) };
  });
  const input = (i, heading) => {
    const { isPlayer, speed, keepsToEdges = false } = of[i % of.length];
    if (isPlayer) return { forward: 1, yaw: (360 * heading) / HEADINGS, jump: hops(i) };
    return { wish: wishes[heading], speed, jump: hops(i), keepsToEdges };
  };
  const steer = (i, heading) => bodies[i].steer(input(i, heading));
  return {
    world,
    bodies,
    input,
    count: bodies.length,
    tick() {
      turn(world.tick, walking, steer);
      world.step();
    },
    position: (i) => bodies[i].position,
  };
}

/** The same crowd, with more work before each tick. */
export function doing(crowd, work) {
  return {
    ...crowd,
    tick() {
      work();
      crowd.tick();
    },
  };
}

/** Even ticks put down so many blocks, at random places on the ground, and odd ticks take them away. */
function editing(crowd, ground, count) {
  const { world } = crowd;
  const editsAt = (tick) => {
    const next = random(Math.imul(tick >> 1, 0x9e3779b1));
    return Array.from({ length: count }, () => ({ cell: anyCell(ground, next), id: 1 - (tick % 2) }));
  };
  return doing({ ...crowd, editsAt }, () => {
    for (const { cell, id } of editsAt(world.tick)) world.setBlock(cell, id);
  });
}

function anyCell(ground, next) {
  const [x, z] = [next(), next()].map((share) => 1 + Math.floor(share * (ground.size - 2)));
  return { x, y: ground.top(x, z), z };
}

export function walkers(
  voxstep,
  {
    count = 10_000,
    ground = hills(Math.round(256 * Math.sqrt(count / 10_000))),
    giant = false,
    edits = 0,
    ...crowdOptions
  } = {},
) {
  const world = landscape(voxstep, ground);
  const crowd = crowdIn(voxstep, world, places(ground, count, crowdOptions.of), crowdOptions);
  if (giant) {
    const body = world.addCreature({ position: { x: 128, y: 72, z: 128 }, width: 16, height: 16 });
    body.steer({ wish: { x: 1, y: 0, z: 0 }, speed: SPEED });
  }
  return { ...(edits ? editing(crowd, ground, edits) : crowd), ground };
}

export const gameMix = (voxstep, ground) => walkers(voxstep, { ground, of: kinds.mix, edits: 20 });

/** The mix, each with a mass, groups and data, and a quarter with constants of their own. A 40th write their data in each tick. */
export function withValues(voxstep, ground) {
  const crowd = gameMix(voxstep, ground);
  const { world, bodies } = crowd;
  bodies.forEach((body, i) => {
    Object.assign(body, { mass: 1 + (i % 7), groups: 1 << (i % 3), pushedBy: i % 5 ? 7 : 3, data: [20, 0] });
    if (i % 4 === 0) body.setRules({ gravity: 24 + (i % 32) / 4, stepHeight: 0.6 });
  });
  return doing(crowd, () => turn(world.tick, bodies.length, (i) => (bodies[i].data = [20, world.tick])));
}

/** And all report events, which the game reads. */
export function withEvents(voxstep, ground) {
  const crowd = withValues(voxstep, ground);
  const { world, bodies } = crowd;
  for (const body of bodies) body.reportsEvents = true;
  const counts = { touches: 0 };
  return doing({ ...crowd, counts }, () => {
    for (const { type, body, other } of world.events)
      if (type === 'touch' && other !== body) counts.touches++;
  });
}

/** The mix with own rules on a tenth, 100 platforms on routes, 500 arrows in flight, and events for all. */
export function mixWithAdditions(voxstep) {
  const crowd = gameMix(voxstep);
  const { world, ground, bodies } = crowd;
  bodies.forEach((body, i) => {
    body.reportsEvents = true;
    if (i % 10 === 0) body.setRules({ gravity: 20, airJumps: 1 });
  });
  const next = random(6);
  const trigger = world.defineBlock({ boxes: [], trigger: true });
  for (let i = 0; i < 100; i++) {
    const position = anyCell(ground, next);
    const points = [position, { ...position, x: position.x + 6, y: position.y + 2 }];
    world.addPlatform({ position, size: { x: 3, y: 0.5, z: 3 }, route: { points, speed: 2 } });
    world.setBlock(anyCell(ground, next), trigger);
  }
  const shoot = (arrow) => {
    const { x, y, z } = anyCell(ground, next);
    arrow.position = { x, y: y + 3, z };
    arrow.velocity = { x: 60 * next() - 30, y: 5, z: 60 * next() - 30 };
  };
  const arrow = {
    position: bodies[0].position,
    width: 0.1,
    height: 0.1,
    locomotion: 'projectile',
    reportsEvents: true,
  };
  const arrows = Array.from({ length: 500 }, () => world.addCreature(arrow));
  arrows.forEach(shoot);
  return doing({ ...crowd, arrows }, () => {
    for (const event of world.events) if (event.type === 'hit') shoot(event.body);
  });
}

/** 30,000 bodies that have come to rest. With `edited`, a block comes or goes in three corners each tick. */
export function sleepers(voxstep, { edited = false } = {}) {
  const crowd = walkers(voxstep, { count: 30_000, walking: 0 });
  const { world, ground } = crowd;
  world.step(200);
  const far = ground.size - 2;
  const corners = [
    [1, 1],
    [1, far],
    [far, far],
  ].map(([x, z]) => ({ x, y: ground.top(x, z), z }));
  const edit = () => corners.forEach((cell) => world.setBlock(cell, 1 - (world.tick % 2)));
  return edited ? doing(crowd, edit) : crowd;
}

/** 10,000 walkers on walled floors 3 m apart, with so many to a square metre of each. */
export function onFloors(voxstep, floors, density) {
  const world = new voxstep.World();
  const stone = world.defineBlock({ name: 'stone' });
  const side = Math.round(Math.sqrt(10_000 / floors / density));
  world.fill({ x: -1, y: 0, z: -1 }, { x: side, y: 3 * floors, z: side }, stone);
  for (let y = 1; y < 3 * floors; y += 3)
    world.fill({ x: 0, y, z: 0 }, { x: side - 1, y: y + 1, z: side - 1 }, 0);
  const next = random(7);
  const across = () => 0.5 + next() * (side - 1);
  const feet = Array.from({ length: 10_000 }, (_, i) => ({
    x: across(),
    y: 1 + 3 * (i % floors),
    z: across(),
  }));
  return crowdIn(voxstep, world, feet);
}

/** The worst that edges can do: a tick a second, the finest step, and 100 huge, fast bodies on one block. */
export function worstEdges(voxstep) {
  const world = new voxstep.World({ rules: { tickRate: 1, sneakEdgeStep: 0.01, sneakEdgeDepth: 16 } });
  const stone = world.defineBlock({ name: 'stone' });
  world.fill({ x: -128, y: 0, z: -128 }, { x: 127, y: 0, z: 127 }, stone);
  world.setBlock({ x: 0, y: 63, z: 0 }, stone);
  const cow = { position: { x: 0.5, y: 64, z: 0.5 }, width: 16, height: 1.4, onGround: true };
  const cows = Array.from({ length: 100 }, () => world.addCreature(cow));
  cows.forEach((body, i) => body.steer({ wish: directions[10 * i], speed: 100, keepsToEdges: true }));
  return world;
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

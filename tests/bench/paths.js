// The tables of paths: single ones beside two other planners, and a horde after a player.
import { combine, mean, median, nanoseconds } from './measure.js';
import { mineflayerPathfinder } from './peers/mineflayer-pathfinder.js';
import { recastNavigation } from './peers/recast-navigation.js';
import { BEDROCK, HEIGHT, hills, places, random, WIDTH } from './workload.js';

const SIZE = 128;
const LATER_PATHS = 40;
const CHASERS = 1000;
const CHASER_SPEED = 3;
const EDITS = 20;
const CHASE_TICKS = 400;
const NEAR = 20;

function walled(isWall) {
  const isEdge = (x, z) => Math.min(x, z) <= 0 || Math.max(x, z) >= SIZE - 1;
  const top = (x, z) => (isEdge(x, z) || isWall(x, z) ? 72 : 64);
  function layInto(world) {
    for (let z = 0; z < SIZE; z++)
      for (let x = 0; x < SIZE; x++) world.fill({ x, y: BEDROCK, z }, { x, y: top(x, z) - 1, z }, 1);
  }
  return { size: SIZE, top, isSolid: (x, y, z) => y < top(x, z), layInto };
}

const courses = {
  'flat ground': walled(() => false),
  hills: hills(SIZE),
  'a detour round 80 m of wall': walled((x, z) => x === 64 && z >= 24 && z < 104),
  'a goal that is walled in': walled((x, z) => Math.max(Math.abs(x - 94), Math.abs(z - 64)) === 7),
};

/** Both ends differ for each path, and are about 60 m apart. */
function endsOn({ top }, next) {
  return [34, 94].map((middle) => {
    const [x, z] = [middle, 64].map((at) => at - 4 + Math.floor(9 * next()));
    return { x: x + 0.5, y: top(x, z), z: z + 0.5 };
  });
}

/** A turn of so many paths, each of which must end as the others do. */
function timePaths(ground, count, find, next, before = () => {}) {
  const paths = Array.from({ length: count }, () => {
    const [from, to] = endsOn(ground, next);
    let complete;
    before(from);
    return { time: nanoseconds(() => (complete = find(from, to))), complete: Number(complete) };
  });
  return combine(paths, mean);
}

function ourPaths(voxstep, ground) {
  const first = new voxstep.World();
  first.defineBlock({ name: 'stone' });
  ground.layInto(first);
  first.addCreature({ position: { x: 0, y: 0, z: 0 }, width: WIDTH, height: HEIGHT });
  const saved = first.save();
  first.dispose();
  const next = random(3);
  return () => {
    const world = voxstep.World.load(saved);
    const [body] = world.bodies;
    const time = (count, edit) =>
      timePaths(
        ground,
        count,
        (_, to) => world.findPath(body, to).complete,
        next,
        (from) => {
          body.teleport(from);
          edit?.();
        },
      );
    const fresh = time(1);
    time(LATER_PATHS);
    const later = time(LATER_PATHS);
    const edited = time(LATER_PATHS, () => {
      const [x, z] = [44 + Math.floor(16 * next()), 56 + Math.floor(16 * next())];
      const cell = { x, y: ground.top(x, z), z };
      world.setBlock(cell, 1 - world.getBlock(cell));
    });
    world.dispose();
    return { fresh: fresh.time, later: later.time, edited: edited.time, complete: later.complete };
  };
}

function mineflayersPaths(ground) {
  const [find, next] = [mineflayerPathfinder(ground), random(3)];
  return () => timePaths(ground, 1, find, next);
}

function recastsPaths(ground) {
  const [bake, next] = [recastNavigation(ground), random(3)];
  return () => {
    let mesh;
    const baking = nanoseconds(() => (mesh = bake()));
    timePaths(ground, LATER_PATHS, mesh.find, next);
    const paths = timePaths(ground, LATER_PATHS, mesh.find, next);
    mesh.dispose();
    return { baking, ...paths };
  };
}

const milliseconds = (time) => (time / 1e6).toLocaleString('en-US', { maximumSignificantDigits: 2 });
const times = (a, b) => (a / b).toLocaleString('en-US', { maximumSignificantDigits: 2 });

export const findingPaths = (voxstep) => ({
  title: 'Paths of 60 m, in ms',
  columns: [
    'ground',
    'the first',
    'mineflayer-pathfinder',
    'times as fast (target 50)',
    'a later one',
    'recast-navigation',
    'times as slow (target 10)',
    'after an edit',
    "recast's bake",
    'complete, of each',
  ],
  rows: Object.entries(courses).map(([name, ground]) => ({
    name,
    needs: [() => ourPaths(voxstep, ground), () => mineflayersPaths(ground), () => recastsPaths(ground)],
    cells: (ours, mineflayer, recast) => [
      milliseconds(ours.fresh),
      milliseconds(mineflayer.time),
      times(mineflayer.time, ours.fresh),
      milliseconds(ours.later),
      milliseconds(recast.time),
      times(ours.later, recast.time),
      milliseconds(ours.edited),
      milliseconds(recast.baking),
      [ours, mineflayer, recast].map(({ complete }) => `${Math.round(100 * complete)} %`).join(', '),
    ],
  })),
});

/** At the player, with a jump at any wall: what a game does without paths. */
function steerStraight({ BodyButton, BodyFlag }, world, { x, z }) {
  world.withArrays(({ count, position, wish, speed, flags, buttons }) => {
    for (let i = 1; i < count; i++) {
      const [dx, dz] = [x - position[3 * i], z - position[3 * i + 2]];
      const length = Math.sqrt(dx * dx + dz * dz) || 1;
      wish[3 * i] = dx / length;
      wish[3 * i + 2] = dz / length;
      speed[i] = CHASER_SPEED;
      buttons[i] =
        flags[i] & (BodyFlag.blockedX | BodyFlag.blockedZ | BodyFlag.inWater) ? BodyButton.jump : 0;
    }
  });
}

/** A turn is a new chase, from its first tick. Even ticks put down blocks at random, and odd ones take them away. */
function chase(voxstep, streets, usesPaths) {
  const first = new voxstep.World();
  first.defineBlock({ name: 'stone' });
  streets.layInto(first);
  const middle = streets.size / 2;
  first.addPlayer({ position: { x: middle, y: streets.top(middle, middle) + 1, z: middle } });
  for (const position of places(streets, CHASERS))
    first.addCreature({ position, width: WIDTH, height: HEIGHT });
  first.unstick();
  first.step(20);
  const saved = first.save();
  first.dispose();

  return () => {
    const world = voxstep.World.load(saved);
    const [player, ...chasers] = world.bodies;
    if (usesPaths) for (const chaser of chasers) chaser.goTo(player, { speed: CHASER_SPEED });
    const next = random(5);
    let cells = [];
    const ticks = Array.from({ length: CHASE_TICKS }, (_, tick) => {
      if (tick % 2 === 0)
        cells = Array.from({ length: EDITS }, () => {
          const [x, z] = [next(), next()].map((share) => 1 + Math.floor(share * (streets.size - 2)));
          return { x, y: streets.top(x, z), z };
        });
      return nanoseconds(() => {
        for (const cell of cells) world.setBlock(cell, 1 - (tick % 2));
        player.steer({ forward: 1, sprint: true, jump: tick % 10 === 0, yaw: 90 * Math.floor(tick / 57) });
        if (!usesPaths) steerStraight(voxstep, world, player.position);
        world.step();
      });
    });
    const walked = mean(
      chasers.map(({ lastMove }) => 20 * Math.hypot(lastMove.applied.x, lastMove.applied.z)),
    );
    const memory = world.memoryUsed;
    const near = chasers.filter(
      ({ position: { x, z } }) => Math.hypot(x - player.position.x, z - player.position.z) < NEAR,
    ).length;
    world.dispose();
    // Each tick does the same work in every round, so its own average tells a dear tick from a stall of the machine.
    return { ...ticks, time: mean(ticks), walked, near, memory };
  };
}

export const chasing = (voxstep, streets) => {
  const straight = () => chase(voxstep, streets, false);
  const ticksOf = (record) => Array.from({ length: CHASE_TICKS }, (_, tick) => record[tick]);
  const row = (name, contestant) => ({
    name,
    needs: [contestant, straight],
    cells: (own, other) => [
      milliseconds(own.time),
      times(own.time, other.time),
      times(Math.max(...ticksOf(own)), median(ticksOf(own))),
      own.walked.toFixed(1),
      own.near.toFixed(0),
      (own.memory / 1e6).toFixed(1),
    ],
  });
  return {
    title: 'Paths for 1,000 chasers in the town, with 20 edits a tick',
    columns: [
      'chasers',
      'ms a tick',
      'cost (target 3)',
      'worst tick by median (target 5)',
      'm/s at the end',
      `within ${NEAR} m by then`,
      'MB',
    ],
    rows: [row('steered straight', straight), row('with `goTo`', () => chase(voxstep, streets, true))],
  };
};

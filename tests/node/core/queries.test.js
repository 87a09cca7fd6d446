import { expect, test } from 'vitest';
import { at, near, seeded, setUp } from './support.js';

const axes = ['x', 'y', 'z'];
const vector = (part) => at(...axes.map(part));
const idsOf = (bodies) => bodies.map(({ id }) => id);
const overlap = (a, b) =>
  axes.every((axis) => a.min[axis] < b.max[axis] - 1e-7 && a.max[axis] > b.min[axis] + 1e-7);

const distanceTo = ({ min, max }, point) =>
  Math.hypot(...axes.map((axis) => Math.max(min[axis] - point[axis], 0, point[axis] - max[axis])));

function entry({ min, max }, origin, direction) {
  const spans = axes.map((axis) =>
    [min, max].map((corner) => (corner[axis] - origin[axis]) / direction[axis]),
  );
  const enter = Math.max(0, ...spans.map((span) => Math.min(...span)));
  return enter <= Math.min(...spans.map((span) => Math.max(...span))) ? enter : Infinity;
}

test.each([
  [1, 8],
  [2, 30],
  [3, 400],
])('queries agree with a look at every body, right after any change (seed %d, %d m)', (seed, spread) => {
  const { world, player, creature, platform, arrow } = setUp();
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const spot = () => [random(-spread, spread), random(300, 306), random(-spread, spread)];
  const size = () => 0.1 + random(0, 1) ** 6 * 12;
  const settings = () => ({ groups: pick([1, 2, 3, 1 << 31]) });
  const adders = [
    () => player(spot(), settings()),
    () =>
      creature(spot(), { ...settings(), width: size(), height: size(), pose: pick(['standing', 'lying']) }),
    () => creature(spot(), { ...settings(), locomotion: 'hoverer' }),
    () => platform(spot(), [size(), size(), size()], { ...settings(), velocity: at(random(-40, 40), 0, 1) }),
    () => arrow(spot(), [random(-40, 40), 0, 3], settings()),
  ];
  world.setRules({ gravity: 0.1 });
  for (let i = 0; i < 80; i++) pick(adders)();
  let snapshot = world.snapshot();
  const walker = () => pick(world.bodies.filter((body) => body.locomotion === 'walker'));
  const changes = [
    () => pick(adders)(),
    (body) => world.remove(body),
    (body) => (body.position = at(...spot())),
    (body) => body.teleport(at(...spot())),
    (body) => body.resize({ width: size(), height: size() }),
    (body) => (body.groups = pick([1, 2, 4])),
    (body) => body.dismount(),
    (body) => body.kind === 'platform' || body.unstick(),
    (body) => body.kind === 'player' && body.mount(walker(), { seat: at(3, 1, 0) }),
    (body) => body.kind === 'player' && body.setRules({ playerWidth: size() }),
    () => (walker().pose = pick(['standing', 'lying'])),
    () => (walker().yaw = random(0, 360)),
    () => world.setRules({ playerWidth: size(), lyingPivot: random(0, 3) }),
    () => world.withArrays(({ position, count }) => position.set(spot(), 3 * Math.floor(random(0, count)))),
    () => world.step(),
    () => (snapshot = world.snapshot()),
    () => world.restore(snapshot),
  ];
  const hasSubstance = ({ locomotion }) => locomotion !== 'projectile';
  let found = 0;
  for (let round = 0; round < 500; round++) {
    const changed = pick(world.bodies);
    const { position } = changed;
    pick(changes)(changed);
    const all = world.bodies
      .map(({ id, groups, box, locomotion }) => ({ id, groups, box, locomotion }))
      .sort((a, b) => a.id - b.id);
    for (const middle of [position, changed.removed ? at(...spot()) : changed.position, pick(all).box.max]) {
      const groups = pick([-1, -1, 1, 2, 1 << 31]);
      const wanted = all.filter((body) => body.groups & groups);
      const reach = random(0, 1) ** 4 * spread;
      const box = {
        min: vector((axis) => middle[axis] - reach),
        max: vector((axis) => middle[axis] + random(0, 2)),
      };
      const inside = wanted.filter((body) => overlap(body.box, box));
      found += inside.length;
      expect(idsOf(world.bodiesIn(box, { groups }))).toEqual(idsOf(inside));
      const close = wanted.filter((body) => distanceTo(body.box, middle) <= reach);
      expect(idsOf(world.bodiesNear(middle, reach, { groups }))).toEqual(idsOf(close));

      const cell = vector((axis) => Math.floor(middle[axis]));
      const cube = { min: cell, max: vector((axis) => cell[axis] + 1) };
      expect(world.canPlace(cell, 1)).toBe(!all.filter(hasSubstance).some((body) => overlap(body.box, cube)));

      const way = vector((axis) => random(-1, 1) * (axis === 'y' ? 0.1 : 1));
      const direction = vector((axis) => way[axis] / Math.hypot(way.x, way.y, way.z));
      const origin = vector((axis) => middle[axis] - 15 * direction[axis] + 0.01);
      const nearest = Math.min(
        ...wanted.filter(hasSubstance).map((body) => entry(body.box, origin, direction)),
      );
      const hit = world.raycastBodies(origin, direction, 50, { groups, throughBlocks: true });
      expect(hit?.distance).toEqual(nearest <= 50 ? expect.closeTo(nearest, 6) : undefined);
    }
  }
  expect(found).toBeGreaterThan(500);
});

test('a query inside withArrays sees what was just written', () => {
  const { world, creature } = setUp();
  const body = creature([0, 64, 0]);
  const found = world.withArrays(({ position }) =>
    [10, 20].map((x) => {
      position[0] = x;
      return idsOf(world.bodiesNear(at(x, 64, 0), 1));
    }),
  );
  expect(found).toEqual([[body.id], [body.id]]);
});

test("canPlace goes by the block's own boxes, and lets it touch a body", () => {
  const { world, player } = setUp();
  player([0.7, 64.5, 0.5]);
  const can = (name, x, y) => world.canPlace(at(x, y, 0), world.blockId(name));
  expect([can('stone', 0, 64), can('topSlab', 0, 64), can('stone', 0, 66)]).toEqual([false, false, false]);
  expect([can('slab', 0, 64), can('topSlab', 0, 66), can('stone', 1, 65)]).toEqual([true, true, true]);
  expect([can('water', 0, 65), can('air', 0, 65), can('fencePost', 0, 63)]).toEqual([true, true, true]);
  world.bodies[0].position = at(0.5, 64.4, 0.5);
  expect(can('fencePost', 0, 63)).toBe(false);
});

test('a ray also stops at liquids, or at blocks without boxes, when asked', () => {
  const { world, put } = setUp();
  put('ladder', [0, 68, 0]);
  put('water', [0, 64, 0], [0, 66, 0]);
  const down = (y, settings) => world.raycast(at(0.5, y, 0.5), at(0, -1, 0), 20, settings);
  expect(down(70).cell.y).toBe(63);
  expect(down(70, { liquids: true })).toEqual({
    cell: at(0, 66, 0),
    point: near(0.5, 67, 0.5),
    normal: at(0, 1, 0),
    distance: 3,
  });
  expect([down(70, { passable: true }), down(67.5, { passable: true })].map(({ cell }) => cell.y)).toEqual([
    68, 63,
  ]);
  expect(down(65.5, { liquids: true })).toMatchObject({
    cell: at(0, 65, 0),
    normal: at(0, 0, 0),
    distance: 0,
  });
});

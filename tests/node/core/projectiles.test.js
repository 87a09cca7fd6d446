import { expect, test } from 'vitest';
import { at, eventsOf, near, offset, setUp, trace } from './support.js';

test('a projectile flies by its velocity and gravity, and ignores steering', () => {
  const { world, arrow } = setUp();
  const body = arrow([0, 80, 0], [20, 14, 0], { rules: {} });
  body.steer({ wish: at(0, 0, 1), speed: 9, jump: true });
  world.step(20);
  expect([body.locomotion, body.velocity]).toEqual(['projectile', near(20, -14, 0)]);
  expect(body.position).toEqual(near(20, 80 + 14 - 14.7, 0));
});

test('drag takes its share of the velocity in each tick, and an impulse adds to it', () => {
  const { world, arrow } = setUp();
  const body = arrow([0, 80, 0], [10, 0, 0], { rules: { gravity: 0, projectileDrag: 2 }, mass: 0.5 });
  body.applyImpulse(at(0, 0, 5));
  world.step(10);
  expect(body.velocity).toEqual(near(10 * 0.9 ** 10, 0, 10 * 0.9 ** 10));
});

test.each([1, 30, 1000])('at %d m/s it stops at a pane, with one hit', (speed) => {
  const { world, put, arrow } = setUp();
  put('pane', [3, 66, 0]);
  const body = arrow([0, 66.4, 0.5], [speed, 0, 0]);
  expect(eventsOf(world, 100)).toEqual([
    {
      type: 'hit',
      tick: Math.ceil((3.3375 / speed) * 20),
      body: body.id,
      cell: at(3, 66, 0),
      block: world.blockId('pane'),
      point: near(3.4375, 66.5, 0.5),
      normal: at(-1, 0, 0),
      velocity: at(speed, 0, 0),
    },
  ]);
  expect([body.position, body.velocity]).toEqual([near(3.3375, 66.4, 0.5), at(0, 0, 0)]);
});

test('it goes in a straight line, not axis by axis, and does not slide', () => {
  const { world, put, arrow } = setUp();
  put('stone', [0, 75, 0]);
  put('stone', [5, 70, 0]);
  put('stone', [2, 72, 9]);
  const [free, stopped] = [0.5, 9.5].map((z) => arrow([0.5, 70.2, z], [100, 100, 0]));
  expect(eventsOf(world, 2)).toMatchObject([{ body: stopped.id, cell: at(2, 72, 9), normal: at(0, -1, 0) }]);
  expect([free.position, stopped.position]).toEqual([near(10.5, 80.2, 0.5), near(2.1, 71.8, 9.5)]);
});

test('it skims a floor without a hit, meets the top of a fence, and waits at a missing chunk', () => {
  const { world, put, arrow } = setUp();
  put('fenceRailZ', [9, 64, 5]);
  world.unloadChunk(at(1, 4, 0));
  const skimming = arrow([0, 64, 0.5], [50, 0, 0]);
  arrow([0, 65.2, 5.5], [50, 0, 0]);
  expect(eventsOf(world, 20).map(({ cell }) => cell)).toEqual([at(9, 64, 5)]);
  expect(skimming.position.x).toBeLessThan(16);
  expect(skimming.velocity).toEqual(at(50, 0, 0));
});

test.each([20, 1000])('at %d m/s it hits the first body of its groups, and moves nobody', (speed) => {
  const { world, creature, player, arrow } = setUp();
  const owner = player([0, 64, 0], { groups: 2 });
  const [behind, target, friend] = [2, 6, 1].map((groups, i) => creature([9 - 3 * i, 64, 0], { groups }));
  arrow([1.5, 65, 0], [0, 0, 0], { groups: 2, reportsEvents: false });
  const body = arrow([0.1, 65, 0], [speed, 0, 0], { owner, pushedBy: 2 });
  expect(body.owner).toBe(owner);
  expect(eventsOf(world, 40, 'hit')).toMatchObject([
    { body: body.id, other: target.id, point: near(5.7, 65.1, 0), normal: at(-1, 0, 0) },
  ]);
  expect([owner, friend, target, behind].map(({ position }) => position.x)).toEqual([0, 3, 6, 9]);
});

test('a wall shields the body behind it', () => {
  const { world, put, creature, arrow } = setUp();
  put('stone', [3, 65, 0]);
  creature([4.3, 64, 0.5]);
  arrow([0, 65.4, 0.5], [500, 0, 0]);
  expect(eventsOf(world, 5)).toMatchObject([{ type: 'hit', cell: at(3, 65, 0) }]);
});

test('a body that runs at it head on is hit, though both cross in one tick', () => {
  for (let start = 6; start < 7.5; start += 0.1) {
    const { world, creature, arrow } = setUp();
    const runner = creature([start, 64, 0], { onGround: true });
    runner.steer({ wish: at(-1, 0, 0), speed: 20 });
    arrow([0, 65, 0], [10, 0, 0]);
    expect(eventsOf(world, 20, 'hit')).toMatchObject([{ other: runner.id, normal: at(-1, 0, 0) }]);
  }
});

test.each([3, 100])('a platform that comes at it at %d m/s is hit, and takes it along', (speed) => {
  const { world, platform, arrow } = setUp();
  const wall = platform([6, 300, 0], [0.1, 4, 4], { velocity: at(-speed, 1, 0), groups: 0 });
  const body = arrow([0, 302, 0], [20, 0, 0]);
  expect(eventsOf(world, 20, 'hit')).toMatchObject([{ other: wall.id, normal: at(-1, 0, 0) }]);
  expect(offset(wall.position, body.position).x).toBeCloseTo(-0.15);
});

test('one that begins inside a block hits it with no normal', () => {
  const { world, arrow } = setUp();
  arrow([0.5, 63.4, 0.5], [0, 9, 0]);
  expect(eventsOf(world, 9)).toMatchObject([{ tick: 1, cell: at(0, 63, 0), normal: at(0, 0, 0) }]);
});

test.each([
  ['block', ({ put }) => (put('stone', [3, 70, 0]), () => put('air', [3, 70, 0]))],
  ['platform', ({ world, platform }) => world.remove.bind(world, platform([3.5, 70, 0.5], [1, 1, 1]))],
  [
    'body',
    ({ world, creature }) => world.remove.bind(world, creature([3.3, 70, 0.5], { locomotion: 'flyer' })),
  ],
])('it stays in a %s, and falls when that is gone', (_, build) => {
  const scene = setUp();
  const { world, arrow } = scene;
  const takeAway = build(scene);
  const body = arrow([0, 70.5, 0.5], [40, 0, 0], { rules: {} });
  expect(eventsOf(world, 5, 'hit')).toHaveLength(1);
  const stuck = body.position;
  trace(world, 20, () => expect([body.position, world.events]).toEqual([stuck, []]));
  takeAway();
  expect(eventsOf(world, 40)).toMatchObject([{ type: 'hit', cell: at(2, 63, 0), normal: at(0, 1, 0) }]);
});

test('a new velocity sends it off again, which makes a ricochet', () => {
  const { world, put, arrow } = setUp();
  put('stone', [3, 66, 0]);
  put('stone', [-4, 66, 0]);
  const body = arrow([0, 66.4, 0.5], [25, 0, 0]);
  const cells = trace(world, 20, () =>
    world.events.map(({ cell, normal }) => {
      body.velocity = at(25 * normal.x, 0, 0);
      return cell.x;
    }),
  );
  expect(cells.flat()).toEqual([3, -4, 3, -4]);
});

test('a projectile outlives its owner', () => {
  const { world, player, creature, arrow } = setUp();
  const owner = player([0, 64, 0]);
  const body = arrow([0, 65, 0], [20, 0, 0], { owner });
  world.remove(owner);
  const target = creature([5, 64, 0]);
  expect(body.owner).toBeNull();
  expect(() => (body.owner = owner)).toThrow(/removed/);
  expect(eventsOf(world, 20)).toMatchObject([{ type: 'hit', other: target.id }]);
});

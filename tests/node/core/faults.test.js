// Faults that voxel movement is known for.
import { Physics, World } from 'voxstep';
import { expect, test } from 'vitest';
import { at, near, owned, setUp } from './support.js';

const eightYaws = [0, 45, 90, 135, 180, 225, 270, 315];
const facing = (yaw) => at(Physics.sinDegrees(yaw), 0, -Physics.cosDegrees(yaw));

function stepFree(world, ticks, beforeTick) {
  for (let tick = 0; tick < ticks; tick++) {
    beforeTick?.(tick);
    world.step();
    const stuck = world.bodies.find(({ box }) => world.overlapsBlocks(box));
    if (stuck) expect.fail(`Body ${stuck.id} is in a block at tick ${world.tick}`);
  }
}

test.each([0.01, 0.3, 0.6, 0.7, 1, 1.3, 2.9])(
  'a body %d wide does not creep into a wall, nor after a load',
  (width) => {
    for (const yaw of eightYaws) {
      const { world, put, creature } = setUp();
      put('stone', [-3, 64, -3], [2, 66, 2]);
      put('air', [-2, 64, -2], [1, 66, 1]);
      creature([0.1, 64, 0.1], { width }).steer({ wish: facing(yaw), speed: 4.3 });
      world.step(30);
      const { position, box } = world.body(1);
      expect(Math.max(box.max.x, box.max.z, -box.min.x, -box.min.z)).toBeCloseTo(2, 12);
      stepFree(world, 200);
      const loaded = owned(World.load(world.save()));
      stepFree(loaded, 200);
      expect(loaded.body(1).position).toEqual(position);
    }
  },
);

test.each([1e-6, 0.01, 0.9])('a body %d into the floor is unstuck upwards and stays', (depth) => {
  const { world, player } = setUp();
  const body = player([0.5, 64 - depth, 0.5]);
  expect(body.unstick()).toBe(true);
  stepFree(world, 20);
  expect(body.position).toEqual(near(0.5, 64, 0.5));
});

test('a body with a block placed on it can walk out, or be lifted out', () => {
  const { world, put, player } = setUp();
  const [walker, lifted] = [player([0.5, 64, 0.5]), player([5.5, 64, 0.5])];
  put('stone', [0, 64, 0], [5, 64, 0]);
  walker.steer({ forward: 1 });
  lifted.unstick();
  world.step(10);
  expect([world.overlapsBlocks(walker.box), walker.position.y, lifted.position.y]).toEqual([false, 64, 65]);
});

test.each([4.3, 100, 1000])('a body that runs at a missing chunk at %d m/s stops before it', (speed) => {
  const { world, creature } = setUp();
  world.unloadChunk(at(1, 4, 0));
  const body = creature([10, 64, 8], { onGround: true });
  body.steer({ wish: at(1, 0, 0), speed });
  stepFree(world, 40);
  expect(body.position).toEqual(near(15.7, 64, 8));
});

test.each([1, 100])(
  'a body on a slab whose chunk is missing for %d ticks is still on it afterwards',
  (ticks) => {
    const { world, put, player } = setUp();
    put('slab', [0, 74, 0]);
    const body = player([0.5, 74.5, 0.5]);
    world.step(5);
    const ids = world.getChunk(at(0, 4, 0));
    world.unloadChunk(at(0, 4, 0));
    world.step(ticks);
    world.setChunk(at(0, 4, 0), ids);
    stepFree(world, 40);
    expect([body.position, body.onGround]).toEqual([at(0.5, 74.5, 0.5), true]);
  },
);

test.each([
  ['the wall behind', [4, 64, -2], [4, 70, 2], near(3.7, 64.5, 0.5)],
  ['the beam above', [3, 66, -2], [3, 66, 2], near(2.7, 64, 0.5)],
])('a step onto a slab at up to 30 times walking speed never ends in %s', (_, min, max, end) => {
  for (let times = 1; times <= 30; times++) {
    const { world, put, creature } = setUp();
    put('slab', [3, 64, -2], [3, 64, 2]);
    put('stone', min, max);
    const body = creature([0.5, 64, 0.5], { onGround: true });
    body.steer({ wish: at(1, 0, 0), speed: 4.3 * times });
    stepFree(world, 20);
    expect(body.position).toEqual(end);
  }
});

test.each([
  ['in the cell below', 5, 69],
  ['in the chunk below', 5, 79],
  ['in the next chunk and the one below', 16, 79],
])('a fence %s stops a body and carries it', (_, x, y) => {
  const { world, put, creature } = setUp();
  put('fenceRailZ', [x, y, 0]);
  const hoverer = creature([x - 2, y + 1.2, 0.5], { locomotion: 'hoverer' });
  const faller = creature([x + 0.9, y + 9, 0.5]);
  hoverer.steer({ wish: at(1, 0, 0), speed: 9 });
  stepFree(world, 30);
  expect([hoverer.position.x, faller.position.y]).toEqual([expect.closeTo(x + 0.075), y + 1.5]);
});

test.each([
  ['stone', 1],
  ['slab', 0.5],
  ['carpet', 0.0625],
  ['fencePost', 1.5],
  ['ice', 1],
  ['iceSlab', 0.5],
])('a sneaker stays on top of %s in all directions, also when pushed or flung', (block, height) => {
  for (const yaw of eightYaws) {
    const { world, put, player, creature } = setUp();
    put(block, [0, 70, 0]);
    const { x, z } = facing(yaw);
    const body = player([0.5, 70 + height, 0.5], { onGround: true });
    body.steer({ forward: 1, yaw, sneak: true });
    stepFree(world, 60);
    expect((body.position.x - 0.5) * x + (body.position.z - 0.5) * z).toBeGreaterThan(0.3);
    creature([0.5 - x / 10, 70 + height, 0.5 - z / 10], { width: 3, locomotion: 'hoverer', pushable: false });
    body.position = at(0.5, 70 + height, 0.5);
    stepFree(world, 60, (tick) => tick === 30 && (body.velocity = at(50 * x, 0, 50 * z)));
    expect([body.position.y, body.onGround]).toEqual([70 + height, true]);
  }
});

test.each([0, 20, 45, 110, 200, 315])(
  'sneaking and jumping at yaw %d among new blocks never ends in one',
  (yaw) => {
    const { world, player } = setUp();
    const body = player([0.5, 64, 0.5]);
    body.steer({ forward: 1, yaw, sneak: true, jump: true });
    let placed = 0;
    stepFree(world, 300, (tick) => {
      const { x, y, z } = Physics.blockContaining(body.position);
      const cell = at(x + (tick % 3) - 1, y + (tick % 2) - 1, z + ((tick % 7) % 3) - 1);
      const old = world.getBlock(cell);
      world.setBlock(cell, world.blockId(tick % 5 ? 'stone' : 'slab'));
      if (world.overlapsBlocks(body.box)) world.setBlock(cell, old);
      else placed++;
    });
    expect(placed).toBeGreaterThan(100);
  },
);

test.each(['ladder', 'thinLadder'])('a %s that starts at the surface of water can be climbed', (ladder) => {
  const { world, put, player } = setUp();
  put('water', [-3, 64, -3], [0, 67, 3]);
  put('stone', [1, 64, -3], [9, 73, 3]);
  put(ladder, [0, 68, 0], [0, 73, 0]);
  const body = player([-1, 65, 0.5]);
  body.steer({ forward: 1, yaw: 90, jump: true });
  stepFree(world, 100);
  expect(body.position.y).toBeGreaterThanOrEqual(74);
});

test.each([
  ['an ice slab', 'iceSlab', 'stone', true],
  ['a stone slab over ice', 'slab', 'ice', false],
])('%s is as slippery as its top', (_, slab, floor, slides) => {
  const { world, put, player } = setUp({ floor, rules: { walkSpeed: 4 } });
  put(slab, [-9, 64, -9], [9, 64, 31]);
  const body = player([0, 64.5, 0], { onGround: true });
  body.steer({ forward: 1, yaw: 180 });
  world.step(100);
  const speed = body.velocity.z;
  body.steer({});
  world.step();
  expect(speed).toBeGreaterThan(3);
  expect(body.velocity.z).toBeCloseTo(slides ? speed * 0.98 * 0.91 : 0);
});

test.each([29_999_000, -29_999_000])('at x = %d slow movement adds up, and the ground holds', (x) => {
  const { world, put, creature } = setUp();
  put('path', [x - 2, 63, x - 2], [x + 2, 63, x + 2]);
  const body = creature([x, 63.9375, x], { onGround: true });
  body.steer({ wish: at(1, 0, 0), speed: 0.001 });
  stepFree(world, 1000, () => expect(body.onGround).toBe(true));
  expect(body.position).toEqual(at(expect.closeTo(x + 0.05, 5), 63.9375, x));
});

test('a NaN in a velocity is refused, and the body walks on', () => {
  const { world, player } = setUp();
  const body = player([0, 64, 0], { onGround: true });
  expect(() => (body.velocity = at(NaN, 0, 0))).toThrow(/velocity\.x/);
  expect(() => world.withArrays(({ velocity }) => velocity.fill(NaN))).toThrow(/body 1.*velocity/);
  body.steer({ forward: 1 });
  world.step(20);
  expect(body.position).toEqual(near(0, 64, -4.3));
});

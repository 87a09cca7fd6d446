import { BodyButton, BodyFlag, BodyTrait, World } from 'voxstep';
import { expect, test } from 'vitest';
import { at, growMemory, owned, setUp } from './support.js';

function pair() {
  const { world, player, creature } = setUp();
  return {
    world,
    player: player([0, 64, 0], { yaw: 5 }),
    creature: creature([5, 64.01, 0], { locomotion: 'swimmer', width: 1 }),
  };
}

test('the arrays hold what the handles tell', () => {
  const { world, player, creature } = pair();
  creature.steer({ wish: at(1, 0, 0), speed: 2, hold: true });
  world.step();
  const flat = (read) => [player, creature].flatMap((body) => Object.values(read(body)));
  const standing = BodyFlag.onGround | BodyFlag.blockedY;
  const copies = world.withArrays(({ count, ...views }) => [
    count,
    ...Object.entries(views).map(([name, view]) => [name, [...view]]),
  ]);
  expect(copies.shift()).toBe(2);
  expect(Object.fromEntries(copies)).toEqual({
    id: [1, 2],
    position: flat((body) => body.position),
    velocity: flat((body) => body.velocity),
    lastMove: flat((body) => body.lastMove.applied),
    wish: [0, 0, 0, 1, 0, 0],
    landingSpeed: [player.landingSpeed, expect.closeTo(1.4)],
    speed: [0, 2],
    slideDrag: [-1, -1],
    yaw: [5, 0],
    width: [0.6, 1],
    height: [1.8, 1.8],
    flags: [standing, standing],
    buttons: [0, BodyButton.hold],
    traits: [BodyTrait.player, BodyTrait.swimmer],
  });
});

test('writing them is the same as the calls, also for a body at rest', () => {
  const [called, written] = [pair(), pair()];
  for (const { world } of [called, written]) world.step(20);
  called.player.steer({ forward: 1, strafe: 0.5, yaw: 30, sneak: true });
  called.creature.steer({ jump: true });
  written.world.withArrays(({ wish, yaw, buttons }) => {
    wish.set([0.5, 0, 1]);
    yaw[0] = 30;
    buttons.set([BodyButton.hold, BodyButton.jump]);
  });
  for (const { world } of [called, written]) world.step(3);
  expect(written.creature.position.y).toBeGreaterThan(64.5);
  expect(written.world.hash()).toBe(called.world.hash());
});

test.each([
  ['position', NaN, /position/],
  ['velocity', 1001, /velocity/],
  ['wish', Infinity, /wish/],
  ['speed', -1, /speed/],
  ['slideDrag', -0.5, /slideDrag/],
  ['yaw', NaN, /yaw/],
  ['buttons', 999, /bits/],
  ['width', NaN, /width/],
])('a bad %s is reset and reported', (name, value, message) => {
  const { world } = pair();
  const before = world.hash();
  expect(() => world.withArrays((arrays) => (arrays[name][0] = value))).toThrow(message);
  if (name === 'yaw') world.body(1).yaw = 5;
  expect(world.hash()).toBe(before);
});

test('a bad value is reported although the callback also steps', () => {
  const { world, player } = pair();
  const spoil = ({ velocity }) => {
    velocity[0] = NaN;
    world.step();
  };
  expect(() => world.withArrays(spoil)).toThrow(/body 1: velocity must be/);
  expect([player.position, world.withArrays(() => 'fine')]).toEqual([at(0, 64, 0), 'fine']);
});

test.each(['id', 'lastMove', 'landingSpeed', 'width', 'height', 'flags', 'traits'])(
  'a write to %s is undone and reported, with or without a step',
  (name) => {
    const [{ world }, twin] = [pair(), pair()];
    for (const ticks of [undefined, 1]) {
      const write = (arrays) => {
        arrays[name][1] = 4;
        if (ticks) world.step(ticks);
      };
      expect(() => world.withArrays(write)).toThrow(`arrays.${name} is only for reading`);
      twin.world.step(ticks ?? 0);
      expect(world.hash()).toBe(twin.world.hash());
    }
  },
);

test('calls that change the arrays for reading are no writes to them', () => {
  const { world, player, creature } = pair();
  const heights = world.withArrays((arrays) => {
    const { height } = { ...arrays };
    world.step();
    [player.mode, player.onGround, creature.pose] = ['mayFly', false, 'lying'];
    world.setRules({ playerHeight: 1 });
    return [...height];
  });
  expect(heights).toEqual([1, 1.8]);
});

test('a step inside the callback never sees a bad value, and an error of the callback comes through', () => {
  const { world, player } = pair();
  const fail = ({ position }) => {
    position[0] = NaN;
    world.step();
    position[2] = NaN;
    throw new Error('mine');
  };
  expect(() => world.withArrays(fail)).toThrow('mine');
  expect(player.position).toEqual(at(0, 64, 0));
});

test('nothing that could move memory is allowed while a view is lent, in any world', () => {
  const { world, player } = pair();
  const [other, snapshot, save] = [owned(new World()), world.snapshot(), world.save()];
  const calls = [
    () => world.addPlayer({ position: at(0, 0, 0) }),
    () => world.addPlatform({ position: at(0, 0, 0), size: at(1, 1, 1) }),
    () => (player.data = [2]),
    () => player.mount(world.body(2)),
    () => world.remove(player),
    () => world.restore(snapshot),
    () => world.dispose(),
    () => other.defineBlock(),
    () => other.setBlock(at(0, 0, 0), 0),
    () => other.save(),
    () => new World(),
    () => World.load(save),
  ];
  for (const call of calls) {
    expect(() => world.withArrays(call)).toThrow(/outside withArrays/);
    expect(() => world.readChunk(at(0, 3, 0), call)).toThrow(/outside withArrays/);
  }
  expect(world.withArrays(() => world.withArrays(({ count }) => count) + world.bodies.length)).toBe(4);
});

test.each([
  ['memory grew', growMemory],
  ['a body was added', (world) => world.addPlayer({ position: at(0, 0, 0) })],
  ['a body was removed', (world) => world.remove(world.body(2))],
])('a view that was kept throws after %s, and new ones work', (_, change) => {
  const { world } = pair();
  const [arrays, position] = world.withArrays((lent) => [lent, lent.position]);
  const cells = world.readChunk(at(0, 3, 0), (lent) => lent);
  change(world);
  expect(() => arrays.position).toThrow(/only inside withArrays/);
  for (const view of [position, cells]) {
    expect(() => view.length).toThrow(/dead/);
    expect(() => [...view]).toThrow(/dead/);
  }
  expect(world.withArrays((lent) => lent.position[1])).toBe(64);
});

test('crawling, pitch, a mass, an impulse and a step work inside withArrays as they do outside', () => {
  const [lent, plain] = [pair(), pair()];
  const play = ({ world, player }) => {
    player.reportsEvents = true;
    return () => {
      player.steer({ crawl: true, pitch: 30 });
      player.mass = 2;
      player.applyImpulse(at(4, 6, 0));
      world.step(3);
    };
  };
  lent.world.withArrays(play(lent));
  play(plain)();
  expect([lent.world.hash(), lent.player.height]).toEqual([plain.world.hash(), 0.6]);
});

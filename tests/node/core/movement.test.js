// The rules that the vectors leave out. Each figure is worked out from the rules.
import { BodyPush, defaultRules, Physics } from 'voxstep';
import { describe, expect, test } from 'vitest';
import { at, near, setUp } from './support.js';

describe('locomotion', () => {
  const small = { width: 0.5, height: 0.4 };
  const upwards = { wish: at(3, 4, 0), speed: 5 };

  test.each([
    ['hoverer', 'air', near(1.5, 2, 0)],
    ['flyer', 'air', near(1.5, 2, 0)],
    ['flyer', 'cobweb', near(0.375, 0.5, 0)],
    ['swimmer', 'water', near(1.5, 2, 0)],
    ['swimmer', 'lava', near(0.675, 0.9, 0)],
    ['swimmer', 'air', near(1, -1.4, 0)],
    ['walker', 'water', near(2, -0.3, 0)],
  ])('a %s in %s', (locomotion, block, velocity) => {
    const { world, put, creature } = setUp();
    put(block, [0, 70, 0]);
    const body = creature([0.5, 70.2, 0.5], { ...small, locomotion });
    body.steer(upwards);
    world.step();
    expect(body).toMatchObject({
      velocity,
      inWater: ['water', 'lava'].includes(block),
      slowed: block === 'cobweb',
    });
  });

  test('a hoverer stays up, and landing does not end its flight', () => {
    const { world, creature } = setUp();
    const body = creature([0, 66, 0], { locomotion: 'hoverer' });
    world.step(20);
    expect(body.position.y).toBe(66);
    body.steer({ wish: at(0, -1, 0), speed: 4 });
    world.step(20);
    expect(body).toMatchObject({ position: near(0, 64, 0), onGround: true, flying: true });
    body.steer(upwards);
    world.step();
    expect(body.position.y).toBeCloseTo(64.1);
  });

  test('a lying creature only falls, in a box along the nearest axis, until it gets up', () => {
    const { world, creature } = setUp();
    const body = creature([0, 70, 0], { pose: 'lying', yaw: 45, velocity: at(1, 1, 1) });
    body.steer(upwards);
    world.step(30);
    expect(body.box).toEqual({ min: near(-1.65, 64, -0.3), max: near(0.15, 64.3, 0.3) });
    body.yaw = -45;
    expect(body.box).toEqual({ min: near(-0.3, 64, -0.15), max: near(0.3, 64.3, 1.65) });
    body.pose = 'standing';
    expect(body.box).toEqual({ min: near(-0.3, 64, -0.3), max: near(0.3, 65.8, 0.3) });
  });
});

describe('pushing', () => {
  function shifts(...kinds) {
    const { world, player, creature } = setUp();
    const bodies = kinds.map(([isPlayer, x, options]) => (isPlayer ? player : creature)([x, 64, 0], options));
    world.step();
    return bodies.map(({ lastMove }) => lastMove.applied);
  }

  test.each([
    ['a walker', {}, -0.075, 0.075],
    ['a swimmer', { locomotion: 'swimmer' }, -0.075, 0.075],
    ['a hoverer', { locomotion: 'hoverer' }, -0.075, 0.075],
    ['a flyer', { locomotion: 'flyer' }, 0, 0],
    ['a sleeper', { pose: 'lying' }, 0, 0],
    ['an unpushable one', { pushable: false }, -0.075, 0],
  ])('a player and %s', (_, options, ...moves) => {
    expect(shifts([true, 0], [false, 0.3, options])).toEqual(moves.map((x) => near(x, 0, 0)));
  });

  test('a player in noClip takes no part', () => {
    expect(shifts([true, 0, { mode: 'noClip' }], [true, 0.3])).toEqual([at(0, 0, 0), at(0, 0, 0)]);
  });

  test('on one spot a player parts to +x, and two of a kind part opposite ways', () => {
    expect(shifts([false, 0], [true, 0])).toEqual([near(-0.15, 0, 0), near(0.15, 0, 0)]);
    const [one, other] = shifts([false, 0], [false, 0]);
    expect([Math.hypot(one.x, one.z), other]).toEqual([expect.closeTo(0.15), near(-one.x, 0, -one.z)]);
  });

  test.each([30, 500])('a stack of %d opens into a disc', (length) => {
    const { world, creature } = setUp();
    const bodies = Array.from({ length }, () => creature([0, 64, 0]));
    world.step(100);
    const sectors = bodies.map(({ position: p }) => Math.floor((Math.atan2(p.z, p.x) / Math.PI) * 4));
    expect(new Set(sectors).size).toBe(8);
    expect(Math.max(...bodies.map(({ position: p }) => Math.hypot(p.x, p.z)))).toBeGreaterThan(
      0.2 * Math.sqrt(length),
    );
  });
});

describe('landing', () => {
  test.each([
    ['air', 7],
    ['water', 0],
  ])('with the feet in %s has a speed of %d, for one tick', (block, speed) => {
    const { world, put, player } = setUp();
    put(block, [0, 64, 0]);
    const body = player([0.5, 65, 0.5]);
    const speeds = Array.from({ length: 20 }, () => (world.step(), body.landingSpeed));
    expect([body.onGround, speeds.filter(Boolean)]).toEqual([true, speed ? [expect.closeTo(speed)] : []]);
  });
});

describe('bounds', () => {
  test('a body stops sinking 256 below the world, without being on the ground', () => {
    const { world, player } = setUp({ minY: -64 });
    const body = player([0, -70, 0]);
    world.step(200);
    expect(body).toMatchObject({ position: at(0, -320, 0), velocity: at(0, 0, 0), onGround: false });
  });

  test("feet stay within the world's sides", () => {
    const { world, player } = setUp();
    const body = player([30_000_010, 300, -29_999_995], { mode: 'noClip' });
    body.steer({ forward: 1, yaw: 45 });
    world.step(40);
    expect(body).toMatchObject({ position: at(30_000_015.5, 300, -29_999_999.5), velocity: at(0, 0, 0) });
  });
});

describe('rules', () => {
  test('are overridden one by one, and zero is a value', () => {
    const { world, player } = setUp({ rules: { gravity: 0, walkSpeed: 10, airAcceleration: 1000 } });
    const body = player([0, 70, 0]);
    body.steer({ forward: 1 });
    world.step(20);
    expect(body.position).toEqual(near(0, 70, -10));
    world.setRules({ gravity: 10, playerHeight: 1 });
    world.step();
    expect([body.velocity.y, body.height, world.rules.walkSpeed, defaultRules.gravity]).toEqual([
      -0.5, 1, 10, 28,
    ]);
    expect(Object.isFrozen(world.rules)).toBe(true);
  });

  test.each([
    [{}, 20, 1.23],
    [{ tickRate: 60 }, 60, 1.23],
    [{ tickDuration: 1 / 60 }, 60, 1.23],
    [{ tickRate: 60, jumpTickRate: 0 }, 60, 1.37],
  ])('with %o there are %d ticks a second, and a jump peaks at %d m', (rules, rate, peak) => {
    const { world, player } = setUp({ rules });
    expect([world.rules.tickRate, world.rules.tickDuration]).toEqual([rate, 1 / rate]);
    const body = player([0, 64, 0], { onGround: true });
    body.steer({ jump: true });
    const heights = Array.from({ length: rate }, () => (world.step(), body.position.y - 64));
    expect(Math.max(...heights)).toBeCloseTo(peak);
  });

  test('reach the functions that have no world', () => {
    const changes = {
      sneakEyeHeight: 1,
      lyingPivot: 0.5,
      grippingSlipperiness: 0.1,
      playerSpeed: 1,
      playerWidth: 2,
    };
    const { rules } = setUp({ rules: changes }).world;
    const origin = at(0, 0, 0);
    expect([
      Physics.eyeHeight(true, rules),
      Physics.lyingBoxAt(origin, 0, 1, 2, rules).min.z,
      Physics.slideKeep(0.5, 0.5, 0.05, rules),
      BodyPush.playerVelocity(at(5, 0, 0), rules).x,
      BodyPush.player(origin, rules).halfWidth,
    ]).toEqual([1, -0.5, 0.25, 1, 1]);
  });

  test('sine and cosine are exact at right angles', () => {
    const angles = [0, 90, 180, -90, 360_000_270];
    expect(angles.map(Physics.sinDegrees)).toEqual([0, 1, 0, -1, -1]);
    expect(angles.map(Physics.cosDegrees)).toEqual([1, 0, -1, 0, 0]);
  });
});

describe('unstick', () => {
  test('goes sideways when there is no room above', () => {
    const { put, player } = setUp();
    put('stone', [1, 64, -9], [9, 99, 9]);
    const body = player([0.9, 64, 0.5]);
    expect([body.unstick(), body.position]).toEqual([true, near(0.7, 64, 0.5)]);
  });

  test('finds a pocket that lies on no axis', () => {
    const { put, player } = setUp();
    put('stone', [-30, 30, -30], [30, 99, 30]);
    put('air', [3, 60, 5], [3, 61, 5]);
    const body = player([0.5, 64, 0.5]);
    expect([body.unstick(), body.position]).toEqual([true, near(3.3, 60.2, 5.3)]);
  });

  test('leaves a free body alone, and one that has nowhere to go', () => {
    const { player } = setUp();
    const [free, buried] = [player([0.1, 64, 0.2]), player([500, 64, 500])];
    expect([free.unstick(), free.position]).toEqual([true, at(0.1, 64, 0.2)]);
    expect([buried.unstick(), buried.position]).toEqual([false, at(500, 64, 500)]);
  });
});

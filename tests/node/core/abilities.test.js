import { describe, expect, test } from 'vitest';
import { at, near, setUp, trace } from './support.js';

const east = { forward: 1, yaw: 90 };

/** Holds jump in the ticks that `presses` marks with a J, and gives the ticks in which the player took off. */
function takeOffs(world, body, presses, controls) {
  return [...presses].flatMap((key, tick) => {
    const before = body.velocity.y;
    body.steer({ ...controls, jump: key === 'J' });
    world.step();
    return body.velocity.y > Math.max(before, 0) ? [tick] : [];
  });
}

describe.each(['the world', 'the body'])('with constants of %s', (owner) => {
  function start(rules, position = [0, 64, 0]) {
    const scene = setUp(owner === 'the world' ? { rules } : {});
    return {
      ...scene,
      body: scene.player(position, { onGround: true, ...(owner === 'the body' && { rules }) }),
    };
  }

  test('airJumps gives so many more jumps, each on a fresh press, until it lands', () => {
    const { world, body } = start({ airJumps: 2 });
    expect(takeOffs(world, body, 'JJJJ.JJ.J.J.J')).toEqual([0, 5, 8]);
    world.step(60);
    body.steer();
    world.step(40);
    expect(takeOffs(world, body, 'J.J.J.J')).toEqual([0, 2, 4]);
  });

  test('jumpGrace lets a jump count after a ledge, once', () => {
    const jumpAfter = (ticks, rules, presses = 'J.J') => {
      const { world, put, body } = start(rules, [0.5, 81, 0.5]);
      put('stone', [0, 80, 0]);
      body.steer(east);
      while (body.onGround) world.step();
      world.step(ticks);
      return takeOffs(world, body, presses, east);
    };
    expect([0, 3, 4].map((ticks) => jumpAfter(ticks, { jumpGrace: 0.2 }))).toEqual([[0], [0], []]);
    expect(jumpAfter(0, { jumpGrace: 0 })).toEqual([]);
    expect([1, 2].map((ticks) => jumpAfter(ticks, {}))).toEqual([[0], []]);
    expect(jumpAfter(1, { jumpGrace: 0.2, airJumps: 1 }, 'J.J.J')).toEqual([0, 2]);
    const { world, body } = start({ jumpGrace: 5 });
    expect(takeOffs(world, body, 'J.J.J....J')).toEqual([0]);
  });

  test.each([4.3, 9])(
    'stepDownHeight keeps a walker at %d m/s on stairs, and not on a cliff',
    (walkSpeed) => {
      const ticksInAir = (stepDownHeight) => {
        const { world, put, body } = start({ stepDownHeight, walkSpeed }, [-20.2, 104, 0.5]);
        put('stone', [-21, 103, 0]);
        for (let i = 0; i < 40; i++) put('stairsWest', [i - 20, 103 - i, 0]);
        body.steer(east);
        return trace(world, 80, () => body.onGround).filter((onGround) => !onGround).length;
      };
      expect(ticksInAir(0)).toBeGreaterThan(60);
      expect(ticksInAir(0.5)).toBe(0);
      expect(ticksInAir(0.4)).toBeGreaterThan(40);
    },
  );

  test('stepDownHeight does not hold back a jump', () => {
    const { world, body } = start({ stepDownHeight: 2 });
    body.steer({ jump: true });
    expect(Math.max(...trace(world, 12, () => body.position.y))).toBeCloseTo(65.23);
  });

  test.each([
    [0, 'carpet', 1.7],
    [0.5, 'carpet', 6.7],
    [0.5, 'slab', 6.7],
    [0.5, 'stone', 1.7],
  ])(
    'with a waterStepHeight of %d, a %s on the bottom lets a walker get to x = %d',
    (waterStepHeight, block, x) => {
      const { world, put, body } = start({ waterStepHeight });
      put('water', [-3, 64, -3], [9, 70, 3]);
      put(block, [2, 64, -3], [4, 64, 3]);
      put('stone', [7, 64, -3], [7, 70, 3]);
      body.steer(east);
      world.step(100);
      expect(body.position.x).toBeCloseTo(x);
    },
  );

  test('diveSpeed takes a sneaker down, also one that floats', () => {
    for (const buoyancy of [0, 2]) {
      const { world, put, body } = start({ diveSpeed: 5, buoyancy }, [0, 90, 0]);
      put('water', [-3, 64, -3], [3, 90, 3]);
      body.steer({ sneak: true });
      world.step(30);
      expect(body.velocity.y).toBeCloseTo(-5);
    }
  });

  test('a player crawls through a gap, and stands up only where there is room', () => {
    const { world, put, body } = start({});
    put('stone', [1, 65, -3], [3, 67, 3]);
    body.steer({ ...east, crawl: true, sprint: true });
    world.step(20);
    expect([body.position, body.height, body.crawling]).toEqual([near(1.3, 64, 0), 0.6, true]);
    expect(body.eyeHeight).toBeLessThan(0.6);
    body.steer(east);
    world.step(20);
    expect([body.position, body.height, body.crawling]).toEqual([near(2.6, 64, 0), 0.6, true]);
    trace(world, 40, () => expect(world.overlapsBlocks(body.box)).toBe(false));
    expect([body.height, body.crawling, body.eyeHeight, body.velocity.x]).toEqual([1.8, false, 1.62, 4.3]);
  });

  test('sneakHeight gets a sneaker under a slab, where it stays low', () => {
    const { world, put, body } = start({ sneakHeight: 1.5, crawlHeight: 0.9, crawlSpeed: 2 });
    put('topSlab', [1, 65, -3], [9, 65, 3]);
    body.steer({ ...east, sneak: true });
    world.step(20);
    body.steer();
    world.step(20);
    expect(body).toMatchObject({ position: near(1.3, 64, 0), height: 1.5, crouching: true, eyeHeight: 1.27 });
    body.steer({ ...east, crawl: true });
    world.step(20);
    expect([body.position.x, body.height]).toEqual([expect.closeTo(3.3), 0.9]);
    body.steer();
    world.step(20);
    expect(body.height).toBe(1.5);
    put('air', [1, 65, -3], [9, 65, 3]);
    world.step();
    expect([body.height, body.crouching]).toEqual([1.8, false]);
  });
});

describe('buoyancy', () => {
  const sizes = [0.05, 0.25, 0.6, 1.8, 4];

  function inLake(height, y, rules, tickRate = 20) {
    const scene = setUp({ rules: { tickRate } });
    scene.put('water', [-30, 64, -9], [30, 99, 9]);
    return { ...scene, body: scene.creature([0, y, 0], { width: Math.min(height, 2), height, rules }) };
  }

  test.each(sizes)('of 1 lets a body %d m high hover', (height) => {
    const { world, body } = inLake(height, 80, { buoyancy: 1 });
    world.step(200);
    expect(body.position.y).toBe(80);
    body.applyImpulse(at(0, -2, 0));
    world.step(200);
    expect(body.velocity.y).toBeCloseTo(0);
  });

  test.each(sizes)(
    'of 2 floats a body %d m high half sunk, and it bobs less than 2 cm after 5 s',
    (height) => {
      for (const tickRate of [20, 60]) {
        for (const y of [100, 102, 99.5 - height]) {
          const { world, body } = inLake(height, y, { buoyancy: 2 }, tickRate);
          world.step(5 * tickRate);
          const heights = trace(world, 3 * tickRate, () => body.position.y + height / 2 - 100);
          expect(Math.max(...heights.map(Math.abs)), `from ${y} at ${tickRate}`).toBeLessThan(0.02);
        }
      }
    },
  );

  test('lets a boat coast, where a swimmer stops', () => {
    const coasted = (slideDrag) => {
      const { world, body } = inLake(0.6, 99.7, { buoyancy: 2 });
      body.steer({ wish: at(1, 0, 0), speed: 5, slideDrag });
      world.step(100);
      const { x } = body.position;
      body.position = { ...body.position, x: 0 };
      body.steer({ slideDrag });
      world.step(300);
      expect([x > 15, body.velocity.x]).toEqual([true, expect.closeTo(0)]);
      return body.position.x;
    };
    expect(coasted(undefined)).toBeLessThan(0.5);
    expect(coasted(1)).toBeGreaterThan(5);
  });

  test('keeps a boat in the water at a level bank', () => {
    const { world, put, body } = inLake(0.6, 99.7, { buoyancy: 2 });
    put('stone', [3, 99, -9], [9, 99, 9]);
    body.steer({ wish: at(1, 0, 0), speed: 5, slideDrag: 1 });
    world.step(100);
    expect(body.position).toEqual(near(2.7, 99.7, 0));
  });

  test('lets a floating player climb out at a level bank', () => {
    const { world, put, player } = inLake(0.6, 70, {});
    put('stone', [3, 99, -9], [19, 99, 9]);
    const body = player([0, 99, 0], { rules: { buoyancy: 2 } });
    body.steer({ ...east, jump: true });
    world.step(60);
    expect(body.position.x).toBeGreaterThan(4);
  });
});

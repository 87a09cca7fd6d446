import { describe, expect, test } from 'vitest';
import { at, eventsOf, near, offset, seeded, setUp, trace } from './support.js';

const east = { forward: 1, yaw: 90 };
const directions = [at(1, 0, 0), at(0, 0, -1), at(0, 1, 0), at(0, -1, 0), at(-0.6, 0.48, 0.64)];
const times = ({ x, y, z }, factor) => at(x * factor, y * factor, z * factor);

/** High above the world, where there is only air: a deck whose top is y = 2001, with a player on it. */
function onDeck(settings, rules) {
  const scene = setUp({ rules });
  const deck = scene.platform([0, 2000, 0], [4, 1, 4], settings);
  const body = scene.player([0, 2001, 0], { onGround: true, reportsEvents: true });
  return { ...scene, deck, body };
}

describe('a platform', () => {
  test('is a body with a size, a block and a box', () => {
    const { world, platform } = setUp();
    const deck = platform([1, 70, 2], [4, 0.5, 2], { block: world.blockId('ice') });
    expect(deck).toMatchObject({ kind: 'platform', size: at(4, 0.5, 2), block: world.blockId('ice') });
    expect(deck.box).toEqual({ min: at(-1, 70, 1), max: at(3, 70.5, 3) });
    expect([world.bodies[0], world.body(deck.id)].every((body) => body === deck)).toBe(true);
    world.step(20);
    expect([deck.position, deck.route]).toEqual([at(1, 70, 2), null]);
  });

  test('is stopped by no block and no other platform', () => {
    const { world, platform } = setUp();
    platform([0, 66, 0], [4, 1, 4]);
    const deck = platform([0, 70, 0], [2, 1, 2], { velocity: at(0, -10, 0) });
    world.step(20);
    expect([deck.position, deck.velocity]).toEqual([near(0, 60, 0), at(0, -10, 0)]);
  });

  test.each([20, 60, 7])('goes round its route for ever and waits at each point, at %d ticks', (tickRate) => {
    const { world, platform } = setUp({ rules: { tickRate } });
    const route = { points: [at(0, 70, 0), at(4, 70, 0), at(4, 73, 0)], speed: 1, wait: 2 };
    const deck = platform([0, 70, 0], [1, 1, 1], { route });
    expect(deck.route).toEqual(route);
    const eachSecond = () => Array.from({ length: 18 }, () => (world.step(tickRate), deck.position));
    const xs = [0, 0, 1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 3.2, 2.4, 1.6, 0.8, 0];
    const ys = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 3, 3, 2.4, 1.8, 1.2, 0.6, 0];
    const round = xs.map((x, i) => near(x, 70 + ys[i], 0));
    expect(eachSecond()).toEqual(round);
    world.step(100 * 18 * tickRate);
    expect(eachSecond()).toEqual(round);
  });

  test('keeps its speed on a route that is shorter than one tick', () => {
    const { world, platform } = setUp();
    const deck = platform([0, 70, 0], [1, 1, 1], {
      route: { points: [at(0, 70, 0), at(1, 70, 0)], speed: 25 },
    });
    expect(trace(world, 4, () => deck.position.x)).toEqual(
      [0.75, 0.5, 0.25, 1].map((x) => expect.closeTo(x)),
    );
  });

  test('leaves its route for a velocity, and stops for no route', () => {
    const { world, platform } = setUp();
    const route = { points: [at(9, 70, 0)], speed: 2 };
    const deck = platform([0, 70, 0], [1, 1, 1], { route });
    world.step(20);
    expect(deck.velocity).toEqual(near(2, 0, 0));
    deck.velocity = at(0, 1, 0);
    world.step(20);
    expect([deck.route, deck.position]).toEqual([null, near(2, 71, 0)]);
    deck.route = route;
    world.step(200);
    expect([deck.position, deck.velocity]).toEqual([at(9, 70, 0), at(0, 0, 0)]);
    deck.route = { points: [at(0, 70, 0)], speed: 1 };
    world.step(20);
    deck.route = null;
    world.step(20);
    expect(deck.position).toEqual(near(8, 70, 0));
  });
});

describe('a platform at rest is as blocks are', () => {
  test.each([
    ['a slab', 'slab', 64, 0.5],
    ['a wall', 'stone', 64, 1],
    ['a beam', 'stone', 66, 1],
  ])('for random controls around %s', (_, block, y, height) => {
    const [built, placed] = [setUp(), setUp()];
    built.put(block, [-2, y, -2], [1, y, 1]);
    placed.platform([0, y, 0], [4, height, 4], { block: placed.world.blockId(block) });
    const bodies = [built, placed].map(({ player }) => player([3, 64, 0.2]));
    const random = seeded(y + height * 10);
    for (let turn = 0; turn < 150; turn++) {
      const { x, z } = bodies[0].position;
      const yaw = (Math.atan2(-x, z) * 180) / Math.PI + random(-120, 120);
      const controls = { forward: 1, yaw, jump: random(0, 1) < 0.3, sneak: random(0, 1) < 0.3 };
      for (const body of bodies) body.steer(controls);
      for (const { world } of [built, placed]) world.step(9);
      const { position } = bodies[0];
      expect(bodies[1].position).toEqual(near(position.x, position.y, position.z));
      expect(bodies[1].onGround).toBe(bodies[0].onGround);
    }
  });

  test.each(['ice', 'mud'])('for a walk on %s', (block) => {
    const [built, placed] = [setUp({ floor: block }), setUp()];
    placed.platform([0, 64, 0], [16, 1, 16], { block: placed.world.blockId(block) });
    const paths = [built, placed].map(({ world, player }, lift) => {
      const body = player([0, 64 + lift, 0], { onGround: true });
      body.steer(east);
      return trace(world, 20, () => body.position.x);
    });
    expect(paths[1]).toEqual(paths[0]);
    expect(paths[1].at(-1)).toBeLessThan(3);
  });

  test('for rays, canPlace and unstick', () => {
    const { world, platform, player } = setUp();
    const deck = platform([0, 70, 0], [4, 1, 4]);
    const hit = world.raycast(at(0.5, 80, 0.5), at(0, -1, 0), 30);
    expect(hit).toMatchObject({ point: at(0.5, 71, 0.5), normal: at(0, 1, 0), distance: 9 });
    expect(hit.platform).toBe(deck);
    expect(world.raycast(at(2.5, 80, 0.5), at(0, -1, 0), 30).platform).toBeUndefined();
    expect([70, 71].map((y) => world.canPlace(at(1, y, 1), 1))).toEqual([false, true]);
    const body = player([0, 70.6, 0]);
    expect([body.unstick(), body.position]).toEqual([true, near(0, 71, 0)]);
  });

  test('and hides the bodies behind it from a ray for one group', () => {
    const { world, platform, creature } = setUp();
    platform([3, 64, 0], [1, 4, 4]);
    const target = creature([6, 64, 0], { groups: 2 });
    const cast = (settings) => world.raycastBodies(at(0, 65, 0), at(1, 0, 0), 20, { groups: 2, ...settings });
    expect(cast()).toBeNull();
    expect(cast({ throughBlocks: true }).body).toBe(target);
  });
});

describe('a body on top', () => {
  test.each([0.001, 1, 7, 60, 1000])('moves with it and stays on the ground at %d m/s', (speed) => {
    for (const direction of directions) {
      const { world, deck, body, creature } = onDeck({ velocity: times(direction, speed) });
      const atRim = creature([2.29, 2001, -2.29], { onGround: true });
      const lying = creature([-1, 2001, 1], { pose: 'lying' });
      trace(world, 20, () => {
        expect(offset(deck.position, body.position)).toEqual(near(0, 1, 0));
        expect(offset(deck.position, atRim.position)).toEqual(near(2.29, 1, -2.29));
        expect(offset(deck.position, lying.position)).toEqual(near(-1, 1, 1));
        expect([body.ground?.platform === deck, atRim.onGround, world.events]).toEqual([true, true, []]);
      });
      const { x, y, z } = times(direction, speed / 20);
      expect(body.lastMove.applied).toEqual(near(x, y, z));
    }
  });

  test.each([2, 33, 1000])('stays on when it turns round at %d m/s', (speed) => {
    for (const direction of directions) {
      const { x, y, z } = times(direction, speed * 0.37);
      const { world, deck, body } = onDeck({
        route: { points: [at(x, 2000 + y, z), at(0, 2000, 0)], speed },
      });
      trace(world, 60, () => {
        expect([offset(deck.position, body.position), body.onGround]).toEqual([near(0, 1, 0), true]);
        expect(world.events).toEqual([]);
      });
    }
  });

  test('is woken by a platform that starts, and falls when it is removed', () => {
    const { world, deck, body } = onDeck();
    world.step(50);
    deck.velocity = at(1, 1, 0);
    world.step(20);
    expect(body.position).toEqual(near(1, 2002, 0));
    deck.velocity = at(0, 0, 0);
    world.step(50);
    world.remove(deck);
    world.step();
    expect([body.onGround, body.ground]).toEqual([false, null]);
  });

  test.each([3, 40])('walks, sneaks to the edge and jumps as on still ground, at %d m/s', (speed) => {
    const play = (velocity) => {
      const { world, deck, body } = onDeck({ velocity });
      return [
        [east, 5],
        [{ jump: true }, 1],
        [{}, 20],
        [{ forward: 1, yaw: 120, sneak: true }, 100],
      ].map(([controls, ticks]) => {
        body.steer(controls);
        world.step(ticks);
        return [offset(deck.position, body.position), body.onGround];
      });
    };
    const still = play(at(0, 0, 0));
    expect(still.at(-1)).toEqual([at(expect.closeTo(2.28, 1), 1, expect.closeTo(2.28, 1)), true]);
    for (const direction of directions)
      expect(play(times(direction, speed))).toEqual(still.map(([{ x, y, z }, on]) => [near(x, y, z), on]));
  });

  test('stays put on an icy platform that starts and stops', () => {
    const { world, deck, body } = onDeck();
    deck.block = world.blockId('ice');
    for (const speed of [5, -9, 0]) {
      deck.velocity = at(speed, 0, 0);
      world.step(10);
      expect(offset(deck.position, body.position)).toEqual(near(0, 1, 0));
    }
  });

  test.each([
    ['by a jump', { jump: true }, 0],
    ['over the edge', { forward: 1, yaw: 0 }, 12],
  ])("keeps the platform's velocity when it leaves %s", (_, controls, ticks) => {
    const { world, body } = onDeck({ velocity: at(10, 0, 0) });
    body.steer(controls);
    world.step(ticks + 5);
    expect([body.onGround, body.velocity.x]).toEqual([false, expect.closeTo(10)]);
  });

  test('is thrown by a lift that it jumps from', () => {
    const { world, body } = onDeck({ velocity: at(0, 10, 0) });
    body.steer({ jump: true });
    world.step();
    expect(body.velocity.y).toBeCloseTo(10 + 9 - 1.4);
  });

  test('lands on it at the speed between the two', () => {
    for (const rise of [-5, 0, 5]) {
      const { world, body } = onDeck({ velocity: at(0, rise, 0) });
      body.steer({ jump: true });
      world.step();
      body.steer();
      expect(eventsOf(world, 30)).toMatchObject([{ type: 'land', speed: expect.closeTo(7.8) }]);
    }
  });

  test('is scraped off by a wall, and set down on a floor', () => {
    const { world, put, platform, player } = setUp();
    put('stone', [4, 67, -9], [4, 72, -1]);
    platform([0, 66, -4], [2, 1, 2], { velocity: at(3, 0, 0) });
    platform([0, 66, 4], [2, 1, 2], { velocity: at(0, -3, 0) });
    const bodies = [-4, 4].map((z) => player([0, 67, z], { onGround: true }));
    trace(world, 80, () => expect(bodies.some(({ box }) => world.overlapsBlocks(box))).toBe(false));
    expect([bodies[0].position.y, bodies[1].position]).toEqual([64, near(0, 64, 4)]);
    expect(bodies[1].ground).toEqual({ cell: at(0, 63, 4) });
  });

  test('is picked up by a lift that rises out of the floor', () => {
    for (const speed of [0.5, 4, 100]) {
      const { world, platform, player } = setUp();
      const body = player([0.5, 64, 0.5], { reportsEvents: true });
      world.step(20);
      const deck = platform([0, 62.3, 0], [4, 1, 4], { velocity: at(0, speed, 0) });
      expect(eventsOf(world, 60, 'crush')).toEqual([]);
      expect([offset(deck.position, body.position), body.onGround]).toEqual([near(0.5, 1, 0.5), true]);
    }
  });

  test('walks across from one platform to the next as they move together', () => {
    const { world, deck, body, platform } = onDeck({ velocity: at(6, 2, 3) });
    const next = platform([4, 2000, 0], [4, 1, 4], { velocity: deck.velocity });
    body.steer(east);
    expect(eventsOf(world, 20)).toEqual([]);
    expect([offset(deck.position, body.position), body.ground.platform === next]).toEqual([
      near(4.3, 1, 0),
      true,
    ]);
  });

  test('is held by the walls and the roof of a cabin made of platforms', () => {
    for (const direction of directions) {
      const velocity = times(direction, 30);
      const { world, deck, body, platform } = onDeck({ velocity });
      platform([1.5, 2001, 0], [1, 2, 4], { velocity });
      platform([0, 2003, 0], [4, 1, 4], { velocity });
      body.steer(east);
      expect(eventsOf(world, 10)).toEqual([]);
      expect(offset(deck.position, body.position)).toEqual(near(0.7, 1, 0));
      body.steer({ jump: true });
      world.step();
      body.steer();
      expect(eventsOf(world, 20).map(({ type }) => type)).toEqual(['land']);
      expect(offset(deck.position, body.position)).toEqual(near(0.7, 1, 0));
    }
  });
});

test.each([-2, 0, 2])('a walker steps onto a low platform that moves at %d m/s', (speed) => {
  const { world, platform, player } = setUp();
  const deck = platform([6, 64, 0], [8, 0.5, 4], { velocity: at(speed, 0, 0) });
  const body = player([0, 64, 0], { onGround: true });
  body.steer(east);
  world.step(25);
  expect([body.position.y, body.ground.platform === deck]).toEqual([64.5, true]);
});

test.each([0, 5, 50, 900])('a falling body is caught by a thin lift that rises at %d m/s', (speed) => {
  const { world, platform, player } = setUp();
  const deck = platform([0, 2000, 0], [2, 0.01, 2], { velocity: at(0, speed, 0) });
  const body = player([0, 2020, 0], { velocity: at(0, -60, 0), reportsEvents: true });
  expect(eventsOf(world, 20)).toMatchObject([{ type: 'land', speed: expect.closeTo(60 + speed) }]);
  expect(offset(deck.position, body.position)).toEqual(near(0, 0.01, 0));
});

describe('its sides and underside', () => {
  test.each([0.5, 4, 100])('shove a body at %d m/s, whichever way that walks', (speed) => {
    for (const controls of [{}, { forward: 1, yaw: 270 }, { jump: true }]) {
      const { world, platform, player } = setUp();
      const wall = platform([-20.5, 64, 0], [0.2, 4, 4], { velocity: at(speed, 0, 0) });
      const body = player([-20, 64, 0], { reportsEvents: true });
      body.steer(controls);
      expect(eventsOf(world, 8, 'crush')).toEqual([]);
      expect(offset(wall.position, body.position).x).toBeCloseTo(0.4);
    }
  });

  test('shove a flyer down, and a sleeper along', () => {
    const { world, platform, creature } = setUp();
    const [flyer, idle] = [creature([0, 80, 0], { locomotion: 'flyer' }), creature([0, 64, 10])];
    world.step(20);
    platform([0, 83, 0], [2, 1, 2], { velocity: at(0, -5, 0) });
    platform([-9, 64, 10], [2, 2, 2], { velocity: at(10, 0, 0) });
    world.step(20);
    expect([flyer.position, idle.position]).toEqual([near(0, 76.2, 0), near(2.3, 64, 10)]);
  });

  test.each([1, 10, 200])(
    'pass through a body with no room left, which gets one crush, at %d m/s',
    (speed) => {
      const { world, put, platform, player } = setUp();
      put('stone', [2, 64, -2], [2, 67, 2]);
      put('stone', [-2, 70, 18], [2, 70, 22]);
      const bodies = [
        player([0, 64, 0], { reportsEvents: true }),
        player([0, 64, 10], { reportsEvents: true }),
        player([0, 67, 20], { reportsEvents: true, onGround: true }),
      ];
      const platforms = [
        platform([-2, 64, 0], [1, 3, 3], { velocity: at(speed, 0, 0) }),
        platform([0, 68, 10], [3, 1, 3], { velocity: at(0, -speed, 0) }),
        platform([0, 66, 20], [3, 1, 3], { velocity: at(0, speed, 0) }),
      ];
      const crushes = trace(world, 160, () => {
        expect(bodies.some(({ box }) => world.overlapsBlocks(box))).toBe(false);
        return world.events
          .filter(({ type }) => type === 'crush')
          .map(({ body, other }) => [body.id, other.id]);
      });
      expect(crushes.flat().sort()).toEqual(bodies.map(({ id }, i) => [id, platforms[i].id]));
      expect(bodies.map(({ position }) => position)).toEqual([
        near(1.7, 64, 0),
        near(0, 64, 10),
        near(0, 64, 20),
      ]);
    },
  );

  test('crush a body between two platforms', () => {
    const { world, platform, player } = setUp();
    const body = player([0, 64, 0], { reportsEvents: true });
    platform([-2, 64, 0], [1, 3, 3], { velocity: at(2, 0, 0) });
    platform([2, 64, 0], [1, 3, 3], { velocity: at(-2, 0, 0) });
    expect(eventsOf(world, 14, 'crush').length).toBeGreaterThan(0);
    expect(body.position.y).toBe(64);
  });

  test.each([1, 2, 3, 4])('never put a body into a block, in random world %d', (seed) => {
    const { world, put, platform, creature } = setUp();
    const random = seeded(seed);
    const spot = (low, high) => [random(-6, 6), random(low, high), random(-6, 6)];
    for (let i = 0; i < 60; i++) put(i % 3 ? 'stone' : 'slab', spot(64, 69).map(Math.floor));
    for (let i = 0; i < 8; i++) {
      const route = { points: [0, 1, 2].map(() => at(...spot(61, 69))), speed: random(1, 6) ** 2 };
      platform(spot(62, 68), [random(1, 5), random(0.1, 2), random(1, 5)], { route });
    }
    const bodies = Array.from({ length: 20 }, () => creature(spot(71, 75), { width: random(0.3, 1.5) }));
    const stuck = trace(world, 400, (tick) => {
      const body = bodies[tick % 20];
      const { x, z } = body.position;
      body.steer({ wish: at(-x, 0, -z), speed: 3, jump: tick % 3 === 0, keepsToEdges: tick % 7 === 0 });
      return bodies.filter(({ box }) => world.overlapsBlocks(box)).length;
    });
    expect(Math.max(...stuck)).toBe(0);
  });
});

test.each([
  ['is solid', { solid: true }, (world, place) => place()],
  ['is there while the arrays are lent', {}, (world, place) => world.withArrays(place)],
])('a platform that is put elsewhere takes all along, also past a rider that %s', (_, options, run) => {
  const { world, platform, creature } = setUp();
  const deck = platform([0, 2000, 0], [8, 1, 8]);
  const [horse, rider] = [{}, options].map((more) => creature([0, 2001, 0], { onGround: true, ...more }));
  rider.mount(horse, { seat: at(0, 2, 0) });
  const other = creature([2, 2001, 2], { onGround: true });
  run(world, () => (deck.position = at(1, 2000, 0)));
  expect([horse, rider, other].map(({ position }) => position.x)).toEqual([1, 1, 3]);
});

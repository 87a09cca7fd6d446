// What a player expects with no setting, over sizes, tick rates and directions.
import { describe, expect, test } from 'vitest';
import { at, seeded, setUp, trace } from './support.js';

const low = (height, more) => ({ boxes: [[0, 0, 0, 1, height, 1]], ...more });
const range = (count) => [...Array(count).keys()];

/** `ahead` and `place` are for a way that starts in cell 0, 0 and leads along `yaw`. */
function stage(tickRate, yaw, rules) {
  const scene = setUp({ rules: { tickRate, ...rules } });
  const { world } = scene;
  const [dx, dz] = [Math.sin, (angle) => -Math.cos(angle)].map(
    (of) => Math.round(of((yaw * Math.PI) / 180)) + 0,
  );
  const fill = (block, from, to = from, side = 0) => {
    const [a, b] = [from, to].map(([along, y]) => at(dx * along, y, dz * along));
    const corner = (pick, by) =>
      at(pick(a.x, b.x) + by * dz * dz, pick(a.y, b.y), pick(a.z, b.z) + by * dx * dx);
    world.fill(corner(Math.min, -side), corner(Math.max, side), block ? world.defineBlock(block) : 0);
  };
  const watch = (seconds, read = () => {}) => trace(world, Math.round(seconds * tickRate), read);
  return {
    ...scene,
    fill,
    watch,
    place: (along, y) => [0.5 + dx * along, y, 0.5 + dz * along],
    way: (speed, y = 0) => at(dx * speed, y, dz * speed),
    ahead: ({ position }) => (position.x - 0.5) * dx + (position.z - 0.5) * dz,
    peak: (body, seconds) => Math.max(...watch(seconds, () => body.position.y)),
    tap(body) {
      body.steer({ jump: true });
      world.step();
      body.steer({});
    },
  };
}

describe.each([
  [20, 90],
  [60, 0],
  [30, 270],
  [10, 180],
])('at %d ticks a second and a yaw of %d', (tickRate, yaw) => {
  test.each([false, true])('a walker keeps to the ground down half steps (sprint: %s)', (sprint) => {
    const { fill, player, place, watch } = stage(tickRate, yaw);
    for (const i of range(12)) fill(low(i % 2 ? 0.5 : 1), [i, 69 - (i >> 1)]);
    const body = player(place(0, 70));
    body.steer({ forward: 1, yaw, sprint });
    expect(watch(4, () => body.onGround)).not.toContain(false);
    expect(body.position.y).toBe(64);
  });

  test.each([1 / 16, 3 / 16, 0.3, 0.5])(
    'a step of %d m is taken under a lintel, and under water',
    (height) => {
      for (const wet of [false, true]) {
        const { fill, creature, place, way, watch, ahead } = stage(tickRate, yaw);
        if (wet) fill({ liquid: true }, [-1, 64], [9, 67], 1);
        fill(low(height, { liquid: wet }), [2, 64]);
        fill({}, [2, 66]);
        const body = creature(place(0, 64), { height: 1.99 - height });
        body.steer({ wish: way(1), speed: 3 });
        watch(2);
        expect(ahead(body)).toBeGreaterThan(3);
      }
    },
  );

  test.each([0.25, 0.9])('a slider %d m wide goes over the rim of ice', (width) => {
    const { fill, creature, place, way, watch } = stage(tickRate, yaw);
    fill({ slipperiness: 0.98 }, [-4, 64], [0, 64]);
    const body = creature(place(0, 65), { width, velocity: way(4) });
    watch(2);
    expect(body.position.y).toBe(64);
  });

  test.each([1e-5, 0.001, 0.2, 0.5, 0.9])('feet %d m inside the floor come to stand on it', (depth) => {
    const { player, creature, watch } = stage(tickRate, yaw);
    const bodies = [player([0, 64 - depth, 0]), creature([5, 64 - depth, 5], { width: 0.25, height: 0.25 })];
    bodies.push(creature([-5, 64 - depth, 5], { width: 2.5, height: 3, velocity: at(0, -30, 0) }));
    watch(0.5);
    expect(bodies.map(({ position }) => position.y)).toEqual([64, 64, 64]);
  });

  test.each([64, 65])('a block that appears at y = %d in a body at rest does not hold it', (y) => {
    const { world, fill, player, creature, place, watch } = stage(tickRate, yaw);
    const bodies = [player(place(0, 64)), creature(place(4, 64), { width: 0.9, height: 1.4 })];
    watch(1);
    fill({}, [0, y], [4, y]);
    watch(0.5);
    for (const { box, position } of bodies)
      expect([world.overlapsBlocks(box), position.y >= 64]).toEqual([false, true]);
  });

  test.each([
    ['inWater', { liquid: true }],
    ['slowed', { boxes: [], slowdown: 0.25 }],
    ['climbing', { boxes: [], climbable: true }],
  ])('no speed skips being %s', (flag, block) => {
    const { fill, creature, place, way, watch } = stage(tickRate, yaw, {
      gravity: 0,
      terminalVelocity: 1000,
    });
    fill(block, [0, 80]);
    fill(block, [9, 100]);
    const random = seeded(tickRate);
    const small = { width: 0.1, height: 0.1, groups: 0 };
    const bodies = range(20).flatMap(() => [
      creature(place(0, random(85, 90)), { ...small, velocity: way(0, -random(20, 900)) }),
      creature(place(random(0, 3), 100.2), { ...small, velocity: way(random(20, 900)) }),
    ]);
    const seen = watch(1, () => bodies.map((body) => body[flag]));
    expect(bodies.filter((_, i) => !seen.some((flags) => flags[i]))).toEqual([]);
  });

  test.each([25, 60, 400])('a diagonal at %d m/s meets a pillar', (speed) => {
    const { put, creature, watch } = stage(tickRate, yaw);
    put('stone', [0, 64, 0], [0, 80, 0]);
    const [x, z] = [yaw < 180 ? 1 : -1, yaw % 180 ? 1 : -1];
    const birds = range(30).map((i) => {
      const start = [0.5 - x * (5 + i / 20), 70, 0.5 - z * (5 + i / 20)];
      const velocity = at(x * speed, 0, z * speed);
      const bird = creature(start, { width: 0.25, height: 0.25, locomotion: 'flyer', velocity });
      bird.steer({ wish: at(x, 0, z), speed: speed * Math.SQRT2 });
      return bird;
    });
    const met = watch(0.4, () => birds.map(({ lastMove }) => lastMove.blockedX || lastMove.blockedZ));
    expect(birds.filter((_, i) => !met.some((flags) => flags[i])).length).toBe(0);
  });

  test('a jump in the first tick peaks as at 20 ticks a second', () => {
    const { player, tap, peak } = stage(tickRate, yaw);
    const body = player([0, 64, 0]);
    tap(body);
    expect(peak(body, 1) - 64).toBeCloseTo(1.23, 1);
  });

  test.each([
    [0.1, true],
    [0.3, false],
  ])('a jump pressed %d s before landing counts: %s', (early, counts) => {
    const [probe, real] = range(2).map(() => stage(tickRate, yaw));
    const [first, body] = [probe, real].map(({ player }) => player([0, 70, 0]));
    const landing = probe.watch(2, () => first.onGround).indexOf(true) + 1;
    real.world.step(landing - early * tickRate);
    real.tap(body);
    real.world.step(early * tickRate - 1);
    expect(real.peak(body, 1) > 65).toBe(counts);
  });

  test('a jump pressed just after a ledge counts', () => {
    const { world, fill, player, place, tap, peak } = stage(tickRate, yaw);
    fill({}, [0, 69]);
    const body = player(place(0, 70));
    body.steer({ forward: 1, yaw });
    while (body.onGround) world.step();
    world.step(0.1 * tickRate - 1);
    tap(body);
    expect(peak(body, 1)).toBeGreaterThan(70.8);
  });

  test('an assigned velocity slides a body as far as an impulse, and zero stops it', () => {
    const { player, place, way, watch, ahead } = stage(tickRate, yaw);
    const [assigned, shoved, rewritten, stopped] = range(4).map(() => player(place(0, 64), { groups: 0 }));
    assigned.velocity = way(8);
    for (const body of [shoved, rewritten, stopped]) body.applyImpulse(way(8));
    stopped.velocity = way(0);
    watch(3, () => (rewritten.velocity = { ...rewritten.velocity }));
    expect(ahead(shoved)).toBeGreaterThan(1.5);
    expect([assigned, rewritten, stopped].map(ahead)).toEqual([ahead(shoved), ahead(shoved), 0]);
  });

  test.each(['flyer', 'hoverer', 'swimmer'])('an impulse moves a %s as far up as sideways', (locomotion) => {
    const { fill, creature, place, way, watch, ahead } = stage(tickRate, yaw);
    if (locomotion === 'swimmer') fill({ liquid: true }, [-2, 64], [9, 80], 2);
    const body = creature(place(0, 70), { locomotion });
    watch(0.2);
    const { y } = body.position;
    body.applyImpulse(way(10, 10));
    watch(3);
    expect(body.position.y - y).toBeCloseTo(ahead(body), 5);
  });

  test.each([0.3, 0.9])('swimmers %d m high that wander stay in a pond with level banks', (height) => {
    const { world, put, creature } = stage(tickRate, yaw);
    put('stone', [-9, 60, -9], [8, 63, 8]);
    put('water', [-3, 61, -3], [2, 63, 2]);
    const random = seeded(yaw + 1);
    const fish = range(20).map(() =>
      creature([random(-2, 2), 62, random(-2, 2)], { width: 0.5, height, locomotion: 'swimmer' }),
    );
    for (let second = 0; second < 60; second++) {
      for (const one of fish) one.steer({ wish: at(random(-1, 1), random(-1, 1), random(-1, 1)), speed: 4 });
      world.step(tickRate);
    }
    expect(fish.filter(({ inWater }) => !inWater).length).toBe(0);
  });

  test('a creature that lies falls when its floor goes, and a shot bat does', () => {
    const { fill, creature, place, watch } = stage(tickRate, yaw);
    fill({}, [-3, 69], [3, 69], 3);
    const [sleeper, bat] = [
      creature(place(0, 70), { pose: 'lying', yaw }),
      creature([9, 70, 9], { locomotion: 'flyer' }),
    ];
    watch(1);
    fill(null, [-3, 69], [3, 69], 3);
    bat.locomotion = 'walker';
    watch(2);
    expect([sleeper.position.y, bat.position.y]).toEqual([64, 64]);
  });

  test.each([-1, -5, -20])('a downdraught of %d m/s breaks no fall', (y) => {
    const { fill, player, place, watch } = stage(tickRate, yaw);
    fill({ boxes: [], flow: at(0, y, 0) }, [0, 64], [0, 80]);
    const bodies = [0, 5].map((along) => player(place(along, 94)));
    const landings = watch(3, () => bodies.map(({ landingSpeed }) => landingSpeed));
    const [blown, still] = [0, 1].map((i) => Math.max(...landings.map((pair) => pair[i])));
    expect(blown).toBeGreaterThanOrEqual(still);
  });

  test.each([30, 120])('a shot meets a target that crosses at %d m/s', (speed) => {
    const { world, creature, arrow, watch } = stage(tickRate, yaw);
    for (const i of range(10)) {
      const time = 0.2 + i / 101;
      const velocity = at(0, 0, speed);
      const target = creature([5, 70 + 3 * i, 8 - speed * time], { locomotion: 'flyer', velocity });
      if (target.position.z > -31) target.steer({ wish: at(0, 0, 1), speed });
      arrow([5 - 60 * time, 71 + 3 * i, 8], [60, 0, 0]);
    }
    const hits = watch(0.4, () => world.events.filter(({ type, other }) => type === 'hit' && other));
    expect(hits.flat()).toHaveLength(10);
  });

  test('a grenade bounces off a wall and comes to rest', () => {
    const { world, fill, arrow, place, way, watch, ahead } = stage(tickRate, yaw);
    fill({}, [5, 64], [5, 70], 2);
    const grenade = arrow(place(0, 66), Object.values(way(15, 3)), { rules: { projectileBounce: 0.5 } });
    const hits = watch(6, () => world.events.filter(({ type }) => type === 'hit')).flat();
    expect(hits[0].velocity).toMatchObject({ x: way(15).x + 0, z: way(15).z + 0 });
    expect([hits.length > 1, ahead(grenade) < 4, grenade.velocity]).toEqual([true, true, at(0, 0, 0)]);
    expect(grenade.position.y).toBeCloseTo(64);
  });
});

test.each([
  [1.5, 1.6, 'crouching'],
  [1.5, 1, 'crawling'],
  [0, 1.6, 'crawling'],
])(
  'with a sneakHeight of %d, a ceiling that closes at %d m leaves a player %s',
  (sneakHeight, gap, stance) => {
    const { world, fill, player, place, watch } = stage(20, 0, { sneakHeight });
    const body = player(place(0, 64));
    watch(1);
    fill({ boxes: [[0, gap - 1, 0, 1, gap - 0.8, 1]] }, [0, 65]);
    watch(0.2);
    expect([body[stance], world.overlapsBlocks(body.box), body.eyeHeight < gap]).toEqual([true, false, true]);
    fill(null, [0, 65]);
    watch(0.2);
    expect(body.height).toBe(1.8);
  },
);

test('with ten zombies on a player, each of 20 dropped items gives its touch and its part', () => {
  const { world, player, creature } = setUp();
  player([0, 64, 0], { reportsEvents: true, pushedBy: 0 });
  for (let i = 0; i < 10; i++) creature([0, 64, 0], { pushedBy: 0 });
  world.step();
  for (let i = 0; i < 20; i++) {
    const item = creature([0, 64, 0], { width: 0.25, height: 0.25, pushedBy: 0 });
    world.step();
    expect(world.events.map(({ type, other }) => [type, other])).toEqual([['touch', item]]);
    world.remove(item);
    world.step();
    expect(world.events.map(({ type }) => type)).toEqual(['part']);
  }
});

test('an arrow that sticks in a zombie does not shield it', () => {
  const { world, creature, arrow } = setUp();
  const zombie = creature([5, 64, 0]);
  const arrows = range(2).map(() => [arrow([0, 65, 0], [40, 0, 0]), world.step(5)][0]);
  expect(arrows.map(({ stuckIn }) => stuckIn)).toEqual([zombie, zombie]);
  expect(world.raycastBodies(at(0, 65.1, 0), at(1, 0, 0), 9).body).toBe(zombie);
});

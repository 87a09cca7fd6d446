import { classicRules, defaultRules } from 'voxstep';
import { defineImportedBlock } from 'voxstep/formats';
import { describe, expect, test } from 'vitest';
import { at, near, seeded, setUp, trace } from './support.js';

/** Ground that brings every constant into play, in strips along x. */
function course(rules) {
  const scene = setUp({ rules: { ...classicRules, ...rules } });
  const { put } = scene;
  put('stone', [-9, 58, -9], [9, 70, 9]);
  put('air', [-8, 64, -8], [8, 70, 8]);
  put('water', [-8, 60, -8], [-3, 63, 8]);
  put('stone', [-8, 60, -2], [-3, 60, 0]);
  put('ice', [-2, 63, -8], [0, 63, 0]);
  put('slab', [1, 64, -8], [1, 64, 8]);
  put('stone', [2, 64, -8], [3, 64, 8]);
  put('carpet', [5, 64, -8], [5, 64, 8]);
  put('stone', [5, 66, -8], [5, 66, 0]);
  put('ladder', [8, 64, -8], [8, 68, 8]);
  scene.world.fill(at(6, 64, -8), at(7, 69, 8), scene.world.defineBlock({ boxes: [], flow: at(0, -1, 0) }));
  scene.world.fill(at(-2, 64, 7), at(0, 64, 7), scene.world.defineBlock({ boxes: [[0, 0, 0, 1, 0.25, 1]] }));
  scene.world.fill(at(-2, 66, 7), at(0, 66, 7), scene.world.defineBlock({ boxes: [[0, 0.1, 0, 1, 1, 1]] }));
  return scene;
}

/** The state of a player and two creatures, tick by tick, under the same random input. */
function play(worldRules, rules) {
  const { world, player, creature } = course(worldRules);
  const random = seeded(5);
  const chance = (share) => random(0, 1) < share;
  const body = player([0, 64, 0], { mode: 'mayFly', rules });
  const walker = creature([0.2, 64, 0], { rules });
  const sleeper = creature([4, 64, 4], { pose: 'lying', rules });
  creature([-4, 63, 4], { locomotion: 'swimmer', rules }).steer({ wish: at(1, 1, 0), speed: 3 });
  creature([0, 68, 4], { locomotion: 'projectile', velocity: at(3, 0, 0), width: 0.2, height: 0.2, rules });
  world.fill(at(-30, 64, 20), at(30, 64, 20), defineImportedBlock(world, 'rail[shape=east_west]'));
  const cart = creature([-28.5, 64, 20.5], { locomotion: 'cart', velocity: at(35, 0, 0), rules });
  cart.steer({ wish: at(-1, 0, 0), speed: 8 });
  for (const x of [20, 20.4])
    creature([x, 64, x - 40], { rules: { ...rules, firmness: 1 } }).steer({
      wish: at(1, 0, 0),
      speed: 22 - x,
    });
  const states = [];
  const record = (ticks) => {
    world.step(ticks);
    world.withArrays(({ position, velocity, flags, height }) =>
      states.push(...position, ...velocity, ...flags, ...height),
    );
  };
  for (const [from, controls] of [
    [at(4.35, 64, -4), { yaw: 90 }], // a low step under a beam
    [at(2.2, 65, 0), { yaw: 270, sneak: true }], // down a slab
    [at(3.9, 65, 0), { yaw: 90, sneak: true }], // up to an edge
    [at(-5, 60, 1.5), {}], // a step under water
    [at(-1, 64, 6), { yaw: 180 }], // a sill in a doorway
  ]) {
    body.position = from;
    body.steer({ forward: 1, ...controls });
    record(20);
  }
  for (let turn = 0; turn < 120; turn++) {
    const [yaw, jump, sneak] = [random(0, 360), chance(0.3), chance(0.3)];
    const spot = at(random(-7, 7), turn % 12 ? 65 : 80, random(-7, 7));
    if (turn % 3 === 0) [body.position, walker.position] = [spot, { ...spot, x: spot.x + 0.3 }];
    if (turn % 10 === 5) Object.assign(walker, { velocity: at(5, 15, 0), onGround: true });
    const [sprint, flying, usingItem, crawl] = [0.5, 0.15, 0.1, 0.1].map(chance);
    body.steer({ forward: 1, yaw, jump, sneak, sprint, flying, usingItem, crawl });
    const steering = { wish: at(random(-1, 1), 0, random(-1, 1)), speed: 4, jump, climbsWalls: sprint };
    walker.steer(turn % 2 ? steering : { ...steering, slideDrag: 0.95 });
    record(8);
  }
  return JSON.stringify([states, sleeper.box]);
}

describe("a body's own constants", () => {
  const names = Object.keys(defaultRules).filter((name) => !name.startsWith('tick'));
  const chosen = {
    airJumps: 2,
    buoyancy: 2,
    diveSpeed: 3,
    sneakHeight: 1.5,
    jumpGrace: 0.3,
    terminalVelocity: 9,
    lowStepHeight: 0,
    clingAbove: 1,
    sneakEdgeStep: 0.01,
    projectileBounce: 0.5,
    jumpTickRate: 60,
    cartTopSpeed: 3,
  };
  const other = (name) => chosen[name] ?? (classicRules[name] * 0.7 || 1);
  let plain;

  test.each(names)('move it bit for bit as a world with that %s would', (name) => {
    const rules = { [name]: other(name) };
    const expected = play(rules);
    expect(play({}, rules)).toEqual(expected);
    // The rest are for cameras, and for a game to pass on.
    const movesBodies = !['playerEyeHeight', 'sneakEyeHeight', 'itemDrag'].includes(name);
    expect(expected !== (plain ??= play())).toBe(movesBodies);
  });

  test('do so all at once, and can undo what the world has set', () => {
    const rules = Object.fromEntries(names.map((name) => [name, other(name)]));
    expect(play({}, rules)).toEqual(play(rules));
    expect(play(rules, Object.fromEntries(names.map((name) => [name, classicRules[name]])))).toEqual(play());
  });

  test("leave the others to the world's, and concern no other body", () => {
    const { world, player } = setUp();
    const [quick, plain] = [0, 5].map((x) => player([x, 64, 0], { onGround: true }));
    quick.setRules({ walkSpeed: 9 });
    quick.setRules({ gravity: 28 });
    world.setRules({ walkSpeed: 2, gravity: 5, sneakSpeed: 1 });
    expect(quick.ownRules).toEqual({ walkSpeed: 9, gravity: 28 });
    expect(quick.rules).toEqual({ ...world.rules, walkSpeed: 9, gravity: 28 });
    for (const body of [quick, plain]) body.steer({ forward: 1 });
    world.step(20);
    quick.resetRules();
    world.step(20);
    expect([quick.position, plain.position, quick.ownRules]).toEqual([near(0, 64, -11), near(5, 64, -4), {}]);
  });

  test('wake a body that is at rest', () => {
    const { world, creature } = setUp();
    const body = creature([0, 64, 0]);
    world.step(50);
    body.setRules({ gravity: -2 });
    world.step(20);
    expect(body.position.y).toBeGreaterThan(65);
  });
});

describe.each(['player', 'creature'])('resizing a %s', (kind) => {
  test('changes nothing where there is no room', () => {
    const scene = setUp();
    scene.put('stone', [0, 66, 0]);
    scene.platform([1.5, 64, 0.5], [1, 1, 1]);
    const body = scene[kind]([0.5, 64, 0.5]);
    const hash = scene.world.hash();
    expect([body.resize({ height: 2.1 }), body.resize({ width: 1.1, height: 1 })]).toEqual([false, false]);
    expect(scene.world.hash()).toBe(hash);
    expect([body.resize({ width: 1, height: 2 }), body.box]).toEqual([
      true,
      { min: at(0, 64, 0), max: at(1, 66, 1) },
    ]);
  });

  test("survives a restore and a change of the world's constants", () => {
    const scene = setUp();
    const body = scene[kind]([0.5, 64, 0.5]);
    const before = scene.world.snapshot();
    body.resize({ height: 0.9 });
    const after = scene.world.snapshot();
    scene.world.restore(before);
    expect([body.removed, body.width, body.height]).toEqual([false, 0.6, 1.8]);
    scene.world.restore(after);
    scene.world.setRules({ playerHeight: 3 });
    expect([body.removed, body.width, body.height]).toEqual([false, 0.6, 0.9]);
  });

  test('in a crowd at rest pushes the others away', () => {
    const scene = setUp();
    const body = scene[kind]([0, 64, 0]);
    const others = [1, 2.2].flatMap((x) => [scene.creature([x, 64, 0]), scene.creature([-x, 64, 0])]);
    scene.world.step(50);
    body.resize({ width: 5 });
    scene.world.step(200);
    expect(Math.min(...others.map(({ position }) => Math.abs(position.x - body.position.x)))).toBeGreaterThan(
      2.7,
    );
  });
});

describe('an impulse', () => {
  function slide(impulse, { tickRate = 20, floor, mass, controls } = {}) {
    const { world, player } = setUp({ floor, rules: { tickRate } });
    const body = player([0, 64, 0], { mass });
    world.step(tickRate);
    body.steer(controls);
    body.applyImpulse(impulse);
    world.step(5 * tickRate);
    expect(body.velocity).toEqual(near(0, 0, 0));
    return Math.hypot(body.position.x, body.position.z);
  }

  test.each([at(8, 0, 0), at(-4.8, 0, 6.4)])(
    'of %o slides a player 1 to 3 m, alike at 20 and 60 ticks',
    (impulse) => {
      const [slow, fast] = [20, 60].map((tickRate) => slide(impulse, { tickRate }));
      expect([slow, fast]).toEqual([expect.closeTo(2), expect.closeTo(1.86)]);
      expect(Math.abs(fast / slow - 1)).toBeLessThan(0.15);
    },
  );

  test('is divided by the mass, and goes further on ice and through the air', () => {
    expect(slide(at(8, 0, 0), { mass: 4 })).toBeCloseTo(0.5);
    expect(slide(at(8, 0, 0), { floor: 'ice' })).toBeGreaterThan(3.5);
    expect(slide(at(8, 6, 0))).toBeGreaterThan(4);
  });

  test('shows in the velocity at once, adds up, and ends when a velocity is assigned', () => {
    const { world, creature } = setUp();
    const body = creature([0, 64, 0], { mass: 2, onGround: true });
    body.applyImpulse(at(8, 0, 0));
    body.applyImpulse(at(2, 4, -6));
    expect(body.velocity).toEqual(at(5, 2, -3));
    body.velocity = at(0, 0, 0);
    world.step(20);
    expect(body.position).toEqual(at(0, 64, 0));
  });

  test('launches a player who holds jump, and a small one does not cost the jump', () => {
    const riseAfter = (impulse) => {
      const { world, player } = setUp();
      const body = player([0, 64, 0], { onGround: true });
      body.steer({ jump: true });
      body.applyImpulse(at(0, impulse, 0));
      world.step();
      return body.velocity.y;
    };
    expect(riseAfter(25)).toBeCloseTo(23.6);
    expect(riseAfter(1)).toBeCloseTo(7.6);
  });

  test('adds to a walk', () => {
    const { world, player } = setUp();
    const body = player([0, 64, 0], { onGround: true });
    body.steer({ forward: 1, yaw: 90 });
    body.applyImpulse(at(-8, 0, 0));
    world.step(60);
    expect(body.position.x).toBeCloseTo(3 * 4.3 - 2);
  });

  test('ends at a wall, and does not throw a sneaker off a ledge', () => {
    const { world, put, player } = setUp();
    put('stone', [1, 64, 0], [1, 65, 0]);
    put('stone', [0, 70, 5]);
    const [walled, sneaker] = [player([0.5, 64, 0.5]), player([0.5, 71, 5.5])];
    sneaker.steer({ sneak: true });
    world.step(2);
    for (const body of [walled, sneaker]) body.applyImpulse(at(20, 0, 0));
    world.step();
    put('air', [1, 64, 0], [1, 65, 0]);
    world.step(20);
    expect([walled.position, sneaker.position.y]).toEqual([near(0.7, 64, 0.5), 71]);
  });

  test.each(['hoverer', 'swimmer', 'walker'])('fades for a %s in water', (locomotion) => {
    const { world, put, creature } = setUp();
    put('water', [-9, 64, -9], [9, 90, 9]);
    const body = creature([0, 85, 0], { locomotion });
    body.applyImpulse(at(8, 0, 0));
    world.step(100);
    expect([body.position.x, body.velocity.x]).toEqual([expect.closeTo(2), expect.closeTo(0)]);
  });
});

test('a teleport moves a body as assigning does, and is counted', () => {
  const { world, player } = setUp();
  const body = player([0, 64, 0]);
  body.steer({ forward: 1 });
  world.step(5);
  const { velocity } = body;
  body.position = at(1, 64, 0);
  expect(body.teleports).toBe(0);
  body.teleport(at(1.01, 64, 0));
  expect(body).toMatchObject({
    position: at(1.01, 64, 0),
    velocity,
    teleports: 1,
    lastMove: { applied: at(0, 0, 0) },
  });
});

describe('pushing', () => {
  function part(first, second) {
    const { world, creature } = setUp();
    const bodies = [creature([-0.1, 64, 0], first), creature([0.1, 64, 0], second)];
    const { x } = bodies[0].push;
    world.step();
    expect(bodies[0].lastMove.applied.x).toBeCloseTo(x / 20, 12);
    world.step(99);
    return [-0.1 - bodies[0].position.x, bodies[1].position.x - 0.1];
  }

  test('moves the heavier of two less, and equals as it does without masses', () => {
    const [light, heavy] = part({}, { mass: 9 });
    expect([light + heavy, light / heavy]).toEqual([expect.closeTo(0.4), expect.closeTo(8.5, -0.3)]);
    expect(part({ mass: 70 }, { mass: 70 })).toEqual(part());
  });

  test('moves only a body that has a group of the other in pushedBy', () => {
    const shares = (...settings) => part(...settings).map((moved) => Math.round(moved * 10));
    expect(shares({ groups: 2, pushedBy: ~2 }, { groups: 2, pushedBy: ~2 })).toEqual([0, 0]);
    expect(shares({ groups: 0 }, {})).toEqual([4, 0]);
    expect(shares({ pushedBy: 1 << 31 }, { groups: 1 << 31, pushedBy: 6 })).toEqual([4, 0]);
  });

  test.each([40, 400])('keeps to groups and equal masses in a pile of %d', (count) => {
    const spread = (settings, itemSettings) => {
      const { world, creature } = setUp();
      const random = seeded(3);
      const bodies = Array.from({ length: count }, () =>
        creature([random(0, 1), 64, random(0, 1)], settings),
      );
      const item = itemSettings && creature([0.5, 64, 0.5], itemSettings);
      world.step(10);
      return { positions: bodies.map(({ position }) => position), item: item?.position };
    };
    expect(spread({ mass: 5 })).toEqual(spread());
    expect(spread({}, { pushedBy: 2 }).item).toEqual(at(0.5, 64, 0.5));
    const team = spread({ pushedBy: 2 }, { groups: 0 });
    expect(team.positions.every(({ x, z }) => Math.max(x, z) < 1 && Math.min(x, z) > 0)).toBe(true);
  });
});

test('data is a frozen copy of up to 16 numbers, and rolls back', () => {
  const { world, creature } = setUp();
  const given = [20, -0.5, 0];
  const body = creature([0, 64, 0], { data: given });
  const snapshot = world.snapshot();
  given[0] = 1;
  expect([body.data, Object.isFrozen(body.data), creature([0, 64, 0]).data]).toEqual([
    [20, -0.5, 0],
    true,
    [],
  ]);
  body.data = new Float64Array(16).fill(1e300);
  expect(body.data).toEqual(Array(16).fill(1e300));
  world.restore(snapshot);
  expect(body.data).toEqual([20, -0.5, 0]);
});

test('ground names the cell that holds a body up, also at a rim, and is null in the air', () => {
  const { world, put, player } = setUp();
  put('stone', [0, 70, 0]);
  put('fencePost', [5, 64, 5]);
  const bodies = [player([1.25, 72, -0.25]), player([5.5, 67, 5.5]), player([9.1, 65, 8.9])];
  expect(bodies.map(({ ground }) => ground)).toEqual([null, null, null]);
  world.step(20);
  expect(bodies.map(({ ground }) => ground.cell)).toEqual([at(0, 70, 0), at(5, 64, 5), at(9, 63, 8)]);
  bodies[0].steer({ forward: 1, yaw: 135 });
  trace(world, 30, () => expect(bodies[0].ground !== null).toBe(bodies[0].onGround));
});

test('pitch and actions are carried, and move nothing', () => {
  const { world, player } = setUp();
  const [plain, body] = [0, 5].map((x) => player([x, 64, 0]));
  plain.steer({ forward: 1 });
  body.steer({ forward: 1, pitch: -80, actions: (1 << 31) | 5 });
  world.step(9);
  expect([body.controls.pitch, body.controls.actions]).toEqual([-80, 2 ** 31 + 5]);
  expect(body.position).toEqual({ ...plain.position, x: 5 });
  body.steer();
  expect(body.controls).toMatchObject({ pitch: 0, actions: 0 });
});

import { describe, expect, test } from 'vitest';
import { classicRules, World } from 'voxstep';
import { at, owned } from './support.js';

const kinds = {
  stone: {},
  slab: { boxes: [[0, 0, 0, 1, 0.5, 1]] },
  stairs: {
    boxes: [
      [0, 0, 0, 1, 0.5, 1],
      [0.5, 0.5, 0, 1, 1, 1],
    ],
  },
  fence: { boxes: [[0.375, 0, 0, 0.625, 1.5, 1]] },
  ladder: { boxes: [[0.8125, 0, 0, 1, 1, 1]], climbable: true },
  water: { liquid: true },
  lava: { liquid: true, ignites: true },
  ice: { slipperiness: 0.98 },
  mud: { pathCost: 20 },
  road: { pathCost: 0.25 },
  door: { boxes: [[0, 0, 0, 0.1875, 1, 1]], togglesTo: 'open door' },
  'open door': { boxes: [[0, 0, 0, 1, 1, 0.1875]], togglesTo: 'door' },
};

/** Ground from −32 to 31 whose top is y = 64. Journeys go east, from x = −10 to 10. */
function field(options) {
  const world = owned(new World(options));
  for (const [name, block] of Object.entries(kinds)) world.defineBlock({ name, ...block });
  const put = (name, min, max = min) => world.fill(at(...min), at(...max), world.blockId(name));
  put('stone', [-32, 52, -32], [31, 63, 31]);
  const add = (more) =>
    world.addCreature({ position: at(-9.5, 64, 0.5), width: 0.6, height: 1.8, reportsEvents: true, ...more });
  /** From one side of the field to the other. */
  const across = (name, [x0, x1], [y0, y1]) => put(name, [x0, y0, -32], [x1, y1, 31]);
  return { world, put, across, add };
}

const east = at(10.5, 64, 0.5);
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const isOver = ({ journey }) => journey.state === 'arrived' || journey.state === 'blocked';

/** Gives the state that it ends in, the places that it passed, and the events of its journey. */
function travel(world, body, goal, options, ticks = 60 * world.rules.tickRate) {
  const [trail, events] = [[], []];
  if (goal) body.goTo(goal, options);
  do {
    world.step();
    trail.push(body.position);
    events.push(...world.events.map(({ type }) => type).filter((type) => /arrive|noPath|toggle/.test(type)));
  } while (!isOver(body) && trail.length < ticks);
  return { state: body.journey.state, trail, events };
}

function expectToArrive(world, body, goal, options) {
  expect(world.findPath(body, goal, options).complete).toBe(true);
  const journey = travel(world, body, goal, options);
  expect([journey.state, distance(body.position, goal) <= 0.5]).toEqual(['arrived', true]);
  return journey;
}

function expectNoPath(world, body, goal, options) {
  const { points, complete } = world.findPath(body, goal, options);
  const { state, events } = travel(world, body, goal, options);
  expect([complete, state, events]).toEqual([false, 'blocked', ['noPath']]);
  expect(distance(body.position, points.at(-1))).toBeLessThan(0.3);
}

describe.each([
  ['default', {}],
  ['classic', classicRules],
  ['fast ticking', { tickRate: 60 }],
])('with %s constants', (_, rules) => {
  test('a path over open ground is one line, walked at the speed given', () => {
    const { world, add } = field({ rules });
    const goal = at(20, 64, 13);
    expect(world.findPath(add(), goal)).toEqual({ points: [at(-9.5, 64, 0.5), goal], complete: true });
    const { trail, events } = travel(world, world.bodies[0], goal, { speed: 3 });
    expect(trail.length / world.rules.tickRate).toBeCloseTo((distance(trail[0], goal) - 0.4) / 3, 0);
    expect(events).toEqual(['arrive']);
  });

  test.each([
    ['a ledge', ({ across }) => across('stone', [0, 2], [64, 64])],
    ['a gap of two', ({ across }) => across('air', [0, 1], [52, 63])],
    ['lava', ({ across }) => across('lava', [0, 1], [63, 63])],
    ['a deep moat', ({ across }) => across('water', [-3, 4], [58, 63])],
    ['ice', ({ across, put }) => [across('ice', [-20, 20], [63, 63]), put('stone', [0, 64, -6], [0, 66, 6])]],
    [
      'a wall, by its ladder and the stairs behind',
      ({ across, put }) => {
        across('stone', [0, 1], [64, 69]);
        put('ladder', [-1, 64, 7], [-1, 69, 7]);
        for (let i = 0; i < 5; i++) put('stone', [2 + i, 64, -4], [2 + i, 68 - i, -4]);
      },
    ],
    [
      'a wall, by the tunnel under water',
      ({ across, put }) => {
        put('water', [-3, 59, 5], [3, 63, 5]);
        across('stone', [0, 0], [61, 70]);
      },
    ],
  ])('a walker gets past %s, there and back', (name, build) => {
    const scene = field({ rules });
    build(scene);
    const body = scene.add();
    expectToArrive(scene.world, body, east, { speed: 2 });
    expectToArrive(scene.world, body, at(-9.5, 64, 0.5), { speed: 6 });
  });

  test.each([
    ['a fence', ({ across }) => across('fence', [0, 0], [64, 64])],
    ['a wide gap', ({ across }) => across('air', [0, 5], [52, 63])],
    ['a lake of lava', ({ across }) => across('lava', [0, 5], [63, 63])],
    ['a shut door', ({ across }) => across('door', [0, 0], [64, 65])],
  ])('a walker goes up to %s, and says noPath', (name, build) => {
    const scene = field({ rules });
    build(scene);
    const body = scene.add();
    expectNoPath(scene.world, body, east);
    expect(body.position).toMatchObject({ x: expect.closeTo(-0.5, 0), y: 64 });
  });
});

describe('a path is for one body', () => {
  const reaches = (build, body, options) => {
    const scene = field();
    build(scene);
    const creature = scene.add(body);
    const { complete } = scene.world.findPath(creature, east, options);
    expect(travel(scene.world, creature, east, options).state).toBe(complete ? 'arrived' : 'blocked');
    return complete;
  };

  test('of its size', () => {
    const hole = ({ across, put }) => [across('stone', [0, 0], [64, 70]), put('air', [0, 64, 9], [0, 65, 9])];
    const sizes = [
      { width: 0.9, height: 1.9 },
      { width: 1.4, height: 0.9 },
      { width: 0.6, height: 2.1 },
    ];
    expect(sizes.map((size) => reaches(hole, size))).toEqual([true, false, false]);
  });

  test('of its constants', () => {
    const wall = ({ across }) => across('stone', [0, 0], [64, 65]);
    const able = [{}, { stepHeight: 2 }, { jumpVelocity: 12 }, { gravity: 14 }];
    expect(able.map((rules) => reaches(wall, { rules }))).toEqual([false, true, true, true]);
    const stairs = ({ across }) => [across('stairs', [0, 0], [64, 64]), across('stone', [1, 1], [64, 64])];
    const unable = [{ jumpVelocity: 0 }, { jumpVelocity: 0, stepHeight: 0.4 }];
    expect(unable.map((rules) => reaches(stairs, { rules }))).toEqual([true, false]);
  });

  test('of its locomotion', () => {
    const wall = ({ across }) => across('stone', [0, 1], [64, 73]);
    expect(reaches(wall, { locomotion: 'flyer' })).toBe(true);
    expect(reaches(wall, { width: 1.4, height: 0.9 }, { climbsWalls: true })).toBe(true);
    expect(reaches(wall, { width: 1.4, height: 0.9 })).toBe(false);
  });

  test('and its maxDrop', () => {
    const cliff = ({ across }) => across('stone', [-32, 0], [64, 67]);
    const body = { position: at(-9.5, 68, 0.5) };
    expect([3, 4, Infinity].map((maxDrop) => reaches(cliff, body, { maxDrop }))).toEqual([false, true, true]);
  });
});

test('a swimmer dives under a wall, and stays in the water', () => {
  const { world, put, add } = field();
  put('water', [-12, 54, -4], [12, 63, 4]);
  put('stone', [0, 56, -4], [0, 63, 4]);
  const fish = add({ position: at(-9.5, 62, 0.5), width: 0.5, height: 0.4, locomotion: 'swimmer' });
  const { trail } = expectToArrive(world, fish, at(10.5, 61.3, 2), { speed: 3 });
  expect(trail.every((feet) => world.feetInLiquid(feet))).toBe(true);
  expectNoPath(world, fish, at(20, 64, 0.5));
});

test('pathCost sends it round mud, and along a road', () => {
  const { world, put, add } = field();
  put('mud', [-3, 63, -6], [3, 63, 6]);
  const body = add();
  const { trail } = expectToArrive(world, body, east);
  expect(trail.filter(({ x, z }) => x > -3 && x < 4 && z > -6 && z < 7)).toEqual([]);
  put('road', [-12, 63, 20], [12, 63, 21]);
  body.teleport(at(-11.5, 64, 17));
  const onRoad = expectToArrive(world, body, at(12, 64, 17)).trail.filter(({ z }) => z > 19.6);
  expect(onRoad.length).toBeGreaterThan(70);
});

test('range ends a search, and a journey goes on from there', () => {
  const { world, add } = field();
  const body = add();
  const { points, complete } = world.findPath(body, east, { range: 8 });
  expect([complete, points.at(-1).x]).toEqual([false, expect.closeTo(-1.5, 0)]);
  expect(travel(world, body, east, { range: 8 }).state).toBe('arrived');
});

describe('a journey', () => {
  test('has a goal, a state and the points ahead, until steer ends it', () => {
    const { world, put, add } = field();
    put('stone', [0, 64, -20], [0, 66, 25]);
    const body = add({ position: at(-30, 64, 0) });
    expect(body.journey).toBe(null);
    body.goTo(at(30, 64, 0));
    expect(body.journey).toEqual({ goal: at(30, 64, 0), state: 'planning', points: [] });
    world.step(5);
    expect([body.journey.state, body.journey.points.at(-1)]).toEqual(['walking', at(30, 64, 0)]);
    expect(Math.min(...body.journey.points.map(({ z }) => z))).toBeLessThan(-20);
    body.steer();
    expect(body.journey).toBe(null);
  });

  test('turns at a new wall, stops at a bridge that has gone, and goes on when it is back', () => {
    const { world, put, across, add } = field();
    across('air', [0, 7], [52, 63]);
    put('stone', [0, 63, 0], [7, 63, 0]);
    const body = add();
    travel(world, body, east, {}, 5);
    put('stone', [-5, 64, -5], [-5, 66, 5]);
    while (body.position.x < -1.5) world.step();
    put('air', [0, 63, 0], [7, 63, 0]);
    expect([travel(world, body).events, body.position.y]).toEqual([['noPath'], 64]);
    put('stone', [0, 63, 4], [7, 63, 4]);
    world.step(45);
    expect(travel(world, body).events).toEqual(['arrive']);
  });

  test('waits for a chunk, and comes back from a shove', () => {
    const { world, put, add } = field();
    const body = add();
    const goal = at(40, 64, 0.5);
    expect(travel(world, body, goal).state).toBe('blocked');
    put('stone', [32, 63, 0], [47, 63, 15]);
    world.step(45);
    body.applyImpulse(at(-20, 6, -20));
    expect(travel(world, body).state).toBe('arrived');
  });

  test('ends with one noPath before what no search sees', () => {
    const { world, add } = field();
    world.addPlatform({ position: at(0, 64, 0.5), size: at(1, 4, 16) });
    const body = add();
    expect(travel(world, body, east).events).toEqual(['noPath']);
    for (let tick = 0; tick < 500; tick++)
      expect(travel(world, body)).toMatchObject({ state: 'blocked', events: [] });
  });

  test('follows a body for good, and stops when that is removed', () => {
    const { world, put, add } = field();
    put('stone', [0, 64, -6], [0, 66, 6]);
    const [body, player] = [add(), world.addPlayer({ position: east })];
    for (const place of [east, at(-20, 64, 3), at(-3, 64, 3)]) {
      player.teleport(place);
      expect(travel(world, body, player).events).toEqual(['arrive']);
      expect([distance(body.position, place) < 0.7, body.journey.goal]).toEqual([true, player]);
    }
    world.remove(player);
    world.step(20);
    expect(body.journey.state).toBe('blocked');
  });

  test('opens a double door once', () => {
    const { world, put, across, add } = field();
    across('stone', [0, 0], [64, 67]);
    put('door', [0, 64, 6], [0, 65, 7]);
    const { events } = expectToArrive(world, add(), east, { opensDoors: true });
    expect(events).toEqual(['toggle', 'arrive']);
    expect(world.getBlock(at(0, 65, 7))).toBe(world.blockId('open door'));
  });
});

describe('a chaser that is far behind', () => {
  /** From the west edge, after a player who stands 58 m off. */
  function chase(build) {
    const scene = field();
    build(scene);
    const body = scene.add({ position: at(-29.5, 64, 0.5) });
    const player = scene.world.addPlayer({ position: at(28.5, 64, 0.5) });
    const before = scene.world.memoryUsed;
    const journey = travel(scene.world, body, player, { speed: 6 });
    return { ...scene, ...journey, body, learnt: scene.world.memoryUsed - before };
  }

  test('gets past houses without a cache of the terrain', () => {
    const { state, learnt } = chase(({ put }) => {
      for (const x of [-20, -4, 12]) put('stone', [x, 64, -5], [x + 8, 67, 5]);
    });
    expect([state, learnt < 200_000]).toEqual(['arrived', true]);
  });

  test('finds the way back out of a dead end that is longer than it looks ahead', () => {
    const { state, events } = chase(({ put }) => {
      put('stone', [-26, 64, -20], [24, 66, 20]);
      put('air', [-26, 64, -19], [23, 66, 19]);
    });
    expect([state, events]).toEqual(['arrived', ['arrive']]);
  });

  test('does not drop into a ravine that leads its way', () => {
    const { state, trail } = chase(({ put }) => put('air', [-26, 61, -4], [24, 63, 4]));
    expect([state, Math.min(...trail.map(({ y }) => y))]).toEqual(['arrived', 64]);
  });

  test('waits at the near side of its pen, and comes when that is opened', () => {
    const { world, put, body, events } = chase(({ put }) => {
      put('stone', [-32, 64, -4], [-22, 66, 4]);
      put('air', [-31, 64, -3], [-23, 66, 3]);
    });
    expect([events, body.position.x]).toEqual([['noPath'], expect.closeTo(-22.5, 1)]);
    put('air', [-22, 64, 2], [-22, 65, 2]);
    world.step(201);
    expect(travel(world, body).events).toEqual(['arrive']);
  });
});

function crowdAtDoor(count, order = (list) => list, rules = {}, chasers = 0) {
  const scene = field({ rules });
  const prey = chasers && scene.world.addPlayer({ id: 1000, position: at(28, 64, 20) });
  scene.across('stone', [0, 0], [64, 67]);
  scene.put('door', [0, 64, 6], [0, 65, 6]);
  for (const i of order([...Array(count).keys()]))
    scene
      .add({ id: i + 1, position: at(-20 + (i % 10), 64, Math.floor(i / 10)) })
      .goTo(i < chasers ? prey : east, { opensDoors: true });
  return scene.world;
}

// Firm bodies do not push in, and so form a queue. Where that ends is chance, but it is past the wall.
test.each([
  [0, 3, 5],
  [1, 5.2, 9.5],
])(
  'a crowd of firmness %i passes a door, and stands %f m from its goal on average',
  (firmness, mean, most) => {
    const world = crowdAtDoor(60, undefined, { firmness });
    world.step(1600);
    const places = world.bodies.map(({ position }) => position);
    const nearest = places.flatMap((a, i) => places.slice(0, i).map((b) => distance(a, b)));
    expect(new Set(world.bodies.map(({ journey }) => journey.state))).toEqual(new Set(['arrived']));
    expect(Math.min(...nearest)).toBeGreaterThan(0.4);
    const distances = places.map((place) => distance(place, east));
    expect(distances.reduce((a, b) => a + b) / distances.length).toBeLessThan(mean);
    expect(Math.max(...distances)).toBeLessThan(most);
  },
);

test('a crowd goes the same way in any order, saved and loaded in every tick, whatever was searched', () => {
  const world = crowdAtDoor(30, undefined, {}, 15);
  let other = crowdAtDoor(30, (list) => list.reverse(), {}, 15);
  for (let tick = 0; tick < 200; tick++) {
    const cell = at(-8 + ((tick * 7) % 16), 64 + (tick % 2), (tick * 5) % 5);
    for (const each of [world, other]) each.setBlock(cell, tick % 3 ? 0 : 1 + (tick % 7));
    world.findPath(world.body(1), at(30, 70, tick / 8), { opensDoors: true });
    world.step();
    other.step();
    expect(other.hash(), `tick ${tick}`).toBe(world.hash());
    const saved = other.save();
    if (tick > 0) other.dispose();
    other = World.load(saved);
  }
  other.dispose();
});

test('paths take memory only once they are asked for, and within the limit', () => {
  const { world, put, add } = field({ memoryLimit: 1_020_000 });
  put('stone', [0, 64, -3], [0, 66, 3]);
  const body = add();
  world.step();
  const before = world.memoryUsed;
  world.findPath(body, east);
  expect(world.memoryUsed).toBeGreaterThan(before + 50_000);
  put('stone', [-32, 68, -32], [31, 68, 31]);
  put('stone', [-32, 72, -32], [31, 72, 31]);
  expect(() => world.findPath(body, at(30, 200, 30))).toThrow('memoryLimit');
  put('air', [-32, 68, -32], [31, 72, 31]);
  expect(world.findPath(body, east).complete).toBe(true);
});

test('bad input gets a clear error, and starts no journey', () => {
  const { world, add } = field();
  const body = add();
  const refusals = [
    [at(NaN, 0, 0), {}, 'goal.x must be a finite number'],
    [at(1e8, 0, 0), {}, 'goal must be another body, or a point that a body could be at'],
    [body, {}, 'goal must be another body'],
    [east, { range: 513 }, 'range must be above 0 and up to 512'],
    [east, { maxDrop: -1 }, 'within and maxDrop must be from 0 to 512'],
    [east, { speed: 0 }, 'speed must be above 0'],
    [east, { opensdoors: true }, 'has no "opensdoors"'],
  ];
  for (const [goal, options, message] of refusals) {
    expect(() => world.findPath(body, goal, options)).toThrow(message);
    expect(() => body.goTo(goal, options)).toThrow(message);
  }
  expect(body.journey).toBe(null);
  for (const locomotion of ['projectile', 'cart'])
    expect(() => add({ locomotion }).goTo(east)).toThrow('has no path');
  expect(() => world.findPath(world.addPlatform({ position: east, size: at(1, 1, 1) }), east)).toThrow(
    'has no path',
  );
});

test('at a brink it does not count on hopping onto a ledge that it would only brush', () => {
  const { world, put, add } = field();
  for (const step of [0, 1, 2]) put('stone', [-2, 78 + step, 7 + step], [step ? 0 : -1, 78 + step, 7 + step]);
  for (let x = 1.2; x < 1.44; x += 0.02) {
    const body = add({ position: at(-0.5, 79, 7.5), width: 0.9, height: 0.9 });
    body.goTo(at(x, 80, 7.605), { speed: 4.3 });
    for (let tick = 0; tick < 200 && !isOver(body); tick++) world.step();
    expect([body.journey.state, body.position.y]).toEqual(['arrived', 80]);
    world.remove(body);
  }
});

describe.each([10, 20, 60])('at %i ticks a second', (tickRate) => {
  const starts = [-9.5, -9.13, -8.76, -8.39];
  const lowestOf = ({ trail }) => Math.min(...trail.map(({ y }) => y));

  test.each([1, 2])('a body %i m wide passes a corridor as wide', (width) => {
    const { world, put, across, add } = field({ rules: { tickRate } });
    across('stone', [0, 1], [64, 68]);
    put('air', [0, 64, 2], [1, 66, 1 + width]);
    expectToArrive(world, add({ width, position: at(-7.3, 64, -3.1) }), east);
  });

  test('it opens a door that leaves it no room to spare', () => {
    const { world, put, across, add } = field({ rules: { tickRate } });
    world.defineBlock({ name: 'thick', boxes: [[0, 0, 0, 0.2, 1, 1]], togglesTo: 'open thick' });
    world.defineBlock({ name: 'open thick', boxes: [[0, 0, 0, 1, 1, 0.2]], togglesTo: 'thick' });
    across('stone', [-5, -5], [64, 68]);
    put('thick', [-5, 64, 2], [-5, 65, 2]);
    expectToArrive(world, add({ position: at(-8.5, 64, 0.5) }), east, { speed: 4, opensDoors: true });
  });

  test.each(starts)('from %f it leaps a ditch of lava from a bank of ice', (x) => {
    const { world, across, add } = field({ rules: { tickRate } });
    across('ice', [-1, -1], [63, 63]);
    across('lava', [0, 0], [63, 63]);
    expect(lowestOf(expectToArrive(world, add({ position: at(x, 64, 0.5) }), east))).toBe(64);
  });

  test.each([-0.8, -0.6, -0.4])('it stops at the brink when its leap is walled off at %f', (x) => {
    const { world, across, add } = field({ rules: { tickRate } });
    across('lava', [0, 0], [63, 63]);
    const body = add();
    body.goTo(east, { speed: 2 });
    while (body.position.x < x) world.step();
    across('stone', [1, 1], [64, 68]);
    expect(lowestOf(travel(world, body))).toBe(64);
  });
});

import { describe, expect, test } from 'vitest';
import { at, eventsOf, setUp } from './support.js';

const reportsEvents = true;

function withTriggers(count = 2) {
  const scene = setUp();
  const ids = Array.from({ length: count }, (_, i) =>
    scene.world.defineBlock({ name: `zone${i}`, boxes: [], trigger: true }),
  );
  return { ...scene, ids };
}

test('events are those of the last step, by tick and then by id, for the bodies that ask', () => {
  const { world, creature } = setUp();
  for (const [id, y] of [
    [9, 65],
    [2, 70],
    [5, 65],
    [7, 65],
  ])
    creature([id, y, 0], { id, reportsEvents: id !== 7 });
  expect(world.events).toEqual([]);
  expect(eventsOf(world, 30)).toEqual([
    { type: 'land', tick: 5, body: 5, speed: expect.closeTo(7) },
    { type: 'land', tick: 5, body: 9, speed: expect.closeTo(7) },
    { type: 'land', tick: 13, body: 2, speed: expect.closeTo(18.2) },
  ]);
  expect([world.events, world.events[0]].every(Object.isFrozen)).toBe(true);
  expect(world.events[0].body).toBe(world.body(5));
  expect(eventsOf(world, 1)).toEqual([]);
});

test('a game may remove bodies while it goes through the events', () => {
  const { world, player, creature } = setUp();
  player([0, 64, 0], { reportsEvents, onGround: true });
  const coins = [0.1, 0.2, 0.3].map((x) => creature([x, 64, 0], { groups: 0 }));
  world.step();
  world.remove(coins[2]);
  for (const { other } of world.events) if (!other.removed) world.remove(other);
  expect([world.events.map(({ other }) => other.id), world.bodyCount]).toEqual([[2, 3, 4], 1]);
});

test('each id gives its one handle, however ids collide and bodies come and go', () => {
  const { world, creature } = setUp();
  const ids = [1, 2, 3, 1025, 1026, 2 ** 20 + 1, 2 ** 31 + 1, 2 ** 32 - 2];
  const empty = world.snapshot();
  const bodies = ids.map((id) => creature([0, 64, 0], { id, reportsEvents }));
  const full = world.snapshot();
  const expectPresent = (present) => {
    for (const body of bodies)
      for (let times = 0; times < 2; times++)
        expect(world.body(body.id)).toBe(present.includes(body) ? body : undefined);
  };
  expectPresent(bodies);
  world.remove(bodies[1]);
  world.remove(bodies[7]);
  expectPresent(bodies.slice(0, 7).toSpliced(1, 1));
  world.restore(empty);
  expectPresent([]);
  world.restore(full);
  expectPresent(bodies);
  world.step();
  const touches = world.events.filter(({ type }) => type === 'touch');
  expect(touches.map(({ body, other }) => [bodies.indexOf(body), bodies.indexOf(other)])).toEqual(
    ids.flatMap((_, i) => ids.map((_, j) => [i, j])).filter(([i, j]) => i !== j),
  );
});

test('none is dropped from a long step of many bodies', () => {
  const { world, creature } = setUp();
  for (let i = 0; i < 100; i++)
    creature([(i % 10) * 2, 64, Math.floor(i / 10) * 2], { reportsEvents, onGround: true }).steer({
      jump: true,
    });
  world.step(12 * 100);
  expect(world.events).toHaveLength(100 * 100);
});

test('events that do not fit into the memory limit raise an error', () => {
  const { world, creature } = setUp({ memoryLimit: 2 ** 20 });
  creature([0, 64, 0], { reportsEvents, onGround: true }).steer({ jump: true });
  expect(() => world.step(200_000)).toThrow(expect.objectContaining({ code: 'VXS_EVENTS_LOST' }));
  expect([world.tick, eventsOf(world, 12).length]).toEqual([200_000, 1]);
});

test('a body lands once for a fall, not for a step up or down, and softly in water', () => {
  const { world, put, player } = setUp({ rules: { stepDownHeight: 0.5 } });
  put('slab', [2, 64, -2], [3, 64, 2]);
  put('water', [0, 64, 9]);
  player([0, 64, 0], { reportsEvents, onGround: true }).steer({ forward: 1, yaw: 90 });
  player([0.5, 80, 9.5], { reportsEvents });
  expect(eventsOf(world, 60)).toMatchObject([{ type: 'land', body: 2, speed: 0 }]);
});

describe('a trigger', () => {
  test.each([1, 4.3, 60, 1000])('gives one enter and one leave for all its cells at %d m/s', (speed) => {
    const { world, put, creature, ids } = withTriggers();
    put('zone0', [2, 64, 0], [4, 65, 0]);
    creature([0, 64, 0.5], { reportsEvents, onGround: true }).steer({ wish: at(1, 0, 0), speed });
    const tickAt = (x) => Math.ceil((x / speed) * 20);
    expect(eventsOf(world, tickAt(6))).toEqual([
      { type: 'enter', tick: tickAt(1.701), body: 1, block: ids[0], cell: at(2, 64, 0) },
      { type: 'leave', tick: tickAt(5.299), body: 1, block: ids[0], cell: at(4, 64, 0) },
    ]);
  });

  test('is not skipped by a fall or an arrow, and not set off by a near miss', () => {
    const { world, put, creature, arrow } = withTriggers();
    put('zone0', [0, 100, 0]);
    for (const x of [0.5, 1.125]) creature([x, 250, 0.5], { reportsEvents, width: 0.25, height: 0.25 });
    for (const y of [80.4, 82]) arrow([-19.5, y, 0.5], [900, 900, 0]);
    const events = eventsOf(world, 100).filter(({ type }) => ['enter', 'leave'].includes(type));
    expect(events.map(({ type, body }) => `${type} ${body}`)).toEqual([
      'enter 3',
      'leave 3',
      'enter 1',
      'leave 1',
    ]);
  });

  test('notices a spawn, a teleport and an edit', () => {
    const { world, put, player } = withTriggers();
    put('zone0', [0, 64, 0]);
    put('zone1', [9, 64, 0]);
    const body = player([0.5, 64, 0.5], { reportsEvents, onGround: true });
    const next = () => eventsOf(world, 30).map(({ type, cell }) => `${type} ${cell.x}`);
    expect(next()).toEqual(['enter 0']);
    body.teleport(at(20.5, 64, 0.5));
    expect(next()).toEqual(['leave 0']);
    put('zone1', [20, 65, 0]);
    expect(next()).toEqual(['enter 20']);
    put('air', [20, 65, 0]);
    expect(next()).toEqual(['leave 20']);
  });

  test('reports a rider, and a body that a platform carries', () => {
    const { world, put, player, platform } = withTriggers();
    put('zone0', [5, 71, -2], [5, 71, 2]);
    const deck = platform([0, 70, 0], [4, 1, 4], { velocity: at(200, 0, 0) });
    player([0, 71, 1], { reportsEvents, onGround: true });
    player([0, 64, 0], { reportsEvents }).mount(deck, { seat: at(0, 1, -1) });
    expect(eventsOf(world, 3).map(({ type, body }) => `${type} ${body}`)).toEqual([
      'enter 2',
      'leave 2',
      'enter 3',
      'leave 3',
    ]);
  });

  test('of each of many types at once is entered once and left once', () => {
    const { world, put, creature, ids } = withTriggers(7);
    ids.forEach((_, i) => put(`zone${i}`, [3, 64 + i, 0]));
    const body = creature([0, 64, 0.5], { reportsEvents, onGround: true, height: 8 });
    body.steer({ wish: at(1, 0, 0), speed: 3 });
    const blocks = (type) => world.events.filter((event) => event.type === type).map(({ block }) => block);
    world.step(50);
    expect([blocks('enter'), blocks('leave')]).toEqual([ids, ids]);
  });

  test('that is a pressure plate is entered by standing on it', () => {
    const { world, put, player } = setUp();
    world.defineBlock({ name: 'plate', boxes: [[0, 0, 0, 1, 0.0625, 1]], trigger: true });
    put('plate', [2, 64, 0]);
    player([0, 64, 0.5], { reportsEvents, onGround: true }).steer({ forward: 1, yaw: 90 });
    expect(eventsOf(world, 20).map(({ type }) => type)).toEqual(['enter', 'leave']);
  });
});

describe('touch', () => {
  const coin = { width: 0.25, height: 0.25, locomotion: 'flyer' };

  test.each([1, 4.3, 60, 1000])('comes once for each body on the way at %d m/s', (speed) => {
    const { world, creature } = setUp();
    creature([0, 64, 0], { reportsEvents, onGround: true }).steer({ wish: at(1, 0, 0), speed });
    const coins = [0, 0.43, 0].map((z, i) => creature([2 + i, 65, z], coin));
    const events = eventsOf(world, Math.ceil(120 / speed));
    for (const kind of ['touch', 'part'])
      expect(events.filter(({ type }) => type === kind)).toMatchObject(
        [0, 2].map((i) => ({ body: 1, other: coins[i].id })),
      );
  });

  test('comes to both, again after they part, and not while one follows the other', () => {
    const { world, creature } = setUp();
    const bodies = [0, 0.3].map((x) => creature([x, 70, 0], { ...coin, reportsEvents }));
    for (const body of bodies) body.steer({ wish: at(1, 0, 0), speed: 20 });
    expect(eventsOf(world, 10)).toEqual([]);
    for (let round = 0; round < 2; round++) {
      bodies[0].position = bodies[1].position;
      expect(eventsOf(world, 3)).toMatchObject([
        { body: 1, other: 2 },
        { body: 2, other: 1 },
      ]);
      bodies[0].position = { ...bodies[1].position, z: 5 };
      expect(eventsOf(world, 3).map(({ type }) => type)).toEqual(['part', 'part']);
    }
  });

  test('comes once for each of a heap that a body walks into', () => {
    const { world, player, creature } = setUp();
    const body = player([0, 64, 0], { reportsEvents, onGround: true });
    const ids = Array.from({ length: 30 }, (_, i) => creature([2 + ((i * 7) % 30) / 100, 65, 0], coin).id);
    body.steer({ forward: 1, yaw: 90, sneak: true });
    expect(
      eventsOf(world, 60, 'touch')
        .map(({ other }) => other)
        .sort((a, b) => a - b),
    ).toEqual(ids);
  });

  test('comes once for each of a heap that is dropped onto a body', () => {
    const { world, player, creature } = setUp();
    player([0, 64, 0], { reportsEvents, onGround: true });
    world.step(5);
    const ids = Array.from({ length: 80 }, () => creature([0, 65, 0], coin).id);
    expect(eventsOf(world, 20).map(({ other }) => other)).toEqual(ids);
  });
});

test('a restored world gives the same events again, and none twice', () => {
  const { world, put, player, creature } = withTriggers();
  put('zone0', [1, 64, 0], [3, 64, 0]);
  player([0, 65, 0.5], { reportsEvents }).steer({ forward: 1, yaw: 90 });
  for (const x of [1.8, 5]) creature([x, 64, 0.5], { groups: 0, pushedBy: 0 });
  const before = eventsOf(world, 11).map(({ type }) => type);
  const snapshot = world.snapshot();
  const after = eventsOf(world, 30);
  world.restore(snapshot);
  expect(eventsOf(world, 30)).toEqual(after);
  expect([before.sort(), after.map(({ type }) => type)]).toEqual([
    ['enter', 'land', 'touch'],
    ['part', 'leave', 'touch', 'part'],
  ]);
});

// What a client is sent when more is in view than it may get.
import { expect, test } from 'vitest';
import { addCow, at, joined, slowLine } from './support.js';

const idsOf = (bodies) => bodies.map(({ id }) => id).sort((a, b) => a - b);
const addArrow = (world, position) =>
  world.addCreature({ position, width: 0.1, height: 0.1, locomotion: 'projectile' });
const addCrowd = (world, count) =>
  Array.from({ length: count }, (_, i) => addCow(world, at(2 + (i % 10), 64, Math.floor(i / 10) - 3)));

test('no crowd hides a player, an arrow, a platform, a vehicle or its rider', () => {
  const { world, network, client } = joined({}, { maxBodies: 20 });
  addCrowd(world, 60);
  const [horse, rider] = [addCow(world, at(-20, 64, 5)), addCow(world, at(-20, 64, 5))];
  rider.mount(horse);
  const lift = world.addPlatform({ position: at(-18, 70, -9), size: at(1, 1, 1) });
  const wanted = [
    world.addPlayer({ position: at(-22, 64, 0) }),
    addArrow(world, at(0, 64, 20)),
    lift,
    horse,
    rider,
  ];
  network.run(6);
  expect(idsOf(client.world.bodies)).toEqual(expect.arrayContaining(idsOf(wanted)));
  expect(client.world.bodyCount).toBe(20);
});

test('nor do spent arrows hide the cow that pushes the player', () => {
  const { world, network, client } = joined({}, { maxBodies: 20 });
  for (let i = 0; i < 30; i++) addArrow(world, at(i / 2, 64, 9));
  const cow = addCow(world, at(1.6, 64, 0.5));
  network.run(6);
  expect(client.world.body(cow.id)).toBeDefined();
});

test('a priority brings a far body in, hides one from one client, and leaves the rest as it was', () => {
  const priority = (body, link) => (link.player.data.length ? undefined : body.data[0]);
  const { world, network, client } = joined({}, { maxBodies: 20, priority });
  const seer = network.join({ link: { player: world.addPlayer({ position: at(-9, 64, 0), data: [1] }) } });
  addCrowd(world, 60);
  const boss = Object.assign(addCow(world, at(22, 64, 0)), { data: [5] });
  const ghost = Object.assign(addCow(world, at(-1, 64, 0)), { data: [0], reportsEvents: true });
  network.run(10);
  const sees = ({ world }) => [boss, ghost, seer.link.player].map(({ id }) => world.body(id) !== undefined);
  expect([sees(client), sees(seer.client)]).toEqual([
    [true, false, true],
    [false, true, true],
  ]);
});

test('a priority that is no number is named, and the tick goes on', () => {
  let priority = 1;
  const { network, client } = joined({}, { priority: () => priority });
  priority = NaN;
  expect(() => network.run(4)).toThrow('A priority must be a number from 0 up, not NaN');
  expect(client.closed).toBe(false);
});

test('a body is sent at once when it takes the place of one that was out of view', () => {
  const { world, network, client } = joined();
  for (let tick = 0; tick < 4; tick++) {
    const far = addCow(world, at(200, 64, 0));
    network.run(2);
    world.remove(far);
    const arrow = addArrow(world, at(3, 64, 0));
    network.run(2);
    expect(client.world.body(arrow.id)).toBeDefined();
    network.run(1);
  }
});

test.each([
  ['the edge of the view', {}, 24.5],
  ['the last place', { maxBodies: 2 }, 10.5],
])('a body that paces across %s does not flicker', (_, options, x) => {
  const { world, network, client } = joined({}, options);
  addCow(world, at(0.5, 64, 10.5));
  const cow = addCow(world, at(x, 64, 0.5));
  const changes = [];
  for (let tick = 0, was = false; tick < 200; tick++) {
    cow.position = at(x + 1.5 * Math.sin(tick / 3), 64, 0.5);
    network.run(1);
    if (was !== (was = client.world.body(cow.id) !== undefined)) changes.push(tick);
  }
  expect(changes.length).toBeGreaterThan(0);
  expect(Math.min(...changes.slice(1).map((tick, i) => tick - changes[i]))).toBeGreaterThanOrEqual(18);
});

function hoppers(count) {
  const heard = [];
  const setting = joined({ line: slowLine, afterStep: ({ client }) => heard.push(...client.events) });
  const cows = addCrowd(setting.world, count);
  for (const cow of cows) Object.assign(cow, { reportsEvents: true, pushedBy: 0 }).steer({ jump: true });
  const happened = [];
  setting.network.beforeTick = () => happened.push(...setting.world.events);
  const rest = () => (cows.forEach((cow) => cow.steer({})), setting.network.run(200));
  return { ...setting, heard, happened, rest };
}

test.each([
  ['is silent', ({ peer }) => (peer.asleep = true)],
  ['has a backlog', ({ link }) => link.send(new Uint8Array(1 << 20))],
])('a client that %s gets every event later', (_, hinder) => {
  const setting = hoppers(3);
  hinder(setting);
  setting.network.run(200);
  setting.peer.asleep = false;
  setting.rest();
  expect(setting.happened.length).toBeGreaterThan(30);
  expect(setting.heard.map(({ type }) => type)).toEqual(setting.happened.map(({ type }) => type));
});

test('after a very long silence it gets its own events and the newest, and the count of the rest', () => {
  const { peer, link, client, network, heard, happened, rest } = hoppers(100);
  peer.asleep = true;
  network.run(60);
  Object.assign(link.player, { reportsEvents: true, pushedBy: 0, position: at(-5, 66, 0) });
  network.run(900);
  peer.asleep = false;
  rest();
  expect(client.stats.missedEvents).toBeGreaterThan(0);
  expect(heard.length + client.stats.missedEvents).toBe(happened.length);
  expect(heard.filter(({ body }) => body === client.player)).toMatchObject([{ type: 'land' }]);
});

test('a client on a very slow line is still sent only what has changed, as is its neighbour', () => {
  const { world, network, peer } = joined();
  const slow = network.join({ line: { latency: 2400 } });
  const cows = addCrowd(world, 60);
  cows[0].steer({ wish: at(0, 0, -1), speed: 0.5 });
  network.run(300);
  const before = [peer, slow].map(({ client }) => client.stats.bytesReceived);
  network.run(20);
  [peer, slow].forEach(({ client }, i) =>
    expect(client.stats.bytesReceived - before[i]).toBeLessThan(20 * 200),
  );
  cows[0].steer({});
  network.run(100);
  expect(slow.client.world.body(cows[0].id).position.z).toBeCloseTo(cows[0].position.z, 3);
});

// All that a body, a block or the constants can have travels to the client.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Reader, Writer } from '../../../wasm/runtime/net/protocol/bytes.js';
import { readEntries, writeEntries } from '../../../wasm/runtime/net/protocol/entries.js';
import { badLine, distance, seededRandom } from '../../support/network.js';
import { addCow, at, east, joined, nonZero, plain, playing, slowLine } from './support.js';

const pick = (object, names) => Object.fromEntries(names.map((name) => [name, object[name]]));
const changes = (values) => values.filter((value, i) => value !== values[i - 1]);

test('any entries survive, against any others', () => {
  const value = fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0);
  const key = fc.oneof(fc.nat(8), fc.nat(4095), fc.constant(4095));
  const entries = fc
    .uniqueArray(fc.tuple(key, fc.oneof(value, fc.nat(1))), { selector: ([key]) => key })
    .map((pairs) => pairs.sort(([a], [b]) => a - b).flat());
  const survive = (now, known) => {
    const writer = new Writer();
    writeEntries(writer, now, known);
    const reader = new Reader(writer.take());
    expect([readEntries(reader, known), reader.done]).toEqual([now, true]);
  };
  fc.assert(fc.property(entries, entries, survive), { seed: 1, numRuns: 300 });
});

test('later constants and block properties arrive, and constants go back', () => {
  const { world, network, client } = joined({ line: badLine });
  world.setRules({ airJumps: 2, firmness: 0.3, projectileDrag: 0.1 });
  world.defineBlock({ name: 'all', bounce: 0.7, flow: at(0, -1.1, 3), trigger: true });
  world.defineBlock({ name: 'none' });
  network.run(20);
  expect([client.world.rules, client.world.blocks]).toEqual([world.rules, world.blocks]);
  world.setRules({ airJumps: 0, firmness: 0, projectileDrag: 0 });
  network.run(20);
  expect(client.world.rules).toEqual(world.rules);
});

test.each([3, 20])('a body %i m away keeps its handle through every change of its values', (x) => {
  const { world, network, client } = joined({ line: badLine });
  const cow = addCow(world, at(x, 64, 0));
  network.run(20);
  const copy = client.world.body(cow.id);
  const names = ['ownRules', 'mass', 'groups', 'pushedBy', 'data', 'reportsEvents', 'width', 'height'];
  const usual = pick(cow, names);
  Object.assign(cow, {
    mass: 7.3,
    groups: 2 ** 31 + 1,
    pushedBy: 0,
    data: [0, 1e300, -0.1],
    reportsEvents: true,
  });
  cow.setRules({ gravity: 28, buoyancy: 2 });
  cow.resize({ width: 1.7, height: 2.3 });
  network.run(20);
  expect(pick(copy, names)).toEqual(pick(cow, names));
  Object.assign(cow, pick(usual, ['mass', 'groups', 'pushedBy', 'data', 'reportsEvents']));
  cow.resetRules();
  cow.resize(pick(usual, ['width', 'height']));
  network.run(20);
  expect(pick(copy, names)).toEqual(usual);
});

test('a creature that grew elsewhere and was put into a wall has its size too', () => {
  const { world, network, client, stone } = joined();
  const cow = addCow(world, at(3.5, 64, 0.5));
  world.fill(at(6, 64, -2), at(8, 68, 2), stone);
  network.run(10);
  cow.resize({ height: 3 });
  cow.position = at(7.5, 64, 0.5);
  network.run(10);
  expect(client.world.body(cow.id).box).toEqual(cow.box);
});

test('a resized player and an impulse from the server each cost one correction at most', () => {
  const { network, peer, link, client } = joined({ line: slowLine, controls: () => east });
  link.player.resize({ width: 1.3, height: 0.9 });
  link.player.applyImpulse(at(0, 0, 8));
  network.run(40);
  expect([client.player.width, client.player.height]).toEqual([1.3, 0.9]);
  expect(link.player.position.z).toBeGreaterThan(1.5);
  expect(nonZero(peer.corrections)).toHaveLength(1);
});

test('crawl, pitch and actions reach the server and other clients', () => {
  const controls = { crawl: true, pitch: -31.7, actions: 2 ** 32 - 1 };
  const { network, link } = joined({ line: badLine, controls: () => controls });
  const { client } = network.join({ line: badLine });
  network.run(40);
  for (const player of [link.player, client.world.body(link.player.id)])
    expect({ ...player.controls, crawling: player.crawling }).toMatchObject({ ...controls, crawling: true });
});

describe('platforms', () => {
  const route = { points: [at(40, 64, 0), at(43, 74, 1)], speed: 4, wait: 0.2 };

  test('a far one is exact, with its size, block and route, and whoever stands on it is drawn on its deck', () => {
    const { world, network, client, peer, stone } = joined({ line: badLine }, { viewDistance: 64 });
    const lift = world.addPlatform({ position: route.points[0], size: at(3, 0.5, 5), block: stone, route });
    const cow = addCow(world, at(40, 64.5, 0));
    network.run(50);
    const [actual, predicted, gaps] = [new Map(), new Map(), []];
    network.beforeTick = () => actual.set(network.authority.tick, lift.position);
    peer.afterStep = () => {
      const [deck, feet] = [lift, cow].map(({ id }) => client.drawnPosition(client.world.body(id), 0.5));
      gaps.push(Math.abs(feet.y - deck.y - 0.5));
      predicted.set(client.tick, client.world.body(lift.id).position);
    };
    network.run(140);
    const names = ['kind', 'size', 'block', 'route'];
    expect(pick(client.world.body(lift.id), names)).toEqual(pick(lift, names));
    for (const [tick, position] of [...predicted].slice(0, 120)) expect(position).toEqual(actual.get(tick));
    expect(Math.max(...gaps)).toBeLessThan(0.02);
  });

  test('one is seen under a crowd that fills the view', () => {
    const { world, network, client } = joined({}, { maxBodies: 5 });
    const plank = world.addPlatform({ position: at(0.5, 63.2, 7), size: at(1, 0.5, 16) });
    for (let i = 0; i < 8; i++) addCow(world, at(2, 64, i - 4));
    network.run(10);
    expect(client.world.body(plank.id)?.kind).toBe('platform');
  });
});

test('a passenger of a cart that the server has turned is exact, and gets off', () => {
  const { world, network, client, link, peer } = joined({ line: slowLine });
  const cart = world.addCreature({ position: at(2, 64, 0), width: 1, height: 0.7, yaw: 33.3 });
  cart.steer({ wish: at(1, 0, 0), speed: 3 });
  link.player.mount(cart, { seat: at(0.4, 0.7, 1) });
  network.run(60);
  expect([client.player.vehicle.id, client.player.seat]).toEqual([cart.id, link.player.seat]);
  expect(nonZero(peer.errors.slice(-40))).toEqual([]);
  world.remove(cart);
  network.run(30);
  expect([client.player.vehicle, client.player.position]).toEqual([null, link.player.position]);
});

test('an arrow flies as on the server, through its owner, and sticks where it does there', () => {
  const { world, network, client, link, peer } = joined({ line: slowLine }, { viewDistance: 64 });
  const shot = { position: at(-1, 65, 0.5), velocity: at(25, 13, 0), owner: link.player };
  const arrow = world.addCreature({ ...shot, width: 0.1, height: 0.1, locomotion: 'projectile' });
  const [actual, predicted] = [new Map(), new Map()];
  network.beforeTick = () => actual.set(network.authority.tick, arrow.position);
  peer.afterStep = () =>
    client.world.body(arrow.id) && predicted.set(client.tick, client.world.body(arrow.id).position);
  network.run(50);
  expect(arrow.position.x).toBeGreaterThan(20);
  expect(client.world.body(arrow.id).owner).toBe(client.player);
  for (const [tick, position] of [...predicted].slice(0, 30)) expect(position).toEqual(actual.get(tick));
});

describe('a teleport of half a metre is drawn as a jump', () => {
  const drawnXs = ({ network, peer, client }, id) => {
    const xs = [];
    peer.afterStep = () =>
      xs.push(...[0, 0.5, 1].map((alpha) => client.drawnPosition(client.world.body(id), alpha).x));
    network.run(40);
    return changes(xs);
  };

  test.each([0.5, 4, 20])('from x = %f, and is no correction', (x) => {
    const setting = joined({ line: slowLine });
    const body = x < 1 ? setting.link.player : addCow(setting.world, at(x, 64, 0.5));
    setting.network.run(30);
    body.teleport(at(x + 0.5, 64, 0.5));
    expect(drawnXs(setting, body.id)).toEqual([x, x + 0.5]);
    expect(setting.client.stats.corrections).toBe(0);
  });

  test('when the game’s code makes it', () => {
    const setting = playing({
      afterStep: (world, { tick }) => tick === 80 && world.bodies[0].teleport(at(1, 64, 0.5)),
    });
    expect(drawnXs(setting, setting.link.player.id)).toEqual([0.5, 1]);
    expect(distance(setting.peer.predicted.get(81), at(1, 64, 0.5))).toBe(0);
  });
});

test.each([1, 2, 3])('all additions at once are predicted exactly, events too (seed %i)', (seed) => {
  const random = seededRandom(seed);
  const within = (most) => most * (2 * random() - 1);
  const rules = {
    airJumps: 1,
    jumpGrace: 0.1,
    stepDownHeight: 0.6,
    sneakHeight: 1.4,
    firmness: 0.5,
    diveSpeed: 2,
  };
  const { world, network, stone } = plain({ rules, seed });
  const floors = [
    { bounce: 0.8 },
    { flow: at(1.3, 0, -2) },
    { liquid: true, flow: at(0, 0.5, 2) },
    { trigger: true, liquid: true },
  ];
  world.fill(at(-4, 62, -4), at(3, 70, 3), stone);
  world.fill(at(-3, 64, -3), at(2, 70, 2), 0);
  floors.forEach((block, i) =>
    world.fill(
      at(-3 + 4 * (i & 1), 63, -3 + 2 * (i & 2)),
      at(-2 + 4 * (i & 1), 63, -2 + 2 * (i & 2)),
      world.defineBlock(block),
    ),
  );
  const route = { points: [at(-2, 63.7, 0), at(2, 63.7, 1), at(0, 65, -2)], speed: 2.3, wait: 0.1 };
  world.addPlatform({ position: route.points[0], size: at(1.5, 0.4, 2.5), route });
  const creatures = Array.from({ length: 5 }, () =>
    world.addCreature({
      position: at(within(2), 66, within(2)),
      width: 0.7,
      height: 1,
      mass: 0.5 + 4 * random(),
      rules: { buoyancy: 2 },
    }),
  );
  creatures[0].mount(creatures[1], { seat: at(0, 1, 0) });
  for (const creature of creatures) creature.steer({ wish: at(within(0.7), 0, within(0.7)), speed: 1 });
  let held = {};
  const controls = () => {
    if (random() < 0.2)
      held = {
        forward: 1,
        yaw: within(180),
        jump: random() < 0.5,
        sneak: random() < 0.2,
        crawl: random() < 0.2,
      };
    return held;
  };
  const [actual, heard] = [[], []];
  const summary = ({ type, tick }) => `${type} ${tick}`;
  const peer = network.join({
    line: slowLine,
    controls,
    afterStep: ({ client }) => heard.push(...client.events.map(summary)),
  });
  peer.link.player.reportsEvents = true;
  network.beforeTick = () => actual.push(...world.events.map(summary));
  network.run(500);
  expect(nonZero(peer.errors)).toEqual([]);
  const inPlay = (events) => events.filter((event) => Math.abs(event.split(' ')[1] - 250) < 230);
  expect(inPlay(actual).length).toBeGreaterThan(20);
  expect(inPlay(heard)).toEqual(inPlay(actual));
});

// Creatures that `goTo` steers on the server, with no game code on the client.
import { expect, test } from 'vitest';
import { distance } from '../../support/network.js';
import { at, joined, nonZero, slowLine } from './support.js';

const goal = at(4.5, 64, 3.5);
const door = at(0, 64, 5);
const shut = { boxes: [[0, 0, 0, 0.1875, 1, 1]] };

/** A walker west of a wall, and a client's player who watches from on top of that. */
function walled(options) {
  const setting = joined({ line: slowLine }, options);
  const { world, stone, link, network, peer } = setting;
  world.fill(at(0, 64, -32), at(0, 66, 31), stone);
  link.player.teleport(at(0.5, 67, 2.5));
  const walker = world.addCreature({
    position: at(-4.5, 64, 0.5),
    width: 0.6,
    height: 1.8,
    reportsEvents: true,
  });
  const events = [];

  /** How far from the server's the walker was predicted, in each tick after the client heard of its journey. */
  function errorsOver(ticks) {
    network.run(10);
    const [predicted, errors] = [new Map(), []];
    peer.afterStep = ({ client }) => {
      predicted.set(client.tick, client.world.body(walker.id).position);
      events.push(...client.events.filter(({ body }) => body.id === walker.id));
    };
    for (let tick = 0; tick < ticks; tick++) {
      network.run(1);
      const position = predicted.get(setting.authority.tick);
      if (position) errors.push(distance(position, walker.position));
    }
    expect(errors.length).toBeGreaterThan(ticks - 12);
    return errors;
  }

  const named = (...types) => events.filter(({ type }) => types.includes(type));
  return { ...setting, walker, errorsOver, named };
}

/** A double door, whose open state toggles back or not. */
function hang(world, open) {
  const id = world.defineBlock({ name: 'door', ...shut, togglesTo: 'open' });
  world.defineBlock({ name: 'open', boxes: [], ...open });
  world.fill(door, at(0, 65, 6), id);
}

const doorsOf = (world) => [64, 65].flatMap((y) => [5, 6].map((z) => world.getBlock(at(0, y, z))));

test.each([
  ['over a step', ({ world }) => world.fill(at(0, 65, 5), at(0, 66, 5), 0)],
  ['through a door', ({ world }) => hang(world, { togglesTo: 'door' })],
  [
    'under water',
    ({ world, stone }) => {
      world.fill(at(-3, 60, 4), at(3, 63, 6), stone);
      world.fill(at(-2, 61, 5), at(2, 63, 5), world.defineBlock({ name: 'water', liquid: true }));
    },
  ],
])('a journey %s is predicted exactly, and its end is heard once', (_, build) => {
  const setting = walled();
  build(setting);
  setting.walker.goTo(goal, { speed: 3, opensDoors: true });
  expect(nonZero(setting.errorsOver(200))).toEqual([]);
  expect(setting.named('arrive', 'noPath')).toMatchObject([{ type: 'arrive' }]);
  expect(setting.client.world.body(setting.walker.id).journey).toMatchObject({ goal, state: 'arrived' });
});

test('so are those of a few who jostle round their goal, also after the world was restored', () => {
  const { world, network, walker, errorsOver } = walled();
  const others = [1, 2, 3, 4].map((i) =>
    world.addCreature({ position: at(-4.5, 64, 0.5 - i / 2), width: 0.6, height: 1.8 }),
  );
  const snapshot = world.snapshot();
  network.run(7);
  world.restore(snapshot);
  for (const body of others) body.goTo(at(-2.5, 64, 5.5), { speed: 3 });
  walker.goTo(at(-2.5, 64, 5.5), { speed: 1.5 });
  expect(nonZero(errorsOver(100))).toEqual([]);
  expect(walker.journey.state).toBe('arrived');
});

test('a way that does not exist is heard of once', () => {
  const { walker, errorsOver, named } = walled();
  walker.goTo(goal, { speed: 3 });
  expect(nonZero(errorsOver(100))).toEqual([]);
  expect(named('arrive', 'noPath')).toMatchObject([{ type: 'noPath' }]);
});

test('a door that is opened is heard of once, with its cell', () => {
  const { world, client, walker, errorsOver, named } = walled();
  hang(world, { togglesTo: 'door' });
  walker.goTo(goal, { speed: 3, opensDoors: true });
  errorsOver(100);
  expect(named('toggle')).toMatchObject([{ cell: { x: 0 }, block: world.blockId('door') }]);
  expect(doorsOf(client.world)).toEqual(Array(4).fill(world.blockId('open')));
});

test.each([
  ['toggles back', { togglesTo: 'door' }],
  ['is broken for good', {}],
])('a door that %s is shut again if only the client opened it', (_, open) => {
  const { world, stone, network, peer, client, walker } = walled();
  hang(world, open);
  walker.goTo(goal, { speed: 3, opensDoors: true });
  const isOpen = () => client.world.getBlock(door) === world.blockId('open');
  for (let tick = 0; tick < 200 && !isOpen(); tick++) network.run(1);
  expect(isOpen()).toBe(true);
  // An edit of the same chunk arrives while it is open.
  world.setBlock(at(3, 64, 9), stone);
  network.run(2);
  world.remove(walker);
  network.run(20);
  expect(doorsOf(world)).toEqual(Array(4).fill(world.blockId('door')));
  expect(doorsOf(peer.client.world)).toEqual(doorsOf(world));
});

test('a creature whose goal is a body that the client lacks is predicted to walk on', () => {
  const hidden = new Set();
  const { world, client, walker, errorsOver } = walled({ priority: (body) => Number(!hidden.has(body)) });
  const prey = world.addCreature({ position: at(-4.5, 64, 25.5), width: 0.6, height: 1.8 });
  hidden.add(prey);
  walker.goTo(prey, { speed: 1 });
  expect(nonZero(errorsOver(80))).toEqual([]);
  expect(walker.position.z).toBeGreaterThan(4);
  expect(client.world.body(prey.id)).toBeUndefined();
});

test('a far creature is sent without its journey, and is heard to arrive', () => {
  const { client, walker, errorsOver, named } = walled();
  walker.teleport(at(-15.5, 64, 0.5));
  walker.goTo(at(-15.5, 64, 6.5), { speed: 3 });
  expect(errorsOver(70).at(-1)).toBeLessThan(0.001);
  expect(client.world.body(walker.id).journey).toBeNull();
  expect(named('arrive')).toHaveLength(1);
});

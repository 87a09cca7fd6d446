import { expect, test } from 'vitest';
import { badLine } from '../../support/network.js';
import { addCow, at, east, joined, slowLine } from './support.js';

/** Gives two lists that grow: the server's events, and the client's with the tick at which it had each. */
function watch({ network, world, peer, client }) {
  const plain = (event) => ({ ...event, body: event.body.id, other: event.other?.id });
  const [actual, heard, heardAt] = [[], [], []];
  network.beforeTick = () => actual.push(...world.events.map(plain));
  peer.afterStep = () => {
    heard.push(...client.events.map(plain));
    heardAt.push(...client.events.map(() => client.tick));
  };
  return { actual, heard, heardAt };
}

test.each([slowLine, badLine])('the player’s own come once each, in their very tick, over %o', (line) => {
  const setting = joined({ line });
  const { world, link, network, peer } = setting;
  const gate = world.defineBlock({ boxes: [], trigger: true });
  for (const x of [4, 9, 15]) world.fill(at(x, 64, 0), at(x, 67, 0), gate);
  addCow(world, at(20, 64, 0.5));
  link.player.reportsEvents = true;
  network.run(20);
  const { actual, heard, heardAt } = watch(setting);
  peer.controls = () => ({ ...east, jump: true });
  network.run(120);
  peer.controls = () => ({});
  network.run(60);
  expect(new Set(actual.map(({ type }) => type))).toEqual(
    new Set(['land', 'enter', 'leave', 'touch', 'part']),
  );
  expect(heard).toEqual(actual);
  expect(heardAt).toEqual(actual.map(({ tick }) => tick));
});

test('a touch ends once when the server removes the other body', () => {
  const setting = joined({ line: slowLine });
  const { world, link, network } = setting;
  const { actual, heard } = watch(setting);
  link.player.reportsEvents = true;
  network.run(20);
  const post = world.addCreature({ position: at(0.6, 64, 0.5), width: 8, height: 1, pushable: false });
  network.run(4);
  world.remove(post);
  network.run(40);
  const typesOf = (events) => events.filter(({ other }) => other === post.id).map(({ type }) => type);
  expect([typesOf(actual), typesOf(heard)]).toEqual(Array(2).fill(['touch', 'part']));
});

test('one that a correction moves to another tick does not come again', () => {
  const setting = joined({ line: slowLine });
  const { link, network } = setting;
  link.player.reportsEvents = true;
  link.player.position = at(0.5, 80, 0.5);
  const { actual, heard } = watch(setting);
  while (!heard.length) network.run(1);
  link.player.velocity = at(0, 0, 0);
  network.run(40);
  expect([actual.length, heard.length]).toEqual([1, 1]);
  expect(actual[0].tick).toBeGreaterThan(heard[0].tick);
});

test('those of other bodies in view come once each from the server, and no others', () => {
  const setting = joined({ line: { ...badLine, loss: 0.2, repeat: 0.2 } });
  const { world, network } = setting;
  const cows = [3, 20, 200].map((x) => Object.assign(addCow(world, at(x, 66, 0)), { reportsEvents: true }));
  const { actual, heard } = watch(setting);
  for (const cow of cows) cow.steer({ jump: true });
  network.run(100);
  for (const cow of cows) cow.steer({});
  network.run(60);
  expect(heard.length).toBeGreaterThan(10);
  expect(heard).toEqual(actual.filter(({ body }) => body !== cows[2].id));
});

test.each([1.2, 9])(
  'the hit of an arrow from %f m, which the server removes at once, has its handle',
  (x) => {
    const game = {
      afterStep(world, { authority }) {
        if (authority) for (const { body } of world.events) world.remove(body);
      },
    };
    const { world, network, peer, client } = joined({ line: slowLine }, { game });
    const flight = { position: at(x, 65.5, 0.5), velocity: at(-40, 0, 0), reportsEvents: true };
    const { id } = world.addCreature({ ...flight, width: 0.1, height: 0.1, locomotion: 'projectile' });
    const heard = [];
    peer.afterStep = () => heard.push(...client.events);
    network.run(30);
    expect(heard).toMatchObject([
      { type: 'hit', normal: at(1, 0, 0), velocity: { x: expect.closeTo(-40, -1) } },
    ]);
    expect([heard[0].body.id, heard[0].body.removed]).toEqual([id, true]);
    expect(heard[0].other).toBe(client.player);
  },
);

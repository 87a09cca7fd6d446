import { describe, expect, test } from 'vitest';
import { Authority, Predictor } from 'voxstep/net';
import { badLine, distance, seededRandom } from '../../support/network.js';
import { addCow, at, east, joined, nonZero, plain, slowLine, spawn } from './support.js';

const terribleLine = { latency: 300, jitter: 140, loss: 0.3, repeat: 0.2 };

test('the two ends work when each calls the other directly', () => {
  const { authority } = plain();
  const link = authority.connect((bytes) => client.receive(bytes));
  const client = new Predictor(link.receive);
  expect([client.ready, client.player, client.world]).toEqual([false, undefined, undefined]);
  for (let tick = 0; tick < 40; tick++) {
    client.step(tick < 20 ? east : {});
    authority.step();
  }
  expect(client.player.position).toEqual(link.player.position);
  expect(client.player.position.x).toBeGreaterThan(3);
  expect(client.stats.corrections).toBe(0);
  client.dispose();
});

test('a control acts in the same step, and a round trip later with prediction off', () => {
  for (const predicts of ['all', 'none']) {
    const { client, network, peer } = joined({ line: slowLine, client: { predicts } });
    client.step(east);
    expect(client.player.position.x > spawn.x).toBe(predicts === 'all');
    peer.controls = () => east;
    network.run(20);
    expect(client.player.position.x).toBeGreaterThan(1);
  }
});

describe('blocks', () => {
  test('types, rules, chunks and edits all arrive over a terrible line', () => {
    const { world, network } = plain();
    const { client } = network.join({ line: terribleLine });
    const random = seededRandom(3);
    const whole = (most) => Math.floor(most * random());
    network.beforeTick = () => {
      const corner = at(whole(32) - 16, 70 + whole(20), whole(28) - 16);
      const id = whole(world.blocks.length);
      const roll = random();
      if (roll < 0.1)
        world.defineBlock({ name: `é${world.tick}`, boxes: [[0, 0, 0, 1, 0.3, 1]], slowdown: 0.7 });
      else if (roll < 0.2) world.setRules({ gravity: 20 + random() });
      else if (roll < 0.3) world.unloadChunk(at(whole(2), 6, 0));
      else if (roll < 0.45) world.fill(corner, at(15, 90, 15), id);
      else if (roll < 0.55)
        world.setChunk(
          at(-1, 7, 0),
          Uint16Array.from({ length: 4096 }, () => whole(2)),
        );
      else world.setBlock(corner, id);
    };
    network.run(200);
    network.beforeTick = () => {};
    network.run(150);
    expect(client.world.blocks).toEqual(world.blocks);
    expect(client.world.rules).toEqual(world.rules);
    const differing = world.loadedChunks().filter((chunk) => {
      const isNear = Math.abs(chunk.x) <= 1 && Math.abs(chunk.z) <= 1;
      return isNear && `${world.getChunk(chunk)}` !== `${client.world.getChunk(chunk)}`;
    });
    expect(differing).toEqual([]);
    expect(client.world.getChunk(at(0, 6, 0)) === undefined).toBe(world.getChunk(at(0, 6, 0)) === undefined);
  });

  test('chunks come ahead of a sprinter and go behind, without a correction', () => {
    const { network, peer, client } = joined({ controls: () => ({ ...east, sprint: true }), line: slowLine });
    expect(client.world.getBlock(at(100, 63, 0))).toBeUndefined();
    network.run(300);
    expect(client.world.getBlock(at(100, 63, 0))).toBe(1);
    expect(client.world.getBlock(at(0, 63, 0))).toBeUndefined();
    expect(nonZero(peer.errors)).toEqual([]);
  });

  test('an edit of one block costs a few bytes', () => {
    const { network, client, world, stone } = joined();
    const cost = (change) => {
      const before = client.stats.bytesReceived;
      change();
      network.run(10);
      return client.stats.bytesReceived - before;
    };
    expect(cost(() => world.setBlock(at(3, 60, 3), stone)) - cost(() => {})).toBeLessThan(60);
    expect(client.world.getBlock(at(3, 60, 3))).toBe(stone);
  });

  test('a hundred scattered edits in every tick hold back neither messages nor columns', () => {
    const delays = [];
    const { network, world, authority, stone, link, client, peer } = joined(
      {
        controls: () => ({ ...east, sprint: true }),
        line: { latency: 400 },
        client: { onMessage: ([tick]) => delays.push((authority.tick - tick) & 255) },
      },
      { viewDistance: 80 },
    );
    const random = seededRandom(1);
    const near = (middle) => Math.floor(middle + 150 * random() - 75);
    network.beforeTick = () => {
      for (let i = 0; i < 100; i++) world.setBlock(at(near(link.player.position.x), 20, near(0)), stone);
      link.send(Uint8Array.of(authority.tick));
    };
    network.run(100);
    expect(delays.length).toBeGreaterThan(90);
    expect(Math.max(...delays)).toBeLessThanOrEqual(6);
    expect(client.player.position.x).toBeGreaterThan(35);
    expect(nonZero(peer.errors)).toEqual([]);
  });

  test('the corner of the world is as exact as its middle', () => {
    const { world, stone, network } = plain({ spawn: at(29_999_990.3, 64, -29_999_990.7) });
    world.fill(at(29_999_960, 63, -30_000_000), at(30_000_015, 63, -29_999_960), stone);
    const peer = network.join({ controls: () => ({ forward: 1, yaw: 61.7 }), line: slowLine });
    network.run(200);
    expect(peer.client.player.position.x).toBe(30_000_015.5);
    expect(nonZero(peer.errors)).toEqual([]);
  });
});

describe('bodies', () => {
  test('only those in view are sent, and of a crowd the nearest', () => {
    const { world, network, client, link } = joined({}, { maxBodies: 4 });
    const cows = [60, 10, 20, 3, 14].map((x) => addCow(world, at(x, 64, 0)));
    const seen = () => client.world.bodies.map(({ id }) => id).sort();
    network.run(5);
    expect(seen()).toEqual([link.player.id, cows[1].id, cows[3].id, cows[4].id]);
    world.remove(cows[1]);
    world.remove(cows[3]);
    network.run(5);
    expect(seen()).toEqual([link.player.id, cows[2].id, cows[4].id]);
  });

  test('keep their kind, size and tag, also when an id is used again', () => {
    const { world, network, client, link } = joined({ line: badLine }, { tagOf: (id) => 2 ** 32 - id });
    const traitsOf = ({ width, height, locomotion, pose, pushable }) => ({
      width,
      height,
      locomotion,
      pose,
      pushable,
    });
    const old = addCow(world, at(4, 64, 0));
    network.run(20);
    const { player } = client;
    world.remove(old);
    const options = { width: 0.37, height: 2.1, locomotion: 'hoverer', pushable: false };
    const fresh = world.addCreature({ id: old.id, position: at(4, 64, 0), ...options });
    link.player.mode = 'mayFly';
    world.setRules({ playerWidth: 0.8 });
    network.run(20);
    fresh.pose = 'lying';
    network.run(20);
    expect(traitsOf(client.world.body(old.id))).toEqual(traitsOf(fresh));
    expect(client.tagOf(old.id)).toBe(2 ** 32 - old.id);
    expect([player.removed, player.mode, player.width]).toEqual([false, 'mayFly', 0.8]);
  });

  test('a flight that ends on the ground is predicted', () => {
    const { network, peer, link } = joined({ line: slowLine });
    link.player.mode = 'mayFly';
    network.run(20);
    let ticks = 0;
    peer.controls = ({ client }) =>
      ticks++ < 20
        ? { ...east, flying: true, jump: true }
        : { ...east, flying: client.player.flying, sneak: true };
    network.run(80);
    expect(Math.max(...[...peer.actual.values()].map(({ y }) => y))).toBeGreaterThan(70);
    expect(link.player.onGround).toBe(true);
    expect(nonZero(peer.errors)).toEqual([]);
  });

  test('a walker is drawn moving steadily: in the past while far, and predicted while near', () => {
    const { world, network, client, peer } = joined({ line: badLine });
    const cow = addCow(world, at(22, 64, 3));
    cow.steer({ wish: at(-1, 0, 0), speed: 2 });
    network.run(30);
    const [xs, lags] = [[], []];
    peer.afterStep = () => {
      xs.push(...[0.5, 1].map((alpha) => client.drawnPosition(client.world.body(cow.id), alpha).x));
      lags.push(xs.at(-1) - cow.position.x);
    };
    network.run(340);
    const moves = xs.slice(1).map((x, i) => xs[i] - x);
    expect(Math.min(...moves)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...moves)).toBeLessThan(0.1);
    expect([lags[20], lags[190], lags.at(-1)].map(Math.sign)).toEqual([1, -1, 1]);
  });

  test('a correction moves the player at once, and fades only in the drawing', () => {
    const { network, client, peer, link } = joined({ line: slowLine });
    const [drawn, predicted] = [[], []];
    peer.afterStep = () => {
      drawn.push(...[0, 0.5].map((alpha) => client.drawnPosition(client.player, alpha).x));
      predicted.push(client.player.position.x);
    };
    link.player.position = at(1.5, 64, 0.5);
    network.run(40);
    expect([...new Set(predicted)]).toEqual([0.5, 1.5]);
    expect(Math.max(...drawn.slice(1).map((x, i) => Math.abs(x - drawn[i])))).toBeLessThan(0.2);
    expect(distance(client.drawnPosition(client.player), link.player.position)).toBeLessThan(0.001);
    expect(client.serverPosition).toEqual(link.player.position);
  });
});

describe('a body that is put elsewhere is drawn only where it was and where it is', () => {
  test.each([
    ['from near to far', 3, 60],
    ['from far to near', 60, 3],
    ['while far', 30, 33],
    ['while near', 3, 6],
    ['the player itself', 0.5, 3.5],
  ])('%s', (_, from, to) => {
    const { world, network, client, peer, link } = joined({ line: badLine }, { viewDistance: 80 });
    const body = from === spawn.x ? link.player : addCow(world, at(from, 64, 0.5));
    network.run(40);
    const xs = [];
    peer.afterStep = () =>
      xs.push(...[0, 0.5, 1].map((alpha) => client.drawnPosition(client.world.body(body.id), alpha).x));
    body.position = at(to, 64, 0.5);
    network.run(40);
    expect(xs.filter((x, i) => x !== xs[i - 1])).toEqual([from, to]);
  });
});

test('the game’s own messages arrive once and in order, both ways, over a terrible line', () => {
  const { network } = plain();
  const [up, down] = [[], []];
  const { link, client } = network.join({
    line: terribleLine,
    link: { onMessage: (bytes) => up.push(bytes) },
    client: { onMessage: (bytes) => down.push(bytes) },
  });
  const messages = [0, 1, 4096, 5, 1024, 1021, 300].map((length) =>
    Uint8Array.from({ length }, (_, i) => i + length),
  );
  for (const message of messages) for (const end of [link, client]) end.send(message);
  network.run(400);
  expect(up).toEqual(messages);
  expect(down).toEqual(messages);
});

describe('ending', () => {
  test('the client learns the reason, even when the first goodbye is lost', () => {
    const reasons = [];
    const { network, peer, link, world, authority } = joined({
      client: { onClose: (why) => reasons.push(why) },
    });
    peer.line.loss = 1;
    link.close('Time for bed.');
    link.close('Again.');
    peer.line.loss = 0;
    network.run(10);
    expect(reasons).toEqual(['Time for bed.']);
    expect([world.bodyCount, authority.links.length]).toEqual([0, 0]);
  });

  test('a client that leaves vanishes for the others', () => {
    const { network, client } = joined();
    const other = network.join();
    network.run(10);
    expect(client.world.bodyCount).toBe(2);
    other.client.close();
    network.run(5);
    expect([other.link.closed, client.world.bodyCount]).toEqual([true, 1]);
  });

  test('a removed player or a failing transport closes that link only', () => {
    const { network, authority, world, link } = joined();
    const removed = network.join();
    const failing = authority.connect(() => {
      throw new Error('unplugged');
    });
    new Predictor(failing.receive).step();
    world.remove(removed.link.player);
    network.run(5);
    expect(removed.client.closeReason).toBe('The player was removed.');
    expect(failing.closeReason).toBe('Sending failed: unplugged');
    expect(authority.links).toEqual([link]);
  });

  test('a client that takes nothing is given up before its queue is large', () => {
    const { link } = joined();
    for (let i = 0; i < 9; i++) link.send(new Uint8Array(2 ** 20));
    expect(link.closeReason).toMatch(/too far behind/);
  });
});

test('a caller’s mistakes are named, and change nothing', () => {
  const { world, authority, client, link } = joined();
  const { tick } = client;
  const send = () => {};
  const mistakes = [
    [() => new Authority({}), /world must be a World/],
    [() => new Authority(world, { spawn: at(0, NaN, 0) }), /spawn\.y/],
    [() => new Authority(world, { viewDistance: 1e6 }), /viewDistance must be a number from 16 to 256/],
    [() => new Authority(world, { spawnPoint: spawn }), /no "spawnPoint"/],
    [() => new Authority(world).connect(send), /no spawn/],
    [() => new Authority(world, { game: { afterStep: 1 } }), /game\.afterStep must be a function/],
    [() => new Predictor(send, { game: send }), /game must be an object/],
    [() => link.rewind(send), /only within this link's onMessage/],
    [() => client.predictBlock(at(0.5, 64, 0), 1), /must be an integer/],
    [() => client.predictBlock(at(0, 64, 0), 99), /block/],
    [() => authority.connect(), /send must be a function/],
    [() => authority.connect(send, { player: link.player }), /has a link already/],
    [() => authority.connect(send, { player: client.player }), /of this world/],
    [() => link.receive('text'), /Uint8Array/],
    [() => client.receive(new Blob([])), /binaryType/],
    [() => client.step({ forward: NaN }), /forward/],
    [() => client.step({ jump: 1 }), /jump must be true or false/],
    [() => client.step({ position: spawn }), /no "position"/],
    [() => client.send(new Uint8Array(4097)), /at most 4096/],
    [() => (client.predicts = 'some'), /all, self, none/],
  ];
  for (const [mistake, message] of mistakes) expect(mistake).toThrow(message);
  expect([world.bodyCount, client.tick, client.closed, link.closed]).toEqual([1, tick, false, false]);
});

test('a listener that throws is heard, and the messages behind that one still arrive', () => {
  const heard = { link: [], client: [] };
  const listener = (end) => ({
    onMessage([number]) {
      heard[end].push(number);
      if (number === 1) throw new Error(`Fault in the ${end}`);
    },
  });
  const { network, link, client } = joined({ link: listener('link'), client: listener('client') });
  for (const [from, to] of [
    [link, 'client'],
    [client, 'link'],
  ]) {
    for (const number of [0, 1, 2, 3]) from.send(Uint8Array.of(number));
    expect(() => network.run(5)).toThrow(`Fault in the ${to}`);
    network.run(5);
    expect(heard[to]).toEqual([0, 1, 2, 3]);
  }
});

test('a lying creature has the same box on both ends, near and far', () => {
  const { world, network, client } = joined();
  const sleepers = [3, 20].map((x) =>
    world.addCreature({ position: at(x, 64, 0), width: 0.6, height: 1.8, pose: 'lying', yaw: 44.7 }),
  );
  network.run(10);
  for (const { id, box } of sleepers) expect(client.world.body(id).box).toEqual(box);
});

test.each(['cow', NaN, 0.5, 2 ** 32])('the tag %s is refused', (tag) => {
  expect(() => joined({}, { tagOf: () => tag })).toThrow('tagOf must give a whole number of 32 bits');
});

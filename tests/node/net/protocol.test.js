import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Predictor, protocolVersion } from 'voxstep/net';
import { Reader, Writer } from '../../../wasm/runtime/net/protocol/bytes.js';
import { completeControls } from '../../../wasm/runtime/net/protocol/controls.js';
import { encodeInput } from '../../../wasm/runtime/net/protocol/messages.js';
import { seededRandom } from '../../support/network.js';
import { addCow, at, east, joined, nonZero, plain } from './support.js';

/** More with FUZZ_ROUNDS=100000. */
const rounds = Number(process.env.FUZZ_ROUNDS ?? 600);

function addOneOfEach(world) {
  world.setRules({ airJumps: 1 });
  world.defineBlock({ name: 'belt', bounce: 0.3, flow: at(1, 0, 2), trigger: true });
  const route = { points: [at(5, 64, 5), at(5, 66, 5)], speed: 3 };
  world.addPlatform({ position: route.points[0], size: at(2, 1, 3), route });
  const horse = world.addCreature({
    position: at(-4, 64, 0),
    width: 1,
    height: 1,
    mass: 3,
    rules: { gravity: 9 },
  });
  Object.assign(addCow(world, at(-4, 64, 0)), { data: [0.1] }).mount(horse, { seat: at(0, 1, 0) });
  const flight = { position: at(0, 65, -4), velocity: at(3, 0, 0), owner: horse, reportsEvents: true };
  world.addCreature({ ...flight, width: 0.1, height: 0.1, locomotion: 'projectile' });
}

/** The messages of a short game. */
function recordGame() {
  const { world, authority, stone } = plain({ viewDistance: 16, tagOf: (id) => 7 * id });
  addCow(world, at(1.3, 64, 0.7)).steer({ wish: at(0.6, 0, 0.1), speed: 1.2 });
  addCow(world, at(12, 64, 3)).steer({ wish: at(-1, 0, 0.3), speed: 1.2, jump: true });
  addOneOfEach(world);
  const [up, down] = [[], []];
  const ends = [0, 1].map((which) => {
    const link = authority.connect((bytes) => (which || down.push(bytes), client.receive(bytes)));
    const client = new Predictor((bytes) => {
      if (!which) up.push(bytes);
      link.receive(bytes);
    });
    return { link, client };
  });
  for (let tick = 0; tick < 12; tick++) {
    if (tick === 5) world.setBlock(at(2, 60, 2), stone);
    if (tick === 6) world.setRules({ gravity: 27.3 });
    if (tick === 7) for (const end of Object.values(ends[0])) end.send(Uint8Array.of(1, 2, 3));
    if (tick === 8) ends[0].client.predictBlock(at(1, 66, 1), stone);
    if (tick === 10) ends[0].link.player.position = at(70, 64, 0);
    const aim = { pitch: tick / 3, actions: tick & 2, crawl: tick > 8 };
    for (const { client } of ends) client.step({ forward: 1, yaw: 80 + tick / 3, jump: tick === 4, ...aim });
    authority.step();
  }
  const game = { up: [...up], down: [...down] };
  for (const { client } of ends) client.dispose();
  return game;
}

function mutate(bytes, random) {
  const whole = (most) => Math.floor(most * random());
  const list = [...bytes];
  for (let edits = 1 + whole(3); edits > 0; edits--) {
    const place = 3 + whole(list.length - 2);
    [
      () => (list[place] = whole(256)),
      () => (list[place] ^= 1 << whole(8)),
      () => list.splice(place, 1 + whole(4)),
      () => list.splice(place, 0, ...Array(1 + whole(8)).fill(255), whole(128)),
      () => list.splice(place, 1, 17, 0, 0, 0, 0, 0, 0, 0xe0 + whole(32), 0x7f),
      () => list.splice(place),
    ][whole(6)]();
  }
  return Uint8Array.from(list);
}

test('every double survives, against any other', () => {
  const double = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer().map((steps) => steps / 256),
  );
  const survives = (value, known, grid) => {
    const reader = new Reader(new Writer().double(value, known, grid).take());
    return reader.double(known, grid) === value && reader.done;
  };
  fc.assert(fc.property(double, double, fc.constantFrom(1, 16, 256), survives), { seed: 1, numRuns: 5000 });
});

// If this fails after a release, raise the version, which starts a new file, and delete the old one.
test('the bytes change only with the version', async () => {
  const lines = (mark, messages) =>
    messages.map((bytes) => `${mark} ${Buffer.from(bytes).toString('hex')}\n`);
  const { up, down } = recordGame();
  const text = [...lines('>', up), ...lines('<', down)].join('');
  await expect(text).toMatchFileSnapshot(`../../fixtures/net/protocol-v${protocolVersion}.txt`);
});

test('a malformed parcel is named, with the place and the value', () => {
  const client = new Predictor(() => {});
  const [first] = recordGame().down;
  const boxCount = Buffer.from(first).indexOf('stone') + 5;
  client.receive(first.with(boxCount, 99));
  expect(client.closeReason).toMatch(
    /in a "blocks" parcel, after 8 of its \d+ bytes, the count of boxes is larger than/,
  );
  client.dispose();
});

describe.each([
  [1, 'a newer', 'an older'],
  [protocolVersion + 1, 'an older', 'a newer'],
])('a peer of version %i is told so', (version, forClient, forServer) => {
  const sentence = (age) =>
    `The server runs ${age} release of Voxstep than the client, and both need the same.`;

  test('as a client', () => {
    const { authority } = plain();
    const link = authority.connect((bytes) => client.receive(bytes));
    const client = new Predictor((bytes) => link.receive(bytes.with(1, version)));
    client.step();
    expect(client.closeReason).toBe(sentence(forClient));
    expect(authority.world.bodyCount).toBe(0);
  });

  test('as a server', () => {
    const client = new Predictor(() => {});
    client.receive(recordGame().down[0].with(1, version));
    expect(client.closeReason).toBe(sentence(forServer));
  });
});

describe('a hostile message ends its own link only', () => {
  const streamData = { received: 0, fragments: [] };
  const input = (fields) =>
    encodeInput({
      clock: 1,
      heardTick: 0,
      run: { firstTick: 0, controls: [] },
      streamData,
      ...fields,
    });
  const run = (controls) => ({ run: { firstTick: 61, controls } });
  const fragments = (...list) => ({ streamData: { ...streamData, fragments: list } });
  const part = (number) => ({ number, isLast: false, bytes: new Uint8Array(1024) });
  const still = completeControls({});

  test.each([
    ['nothing', [new Uint8Array()], /cut short/],
    ['another protocol', [new TextEncoder().encode('GET / HTTP/1.1')], /not a Voxstep message/],
    ['a longer stride', [input(run([{ ...still, forward: 9 }]))], /forward is out of range/],
    ['a NaN', [input(run([{ ...still, yaw: NaN }]))], /not finite/],
    ['too many controls', [input(run(Array(65).fill(still)))], /larger than 64/],
    ['a future tick', [input({ heardTick: 1e6 })], /yet to come/],
    ['a false receipt', [input({ streamData: { ...streamData, received: 99 } })], /never sent/],
    ['a far fragment', [input(fragments(part(1e6)))], /too far ahead/],
    ['an endless parcel', [0, 1, 2, 3, 4].map((number) => input(fragments(part(number)))), /larger than/],
    ['a server’s parcel', [input(fragments({ ...part(0), isLast: true }))], /may not send/],
    ['a parcel of no kind', [input(fragments({ number: 0, isLast: true, bytes: [99] }))], /kind is larger/],
    ['a long message', [input(fragments(...[0, 1, 2, 3].map(part)))], /over 4096/],
    ['a tail', [Uint8Array.of(...input({}), 0)], /past its end/],
  ])('%s', (_, messages, reason) => {
    const { authority, network, link } = joined();
    const hostile = authority.connect(() => {});
    for (const bytes of messages) hostile.receive(bytes);
    network.run(2);
    expect(hostile.closeReason).toMatch(reason);
    expect(authority.links).toEqual([link]);
  });
});

test('fuzzed input never throws, and never disturbs another client', { timeout: 0 }, () => {
  const { up } = recordGame();
  const { authority, network, peer, world } = joined({ controls: () => ({ ...east, jump: true }) });
  const random = seededRandom(1);
  let refused = 0;
  for (let round = 0; round < rounds; round++) {
    const link = authority.connect(() => {}, { player: world.addPlayer({ position: at(-20, 64, -20) }) });
    link.receive(up[0]);
    network.run(1);
    link.receive(mutate(up[round % up.length], random));
    if (link.closed) refused++;
    else network.run(1);
    link.close();
  }
  expect(refused / rounds).toBeGreaterThan(0.5);
  expect(refused).toBeLessThan(rounds);
  expect(nonZero(peer.errors)).toEqual([]);
});

test('fuzzed states never throw, and never leave a NaN', { timeout: 0 }, () => {
  const { down } = recordGame();
  const random = seededRandom(2);
  let refused = 0;
  for (let round = 0; round < rounds; round++) {
    const client = new Predictor(() => {});
    const victim = round % down.length;
    down.slice(0, victim + 2).forEach((bytes, i) => {
      client.receive(i === victim ? mutate(bytes, random) : bytes);
      if (i >= victim) client.step(east);
    });
    if (client.closed) refused++;
    else
      for (const body of client.world?.bodies ?? []) expect(client.drawnPosition(body, 0.5).x).not.toBeNaN();
    client.dispose();
  }
  expect(refused / rounds).toBeGreaterThan(0.5);
  expect(refused).toBeLessThan(rounds);
});

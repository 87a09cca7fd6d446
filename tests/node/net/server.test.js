import { EventEmitter, once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { Predictor } from 'voxstep/net';
import { longestQueue, Seat } from '../../../wasm/runtime/net/node/seat.ts';
import { startServer } from '../../support/server.js';
import { joinServer, openSocket, quickYard, soon } from './guest.js';

const folder = mkdtempSync(path.join(tmpdir(), 'voxstep-'));
const page = path.join(folder, 'page');
mkdirSync(path.join(page, 'assets'), { recursive: true });
writeFileSync(path.join(page, 'index.html'), '<head></head>');
writeFileSync(path.join(page, 'assets/a.wasm'), 'wasm');
writeFileSync(path.join(folder, 'private.txt'), 'private');
symlinkSync(path.join(folder, 'private.txt'), path.join(page, 'link.txt'));
afterAll(() => rmSync(folder, { recursive: true }));

async function start(options) {
  const server = await startServer(quickYard, page, options);
  onTestFinished(server.close);
  return server;
}

/** Unlike `fetch`, this sends the path as it is written. */
async function ask({ url }, options) {
  const [response] = await once(request(url, { agent: false, ...options }).end(), 'response');
  return { status: response.statusCode, type: response.headers['content-type'], body: await text(response) };
}

test('it serves the files of its page, and no others', async () => {
  const server = await start();
  expect((await ask(server, { path: '/?a=b' })).body).toContain('<meta name="voxstep-server"');
  expect(await ask(server, { path: '/assets/a.wasm' })).toEqual({
    status: 200,
    type: 'application/wasm',
    body: 'wasm',
  });
  const outside = ['/../private.txt', '/%2e%2e/private.txt', '/assets/..%2f..%2fprivate.txt', '/link.txt'];
  for (const name of [...outside, '/assets', '/%', '/__proto__', `/${folder}/private.txt`])
    expect([name, (await ask(server, { path: name })).status]).toEqual([name, 404]);
  expect((await ask(server, { method: 'PUT' })).status).toBe(405);
});

test('it takes its own origin, those it was given, and none; and only names that it knows', async () => {
  const server = await start({ origins: ['https://play.example'] });
  const { origin, port } = new URL(server.url);
  for (const allowed of [origin, 'https://play.example', undefined])
    await openSocket(server.url, { origin: allowed });
  for (const other of ['https://other.example', 'null', 'http://127.0.0.1:1', `${origin}.other.example`])
    await expect(openSocket(server.url, { origin: other })).rejects.toThrow('403');
  const headers = { host: `other.example:${port}` };
  await expect(openSocket(server.url, { headers, origin: `http://${headers.host}` })).rejects.toThrow('403');
  expect((await ask(server, { headers })).status).toBe(403);
  expect((await ask(server, { headers: { host: `localhost:${port}` } })).status).toBe(200);
  await expect(openSocket(server.url, { path: 'elsewhere' })).rejects.toThrow('404');
});

test.each([
  [{ maxPlayers: 1 }, 'The server is full: it takes 1.'],
  [{ maxPerAddress: 1 }, 'The server takes 1 from one address.'],
])('past %o a client is told why, and gets in later', async (limits, reason) => {
  const { url, world } = await start(limits);
  const first = await joinServer(url);
  expect((await joinServer(url)).client.closeReason).toBe(reason);
  first.socket.terminate();
  await soon(() => world.bodyCount).toBe(0);
  expect((await joinServer(url)).client.ready).toBe(true);
});

describe('only its own connection ends for', () => {
  const hello = () => {
    let bytes;
    new Predictor((sent) => (bytes = sent)).step();
    return bytes;
  };

  test.each([
    ['a message that is too long', (socket) => socket.send(new Uint8Array(4097)), /socket failed|^$/],
    ['garbage', (socket) => socket.send(Uint8Array.of(1, 2, 3)), /not a Voxstep message/],
    ['text', (socket) => socket.send('hello'), /sent text/],
    ['another version', (socket) => socket.send(hello().with(1, 9)), /an older release of Voxstep/],
    ['a flood', (socket) => Array.from({ length: 5000 }, () => socket.send(hello())), /too many messages/],
    ['a flood of pings', (socket) => Array.from({ length: 5000 }, () => socket.ping()), /too many messages/],
  ])('%s', async (_, misbehave, reason) => {
    const { url, host } = await start();
    const { client } = await joinServer(url);
    let last = '';
    const socket = await openSocket(url, { onMessage: (bytes) => (last = String(bytes)) });
    misbehave(socket);
    await once(socket, 'close');
    expect(last).toMatch(reason);
    const { tick } = client;
    await soon(() => client.tick).toBeGreaterThan(tick + 5);
    expect([client.closed, host.authority.links.length]).toEqual([false, 1]);
  });

  test('silence', async () => {
    const { url } = await start({ heartbeatSeconds: 0.05 });
    let last;
    await once(await openSocket(url, { onMessage: (bytes) => (last = String(bytes)) }), 'close');
    expect(last).toContain('did not answer');
  });
});

test('a client that does not read gets no longer queue, and recovers when it reads again', async () => {
  const { host, world } = await start();
  const connect = (send) => host.join(send, { role: 'guest' });
  const hall = { connect, heartbeatSeconds: 60, seats: new Set(), traffic: {} };
  const socket = Object.assign(new EventEmitter(), { bufferedAmount: 0, close() {}, terminate() {} });
  const client = new Predictor((bytes) => socket.emit('message', bytes, true));
  const run = (ticks) => Array.from({ length: ticks }, () => [client.step(), host.step()]);
  new Seat(hall, socket, {}, 100);
  host.simulation.apply({ type: 'spawn', creature: { type: 'cow', at: [3, 0, 3] } });
  socket.send = (bytes) => (socket.bufferedAmount += bytes.length);
  socket.bufferedAmount = longestQueue - 3000;
  run(300);
  expect(socket.bufferedAmount).toBeGreaterThan(longestQueue);
  expect(socket.bufferedAmount).toBeLessThan(longestQueue + 10_000);
  Object.assign(socket, { bufferedAmount: 0, send: client.receive });
  run(30);
  expect(client.world.bodyCount).toBe(world.bodyCount);
  client.dispose();
});

test('a client that comes again with its key stands where it was, and replaces its old connection', async () => {
  const { url, host } = await start();
  const path = 'socket?key=0123456789abcdef';
  const first = await joinServer(url, { path });
  host.authority.links[0].player.position = { x: 7, y: 0, z: 9 };
  const second = await joinServer(url, { path });
  expect(second.client.player.position).toEqual({ x: 7, y: 0, z: 9 });
  expect(first.client.closeReason).toBe('The client connected again.');
  expect((await joinServer(url)).client.player.position.x).toBe(0.5);
});

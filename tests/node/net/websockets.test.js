// The library's transport on real sockets. Its limits are tested with the server that uses it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connectWebSocket } from 'voxstep/net';
import { serveWebSockets } from 'voxstep/net/node';
import { WebSocket, WebSocketServer } from 'ws';
import { startTicking } from '../../../wasm/runtime/net/ticker.ts';
import { openSocket, soon } from './guest.js';
import { east, plain } from './support.js';

async function start(optionsFor = () => ({}), game = undefined) {
  const { authority } = plain({ game });
  const server = createServer();
  const [errors, sockets] = [[], []];
  const onError = (error) => errors.push(String(error));
  const service = serveWebSockets(authority, { server, path: '/socket', onError, ...optionsFor(authority) });
  await once(server.on('connection', (socket) => sockets.push(socket)).listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => [service.close(), server.close()]);
  const url = `http://127.0.0.1:${server.address().port}/`;
  function join(options) {
    const losses = [];
    const onLost = (reason) => losses.push(reason);
    const connection = connectWebSocket(`${url}socket`, {
      WebSocket,
      controls: () => east,
      onLost,
      ...options,
    });
    onTestFinished(connection.close);
    return Object.assign(connection, { losses });
  }
  return { authority, server, service, sockets, errors, url, join };
}

test('a client plays, and after a cut comes back with the same key', async () => {
  const keys = [];
  const { authority, sockets, join } = await start((authority) => ({
    connect: async (send, { key }) => (keys.push(key), authority.connect(send)),
  }));
  const connection = join();
  await soon(() => authority.links[0]?.player.position.x).toBeGreaterThan(1);
  const first = connection.client;
  sockets[0].resetAndDestroy();
  await soon(() => connection.client !== first && connection.state).toBe('connected');
  expect(connection.losses).toEqual(['The server does not answer.']);
  expect([keys, authority.links.length, first.world]).toEqual([[keys[0], keys[0]], 1, undefined]);
});

test('a client that the game sends away gets its last messages, and stays away', async () => {
  const { authority, join } = await start();
  const heard = [];
  const connection = join({ onMessage: ({ length }) => heard.push(length) });
  await soon(() => connection.state).toBe('connected');
  const [link] = authority.links;
  link.send(new Uint8Array(1 << 20));
  link.close('Game over.');
  await soon(() => connection.state).toBe('closed');
  expect([heard, connection.losses]).toEqual([[1 << 20], ['Game over.']]);
});

test('of two clients with one key the later stays, and tries again when the server stops', async () => {
  const { service, join } = await start();
  const key = 'the-same-in-two-tabs';
  const first = join({ key });
  await soon(() => first.state).toBe('connected');
  const second = join({ key });
  await soon(() => [first.state, second.state]).toEqual(['closed', 'connected']);
  service.close();
  await soon(() => [second.state, second.losses[0]]).toEqual(['reconnecting', 'The server has stopped.']);
});

test.each([
  [() => 'Log in first.', 'Log in first.', undefined],
  [
    () => Promise.reject(new Error('secret')),
    'The server could not go on with this client.',
    'Error: secret',
  ],
  [() => {}, 'The server could not go on with this client.', expect.stringContaining('must give a link')],
])('a visitor who gets no link is told why (%#)', async (connect, reason, error) => {
  const { errors, join } = await start(() => ({ connect }));
  const { losses } = join();
  await soon(() => losses[0]).toBe(reason);
  expect(errors[0]).toEqual(error);
});

test('the clock goes on when the game throws', async () => {
  const { errors } = await start(undefined, { afterStep: (_, { tick }) => expect.fail(`at ${tick}`) });
  await soon(() => errors[2]).toContain('at 2');
});

test('a page of another site is refused, and the developer is told once', async () => {
  const { url, errors } = await start();
  for (const origin of ['https://other.example', 'https://third.example'])
    await expect(openSocket(url, { origin })).rejects.toThrow('403');
  expect(errors).toEqual([expect.stringMatching(/other\.example.*add it to origins/)]);
});

test('it shares a server with other sockets, and outlives a stray upgrade that is reset', async () => {
  const { server, sockets, url } = await start();
  const others = new WebSocketServer({ noServer: true });
  server.on(
    'upgrade',
    (request, ...rest) => request.url === '/reload' && others.handleUpgrade(request, ...rest, () => {}),
  );
  const stray = connect(server.address().port, '127.0.0.1');
  stray.write('GET /stray HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n');
  await once(server, 'upgrade');
  stray.resetAndDestroy();
  await soon(() => sockets[0].destroyed).toBe(true);
  for (const path of ['reload', 'socket']) await openSocket(url, { path });
});

test('a mistake in the options is named', () => {
  const { authority } = plain();
  const server = createServer();
  expect(() => serveWebSockets(authority, {})).toThrow('server must be an HTTP server');
  expect(() => serveWebSockets(authority, { server, port: 80 })).toThrow('has no "port"');
  expect(() => serveWebSockets(authority, { server, origins: ['play.example'] })).toThrow('such as https://');
  expect(() => connectWebSocket('ws://127.0.0.1/', { WebSocket, key: 'short' })).toThrow('16 to 64');
});

test('a clock that has fallen behind asks for no negative delay', () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const timeouts = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => [vi.restoreAllMocks(), vi.useRealTimers()]);
  startTicking(
    () => 20,
    () => {},
  );
  for (now of [0, 1000]) vi.advanceTimersToNextTimer();
  expect(timeouts.mock.calls.slice(1).map(([, delay]) => delay)).toEqual([50, 0]);
});

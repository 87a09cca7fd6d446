// Runs with Node's own test runner, against the built package: make test-colyseus.
import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { matchMaker, Server } from '@colyseus/core';
import { Client } from '@colyseus/sdk';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { predictIn } from './client.js';
import { VoxelRoom } from './room.js';

test('each room is a world of its own, in which players push each other', async (t) => {
  const http = createServer();
  const transport = new WebSocketTransport({ server: http });
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define('voxels', VoxelRoom);
  await server.listen(0, '127.0.0.1');
  t.after(() => server.gracefullyShutdown(false));

  const sdk = new Client(`http://127.0.0.1:${http.address().port}`);
  const rooms = [await sdk.create('voxels')];
  rooms.push(await sdk.joinById(rooms[0].roomId), await sdk.create('voxels'));
  const clients = rooms.map(predictIn);
  const [walker, bystander, loner] = clients;
  async function stepUntil(what, isDone, controls = {}) {
    for (let ticks = 0; !isDone(); ticks++) {
      assert.ok(ticks < 400, `never happened: ${what}`);
      for (const client of clients) client.step(client === walker ? controls : {});
      await sleep(50);
    }
  }

  await stepUntil('all are ready', () => clients.every((client) => client.ready));
  assert.deepEqual(
    clients.map((client) => client.world.bodyCount),
    [2, 2, 1],
  );
  await stepUntil('the two on one spot part', () => {
    const [a, b] = [walker, bystander].map((client) => client.serverPosition);
    return Math.hypot(a.x - b.x, a.z - b.z) > 0.5;
  });
  const seenWalker = () => bystander.world.body(walker.player.id);
  await stepUntil('the walker is seen to walk', () => seenWalker().position.x > 3, { forward: 1, yaw: 90 });
  assert.deepEqual(loner.player.position, { x: 0.5, y: 64, z: 0.5 });

  await rooms[0].leave();
  await stepUntil('the walker is gone', () => !seenWalker());
  const room = matchMaker.getLocalRoomById(rooms[2].roomId);
  const logged = t.mock.method(console, 'error', () => {});
  t.mock.method(room.authority, 'step', () => assert.fail('a fault in the game'), { times: 1 });
  const { tick } = room.authority;
  await stepUntil('the room goes on after an exception', () => room.authority.tick > tick + 2);
  assert.match(logged.mock.calls[0].arguments[1].message, /a fault in the game/);

  rooms[2].sendBytes('voxstep', Uint8Array.of(1, 2, 3));
  await stepUntil('garbage ends that client', () => loner.closed && room.clients.length === 0);
  assert.equal(bystander.closed, false);
  rooms[2] = await sdk.joinById(room.roomId);
  clients[2] = predictIn(rooms[2]);
  await stepUntil('the empty room takes a player again', () => clients[2].ready);
  await room.disconnect();
  assert.equal(room.authority.world.disposed, true);
  await rooms[1].leave();
});

// Runs with Node's own test runner, against the built package: make test-colyseus.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@colyseus/sdk';
import { init } from 'voxstep';
import { travel } from './travel.js';

await init();

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Gives the process once it has printed `signal`. It ends with the test. */
function start(t, signal, program, args) {
  // On a busy machine, Colyseus would take a slow process for a dead one.
  const env = { ...process.env, COLYSEUS_PRESENCE_SHORT_TIMEOUT: '30000' };
  const child = spawn(program, args, { cwd: import.meta.dirname, env, stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => child.kill('SIGKILL'));
  return new Promise((resolve, reject) => {
    let printed = '';
    child.stdout.on('data', (text) => (printed += text).includes(signal) && resolve(child));
    child.on('error', reject).on('exit', () => reject(new Error(`${program} ended: ${printed}`)));
  });
}

test(
  'two processes share the rooms, pass a player on, and outlive each other',
  { timeout: 180_000 },
  async (t) => {
    const redisPort = await freePort();
    const processes = new Map();
    // First, so that the servers do not see their Redis go.
    t.after(() => processes.forEach((child) => child.kill('SIGKILL')));
    await start(t, 'Ready to accept', 'redis-server', [
      '--bind',
      '127.0.0.1',
      '--port',
      redisPort,
      '--save',
      '',
    ]);
    while (processes.size < 2) {
      const port = await freePort();
      const args = ['server.js', port, `redis://127.0.0.1:${redisPort}`];
      processes.set(`127.0.0.1:${port}`, await start(t, 'Listening', process.execPath, args));
    }

    const players = [];
    const addressOf = ({ room }) => new URL(room.connection.url).host;
    async function join(address, type, options) {
      const sdk = new Client(`http://${address}`);
      players.push(travel(sdk, await sdk.joinOrCreate(type, options)));
      return players.at(-1);
    }
    async function stepUntil(what, isDone, walker, yaw = 90) {
      for (let ticks = 0; !isDone(); ticks++) {
        assert.ok(ticks < 1000, `never happened: ${what}`);
        for (const player of players) player.client.step(player === walker ? { forward: 1, yaw } : {});
        await sleep(50);
      }
    }

    const traveller = await join([...processes.keys()][0], 'moon');
    const moon = addressOf(traveller);
    const stayer = await join(moon, 'moon');
    const native = await join(moon, 'meadow', { traveller: { rules: { walkSpeed: 99 } }, data: [9] });
    const meadow = addressOf(native);
    assert.deepEqual([moon, meadow].sort(), [...processes.keys()].sort());
    await stepUntil('all are ready', () => players.every(({ client }) => client.ready));
    assert.deepEqual([native.client.player.ownRules, native.client.player.data], [{}, []]);

    await stepUntil('the portal is passed', () => addressOf(traveller) === meadow, traveller);
    await stepUntil('the traveller is ready', () => traveller.client.ready);
    const { id, ownRules, data } = traveller.client.player;
    assert.deepEqual([ownRules, data], [{ gravity: 5 }, [3, 0.5]]);
    await stepUntil('it is seen there', () => native.client.world.body(id));
    await stepUntil('it has left the moon', () => stayer.client.world.bodyCount === 1);

    // The SDK tries to resume only a connection that has lasted so long.
    stayer.room.reconnection.minUptime = 0;
    processes.get(moon).kill('SIGKILL');
    await stepUntil('the player of the killed process is closed', () => stayer.client.closed);
    const seen = () => native.client.world.body(id).position.x;
    const before = seen();
    await stepUntil('the others play on', () => seen() < before - 1, traveller, -90);
    assert.equal(native.client.closed, false);
    for (const { room } of [traveller, native]) await room.leave();
  },
);

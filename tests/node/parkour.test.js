import { once } from 'node:events';
import { createServer } from 'node:http';
import { init } from 'voxstep';
import { Authority, Predictor } from 'voxstep/net';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { buildCourse, checkpoints, tickRate } from '../../web/examples/parkour/course.js';
import { Action, dashCooldown, game, runOf } from '../../web/examples/parkour/game.js';
import { hostGame } from '../../web/examples/parkour/server.js';
import { Network } from '../support/network.js';
import { createRunner } from '../support/parkour-runner.js';

beforeAll(() => init());

/** Players at these places, each with the checkpoint before it, behind a round trip of 200 ms. */
function race(...places) {
  const authority = new Authority(buildCourse(), { game });
  const network = new Network(authority, Predictor);
  onTestFinished(() => network.dispose());
  const peers = places.map((position) => {
    const checkpoint = checkpoints.findLastIndex((each) => each.position.z >= position.z);
    const player = authority.world.addPlayer({ position, data: [checkpoint], reportsEvents: true });
    return network.join({ line: { latency: 200 }, link: { player }, client: { game } });
  });
  network.run(2 * tickRate);
  function runUntil(condition, seconds) {
    for (let i = 0; i < seconds * tickRate && !condition(); i++) network.run(1);
    expect(condition()).toBeTruthy();
  }
  return { network, peers, runUntil };
}

test('the course can be finished without a fall, and without a single correction', () => {
  const {
    peers: [peer],
    runUntil,
  } = race(checkpoints[0].position);
  const runner = createRunner();
  const reached = new Set();
  peer.controls = ({ client }) => (reached.add(runOf(client.player).checkpoint), runner(client));
  runUntil(() => runOf(peer.link.player).finishedAt, 70);
  expect([...reached]).toEqual([...checkpoints.keys()]);
  expect(runOf(peer.link.player).falls).toBe(0);
  expect(peer.client.stats.corrections).toBe(0);

  runUntil(() => runOf(peer.link.player).checkpoint === 0, 9);
  expect(peer.link.player.position.z).toBe(checkpoints[0].position.z);
});

test.each([
  ['a gap', 2, { x: -2.5, y: 2, z: -35.5 }, 90],
  ['the river', 4, { x: 10.5, y: 7, z: -103.5 }, 90],
  ['lava', 6, { x: 0.5, y: 8, z: -156.5 }, -20],
])('%s sends a player back to the checkpoint', (_, checkpoint, position, yaw) => {
  const {
    peers: [peer],
    runUntil,
  } = race(position);
  peer.controls = ({ client }) => ({ yaw, forward: Number(runOf(client.player).falls === 0) });
  runUntil(() => runOf(peer.link.player).falls === 1, 5);
  expect(peer.link.player.position).toEqual(checkpoints[checkpoint].position);
});

test('a held dash repeats only after its cooldown', () => {
  const {
    network,
    peers: [peer],
  } = race(checkpoints[0].position);
  const dashes = new Set();
  peer.controls = ({ client }) => ({ actions: Action.dash, yaw: client.player.position.x > 0 ? -90 : 90 });
  network.beforeTick = () => dashes.add(runOf(peer.link.player).dashedAt);
  network.run(3 * dashCooldown);
  const [, first, ...later] = dashes;
  expect(later).toEqual([first + dashCooldown, first + 2 * dashCooldown]);
});

test.each([
  ['a dash shoves a rival off the island', Action.dash, 1],
  ['running into a rival does not', 0, 0],
])('%s', (_, actions, falls) => {
  const {
    network,
    peers: [bully, rival],
  } = race({ x: -3.5, y: 2, z: -36.5 }, { x: -0.5, y: 2, z: -36.5 });
  bully.controls = ({ client }) => (client.player.position.x < -1 ? { yaw: 90, forward: 1, actions } : {});
  network.run(3 * tickRate);
  expect([bully, rival].map(({ client }) => runOf(client.player).falls)).toEqual([0, falls]);
});

test('the server tells of a finish and the best times, and knows a racer again by its key', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  const server = createServer();
  await hostGame(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  async function play(key, controls, until) {
    const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}/play?key=${key.padEnd(16, '-')}`);
    let results;
    const onMessage = (bytes) => (results = JSON.parse(Buffer.from(bytes)));
    const client = new Predictor((bytes) => socket.send(bytes), { game, onMessage });
    await once(socket.on('message', client.receive), 'open');
    onTestFinished(() => (client.dispose(), socket.terminate()));
    // A pong comes after everything that either end has sent so far.
    const deliver = () => (socket.ping(), once(socket, 'pong'));
    for (let tick = 0; tick < 90 * tickRate && !until(client, results); tick++) {
      client.step(client.ready && tick > 2 * tickRate ? controls(client) : {});
      await deliver();
      vi.advanceTimersByTime(1000 / tickRate / client.pace);
      await deliver();
    }
    return { client, results, racer: client.tagOf(client.player.id) };
  }

  const { client, results, racer } = await play('a', createRunner(), (_, results) => results?.finish);
  const { startedAt, finishedAt } = runOf(client.player);
  const finish = { racer, ticks: finishedAt - startedAt };
  expect(results).toEqual({ bestTimes: [finish], finish });
  const visit = (key) =>
    play(
      key,
      () => ({}),
      ({ ready }) => ready,
    );
  expect(await visit('b')).toMatchObject({ racer: racer + 1, results: { bestTimes: [finish] } });
  expect((await visit('a')).racer).toBe(racer);
});

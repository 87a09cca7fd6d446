// What a page's connection reports when its line or its server goes, on a fake clock.
import { expect, onTestFinished, test, vi } from 'vitest';
import { serverStopped } from '../../../wasm/runtime/net/protocol/goodbyes.ts';
import { SceneHost } from '../../../wasm/runtime/host/scene-host.ts';
import { Connection } from '../../../web/network/connection.ts';
import { settingsFor } from '../../../web/network/settings.ts';
import { quickYard } from './guest.js';
import './support.js';

function connect({ saves = true, scene = quickYard } = {}) {
  vi.useFakeTimers();
  const hosts = [];
  const start = (options = { saves }) => hosts.unshift(new SceneHost({ ...scene, rules: {} }, options));
  start();
  let link;
  let isHung = false;
  const losses = [];
  const connection = new Connection({
    dial(receive) {
      const own = (link = hosts[0].join((bytes) => isHung || receive(bytes), { role: 'guest' }));
      return { send: (bytes) => isHung || own.receive(bytes), close: () => own.close() };
    },
    settings: settingsFor({ latency: 0, jitter: 0, loss: 0 }),
    toServer: true,
    onReady: () => {},
    onLost: () => (isHung = false),
    onRefusal: () => {},
    onEditsLost: (...loss) => losses.push(loss),
  });
  onTestFinished(() => {
    connection.close();
    for (const host of hosts) host.simulation.world.dispose();
    vi.useRealTimers();
  });
  function run(ticks = 40) {
    for (let tick = 0; tick < ticks; tick++) {
      vi.advanceTimersByTime(50);
      connection.shown?.step();
      hosts[0].step();
    }
  }
  let x = -5;
  const game = {
    connection,
    losses,
    run,
    build: () => [connection.shown.apply({ type: 'setBlock', at: [x++, 0, 3], block: 'ice' }), run()],
    save: () => hosts[0].whileSaving(async () => {}).then(() => run()),
    hang: () => (isHung = true),
    drop: () => [link.close('Dropped.'), run()],
    restart: (reason = 'Crashed.', options) => [link.close(reason), start(options), run()],
  };
  run();
  return game;
}

test('a crash loses the edits since the last save, also those from before a dropped line', async () => {
  const { build, save, drop, restart, losses } = connect();
  build();
  await save();
  build();
  drop();
  build();
  expect(losses).toEqual([]);
  restart();
  expect(losses).toEqual([[2, 'unsaved']]);
});

test('a save after a dropped line holds the edits from before it', async () => {
  const { build, save, drop, restart, losses, connection } = connect();
  build();
  drop();
  await save();
  restart();
  expect([losses, connection.state]).toEqual([[], 'connected']);
});

test.each([
  [true, true, []],
  [false, true, []],
  [false, false, [[1, 'unsaved']]],
])(
  'a clean stop loses edits only if no save file follows (before: %s, after: %s)',
  (saves, after, expected) => {
    const { build, restart, losses } = connect({ saves });
    build();
    restart(serverStopped, { saves: after });
    expect(losses).toEqual(expected);
  },
);

test('a line that hangs is shown as stalled, then given up, and its edits are reported', () => {
  const { build, hang, run, losses, connection } = connect();
  hang();
  build();
  build();
  expect([connection.state, losses]).toEqual(['stalled', []]);
  run(200);
  expect([connection.state, losses]).toEqual(['connected', [[2, 'unanswered']]]);
});

test('a door that was opened since the last save is a lost edit too', () => {
  const door = { fill: 'door_north', from: [0, 0, 3], to: [0, 0, 3] };
  const { connection, run, restart, losses } = connect({
    scene: { ...quickYard, build: [...quickYard.build, door] },
  });
  connection.shown.apply({ type: 'use', at: [0, 0, 3] });
  run();
  restart();
  expect(losses).toEqual([[1, 'unsaved']]);
});

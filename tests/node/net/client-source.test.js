// The page's client against a scene's host, on a line that takes whole ticks.
import { expect, onTestFinished, test } from 'vitest';
import { builtInScenes } from 'voxstep/scene';
import { SceneHost } from '../../../wasm/runtime/host/scene-host.ts';
import { ClientSource } from '../../../web/network/client-source.ts';
import { settingsFor } from '../../../web/network/settings.ts';
import { quickYard } from './guest.js';
import { at } from './support.js';

const ticksEachWay = 3;

const yard = {
  ...quickYard,
  rules: {},
  build: [...quickYard.build, { fill: 'door_south', from: [0, 0, -1] }],
};

function play(changes = {}, scene = yard) {
  const host = new SceneHost(scene);
  let now = 0;
  const travelling = [];
  const delayed = (deliver) => (bytes) => travelling.push({ due: now + ticksEachWay, deliver, bytes });
  const link = host.join(
    delayed((bytes) => source.client.receive(bytes)),
    { role: 'guest' },
  );
  const refusals = [];
  const options = { isGuest: true, onRefusal: (reason) => refusals.push(reason) };
  const source = new ClientSource(delayed(link.receive), { ...settingsFor({}), ...changes }, options);
  onTestFinished(() => [source.client, host.simulation.world].forEach((part) => part.dispose()));
  /** Gives the largest correction that the panel would plot. */
  function run(ticks, controls) {
    let largest = 0;
    for (const end = now + ticks; now < end; now++) {
      while (travelling[0]?.due <= now) travelling[0].deliver(travelling.shift().bytes);
      source.step(controls);
      host.step();
      largest = Math.max(largest, source.correction);
    }
    return largest;
  }
  run(80);
  const nameAt = (...cell) => source.world.blocks[source.world.getBlock(at(...cell))].name;
  return { source, link, run, nameAt, refusals };
}

test('a door opens at once, and walking through it needs no correction', () => {
  const { source, link, run, nameAt } = play();
  run(20, { forward: 1 });
  expect(link.player.position.z).toBeGreaterThan(-1);
  expect(source.isUsable(nameAt(0, 1, -1))).toBe(true);
  source.apply({ type: 'use', at: [0, 1, -1] });
  expect([nameAt(0, 0, -1), nameAt(0, 1, -1)]).toEqual(['door_south_open', 'door_south_open_top']);
  expect(run(30, { forward: 1 })).toBe(0);
  expect(link.player.position.z).toBeLessThan(-3);
});

test('a block placed under the feet in mid-jump carries the player at once', () => {
  const { source, link, run } = play();
  run(6, { jump: true });
  expect(source.player.position.y).toBeGreaterThan(1);
  source.apply({ type: 'setBlock', at: [0, 0, 0], block: 'planks' });
  expect(run(30, {})).toBe(0);
  expect([link.player.position.y, source.ledger.unanswered]).toEqual([1, 0]);
});

test('fences join at once, and a refused edit is taken back', () => {
  const { source, run, nameAt, refusals } = play();
  for (const x of [3, 4, 19]) source.apply({ type: 'setBlock', at: [x, 0, 3], block: 'fence' });
  const row = () => [3, 4, 19].map((x) => nameAt(x, 0, 3));
  expect(row()).toEqual(['fence_e', 'fence_w', 'fence']);
  run(30);
  expect([row(), refusals]).toEqual([['fence_e', 'fence_w', 'air'], ['That is out of reach.']]);
});

test('without prediction a key and an edit take a round trip, and with it a key takes one tick', () => {
  const [predicting, waiting] = [play(), play({ prediction: false })];
  waiting.source.apply({ type: 'setBlock', at: [3, 0, 3], block: 'ice' });
  expect(waiting.nameAt(3, 0, 3)).toBe('air');
  for (const { run } of [predicting, waiting]) run(30, { forward: -1 });
  expect(predicting.source.inputDelay.ticks).toBe(1);
  expect(waiting.source.inputDelay.ticks).toBeGreaterThan(2 * ticksEachWay);
});

test.each([8, 60])('going back to the start after %i ticks of walking is no correction', (ticks) => {
  const { source, run } = play();
  run(ticks, { forward: -1 });
  run(20, {});
  source.apply({ type: 'teleport', id: source.player.id, to: source.spawn });
  expect(run(30, {})).toBe(0);
  expect(source.player.position).toEqual(at(0.5, 0, 0.5));
});

test('coming back from a fall is no correction either, and a shove is one', () => {
  const { source, link, run } = play();
  link.player.position = at(30.5, 0, 0.5);
  run(20, {});
  expect(source.player.position.y).toBeLessThan(-1);
  expect([run(60, {}), source.player.position]).toEqual([0, at(0.5, 0, 0.5)]);
  link.player.position = at(1.5, 0, 0.5);
  expect(run(20, {})).toBe(1);
});

test('a guest’s page knows beforehand that it cannot change the constants', () => {
  const { source } = play();
  expect([source.refuses('setRules'), source.refuses('setBlock')]).toEqual([expect.any(String), undefined]);
  expect(() => source.apply({ type: 'setRules', rules: { gravity: 1 } })).toThrow('only its scene decides');
});

test('an arrow leaves the bow at once, and is the server’s arrow later', () => {
  const { source, link, run } = play();
  source.apply({ type: 'shoot', id: source.player.id, yaw: 90, pitch: 30, speed: 14 });
  run(1);
  const [, arrow] = source.world.bodies;
  expect([source.figureOf(arrow.id), source.client.drawnPosition(arrow, 0).x]).toEqual([
    'arrow',
    expect.closeTo(0.5),
  ]);
  const places = Array.from({ length: 16 }, () => (run(1), source.client.drawnPosition(arrow, 0).x));
  places.forEach((x, tick) => expect(x).toBeCloseTo(0.5 + ((tick + 1) * arrow.velocity.x) / 20));
  expect([source.world.bodies, source.entryOf(arrow.id).type]).toEqual([[source.player, arrow], 'arrow']);
  expect(arrow.owner.id).toBe(link.player.id);
});

test('a ship answers its helm at once, and needs no correction', () => {
  const { source, link, run } = play({}, builtInScenes.harbour);
  run(22, { yaw: 180, forward: 1 });
  run(20, {});
  const ship = source.player.aboard;
  source.apply({ type: 'mount', id: source.player.id, vehicle: ship.id });
  run(20, {});
  expect([run(3, { forward: 1 }), link.player.vehicle.velocity.z]).toEqual([0, 0]);
  expect(ship.velocity.z).toBeGreaterThan(0);
  expect([run(50, { forward: 1 }), run(20, { strafe: -1 }), run(20, { forward: -1 })]).toEqual([0, 0, 0]);
  expect(link.player.vehicle.yaw).not.toBe(0);
});

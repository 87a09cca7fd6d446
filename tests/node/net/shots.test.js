// Bodies that the game adds on both ends.
import { expect, onTestFinished, test } from 'vitest';
import { World } from 'voxstep';
import { Authority, Predictor } from 'voxstep/net';
import { archery, setUpGame } from '../../support/network-games.js';
import { badLine } from '../../support/network.js';
import { addCow, at, joined, playing, slowLine } from './support.js';

const arrowsIn = (world) => world.bodies.filter(({ locomotion }) => locomotion === 'projectile');
const addArrow = (world, owner, velocity) =>
  world.addCreature({
    position: { ...owner.position, y: 65 },
    velocity,
    owner,
    width: 0.1,
    height: 0.1,
    locomotion: 'projectile',
  });

/** Whoever holds an action shoots three arrows, in a fan. */
const volley = (isAllowed = () => true) => ({
  beforeStep(world, info) {
    for (const body of world.bodies)
      if (body.controls?.actions && isAllowed(info))
        for (const z of [-3, 0, 3]) addArrow(world, body, at(8, 20, z));
  },
});

function press(network, peer) {
  peer.controls = () => ((peer.controls = () => ({})), { actions: 1 });
  network.run(1);
}

test.each([slowLine, badLine])(
  'at %o every arrow shows at once, is one handle, and flies without a jump',
  (line) => {
    const game = archery(1);
    const network = setUpGame({ World, Authority, Predictor }, game, line, 1);
    onTestFinished(() => network.dispose());
    network.run(400);
    const { shots, late, handles, jumps } = game.score;
    expect(shots).toBeGreaterThan(30);
    expect([late, handles.size]).toEqual([0, shots]);
    expect(Math.max(...jumps)).toBeLessThan(1e-9);
  },
);

test('each arrow of a volley takes the id of the server’s, whatever else the server has added', () => {
  const { network, peer, client, world } = playing(volley());
  press(network, peer);
  const predicted = arrowsIn(client.world).toSorted((a, b) => a.velocity.z - b.velocity.z);
  addCow(world, at(1, 64, 3));
  network.run(15);
  expect(predicted.map(({ id, velocity }) => [id, velocity.z])).toEqual(
    arrowsIn(world).map(({ id, velocity }) => [id, velocity.z]),
  );
  for (const arrow of predicted) expect(client.world.body(arrow.id)).toBe(arrow);
  expect([predicted.length, client.world.bodyCount]).toEqual([3, 5]);
});

test('one that the server never adds goes', () => {
  const { network, peer, client } = playing(volley(({ authority }) => !authority));
  press(network, peer);
  const arrows = arrowsIn(client.world);
  network.run(12);
  expect([arrows.map(({ removed }) => removed), client.world.bodyCount]).toEqual([[true, true, true], 1]);
});

test('another player’s arrows show once each, when the server has them', () => {
  const game = volley();
  const { network, peer, world } = playing(game);
  const seen = new Set();
  const afterStep = ({ client }) => arrowsIn(client.world).forEach(({ id }) => seen.add(id));
  network.join({ line: slowLine, client: { game }, afterStep });
  network.run(40);
  press(network, peer);
  network.run(20);
  expect([...seen].sort()).toEqual(arrowsIn(world).map(({ id }) => id));
});

test('a shot that is asked for in a message is predicted too', () => {
  const shoot = (world) => addArrow(world, world.body(link.player.id), at(8, 20, 0));
  const { network, client, link, world } = joined({
    line: slowLine,
    link: { onMessage: () => shoot(world) },
  });
  client.send(Uint8Array.of(1));
  expect(client.predict(shoot)).toBe(true);
  const places = [];
  network.run(1);
  const [arrow] = arrowsIn(client.world);
  for (let tick = 0; tick < 12; tick++) places.push((network.run(1), arrow.position.x));
  places.forEach((x, tick) => expect(x).toBeCloseTo(0.5 + 0.4 * (tick + 2)));
  expect(arrow.id).toBe(arrowsIn(world)[0].id);
});

import { expect, test } from 'vitest';
import { at, playing } from './support.js';

/** Whoever uses an item steers the ship. */
const game = {
  beforeStep(world) {
    const [player, ship] = ['player', 'platform'].map((kind) =>
      world.bodies.find((body) => body.kind === kind),
    );
    if (ship && player?.controls.usingItem) ship.turnRate = 25 * player.controls.strafe;
  },
};

function underWay(length = 30) {
  const setting = playing(game);
  const { world, stone, link, network } = setting;
  const size = at(length, 6, 20);
  const isPost = (i) => i % 7 === 0 && i % length > 20;
  const cells = Array.from({ length: 120 * length }, (_, i) => (i < 20 * length || isPost(i) ? stone : 0));
  const ship = world.addPlatform({ position: at(0, 66, 0), size, cells, velocity: at(3, 0, 0.1) });
  link.player.teleport(at(-3, 67, 0));
  network.run(40);
  return { ...setting, ship };
}

test('a client gets the cells once, and then only edits', () => {
  const { ship, client, network, world } = underWay();
  expect(client.world.body(ship.id).cells).toEqual(ship.cells);
  ship.turnRate = 20;
  network.run(20);
  const before = client.stats.bytesReceived;
  ship.setBlock(at(1, 1, 1), world.defineBlock({ name: 'new' }));
  network.run(20);
  expect(client.world.body(ship.id).cells).toEqual(ship.cells);
  expect(client.stats.bytesReceived - before).toBeLessThan(2600);
});

test('steering a ship and walking on it while it turns need no correction', () => {
  const { ship, client, peer, network, link } = underWay();
  const before = client.stats.corrections;
  let tick = 0;
  peer.controls = () => ({
    forward: 1,
    strafe: ++tick % 90 < 45 ? 1 : -0.5,
    usingItem: tick % 20 < 5,
    yaw: 9 * tick,
    jump: tick % 33 === 0,
  });
  network.run(200);
  expect(link.player.aboard).toBe(ship);
  expect(Math.abs(ship.yaw)).toBeGreaterThan(20);
  expect(client.stats.corrections).toBe(before);
});

test("a ship whose bow is where the client's terrain ends needs no correction", () => {
  const { ship, client, network, link } = underWay(42);
  link.player.teleport(ship.toWorld(at(2, 1, 10)));
  network.run(20);
  const before = client.stats.corrections;
  network.run(150);
  expect(client.stats.corrections).toBe(before);
});

import { expect, test } from 'vitest';
import { at, east, joined, slowLine } from './support.js';

test('a rider drives a cart over a hill without a correction', () => {
  const { world, stone, network, peer, client, link } = joined({ line: slowLine });
  const lay = (rail, min, max = min) => world.fill(min, max, world.defineBlock({ boxes: [], rail }));
  lay('east_west', at(0, 64, 0), at(5, 64, 0));
  lay('ascending_east', at(6, 64, 0));
  world.fill(at(7, 64, 0), at(40, 64, 0), stone);
  lay('east_west', at(7, 65, 0), at(40, 65, 0));
  const cart = world.addCreature({ position: at(1, 64, 0.5), width: 0.98, height: 0.7, locomotion: 'cart' });
  link.player.mount(cart, { steers: true });
  network.run(40);
  const { corrections } = client.stats;
  peer.controls = () => east;
  network.run(80);
  expect([cart.position.y, client.player.vehicle.position.y]).toEqual([65, 65]);
  expect(client.stats.corrections).toBe(corrections);
});

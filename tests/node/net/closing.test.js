import { describe, expect, onTestFinished, test } from 'vitest';
import { World } from 'voxstep';
import { Authority } from 'voxstep/net';
import { badLine } from '../../support/network.js';
import { at, east, joined, plain, spawn } from './support.js';

describe.each([
  ['link', 'client', [3, 1 << 20, 5]],
  ['client', 'link', [3, ...Array(60).fill(4096), 5]],
])('what the %s sent just before it closed reaches the %s', (from, to, sizes) => {
  function closeAfterSending(line) {
    const heard = [];
    const listeners = {
      onMessage: ({ length }) => heard.push(length),
      onClose: (reason) => heard.push(reason),
    };
    const setting = joined({ line, [to]: listeners });
    for (const size of sizes) setting[from].send(new Uint8Array(size));
    setting[from].close('Game over.');
    return { ...setting, heard };
  }

  test('though the transport closes at once', () => {
    const { network, peer, heard } = closeAfterSending({ latency: 200 });
    peer.line.loss = 1;
    network.run(5);
    expect(heard).toEqual([...sizes, 'Game over.']);
  });

  test('over a line that loses and reorders', () => {
    const { network, heard } = closeAfterSending(badLine);
    network.run(1000);
    expect(heard).toEqual([...sizes, 'Game over.']);
  });
});

test('a message that waits for its tick is delivered when its client leaves', () => {
  const heard = [];
  const link = { onMessage: ([byte]) => heard.push(byte) };
  const { client, network } = joined({ link, client: { game: {} } }, { game: {} });
  client.send(Uint8Array.of(7));
  client.step();
  client.close();
  network.run(1);
  expect(heard).toEqual([7]);
});

test('a player that the game supplied stays, and lets go; one that the authority added goes', () => {
  const { world, network } = plain();
  const player = world.addPlayer({ position: at(0.5, 64, 5), data: [17] });
  const peers = [{ player }, {}].map((link) => network.join({ link, controls: () => east }));
  network.run(40);
  for (const { client } of peers) client.close();
  network.run(40);
  expect(world.bodies).toEqual([player]);
  expect([player.data, player.controls.forward, player.yaw, player.velocity.x]).toEqual([[17], 0, 90, 0]);
  const { client } = network.join({ link: { player } });
  network.run(20);
  expect(client.player.data).toEqual([17]);
});

test('a player who was saved holding forward stands after a load, and after a restore', () => {
  const { world, link, authority } = joined({ controls: () => east });
  const { id, position } = link.player;
  expect(position.x).toBeGreaterThan(spawn.x + 5);
  const [loaded, snapshot] = [World.load(world.save()), world.snapshot()];
  onTestFinished(() => loaded.dispose());
  link.close();
  authority.step();
  world.restore(snapshot);
  for (const one of [new Authority(loaded), authority]) {
    for (let tick = 0; tick < 200; tick++) one.step();
    expect(one.world.body(id).position.x - position.x).toBeLessThan(1);
  }
});

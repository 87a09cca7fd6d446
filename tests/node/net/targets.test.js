import { describe, expect, test } from 'vitest';
import { badLine, percentile } from '../../support/network.js';
import { nonZero, runCase, sum } from './support.js';

const correctionsOf = (network) => network.peers.flatMap((peer) => peer.corrections);

describe('at 200 ms, 50 ms of jitter and 5 % loss', () => {
  test('a player alone is exact in 99 % of ticks, in every way of moving', () => {
    const seen = new Set();
    const afterStep = ({ client: { player } }) => {
      for (const flag of ['inWater', 'climbing', 'slowed', 'onGround']) if (player[flag]) seen.add(flag);
      const { surface, liquidFactor } = player.senses;
      if (surface.slipperiness > 0.9) seen.add('ice');
      if (surface.speed < 1) seen.add('mud');
      if (liquidFactor < 1) seen.add('lava');
    };
    const [peer] = runCase('alone', 1500, { line: { ...badLine, repeat: 0.05 }, afterStep }).peers;
    expect([...seen].sort()).toEqual(['climbing', 'ice', 'inWater', 'lava', 'mud', 'onGround', 'slowed']);
    expect(peer.corrections.length).toBeGreaterThan(1450);
    expect(nonZero(peer.corrections).length).toBeLessThan(15);
  });

  test('without loss it is exact in all, by the server’s own record', () => {
    const [peer] = runCase('alone', 800, { line: { ...badLine, loss: 0 }, seed: 2 }).peers;
    expect(peer.errors.length).toBeGreaterThan(750);
    expect(nonZero(peer.errors)).toEqual([]);
    expect(nonZero(peer.corrections)).toEqual([]);
  });

  test('among 40 idle cows the 99th percentile is within 2 cm, which predicting only oneself misses', () => {
    const [all, self] = ['all', 'self'].map((predicts) =>
      percentile(correctionsOf(runCase('idleCows', 500, { line: badLine, client: { predicts } })), 0.99),
    );
    expect(all).toBeLessThanOrEqual(0.02);
    expect(self).toBeGreaterThan(0.05);
  });

  // One run in the doorway is a matter of luck: in a third of them, predicting gains little.
  test.each([
    ['wanderers', [1]],
    ['doorway', [1, 2, 3, 4, 5, 6]],
  ])('%s: predicting the others more than halves the corrections', (name, seeds) => {
    const [all, self] = ['all', 'self'].map((predicts) =>
      sum(
        seeds.flatMap((seed) =>
          correctionsOf(runCase(name, 500, { line: badLine, client: { predicts }, seed })),
        ),
      ),
    );
    expect(all).toBeGreaterThan(0);
    expect(all).toBeLessThan(self / 2);
  });

  test('among 50 chasers of a scene the 99th percentile is within 10 cm', () => {
    const corrections = correctionsOf(runCase('chasers', 400, { line: badLine }));
    expect(corrections.length).toBeGreaterThan(350);
    expect(percentile(corrections, 0.99)).toBeLessThanOrEqual(0.1);
  });

  test.each(['walkers', 'chasers'])('50 %s cost a client at most 30 kB/s', (name) => {
    const [{ client }] = runCase(name, 200, { line: { ...badLine, loss: 0 } }).peers;
    expect(client.world.bodyCount).toBe(51);
    expect(client.stats.bytesReceived / 10).toBeLessThan(30_000);
  });
});

test.each([0, 150])('at %i ms both sides push on the same ticks', (latency) => {
  let pushed = 0;
  const afterStep = ({ client }) => (pushed += Number(client.player.push.x !== 0));
  const [peer] = runCase('idleCows', 200, { line: { latency }, afterStep }).peers;
  expect(pushed).toBeGreaterThan(50);
  expect(nonZero(peer.errors)).toEqual([]);
});

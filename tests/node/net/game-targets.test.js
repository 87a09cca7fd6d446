// Short runs of the games that `make bench-network` measures.
import { describe, expect, onTestFinished, test } from 'vitest';
import { World } from 'voxstep';
import { Authority, Predictor } from 'voxstep/net';
import { abilities, aiming, building, chasing, horde, setUpGame } from '../../support/network-games.js';
import { badLine, percentile } from '../../support/network.js';
import { nonZero, slowLine } from './support.js';

function play(game, line, ticks) {
  const network = setUpGame({ World, Authority, Predictor }, game, line, 1);
  onTestFinished(() => network.dispose());
  network.run(ticks);
  return network.peers[0];
}

describe.each(Object.entries({ ...abilities, ...building }))('%s', (_, make) => {
  test('is never corrected at 200 ms', () => {
    const peer = play(make(1), slowLine, 300);
    expect(peer.shown).toBeGreaterThan(0);
    expect(peer.errors.length).toBeGreaterThan(250);
    expect(nonZero([...peer.corrections, ...peer.errors])).toEqual([]);
  });

  test('is exact in 99 % of ticks with jitter and loss', () => {
    expect(nonZero(play(make(2), badLine, 320).corrections).length).toBeLessThanOrEqual(3);
  });
});

test.each([5, 20, 60])(
  'a walker that is drawn %i m away is hit with rewind, and seldom without',
  (metres) => {
    const [fair, plain] = [true, false].map((rewinds) => {
      const game = aiming(1, metres, rewinds);
      play(game, badLine, 300);
      return game.score;
    });
    expect(fair.shots).toBeGreaterThan(60);
    expect(fair.hits / fair.shots).toBeGreaterThanOrEqual(0.95);
    expect(plain.hits).toBeLessThan(metres > 8 ? fair.hits / 4 : fair.hits);
  },
);

test('among 50 chasers that both ends steer, the 99th percentile is within 10 cm', () => {
  const { corrections, client } = play(chasing(1), badLine, 500);
  expect(client.world.bodyCount).toBe(51);
  expect(percentile(corrections, 0.99)).toBeLessThan(0.1);
});

test('in a horde of 500, nine in ten predictions are within 10 cm, at 30 kB/s', () => {
  const { errors, client } = play(horde(1), slowLine, 300);
  expect(errors.length).toBeGreaterThan(250);
  expect(percentile(errors, 0.9)).toBeLessThan(0.1);
  expect(client.stats.bytesReceived / 15).toBeLessThan(30_000);
});

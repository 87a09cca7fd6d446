import { expect, test } from 'vitest';
import { creatureTypes } from 'voxstep/scene';
import { distanceAlongGround, load, onFloor } from './support.js';

const withCreatures = (creatures, more) =>
  load(onFloor({ player: { at: [-14, 1, -14] }, creatures, ...more }));

function paths(run, ticks) {
  const { creatures } = run;
  const all = creatures.map(() => []);
  for (let tick = 0; tick < ticks; tick++) {
    run.step();
    creatures.forEach((creature, i) => all[i].push(creature.position));
  }
  return all;
}

test('the same seed gives the same run, and another seed another', () => {
  const zoo = Object.keys(creatureTypes).map((type) => ({ type, at: [0, 2, 0], count: 3, range: [8, 1, 8] }));
  const hashOf = (seed) => {
    const { world, step } = withCreatures(zoo, { seed });
    step(200);
    return world.hash();
  };
  expect(hashOf(1)).toBe(hashOf(1));
  expect(hashOf(1)).not.toBe(hashOf(2));
});

test('wanderers walk, rest and keep near their range', () => {
  for (const path of paths(
    withCreatures([{ type: 'cow', at: [0, 1, 0], count: 4, range: [5, 0, 3] }]),
    2000,
  )) {
    const resting = path.filter((at, i) => i > 0 && distanceAlongGround(at, path[i - 1]) === 0).length;
    expect(resting).toBeGreaterThan(200);
    expect(resting).toBeLessThan(1400);
    expect(Math.max(...path.map(({ x, z }) => Math.max(Math.abs(x) - 5, Math.abs(z) - 3)))).toBeLessThan(1);
  }
});

test('a wanderer does not walk off an edge', () => {
  const build = [{ fill: 'stone', from: [0, 1, 0], to: [1, 4, 1] }];
  const [path] = paths(withCreatures([{ type: 'pig', at: [1, 5, 1] }], { build }), 600);
  expect(path.at(-1).y).toBe(5);
});

test('a route is walked in order, over a block and round again', () => {
  const route = [
    [6, 0],
    [6, 6],
    [0, 6],
  ];
  const build = [{ fill: 'stone', from: [3, 1, -2], to: [3, 1, 2] }];
  const [path] = paths(withCreatures([{ type: 'villager', at: [0, 1, 0], route }], { build }), 340);
  const visits = path.map((at) => route.findIndex(([x, z]) => distanceAlongGround(at, { x, z }) < 0.5));
  expect(visits.filter((point, i) => point >= 0 && point !== visits[i - 1])).toEqual([0, 1, 2, 0]);
});

test('a chaser follows a player inside its range, and goes home without one', () => {
  const run = withCreatures([{ type: 'chaser', at: [0, 1, 0], range: [8, 0, 8] }]);
  const [chaser] = run.creatures;
  const after = (to) => {
    run.apply({ type: 'teleport', id: run.player.id, to });
    run.step(80);
    return chaser.position;
  };
  expect(distanceAlongGround(after([7, 1, -6]), run.player.position)).toBeLessThan(1);
  expect(distanceAlongGround(after([12, 1, 0]), { x: 0, z: 0 })).toBeLessThan(0.5);
});

test('a kicked cart rolls further over ice than a kicked item', () => {
  const build = [{ fill: 'ice', from: [-15, 0, -15], to: [15, 0, 15] }];
  const rolled = (type) => {
    const run = withCreatures([{ type, at: [-13.7, 1, -14] }], { build });
    run.step(300);
    return run.creatures[0].position.x + 13.7;
  };
  expect(rolled('item')).toBeGreaterThan(4);
  expect(rolled('cart')).toBeGreaterThan(1.5 * rolled('item'));
});

test('fish swim up and down in water, and flop on land', () => {
  const build = [{ fill: 'water', from: [-5, 1, -5], to: [5, 6, 5] }];
  const school = [
    { type: 'fish', at: [0, 3, 0], range: [2, 1.5, 2] },
    { type: 'fish', at: [11, 1, 11] },
  ];
  const [swimming, stranded] = paths(withCreatures(school, { build }), 300).map((path) =>
    path.map(({ y }) => y),
  );
  expect(Math.min(...swimming)).toBeGreaterThan(1.2);
  expect(Math.max(...swimming) - Math.min(...swimming)).toBeGreaterThan(0.8);
  expect(Math.min(...stranded)).toBe(1);
  expect(Math.max(...stranded)).toBeGreaterThan(2);
});

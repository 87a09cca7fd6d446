import { expect, test } from 'vitest';
import { builtInScenes } from 'voxstep/scene';
import { blockAt, load, onFloor, open, reopened } from './support.js';

const cells = [
  [[2, 1, 4], 'north_south'],
  [[2, 1, 3], 'south_east'],
  [[3, 1, 3], 'east_west'],
  [[4, 1, 3], 'ascending_east'],
  [[5, 2, 3], 'east_west'],
  [[6, 2, 3], 'north_west'],
  [[6, 1, 2], 'ascending_south'],
  [[6, 1, 1], 'north_south'],
];
const shapesIn = (run) => cells.map(([at]) => blockAt(run, ...at));
const wanted = cells.map(([, shape]) => `rail_${shape}`);

test('rails take their bends and slopes from each other, in a scene and when placed in turn', () => {
  expect(shapesIn(load(onFloor({ build: cells.map(([from]) => ({ fill: 'rail', from })) })))).toEqual(wanted);
  for (const order of [cells, cells.toReversed()]) {
    const session = open(onFloor());
    for (const [at] of order) session.apply({ type: 'setBlock', at, block: 'rail' });
    expect(shapesIn(session)).toEqual(wanted);
    expect(shapesIn(load(session.toScene()))).toEqual(wanted);
    expect(reopened(session.toReplay()).world.hash()).toBe(session.world.hash());
  }
});

test('a rail beside a finished track leaves it alone', () => {
  const session = open(onFloor({ build: [{ fill: 'rail', from: [0, 1, 3], to: [6, 1, 3] }] }));
  for (const x of [2, 3]) session.apply({ type: 'setBlock', at: [x, 1, 4], block: 'booster' });
  expect([3, 4].map((z) => blockAt(session, 3, 1, z))).toEqual(['rail_east_west', 'booster_east_west']);
});

test('the roller coaster runs lap after lap with nothing pressed', () => {
  const run = load(builtInScenes.coaster);
  const carts = run.creatures.filter(({ locomotion }) => locomotion === 'cart');
  let laps = 0;
  for (let tick = 0; tick < 1200; tick++) {
    const { x } = run.player.position;
    run.step();
    laps += x < 0 && run.player.position.x >= 0;
    for (const { onGround, velocity } of carts)
      expect([onGround, Math.hypot(velocity.x, velocity.z) > 1]).toEqual([true, true]);
  }
  expect([laps > 6, run.player.vehicle]).toEqual([true, carts[0]]);
});

import { Box3 } from 'three';
import { expect, test } from 'vitest';
import { init } from 'voxstep';
import { Carriage } from '../../../web/three/input/carriage.ts';
import { at, batchesOf, setUp } from './support.js';

await init();

function withShip() {
  const setting = setUp();
  const cells = Array(40 * 2 * 4)
    .fill(0)
    .fill(setting.ids.stone, 0, 160);
  const ship = setting.world.addPlatform({
    position: at(0, 300, 0),
    size: at(40, 2, 4),
    cells,
    turnRate: 1800,
  });
  return { ...setting, ship };
}

test('a ship is drawn as it is turned between two ticks, and meshed again only where it was edited', () => {
  const { world, view, camera, ship, ids } = withShip();
  const extent = (alpha) => {
    view.update(camera, alpha);
    view.updateMatrixWorld(true);
    const { max } = batchesOf(view).reduce(
      (box, { bounds, matrixWorld }) => box.union(bounds.clone().applyMatrix4(matrixWorld)),
      new Box3(),
    );
    return [max.x, max.y, max.z].map(Math.round);
  };
  expect(extent(1)).toEqual([20, 301, 2]);
  world.step();
  expect([extent(0), extent(1), view.meshedChunks]).toEqual([[20, 301, 2], [2, 301, 20], 3]);
  ship.setBlock(at(37, 1, 1), ids.stone);
  world.restore(world.snapshot());
  expect([extent(1), view.meshedChunks]).toEqual([[2, 302, 20], 4]);
  world.remove(ship);
  view.update(camera);
  expect(batchesOf(view)).toEqual([]);
});

test('the view goes round with the ship, over the time of a tick', () => {
  const { world, ship } = withShip();
  const carriage = new Carriage();
  carriage.player = world.addPlayer({ position: at(0, 301, 0) });
  ship.turnRate = 40;
  expect(carriage.takeTurn()).toBe(0);
  world.step();
  expect(carriage.takeTurn()).toBe(2);
  carriage.catchUp(0.025);
  expect(carriage.lag).toBe(1);
});

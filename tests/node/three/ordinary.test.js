// What the rest of three.js makes of a view's meshes.
import { Box3, Raycaster, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { init } from 'voxstep';
import { at, setUp } from './support.js';

beforeAll(() => init());

const near = (...values) => at(...values.map((value) => expect.closeTo(value, 4)));

function yard() {
  const parts = setUp();
  const { world, ids, view, camera } = parts;
  world.fill(at(-3, 63, -20), at(40, 63, 2), ids.stone);
  const crate = world.addCreature({ position: at(0, 64, 0), width: 1, height: 3 });
  world.addPlatform({ position: at(-5, 64, 0), size: at(2, 0.5, 2) });
  const draw = () => {
    view.finishMeshing();
    view.update(camera);
    view.updateMatrixWorld();
  };
  draw();
  return { ...parts, crate, draw };
}

test.each([false, true])('a box round the view is that of what it shows (precise: %s)', (precise) => {
  const { view } = yard();
  expect(new Box3().setFromObject(view, precise)).toMatchObject({
    min: near(-6, 63, -20),
    max: near(41, 67, 3),
  });
});

test('the box follows edits and bodies', () => {
  const { world, view, crate, draw } = yard();
  new Box3().setFromObject(view);
  world.fill(at(10, 63, -20), at(40, 63, 2), 0);
  world.remove(crate);
  draw();
  expect(new Box3().setFromObject(view).max).toMatchObject(near(10, 64.5, 3));
});

test('a ray hits blocks, bodies and platforms, and not the shadow under a body', () => {
  const { view } = yard();
  const below = (x) => new Raycaster(new Vector3(x, 80, 0.1), new Vector3(0, -1, 0)).intersectObject(view)[0];
  expect([20.3, 0.2, 0.6, -5.2].map((x) => below(x).point.y)).toEqual(
    [64, 67, 64, 64.5].map((y) => expect.closeTo(y, 4)),
  );
  expect(below(20.3).normal).toMatchObject(near(0, 1, 0));
});

import { expect, onTestFinished, test } from 'vitest';
import { createSimulation, formatScene, parseScene } from 'voxstep/scene';
import { load, onFloor } from './support.js';

const reopened = (running) => parseScene(formatScene(running.toScene()));

function simulate(scene) {
  const simulation = createSimulation(scene);
  onTestFinished(() => simulation.world.dispose());
  return simulation;
}

test('a start that the scene left open stays where it was, whatever has been built since', () => {
  const first = simulate({ terrain: { radius: 2 } });
  first.apply({ type: 'setBlock', at: [400, 90, 400], block: 'stone' });
  expect(simulate(reopened(first)).spawn).toEqual(first.spawn);
});

test('a player who is saved in a fall comes back to the first start, also after a second save', () => {
  const first = load(onFloor({ player: { at: [15.5, 1, 0.5] } }));
  first.step(20, { forward: 1, yaw: 90 });
  const { player, step } = load(reopened(load(reopened(first))));
  expect(player.position.y).toBeLessThan(0);
  expect(player.position).toEqual(first.player.position);
  step(60);
  expect(player.position).toEqual({ x: 15.5, y: 1, z: 0.5 });
});

test('a scene without respawning stays so', () => {
  const first = load(onFloor({ player: { at: [0.5, 1, 0.5], respawn: false } }));
  first.step(5, { forward: 1 });
  expect(reopened(first).player.respawn).toBe(false);
});

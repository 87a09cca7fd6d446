import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { init } from 'voxstep';
import { formatScene, loadScene, openSession, parseSceneOrReplay } from 'voxstep/scene';

await init();

export const fixture = (name) =>
  readFileSync(new URL(`../../fixtures/scenes/${name}`, import.meta.url), 'utf8');

function freedAfterTest(running) {
  onTestFinished(() => running.world.dispose());
  return running;
}

export const load = (scene) => freedAfterTest(loadScene(scene));
export const open = (source, options) => freedAfterTest(openSession(source, options));

export function reopened(replay) {
  const session = open(parseSceneOrReplay(formatScene(replay)));
  session.seek(replay.tick);
  return session;
}

/** A floor whose top is at y = 1. */
export const onFloor = (more = {}) => ({
  player: { at: [0.5, 1, 0.5] },
  ...more,
  build: [{ fill: 'stone', from: [-15, 0, -15], to: [15, 0, 15] }, ...(more.build ?? [])],
});

export const blockAt = ({ world }, x, y, z) => world.blocks[world.getBlock({ x, y, z })]?.name;
export const distanceAlongGround = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/** A digest of where every body is and how fast it goes. Unlike a world's hash, it is the same in every release. */
export const motionOf = (world) =>
  createHash('sha256')
    .update(JSON.stringify(world.bodies.map(({ id, position, velocity }) => [id, position, velocity])))
    .digest('hex')
    .slice(0, 16);

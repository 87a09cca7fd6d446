import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { root, writeFiles } from '../support/samples.js';

export const modules = join(root, 'tests/runtimes/node_modules');

/** A module whose `play()` runs a scene and a game over a network, and gives what must be the same everywhere. */
const game = `
import { init, World } from 'voxstep';
import { Authority, Predictor } from 'voxstep/net';
import { builtInScenes, loadScene } from 'voxstep/scene';

export async function play() {
  await init();
  const scene = loadScene(builtInScenes.pen);
  scene.step(40);
  const world = World.load(scene.world.save());
  world.remove(world.bodies.at(-1));
  const authority = new Authority(world, { spawn: world.bodies[0].position });
  const link = authority.connect((bytes) => client.receive(bytes));
  const client = new Predictor((bytes) => link.receive(bytes));
  for (let tick = 0; tick < 40; tick++) {
    client.step({ forward: 1 });
    authority.step();
  }
  return { hash: String(scene.world.hash()), position: client.player.position };
}`;

/** An app with the built package and game.js. It lies beside the tools, so that it finds them as its own. */
export async function makeApp(files) {
  const app = mkdtempSync(join(root, 'tests/runtimes/app-'));
  onTestFinished(() => rmSync(app, { recursive: true }));
  await writeFiles(app, { 'package.json': '{ "type": "module" }', 'game.js': game, ...files });
  for (const name of ['package.json', 'dist'])
    cpSync(join(root, name), join(app, 'node_modules/voxstep', name), { recursive: true });
  cpSync(join(root, 'node_modules/fflate'), join(app, 'node_modules/fflate'), { recursive: true });
  const { play } = await import(join(app, 'game.js'));
  return { app, expected: await play() };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server for the rest of the test, and gives the text of its first answer. */
export async function askServer(url, command, args, options) {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'ignore', 'inherit'] });
  const ended = once(child, 'close');
  onTestFinished(() => (child.kill('SIGKILL'), ended));
  let answer;
  const isOver = async () => child.exitCode !== null || !!(answer = await fetch(url).catch(() => undefined));
  await expect.poll(isOver, { timeout: 60_000 }).toBe(true);
  expect(child.exitCode, 'the exit code of the server').toBeNull();
  return answer.text();
}

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { serveFolder } from '../../support/browser.js';

const url = new URL('../../../wasm/core/voxstep.wasm', import.meta.url);
const bytes = readFileSync(url);
const server = await serveFolder(fileURLToPath(new URL('.', url)), {
  handle: (request, response) => request.url === '/page' && response.end('<!doctype html>'),
});
afterAll(() => server.close());

function freshCore() {
  vi.resetModules();
  return import('voxstep');
}

test.each([
  ['nothing', undefined],
  ['a path', fileURLToPath(url)],
  ['a file URL', url],
  ['a file URL as text', url.href],
  ['an HTTP URL', `${server.url}voxstep.wasm`],
  ['a data URL with the wrong type', `data:text/plain;base64,${bytes.toString('base64')}`],
  ['a view into a larger buffer', new Uint8Array([1, 2, 3, ...bytes]).subarray(3)],
  ['an ArrayBuffer', new Uint8Array(bytes).buffer],
  ['a compiled module', new WebAssembly.Module(bytes)],
])('init takes %s', async (_, source) => {
  const { init, Physics } = await freshCore();
  await init(source);
  expect(Physics.sinDegrees(90)).toBe(1);
});

test.each([
  ['a missing file', '/no/such.wasm', /such\.wasm.*ENOENT/],
  ['a 404', `${server.url}other.wasm`, /other\.wasm: the server answered 404/],
  ['a page', `${server.url}page`, /not WebAssembly/],
  ['half a module', bytes.subarray(0, 5000), /damaged/],
  ['another module', new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]), /not a Voxstep module/],
  ['null', null, /a URL, bytes or a module/],
])('init explains %s, and works afterwards', async (_, source, message) => {
  const { init, World } = await freshCore();
  await expect(init(source)).rejects.toThrow(message);
  await init();
  expect(new World().tick).toBe(0);
});

test('without weak references, a restore still brings back the handle of a removed body', async () => {
  vi.stubGlobal('FinalizationRegistry', undefined).stubGlobal('WeakRef', undefined);
  onTestFinished(vi.unstubAllGlobals);
  const { init, World } = await freshCore();
  await init();
  const world = new World();
  const add = () => world.addCreature({ position: { x: 0, y: 0, z: 0 }, width: 1, height: 1 });
  const [early, late] = [add(), add()];
  const snapshot = world.snapshot();
  world.remove(early);
  for (let i = 0; i < 10_000; i++) world.remove(add());
  world.remove(late);
  world.restore(snapshot);
  // Only the latest are held, so that a long-lived world does not grow.
  expect([early, late].map((body) => world.bodies.includes(body))).toEqual([false, true]);
  expect(early.removed).toBe(false);
  world.dispose();
});

test('before init the constants are there, and all else says what to do', async () => {
  const { BodyPush, defaultRules, limits, Physics, ruleRanges, World } = await freshCore();
  expect([Physics.gravity, BodyPush.playerSpeed, defaultRules.tickRate]).toEqual([28, 3, 20]);
  expect([limits.maxBodies, ruleRanges.tickRate]).toEqual([1_000_000, { min: 1, max: 1000 }]);
  const functions = [Physics, BodyPush].flatMap(Object.values).filter((value) => value instanceof Function);
  for (const call of [() => new World(), () => World.load(bytes), ...functions.filter((f) => f.length < 2)]) {
    expect(() => call({})).toThrow(/await init\(\)/);
  }
});

test('calls at the same time or later share one module', async () => {
  const { init, World } = await freshCore();
  const outcomes = await Promise.allSettled([init('/no/such.wasm'), init(), init(bytes)]);
  expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'fulfilled']);
  const world = new World();
  world.step(3);
  await init();
  expect(world.tick).toBe(3);
});

import { TerrainStream, World } from 'voxstep';
import { expect, test } from 'vitest';
import { at, owned } from './support.js';

function streaming(options) {
  const world = owned(new World({ height: 32 }));
  const stone = world.defineBlock();
  const loads = [];
  function load({ x, z }) {
    loads.push(`${x},${z}`);
    world.fill(at(16 * x, 0, 16 * z), at(16 * x + 15, 0, 16 * z + 15), stone);
  }
  const stream = new TerrainStream(world, { radius: 2, load, ...options });
  const stay = (x, ticks = 20) => Array.from({ length: ticks }, () => stream.update([at(x, 0, 0)]));
  return { world, stream, loads, stay };
}

test('loads what is at hand at once and the rest in shares, each column once and with its sky', () => {
  const { world, loads, stay } = streaming();
  stay(0, 1);
  expect(loads).toHaveLength(9 + 2);
  for (const x of [0, -1, 0, -1]) stay(x);
  expect([loads.length, new Set(loads).size]).toEqual([26, 26]);
  expect([0, 31].map((y) => world.isSolidAt(at(40, y, 0)))).toEqual([true, false]);
});

test('unloads what is left behind, and says so while it is still there', () => {
  const unloaded = [];
  const { world, stream, stay } = streaming({
    unload: ({ x, z }) => unloaded.push(world.getBlock(at(16 * x, 0, 16 * z))),
  });
  stay(0);
  stay(1000);
  expect(unloaded).toEqual(Array(21).fill(1));
  expect([stream.has(at(0, 0, 0)), world.getBlock(at(0, 0, 0))]).toEqual([false, undefined]);
});

test('a column that is not ready is a wall, and holds up no other', () => {
  let arrived = false;
  const { world, loads, stay } = streaming({ isReady: ({ x }) => arrived || x !== 1 });
  stay(0);
  expect([loads.length, world.isSolidAt(at(16, 5, 0))]).toEqual([16, true]);
  arrived = true;
  stay(0);
  expect([loads.length, world.isSolidAt(at(16, 5, 0))]).toEqual([21, false]);
});

test.each([
  ['throws', () => JSON.parse(''), 'JSON'],
  ['would finish later', async () => {}, 'use isReady'],
])('a load that %s leaves no shaft', (_, load, message) => {
  const { world, stream } = streaming({ load });
  expect(() => stream.require(at(0, 0, 0))).toThrow(message);
  expect(world.loadedChunks()).toEqual([]);
});

test('bad arguments are named', () => {
  expect(() => streaming({ radius: 0 })).toThrow('radius must be');
  expect(() => streaming({ load: undefined })).toThrow('load must be a function');
  const { world, stream } = streaming();
  expect(() => stream.update([world.addPlayer({ position: at(0, 1, 0) })])).toThrow('place.x must be');
});

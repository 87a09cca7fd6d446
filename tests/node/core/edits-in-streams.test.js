import { expect, test } from 'vitest';
import { TerrainStream, World } from 'voxstep';
import { at, owned } from './support.js';

const layer = (world, { x, z }, id) => world.fill(at(16 * x, 0, 16 * z), at(16 * x + 15, 0, 16 * z + 15), id);

const ways = {
  setChunk: (world) => world.setChunk(at(0, 0, 0), new Uint16Array(4096).fill(1)),
  unloadChunk(world) {
    layer(world, { x: 0, z: 0 }, 1);
    world.unloadChunk(at(0, 5, 0));
  },
  TerrainStream: (world) =>
    new TerrainStream(world, { load: (column) => layer(world, column, 1) }).require(at(8, 0, 8), 0),
};

function streamed(way) {
  const world = owned(new World());
  world.defineBlock();
  ways[way](world);
  return world;
}

test.each(Object.keys(ways))(
  'after %s, an edit in a missing chunk is refused whole, also in a save',
  (way) => {
    const world = streamed(way);
    for (const each of [world, owned(World.load(world.save()))]) {
      const hash = each.hash();
      expect(() => each.setBlock(at(16, 0, 8), 0)).toThrow('not loaded');
      expect(() => each.fill(at(13, 0, 5), at(18, 3, 10), 0)).toThrow('not loaded');
      expect(each.hash()).toBe(hash);
      each.setBlock(at(15, 0, 8), 0);
      expect(each.getBlock(at(15, 0, 8))).toBe(0);
    }
  },
);

test('a fill across a column still loads it, and its sky', () => {
  const world = streamed('setChunk');
  expect(() => world.setBlock(at(8, 16, 8), 1)).toThrow('not loaded');
  world.fill(at(0, 16, 0), at(15, 255, 15), 0);
  layer(world, { x: -1, z: 0 }, 1);
  expect([world.getBlock(at(8, 16, 8)), world.getBlock(at(-8, 200, 8))]).toEqual([0, 0]);
});

test('a world that is only built in takes a block anywhere, also after a save', () => {
  const world = owned(new World());
  world.setBlock(at(0, 0, 0), world.defineBlock());
  const loaded = owned(World.load(world.save()));
  loaded.setBlock(at(99, 9, 99), 1);
  expect(loaded.getBlock(at(99, 10, 99))).toBe(0);
});

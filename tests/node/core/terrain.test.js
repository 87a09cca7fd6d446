import { World } from 'voxstep';
import { describe, expect, test } from 'vitest';
import { at, near, owned, setUp } from './support.js';

describe('block types', () => {
  test('come back with their defaults, and can be defined again from that', () => {
    const world = owned(new World());
    const boxes = Array.from({ length: 32 }, (_, i) => [0, i / 32, 0, 1, 1.5, 1]);
    const given = { name: `${'é'.repeat(127)}x`, boxes, liquid: true, ignites: true, climbable: true };
    const numbers = {
      liquidFactor: 0.1,
      slowdown: 0.2,
      surfaceSpeed: 0.3,
      surfaceJump: 0.4,
      slipperiness: 0.5,
      bounce: 0.6,
      flow: { x: 1, y: -2, z: 3 },
      trigger: true,
      pathCost: 2,
      rail: 'north_east',
      railSpeed: 3,
    };
    const ids = [{}, { liquid: true }, { ...given, ...numbers }].map((block) => world.defineBlock(block));
    expect(ids).toEqual([1, 2, 3]);
    const [air, cube, water, full] = world.blocks;
    expect([air.name, air.boxes, water.boxes, cube.boxes]).toEqual(['air', [], [], [[0, 0, 0, 1, 1, 1]]]);
    expect(cube).toMatchObject({ liquid: false, slowdown: 1, slipperiness: 0.6 });
    expect(full).toEqual({ ...given, ...numbers });
    const again = world.defineBlock(full);
    expect(world.blocks[again]).toEqual(full);
    expect([world.blockId(full.name), world.blockId('air'), world.blockId('constructor')]).toEqual([
      3,
      0,
      undefined,
    ]);
  });
});

describe('chunks', () => {
  const loaded = (world) => world.loadedChunks().map(({ x, y, z }) => `${x} ${y} ${z}`);

  test('a write loads a whole empty column, and otherwise only what it touches', () => {
    const world = owned(new World({ minY: -16, height: 48 }));
    expect([world.minY, world.height]).toEqual([-16, 48]);
    expect([-17, -16, 31, 32].map((y) => world.getBlock(at(0, y, 0)))).toEqual([0, undefined, undefined, 0]);
    world.setBlock(at(-1, 0, 0), 0);
    world.setChunk(at(5, 1, 0), new Uint16Array(4096));
    world.fill(at(80, -1, 0), at(95, -1, 15), 0);
    world.unloadChunk(at(-1, 0, 0));
    world.unloadChunk(at(9, 0, 9));
    expect(loaded(world)).toEqual(['-1 -1 0', '-1 1 0', '5 -1 0', '5 1 0']);
    expect([world.isSolidAt(at(-1, 0, 0)), world.getChunk(at(-1, 0, 0))]).toEqual([true, undefined]);
  });

  test('cells lie at x + 16 z + 256 y, and are copied both ways', () => {
    const { world } = setUp();
    const ids = new Uint16Array(4096);
    ids[1 + 16 * 3 + 256 * 2] = 2;
    world.setChunk(at(-1, 1, 2), ids);
    const copy = world.getChunk(at(-1, 1, 2));
    expect(copy).toEqual(ids);
    ids.fill(0);
    copy.fill(0);
    expect(world.getBlock(at(-15, 18, 35))).toBe(2);
  });

  test('versions and the revision follow the cells', () => {
    const { world, put } = setUp();
    const read = (y) => world.readChunk(at(0, y, 0), (cells) => cells?.length ?? cells);
    const versions = () => [3, 4, 99].map((y) => world.chunkVersion(at(0, y, 0)));
    const [before, revision] = [versions(), world.blockRevision];
    expect([read(3), read(4), read(99), before[2]]).toEqual([4096, 0, undefined, 0]);
    world.step();
    expect(world.blockRevision).toBe(revision);
    put('slab', [0, 64, 0]);
    expect(versions().map((version, i) => version === before[i])).toEqual([true, false, true]);
    expect(world.blockRevision).not.toBe(revision);
    put('air', [0, 64, 0]);
    expect(world.loadedChunks()).toContainEqual({ x: 0, y: 4, z: 0, version: before[1], uniform: 0 });
  });

  test('the hash follows the cells and not the way they were written', () => {
    const [one, other] = [setUp(), setUp()];
    one.put('ice', [0, 0, 0], [15, 15, 15]);
    expect(one.world.hash()).not.toBe(other.world.hash());
    for (let y = 15; y >= 0; y--) other.put('ice', [0, y, 0], [15, y, 15]);
    expect([one.world.hash(), one.world.memoryUsed]).toEqual([other.world.hash(), other.world.memoryUsed]);
  });
});

describe('rays', () => {
  test('hit the real boxes of a block, from each side', () => {
    const { world, put } = setUp();
    put('slab', [2, 64, 0]);
    expect(world.raycast(at(0, 64.25, 0.5), at(7, 0, 0), 9)).toEqual({
      cell: at(2, 64, 0),
      point: at(2, 64.25, 0.5),
      normal: at(-1, 0, 0),
      distance: 2,
    });
    expect(world.raycast(at(0, 64.75, 0.5), at(1, 0, 0), 9)).toBeNull();
    expect(world.raycast(at(0, 64.25, 0.5), at(1, 0, 0), 1.99)).toBeNull();
    expect(world.raycast(at(2.5, 70, 0.5), at(0, -1e-300, 0), 9)).toMatchObject({
      normal: at(0, 1, 0),
      distance: 5.5,
    });
    expect(world.raycast(at(2.5, 64.2, 4), at(0, 0, -1e300), 9)).toMatchObject({
      normal: at(0, 0, 1),
      distance: 3,
    });
  });

  test('pass through water, and end at a fence from the cell below or at a missing chunk', () => {
    const { world, put } = setUp();
    put('water', [1, 65, 0]);
    put('fencePost', [3, 64, 0]);
    expect(world.raycast(at(0, 65.25, 0.5), at(1, 0, 0), 99)).toMatchObject({
      cell: at(3, 64, 0),
      distance: 3.375,
    });
    expect(world.raycast(at(0, 65.75, 0.5), at(1, 0, 0), 99)).toMatchObject({
      cell: at(32, 65, 0),
      distance: 32,
    });
  });

  test('that start inside a block end there, and those that leave a face miss it', () => {
    const { world } = setUp();
    expect(world.raycast(at(0.5, 63.5, 0.5), at(1, 1, 0), 9)).toMatchObject({
      normal: at(0, 0, 0),
      distance: 0,
    });
    expect(world.raycast(at(0.5, 64, 0.5), at(0, 1, 0), 1024)).toBeNull();
    expect(() => world.raycast(at(0, 70, 0), at(0, 0, 0), 9)).toThrow(
      /direction must be finite and not zero/,
    );
  });

  test('a short one hits the head of a tall creature', () => {
    const { world, creature } = setUp();
    const giant = creature([1, 64, 0], { width: 1, height: 16 });
    const hit = world.raycastBodies(at(0, 79.9, 0), at(1, 0, 0), 0.6);
    expect(hit).toMatchObject({ point: near(0.5, 79.9, 0), normal: at(-1, 0, 0), distance: 0.5 });
    expect(hit.body).toBe(giant);
  });

  test('at bodies take the nearest, skip the ignored one, and stop at walls unless told not to', () => {
    const { world, put, player, creature } = setUp();
    const [far, close, self] = [creature([6, 64, 0.5]), creature([4, 64, 0.5]), player([0, 64, 0.5])];
    const seen = (options) => world.raycastBodies(at(0, 65.5, 0.5), at(1, 0, 0), 20, options)?.body.id;
    expect([seen(), seen({ ignore: self })]).toEqual([self.id, close.id]);
    close.pose = 'lying';
    put('stone', [2, 65, 0]);
    expect([seen({ ignore: self }), seen({ ignore: self, throughBlocks: true })]).toEqual([
      undefined,
      far.id,
    ]);
  });
});

import fc from 'fast-check';
import { Triangle, Vector3 } from 'three';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { init, World } from 'voxstep';
import { WorldView } from 'voxstep/three';
import { textureNames } from '../../../wasm/runtime/scene/looks.ts';
import { greyLevel, tileOf } from '../../../web/three/textures/tiles.ts';
import { at, batchesOf, drawnQuads, meshedQuads, setUp } from './support.js';

beforeAll(() => init());

const normalOf = (quad) => Triangle.getNormal(...quad.slice(0, 3), new Vector3());
const extent = (quads, axis) =>
  [Math.min, Math.max].map((end) => end(...quads.flat().map((corner) => corner[axis])));
const sorted = (quads) => quads.map((quad) => JSON.stringify(quad)).sort();

describe('faces', () => {
  test.each([0, -17, 29_000_000])('a cube at x = %d has six that face outwards', (x) => {
    const { world, ids, view } = setUp();
    world.setBlock(at(x, 64, 0), ids.stone);
    const quads = meshedQuads(view);
    expect(quads).toHaveLength(6);
    expect(extent(quads, 'x')).toEqual([x, x + 1]);
    for (const quad of quads)
      expect(normalOf(quad).dot(new Vector3(-x - 0.5, -64.5, -0.5).add(quad[0]))).toBe(0.5);
  });

  test.each(['stone', 'glass', 'water'])('a body of %s across eight chunks has none inside', (name) => {
    const { world, ids, view } = setUp();
    world.fill(at(-2, 62, -2), at(1, 65, 1), ids[name]);
    expect(meshedQuads(view)).toHaveLength(6 * 16);
  });

  test('a slab hides the top of the block under it, and not the side of the one beside it', () => {
    const { world, ids, view } = setUp();
    world.setBlock(at(0, 64, 0), ids.slab);
    expect(extent(meshedQuads(view), 'y')).toEqual([64, 64.5]);
    world.setBlock(at(0, 63, 0), ids.stone);
    world.setBlock(at(1, 64, 0), ids.stone);
    expect(meshedQuads(view)).toHaveLength(4 + 5 + 6);
  });

  test('water has a lowered surface, and tints a camera only below it', () => {
    const { world, ids, view } = setUp();
    world.fill(at(0, 63, 0), at(0, 64, 0), ids.water);
    expect(extent(meshedQuads(view), 'y')).toEqual([63, 64.875]);
    expect(batchesOf(view).map(({ material }) => material.transparent)).toEqual([true]);
    expect([63.95, 64.8, 64.9].map((y) => view.liquidColorAt(at(0.5, y, 0.5)) !== undefined)).toEqual([
      true,
      true,
      false,
    ]);
  });

  test('a ladder finds its wall, and a fence its neighbour', () => {
    const { world, ids, view } = setUp();
    world.setBlock(at(0, 64, 0), ids.fence);
    expect(extent(meshedQuads(view), 'x')).toEqual([0.375, 0.625]);
    world.setBlock(at(-1, 64, 0), ids.fence);
    expect(extent(meshedQuads(view), 'x')).toEqual([-0.625, 0.625]);
    expect(
      meshedQuads(view)
        .flat()
        .some(({ x }) => x === 0),
    ).toBe(true);

    world.setBlock(at(5, 70, 0), ids.ladder);
    world.setBlock(at(6, 70, 0), ids.stone);
    const ladder = meshedQuads(view).filter(([{ x }]) => x > 4 && x < 6);
    expect(ladder.map((quad) => normalOf(quad).x)).toEqual([-1]);
  });

  test('a roof throws a shadow to the west, also into the chunk below, until it is removed', () => {
    const { world, ids, view } = setUp();
    world.fill(at(-8, 60, -8), at(8, 60, 8), ids.stone);
    world.fill(at(2, 68, 0), at(5, 68, 3), ids.stone);
    const shaded = () =>
      meshedQuads(view).filter((quad) => quad.every(({ y, light }) => y === 61 && light < 255));
    expect(extent(shaded(), 'x')).toEqual([-1, 3]);
    world.fill(at(2, 68, 0), at(5, 68, 3), 0);
    expect(shaded()).toEqual([]);
  });

  test('the ground darkens towards a block that stands on it', () => {
    const { world, ids, view } = setUp();
    world.fill(at(15, 63, 0), at(17, 63, 0), ids.stone);
    world.setBlock(at(15, 64, 0), ids.stone);
    const ground = meshedQuads(view)
      .filter((quad) => quad.every(({ y }) => y === 64))
      .flat();
    expect([...new Set(ground.map(({ x, light }) => `${x}: ${light}`))].sort()).toEqual([
      '16: 198',
      '17: 255',
      '18: 255',
    ]);
  });
});

describe('changes', () => {
  function plain(options) {
    const parts = setUp(options);
    parts.world.fill(at(-16, 48, -16), at(31, 56, 31), parts.ids.stone);
    return parts;
  }

  test('an edit meshes its own chunk, and a neighbour only at their border', () => {
    const { world, ids, view } = plain();
    const meshedBy = (edit) => {
      const before = view.meshedChunks;
      edit();
      view.finishMeshing();
      return view.meshedChunks - before;
    };
    expect(meshedBy(() => {})).toBe(9);
    expect(meshedBy(() => world.step())).toBe(0);
    expect(meshedBy(() => world.setBlock(at(8, 57, 8), ids.stone))).toBe(1);
    expect(meshedBy(() => world.setBlock(at(15, 57, 8), ids.stone))).toBe(2);
    expect(meshedBy(() => world.setBlock(at(15, 57, 15), ids.stone))).toBe(4);

    const copy = World.load(world.save());
    copy.setBlock(at(8, 58, 8), ids.slab);
    expect(meshedBy(() => (view.world = copy))).toBe(1);
    copy.dispose();
  });

  test('the nearest chunk comes first, and those out of sight wait', () => {
    const { view, camera } = plain({ meshingBudget: 0, viewDistance: 10 });
    camera.position.set(24, 58, 24);
    view.update(camera);
    expect(extent(drawnQuads(view), 'x')).toEqual([16, 32]);
    expect(view.pendingChunks).toBe(3);
    for (let frame = 0; frame < 9; frame++) view.update(camera);
    expect([view.pendingChunks, view.meshedChunks]).toEqual([0, 4]);
  });

  test('the ground comes before a treetop that is nearer', () => {
    const { world, ids, view, camera } = setUp({ meshingBudget: 0 });
    world.setBlock(at(8, 63, 8), ids.stone);
    world.setBlock(at(8, 66, 8), ids.stone);
    view.update(camera);
    expect(extent(drawnQuads(view), 'y')).toEqual([63, 64]);
  });

  test('the underside of the ground is drawn only for a camera below it', () => {
    const { view, camera } = plain();
    view.finishMeshing();
    const drawCalls = [48.1, 47.9].map((y) => {
      camera.position.y = y;
      view.update(camera);
      return batchesOf(view).filter(({ visible }) => visible).length;
    });
    expect(drawCalls).toEqual([4, 8]);
  });

  test('unloading frees the meshes', () => {
    const { world, view } = plain();
    view.finishMeshing();
    const freed = batchesOf(view).map(({ geometry }) => vi.spyOn(geometry, 'dispose'));
    for (const { x, y, z } of world.loadedChunks()) world.unloadChunk({ x, y, z });
    view.finishMeshing();
    expect(batchesOf(view)).toEqual([]);
    expect(freed.map(({ mock }) => mock.calls.length > 0)).toEqual(Array(8).fill(true));
  });

  test('after any edits and unloads the meshes equal those of a new view', () => {
    const cell = fc.tuple(
      fc.integer({ min: -2, max: 17 }),
      fc.integer({ min: 62, max: 65 }),
      fc.integer({ min: 14, max: 17 }),
    );
    const edit = fc.record({
      cell,
      size: fc.nat(3),
      id: fc.integer({ min: -1, max: 7 }),
      draws: fc.boolean(),
    });
    const isLoaded = (world, xs, ys, zs) =>
      xs.every((x) => ys.every((y) => zs.every((z) => world.getBlock(at(x, y, z)) !== undefined)));
    const property = fc.property(fc.array(edit, { minLength: 20, maxLength: 40 }), (edits) => {
      const { world, view, camera } = setUp({ meshingBudget: 0 });
      for (const {
        cell: [x, y, z],
        size,
        id,
        draws,
      } of edits) {
        if (id < 0) world.unloadChunk(at(x >> 4, y >> 4, z >> 4));
        else {
          // A fill across the columns loads what is missing.
          if (!isLoaded(world, [x, x + size], [y, y + size], [z, z + size]))
            world.fill(at(-16, y, 0), at(31, y + size, 31), 0);
          world.fill(at(x, y, z), at(x + size, y + size, z + size), id);
        }
        if (draws) view.finishMeshing();
        else view.update(camera);
      }
      expect(sorted(meshedQuads(view))).toEqual(sorted(meshedQuads(new WorldView(world))));
    });
    fc.assert(property, { seed: 5, numRuns: 8 });
  });
});

describe('looks', () => {
  test.each(textureNames)('%s takes a tint as its average', (name) => {
    const levels = tileOf(name).grey.filter((_, i) => i % 4 === 0);
    expect(levels.reduce((sum, level) => sum + level) / 256 / 255).toBeCloseTo(greyLevel, 1);
  });

  test.each([
    [{ texture: 'marble' }, /texture in the look of block "stone" must be one of grass/],
    [{ texture: 'stone', tint: 'red' }, /tint in the look of block "stone"/],
    [{ texture: 'stone', boxes: [[0, 0, 0]] }, /boxes in the look of block "stone"/],
    [{ texture: 'stone', colour: '#ffffff' }, /has no "colour"/],
  ])('%j is refused', (look, message) => {
    const { world, ids, view } = setUp({ looks: { stone: look } });
    world.setBlock(at(0, 64, 0), ids.stone);
    expect(() => view.finishMeshing()).toThrow(message);
  });

  test('bad options are refused', () => {
    const { world } = setUp();
    expect(() => new WorldView({})).toThrow(/must be a World/);
    expect(() => new WorldView(world, { viewDistance: NaN })).toThrow(/viewDistance/);
    expect(() => new WorldView(world, { figure: 'cow' })).toThrow(/has no "figure"/);
    expect(() => new WorldView(world, { signs: [{ text: 'Here' }] })).toThrow(/position\.x/);
  });
});

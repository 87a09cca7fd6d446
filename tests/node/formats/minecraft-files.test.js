import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readStructure } from 'voxstep/formats';
import {
  buildOf,
  gzip,
  litematic,
  nbt,
  region,
  schematicFields,
  short,
  sponge,
  spongeFields,
  structureFields,
} from '../../support/voxel-files.js';
import { cellsOf } from './support.js';

/** Three arms of different lengths and blocks: any mirror or swap of axes shows. */
const arms = (corner, east, up, south) => ({
  '0,0,0': corner,
  '1,0,0': east,
  '0,1,0': up,
  '0,2,0': up,
  '0,0,1': south,
  '0,0,2': south,
  '0,0,3': south,
});
const tripod = arms('minecraft:stone', 'minecraft:red_wool', 'minecraft:oak_log[axis=y]', 'minecraft:glass');

const writers = {
  'Sponge 1': ['schem', (build) => sponge(build, 1)],
  'Sponge 2': ['schem', (build) => sponge(build, 2)],
  'Sponge 3': ['schem', (build) => sponge(build, 3)],
  'Sponge 3 without its inner root': ['schem', (build) => nbt(spongeFields(build, 3), 'Schematic')],
  Litematica: ['litematic', (build) => litematic(region(build, [-7, 3, 5]))],
  'Litematica with negative sizes': [
    'litematic',
    (build) => litematic(region(build, [2, -9, 0], [-1, -1, -1])),
  ],
  'a structure': ['nbt', (build) => nbt(structureFields(build))],
};

describe.each(Object.entries(writers))('%s', (_, [format, write]) => {
  test('is told by content, compressed or not, and is not mirrored', async () => {
    const bytes = write(buildOf(tripod));
    for (const file of [bytes, gzip(bytes), deflateSync(bytes)]) expect(await cellsOf(file)).toEqual(tripod);
    expect(await readStructure(bytes)).toMatchObject({ format, size: { x: 2, y: 3, z: 4 }, cellCount: 7 });
  });

  test('is cropped to what is not a kind of air, and sorts properties', async () => {
    const cells = {
      '0,0,0': 'minecraft:cave_air',
      '1,0,0': 'minecraft:void_air',
      '2,0,0': 'structure_void',
      '3,5,2': 'oak_stairs[half=top,facing=east]',
    };
    const { size, blockAt } = await readStructure(write(buildOf(cells, [6, 7, 5])));
    expect(size).toEqual({ x: 1, y: 1, z: 1 });
    expect(blockAt({ x: 0, y: 0, z: 0 })).toBe('minecraft:oak_stairs[facing=east,half=top]');
    expect([blockAt({ x: -1, y: 0, z: 0 }), blockAt({ x: 2 ** 32, y: 0, z: 0 })]).toEqual([null, null]);
  });

  test.each([2, 5, 17, 129, 600])('holds a palette of %i', async (length) => {
    const palette = Array.from({ length }, (__, i) => `mod:block_${i}`);
    const at = (x, y, z) => (7 * (x + 11 * z + 99 * y)) % length;
    const { blockAt, cellCount, blocks } = await readStructure(write({ size: [11, 7, 9], palette, at }));
    expect(cellCount).toBe(693);
    const wrong = [...blocks()].filter(({ position: p }) => blockAt(p) !== palette[at(p.x, p.y, p.z)]);
    expect(wrong).toEqual([]);
  });
});

test('regions keep their places, and a block wins over air', async () => {
  const first = region(buildOf({ '0,0,0': 'a:a', '2,0,0': 'a:a' }), [-1, 0, 0], [-1, 1, 1]);
  const second = region(buildOf({ '1,0,0': 'b:b', '3,1,1': 'b:b' }), [-1, 0, 0], [1, -1, -1]);
  expect(await cellsOf(litematic(first, second))).toEqual({
    '0,0,0': 'a:a',
    '1,0,0': 'b:b',
    '2,0,0': 'a:a',
    '3,1,1': 'b:b',
  });
});

test('a structure with several palettes uses the first', async () => {
  const { palette, ...fields } = structureFields(buildOf(tripod));
  expect(await cellsOf(nbt({ ...fields, palettes: [palette, palette.toReversed()] }))).toEqual(tripod);
});

test('a width above 32,767 is unsigned', async () => {
  const { size } = await readStructure(sponge(buildOf({ '0,0,0': 'a:a', '39999,0,0': 'a:a' })));
  expect(size.x).toBe(40_000);
});

test('a file of air is an empty structure', async () => {
  expect(await readStructure(sponge(buildOf({}, [2, 2, 2])))).toMatchObject({
    size: { x: 0, y: 0, z: 0 },
    cellCount: 0,
  });
});

test('the bytes may be an ArrayBuffer, a view into one or several gzip members, and stay as they were', async () => {
  const bytes = litematic(region(buildOf(tripod)));
  const view = Uint8Array.from([9, ...bytes, 9]).subarray(1, -1);
  const members = Buffer.concat([gzip(bytes.subarray(0, 50)), gzip(bytes.subarray(50))]);
  for (const file of [view, Uint8Array.from(bytes).buffer, members])
    expect(await cellsOf(file)).toEqual(tripod);
  expect([...view]).toEqual([...bytes]);
  await expect(readStructure('house.schem')).rejects.toThrow(/bytes must be a Uint8Array/);
  const { blockAt } = await readStructure(bytes);
  expect(() => blockAt({ x: 0.5, y: 0, z: 0 })).toThrow(/position must be/);
});

describe('the old .schematic', () => {
  const old = (cells, more) => cellsOf(nbt({ ...schematicFields(buildOf(cells)), ...more }, 'Schematic'));

  test('gives the states of today, not mirrored', async () => {
    expect(await old(arms('1:0', '35:14', '17:0', '20:0'))).toEqual(tripod);
  });

  test('a door gets what its other half knows', async () => {
    expect(await old({ '0,0,0': '64:5', '0,1,0': '64:8' })).toEqual({
      '0,0,0': 'minecraft:oak_door[facing=south,half=lower,hinge=left,open=true,powered=false]',
      '0,1,0': 'minecraft:oak_door[facing=south,half=upper,hinge=left,open=true,powered=false]',
    });
  });

  test('stairs turn corners, and only there', async () => {
    const [east, west, north] = ['53:0', '53:1', '53:3'];
    const shapeOf = async (cells, place) => /shape=(\w+)/.exec((await old(cells))[place])[1];
    expect(await shapeOf({ '0,0,0': north }, '0,0,0')).toBe('straight');
    expect(await shapeOf({ '0,0,1': north, '0,0,0': west }, '0,0,1')).toBe('outer_left');
    expect(await shapeOf({ '0,0,1': north, '0,0,0': east }, '0,0,1')).toBe('outer_right');
    expect(await shapeOf({ '0,0,0': north, '0,0,1': west }, '0,0,0')).toBe('inner_left');
    expect(await shapeOf({ '0,0,0': north, '0,0,1': east }, '0,0,0')).toBe('inner_right');
    expect(await shapeOf({ '0,0,1': north, '0,0,0': west, '1,0,1': north }, '0,0,1')).toBe('straight');
    expect(await shapeOf({ '0,0,0': north, '0,0,1': east, '1,0,0': north }, '0,0,0')).toBe('straight');
    expect(await shapeOf({ '0,0,1': north, '0,0,0': '53:5' }, '0,0,1')).toBe('straight');
  });

  test('fences, panes and walls reach for their like and for full blocks', async () => {
    const row = ['1:0', '85:0', '188:0', '102:0', '101:0', '18:0', '139:0', '139:0', '1:0'];
    const cells = await old(Object.fromEntries(row.map((block, x) => [[x, 0, 0], block])));
    expect(
      [1, 2, 3, 4, 6, 7].map((x) => cells[[x, 0, 0]].replace(/,?\w+=(false|none)|minecraft:/g, '')),
    ).toEqual([
      'oak_fence[east=true,west=true]',
      'spruce_fence[,west=true]',
      'glass_pane[east=true]',
      'iron_bars[,west=true]',
      'cobblestone_wall[east=low,up=true]',
      'cobblestone_wall[east=low,west=low]',
    ]);
  });

  test('the top of a tall plant is of the kind below it, and odd data gives the nearest state', async () => {
    const cells = await old({ '0,0,0': '175:4', '0,1,0': '175:8', '1,0,0': '4:9' });
    expect([cells['0,1,0'], cells['1,0,0']]).toEqual([
      'minecraft:rose_bush[half=upper]',
      'minecraft:cobblestone',
    ]);
  });

  test('ids above 255 follow the writer’s order of half bytes, and its names', async () => {
    const [cells, AddBlocks] = [{ '0,0,0': '1:0', '1,0,0': '1:0' }, Uint8Array.of(0x20)];
    expect(Object.values(await old(cells, { AddBlocks, WEOffsetX: 0 }))).toEqual([
      'minecraft:stone',
      'id:513',
    ]);
    const named = await old(cells, { AddBlocks, SchematicaMapping: { 'mod:pipe': short(513) } });
    expect(Object.values(named)).toEqual(['mod:pipe', 'minecraft:stone']);
  });

  test('Sponge 1 without a palette holds the same numbers', async () => {
    const fields = {
      ...spongeFields(buildOf({}, [1, 1, 1]), 1),
      Palette: undefined,
      BlockData: Uint8Array.of(0xbe, 4),
    };
    expect(await cellsOf(nbt(fields))).toEqual({ '0,0,0': 'minecraft:red_wool' });
  });
});

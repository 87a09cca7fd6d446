import { describe, expect, onTestFinished, test } from 'vitest';
import { World } from 'voxstep';
import { defineImportedBlock, describeBlock } from 'voxstep/formats';
import { checkScene } from 'voxstep/scene';
import table from '../../../wasm/runtime/formats/minecraft/table.json' with { type: 'json' };
import { materialOf } from '../../../wasm/runtime/formats/minecraft/materials.ts';
import { load } from './support.js';

function newWorld() {
  const world = new World();
  onTestFinished(() => world.dispose());
  return world;
}

const boxesOf = (state) => describeBlock(state).boxes ?? [[0, 0, 0, 1, 1, 1]];
const holds = (state, ...point) =>
  boxesOf(state).some((box) => point.every((at, axis) => box[axis] < at && at < box[axis + 3]));
const directions = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

describe.each(Object.entries(directions))('towards the %s', (side, [dx, dz]) => {
  /** Whether the point that far ahead and to the right of the cell's middle is solid. */
  const solid = (state, ahead, right, y) =>
    holds(state, 0.5 + dx * ahead - dz * right, y, 0.5 + dz * ahead + dx * right);

  // Ahead left, ahead right, behind left, behind right.
  const stairs = {
    straight: '1100',
    inner_left: '1110',
    inner_right: '1101',
    outer_left: '1000',
    outer_right: '0100',
  };
  test.each(Object.entries(stairs))('stairs of shape %s', (shape, raised) => {
    const quarters = (half, y) =>
      [0.25, -0.25]
        .flatMap((ahead) =>
          [-0.25, 0.25].map(
            (right) => +solid(`oak_stairs[facing=${side},half=${half},shape=${shape}]`, ahead, right, y),
          ),
        )
        .join('');
    expect([quarters('bottom', 0.75), quarters('top', 0.25)]).toEqual([raised, raised]);
    expect([quarters('bottom', 0.25), quarters('top', 0.75)]).toEqual(['1111', '1111']);
  });

  test('a shut door bars the way, and an open one lies along its hinge', () => {
    const parts = (properties) =>
      [
        [-0.45, 0],
        [0, -0.45],
        [0, 0.45],
      ].map(([ahead, right]) => solid(`iron_door[facing=${side},${properties}]`, ahead, right, 0.5));
    expect(parts('open=false')).toEqual([true, false, false]);
    expect(parts('open=true,hinge=left')).toEqual([false, true, false]);
    expect(parts('open=true,hinge=right')).toEqual([false, false, true]);
  });

  test.each([
    ['oak_fence', 'true', 1.45],
    ['glass_pane', 'true', 0.95],
    ['brick_wall', 'low', 1.45],
    ['cobblestone_wall', 'true', 1.45],
  ])('%s=%s has one arm', (name, value, y) => {
    const state = `${name}[${side}=${value}]`;
    expect([solid(state, 0.45, 0, y), solid(state, 0, 0, y)]).toEqual([true, true]);
    expect([solid(state, -0.45, 0, y), solid(state, 0, 0.45, y), solid(state, 0, 0, y + 0.1)]).toEqual([
      false,
      false,
      false,
    ]);
  });

  test('a ladder and an open trapdoor lie against the wall behind them', () => {
    for (const state of [`ladder[facing=${side}]`, `oak_trapdoor[facing=${side},open=true]`]) {
      expect([solid(state, -0.45, 0, 0.5), solid(state, 0, 0, 0.5)]).toEqual([true, false]);
    }
  });
});

test.each([
  ['stone_slab[type=top]', { boxes: [[0, 0.5, 0, 1, 1, 1]] }],
  ['stone_slab', { boxes: [[0, 0, 0, 1, 0.5, 1]] }],
  ['stone_slab[type=double,waterlogged=true]', {}],
  ['stone_slab[type=bottom,waterlogged=true]', { boxes: [[0, 0, 0, 1, 0.5, 1]], liquid: true }],
  ['oak_trapdoor[half=bottom,open=false]', { boxes: [[0, 0, 0, 1, 3 / 16, 1]] }],
  ['oak_fence_gate[open=true]', { boxes: [] }],
  ['minecraft:water[level=3]', { boxes: [], liquid: true }],
  ['kelp_plant', { boxes: [], liquid: true }],
  ['lava', { boxes: [], liquid: true, ignites: true, liquidFactor: 0.45 }],
  ['packed_ice', { slipperiness: 0.98 }],
  ['blue_ice', { slipperiness: 0.989 }],
  ['soul_sand', { boxes: [[0, 0, 0, 1, 0.875, 1]], surfaceSpeed: 0.4 }],
  ['cobweb', { boxes: [], slowdown: 0.25 }],
  ['vine[north=true]', { boxes: [], climbable: true }],
  ['red_bed[part=head]', { boxes: expect.any(Array), bounce: 0.66 }],
  ['bubble_column[drag=false]', { boxes: [], liquid: true, flow: { x: 0, y: 14, z: 0 } }],
  ['bubble_column', { boxes: [], liquid: true, flow: { x: 0, y: -6, z: 0 } }],
  [
    'oak_fence',
    { boxes: [[0.375, 0, 0.375, 0.625, 1.5, 0.625]], hitBoxes: [[0.375, 0, 0.375, 0.625, 1, 0.625]] },
  ],
  ['brick_wall', { boxes: [[0.25, 0, 0.25, 0.75, 1.5, 0.75]], hitBoxes: [[0.25, 0, 0.25, 0.75, 1, 0.75]] }],
  ['poppy', { boxes: [] }],
  ['tall_grass[half=upper]', { boxes: [] }],
])('%s moves bodies as in the game', (state, movement) => {
  expect({ ...describeBlock(state), look: undefined }).toEqual(movement);
});

test.each([
  ['grass', 'short_grass'],
  ['grass[snowy=false]', 'grass_block'],
  ['grass_path', 'dirt_path'],
  ['chain[axis=x]', 'iron_chain[axis=x]'],
  ['wall_sign[facing=east]', 'oak_wall_sign[facing=east]'],
  ['planks[variant=dark_oak]', 'dark_oak_planks'],
  ['wool[color=silver]', 'light_gray_wool'],
  ['stone[variant=smooth_granite]', 'polished_granite'],
  ['stone_slab[half=top,variant=brick]', 'brick_slab[type=top]'],
  ['double_wooden_slab[variant=birch]', 'birch_slab[type=double]'],
  ['wooden_door[facing=west,half=lower,hinge=left,open=true]', 'oak_door[facing=west,hinge=left,open=true]'],
  ['fence[east=true]', 'oak_fence[east=true]'],
  ['snow_layer[layers=5]', 'snow[layers=5]'],
  ['snow', 'snow_block'],
  ['flowing_water', 'water'],
  ['web', 'cobweb'],
  ['skull[facing=up,nodrop=false]', 'skeleton_skull'],
  ['skull[facing=east,nodrop=false]', 'skeleton_wall_skull[facing=east]'],
  ['torch[facing=west]', 'wall_torch[facing=west]'],
  ['silver_shulker_box', 'light_gray_shulker_box'],
  ['silver_glazed_terracotta[facing=east]', 'light_gray_glazed_terracotta'],
  ['tallgrass[type=tall_grass]', 'short_grass'],
  ['tallgrass[type=fern]', 'fern'],
  ['tallgrass[type=dead_bush]', 'dead_bush'],
])('the old %s is %s', (old, current) => {
  expect(describeBlock(current)).toBeDefined();
  expect(describeBlock(`minecraft:${old}`)).toEqual(describeBlock(current));
});

test('only the game’s own names are known', () => {
  for (const name of ['mod:stone', 'minecraft:marble', 'constructor', '__proto__', '', '#12345']) {
    expect(describeBlock(name), name).toBeUndefined();
  }
});

const names = table.families
  .flatMap((family) => family.names.split(' '))
  .filter((name) => !/(^|_)air$|_void$/.test(name));

test('every block of the game has a material', () => {
  expect(names.length).toBeGreaterThan(1100);
  expect(names.filter((name) => !materialOf(name))).toEqual([]);
});

test('every block, every shape and every old name is something that a scene and a world accept', () => {
  const shapes = table.families.flatMap(({ names: family, properties }) =>
    properties
      .split(' ')
      .filter(Boolean)
      .map((property) => property.split(/[=|]/))
      .reduce(
        (states, [key, ...values]) =>
          states.flatMap((state) => values.map((value) => `${state}${key}=${value},`)),
        [`${family.split(' ')[0]}[`],
      ),
  );
  const odd = names.map(
    (name) => `${name}[facing=up,rotation=x,layers=99,face=roof,up=false,waterlogged=true]`,
  );
  const states = [
    ...names,
    ...odd,
    ...shapes,
    'bubble_column[drag=false]',
    ...Object.keys(table.oldNames),
    ...Object.values(table.numbered),
  ];
  expect(states.filter((state) => !describeBlock(state))).toEqual([]);
  const distinct = new Map(states.map((state) => [JSON.stringify(describeBlock(state)), state]));
  const blocks = Object.fromEntries(
    [...distinct].map(([block, state]) => [`all:${state}`, JSON.parse(block)]),
  );
  expect(load(checkScene({ blocks })).world.blocks.length).toBeGreaterThan(distinct.size);
  const world = newWorld();
  for (const state of distinct.values()) {
    const { look, ...physics } = describeBlock(state);
    world.defineBlock(physics);
  }
  expect(world.blocks).toHaveLength(distinct.size + 1);
});

describe('defineImportedBlock', () => {
  test('defines a state once, however it is spelt, and also after a save', () => {
    const world = newWorld();
    const id = defineImportedBlock(world, 'oak_stairs[half=top,facing=east]');
    const loaded = World.load(world.save());
    onTestFinished(() => loaded.dispose());
    expect(defineImportedBlock(loaded, 'minecraft:oak_stairs[facing=east, half=top]')).toBe(id);
    expect(
      [null, 'cave_air', '#FF0000', '#ff0000', 'mod:marble'].map((state) =>
        defineImportedBlock(world, state),
      ),
    ).toEqual([0, 0, 2, 2, 3]);
    expect(() => defineImportedBlock(world, 7)).toThrow('state must be');
  });

  test('gives a door that opens and shuts with its other half', () => {
    const world = newWorld();
    const cells = [0, 1].map((y) => ({ x: 0, y, z: 0 }));
    const shut = ['lower', 'upper'].map((half) =>
      defineImportedBlock(world, `oak_door[facing=east,half=${half}]`),
    );
    cells.forEach((cell, i) => world.setBlock(cell, shut[i]));
    world.toggleBlock(cells[0]);
    expect(world.blocks[world.getBlock(cells[1])].name).toBe(
      'minecraft:oak_door[facing=east,half=upper,open=true]',
    );
    world.toggleBlock(cells[1]);
    expect([cells.map((cell) => world.getBlock(cell)), world.blocks.length]).toEqual([shut, 5]);
  });

  test('keeps paths out of what hurts', () => {
    const world = newWorld();
    const costs = ['lava', 'fire', 'cactus', 'stone'].map((state) => defineImportedBlock(world, state));
    expect(costs.map((id) => world.blocks[id].pathCost)).toEqual([Infinity, Infinity, Infinity, 1]);
  });
});

import { describe, expect, test } from 'vitest';
import { World } from 'voxstep';
import { at, owned } from './support.js';

const across = [[0, 0, 0, 1, 1, 0.2]];
const hingedLeft = [[0, 0, 0, 0.2, 1, 1]];
const hingedRight = [[0.8, 0, 0, 1, 1, 1]];

function definePair(world, name, shut, open) {
  world.defineBlock({ name: `open ${name}`, boxes: open, togglesTo: name });
  return world.defineBlock({ name, boxes: shut, togglesTo: `open ${name}` });
}

const namesIn = (world, cells) => cells.map((cell) => world.blocks[world.getBlock(cell)].name);

describe('toggleBlock', () => {
  test.each([0, 1, 2, 3])('opens and shuts a whole double door from its cell %i', (used) => {
    const world = owned(new World());
    world.fill(at(0, 1, 0), at(0, 2, 0), definePair(world, 'left', across, hingedLeft));
    world.fill(at(1, 1, 0), at(1, 2, 0), definePair(world, 'right', across, hingedRight));
    const cells = [at(0, 1, 0), at(0, 2, 0), at(1, 1, 0), at(1, 2, 0)];
    const shut = world.hash();
    expect(world.toggleBlock(cells[used])).toBe(true);
    expect(namesIn(world, cells)).toEqual(['open left', 'open left', 'open right', 'open right']);
    const loaded = World.load(world.save());
    loaded.toggleBlock(cells[3 - used]);
    expect(loaded.hash()).toBe(shut);
  });

  test('takes one door of a row, and one trapdoor of a floor', () => {
    const world = owned(new World());
    world.fill(at(0, 1, 0), at(3, 4, 0), definePair(world, 'door', across, hingedLeft));
    world.fill(at(0, 1, 5), at(1, 2, 6), definePair(world, 'hatch', [[0, 0.8, 0, 1, 1, 1]], across));
    expect(world.doorCells(at(2, 4, 0))).toEqual([at(2, 4, 0), at(2, 3, 0), at(3, 4, 0), at(3, 3, 0)]);
    expect(world.doorCells(at(0, 1, 5))).toEqual([at(0, 1, 5)]);
  });

  test('is false for a block that has no other, or whose other is not defined yet', () => {
    const world = owned(new World());
    world.setBlock(at(0, 0, 0), world.defineBlock());
    world.setBlock(at(1, 0, 0), world.defineBlock({ togglesTo: 3 }));
    const cells = [at(0, 0, 0), at(1, 0, 0), at(2, 0, 0), at(99, 0, 0)];
    expect(cells.map((cell) => world.toggleBlock(cell))).toEqual([false, false, false, false]);
    world.defineBlock();
    expect([world.toggleBlock(cells[1]), world.getBlock(cells[1])]).toEqual([true, 3]);
    expect(world.blocks.map(({ togglesTo }) => togglesTo)).toEqual([undefined, undefined, 3, undefined]);
  });
});

test('pathCost is 1, and Infinity for what ignites, unless it is given', () => {
  const world = owned(new World());
  const types = [
    {},
    { ignites: true },
    { ignites: true, pathCost: 1 },
    { pathCost: Infinity },
    { pathCost: 0.5 },
  ];
  for (const type of types) world.defineBlock(type);
  const costs = World.load(world.save()).blocks.map(({ pathCost }) => pathCost);
  expect(costs).toEqual([1, 1, Infinity, 1, Infinity, 0.5]);
  for (const pathCost of [0, -1, NaN])
    expect(() => world.defineBlock({ pathCost })).toThrow('pathCost must be');
});

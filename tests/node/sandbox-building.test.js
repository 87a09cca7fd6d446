import { expect, test } from 'vitest';
import { labelOf, placeableName } from '../../web/sandbox/items.js';
import { placePlatform } from '../../web/sandbox/platforms.js';
import { buildAround } from '../../web/sandbox/ship-tool.js';
import { load, onFloor } from './scene/support.js';

const stone = (from, to) => ({ fill: 'stone', from, to });
const atFeet = [0.5, 1, 0.5];

test.each([
  ['in the open', [], 7.25],
  ['under a ceiling', [stone([-5, 6, -5], [5, 6, 5])], 6 - 1.8],
  ['in a corner', [stone([1, 1, -5], [1, 12, 5]), stone([-5, 1, 1], [5, 12, 1])], 7.25],
])('a lift that is placed at the feet %s takes the player up, and into no block', (_, build, top) => {
  const { world, player, apply, step } = load(onFloor({ build }));
  placePlatform(world, 'lift', atFeet, 0).forEach(apply);
  let highest = 0;
  for (let tick = 0; tick < 120; tick++) {
    step();
    highest = Math.max(highest, player.position.y);
    expect(world.bodies.some(({ box }) => world.overlapsBlocks(box))).toBe(false);
  }
  expect(highest).toBeCloseTo(top);
});

test('a ferry turns at a wall, and a platform that cannot move or would cut through a body is refused', () => {
  const { world } = load(onFloor({ build: [stone([5, 1, -5], [5, 3, 5]), stone([-9, 3, -2], [-5, 3, 2])] }));
  expect(placePlatform(world, 'ferry', atFeet, 90)[0].platform.route.points[1]).toEqual([4, 1, 0.5]);
  expect(placePlatform(world, 'lift', [-6.5, 1, 0.5], 0)).toBe('There is no room for a lift here.');
  expect(placePlatform(world, 'lift', [0.5, 2, 0.5], 0)).toBe('A body is in the way.');
});

test.each([
  ['minecraft:oak_door[half=upper,open=true]', { half: 'upper', togglesTo: 'x' }, 'door'],
  ['minecraft:oak_fence_gate[open=true]', { togglesTo: 'x' }, 'gate'],
  ['minecraft:iron_trapdoor[open=false]', { togglesTo: 'x' }, 'trapdoor'],
  ['vault_top', { half: 'upper' }, 'vault'],
  ['floodgate', { togglesTo: 'x' }, 'floodgate'],
  ['door_east_open_top', undefined, 'door'],
])('picking %s gives a block that is placed whole', (name, block, expected) => {
  expect(placeableName({ blocks: { vault: { half: 'lower' }, [name]: block } }, name)).toBe(expected);
});

test('an imported block is called by its plain name', () => {
  expect(labelOf({ name: 'minecraft:oak_stairs[facing=east]' })).toBe('Oak stairs');
});

test.each([
  ['a hut on a paved square', stone([-40, 9, -40], [40, 9, 40]), [0, 10, 0, 2, 14, 2]],
  [
    'the whole of a ship that is too long, from its mast',
    stone([-40, 9, 0], [40, 9, 5]),
    [-40, 9, 0, 40, 14, 5],
  ],
])('the ship tool finds %s', (_, base, corners) => {
  const { world } = load({ build: [base, stone([0, 10, 0], [2, 14, 2])], player: { at: [1, 15, 1] } });
  const { min, max } = buildAround(world, { x: 1, y: 14, z: 1 });
  expect([...min, ...max]).toEqual(corners);
});

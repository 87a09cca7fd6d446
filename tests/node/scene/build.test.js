import { expect, test } from 'vitest';
import {
  blockFacing,
  blockLooks,
  builtInBlocks,
  loadScene,
  packGrid,
  parseScene,
  placeableBlocks,
  resolveImports,
} from 'voxstep/scene';
import { blockAt, fixture, load, onFloor } from './support.js';

test('a scene of ten lines runs its script, destructured too', () => {
  const { world, player, creatures, step } = load(parseScene(fixture('ramp.json')));
  step(40);
  expect(world.tick).toBe(40);
  expect(player.position.y).toBe(66);
  expect(player.position.x).toBeCloseTo(0.5 + 4.3, 9);
  expect(creatures.map((cow) => cow.height)).toEqual([1.4]);
});

test('every field of the format takes effect', () => {
  const run = load(parseScene(fixture('everything.json')));
  const { world } = run;
  expect([world.minY, world.height, world.rules.gravity]).toEqual([32, 96, 20]);
  expect(world.surfaceUnder({ x: 4, y: 64, z: 0 })).toMatchObject({ speed: 0.4, jump: 1.5 });
  expect(world.collisionBoxesAt({ x: 0, y: 64, z: 4 })[0].max).toEqual({ x: 0.75, y: 65.5, z: 4.75 });
  expect([blockAt(run, -6, 65, 5), blockAt(run, 15, 111, 15), blockAt(run, 0, 120, 0)]).toEqual([
    'birch_log',
    'glass',
    undefined,
  ]);
  expect(run.lookOf('Jelly')).toEqual({ texture: 'wool', tint: '#55cc66' });
  expect(run.creatures.map(({ id }) => run.figureOf(id))).toEqual(['pig', 'pig', 'pig', 'villager', 'box']);
  expect(run.entryOf(5).name).toBe('Baker');
  expect([run.player.mode, run.figureOf(run.player.id), run.caption]).toEqual([
    'mayFly',
    'player',
    'Onto the jelly',
  ]);
  expect(run.crowd).toEqual({ count: 3, max: 50 });
});

test('the order of keys does not change the hash', () => {
  const [a, b] = [{ a: {} }, { b: { boxes: [] } }];
  const hashOf = (blocks) => load(onFloor({ blocks })).world.hash();
  expect(hashOf({ ...a, ...b })).toBe(hashOf({ ...b, ...a }));
});

test('rows of a map run along z, characters along x and layers up', () => {
  const key = { a: 'sand', b: 'ice', c: 'mud', '🌳': 'log' };
  const run = load(onFloor({ build: [{ at: [3, 0, 5], key, layers: [['a.', ' b'], ['🌳c']] }] }));
  const cells = [
    [3, 0, 5],
    [4, 0, 5],
    [3, 0, 6],
    [4, 0, 6],
    [3, 1, 5],
    [4, 1, 5],
  ];
  expect(cells.map((cell) => blockAt(run, ...cell))).toEqual(['sand', 'stone', 'stone', 'ice', 'log', 'mud']);
});

test.each([0, 90, 180, 270, -90, 720])('stairs placed while looking along yaw %i are walked up', (yaw) => {
  const [dx, dz] = [Math.sin, (angle) => -Math.cos(angle)].map((part) =>
    Math.round(part((yaw * Math.PI) / 180)),
  );
  const { player, step } = load(
    onFloor({ build: [{ fill: blockFacing('stairs', yaw), from: [dx, 1, dz] }] }),
  );
  step(6, { forward: 1, yaw });
  expect(player.position.y).toBe(2);
});

test('every placeable block has a definition and a look', () => {
  expect(placeableBlocks).toEqual(
    expect.arrayContaining(['stairs', 'stone_stairs', 'fence', 'pane', 'blue_ice']),
  );
  for (const name of placeableBlocks)
    expect(blockLooks()(blockFacing(name, 0)), name).toHaveProperty('texture');
  expect(placeableBlocks.length).toBeLessThan(Object.keys(builtInBlocks).length - 40);
});

test('fences join each other and walls, and cannot be jumped', () => {
  const build = [{ at: [-1, 1, -2], key: { f: 'fence', '#': 'stone' }, layers: [['#ff', '  f']] }];
  const run = load(onFloor({ build, player: { at: [1, 1, 2] } }));
  expect([blockAt(run, 0, 1, -2), blockAt(run, 1, 1, -2), blockAt(run, 1, 1, -1)]).toEqual([
    'fence_ew',
    'fence_sw',
    'fence_n',
  ]);
  run.step(60, { forward: 1, jump: true });
  expect(run.player.position.z).toBeCloseTo(-2 + 0.625 + 0.3, 9);
});

test('the world grows to hold the build, and the player starts on top of it', () => {
  const { world, player } = load({ build: [{ fill: 'stone', from: [40, -20, 40], to: [44, 400, 44] }] });
  expect([world.minY, world.minY + world.height]).toEqual([-32, 416]);
  expect(player.position).toEqual({ x: 42.5, y: 401, z: 42.5 });
});

test('bodies that a scene puts into the floor stand on it', () => {
  const run = load(
    onFloor({ player: { at: [0.5, 0.7, 0.5] }, creatures: [{ type: 'cow', at: [4, 0.2, 4] }] }),
  );
  run.step(20);
  expect(run.world.bodies.map((body) => body.position.y)).toEqual([1, 1]);
});

test('a herd scattered deep inside a hill comes out on top', () => {
  const build = [{ fill: 'stone', from: [-15, 0, -15], to: [15, 60, 15] }];
  const run = load({
    build,
    creatures: [{ type: 'pig', at: [0, 20, 0], count: 50, range: [5, 0, 5], behaviour: 'idle' }],
  });
  run.step(20);
  expect(new Set(run.creatures.map(({ position }) => position.y))).toEqual(new Set([61]));
});

test('a player who walks off the edge falls, and comes back unless told not to', () => {
  const heights = (respawn) => {
    const { player, step } = load(onFloor({ player: { at: [15.5, 1, 0.5], respawn } }));
    step(10, { forward: 1, yaw: 90 });
    step(60, {});
    return player.position.y;
  };
  expect(heights(true)).toBe(1);
  expect(heights(false)).toBeLessThan(-50);
});

function markedGrid() {
  const cells = new Uint16Array(4096);
  cells[1 + 16 * 2 + 256 * 3] = 1;
  cells[4095] = 2;
  return packGrid([null, 'marble', 'air'], [{ chunk: { x: -1, y: 0, z: 0 }, cells }]);
}

test('a packed grid lands unmirrored at any offset, and null leaves cells alone', () => {
  const run = load(onFloor({ blocks: { marble: {} }, build: [{ grid: markedGrid(), at: [5, -15, -7] }] }));
  expect(blockAt(run, 5 - 16 + 1, -15 + 3, -7 + 2)).toBe('marble');
  expect([blockAt(run, 4, 0, 8), blockAt(run, 3, 0, 8)]).toEqual(['air', 'stone']);
});

test('a damaged grid is refused', () => {
  const grid = markedGrid();
  const loading = (changes) => () =>
    loadScene({ blocks: { marble: {} }, build: [{ grid: { ...grid, ...changes } }] });
  expect(loading({ chunks: { '0,0,0': grid.chunks['-1,0,0'].slice(0, 12) } })).toThrow(
    'build[0]: chunk 0,0,0 is damaged',
  );
  expect(loading({ palette: [null] })).toThrow('past the end of the palette');
  expect(loading({ version: 2 })).toThrow('needs a newer Voxstep');
});

test('an import has to be resolved, and then is a grid', async () => {
  const scene = onFloor({ build: [{ import: 'house.schem', at: [16, 1, 0] }] });
  expect(() => loadScene(scene)).toThrow('"house.schem" has not been read');
  const files = { 'house.schem': { grid: markedGrid(), blocks: { marble: { slipperiness: 0.9 } } } };
  expect(blockAt(load(await resolveImports(scene, async (file) => files[file])), 1, 4, 2)).toBe('marble');
});

test.each([
  ['player.at', (y) => ({ player: { at: [0, y, 0] } })],
  ['player.respawn', (y) => ({ player: { at: [0, -30, 0], respawn: [0, y, 0] } })],
  ['script[0].teleport', (y) => ({ script: [{ teleport: [0, y, 0] }] })],
  ['creatures[0]', (y) => ({ creatures: [{ type: 'cow', at: [0, y, 0] }] })],
  ['creatures[0]', (y) => ({ creatures: [{ type: 'cow', at: [0, 0, 0], count: 3, range: [0, -y, 0] }] })],
])('%s may be as deep as the core allows, and deeper is a mistake with a place', (place, sceneAt) => {
  load(sceneAt(-256)).step(2);
  expect(() => parseScene(JSON.stringify(sceneAt(-257)))).toThrow(`line 1: ${place}: reaches down to y -257`);
});

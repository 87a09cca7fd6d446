import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { checkScene, createSimulation, formatScene, loadScene, parseScene, sceneLimits } from 'voxstep/scene';
import { cellInColumn, CellMap } from '../../../wasm/runtime/scene/format/cell-map.ts';
import { packColumn } from '../../../wasm/runtime/scene/format/edits.ts';
import { momentOf } from '../../../wasm/runtime/scene/simulation/moment.ts';
import { sceneAt } from '../../../wasm/runtime/scene/simulation/to-scene.ts';
import { blockAt, fixture, load, onFloor } from './support.js';

const reopened = (running) => parseScene(formatScene(running.toScene()));

function simulate(scene) {
  const simulation = createSimulation(scene);
  onTestFinished(() => simulation.world.dispose());
  return simulation;
}

test('a start that the scene left open stays where it was, whatever has been built since', () => {
  const first = simulate({ terrain: { radius: 2 } });
  first.apply({ type: 'setBlock', at: [400, 90, 400], block: 'stone' });
  expect(simulate(reopened(first)).spawn).toEqual(first.spawn);
});

test('a player who is saved in a fall comes back to the first start, also after a second save', () => {
  const first = load(onFloor({ player: { at: [15.5, 1, 0.5] } }));
  first.step(20, { forward: 1, yaw: 90 });
  const { player, step } = load(reopened(load(reopened(first))));
  expect(player.position.y).toBeLessThan(0);
  expect(player.position).toEqual(first.player.position);
  step(60);
  expect(player.position).toEqual({ x: 15.5, y: 1, z: 0.5 });
});

test('a scene without respawning stays so', () => {
  const first = load(onFloor({ player: { at: [0.5, 1, 0.5], respawn: false } }));
  first.step(5, { forward: 1 });
  expect(reopened(first).player.respawn).toBe(false);
});

const fills = (scene) => scene.build.filter((step) => step.fill && !step.to);

test('a lone post and a door stay readable steps, and come back as they were', () => {
  const first = load(onFloor());
  first.apply({ type: 'setBlock', at: [3, 1, 3], block: 'fence' });
  first.apply({ type: 'setBlock', at: [5, 1, 3], block: 'door_north' });
  const scene = reopened(first);
  expect(fills(scene).map(({ fill }) => fill)).toEqual(['fence', 'door_north', 'door_north_top']);
  expect([blockAt(load(scene), 3, 1, 3), scene.edits]).toEqual(['fence', undefined]);
});

/** Edits that take no time to make: `perColumn` torches in the air over each of `columns` columns, in a square. */
function manyEdits(columns, perColumn) {
  const packed = packColumn(
    new Map(Array.from({ length: perColumn }, (_, i) => [cellInColumn([i, 200 + (i >> 4), 0]), 0])),
  );
  const names = Array.from({ length: columns }, (_, i) => `${i % 500},${Math.floor(i / 500)}`);
  return { version: 1, palette: ['torch'], columns: Object.fromEntries(names.map((name) => [name, packed])) };
}

const terrain = { radius: 2 };
const place = (running, at, block = 'ice') => running.apply({ type: 'setBlock', at, block });

function visit(running, x, y, z) {
  running.apply({ type: 'teleport', id: running.player.id, to: [x, 250, z] });
  return blockAt(running, x, y, z);
}

test('a world of a million edits over 100,000 columns takes more, and loads only what is near', () => {
  const first = load({ terrain, edits: manyEdits(100_000, 10) });
  place(first, [4003, 200, 1600], 'air');
  place(first, [-900, 90, 7]);
  const second = load(reopened(first));
  expect(second.world.loadedChunks().length).toBeLessThan(1000);
  const cells = [
    [4003, 200, 1600],
    [4004, 200, 1600],
    [-900, 90, 7],
    [7993, 200, 3184],
  ];
  expect(cells.map((cell) => visit(second, ...cell))).toEqual(['air', 'torch', 'ice', 'torch']);
});

test('one edit beside as many columns as a scene may build on is packed', () => {
  const build = [{ fill: 'air', from: [0, 200, 0], to: [1023, 200, 1023] }];
  const changes = new CellMap();
  changes.set([-1, 90, 0], 'torch');
  const moment = momentOf(simulate({ terrain }));
  const scene = parseScene(formatScene(sceneAt({ terrain, build }, moment, new Map(), changes)));
  expect([scene.build, Object.keys(scene.edits.columns)]).toEqual([build, ['-1,0']]);
});

test('creatures that have strayed over more columns than a scene may build on still open', () => {
  const creatures = Array.from({ length: 5000 }, (_, i) => ({ type: 'cow', at: [32 * i, 90, 0] }));
  expect(parseScene(JSON.stringify({ terrain, creatures })).creatures.length).toBe(5000);
});

test('a full world refuses an edit with the reason, and can still be saved', () => {
  const wide = load({ terrain, edits: manyEdits(sceneLimits.editedColumns, 1) });
  expect(() => place(wide, [-99, 90, 7])).toThrow('at most 250,000 changed columns');
  expect(place(wide, [7, 90, 7])).toBeDefined();

  const dense = load({ terrain, edits: manyEdits(sceneLimits.edits / 80, 80) });
  expect(() => place(dense, [7, 90, 7])).toThrow('at most 2,000,000 changed blocks');
  expect(() => checkScene(dense.toScene())).not.toThrow();
});

test('a creature can be spawned beside the largest crowd, but not beside 100,000 others', () => {
  const spawn = { type: 'spawn', creature: { type: 'pig', at: [0, 1, 0] } };
  const herd = { type: 'cow', at: [0, 1, 0], range: [15, 0, 15] };
  const crowded = load(onFloor({ creatures: [{ ...herd, count: 5, maxCount: 100_000 }] }));
  crowded.apply(spawn);
  const again = load(reopened(crowded));
  expect([again.creatures.length, again.crowd]).toEqual([6, { count: 5, max: 100_000 }]);
  const full = load(onFloor({ creatures: [{ ...herd, count: 100_000 }] }));
  expect(() => full.apply(spawn)).toThrow('at most 100,000 creatures');
});

test('a group is saved as one entry with its places, and not with a copy of its route for each', () => {
  const route = Array.from({ length: 1000 }, (_, i) => [i / 100, 0]);
  const group = { type: 'cow', at: [0, 1, 0], count: 6000, route };
  const [entry, ...others] = reopened(load(onFloor({ creatures: [group] }))).creatures;
  expect([entry, entry.places.length, others]).toMatchObject([group, 6000, []]);
});

test('a server saves where its crowd stands, and what a member has of its own', () => {
  const first = simulate(onFloor({ creatures: [{ type: 'pig', at: [0, 1, 0], count: 4, maxCount: 4 }] }));
  first.apply({ type: 'setBody', id: 1, mass: 9 });
  first.apply({ type: 'teleport', id: 3, to: [12, 1, 12] });
  const second = simulate(reopened(first));
  const members = ({ creatures }) => creatures.map(({ position, yaw, mass }) => [position, yaw, mass]);
  expect([members(second), second.crowd]).toEqual([members(first), { count: 4, max: 4 }]);
  second.apply({ type: 'setCrowd', count: 0 });
  expect(second.creatures).toEqual([]);
});

test('a stored scene with places and a script under way opens so', () => {
  const { creatures, crowd, step, player } = load(parseScene(fixture('under-way.json')));
  expect([creatures.map(({ position }) => position.x), crowd.count]).toEqual([[-4, 3, 5], 3]);
  step(20);
  expect([player.position.x > 1, player.position.z]).toEqual([true, 0.5]);
});

test.each([
  [
    {
      places: [
        [0, 1, 0, 0],
        [1, 1, 0, 0],
      ],
    },
    'more "places" than "count"',
  ],
  [{ places: [[0, -999, 0, 0]] }, 'places: reaches down'],
  [{ inCrowd: true }, 'need a group whose "maxCount" has room'],
])('a creature with %j is refused', (fields, message) => {
  expect(() => checkScene({ creatures: [{ type: 'pig', at: [0, 1, 0], ...fields }] })).toThrow(message);
});

test('stored edits open, and damaged ones are named', () => {
  const text = fixture('edits.json');
  const stored = load(parseScene(text));
  const cells = [
    [1, 1, 2],
    [15, 1, 2],
    [3, 0, 0],
    [-1, 300, -16],
  ];
  expect(cells.map((cell) => blockAt(stored, ...cell))).toEqual(['ice', 'fence', 'air', 'ice']);
  const withColumn = (entry) => () => parseScene(text.replace('"0,0"', `${entry}, "0,0"`));
  expect(withColumn('"1,0": "gA=="')).toThrow(/line \d+: edits.columns.1,0: is damaged/);
  expect(withColumn('"1,0": "not base64!"')).toThrow('is damaged');
  expect(withColumn('"1,0": "AAk="')).toThrow('past the end of the palette');
  expect(withColumn('"9000000,0": ""')).toThrow('outside the world');
});

test('whatever is played and saved opens again, with the same blocks and creatures', () => {
  const near = fc.integer({ min: -3, max: 3 });
  const far = fc.constantFrom(0, 0, 0, 16, -31, 5000, -29_999_990, 30_000_010);
  const cell = fc
    .tuple(far, near, fc.constantFrom(0, 1, 2, 255), near)
    .map(([x, dx, y, z]) => [x + dx, y, z]);
  const point = fc.tuple(far, fc.constantFrom(-250, 2, 999_999.9), near);
  const block = fc.constantFrom('air', 'stone', 'fence', 'pane', 'door_east', 'gate_north', 'water');
  const velocity = fc.tuple(...Array(3).fill(fc.constantFrom(-1000, 0, 1000)));
  const creature = fc.record({ type: fc.constantFrom('cow', 'firefly'), at: point, velocity });
  const move = fc.oneof(
    { weight: 4, arbitrary: fc.record({ type: fc.constant('setBlock'), at: cell, block }) },
    fc.record({ type: fc.constant('use'), at: cell }),
    fc.record({ type: fc.constant('spawn'), creature }),
    fc.record({ type: fc.constant('remove'), id: fc.integer({ min: 2, max: 6 }) }),
    fc.record({ type: fc.constant('teleport'), id: fc.constant(1), to: point }),
    fc.constant({ type: 'setRules', rules: { tickRate: 60, gravity: 0 } }),
    fc.constant({ type: 'setCrowd', count: 1 }),
    fc.constantFrom('step', 'step', 'wall', 'reopen'),
  );
  const crowd = [{ type: 'pig', at: [0, 1, 0], count: 2, maxCount: 100_000 }];
  const scenes = fc.constantFrom(
    onFloor({ creatures: crowd, build: [{ fill: 'fence', from: [-2, 1, 1], to: [2, 1, 1] }] }),
    { terrain, creatures: crowd, player: { respawn: false } },
  );
  const wall = Array.from({ length: 120 }, (_, i) => ({
    at: [i % 12, 3 + Math.floor(i / 12), 9],
    block: 'ice',
  }));
  const forms = new Set();

  function reopen(before, cells) {
    const scene = reopened(before);
    const after = loadScene(scene);
    forms.add(scene.edits ? 'packed' : 'listed');
    expect(after.creatures.length).toBe(before.creatures.length);
    // Without terrain, the empty air that is loaded around the start moves with the player.
    const blocksOf = (running) => cells.map((at) => visit(running, ...at) ?? 'air');
    expect(blocksOf(after)).toEqual(blocksOf(before));
    before.world.dispose();
    return after;
  }

  const play = (scene, moves) => {
    let running = loadScene(scene);
    const cells = [wall[119].at, [0, 1, 1], [2, 1, 1]];
    for (const one of [...moves, 'reopen']) {
      if (one === 'reopen') running = reopen(running, cells);
      else if (one === 'step') running.step(10, { forward: 1, jump: true });
      else if (one === 'wall') running.apply({ type: 'setBlocks', cells: wall });
      else {
        if (one.at) cells.push(one.at, [one.at[0], one.at[1] + 1, one.at[2]]);
        try {
          running.apply(one);
        } catch (error) {
          expect(error.message).toMatch(/door needs|outside/);
        }
      }
    }
    running.world.dispose();
  };
  fc.assert(fc.property(scenes, fc.array(move, { minLength: 8, maxLength: 25 }), play), {
    seed: 15,
    numRuns: 40,
  });
  expect([...forms].sort()).toEqual(['listed', 'packed']);
});

test('riders, platforms, arrows and own values are saved, whatever their names', () => {
  const id = fc.integer({ min: 1, max: 9 });
  const at = fc.tuple(fc.integer({ min: -9, max: 9 }), fc.constant(1), fc.integer({ min: -9, max: 9 }));
  const name = fc.constantFrom(undefined, 'a', 'a', 'player', 'horse 4');
  const route = fc.record({
    points: fc.array(at, { minLength: 1, maxLength: 3 }),
    speed: fc.constant(4),
    wait: fc.constantFrom(0, 0.3),
  });
  const action = (type, fields) => fc.record({ type: fc.constant(type), ...fields });
  const move = fc.oneof(
    action('spawn', { creature: fc.record({ type: fc.constantFrom('horse', 'boat', 'zombie'), at, name }) }),
    action('addPlatform', {
      platform: fc.record({
        at,
        size: fc.constant([2, 0.5, 1]),
        block: fc.constantFrom('slime', 'ice'),
        route,
        name,
      }),
    }),
    { weight: 4, arbitrary: action('mount', { id, vehicle: id }) },
    action('remove', { id: fc.integer({ min: 2, max: 9 }) }),
    action('shoot', { id, yaw: fc.constantFrom(0, 90), pitch: fc.constantFrom(-40, 60) }),
    action('setBody', { id, mass: fc.constantFrom(1, 7), data: fc.constantFrom([], [3, 4]) }),
    action('setBodyRules', {
      id,
      rules: fc.record({ walkSpeed: fc.constantFrom(null, 2), airJumps: fc.constant(1) }),
    }),
    fc.constantFrom('step', 'step', 'reopen'),
  );
  const scene = onFloor({
    player: { at: [0.5, 1, 0.5], mass: 2, rides: { vehicle: 'a' } },
    creatures: [
      { type: 'horse', name: 'a', at: [3, 1, 3] },
      { type: 'golem', at: [-3, 1, 3] },
    ],
    script: [{ mount: 'a' }],
  });
  const kindOf = (body) => body && [body.kind, body.width, body.height];
  const describe = ({ world }) =>
    world.bodies
      .map((body) =>
        JSON.stringify([
          kindOf(body),
          body.ownRules,
          body.mass,
          body.data,
          kindOf(body.vehicle),
          body.seat,
          body.steers,
          kindOf(body.owner),
          world.blocks[body.block]?.name,
        ]),
      )
      .sort();
  const platformsAt = ({ world }) =>
    world.bodies
      .filter(({ kind }) => kind === 'platform')
      .sort((a, b) => a.id - b.id)
      .map(({ position }) => position);
  let riders = 0;

  function reopen(before) {
    const after = loadScene(reopened(before));
    expect(describe(after)).toEqual(describe(before));
    riders += after.creatures.filter(({ vehicle }) => vehicle).length;
    for (const running of [before, after]) running.step(25, {});
    expect(platformsAt(after)).toEqual(platformsAt(before));
    before.world.dispose();
    return after;
  }

  const play = (moves) => {
    let running = loadScene(scene);
    for (const one of [...moves, 'reopen']) {
      if (one === 'reopen') running = reopen(running);
      else if (one === 'step') running.step(3, { forward: 1 });
      else if (one.type !== 'setBodyRules' || running.world.body(one.id)?.kind !== 'platform')
        running.apply(one);
    }
    // A server saves no player, and so none of the links to one.
    const server = createSimulation(reopened(running));
    server.addPlayer();
    checkScene(server.toScene());
    for (const { world } of [running, server]) world.dispose();
  };
  fc.assert(fc.property(fc.array(move, { minLength: 15, maxLength: 40 }), play), { seed: 12, numRuns: 60 });
  expect(riders).toBeGreaterThan(20);
});

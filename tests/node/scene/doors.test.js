import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { World } from 'voxstep';
import { blockFacing, blockFamily, builtInBlocks, placeableBlocks, usableBlocks } from 'voxstep/scene';
import { blockAt, load, onFloor, open, reopened } from './support.js';

const wallWith = (block) =>
  onFloor({
    build: [
      { fill: 'stone', from: [-5, 1, -3], to: [5, 3, -3] },
      { fill: 'air', from: [0, 1, -3], to: [0, 2, -3] },
      { fill: block, from: [0, 1, -3] },
    ],
  });
const doorway = (scene) => [1, 2].map((y) => blockAt(scene, 0, y, -3));

describe('use', () => {
  test.each([
    ['door_north', 1],
    ['door_south', 2],
    ['gate_north', 1],
  ])('opens %s from y %i, and then the player walks through', (block, y) => {
    const scene = load(wallWith(block));
    scene.step(40, { forward: 1 });
    expect(scene.player.position.z).toBeGreaterThan(-3);
    scene.apply({ type: 'use', at: [0, y, -3] });
    scene.step(20);
    expect(scene.player.position.z).toBeLessThan(-4);
  });

  test('drops whoever stands on a trapdoor', () => {
    const scene = load(onFloor({ build: [{ fill: 'trapdoor_east', from: [0, 0, 0] }] }));
    scene.step(10);
    expect(scene.player.position.y).toBe(1);
    scene.apply({ type: 'use', at: [0, 0, 0] });
    scene.step(10);
    expect(scene.player.position.y).toBeLessThan(0);
  });

  test('is undone, redone, replayed and saved', () => {
    const session = open(wallWith('door_north'));
    const opened = ['door_north_open', 'door_north_open_top'];
    expect(session.apply({ type: 'use', at: [3, 1, -3] })).toBe(false);
    expect(session.apply({ type: 'use', at: [0, 1, -3] })).toBe(true);
    session.undo();
    expect(doorway(session)).toEqual(['door_north', 'door_north_top']);
    session.redo();
    const copy = reopened(session.toReplay());
    expect([doorway(copy), copy.world.hash()]).toEqual([opened, session.world.hash()]);
    expect(doorway(load(session.toScene()))).toEqual(opened);
  });

  test('frees a body that a gate shuts on', () => {
    const scene = load(onFloor({ build: [{ fill: 'gate_north_open', from: [0, 1, 0] }] }));
    scene.apply({ type: 'use', at: [0, 1, 0] });
    expect(scene.world.overlapsBlocks(scene.player.box)).toBe(false);
  });

  test("toggles a scene's own blocks, both halves at once", () => {
    const blocks = {
      low: { half: 'lower', togglesTo: 'Low Open' },
      high: { half: 'upper', togglesTo: 'air' },
      low_open: { boxes: [] },
    };
    const layers = [['l'], ['h']];
    const scene = load(
      onFloor({ blocks, build: [{ at: [0, 1, -3], key: { l: 'low', h: 'high' }, layers }] }),
    );
    expect(['low', 'low_open', 'gate_east'].map(usableBlocks(scene.scene))).toEqual([true, false, true]);
    scene.apply({ type: 'use', at: [0, 2, -3] });
    expect(doorway(scene)).toEqual(['low_open', 'air']);
  });
});

describe('a door', () => {
  test('is placed and broken whole', () => {
    const session = open(wallWith('air'));
    session.apply({ type: 'setBlock', at: [0, 1, -3], block: blockFacing('door', 90) });
    expect(doorway(session)).toEqual(['door_east', 'door_east_top']);
    session.apply({ type: 'setBlock', at: [0, 2, -3], block: 'air' });
    expect(doorway(session)).toEqual(['air', 'air']);
    session.undo();
    expect(doorway(session)).toEqual(['door_east', 'door_east_top']);
  });

  test('is refused where it has no room', () => {
    const placing = (at) => () => load(wallWith('air')).apply({ type: 'setBlock', at, block: 'door_east' });
    expect(placing([0, 2, -3])).toThrow('a door needs the cell above it free');
    expect(placing([0, 255, 0])).toThrow('y 256 is outside this world');
  });

  test('gets its upper half in a map, unless a fill is exact', () => {
    const map = { at: [0, 1, -3], key: { D: 'door_west', '#': 'stone' }, layers: [['D'], ['#']] };
    expect(doorway(load(onFloor({ build: [map] })))).toEqual(['door_west', 'door_west_top']);
    const exact = { fill: 'door_west', from: [0, 1, -3], exact: true };
    expect(doorway(load(onFloor({ build: [exact] })))).toEqual(['door_west', 'air']);
  });

  test('has one name in the hotbar', () => {
    expect(placeableBlocks.filter((name) => /door|gate/.test(name))).toEqual(['door', 'gate', 'trapdoor']);
    expect(['door_west_open_top', 'fence_ns', 'my_north'].map(blockFamily)).toEqual([
      'door',
      'fence',
      'my_north',
    ]);
  });
});

test("a fence joins a gate's posts, but not its front", () => {
  const key = { f: 'fence', g: 'gate_north' };
  const scene = load(onFloor({ build: [{ at: [3, 1, 3], key, layers: [['fg', ' f']] }] }));
  expect([blockAt(scene, 3, 1, 3), blockAt(scene, 4, 1, 4)]).toEqual(['fence_e', 'fence']);
});

test('undo brings back every cell as it was, whatever was joined or came in halves', () => {
  const names = ['air', 'stone', 'fence', 'fence_ns', 'pane', 'gate_east', 'door_north', 'door_east_top'];
  const at = fc.tuple(fc.integer({ min: 4, max: 6 }), fc.integer({ min: 1, max: 3 }), fc.constantFrom(4, 5));
  const action = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({ type: fc.constant('setBlock'), at, block: fc.constantFrom(...names) }),
    },
    fc.record({ type: fc.constant('use'), at }),
  );
  fc.assert(
    fc.property(fc.array(action, { minLength: 40, maxLength: 60 }), (actions) => {
      const session = open(onFloor());
      const cells = () => session.world.getChunk({ x: 0, y: 0, z: 0 }).subarray(256, 1280).join();
      const before = [];
      for (const each of actions) {
        const was = cells();
        try {
          if (session.apply(each)) before.push(was);
        } catch (error) {
          expect(error.message).toContain('a door needs');
        }
      }
      for (const was of before.reverse()) {
        session.undo();
        expect(cells()).toBe(was);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

describe('a built-in block that came after the first release', () => {
  test('enters a world only when it is used', () => {
    const scene = load(onFloor());
    const { length } = scene.world.blocks;
    expect([length, scene.world.blockId('gate_east')]).toEqual([107, undefined]);
    scene.apply({ type: 'setBlock', at: [4, 1, 4], block: 'gate_east' });
    expect([scene.world.blocks.length, scene.world.blockId('gate_east')]).toEqual([length + 2, length]);
  });

  test("lends nothing to a scene's own block of the same name", () => {
    const { world, isUsable } = load({ blocks: { gate_east: { slipperiness: 0.9 } } });
    expect([world.blocks[107].boxes, isUsable('gate_east')]).toEqual([[[0, 0, 0, 1, 1, 1]], false]);
  });

  test('keeps a replay true when the edit that brought it was dropped', () => {
    const session = open(onFloor());
    session.step({});
    session.apply({ type: 'setBlock', at: [4, 1, 4], block: 'gate_east' });
    session.seek(0);
    session.apply({ type: 'setBlock', at: [4, 1, 4], block: 'trapdoor_north' });
    expect(reopened(session.toReplay()).world.hash()).toBe(session.world.hash());
  });

  test('is, without its look, what defineBlock takes', () => {
    const world = new World();
    for (const [name, { look, ...physics }] of Object.entries(builtInBlocks))
      world.defineBlock({ name, ...physics });
    expect(world.blocks.length).toBe(Object.keys(builtInBlocks).length + 1);
    world.dispose();
  });
});

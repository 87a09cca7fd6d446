import { expect, onTestFinished, test } from 'vitest';
import { builtInScenes, createSimulation } from 'voxstep/scene';
import { blockAt, load } from './support.js';

const hills = (more) => ({
  seed: 3,
  terrain: { radius: 3 },
  player: { at: [0.5, 100, 0.5], mode: 'noClip' },
  ...more,
});
const columnsOf = (world) => new Set(world.loadedChunks().map(({ x, z }) => `${x},${z}`));
const east = { forward: 1, yaw: 90, sprint: true };

test('terrain streams in small portions, keeps ahead of a sprinting flyer, and stays bounded', () => {
  const { world, player, step } = load(hills());
  let before = columnsOf(world);
  const memory = [];
  for (let tick = 0; tick < 900; tick++) {
    step(1, east);
    const columns = columnsOf(world);
    expect([...columns].filter((key) => !before.has(key)).length).toBeLessThanOrEqual(2);
    expect(columns.size).toBeLessThanOrEqual(81);
    expect(world.getBlock({ x: Math.floor(player.position.x) + 32, y: 0, z: 0 })).toBeDefined();
    memory.push(world.memoryUsed);
    before = columns;
  }
  expect(player.position.x).toBeGreaterThan(900);
  expect(Math.max(...memory.slice(450))).toBeLessThan(1.5 * Math.max(...memory.slice(0, 450)));
});

test('a column is the same from whichever side it is reached, and differs with the seed', () => {
  const chunkSeenFrom = (x, seed) => {
    const { world } = load(hills({ seed, player: { at: [x, 100, 8] } }));
    return [3, 4].map((y) => [...world.getChunk({ x: 2, y, z: 0 })].join());
  };
  expect(chunkSeenFrom(0, 3)).toEqual(chunkSeenFrom(80, 3));
  expect(chunkSeenFrom(0, 3)).not.toEqual(chunkSeenFrom(0, 4));
});

test('an edit and a creature outlast the unloading of their column', () => {
  const run = load(hills());
  const { id } = run.player;
  run.apply({ type: 'setBlock', at: [3, 120, 3], block: 'slab' });
  const cow = run.apply({
    type: 'spawn',
    creature: { type: 'cow', at: [3.5, 120.5, 3.5], behaviour: 'idle' },
  });
  run.apply({ type: 'teleport', id, to: [5000, 100, 0] });
  run.step(40);
  expect(blockAt(run, 3, 120, 3)).toBeUndefined();
  run.apply({ type: 'teleport', id, to: [10, 100, 0] });
  run.step(20);
  expect(blockAt(run, 3, 120, 3)).toBe('slab');
  expect(run.world.body(cow.id).position).toEqual({ x: 3.5, y: 120.5, z: 3.5 });
});

test.each([29_000_000, -29_999_990, 30_000_010])('the playground has ground to stand on at x = %i', (x) => {
  const run = load(builtInScenes.playground);
  run.apply({ type: 'teleport', id: run.player.id, to: run.groundAt(x + 0.5, 0.5) });
  run.step(80);
  const settled = run.player.position;
  run.step(20);
  expect(run.player.position).toEqual(settled);
  expect(run.player.onGround).toBe(true);
  expect(Math.abs(settled.x - x)).toBeLessThan(3);
  expect(run.world.overlapsBlocks(run.player.box)).toBe(false);
});

test('a simulation streams around several players, and lets go when one leaves', () => {
  const simulation = createSimulation(hills());
  const { world } = simulation;
  onTestFinished(() => world.dispose());
  const [stayer, traveller] = [simulation.addPlayer(), simulation.addPlayer()];
  const step = (players) => {
    for (let tick = 0; tick < 30; tick++) {
      simulation.prepareTick(players);
      world.step();
    }
  };
  simulation.apply({ type: 'teleport', id: traveller.id, to: [1000, 100, 0] });
  step([stayer, traveller]);
  expect([blockAt(simulation, 40, 0, 0), blockAt(simulation, 1040, 0, 0)]).toEqual(['stone', 'stone']);
  world.remove(traveller);
  step([stayer]);
  expect([blockAt(simulation, 40, 0, 0), blockAt(simulation, 1000, 0, 0)]).toEqual(['stone', undefined]);
});

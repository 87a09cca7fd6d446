import { expect, test } from 'vitest';
import { World } from 'voxstep';
import { at, near, owned, setUp } from './support.js';

/** A raft of 6 by 4 with a slab on it, lifted out of the air above the floor. */
function withRaft() {
  const { world, put } = setUp();
  put('stone', [0, 66, 0], [5, 66, 3]);
  put('iceSlab', [5, 67, 0]);
  const terrain = [...world.getChunk(at(0, 4, 0))];
  return { world, terrain, raft: world.detach(at(0, 66, 0), at(5, 69, 3)) };
}

test('a platform has the cells that it was given, and they can be edited', () => {
  const { world } = setUp();
  const stone = world.blockId('stone');
  const ship = world.addPlatform({ position: at(0, 70, 0), size: at(2, 1, 2), cells: [0, stone, 0, 0] });
  const version = ship.cellsVersion;
  expect([ship.getBlock(at(1, 0, 0)), ship.getBlock(at(2, 0, 0)), ship.stopsAtBlocks]).toEqual([
    stone,
    0,
    true,
  ]);
  ship.setBlock(at(0, 0, 1), stone);
  expect([...ship.cells]).toEqual([0, stone, stone, 0]);
  expect(ship.cellsVersion).not.toBe(version);
  ship.cells = [0, stone, 0, 0];
  expect(ship.cellsVersion).toBe(version);
  expect(world.addPlatform({ position: at(9, 70, 0), size: at(1, 1, 1) })).toMatchObject({
    cells: null,
    stopsAtBlocks: false,
  });
});

test('nothing is lost between detach and attach, also with a save between them', () => {
  const { world, terrain, raft } = withRaft();
  expect(world.getBlock(at(5, 67, 0))).toBe(0);
  const loaded = owned(World.load(world.save()));
  expect(loaded.hash()).toBe(world.hash());
  for (const each of [world, loaded]) {
    expect(each.body(raft.id).attach()).toBe(true);
    expect([...each.getChunk(at(0, 4, 0))]).toEqual(terrain);
    expect(each.bodies).toEqual([]);
  }
  expect(raft.removed).toBe(true);
});

test('a player in mid-jump goes with the blocks that are detached under it', () => {
  const { world } = setUp();
  world.fill(at(0, 66, 0), at(5, 66, 3), world.blockId('stone'));
  const player = world.addPlayer({ position: at(2.5, 67, 1.5) });
  player.steer({ jump: true });
  world.step(4);
  player.steer({});
  const raft = world.detach(at(0, 66, 0), at(5, 66, 3));
  raft.velocity = at(20, 0, 0);
  world.step(15);
  expect(raft.toLocal(player.position)).toEqual(near(2.5, 1, 1.5));
});

test('a passenger, its ground, a ray and a trigger all name the ship and its own cell', () => {
  const { world, raft } = withRaft();
  const pad = world.defineBlock({ boxes: [], trigger: true });
  raft.setBlock(at(1, 1, 2), pad);
  raft.yaw = 90;
  expect(raft.toWorld(at(6, 1, 2))).toEqual(near(3, 67, 5));
  const player = world.addPlayer({ position: raft.toWorld(at(1.5, 1, 2.5)), reportsEvents: true });
  Object.assign(raft, { velocity: at(4, 0, 0), turnRate: 45 });
  world.step(20);
  expect(raft.toLocal(player.position)).toEqual(near(1.5, 1, 2.5));
  expect([player.yaw, player.aboard, player.ground]).toEqual([
    45,
    raft,
    { platform: raft, cell: at(1, 0, 2) },
  ]);
  expect(world.events).toMatchObject([{ type: 'enter', other: raft, cell: at(1, 1, 2), block: pad }]);
  expect(world.raycast(raft.toWorld(at(5.5, 3, 0.5)), at(0, -1, 0), 9)).toMatchObject({
    platform: raft,
    cell: at(5, 1, 0),
    distance: 1.5,
  });
  expect([1, 2].map((x) => raft.canPlace(at(x, 2, 2), world.blockId('stone')))).toEqual([false, true]);
});

test.each([
  [(world) => world.detach(at(-32, 63, 0), at(32, 63, 0)), /detach: .* from 1 to 64/],
  [
    (world) => world.addPlatform({ position: at(0, 70, 0), size: at(65, 1, 1), cells: [] }),
    /size.x must be .*64/,
  ],
  [
    (world) => world.addPlatform({ position: at(0, 70, 0), size: at(2, 1, 1), cells: [1] }),
    /cells must be an array of 2/,
  ],
  [(world) => world.addPlatform({ position: at(0, 70, 0), size: at(1, 1, 1), cells: [1.5] }), /cells\[0\]/],
  [(world) => world.addPlatform({ position: at(0, 70, 0), size: at(1, 1, 1), cells: [999] }), /block id/],
  [(_, raft) => raft.setBlock(at(6, 0, 0), 1), /within the platform's size/],
  [(_, raft) => (raft.turnRate = Infinity), /turnRate/],
])('bad input is refused with its cause, and changes nothing (%#)', (call, message) => {
  const { world, raft } = withRaft();
  const before = world.hash();
  expect(() => call(world, raft)).toThrow(message);
  expect(world.hash()).toBe(before);
});

test('a ship that sails under a low bridge leaves a rider at its side, and not in it', () => {
  const { world, put, creature } = setUp();
  put('stone', [4, 72, -4], [20, 76, 4]);
  const cells = new Array(16).fill(world.blockId('stone'));
  world.addPlatform({ position: at(0, 70, 0), size: at(4, 1, 4), cells, velocity: at(3, 0, 0) });
  const pig = creature([0, 71, 0], { width: 0.9, height: 0.9 });
  const rider = creature([0, 72, 0], { width: 0.6, height: 1.8 });
  rider.mount(pig, { seat: at(0, 0.9, 0) });
  for (let tick = 0; tick < 60; tick++) {
    world.step();
    expect(world.overlapsBlocks(rider.box), `tick ${tick}`).toBe(false);
  }
  expect([pig.position.x, rider.vehicle]).toEqual([expect.closeTo(9), null]);
});

import { expect, onTestFinished, test } from 'vitest';
import { init } from 'voxstep';
import { builtInBlocks, builtInScenes, loadScene, openSession } from 'voxstep/scene';
import { BlocksByName, turnedName } from '../../../wasm/runtime/scene/land/turned-blocks.js';

await init();

const dockyard = {
  blocks: { wedge: { boxes: [[0, 0, 0, 1, 1, 0.25]] } },
  build: [
    { fill: 'grass', from: [-30, -1, -30], to: [30, -1, 30] },
    {
      layers: [
        ['pppp', 'pppp'],
        ['sw f', 'd  f'],
      ],
      key: { p: 'planks', s: 'stairs_north', w: 'wedge', f: 'fence', d: 'door_north' },
      at: [0, 2, 0],
    },
  ],
  player: { at: [2.5, 3, 1.5] },
};
const launch = { type: 'launch', from: [0, 2, 0], to: [3, 4, 1] };

function opened(source) {
  const session = openSession(source);
  onTestFinished(() => session.world.dispose());
  return session;
}

const shipOf = ({ world }) => world.bodies.find(({ kind }) => kind === 'platform');
const run = (session, ticks, input) => Array.from({ length: ticks }, () => session.step(input));

/** The names of all blocks above the grass. */
function blocksOf({ world }) {
  const names = [];
  for (let i = 0; i < 60 * 60 * 6; i++) {
    const id = world.getBlock({
      x: (i % 60) - 30,
      y: Math.floor(i / 3600),
      z: (Math.floor(i / 60) % 60) - 30,
    });
    if (id) names.push(world.blocks[id].name);
  }
  return names.sort();
}

function voyage() {
  const session = opened(dockyard);
  session.apply(launch);
  const { id } = shipOf(session);
  run(session, 2, {});
  session.apply({ type: 'mount', id: session.player.id, vehicle: id });
  run(session, 20, { forward: 1 });
  run(session, 60, { strafe: 1 });
  session.apply({ type: 'dismount', id: session.player.id });
  session.apply({ type: 'setBlock', on: id, at: [2, 0, 3], block: 'bricks' });
  session.apply({ type: 'use', on: id, at: [3, 1, 4] });
  return session;
}

test('a build is launched, steered, built on and docked, with its blocks turned', () => {
  const session = voyage();
  const ship = shipOf(session);
  expect([ship.yaw, Math.hypot(ship.velocity.x, ship.velocity.z)]).toEqual([90, expect.closeTo(3)]);
  expect(blocksOf(session)).toEqual([]);
  expect(session.apply({ type: 'dock', id: ship.id })).toBe(true);
  expect(blocksOf(session).filter((name) => name !== 'planks')).toEqual([
    'bricks',
    'door_east_open',
    'door_east_open_top',
    'fence_e',
    'fence_w',
    'stairs_east',
    'wedge@90',
  ]);
  run(session, 5, {});
  expect(session.player.position.y).toBe(3);
  expect(blocksOf(opened(session.toScene()))).toEqual(blocksOf(session));
});

test('undo takes it all back, redo brings it again, and a replay ends in the same state', () => {
  const session = voyage();
  session.apply({ type: 'dock', id: shipOf(session).id });
  const docked = blocksOf(session);
  while (session.canUndo) session.undo();
  expect([blocksOf(session), shipOf(session)]).toEqual([blocksOf(opened(dockyard)), undefined]);
  while (session.canRedo) session.redo();
  expect(blocksOf(session)).toEqual(docked);

  const replay = JSON.parse(JSON.stringify(session.toReplay()));
  const again = opened(replay);
  again.seek(replay.tick);
  expect(again.world.hash()).toBe(replay.hash);
  session.seek(30);
  expect(shipOf(session).yaw).toBe(12);
});

test('undo and redo take a passenger along between the ship and its berth', () => {
  const session = voyage();
  const place = () => Object.values(session.player.position).map((metres) => metres.toFixed(3));
  session.apply({ type: 'mount', id: session.player.id, vehicle: shipOf(session).id }, { undoable: false });
  run(session, 15, { strafe: 1 });
  session.apply({ type: 'dismount', id: session.player.id }, { undoable: false });
  const underWay = place();
  session.apply({ type: 'dock', id: shipOf(session).id });
  const docked = place();
  session.undo();
  expect(place()).toEqual(underWay);
  session.redo();
  expect(place()).toEqual(docked);
  while (session.canUndo) session.undo();
  expect(place().map(Number)).toEqual(dockyard.player.at);
});

test('an arrow that is shot straight up comes down on the ship', () => {
  const session = voyage();
  shipOf(session).turnRate = 0;
  session.apply({ type: 'shoot', id: session.player.id, yaw: 0, pitch: 90, speed: 8 });
  run(session, 60, {});
  expect(session.world.bodies.find(({ kind }) => kind === 'creature').stuckIn).toBe(shipOf(session));
});

test('a ship under way is saved with its cells', () => {
  const session = voyage();
  const [saved, ship] = [opened(session.toScene()), shipOf(session)];
  const namesOf = (owner) => Array.from(shipOf(owner).cells, (id) => owner.world.blocks[id].name);
  expect(namesOf(saved)).toEqual(namesOf(session));
  expect(shipOf(saved)).toMatchObject({ position: ship.position, yaw: 90, velocity: ship.velocity });
});

test('a ship does not dock where something is in the way', () => {
  const session = opened(dockyard);
  session.apply(launch);
  session.apply({ type: 'setBlock', at: [0, 2, 0], block: 'tall_grass' });
  const [ship, before] = [shipOf(session), session.world.hash()];
  expect(session.apply({ type: 'dock', id: ship.id })).toBe(false);
  expect([session.world.hash(), ship.removed]).toEqual([before, false]);
  expect(() => session.apply({ ...launch, to: [64, 2, 0] })).toThrow(/at most 64 blocks/);
});

test('a replay may start with a ship under way', () => {
  const session = voyage();
  const reopened = opened(JSON.parse(JSON.stringify(session.toReplay(0))));
  reopened.seek(reopened.lastTick);
  expect(reopened.world.hash()).toBe(session.world.hash());
  for (const each of [session, reopened]) each.apply({ type: 'dock', id: shipOf(each).id });
  expect(blocksOf(reopened)).toEqual(blocksOf(session));
  expect(blocksOf(session)).toContain('bricks');
});

test('every built-in block has a name when it is turned, and four turns bring it back', () => {
  const turn = (name) => turnedName(name, 1, new BlocksByName());
  for (const name of Object.keys(builtInBlocks)) {
    expect(Object.hasOwn(builtInBlocks, turn(name)), name).toBe(true);
    expect(turn(turn(turn(turn(name))))).toBe(name);
  }
  expect(['rail_north_south', 'fence_ne', 'ladder_west'].map(turn)).toEqual([
    'rail_east_west',
    'fence_es',
    'ladder_north',
  ]);
});

test('harbour: the player sails the ketch out, climbs its mast and stops it', () => {
  const { world, player, step } = loadScene(builtInScenes.harbour);
  onTestFinished(() => world.dispose());
  const ship = shipOf({ world });
  let highest = 0;
  for (let tick = 0; tick < 420; tick++) {
    step();
    highest = Math.max(highest, player.position.y);
  }
  expect(player.aboard).toBe(ship);
  expect([ship.yaw, ship.velocity.x, highest > 2]).toEqual([180, 0, true]);
  expect(ship.position.z).toBeGreaterThan(12);
});

import { expect, test } from 'vitest';
import { builtInScenes, createSimulation, parseScene } from 'voxstep/scene';
import { blockAt, distanceAlongGround, load, onFloor, open, reopened } from './support.js';

const wall = [
  { fill: 'stone', from: [-9, 1, -3], to: [9, 3, -3] },
  { fill: 'air', from: [5, 1, -3], to: [6, 2, -3] },
];
const doors = [...wall, { fill: 'door_north', from: [5, 1, -3], to: [6, 1, -3] }];
const behind = { at: [0.5, 1, -6] };
const wings = (scene) => [5, 6].map((x) => blockAt(scene, x, 2, -3));
const opened = ['door_north_open_top', 'door_north_open_top'];

test('a chaser goes round a wall, and without paths it stays behind it', () => {
  const distances = [undefined, false].map((paths) => {
    const scene = load(onFloor({ paths, build: wall, creatures: [{ type: 'chaser', ...behind }] }));
    scene.step(150);
    return distanceAlongGround(scene.creatures[0].position, scene.player.position);
  });
  expect([distances[0] < 0.85, distances[1] > 3]).toEqual([true, true]);
});

test('one use opens both wings, and without paths only one', () => {
  const after = [undefined, false].map((paths) => {
    const scene = load(onFloor({ paths, build: doors }));
    scene.apply({ type: 'use', at: [5, 1, -3] });
    return wings(scene);
  });
  expect(after).toEqual([opened, ['door_north_open_top', 'door_north_top']]);
});

test('a door that a villager opened is shut again in the past, and open in a replay and a save', () => {
  const session = open(
    onFloor({ build: doors, creatures: [{ type: 'villager', ...behind, visits: [[4, 1, 3]] }] }),
  );
  for (let tick = 0; tick < 250; tick++) session.step({});
  const hash = session.world.hash();
  expect([wings(session), wings(load(session.toScene()))]).toEqual([opened, opened]);
  expect(reopened(session.toReplay()).world.hash()).toBe(hash);
  session.seek(1);
  expect(wings(session)).toEqual(['door_north_top', 'door_north_top']);
  session.seek(250);
  expect(session.world.hash()).toBe(hash);
});

test('send gives a creature a place, and undo its own will back', () => {
  const session = open(onFloor({ build: wall, creatures: [{ type: 'pig', ...behind }] }));
  const [pig] = session.creatures;
  session.apply({ type: 'send', id: pig.id, visits: [[3, 1, 3]] });
  for (let tick = 0; tick < 250; tick++) session.step({});
  expect(pig.journey).toMatchObject({ goal: { x: 3, y: 1, z: 3 }, state: 'arrived' });
  session.undo();
  for (let tick = 0; tick < 10; tick++) session.step({});
  expect([pig.journey, session.entryOf(pig.id).visits]).toEqual([null, undefined]);
});

test('a follower names a body of the scene, and is saved also once that has gone', () => {
  const creatures = [{ type: 'pig', ...behind, follows: 'Daisy' }];
  expect(() => load(onFloor({ creatures }))).toThrow('the name "Daisy" is that of no creature');
  const scene = load(onFloor({ creatures: [...creatures, { type: 'cow', name: 'Daisy', at: [4, 1, 4] }] }));
  const [pig, cow] = scene.creatures;
  scene.step(2);
  expect(pig.journey.goal).toBe(cow);
  scene.apply({ type: 'remove', id: cow.id });
  expect(load(scene.toScene()).creatures).toHaveLength(1);
});

test('in the village each villager gets to every place', () => {
  const scene = load(builtInScenes.village);
  const villagers = scene.creatures.filter(({ id }) => scene.entryOf(id).visits);
  const reached = new Set();
  for (let tick = 0; tick < 3000; tick += 4) {
    scene.step(4, {});
    for (const { id, journey } of villagers)
      if (journey.state === 'arrived') reached.add(`${id} ${Object.values(journey.goal)}`);
  }
  expect(reached.size).toBe(6 * 6);
});

test('all chasers of the maze find the way to its exit', () => {
  const scene = load(builtInScenes.maze);
  scene.step(840, {});
  expect(scene.creatures.filter(({ position }) => position.z > 12)).toHaveLength(500);
});

test('a sleeper that is sent somewhere gets up, and lies down again after undo', () => {
  const session = open(onFloor({ creatures: [{ type: 'villager', at: [4, 1, 4], behaviour: 'sleep' }] }));
  const [sleeper] = session.creatures;
  session.apply({ type: 'send', id: sleeper.id, visits: [[-4, 1, 4]] });
  for (let i = 0; i < 120; i++) session.step();
  expect([sleeper.pose, sleeper.journey.state]).toEqual(['standing', 'arrived']);
  session.undo();
  session.step();
  expect([sleeper.pose, sleeper.journey]).toEqual(['lying', null]);
});

test.each([{ follows: 'player' }, { visits: [[-4, 1, 4]] }, { behaviour: 'chase' }, { behaviour: 'roam' }])(
  'a cart has no paths, and with %j it stays where it is',
  (errand) => {
    const scene = load(onFloor({ creatures: [{ type: 'wagon', at: [4, 1, 4], ...errand }] }));
    scene.step(20);
    expect(scene.creatures[0].position).toEqual({ x: 4, y: 1, z: 4 });
  },
);

test('a server that saves in the very tick in which a creature opened a door saves it open', () => {
  const creatures = [{ type: 'villager', ...behind, visits: [[0.5, 1, 3]] }];
  const simulation = createSimulation(parseScene(JSON.stringify(onFloor({ build: doors, creatures }))));
  const { world } = simulation;
  while (world.tick < 200 && !world.events.some(({ type }) => type === 'toggle')) {
    simulation.prepareTick([]);
    world.step();
  }
  expect(wings(load(simulation.toScene()))).toEqual(opened);
  world.dispose();
});

import { expect, onTestFinished, test } from 'vitest';
import { Predictor } from 'voxstep/net';
import { builtInScenes, formatScene, parseScene, sceneLimits } from 'voxstep/scene';
import { mostSpawned } from '../../../wasm/runtime/host/guest-rules.ts';
import { decodeNote, figureInTag, typeInTag } from '../../../wasm/runtime/host/notes.ts';
import { SceneHost, stanceOf } from '../../../wasm/runtime/host/scene-host.ts';
import { drawnSpeeds } from '../../../wasm/runtime/scene/simulation/projectiles.ts';
import { quickYard, sendAction } from './guest.js';
import { at } from './support.js';

const scene = { ...quickYard, rules: {}, creatures: [{ type: 'cow', at: [18, 0, 18], behaviour: 'idle' }] };
const [cowId, ownId] = [1, 2];

function visit(role, source = scene, options = {}) {
  const host = new SceneHost(source, options);
  const notes = [];
  const link = host.join((bytes) => client.receive(bytes), { role });
  const client = new Predictor(link.receive, { onMessage: (bytes) => notes.push(decodeNote(bytes)) });
  const run = (ticks) => Array.from({ length: ticks }, () => [client.step(), host.step()]);
  const act = (action) => [sendAction(client, action), run(2)];
  const { world } = host.simulation;
  onTestFinished(() => [client, world].forEach((part) => part.dispose()));
  run(10);
  const refusals = () => notes.flatMap(({ refusal }) => refusal ?? []);
  return { host, world, client, link, notes, run, act, refusals };
}

/** The player of one more guest, who says nothing. */
const newcomer = (host) => host.join(() => {}, { role: 'guest' }).player;

test('a client is told how to draw the scene before it is ready', () => {
  const { client, notes, host, link } = visit('guest', {
    ...builtInScenes.pen,
    blocks: { jelly: { like: 'ice' } },
  });
  const { scene, signs } = notes[0].greeting;
  expect([scene.title, signs]).toEqual(['The pen', host.simulation.signs]);
  expect(scene.blocks.jelly.look).toEqual(host.simulation.lookOf('ice'));
  expect([link.player.id, cowId].map((id) => figureInTag(client.tagOf(id)))).toEqual(['player', 'cow']);
  expect([link.player.id, cowId].map((id) => typeInTag(client.tagOf(id)))).toEqual([undefined, 'cow']);
});

test('a guest builds and spawns within reach, and only plain creatures', () => {
  const { act, client, notes, world } = visit('guest');
  act({ type: 'setBlock', at: [3, 0, 3], block: 'ice' });
  act({ type: 'spawn', creature: { type: 'pig', at: [-3, 0, 0], width: 5, speed: 9 } });
  expect(client.world.getBlock(at(3, 0, 3))).toBe(client.world.blockId('ice'));
  const { id, width } = world.bodies.at(-1);
  expect([width, client.world.body(id).width]).toEqual([0.9, 0.9]);
  act({ type: 'remove', id });
  expect([client.world.body(id), notes.at(-1)]).toEqual([undefined, { progress: { handled: 3, edits: 3 } }]);
});

test('a guest rides and shoots, from the usual seat and no faster than a bow can, and leaves platforms alone', () => {
  const platforms = [{ at: [-4, 0, 0], size: [1, 1, 1] }];
  const { act, run, client, notes, world, link } = visit('guest', {
    ...scene,
    platforms,
    creatures: [{ type: 'horse', at: [3, 0, 0] }],
  });
  const [platform, horse] = world.bodies;
  const { id } = link.player;
  act({ type: 'mount', id, vehicle: horse.id, seat: [0, 60, 0] });
  expect([link.player.seat.y, client.world.body(id).vehicle.id]).toEqual([1.15, horse.id]);
  act({ type: 'shoot', id, yaw: 90, pitch: 0, speed: 200 });
  expect(world.bodies.at(-1).velocity.x).toBeCloseTo(drawnSpeeds[1]);
  run(20);
  act({ type: 'shoot', id, yaw: 90, pitch: 0, speed: 20 });
  expect(world.bodies.at(-1).velocity.x).toBeCloseTo(20);
  act({ type: 'dismount', id });
  expect(link.player.vehicle).toBe(null);
  act({ type: 'remove', id: platform.id });
  expect([platform.removed, notes.findLast(({ refusal }) => refusal).refusal]).toEqual([
    false,
    expect.stringMatching(/platforms/),
  ]);
});

test.each([
  [{ type: 'setBlock', at: [15, 0, 0], block: 'ice' }, /out of reach/],
  [{ type: 'setBlock', at: [1, 0, 1], block: 'icy' }, /icy/],
  [{ type: 'spawn', creature: { type: 'pig', at: [0, 40, 0] } }, /out of reach/],
  [{ type: 'remove', id: cowId }, /out of reach/],
  [{ type: 'remove', id: ownId }, /cannot be removed/],
  [{ type: 'teleport', id: ownId, to: [9, 0, 9] }, /only go back to the start/],
  [{ type: 'teleport', id: cowId, to: [0.5, 0, 0.5] }, /not your player/],
  [{ type: 'setRules', rules: { walkSpeed: 99 } }, /only its scene decides/],
  [{ type: 'setBodyRules', id: ownId, rules: { walkSpeed: 99 } }, /only its scene decides the constants/],
  [{ type: 'setBody', id: ownId, mass: 99 }, /only its scene decides/],
  [{ type: 'addPlatform', platform: { at: [1, 0, 1], size: [1, 1, 1] } }, /only its scene decides/],
  [{ type: 'shoot', id: cowId, yaw: 0, pitch: 0 }, /not your player/],
  [{ type: 'dismount', id: cowId }, /not your player/],
  [{ type: 'mount', id: cowId, vehicle: ownId }, /not your player/],
  [{ type: 'mount', id: ownId, vehicle: cowId }, /out of reach/],
  [{ type: 'mount', id: ownId, vehicle: ownId }, /cannot be ridden/],
  [{ type: 'setMode', id: ownId, mode: 'mayFly' }, /everyone walks/],
  [{ type: 'spawn', creature: { type: 'arrow', at: [2, 0, 0] } }, /only from the bow/],
  [null, /./],
])('a guest is refused %j', (action, reason) => {
  const [tried, untouched] = [visit('guest'), visit('guest')];
  tried.act(action);
  untouched.run(2);
  expect(tried.notes.find(({ refusal }) => refusal).refusal).toMatch(reason);
  expect(tried.world.hash()).toBe(untouched.world.hash());
});

test('a guest’s actions are limited in rate, and its creatures in number', () => {
  const { world, client, run, host } = visit('guest');
  const spawn = { type: 'spawn', creature: { type: 'firefly', at: [5, 5, 5] } };
  for (let i = 0; i < 100; i++) sendAction(client, spawn);
  run(16);
  expect(world.bodyCount).toBeGreaterThan(40);
  expect(world.bodyCount).toBeLessThan(60);
  client.dispose();

  world.setRules({ tickRate: 1 });
  const eager = new Predictor(host.join((bytes) => eager.receive(bytes), { role: 'guest' }).receive);
  for (let tick = 0; tick < 160; tick++) {
    for (let i = 0; i < 7; i++) sendAction(eager, spawn);
    eager.step();
    host.step();
  }
  expect(host.simulation.creatures.length).toBe(1 + mostSpawned);

  for (const firefly of host.simulation.creatures.slice(1)) firefly.position = at(5, world.minY - 256, 5);
  for (let tick = 0; tick < 40; tick++) {
    if (tick === 30) sendAction(eager, { type: 'spawn', creature: { type: 'pig', at: [5, 0, 5] } });
    eager.step();
    host.step();
  }
  expect(host.simulation.toScene().creatures.map(({ type }) => type)).toContain('pig');
  eager.dispose();
});

test('a creature that falls off the world is gone, and is not saved', () => {
  const { act, run, host } = visit('guest', { ...scene, player: { at: [19.5, 0, 0.5] } });
  act({ type: 'spawn', creature: { type: 'pig', at: [23, 0, 0] } });
  expect(host.simulation.creatures).toHaveLength(2);
  run(200);
  expect(host.simulation.toScene().creatures.map(({ type }) => type)).toEqual(['cow']);
});

test.each([
  [undefined, undefined, ['walk', 'walk']],
  ['mayFly', undefined, ['mayFly', 'mayFly']],
  ['mayFly', 'walk', ['mayFly', 'mayFly']],
  [undefined, 'mayFly', ['mayFly', 'mayFly']],
  [undefined, 'noClip', ['mayFly', 'noClip']],
  ['noClip', undefined, ['mayFly', 'noClip']],
])('with the scene’s mode %s and %s allowed, a guest gets %j', (mode, allowedMode, expected) => {
  const { act, link, notes } = visit(
    'guest',
    { ...scene, player: { ...scene.player, mode } },
    { allowedMode },
  );
  const got = ['mayFly', 'noClip'].map(
    (mode) => (act({ type: 'setMode', id: ownId, mode }), link.player.mode),
  );
  expect([got, notes[0].greeting.freestMode]).toEqual([expected, expected[1]]);
});

test('what carries another player can be neither removed nor mounted, until that one gets off', () => {
  const creatures = ['boat', 'horse'].map((type) => ({ type, at: [3, 0, 0], behaviour: 'idle' }));
  const { act, run, host, world, link, refusals } = visit('guest', { ...scene, creatures });
  const [boat, horse] = world.bodies;
  const rider = newcomer(host);
  horse.mount(boat);
  rider.mount(horse);
  for (const { id } of [horse, boat]) {
    act({ type: 'remove', id });
    act({ type: 'mount', id: link.player.id, vehicle: id });
    run(20);
  }
  expect(refusals()).toEqual(Array(4).fill('Someone is riding that.'));
  rider.dismount();
  act({ type: 'remove', id: horse.id });
  expect(horse.removed).toBe(true);
});

test('no solid block is placed, and no door is shut, in another player', () => {
  const door = { fill: 'door_north', from: [5, 0, 0] };
  const { act, run, host, world, refusals } = visit('guest', { ...scene, build: [...scene.build, door] });
  const other = newcomer(host);
  const nameAt = (...cell) => host.simulation.blocks.nameAt(cell);
  other.position = at(3.5, 0, 3.5);
  act({ type: 'setBlock', at: [3, 1, 3], block: 'stone' });
  run(20);
  act({ type: 'setBlock', at: [3, 0, 3], block: 'water' });
  act({ type: 'setBlock', at: [3, 2, 3], block: 'stone' });
  expect([0, 1, 2].map((y) => nameAt(3, y, 3))).toEqual(['water', 'air', 'stone']);

  const [leaf] = world.collisionBoxesAt(at(5, 0, 0));
  act({ type: 'use', at: [5, 0, 0] });
  const open = nameAt(5, 0, 0);
  other.position = at(5.5, 0, leaf.min.z);
  act({ type: 'use', at: [5, 0, 0] });
  expect([nameAt(5, 0, 0), refusals()]).toEqual([open, Array(2).fill('Someone is in the way.')]);
});

test('an archer cannot drive away a player who walks against the arrows', () => {
  const { act, host, world, link } = visit('guest');
  const target = host.simulation.addPlayer();
  target.position = at(8.5, 0, 0.5);
  let furthest = 0;
  for (let shot = 0; shot < 60; shot++) {
    target.steer({ forward: target.position.x > 8.5 ? 1 : 0, yaw: -90 });
    act({ type: 'shoot', id: link.player.id, yaw: 90, pitch: 0 });
    furthest = Math.max(furthest, target.position.x);
  }
  expect(furthest).toBeGreaterThan(9);
  expect(furthest).toBeLessThan(14);
  expect(world.bodyCount).toBeLessThan(10);
});

test('an action that is not JSON ends the connection', () => {
  const { client, run } = visit('guest');
  client.send(Uint8Array.of(123, 255));
  run(2);
  expect(client.closeReason).toBe('An action was not JSON.');
});

test.each(['playground', 'void', 'far', 'bed'])('%s can be joined, saved and opened again', (name) => {
  const { host, client, link, run } = visit('guest', builtInScenes[name]);
  run(20);
  expect(client.serverPosition).toEqual(link.player.position);
  expect(client.player.onGround).toBe(true);
  const { simulation } = new SceneHost(parseScene(formatScene(host.simulation.toScene())));
  expect([simulation.spawn, simulation.creatures.length]).toEqual([
    host.simulation.spawn,
    host.simulation.creatures.length,
  ]);
  simulation.world.dispose();
});

test('a save that is opened and saved again is the same text, so a restart makes no backup', () => {
  for (const [name, source] of Object.entries(builtInScenes)) {
    const creatures = source.creatures?.map((entry) =>
      entry.count > 9 ? { ...entry, count: 9, places: entry.places?.slice(0, 9) } : entry,
    );
    const { host, act, run, link } = visit('guest', { ...source, creatures });
    act({ type: 'shoot', id: link.player.id, yaw: 30, pitch: -20 });
    run(30);
    const text = formatScene(host.simulation.toScene());
    const { simulation } = new SceneHost(parseScene(text));
    expect.soft(formatScene(simulation.toScene()), name).toBe(text);
    simulation.world.dispose();
  }
});

test('the owner may change the rules', () => {
  const { act, client } = visit('owner');
  act({ type: 'setRules', rules: { walkSpeed: 9 } });
  expect(client.world.rules.walkSpeed).toBe(9);
});

test('a hole under the start moves the start aside, for a fall, a return and a newcomer', () => {
  const { act, run, host, link } = visit('guest');
  const isBesideHole = ({ position: { x, y, z }, onGround }) =>
    onGround && y === 0 && Math.hypot(x - 0.5, z - 0.5) === 1;
  act({ type: 'setBlock', at: [0, -1, 0], block: 'air' });
  run(10);
  expect(link.player.position.y).toBeLessThan(-1);
  run(60);
  expect(isBesideHole(link.player)).toBe(true);
  link.player.position = at(9, 0, 9);
  act({ type: 'teleport', id: ownId, to: [0.5, 0, 0.5] });
  expect(isBesideHole(link.player)).toBe(true);
  expect(isBesideHole(visit('guest', host.simulation.toScene()).link.player)).toBe(true);
});

const deepGround = { fill: 'stone', from: [-20, -9, -20], to: [20, -1, 20] };
const dug = (radius, depth) => ({ fill: 'air', from: [-radius, -depth, -radius], to: [radius, -1, radius] });

test.each([
  ['a shaft', [dug(0, 6)], 0, 1],
  ['a wide pit', [dug(12, 2)], 0, 13],
  ['a hollow that can be jumped out of', [dug(2, 1)], -1, 0],
  ['a slope that can be walked off', [{ ...dug(20, 4), to: [1, -1, 20] }], -4, 0],
  ['a mountain', [{ fill: 'stone', from: [-18, 0, -18], to: [18, 30, 18] }], 0, 19],
  ['a mountain without an edge', [{ fill: 'stone', from: [-30, 0, -30], to: [30, 30, 30] }], 31, 0],
])('with %s at the start, a newcomer stands on the nearest open ground', (_, steps, height, distance) => {
  const { link, run } = visit('guest', { ...scene, creatures: [], build: [deepGround, ...steps] });
  run(20);
  const { x, y, z } = link.player.position;
  expect([y, Math.hypot(x - 0.5, z - 0.5)]).toEqual([height, distance]);
});

test('in every built-in scene a guest starts where a lone player does', () => {
  for (const [name, source] of Object.entries(builtInScenes)) {
    const host = new SceneHost({ ...source, creatures: source.creatures?.filter(({ count }) => !count) });
    const guest = newcomer(host);
    const { position } = guest;
    host.authority.links[0].close();
    expect(position, name).toEqual(host.simulation.addPlayer().position);
    host.simulation.world.dispose();
  }
});

test('with all ground gone, a player who has fallen gets one block to build on', () => {
  const { act, run, link } = visit('guest', { ...scene, build: [{ fill: 'ice', from: [0, -1, 0] }] });
  act({ type: 'setBlock', at: [0, -1, 0], block: 'air' });
  run(70);
  expect([link.player.position, link.player.onGround]).toEqual([at(0.5, 0, 0.5), true]);
});

test('a save is confirmed only for the edits that were made before it began', async () => {
  const { act, run, host, notes } = visit('guest');
  act({ type: 'setBlock', at: [3, 0, 3], block: 'ice' });
  act({ type: 'setBlock', at: [30, 0, 3], block: 'ice' });
  await host.whileSaving(async () => act({ type: 'setBlock', at: [4, 0, 3], block: 'ice' }));
  run(2);
  expect(notes.at(-1).progress).toEqual({ handled: 3, edits: 2, saved: 1 });
});

test('edits that a player leaves behind ask for a save, and newcomers hear when it is done', async () => {
  const { act, run, host, notes } = visit('guest', scene, { saves: true });
  let asked = 0;
  host.onEditsLeftBehind = () => asked++;
  expect(notes.at(-1).progress.saved).toBe(0);
  host.join(() => {}, { role: 'guest' }).close();
  act({ type: 'setBlock', at: [3, 0, 3], block: 'ice' });
  expect(asked).toBe(0);
  host.authority.links[0].close();
  expect(asked).toBe(1);

  const saved = [];
  const onMessage = (bytes) => saved.push(decodeNote(bytes).progress?.saved);
  const step = () => Array.from({ length: 10 }, () => [next.step(), run(1)]);
  let next;
  await host.whileSaving(async () => {
    next = new Predictor(host.join((bytes) => next.receive(bytes), { role: 'guest' }).receive, { onMessage });
    step();
    expect(saved).toEqual([undefined]);
  });
  step();
  expect(saved).toEqual([undefined, 0]);
  next.dispose();
});

test('a guest is told when the world is full', () => {
  const { act, host, notes, world } = visit('guest');
  for (let key = 0; key < sceneLimits.editedColumns; key++) host.simulation.land.editedColumns.add(key);
  act({ type: 'setBlock', at: [3, 0, 3], block: 'ice' });
  expect(notes.find(({ refusal }) => refusal).refusal).toMatch(/^This world is full/);
  expect(world.getBlock(at(3, 0, 3))).toBe(0);
});

test('a player who was crawling in a tunnel goes on there, from a save and after a lost connection', () => {
  const roof = { fill: 'stone', from: [-3, 1, -9], to: [3, 3, -2] };
  const { host, link, client } = visit('guest', { ...scene, build: [...scene.build, roof] });
  for (let tick = 0; tick < 90; tick++) {
    client.step({ forward: Number(tick < 70), crawl: true });
    host.step();
  }
  const { player } = link;
  expect(player.position.z).toBeLessThan(-3);
  const saved = visit('guest', host.simulation.toScene(player)).link.player;
  const [position, stance] = [player.position, stanceOf(player)];
  link.close();
  const back = host.join(() => {}, { role: 'guest', stance }).player;
  host.step();
  for (const one of [saved, back]) expect([one.position, one.crawling]).toEqual([position, true]);
});

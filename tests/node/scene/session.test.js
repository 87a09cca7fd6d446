import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtInScenes, formatScene, openSession, parseScene } from 'voxstep/scene';
import { blockAt, fixture, load, onFloor, open, reopened } from './support.js';

const everything = parseScene(fixture('everything.json'));
const steps = (session, count, input) => {
  for (let i = 0; i < count; i++) session.step(input);
};

describe('undo and redo', () => {
  test('restore blocks, with the arms of the fences beside them', () => {
    const session = open(onFloor({ build: [{ fill: 'fence', from: [2, 1, 0], to: [4, 1, 0] }] }));
    const row = () => [2, 3, 4].map((x) => blockAt(session, x, 1, 0));
    const before = session.world.hash();
    expect(session.apply({ type: 'setBlock', at: [3, 1, 0], block: 'air' })).toBe(true);
    expect(row()).toEqual(['fence', 'air', 'fence']);
    session.undo();
    expect(row()).toEqual(['fence_e', 'fence_ew', 'fence_w']);
    expect([session.world.hash(), session.canUndo, session.canRedo]).toEqual([before, false, true]);
    session.redo();
    expect(row()).toEqual(['fence', 'air', 'fence']);
  });

  test('bring a creature back under its id, where it was', () => {
    const session = open(onFloor());
    session.apply({ type: 'spawn', creature: { type: 'pig', at: [4, 1, 4] } });
    steps(session, 100);
    const [{ id, position }] = session.creatures;
    session.apply({ type: 'remove', id });
    session.undo();
    expect([session.world.body(id).position, session.figureOf(id)]).toEqual([position, 'pig']);
    session.undo();
    expect(session.creatures).toEqual([]);
  });

  test('take a drag of a slider as one step', () => {
    const session = open(everything);
    for (const gravity of [19, 15, 3]) session.apply({ type: 'setRules', rules: { gravity } });
    for (const count of [10, 50, 0]) session.apply({ type: 'setCrowd', count });
    session.undo();
    expect([session.crowd.count, session.world.rules.gravity]).toEqual([3, 3]);
    session.undo();
    expect([session.world.rules.gravity, session.canUndo]).toEqual([20, false]);
  });
});

test('a block placed on a body frees it', () => {
  const session = open(onFloor({ creatures: [{ type: 'cow', at: [5.5, 1, 5.5] }] }));
  for (const at of [
    [0, 1, 0],
    [5, 1, 5],
  ])
    session.apply({ type: 'setBlock', at, block: 'stone' });
  expect(session.world.bodies.map((body) => session.world.overlapsBlocks(body.box))).toEqual([false, false]);
});

test('a bad or idle action changes nothing, and keeps the recorded future', () => {
  const session = open(everything);
  steps(session, 50);
  session.seek(20);
  const hash = session.world.hash();
  expect(() => session.apply({ type: 'setBlock', at: [0, 70, 0], block: 'stoen' })).toThrow(
    'did you mean "stone"',
  );
  expect(() => session.apply({ type: 'setCrowd', count: 51 })).toThrow('at most 50');
  expect(() => session.apply({ type: 'remove', id: session.player.id })).toThrow(
    "not one of the scene's creatures",
  );
  expect(() => session.step({ forward: NaN })).toThrow('input.forward');
  expect(() => session.apply({ type: 'setBlock', at: [0, 9000, 0], block: 'stone' })).toThrow(
    /y 9000 is outside this world, whose blocks lie from y -?\d+ to \d+/,
  );
  expect(session.apply({ type: 'remove', id: 999 })).toBe(false);
  expect([session.world.hash(), session.lastTick, session.canUndo]).toEqual([hash, 50, false]);
});

test('after a seek the recording plays on, until a new input ends it', () => {
  const session = open(onFloor());
  const { world, player } = session;
  steps(session, 30, { forward: 1, yaw: 90, pitch: -30 });
  session.apply({ type: 'setBlock', at: [0, 1, 5], block: 'ice' });
  steps(session, 30, { strafe: 1, pitch: 10 });
  const end = world.hash();
  session.seek(25);
  expect([blockAt(session, 0, 1, 5), session.pitch, session.canUndo]).toEqual(['air', -30, false]);
  steps(session, 35);
  expect([world.hash(), session.pitch, session.canUndo]).toEqual([end, 10, true]);
  session.seek(25);
  steps(session, 10, { forward: -1 });
  expect([blockAt(session, 0, 1, 5), session.lastTick, session.player]).toEqual(['air', 35, player]);
});

test('a seek can be spread over several calls', () => {
  const played = open(everything);
  steps(played, 250);
  const session = open(played.toReplay());
  expect([1, 2, 3].map(() => session.seek(250, 100))).toEqual([false, false, true]);
  expect(session.world.hash()).toBe(played.world.hash());
});

test('whatever is done, every moment of the timeline and every replay has the hash it had', () => {
  const near = fc.integer({ min: -5, max: 5 });
  const cell = fc.tuple(fc.oneof(near, fc.constant(300)), fc.integer({ min: 63, max: 65 }), near);
  const id = fc.integer({ min: 2, max: 9 });
  const action = (type, fields) =>
    fc.record({ type: fc.constant(type), ...fields }).map((each) => (s) => s.apply(each));
  const input = fc.record({
    forward: fc.constantFrom(0, 1),
    yaw: fc.double({ min: -400, max: 400, noNaN: true }),
    jump: fc.boolean(),
    flying: fc.boolean(),
  });
  const deed = fc.oneof(
    {
      weight: 4,
      arbitrary: fc
        .tuple(fc.nat(45), fc.option(input, { nil: undefined }))
        .map((each) => (s, note) => note(...each)),
    },
    action('setBlock', { at: cell, block: fc.constantFrom('air', 'fence', 'water', 'Jelly') }),
    action('spawn', {
      creature: fc.record({ type: fc.constantFrom('chaser', 'cart', 'firefly'), at: cell }),
    }),
    action('remove', { id }),
    action('teleport', { id: fc.constant(1), to: cell }),
    action('setMode', { id: fc.constant(1), mode: fc.constantFrom('walk', 'noClip') }),
    action('setRules', { rules: fc.constantFrom({ gravity: 9 }, { tickRate: 30 }, { playerWidth: 1.4 }) }),
    action('setCrowd', { count: fc.nat(8) }),
    fc.constantFrom(
      (s) => s.undo(),
      (s) => s.redo(),
      (s) => s.seek(s.world.tick - 33),
    ),
  );
  fc.assert(
    fc.property(fc.array(deed, { minLength: 25, maxLength: 40 }), (deeds) => {
      const session = open(everything);
      const hashes = [];
      const note = () => (hashes[session.world.tick] = session.world.hash());
      note();
      for (const each of deeds) {
        each(session, (count, held) => {
          for (let i = 0; i < count; i++) note(session.step(held));
        });
        note();
      }
      for (const share of [0.9, 0.2, 0.55, 1, 0]) {
        const tick = Math.round(share * session.lastTick);
        session.seek(tick);
        expect(session.world.hash()).toBe(hashes[tick]);
      }
      session.seek(session.lastTick);
      for (const history of [Infinity, 50])
        expect(reopened(session.toReplay(history)).world.hash()).toBe(hashes[session.lastTick]);
    }),
    { seed: 1, numRuns: 12 },
  );
});

test('the timeline forgets what is older than its history, and its replay still opens', () => {
  const session = open(onFloor(), { history: 100 });
  session.apply({ type: 'setBlock', at: [9, 1, 9], block: 'ice' });
  for (let tick = 0; tick < 1000; tick++) session.step({ forward: 1, yaw: 20 * tick });
  const replay = session.toReplay();
  expect([session.firstTick, replay.inputs.length, replay.actions]).toEqual([900, 101, []]);
  const copy = reopened(replay);
  expect([copy.world.hash(), blockAt(copy, 9, 1, 9)]).toEqual([session.world.hash(), 'ice']);
});

test('20,000 creatures seek back within a budget of a few stored states', () => {
  const session = open(builtInScenes.crowd, { memory: 16 * 2 ** 20 });
  session.apply({ type: 'setCrowd', count: 20_000 });
  steps(session, 45);
  const hash = session.world.hash();
  steps(session, 100);
  let simulated = 0;
  while (!session.seek(45, 1)) simulated++;
  expect([session.world.hash(), session.crowd.count, session.firstTick]).toEqual([hash, 20_000, 0]);
  expect(simulated).toBeLessThan(45);
});

test.each([3, 400])('the present state with %i edits becomes a scene', (edits) => {
  const session = open(everything);
  for (let i = 0; i < edits; i++)
    session.apply({ type: 'setBlock', at: [i - 20, 90, -3], block: i % 2 ? 'Jelly' : 'ice' });
  session.apply({ type: 'setRules', rules: { gravity: 28, jumpVelocity: 5 } });
  session.apply({ type: 'remove', id: 6 });
  steps(session, 30, { forward: 1, yaw: 200 });
  const saved = load(parseScene(formatScene(session.toScene())));
  expect(saved.scene.rules).toEqual({ walkSpeed: 5.5, jumpVelocity: 5 });
  for (let i = 0; i < edits; i++) expect(blockAt(saved, i - 20, 90, -3)).toBe(i % 2 ? 'Jelly' : 'ice');
  expect(blockAt(saved, 4, 63, 0)).toBe('Jelly');
  expect([saved.player.position, saved.player.yaw]).toEqual([session.player.position, -160]);
  expect([saved.creatures.length, saved.creatures[0].position]).toEqual([4, session.world.body(5).position]);
});

describe('a stored replay', () => {
  test('is refused with the cause when it is newer or damaged', () => {
    const replay = JSON.parse(fixture('replay-from-a-start.json'));
    const opening = (changes) => () => openSession({ ...replay, ...changes });
    expect(opening({ replay: 3 })).toThrow('needs a newer Voxstep');
    expect(opening({ tick: 4e9 })).toThrow('tick: must lie at most');
    expect(opening({ inputs: replay.inputs.toReversed() })).toThrow('out of order');
    expect(opening({ start: { ...replay.start, bodies: replay.start.bodies.slice(0, 40) } })).toThrow(
      'start.bodies: is damaged',
    );
    expect(opening({ scene: { ...replay.scene, seed: 'x' } })).toThrow('scene.seed');
  });
});

test('a misspelt option is refused', () => {
  expect(() => open(onFloor(), { histroy: 1 })).toThrow('has no "histroy"');
});

test('an amount that is no number is refused as the core refuses it', () => {
  const [session, loaded] = [open(onFloor()), load(onFloor())];
  for (const bad of ['3', null, {}, NaN]) {
    for (const call of [
      () => session.seek(bad),
      () => session.seek(0, bad),
      () => session.toReplay(bad),
      () => loaded.step(bad),
      () => open(onFloor(), { history: bad }),
      () => open(onFloor(), { memory: bad }),
    ])
      expect(call).toThrow(typeof bad === 'number' ? RangeError : TypeError);
  }
});

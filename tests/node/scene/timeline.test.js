import { describe, expect, test } from 'vitest';
import { formatScene, openSession, parseSceneOrReplay } from 'voxstep/scene';
import { blockAt, fixture, onFloor, open, reopened } from './support.js';

const steps = (session, count, input) => {
  for (let i = 0; i < count; i++) session.step(input);
};
const place = (session, x, block = 'ice') => session.apply({ type: 'setBlock', at: [x, 1, 5], block });
const row = (session) => [0, 1, 2, 3].map((x) => blockAt(session, x, 1, 5)).join(' ');
const withCrowd = (count, maxCount) =>
  onFloor({ creatures: [{ type: 'cow', at: [5, 1, 5], count, maxCount }] });

describe('edits that lay ahead when the timeline took another way', () => {
  test.each([
    ['an input', (session) => session.step({ forward: 1 })],
    ['a constant', (session) => session.apply({ type: 'setRules', rules: { gravity: 9 } })],
  ])('can be had again after %s', (_, branch) => {
    const session = open(onFloor());
    for (const x of [0, 1, 2, 3]) {
      steps(session, 15);
      place(session, x);
    }
    session.seek(5);
    expect([session.editsAhead, session.droppedEdits]).toEqual([4, 0]);
    branch(session);
    expect([row(session), session.editsAhead, session.droppedEdits]).toEqual(['air air air air', 0, 4]);
    session.restoreEdits();
    expect([row(session), session.droppedEdits]).toEqual(['ice ice ice ice', 0]);
    expect(reopened(session.toReplay()).world.hash()).toBe(session.world.hash());
    session.undo();
    expect(row(session)).toBe('ice ice ice air');
  });

  test('remove the creatures that they removed then, whoever has those ids now', () => {
    const session = open(onFloor({ creatures: [{ type: 'villager', at: [3, 1, 3] }] }));
    const spawn = (type) => session.apply({ type: 'spawn', creature: { type, at: [6, 1, 6] } });
    steps(session, 5);
    for (const type of ['pig', 'cow']) spawn(type);
    for (const id of [2, 3]) session.apply({ type: 'remove', id });
    session.seek(0);
    spawn('spider');
    session.restoreEdits();
    expect(session.creatures.map(({ id }) => session.figureOf(id)).sort()).toEqual(['cow', 'spider']);
  });

  test('are in a stored replay, which does not play them', () => {
    const session = reopened(parseSceneOrReplay(fixture('replay-with-edits-aside.json')));
    expect([session.creatures.length, session.droppedEdits]).toEqual([1, 2]);
    session.restoreEdits();
    expect(session.creatures.map(({ id, mass }) => [id, mass])).toEqual([
      [2, 1],
      [3, 7],
    ]);
  });

  test('count a drag of a slider once, and a teleport not at all', () => {
    const session = open(onFloor());
    steps(session, 5);
    for (const gravity of [20, 10, 5]) session.apply({ type: 'setRules', rules: { gravity } });
    session.apply({ type: 'teleport', id: 1, to: [3, 1, 3] });
    session.seek(0);
    expect(session.editsAhead).toBe(1);
  });
});

test('an action that is not undoable leaves undo and redo alone, also in a replay', () => {
  const played = open(onFloor());
  for (const x of [0, 1]) place(played, x);
  played.undo();
  played.apply({ type: 'teleport', id: 1, to: [3, 1, 3] }, { undoable: false });
  for (const session of [reopened(played.toReplay()), played]) {
    session.redo();
    expect(row(session)).toBe('ice ice air air');
    for (let i = 0; i < 3; i++) session.undo();
    expect([row(session), session.player.position.x]).toEqual(['air air air air', 3]);
  }
});

test('a removed member of the crowd is one again after undo', () => {
  const session = open(withCrowd(3, 10));
  session.apply({ type: 'remove', id: 3 });
  expect(session.crowd.count).toBe(2);
  session.undo();
  expect([session.crowd.count, reopened(session.toReplay()).crowd.count]).toEqual([3, 3]);
  session.apply({ type: 'setCrowd', count: 0 });
  expect(session.creatures).toEqual([]);
});

test('the clock runs on evenly when the tick rate changes', () => {
  const session = open(onFloor());
  steps(session, 40);
  session.apply({ type: 'setRules', rules: { tickRate: 10 } });
  steps(session, 10);
  for (const { secondsAt } of [session, open(session.toReplay())])
    expect([20, 40, 50].map((tick) => secondsAt(tick))).toEqual([1, 2, 3]);
  session.seek(20);
  steps(session, 40, {});
  expect(session.secondsAt(60)).toBe(3);
});

describe('a tick with more actions than a reader can wait for', () => {
  const atOnce = (scene, count, action) => ({
    replay: 2,
    tick: 0,
    hash: '',
    scene,
    inputs: [],
    actions: Array.from({ length: count }, (_, i) => ({ tick: 0, action: action(i) })),
  });
  test.each([
    ['resizes a crowd', withCrowd(0, 100_000), (i) => ({ type: 'setCrowd', count: i % 2 ? 0 : 100_000 })],
    ['edits beside a crowd', withCrowd(100_000, 100_000), () => ({ type: 'use', at: [0, 1, 0] })],
    ['loads far terrain', { terrain: {} }, (i) => ({ type: 'setBlock', at: [99 * i, 9, 0], block: 'ice' })],
    ['buries the player', onFloor(), (i) => ({ type: 'teleport', id: 1, to: [i / 1000, 0, 0] })],
    [
      'buries and frees the player in turn',
      onFloor(),
      (i) =>
        i % 2
          ? { type: 'teleport', id: 1, to: [0, 0, 0] }
          : { type: 'setRules', rules: { playerWidth: 0.5 } },
    ],
  ])('is refused when it %s', (_, scene, action) => {
    const replay = atOnce(scene, 10_000, action);
    const message = 'the 10000 actions of tick 0 are too much work for one tick';
    expect(() => openSession(replay)).toThrow(message);
    expect(() => parseSceneOrReplay(formatScene(replay))).toThrow(message);
  });

  test('is not what a long drag of a slider makes while paused', () => {
    const drag = atOnce(withCrowd(0, 20_000), 800, (i) => ({
      type: 'setCrowd',
      count: 200 * Math.abs((i % 200) - 100),
    }));
    expect(parseSceneOrReplay(formatScene(drag)).actions).toHaveLength(800);
  });

  test.each([
    ['a key that goes back to a start deep in rock', () => ({ type: 'teleport', id: 1, to: [0, 20, 0] })],
    ['a key that switches the mode', (i) => ({ type: 'setMode', id: 1, mode: i % 2 ? 'walk' : 'noClip' })],
    ['a slider for the width', (i) => ({ type: 'setRules', rules: { playerWidth: 0.5 + (i % 5) / 10 } })],
  ])('is not what minutes of %s make while paused', (_, action) => {
    const rock = {
      build: [{ fill: 'stone', from: [-20, 0, -20], to: [20, 40, 20] }],
      player: { at: [0, 20, 0] },
    };
    expect(open(atOnce(rock, 6000, action)).canUndo).toBe(true);
  });

  test('frees a player as a single action would, when it repeats one', () => {
    const bury = (xs) =>
      open(atOnce(onFloor(), 3, (i) => ({ type: 'teleport', id: 1, to: [xs[i], 0.2, 3] })));
    const [once, often] = [bury([1, 2, 3]), bury([3, 3, 3])];
    expect([often.player.position.y, often.world.hash()]).toEqual([1, once.world.hash()]);
  });

  test('is never written: the replay begins after it', () => {
    const session = open(onFloor());
    for (let i = 0; i < 4100; i++) session.apply({ type: 'teleport', id: 1, to: [i / 1000, 1, 3] });
    for (const ticks of [0, 30]) {
      steps(session, ticks, { forward: 1 });
      const copy = reopened(reopened(session.toReplay()).toReplay());
      expect([copy.world.hash(), copy.firstTick]).toEqual([session.world.hash(), ticks && 20]);
    }
  });
});

test('10,000 edits in one column can be scrubbed through, back and forth', () => {
  const session = open(onFloor());
  const hashes = [session.world.hash()];
  for (let tick = 0; tick < 200; tick++) {
    session.step({});
    for (let i = 50 * tick; i < 50 * tick + 50; i++)
      session.apply({
        type: 'setBlock',
        at: [i & 15, 9 + ((i >> 8) % 30), (i >> 4) & 15],
        block: i < 7680 ? 'ice' : 'mud',
      });
    hashes.push(session.world.hash());
  }
  for (const tick of [170, 3, 200, 90, 0, 165]) {
    session.seek(tick);
    expect(session.world.hash()).toBe(hashes[tick]);
  }
  expect(reopened(session.toReplay(60)).world.hash()).toBe(hashes[165]);
});

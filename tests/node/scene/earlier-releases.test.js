// What releases up to 0.2.0 stored goes on as it did. The digests of motion were taken with 0.2.0.
import { describe, expect, test } from 'vitest';
import { classicRules, defaultRules } from 'voxstep';
import { builtInScenes, hasStrayed, parseSceneOrReplay } from 'voxstep/scene';
import { readLink } from '../../../web/stage/link.js';
import { fixture, load, motionOf, onFloor, reopened } from './support.js';

const motion = JSON.parse(fixture('motion-0.2.0.json'));
const linked = (name) => readLink(fixture(`../${name}`).trim()).content;
const stored = (name) => (name.endsWith('.txt') ? linked(name) : parseSceneOrReplay(fixture(name)));

describe('a replay of version 1', () => {
  test.each(Object.entries(motion.replays))('%s ends where it did, and has not strayed', (name, digest) => {
    const replay = stored(name);
    const { world } = reopened(replay);
    expect([motionOf(world), hasStrayed(world, replay)]).toEqual([digest, false]);
  });

  test('keeps the classic constants when it is played on and stored again', () => {
    const session = reopened(stored('replay-with-doors.json'));
    for (let tick = 0; tick < 30; tick++) session.step({ forward: 1, jump: true });
    const replay = session.toReplay();
    expect([replay.replay, reopened(replay).world.hash()]).toEqual([2, replay.hash]);
    expect(load(session.toScene()).world.rules).toEqual(classicRules);
  });
});

test('a replay of version 2 has the defaults, and strays when it is edited', () => {
  const replay = stored('replay-v2.json');
  const { world } = reopened(replay);
  expect([world.rules, hasStrayed(world, replay)]).toEqual([defaultRules, false]);
  const edited = { ...replay, inputs: [] };
  expect(hasStrayed(reopened(edited).world, edited)).toBe(true);
});

test('the scene in a link has the classic constants in version 1, and the defaults in version 2', () => {
  expect(load(linked('element/iframe-v1.txt')).world.rules).toMatchObject({
    stepDownHeight: 0,
    jumpBuffer: 0,
  });
  expect(load(linked('sandbox/link-v2.txt')).world.rules).toEqual(defaultRules);
});

test('a scene has the defaults, or the classic constants under its own', () => {
  expect(load(onFloor({ version: 1 })).world.rules).toEqual(defaultRules);
  const rules = { jumpGrace: defaultRules.jumpGrace };
  const run = load(onFloor({ classicRules: true, rules }));
  expect(run.world.rules).toEqual({ ...classicRules, ...rules });
  expect(run.toScene()).toMatchObject({ classicRules: true, rules });
});

/** The chase now waits longer between its runs. */
const released = {
  ...builtInScenes,
  chase: {
    ...builtInScenes.chase,
    script: builtInScenes.chase.script.map((step) => (step.ticks ? { ticks: 20 } : step)),
  },
};

test.each(Object.entries(motion.scenes))('with the classic constants, %s moves as it did', (name, digest) => {
  const run = load({ ...released[name], classicRules: true, paths: false });
  run.step(name === 'crowd' || name === 'far' ? 20 : 300);
  expect(motionOf(run.world)).toBe(digest);
});

import { beforeAll, expect, test } from 'vitest';
import { defaultRules, init, ruleRanges } from 'voxstep';
import { builtInScenes, checkScene, loadScene } from 'voxstep/scene';
import { idleRules } from '../../../wasm/runtime/scene/simulation/idle-rules.ts';

beforeAll(() => init());

/** A way east over ice, a slab, a pool and a ladder. */
const course = (creature) =>
  checkScene({
    build: [
      { fill: 'stone', from: [-4, -4, -3], to: [30, -1, 3] },
      { fill: 'ice', from: [1, -1, -3], to: [2, -1, 3] },
      { fill: 'slab', from: [3, 0, -3], to: [3, 0, 3] },
      { fill: 'water', from: [5, -3, -3], to: [7, -1, 3] },
      { fill: 'stone', from: [10, 0, -3], to: [10, 2, 3] },
      { fill: 'ladder', from: [9, 0, -3], to: [9, 2, 3] },
    ],
    player: { at: [-3, 0, 2] },
    creatures: [{ at: [0, 1, 0], route: [[25, 0]], velocity: [4, 2, 0], ...creature }],
  });

function placeAfter(ticks, creature) {
  const { world, step, creatures } = loadScene(course(creature));
  step(ticks);
  const { position } = creatures[0];
  world.dispose();
  return position;
}

test.each([
  ['cow', 'walkSpeed', [0, 0, 0]],
  ['fish', 'swimSpeed', [5.5, -2, 0]],
  ['firefly', 'flySpeed', [0, 5, 0]],
])("a %s's own %s is its speed", (type, name, at) => {
  const creature = { type, at, rules: { [name]: 3.5 } };
  expect(placeAfter(10, creature)).toEqual(placeAfter(10, { type, at, speed: 3.5 }));
  expect(placeAfter(10, creature)).not.toEqual(placeAfter(10, { type, at }));
  expect(idleRules(course(creature))).toEqual([]);
  expect(idleRules(course({ ...creature, speed: 1 }))).toEqual([expect.stringContaining('"speed"')]);
});

test("a mount's walkSpeed is left to its rider", () => {
  const horse = { type: 'horse', rules: { walkSpeed: 20 } };
  expect(placeAfter(10, horse)).toEqual(placeAfter(10, { type: 'horse' }));
  expect(idleRules(course(horse))).toEqual([]);
});

test.each(['cow', 'fish', 'firefly', 'item', 'arrow'])(
  'the constants that are called idle for a %s change nothing',
  (type) => {
    const changed = Object.entries(defaultRules)
      .filter(([name]) => !name.startsWith('tick'))
      .map(([name, value]) => [name, Math.min(ruleRanges[name].max, value ? value / 2 : 1)])
      .map(([name, value]) => [name, ruleRanges[name].whole ? Math.round(value) : value]);
    const idle = changed.filter(
      (rule) => idleRules(course({ type, rules: Object.fromEntries([rule]) })).length > 0,
    );
    const usual = placeAfter(250, { type });
    expect(idle.length).toBeGreaterThan(12);
    expect(placeAfter(250, { type, rules: Object.fromEntries(idle) })).toEqual(usual);
    expect(placeAfter(250, { type, rules: Object.fromEntries(changed) })).not.toEqual(usual);
  },
);

test('no built-in scene has one, nor has it after it was saved', () => {
  const { world, toScene } = loadScene(builtInScenes.playground);
  expect([...Object.values(builtInScenes), toScene()].flatMap(idleRules)).toEqual([]);
  world.dispose();
});

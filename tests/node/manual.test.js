import { defaultRules, init } from 'voxstep';
import { loadScene, parseScene } from 'voxstep/scene';
import { beforeAll, expect, test } from 'vitest';
import { read } from '../support/samples.js';

const rulePages = ['docs/movement.md', 'docs/pushing.md'].map(read);

beforeAll(() => init());

test('the tables give every constant once, with its default', () => {
  const tables = rulePages.join('').match(/^\| constant .*\n.*\n(\|.*\n)+/gm);
  const rows = [...tables.join('').matchAll(/^\| `(\w+)` +\| ([\d.]+)/gm)];
  const expected = Object.entries(defaultRules).filter(([name]) => name !== 'tickDuration');
  expect(rows.map(([, name, value]) => [name, Number(value)]).sort()).toEqual(expected.sort());
});

test('every rule has a live figure with a text alternative', () => {
  const sections = rulePages.flatMap((page) => page.split(/^#{2,3} /m).slice(1));
  const without = sections.filter((text) => !/<voxstep-sandbox .*alt=".{20}/.test(text));
  expect(without.map((text) => text.split('\n')[0])).toEqual([]);
  expect(sections.length).toBeGreaterThan(20);
});

/** Plays a figure through, and gives where its player stood after each tick. */
function play(name, rules) {
  const run = loadScene({ ...parseScene(read(`docs/public/figures/${name}.json`)), rules });
  const path = [];
  while (run.scriptRunning) {
    run.step();
    path.push({ ...run.player.position, caption: run.caption });
  }
  const creatures = run.creatures.map((creature) => creature.position);
  run.world.dispose();
  const during = (caption) => path.filter((place) => place.caption?.startsWith(caption));
  return { during, end: path.at(-1), creatures };
}

const highest = (places) => Math.max(...places.map(({ y }) => y));

test('the figures of movement show what their captions say', () => {
  expect(highest(play('jump').during('A jump peaks'))).toBeCloseTo(1.23);
  expect(highest(play('jump').during('That is enough'))).toBeGreaterThan(2);
  expect(play('walls').end).toMatchObject({ x: expect.closeTo(3.075), z: expect.closeTo(0.3) });
  expect(play('lintel').end.x).toBeGreaterThan(2);
  expect(play('lintel', { lowStepHeight: 0 }).end.x).toBeCloseTo(-0.3);
  expect(highest(play('bank').during('This bank'))).toBeLessThan(0);
  expect(play('bank').end.y).toBe(0);
  expect(
    play('no-clip')
      .during('No block')
      .some(({ x }) => x > 3),
  ).toBe(true);
  expect(play('border').end.x).toBe(30_000_015.5);
});

test('the figures of pushing show what their captions say', () => {
  expect(play('overlap').creatures[0].x).toBeGreaterThan(1);
  expect(play('heights').during('Over the pig').at(-1).x).toBeGreaterThan(2);
  expect(1 + play('hold').during('Sneaking').at(-1).x / 0.75).toBeCloseTo(0.43);
  expect(play('hold').end.x).toBeGreaterThan(1);
  expect(play('ledge').during('Sneaking').at(-1)).toMatchObject({ x: expect.closeTo(1.28, 1), y: 0 });
  expect(play('ledge').end.y).toBe(-2);
  const [sleeper, cow, pig] = play('exempt').creatures.slice(-3);
  expect([sleeper.x, cow.x, pig.x > 4]).toEqual([0, 1.8, true]);
  for (const [name, radius] of [
    ['stack', 0.8],
    ['pile', 4],
  ]) {
    for (const axis of ['x', 'z']) {
      const offsets = play(name).creatures.map((place) => place[axis] - 0.5);
      expect(Math.min(Math.max(...offsets), -Math.min(...offsets))).toBeGreaterThan(radius);
    }
  }
});

import { defaultRules, init } from 'voxstep';
import { loadScene, parseScene } from 'voxstep/scene';
import { beforeAll, expect, test } from 'vitest';
import { read } from '../support/samples.js';

const rulePages = ['movement', 'pushing', 'abilities', 'block-effects', 'platforms', 'projectiles'].map(
  (name) => read(`docs/${name}.md`),
);

beforeAll(() => init());

test('the tables give every constant once, with its default', () => {
  const tables = rulePages.join('').match(/^\| constant .*\n.*\n(\|.*\n)+/gm);
  const rows = [...tables.join('').matchAll(/^\| `(\w+)` +\| ([\d.]+)/gm)];
  const expected = Object.entries(defaultRules).filter(([name]) => name !== 'tickDuration');
  expect(rows.map(([, name, value]) => [name, Number(value)]).sort()).toEqual(expected.sort());
});

test('every rule has a live figure with a text alternative', () => {
  const sections = rulePages.flatMap((page) => page.split(/^#{2,3} /m).slice(1));
  const without = sections.filter((text) => !/^Limits|<voxstep-sandbox .*alt=".{20}/.test(text));
  expect(without.map((text) => text.split('\n')[0])).toEqual([]);
  expect(sections.length).toBeGreaterThan(20);
});

/** Plays a figure through, and gives where its player stood after each tick. */
function play(name, rules) {
  const scene = parseScene(read(`docs/public/figures/${name}.json`));
  const run = loadScene({ ...scene, rules: { ...scene.rules, ...rules } });
  const path = [];
  const events = [];
  while (run.scriptRunning) {
    run.step();
    const { position, onGround } = run.player;
    path.push({ ...position, onGround, tick: run.world.tick, caption: run.caption });
    events.push(...run.world.events);
  }
  const creatures = run.creatures.map((creature) => creature.position);
  run.world.dispose();
  const during = (caption) => path.filter((place) => place.caption?.startsWith(caption));
  return { during, end: path.at(-1), creatures, events };
}

const highest = (places) => Math.max(...places.map(({ y }) => y));

test('the figures of movement show what their captions say', () => {
  expect(highest(play('jump').during('A jump peaks'))).toBeCloseTo(1.23);
  expect(highest(play('jump').during('That is enough'))).toBeGreaterThan(2);
  expect(play('walls').end).toMatchObject({ x: expect.closeTo(3.075), z: expect.closeTo(0.3) });
  expect(play('lintel').end.x).toBeGreaterThan(2);
  expect(play('lintel', { lowStepHeight: 0, stepsAnyHeight: 0 }).end.x).toBeCloseTo(-0.3);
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

const last = (name, rules) => play(name, rules).end;
const inAir = (places) => places.filter(({ onGround }) => !onGround).length;

test('the figures of abilities show what their captions say, and their sliders change it', () => {
  expect(highest(play('own-rules', { gravity: 50 }).during('The player'))).toBeCloseTo(3.83);
  const furthest = (places) => Math.max(...places.map(({ x }) => x));
  expect(furthest(play('size').during('At 0.9'))).toBeGreaterThan(2);
  expect(furthest(play('size', { playerHeight: 1.8 }).during('At 0.9'))).toBeCloseTo(-0.3);
  const pigs = play('knockback').creatures;
  expect([pigs[0].y, pigs[0].x > pigs[1].x + 0.5, pigs[1].x > pigs[2].x + 1]).toEqual([0, true, true]);
  const [chicken, golem] = play('mass').creatures;
  expect([chicken.x < -3, golem.x < 3]).toEqual([true, true]);
  const [villager, cow] = play('groups').creatures;
  expect([villager.x, cow.x > 2.5]).toEqual([-2, true]);
  expect([last('air-jumps').y, last('air-jumps', { airJumps: 0 }).y]).toEqual([2, 0]);
  expect([last('jump-grace').y, last('jump-grace', { jumpGrace: 0 }).y]).toEqual([0, -2]);
  expect(inAir(play('step-down').during('The feet'))).toBe(0);
  expect(inAir(play('step-down', { stepDownHeight: 0 }).during('The feet'))).toBeGreaterThan(15);
  expect([last('crawl').x > 4, last('crawl', { crawlHeight: 1.1 }).x < 1]).toEqual([true, true]);
  expect([last('dive').y, last('dive', { waterStepHeight: 0 }).y]).toEqual([-2.5, -4]);
  expect([last('float').y, last('float', { buoyancy: 0 }).y]).toEqual([expect.closeTo(-0.9), -3]);
  const radius = (rules) =>
    Math.max(...play('firmness', rules).creatures.map(({ x, z }) => Math.hypot(x - 0.5, z - 0.5)));
  expect(radius()).toBeGreaterThan(1.5 * radius({ firmness: 0 }));
});

test('the figures of block effects show what their captions say', () => {
  expect(highest(play('bounce').during('Slime').slice(12))).toBeGreaterThan(2);
  expect(highest(play('bounce').during('Sneaking').slice(12))).toBe(0);
  const against = play('river').during('Swimming against');
  expect(against.at(-1).x - against.at(-21).x).toBeCloseTo(-0.2);
  expect(last('bubbles').y).toBeGreaterThan(-0.5);
  expect([play('belt').during('A sneaker').at(-1).y, last('belt').y]).toEqual([1, 0]);
});

test('the figures of platforms and projectiles show what their captions say', () => {
  expect([highest(play('route').during('Up')), last('route').y]).toEqual([3, 0.5]);
  expect(last('carried').y).toBeCloseTo(0.8);
  expect([last('leaving').x > 2, last('leaving').y]).toEqual([true, 0]);
  expect(highest(play('ship').during('Stairs')) > 4).toBe(true);
  expect([last('aground').x > 6, last('aground').y]).toEqual([true, 1]);
  expect(last('crush').x).toBeCloseTo(1.7);
  expect([highest(play('riding').during('The rider')) > 2, last('riding').y]).toEqual([true, 0]);
  const reach = (rules) => play('arrows', rules).creatures.at(-1).x;
  expect([reach(), reach({ projectileDrag: 3 }) < 3]).toEqual([expect.closeTo(7.95), true]);
  const [pig, arrow] = play('hits').creatures;
  expect([pig.x > 3, arrow.y > 3]).toEqual([true, true]);
  expect(play('stuck').creatures).toMatchObject([{ x: expect.closeTo(1.95), y: expect.closeTo(0) }]);
});

test('the figure of events names each one as it happens', () => {
  const names = ['land', 'enter', 'leave', 'touch'];
  const { during, events } = play('events');
  expect(events.map(({ type }) => type)).toEqual(names);
  for (const { type, tick } of events) expect(Math.abs(during(type)[0].tick - tick)).toBeLessThan(2);
});

test('the figures of paths show what their captions say, and the slider changes it', () => {
  const arrivals = (name, rules) => {
    const scene = parseScene(read(`docs/public/figures/${name}.json`));
    const creatures = scene.creatures.map((entry) => ({ ...entry, reportsEvents: true }));
    const run = loadScene({ ...scene, rules, creatures });
    const types = [];
    while (run.scriptRunning) {
      run.step();
      types.push(...run.world.events.map(({ type }) => type));
    }
    run.world.dispose();
    return types.filter((type) => /arrive|noPath|toggle/.test(type));
  };
  expect(arrivals('paths').slice(0, 2)).toEqual(['arrive', 'arrive']);
  expect(arrivals('paths', { jumpVelocity: 5 })[0]).toBe('noPath');
  expect(arrivals('doors').filter((type) => type === 'toggle')).toHaveLength(2);
});

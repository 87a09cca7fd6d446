import { BodyPush, init, Physics } from 'voxstep';
import { beforeAll, describe, expect, test } from 'vitest';
import { planOf, readVectors, worldOf } from '../../support/vectors.js';

const TOLERANCE = 1e-6;

beforeAll(() => init());

/** Where two results first differ, or nothing. */
function difference(actual, expected, path = 'result') {
  if (typeof expected === 'number') {
    return Math.abs(actual - expected) <= TOLERANCE ? undefined : `${path} is ${actual}, not ${expected}`;
  }
  if (typeof expected !== 'object') return actual === expected ? undefined : `${path} is ${actual}`;
  const keys = new Set([...Object.keys(expected), ...Object.keys(actual)]);
  return [...keys].map((key) => difference(actual[key], expected[key], `${path}.${key}`)).find(Boolean);
}

function stateOf({ position: p, velocity: v, onGround, inWater, climbing, flying, slowed }) {
  return [p.x, p.y, p.z, v.x, v.y, v.z, onGround + 2 * inWater + 4 * climbing + 8 * flying + 16 * slowed];
}

describe.each(['motion', 'random'])('%s vectors', (file) => {
  const { blocks, cases } = readVectors(file);
  test.each(cases)('$name', (scene) => {
    const world = worldOf(blocks, scene);
    const plans = scene.bodies.map(planOf);
    const bodies = plans.map(({ kind, options }) =>
      kind === 'player' ? world.addPlayer(options) : world.addCreature(options),
    );
    const ticks = Math.max(...plans.map(({ trace }) => trace?.length ?? 0));
    expect(ticks).toBeGreaterThan(0);
    for (let tick = 0; tick < ticks; tick++) {
      plans.forEach(({ inputs }, i) => bodies[i].steer(inputs[tick]));
      world.step();
      plans.forEach(({ trace }, i) => {
        if (trace?.[tick])
          expect(difference(stateOf(bodies[i]), trace[tick], `tick ${tick}, body ${i}`)).toBeUndefined();
      });
    }
    world.dispose();
  });
});

describe('query vectors', () => {
  const { blocks, cases } = readVectors('queries');
  test.each(cases)('$name', (scene) => {
    const world = worldOf(blocks, scene);
    for (const { fn, args, result } of scene.calls) {
      const owner = [world, Physics, BodyPush].find((candidate) => fn in candidate);
      expect(difference(owner[fn](...args), result), `${fn}${JSON.stringify(args)}`).toBeUndefined();
    }
    world.dispose();
  });
});

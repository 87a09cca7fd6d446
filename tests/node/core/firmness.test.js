import { expect, test } from 'vitest';
import { at, seeded, setUp } from './support.js';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** 300 chasers west of x = 0. `goal` gives the x and z that the one at some x walks to. */
function horde({ firmness = 1, tickRate = 20, width = 0.6, speed = 3 }, goal) {
  const scene = setUp({ rules: { firmness, tickRate } });
  const { world } = scene;
  const random = seeded(7);
  const bodies = Array.from({ length: 300 }, () =>
    scene.creature([random(-28, -3), 64, random(-15, 15)], { width }),
  );
  const aim = (arrays) => {
    const { position, wish } = arrays;
    arrays.speed.fill(speed);
    for (let i = 0; i < 900; i += 3) {
      const [x, z] = goal(position[i]);
      const distance = Math.hypot(x - position[i], z - position[i + 2]);
      wish[i] = (x - position[i]) / distance;
      wish[i + 2] = (z - position[i + 2]) / distance;
    }
  };
  const chase = (seconds) => {
    for (let tick = 0; tick < seconds * tickRate; tick++) {
      world.withArrays(aim);
      world.step();
    }
  };
  /** The median distance to the nearest neighbour, in widths. */
  const spacing = () => {
    const places = bodies.map(({ position }) => position);
    const nearest = (one) =>
      Math.min(...places.map((other) => Math.hypot(one.x - other.x, one.z - other.z) || Infinity));
    return median(places.map(nearest)) / width;
  };
  return { ...scene, bodies, chase, spacing };
}

const middle = () => [-15, 0];

test.each([
  {},
  { firmness: 0.5 },
  { firmness: 0.75 },
  { tickRate: 60 },
  { speed: 6 },
  { width: 0.3 },
  { width: 1.2 },
])('300 chasers with %o keep their distance, and do not jitter', (settings) => {
  const { bodies, chase, spacing } = horde(settings, middle);
  chase(20);
  expect(spacing()).toBeGreaterThan(0.7 * (settings.firmness ?? 1));
  const moves = () => bodies.map(({ lastMove }) => lastMove.applied);
  const before = moves();
  chase(0.001);
  const changes = moves().map(({ x, z }, i) => Math.hypot(x - before[i].x, z - before[i].z));
  expect(Math.max(...changes)).toBeLessThan(0.005);
});

test('less firmness gives less distance', () => {
  const spacings = [0, 0.5].map((firmness) => {
    const { chase, spacing } = horde({ firmness }, middle);
    chase(15);
    return spacing();
  });
  expect(spacings[0]).toBeLessThan(0.2);
  expect(spacings[1]).toBeCloseTo(0.43, 1);
});

test.each([
  [0.6, 1, 0.8, 25],
  [0.6, 1, 10, 14],
  [0.6, 2, 0.8, 35],
  [0.9, 1, 0.8, 10],
  [0.75, 1, 4.5, 12],
])(
  'chasers %d m wide keep coming through a door of %d m, when they aim at x = %d',
  (width, door, aim, least) => {
    const { put, bodies, chase, spacing } = horde({ width }, (x) => [x > 0 ? 25 : aim, door / 2]);
    put('stone', [0, 64, -32], [0, 67, 31]);
    put('air', [0, 64, 0], [0, 65, door - 1]);
    const through = () => bodies.filter(({ position }) => position.x > 1).length;
    for (let round = 0; round < 4; round++) {
      const before = through();
      chase(8);
      expect(through() - before).toBeGreaterThanOrEqual(least);
      expect(spacing()).toBeGreaterThan(0.7);
    }
  },
);

test('a firm player stops at a body that cannot give way, and can walk off again', () => {
  const { world, player, creature } = setUp();
  const body = player([0, 64, 0], { rules: { firmness: 1 } });
  creature([3, 64, 0], { pushable: false });
  body.steer({ forward: 1, yaw: 90, sprint: true });
  world.step(100);
  expect(3 - body.position.x).toBeGreaterThan(0.8 * 0.6);
  body.steer({ strafe: 1, yaw: 90 });
  world.step();
  expect(body.velocity).toEqual(at(0, 0, 4.3));
});

test('chasers keep their distance along a wall too', () => {
  const { put, chase, spacing } = horde({}, () => [4, 0]);
  put('stone', [0, 64, -32], [0, 67, 31]);
  chase(20);
  expect(spacing()).toBeGreaterThan(0.7);
});

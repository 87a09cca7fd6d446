import { describe, expect, test } from 'vitest';
import { World } from 'voxstep';
import { defineImportedBlock } from 'voxstep/formats';
import { at, owned, setUp, trace } from './support.js';

const speedOf = ({ velocity: { x, y, z } }) => Math.hypot(x, y, z);

/** Imported rails on a floor at y = 64, with stone under those that lie higher. */
function railway(rules) {
  const scene = setUp({ rules });
  const { world, put, creature } = scene;
  function lay(shape, [x, y, z], to = [x, y, z], kind = 'rail') {
    if (y > 64) put('stone', [x, 64, z], [to[0], y - 1, to[2]]);
    world.fill(at(x, y, z), at(...to), defineImportedBlock(world, `${kind}[shape=${shape},powered=true]`));
  }
  return {
    ...scene,
    lay,
    cart: (position, velocity = [0, 0, 0], more = {}) =>
      creature(position, {
        width: 0.98,
        height: 0.7,
        locomotion: 'cart',
        velocity: at(...velocity),
        ...more,
      }),
    /** From x = −30 to 30 along z = 0, with a hill that begins at x = 0. */
    hill(height, kind) {
      lay('east_west', [-30, 64, 0], [-1, 64, 0]);
      for (let x = 0; x < height; x++) lay('ascending_east', [x, 64 + x, 0], undefined, kind);
      lay('east_west', [height, 64 + height, 0], [30, 64 + height, 0]);
    },
    ring(side) {
      for (const edge of [0, side]) {
        lay('east_west', [0, 64, edge], [side, 64, edge]);
        lay('north_south', [edge, 64, 0], [edge, 64, side]);
      }
      lay('south_east', [0, 64, 0]);
      lay('south_west', [side, 64, 0]);
      lay('north_west', [side, 64, side]);
      lay('north_east', [0, 64, side]);
    },
  };
}

describe.each([10, 20, 60])('at %d ticks a second, a cart', (tickRate) => {
  test.each([1, 10, 40, -40])('keeps %d m/s round bends, and faces along them', (speed) => {
    const { world, ring, cart } = railway({ tickRate, railFriction: 0 });
    ring(5);
    const body = cart([2.5, 64, 0.5], [speed, 0, 0], { yaw: 90 });
    trace(world, (20 * tickRate * (speed === 1 ? 1 : 2)) / Math.abs(speed), () => {
      const { velocity, yaw } = body;
      expect(speedOf(body)).toBeCloseTo(Math.abs(speed), 9);
      expect(
        velocity.x * Math.sin((yaw * Math.PI) / 180) - velocity.z * Math.cos((yaw * Math.PI) / 180),
      ).toBeCloseTo(speed, 6);
    });
    expect(body.position).toEqual(at(expect.closeTo(2.5, 3), 64, 0.5));
  });

  test('trades height for speed, and never sinks into the slope', () => {
    const { world, hill, cart } = railway({ tickRate, railFriction: 0 });
    hill(8);
    const body = cart([-3, 64, 0.5], [15, 0, 0]);
    const reach = trace(world, 2 * tickRate, () => {
      expect([world.overlapsBlocks(body.box), body.onGround]).toEqual([false, true]);
      return body.position.x;
    });
    expect(Math.max(...reach)).toBeCloseTo(15 ** 2 / (2 * 28), 1);
    expect(body.velocity.x).toBeCloseTo(-15, 3);
  });

  test.each([0.5, 6, 40])('is driven up a hill at %d m/s, and stays down at its top', (speed) => {
    const { world, hill, cart } = railway({ tickRate });
    hill(3);
    const body = cart([-1, 64, 0.5]);
    body.steer({ wish: at(1, 0, 0), speed });
    for (let tick = 0; tick < 30 * tickRate && body.position.x < 6; tick++) world.step();
    expect([body.position.x >= 6, body.position.y]).toEqual([true, 67]);
  });

  test('rolls from rest down into a dip, and comes to rest there', () => {
    const { world, lay, cart } = railway({ tickRate });
    for (const i of [0, 1]) {
      lay('ascending_east', [i, 64 + i, 0]);
      lay('ascending_west', [-1 - i, 64 + i, 0]);
    }
    const body = cart([1.5, 65.5, 0.5]);
    expect(Math.min(...trace(world, tickRate, () => body.position.x))).toBeLessThan(-1);
    world.step(60 * tickRate);
    expect([Math.abs(body.position.x) < 0.02, speedOf(body) < 0.5]).toEqual([true, true]);
  });

  test.each([1, 8, 40])('never passes one that it meets at %d m/s', (speed) => {
    const { world, hill, cart } = railway({ tickRate });
    hill(2);
    const [west, east] = [cart([-4, 64, 0.5]), cart([5, 66, 0.5])];
    west.steer({ wish: at(1, 0, 0), speed });
    east.steer({ wish: at(-1, 0, 0), speed });
    const gaps = trace(world, 8 * tickRate, () => east.position.x - west.position.x);
    expect(Math.min(...gaps)).toBeGreaterThan(0.69);
    expect(gaps.at(-1)).toBeLessThan(1);
  });
});

test('a powered rail lifts a cart that only rolls', () => {
  const { world, hill, cart } = railway();
  hill(8, 'powered_rail');
  const body = cart([-1, 64, 0.5], [1, 0, 0]);
  world.step(70);
  expect([body.position.y, Math.round(speedOf(body))]).toEqual([72, 8]);
});

test.each([[[0, 1, 2, 3]], [[3, 2, 1, 0]], [[2, 0, 3, 1]]])(
  'the last cart pushes a train of %j along',
  (order) => {
    const { world, hill, cart } = railway();
    hill(0);
    const train = [];
    for (const i of order) train[i] = cart([-25 + i, 64, 0.5]);
    train[0].steer({ wish: at(1, 0, 0), speed: 8 });
    world.step(80);
    for (const body of train) expect(body.lastMove.applied.x * 20).toBeGreaterThan(6);
  },
);

test('a rider drives it where they look, coasts, and brakes by sneaking', () => {
  const { world, hill, cart, player } = railway();
  hill(0);
  const [body, rider] = [cart([-20, 64, 0.5]), player([0, 64, 5])];
  rider.mount(body, { steers: true });
  const speedAfter = (controls) => (rider.steer(controls), world.step(40), body.velocity.x);
  expect(speedAfter({ forward: 1, yaw: 120 })).toBeCloseTo(4.2, 0);
  expect(speedAfter({ forward: 1, yaw: 0 })).toBeCloseTo(3.4, 0);
  expect(speedAfter({ sneak: true })).toBe(0);
  expect(speedAfter({ forward: 1, yaw: 270, sprint: true })).toBeCloseTo(-5.5, 0);
  expect([rider.position.x, body.yaw % 180]).toEqual([body.position.x, 90]);
});

test('a solid one carries whoever stands on it round a ring, and pushes the cart ahead', () => {
  const { world, ring, cart, player } = railway({ railFriction: 0 });
  ring(6);
  const [flatcar, ahead] = [cart([1.5, 64, 0.5], [8, 0, 0], { solid: true }), cart([4, 64, 0.5])];
  const passenger = player([1.5, 64.7, 0.5]);
  world.step(100);
  expect([speedOf(flatcar), speedOf(ahead)]).toEqual([expect.closeTo(4, 1), expect.closeTo(4, 1)]);
  const { x, z } = flatcar.position;
  expect(passenger.position).toEqual(at(expect.closeTo(x, 1), expect.closeTo(64.7), expect.closeTo(z, 1)));
});

test('a walking player shoves one along', () => {
  const { world, hill, cart, player } = railway();
  hill(0);
  const body = cart([0, 64, 0.5]);
  player([-2, 64, 0.5]).steer({ forward: 0.5, yaw: 90 });
  world.step(60);
  expect(body.position.x).toBeGreaterThan(4);
});

test('it flies off a ramp, and off the rails it slides and has no will', () => {
  const { world, lay, cart } = railway();
  lay('east_west', [-5, 64, 0], [-1, 64, 0]);
  lay('ascending_east', [0, 64, 0]);
  const body = cart([-3, 64, 0.5], [20, 0, 0]);
  expect(Math.max(...trace(world, 100, () => body.position.y))).toBeGreaterThan(67);
  const { x } = body.position;
  body.steer({ wish: at(1, 0, 0), speed: 5, jump: true });
  world.step(20);
  expect([x > 14, body.position.x, body.position.y]).toEqual([true, x, 64]);
});

test('a save in any tick, or another order of bodies, changes nothing', () => {
  const [one, other] = [
    [1, 2, 3],
    [3, 1, 2],
  ].map((ids) => {
    const { world, ring, cart } = railway();
    ring(6);
    for (const id of ids) cart([1.5 * id, 64, 0.5], [[30, 5, -12][id - 1], 0, 0], { id });
    return world;
  });
  let copy = other;
  for (let tick = 0; tick < 40; tick++) {
    copy = owned(World.load(copy.save()));
    for (const world of [one, copy]) world.step();
    expect(copy.hash()).toBe(one.hash());
  }
});

test('a shape that is no rail is refused with those that are', () => {
  expect(() => owned(new World()).defineBlock({ rail: 'up' })).toThrow(/rail must be one of .*east_west/);
});

test('rails turn with a platform that is put back', () => {
  const { world, lay } = railway();
  ['north_south', 'ascending_west', 'north_east'].forEach((shape, x) => lay(shape, [x, 64, 0]));
  const platform = world.detach(at(0, 64, 0), at(2, 64, 0));
  platform.yaw = 90;
  platform.attach();
  const shapes = [-1, 0, 1].map((z) => world.blocks[world.getBlock(at(1, 64, z))].rail);
  expect(shapes).toEqual(['east_west', 'ascending_north', 'south_east']);
});

import { Body, Creature, Player, World } from 'voxstep';
import { describe, expect, test } from 'vitest';
import { at, near, owned, setUp } from './support.js';

describe('a body', () => {
  test('gives back the options it was made with', () => {
    const { player, creature } = setUp();
    const start = { velocity: at(1, 2, 3), onGround: true, yaw: 33 };
    const traits = { width: 2, height: 3, locomotion: 'hoverer', pose: 'lying', pushable: false, id: 40 };
    expect(player([1, 70, 2], { ...start, mode: 'noClip' })).toMatchObject({
      ...start,
      id: 1,
      mode: 'noClip',
    });
    expect(creature([1, 70, 2], { ...start, ...traits })).toMatchObject({ ...start, ...traits });
    expect(player([1, 70, 2])).toMatchObject({
      id: 41,
      kind: 'player',
      mode: 'walk',
      onGround: false,
      velocity: at(0, 0, 0),
      box: { min: near(0.7, 70, 1.7), max: near(1.3, 71.8, 2.3) },
    });
    for (const locomotion of ['walker', 'swimmer', 'flyer']) {
      expect(creature([0, 0, 0], { locomotion })).toMatchObject({
        locomotion,
        pose: 'standing',
        pushable: true,
      });
    }
  });

  test('holds its input until the next call replaces all of it', () => {
    const { world, player, creature } = setUp();
    const pairs = [
      [player([0, 64, 0]), 'controls', { forward: 0.5, strafe: -1, yaw: 7 }],
      [creature([5, 64, 0]), 'steering', { wish: at(1, 2, 3), speed: 4, slideDrag: 0.5 }],
    ];
    for (const [body, held, numbers] of pairs) {
      const idle = body[held];
      for (const button of Object.keys(idle).filter((key) => idle[key] === false)) {
        body.steer({ ...numbers, [button]: true });
        expect(body[held]).toEqual({ ...idle, ...numbers, [button]: true });
      }
      world.step(3);
      expect(body[held]).toMatchObject(numbers);
      body.steer({});
      expect(body[held]).toEqual(idle);
    }
    expect(pairs[1][0].steering.slideDrag).toBe(0.91);
  });

  test('reads as frozen copies that share nothing, and can be assigned', () => {
    const { world, player } = setUp();
    const body = player([0, 64, 0]);
    const [position, box] = [body.position, body.box];
    expect(() => (position.x = 5)).toThrow(TypeError);
    Object.assign(body, { position: at(3, 70, 0), velocity: at(0, 11.4, 0), yaw: 45, mode: 'mayFly' });
    world.step();
    expect([position, box.min.y]).toEqual([at(0, 64, 0), 64]);
    expect(body).toMatchObject({ position: near(3, 70.5, 0), yaw: 45, mode: 'mayFly' });
    Object.assign(body, { onGround: true, velocity: at(0, 0, 0) });
    body.steer({ jump: true });
    world.step();
    expect(body.velocity.y).toBeCloseTo(7.6);
  });

  test('tells its last move, what it senses and how it is pushed', () => {
    const { world, put, player, creature } = setUp({ floor: 'mud' });
    put('stone', [1, 64, 0]);
    put('cobweb', [0, 65, 0]);
    const body = player([0.69, 64, 0.5], { onGround: true });
    expect(body.senses).toEqual({
      inWater: false,
      climbing: false,
      liquidFactor: 1,
      slowdown: 0.25,
      surface: { speed: 0.4, jump: 0.5, slipperiness: 0.6 },
      factor: 0.1,
    });
    body.steer({ forward: 1, yaw: 90 });
    world.step();
    expect(body.lastMove).toEqual({
      applied: near(0.01, 0, 0),
      blockedX: true,
      blockedY: true,
      blockedZ: false,
    });
    creature([0.7, 64, 0.8]);
    expect(body.push).toEqual(near(0, 0, -1.5));
  });
});

describe('handles', () => {
  test('are one to a body, listed in the order of the arrays', () => {
    const { world, player, creature } = setUp();
    const [first, second, third] = [player([0, 64, 0]), creature([1, 64, 0]), creature([2, 64, 0])];
    expect([first instanceof Player, second instanceof Creature, third instanceof Body]).not.toContain(false);
    world.remove(first);
    expect([world.bodies.map(({ id }) => id), world.bodyCount, world.body(1)]).toEqual([
      [3, 2],
      2,
      undefined,
    ]);
    expect(world.bodies[0]).toBe(third);
    expect(world.body(2)).toBe(second);
    expect(third.position.x).toBe(2);
  });

  test('of a removed body throw, and never reach a successor', () => {
    const { world, creature } = setUp();
    const gone = creature([0, 64, 0]);
    world.remove(gone);
    const successors = [creature([1, 64, 0]), creature([2, 64, 0], { id: gone.id })];
    const uses = [
      () => gone.position,
      () => (gone.yaw = 1),
      () => gone.steer(),
      () => gone.unstick(),
      () => world.remove(gone),
    ];
    for (const use of uses) expect(use).toThrow(/Body 1 was removed/);
    expect([gone, ...successors].map(({ removed }) => removed)).toEqual([true, false, false]);
  });

  test('follow their body through restores, also when its id was given out again', () => {
    const { world, player, creature } = setUp();
    const old = player([0, 64, 0]);
    const early = world.snapshot();
    const added = creature([1, 64, 0]);
    world.remove(old);
    const late = world.snapshot();
    world.restore(early);
    expect([old.removed, added.removed, world.bodies.length]).toEqual([false, true, 1]);
    expect(world.body(1)).toBe(old);
    const namesake = creature([2, 64, 0]);
    expect([namesake.id, added.removed]).toEqual([added.id, true]);
    world.restore(late);
    expect([old.removed, namesake.removed, added.position.x]).toEqual([true, true, 1]);
    expect(world.bodies[0]).toBe(added);
  });

  test("do not pass for another world's body of the other kind", () => {
    const [here, there] = [setUp(), setUp()];
    const player = here.player([0, 64, 0]);
    there.creature([0, 64, 0]);
    here.world.restore(there.world.snapshot());
    expect([player.removed, here.world.body(1).kind]).toEqual([true, 'creature']);
  });
});

describe('a world', () => {
  test('that is disposed of says so, and a second time does no harm', () => {
    const { world, player } = setUp();
    const body = player([0, 64, 0]);
    world.dispose();
    const successor = setUp().player([5, 64, 0]);
    world.dispose();
    const uses = [
      () => world.step(),
      () => world.bodies,
      () => world.body(1),
      () => world.snapshot(),
      () => world.save(),
    ];
    for (const use of [...uses, () => body.position]) expect(use).toThrow(/disposed/);
    expect([world.disposed, body.removed, successor.position.x]).toEqual([true, true, 5]);
  });

  test('gives back all its memory: 1,000 of them need no more than ten', () => {
    const probe = owned(new World());
    const sizes = Array.from({ length: 1000 }, () => {
      const world = new World();
      world.fill(at(0, 0, 0), at(63, 0, 63), world.defineBlock({ name: 'stone' }));
      world.addPlayer({ position: at(1, 1, 1) });
      world.restore(world.snapshot());
      World.load(world.save()).dispose();
      world.dispose();
      return probe.withArrays(({ id }) => id.buffer.byteLength);
    });
    expect(sizes[999]).toBe(sizes[10]);
  });
});

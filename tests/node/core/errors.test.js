// What an error says, and that the world is whole afterwards.
import { limits, World } from 'voxstep';
import { expect, test } from 'vitest';
import { at, near, setUp } from './support.js';

const point = at(0, 70, 0);
const routeOf = (changes) => ({ points: [point], speed: 1, ...changes });

function stable() {
  const scene = setUp();
  const [horse, rider] = [scene.creature([0, 64, 0]), scene.player([0, 64, 0])];
  const deck = scene.platform([9, 70, 0], [1, 1, 1], { route: routeOf() });
  const shot = scene.arrow([0, 80, 0], [1, 0, 0]);
  const gone = scene.creature([5, 64, 5]);
  rider.mount(horse);
  scene.world.remove(gone);
  return { ...scene, horse, rider, deck, shot, gone };
}

test.each([
  [({ horse }) => horse.mount(horse), /cannot ride itself/, 'VXS_CIRCLE_OF_RIDERS'],
  [({ horse, rider }) => horse.mount(rider), /or a body that rides it/, 'VXS_CIRCLE_OF_RIDERS'],
  [({ deck, horse }) => deck.mount(horse), /a platform cannot ride/, 'VXS_BAD_MOUNT'],
  [({ rider, deck }) => rider.mount(deck, { steers: true }), /or be steered/, 'VXS_BAD_MOUNT'],
  [({ rider, shot }) => rider.mount(shot), /a projectile cannot be ridden/, 'VXS_BAD_MOUNT'],
  [({ rider, gone }) => rider.mount(gone), /Body 5 was removed/],
  [({ rider }) => rider.mount(stable().horse), /vehicle must be a body of this world/],
  [({ rider, deck }) => rider.mount(deck, { seat: at(0, 65, 0) }), /seat\.y must be from -64 to 64/],
  [({ arrow, gone }) => arrow([0, 0, 0], [0, 0, 0], { owner: gone }), /Body 5 was removed/],
  [({ shot }) => (shot.owner = 1), /owner must be a body of this world/],
  [({ shot }) => (shot.pose = 'lying'), /pose/, 'VXS_BAD_CHOICE'],
  [({ deck }) => (deck.route = routeOf({ points: [] })), /route\.points must be an array of 1 to 64/],
  [({ deck }) => (deck.route = routeOf({ points: Array(65).fill(point) })), /not an array of 65/],
  [({ deck }) => (deck.route = routeOf({ points: [point, [1, 2, 3]] })), /route\.points\[1\]/],
  [({ deck }) => (deck.route = routeOf({ points: [at(4e7, 0, 0)] })), /x and z from/, 'VXS_BAD_POSITION'],
  [({ deck }) => (deck.route = routeOf({ speed: 0 })), /a speed above 0/, 'VXS_BAD_ROUTE'],
  [({ deck }) => (deck.route = routeOf({ wait: -1 })), /a wait/, 'VXS_BAD_ROUTE'],
  [({ deck }) => (deck.block = 999), /block id must be 0 \(air\) or come from defineBlock/],
  [({ deck }) => deck.applyImpulse(point), /not of the kind/, 'VXS_WRONG_KIND'],
  [({ platform }) => platform([0, 0, 0], [1, 1, 17]), /size\.z must be from 0.01 to 16/],
  [({ platform }) => platform([0, 0, 0], [0, 1, 1]), /size\.x must be from 0.01 to 16/],
  [({ platform }) => platform([4e7, 0, 0], [1, 1, 1]), /position must/, 'VXS_BAD_POSITION'],
  [({ platform }) => platform([0, 0, 0], [1, 1, 1], { block: 999 }), /block id/, 'VXS_UNKNOWN_BLOCK'],
  [
    ({ platform }) => platform([0, 0, 0], [1, 1, 1], { route: routeOf({ speed: 1001 }) }),
    /speed/,
    'VXS_BAD_ROUTE',
  ],
  [({ rider }) => rider.setRules({ gravity: 1, tickRate: 60 }), /belong to the world/, 'VXS_WORLD_RULE'],
  [
    ({ player }) => player([0, 0, 0], { rules: { tickDuration: 0.1 } }),
    /belong to the world/,
    'VXS_WORLD_RULE',
  ],
  [({ rider }) => rider.setRules({ airJumps: 1.5 }), /rules\.airJumps must be an integer/],
  [({ rider }) => rider.resize({ width: 0 }), /width must be from 0.01 to 16/, 'VXS_BAD_WIDTH'],
  [({ rider }) => (rider.mass = 0), /mass must be from 0.001 to 1000000/],
  [({ rider }) => (rider.groups = 2 ** 32), /groups must be an integer/],
  [({ rider }) => (rider.data = Array(17).fill(0)), /data must be an array of at most 16 numbers/],
  [({ rider }) => (rider.data = [1, NaN]), /data\[1\] must be a finite number/],
  [({ rider }) => (rider.data = 'abc'), /data must be an array/],
  [({ rider }) => (rider.data = { health: 1 }), /data must be an array/],
  [({ rider }) => rider.teleport(at(4e7, 0, 0)), /position must/, 'VXS_BAD_POSITION'],
  [({ world }) => world.defineBlock({ bounce: 1.1 }), /bounce must be from 0 to 1/],
  [({ world }) => world.defineBlock({ flow: at(0, 1001, 0) }), /flow\.y must be from -1000 to 1000/],
  [({ world }) => world.bodiesNear(point, -1), /radius must be from 0/, 'VXS_BAD_RADIUS'],
  [
    ({ world }) => world.bodiesIn({ min: point, max: at(0, 0, 0) }),
    /min must not be above max/,
    'VXS_BAD_CORNERS',
  ],
  [({ world }) => world.canPlace(point, 999), /block id/, 'VXS_UNKNOWN_BLOCK'],
  [({ world }) => world.getBlock(at(0, 64.5, 0)), /pos\.y must be an integer.*not 64\.5.*blockContaining/],
  [({ world }) => world.canPlace(at(0.5, 64, 0), 1), /cell\.x must be an integer.*blockContaining/],
  [({ world }) => world.setBlock(at(0, -1, 0), 1), /0 to 255/, 'VXS_OUTSIDE_WORLD'],
  [({ world }) => world.fill(at(0, -1, 0), point, 1), /0 to 255/, 'VXS_OUTSIDE_WORLD'],
  [({ world }) => world.restore(world.save()), /a save, which World\.load opens/, 'VXS_FOREIGN_DATA'],
  [({ world }) => World.load(world.snapshot()), /a snapshot, which world\.restore takes/, 'VXS_FOREIGN_DATA'],
])('refusal %#: $1', (act, message, code) => {
  const scene = stable();
  const before = scene.world.save();
  expect(() => act(scene)).toThrow(message);
  if (code) expect(() => act(scene)).toThrow(expect.objectContaining({ code }));
  expect(Buffer.compare(scene.world.save(), before)).toBe(0);
});

test('when ids run out the error says so, and an unused one can still be given', () => {
  const { player } = setUp();
  player([0, 64, 0], { id: 2 ** 32 - 2 });
  expect(() => player([0, 64, 0])).toThrow(/given out its last body id/);
  expect(player([0, 64, 0], { id: 5 }).id).toBe(5);
});

test('riders stack 8 high, and no higher from either end', () => {
  const { world, creature } = setUp();
  const [spare, ...stack] = Array.from({ length: 10 }, () => creature([0, 64, 0], { height: 1 }));
  stack.slice(1).forEach((body, i) => body.mount(stack[i]));
  expect(() => spare.mount(stack.at(-1))).toThrow(/at most 8 high/);
  expect(() => stack[0].mount(spare)).toThrow(/at most 8 high/);
  expect(() => stack[0].mount(stack.at(-1))).toThrow(/a body that rides it/);
  world.remove(spare);
  world.step(5);
  expect(stack.at(-1).position).toEqual(near(0, 72, 0));
});

test('4,096 platforms fit, and one more is refused', () => {
  const { world, platform, player } = setUp();
  const add = (i) => platform([3 * (i % 64), 300, 3 * (i >> 6)], [2, 1, 2], { velocity: at(0, 1, 0) });
  for (let i = 0; i < limits.maxPlatforms; i++) add(i);
  expect(() => add(0)).toThrow(/at most 4096 platforms/);
  const body = player([189, 301, 189]);
  world.step(20);
  expect([body.position, body.ground.platform.id]).toEqual([near(189, 302, 189), 4096]);
});

test.each([
  [at(30_000_000, 300, 0), at(1000, 0, 0), at(30_000_015.5, 300, 0)],
  [at(0, -200, 0), at(0, -1000, 0), at(0, -256, 0)],
])('a platform that reaches the bounds from %o stops there, with what it carries', (from, velocity, end) => {
  const { world } = setUp();
  const deck = world.addPlatform({ position: from, size: at(4, 1, 4), velocity });
  const body = world.addPlayer({ position: { ...from, y: from.y + 1 }, onGround: true });
  world.step(20);
  expect([deck.position, deck.velocity]).toEqual([end, at(0, 0, 0)]);
  expect([body.position, body.onGround]).toEqual([near(end.x, end.y + 1, 0), true]);
});

test('the built package keeps the names of its classes, which errors and debuggers show', async () => {
  const built = await import('../../../dist/index.js');
  await built.init();
  const world = new built.World();
  const body = world.addPlayer({ position: point });
  const names = ['World', 'Player', 'Creature', 'Platform'];
  expect(names.map((name) => built[name].name)).toEqual(names);
  expect(() => (world.tick = 1)).toThrow(/#<World>/);
  expect(() => (world.minY = 1)).toThrow(/#<[A-Z][a-z]{3,}/);
  expect(() => (body.width = 1)).toThrow(/#<(Body|Player)/);
  world.dispose();
});

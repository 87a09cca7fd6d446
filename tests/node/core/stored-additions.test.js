import { readFileSync } from 'node:fs';
import { defaultRules, World } from 'voxstep';
import { describe, expect, test } from 'vitest';
import { at, eventsOf, owned, setUp } from './support.js';

const fixture = (name) => readFileSync(new URL(`../../fixtures/core/${name}.bin`, import.meta.url));
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const stored = (world) => [world.hash(), hex(world.snapshot()), hex(world.save())];

function pair() {
  const scene = setUp();
  const [hero, cow] = [scene.player([0, 64, 0]), scene.creature([0.3, 64, 0.1])];
  hero.steer({ forward: 1, yaw: 80 });
  return { ...scene, hero, cow };
}

const lift = { points: [at(3, 64, 0), at(-3, 66, 0)], speed: 4, wait: 0.3 };
const addedRules = Object.keys(defaultRules).slice(Object.keys(defaultRules).indexOf('airJumps'));

const ofBodies = {
  'own constants': ({ hero }) => hero.setRules({ walkSpeed: 2 }),
  "an own constant that equals the world's": ({ hero }) => hero.setRules({ walkSpeed: 4.3 }),
  "a player's size": ({ hero }) => hero.resize({ width: 1 }),
  mass: ({ cow }) => (cow.mass = 9),
  groups: ({ cow }) => (cow.groups = 2),
  pushedBy: ({ cow }) => (cow.pushedBy = 2),
  data: ({ cow }) => (cow.data = [0]),
  reportsEvents: ({ hero }) => (hero.reportsEvents = true),
  'an impulse': ({ cow }) => cow.applyImpulse(at(0, 9, 8)),
  'a teleport': ({ cow }) => cow.teleport(cow.position),
  crawling: ({ hero }) => hero.steer({ ...hero.controls, crawl: true }),
  pitch: ({ hero }) => hero.steer({ ...hero.controls, pitch: 5 }),
  actions: ({ hero }) => hero.steer({ ...hero.controls, actions: 1 }),
  riding: ({ hero, cow }) => hero.mount(cow, { steers: true }),
  'a platform': ({ platform }) => platform([0, 62.5, 0], [8, 1, 8], { route: lift, block: 2 }),
  'a projectile': ({ arrow, hero }) => arrow([0, 65, 0], [3, 0, 0], { owner: hero, rules: {} }),
};

const ofWorlds = {
  ...Object.fromEntries(
    addedRules.map((name) => [
      name,
      ({ world }) => world.setRules({ [name]: defaultRules[name] === 1 ? 0 : 1 }),
    ]),
  ),
  ...Object.fromEntries(
    Object.entries({ bounce: 0.5, flow: at(0, 0, 1), trigger: true }).map(([name, value]) => [
      name,
      ({ world }) => world.fill(at(-9, 63, -9), at(9, 63, 9), world.defineBlock({ [name]: value })),
    ]),
  ),
};

test.each(Object.entries({ ...ofBodies, ...ofWorlds }))(
  '%s is in the hash, and goes on alike after a load',
  (name, use) => {
    const [scene, plain] = [pair(), pair()];
    if (name in ofWorlds && !(name in defaultRules))
      plain.world.fill(at(-9, 63, -9), at(9, 63, 9), plain.world.defineBlock());
    use(scene);
    const { world } = scene;
    expect(world.hash()).not.toBe(plain.world.hash());
    for (let round = 0; round < 4; round++) {
      const loaded = owned(World.load(world.save()));
      expect([loaded.hash(), loaded.rules, loaded.blocks]).toEqual([world.hash(), world.rules, world.blocks]);
      expect(eventsOf(loaded, 7)).toEqual(eventsOf(world, 7));
      expect(loaded.hash()).toBe(world.hash());
    }
  },
);

test.each(Object.entries(ofBodies))('%s rolls back, and forwards again', (_, use) => {
  const scene = pair();
  const { world } = scene;
  const [before, plainHash] = [world.snapshot(), world.hash()];
  use(scene);
  world.step(3);
  const after = world.snapshot();
  world.step(30);
  const hash = world.hash();
  world.restore(before);
  expect(world.hash()).toBe(plainHash);
  world.restore(after);
  world.step(30);
  expect(world.hash()).toBe(hash);
});

test.each([
  [
    'constants at their defaults',
    ({ world }) => world.setRules(Object.fromEntries(addedRules.map((name) => [name, defaultRules[name]]))),
  ],
  ['a constant set back', ({ world }) => [1, -0].forEach((buoyancy) => world.setRules({ buoyancy }))],
  ['own constants that were reset', ({ hero }) => (hero.setRules({ playerWidth: 2 }), hero.resetRules())],
  ['no own constants', ({ hero }) => hero.setRules({})],
  ['a mass set back', ({ cow }) => [5, 1].forEach((mass) => (cow.mass = mass))],
  [
    'groups set back',
    ({ cow }) =>
      [
        { groups: 6, pushedBy: 0 },
        { groups: 1, pushedBy: ~0 },
      ].forEach((each) => Object.assign(cow, each)),
  ],
  ['data that was emptied', ({ cow }) => [[1, 2], []].forEach((data) => (cow.data = data))],
  ['an impulse of nothing', ({ cow }) => cow.applyImpulse(at(0, 0, 0))],
  ['a dismount without a vehicle', ({ hero }) => hero.dismount()],
  ['queries', ({ world, hero }) => [world.bodiesNear(at(0, 64, 0), 9), hero.ground, world.events]],
])('%s: no hash and no stored byte changes', (_, change) => {
  const [scene, plain] = [pair(), pair()];
  change(scene);
  for (const ticks of [0, 20]) {
    for (const { world } of [scene, plain]) world.step(ticks);
    expect(stored(scene.world)).toEqual(stored(plain.world));
  }
});

test('what was used for a while and then switched off leaves no trace', () => {
  const [scene, plain] = [pair(), pair()];
  scene.hero.reportsEvents = true;
  scene.hero.steer({ ...scene.hero.controls, pitch: 9, actions: 3 });
  scene.world.setRules({ airJumps: 2, jumpGrace: 1, sneakHeight: 1 });
  for (const { world } of [scene, plain]) world.step(2);
  scene.hero.reportsEvents = false;
  scene.hero.steer(plain.hero.controls);
  scene.world.setRules(defaultRules);
  // The touch that was reported is still owed its part.
  for (const { world } of [scene, plain]) world.step();
  expect(stored(scene.world)).toEqual(stored(plain.world));
});

test('additions given at their defaults store as none', () => {
  const worlds = [false, true].map((explicit) => {
    const { world, player } = setUp();
    world.defineBlock(explicit ? { bounce: 0, flow: at(0, -0, 0), trigger: false } : {});
    player(
      [0, 64, 0],
      explicit && { rules: {}, mass: 1, groups: 1, pushedBy: -1, data: [], reportsEvents: false },
    );
    return stored(world);
  });
  expect(worlds[1]).toEqual(worlds[0]);
});

test('version 2 of a save and of a snapshot open', () => {
  const loaded = owned(World.load(fixture('save-v2')));
  const restored = owned(new World());
  restored.restore(fixture('snapshot-v2'));
  expect([loaded.hash(), loaded.rules.airJumps, loaded.blocks[1].flow.z]).toEqual([
    '657366615ce0920c',
    2,
    -2,
  ]);
  for (const { bodies } of [loaded, restored]) {
    const rider = bodies.find(({ vehicle }) => vehicle);
    expect([rider.data[1], rider.ownRules.gravity]).toEqual([-0.5, 9]);
    expect(bodies.find(({ kind }) => kind === 'platform').route.wait).toBe(0.25);
    expect(bodies.find(({ locomotion }) => locomotion === 'projectile').owner).toBe(rider);
  }
});

describe('a save with a right checksum and an invalid value', () => {
  const word = (value) => BigInt.asUintN(64, value);
  const GOLDEN = 0x9e3779b97f4a7c15n;

  /** Writes the checksum, as store/stream.c works it out. */
  function seal(bytes) {
    const size = bytes.length - 24;
    const padded = Buffer.concat([bytes.subarray(24), Buffer.alloc(32 - (size % 32))]);
    const lanes = [0n, 1n, 2n, 3n];
    for (let i = 0; i < padded.length / 8; i++) {
      const state = word((lanes[i % 4] ^ padded.readBigUInt64LE(8 * i)) * GOLDEN);
      lanes[i % 4] = word(state << 29n) | (state >> 35n);
    }
    const digest = lanes.reduce((sum, lane) => {
      let value = word(sum + lane);
      value = word((value ^ (value >> 32n)) * GOLDEN);
      value = word((value ^ (value >> 29n)) * 0xbf58476d1ce4e5b9n);
      return value ^ (value >> 32n);
    }, BigInt(size));
    bytes.writeBigUInt64LE(digest, 16);
    return bytes;
  }

  const mark = 0.123456;
  const marked = at(mark, 1, 1);
  const size = at(1, 1, 1);

  test.each([
    ['a constant', ({ world }) => world.setRules({ gravity: mark })],
    ['a constant', ({ world }) => world.setRules({ buoyancy: mark })],
    ['a block property', ({ world }) => world.defineBlock({ slipperiness: mark })],
    ['boxes', ({ world }) => world.defineBlock({ boxes: [[0, 0, 0, 1, mark, 1]] })],
    ['a block property', ({ world }) => world.defineBlock({ bounce: mark })],
    ['position', ({ cow }) => (cow.position = marked)],
    ['velocity', ({ world }) => world.withArrays(({ velocity }) => (velocity[1] = mark))],
    ['yaw', ({ cow }) => (cow.yaw = mark)],
    ['wish', ({ cow }) => cow.steer({ wish: marked })],
    ['speed', ({ cow }) => cow.steer({ speed: mark })],
    ['slideDrag', ({ cow }) => cow.steer({ slideDrag: mark })],
    ['width', ({ cow }) => cow.resize({ width: mark })],
    ['height', ({ cow }) => cow.resize({ height: mark })],
    ['value of a body', ({ cow }) => (cow.mass = mark)],
    ['a constant', ({ cow }) => cow.setRules({ walkSpeed: mark })],
    [
      'value of a body',
      ({ world }) => world.addPlatform({ position: size, size, route: { points: [marked], speed: 1 } }),
    ],
  ])('names %s', (name, change) => {
    const scene = pair();
    change(scene);
    const bytes = Buffer.from(scene.world.save());
    expect(hex(seal(Buffer.from(bytes)))).toBe(hex(bytes));
    bytes.writeDoubleLE(NaN, bytes.indexOf(new Uint8Array(Float64Array.of(mark).buffer)));
    const message = expect.stringMatching(`cannot have: .*${name}`);
    expect(() => World.load(seal(bytes))).toThrow(
      expect.objectContaining({ code: 'VXS_INVALID_DATA', message }),
    );
  });
});

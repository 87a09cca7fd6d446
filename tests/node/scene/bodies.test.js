// What scenes say about a body's own values, platforms, riders and projectiles, and the actions on them.
import { describe, expect, test } from 'vitest';
import { defaultRules } from 'voxstep';
import { checkScene, creatureTypes, sceneSchema } from 'voxstep/scene';
import { load, onFloor, open, reopened } from './support.js';

const lift = {
  name: 'lift',
  at: [5.5, 1, 0.5],
  size: [2, 0.5, 2],
  block: 'slime',
  route: {
    points: [
      [5.5, 5, 0.5],
      [5.5, 1, 0.5],
    ],
    speed: 2,
    wait: 1,
  },
};
const horse = { type: 'horse', name: 'Ash', at: [-4.5, 1, 0.5] };
const target = (type) => ({ type, at: [0.5, 1, -4.5], behaviour: 'idle' });

describe('a scene gives', () => {
  test("bodies their own values, over those of a creature's type", () => {
    const values = { mass: 3, groups: 2, pushedBy: ~2, data: [1, 2.5], reportsEvents: true };
    const { player, creatures } = load(
      onFloor({
        player: { at: [0.5, 1, 0.5], rules: { airJumps: 2 }, ...values },
        creatures: [{ ...horse, rules: { walkSpeed: 2 }, ...values }, target('golem')],
      }),
    );
    for (const body of [player, creatures[0]])
      for (const [name, value] of Object.entries({ ...values, pushedBy: ~2 >>> 0 }))
        expect(body[name]).toEqual(value);
    expect(player.ownRules).toEqual({ airJumps: 2 });
    expect(creatures[0].ownRules).toEqual({ ...creatureTypes.horse.rules, walkSpeed: 2 });
    expect(creatures[1].mass).toBe(creatureTypes.golem.mass);
  });

  test('blocks a bounce, a flow and a trigger', () => {
    const blocks = {
      own: { bounce: 0.5, flow: [1, 2, 3], trigger: true },
      fast: { like: 'belt_east', bounce: 1 },
    };
    const defined = (name) => load(onFloor({ blocks })).world.blocks.find((block) => block.name === name);
    expect(defined('own')).toMatchObject({ bounce: 0.5, flow: { x: 1, y: 2, z: 3 }, trigger: true });
    expect(defined('fast')).toMatchObject({ bounce: 1, flow: { x: 3, y: 0, z: 0 } });
  });

  test('a platform that carries the player from the first tick, after its delay', () => {
    const platforms = [{ ...lift, block: 'planks', route: { ...lift.route, delay: 0.5 } }];
    const run = load(onFloor({ platforms, player: { at: [5.5, 1.5, 0.5] } }));
    expect(run.player.onGround).toBe(true);
    run.step(30);
    expect(run.player.position.y).toBeCloseTo(3.5);
  });

  test('riders their vehicles, and a projectile its owner', () => {
    const { player, creatures, world } = load(
      onFloor({
        player: { at: [0.5, 1, 0.5], rides: { vehicle: 'Ash' } },
        platforms: [lift],
        creatures: [
          { ...target('chicken'), rides: { vehicle: 'player' } },
          { ...target('pig'), rides: { vehicle: 'lift', seat: [0.5, 0.5, 0] } },
          { ...target('arrow'), owner: 'Ash' },
          horse,
        ],
      }),
    );
    const [chicken, pig, arrow, ash] = creatures;
    expect([player.vehicle, chicken.vehicle, pig.vehicle, arrow.owner].map(({ id }) => id)).toEqual(
      [ash, player, world.bodies[1], ash].map(({ id }) => id),
    );
    expect([player.steers, chicken.steers, player.seat.y, pig.position.x]).toEqual([true, false, 1.15, 6]);
  });

  test('the schema every constant of the core', () => {
    const { rules, player } = sceneSchema().properties;
    expect(Object.keys(rules.properties)).toEqual(Object.keys(defaultRules));
    expect(Object.keys(player.properties.rules.properties)).toEqual(Object.keys(defaultRules).slice(2));
    expect(rules.properties.airJumps.type).toBe('integer');
  });
});

const rider = (name, vehicle) => ({ ...target('pig'), name, rides: { vehicle } });

test.each([
  [{ creatures: [rider('a', 'b'), rider('b', 'a')] }, /creatures\[0\]\.rides.*circle/],
  [{ creatures: [rider('a', 'nobody')] }, /"nobody" is that of no creature/],
  [{ creatures: [horse, horse, rider('a', 'Ash')] }, /several bodies/],
  [{ creatures: [horse, { ...rider('a', 'Ash'), count: 2 }] }, /a group has no "rides"/],
  [{ creatures: [{ ...target('arrow'), name: 'b' }, rider('a', 'b')] }, /projectile cannot be ridden/],
  [
    { creatures: [{ ...horse, name: '9' }, ...[...'012345678'].map((n) => rider(n, `${+n + 1}`))] },
    /more than 8/,
  ],
  [{ platforms: [lift], player: { rides: { vehicle: 'lift', steers: true } } }, /cannot be steered/],
  [{ platforms: [{ ...lift, route: { points: [], speed: 1 } }] }, /at least one point/],
  [{ platforms: [{ ...lift, velocity: [1, 0, 0] }] }, /not both/],
  [{ platforms: [{ ...lift, size: [17, 1, 1] }] }, /platforms\[0\].*at most 16 m/],
  [{ platforms: [{ ...lift, at: [0, -400, 0] }] }, /platforms\[0\].*under the world/],
  [{ script: [{ mount: 'Ash' }] }, /script\[0\]\.mount.*no creature/],
  [{ player: { rules: { tickRate: 60 } } }, /"tickRate" is the same for all bodies/],
  [{ rules: { airJumps: 1.5 } }, /whole number/],
])('a fault is named: %#', (scene, message) => expect(() => checkScene(scene)).toThrow(message));

describe('an arrow', () => {
  function knocked(type) {
    const run = load(onFloor({ creatures: [target(type)] }));
    const [body] = run.creatures;
    run.apply({ type: 'shoot', id: 1, yaw: 0, pitch: -9 });
    run.step(60);
    expect(run.creatures.map(({ id }) => id)).toEqual([body.id]);
    return -4.5 - body.position.z;
  }

  test('knocks back what it hits, by its mass, and is gone', () => {
    expect(knocked('villager')).toBeGreaterThan(1.5);
    expect(knocked('chicken')).toBeGreaterThan(1.5 * knocked('villager'));
    expect(knocked('golem')).toBeLessThan(0.3);
  });

  test('stays in a block until 32 newer ones have been shot', () => {
    const run = load(onFloor());
    for (let i = 0; i < 40; i++) {
      run.apply({ type: 'shoot', id: 1, yaw: 9 * i, pitch: -30 });
      run.step();
    }
    expect(run.creatures.map(({ id }) => id).sort((a, b) => a - b)).toEqual(
      Array.from({ length: 32 }, (_, i) => 10 + i),
    );
  });
});

test('a ridden horse goes where its rider steers, at its own speed, and stands when the rider does', () => {
  const run = load(onFloor({ creatures: [horse] }));
  run.apply({ type: 'mount', id: 1, vehicle: 2 });
  run.step(30, { forward: 1, yaw: 90 });
  expect(20 * run.player.lastMove.applied.x).toBeCloseTo(creatureTypes.horse.rules.walkSpeed);
  run.step(10, { yaw: 90 });
  const { position } = run.player;
  run.step(200, { yaw: 90 });
  expect(run.player.position).toEqual(position);
  run.apply({ type: 'teleport', id: 1, to: [0.5, 1, 9.5] });
  run.step();
  expect([run.player.vehicle, run.player.position.z]).toEqual([null, 9.5]);
});

describe('a session', () => {
  const scene = onFloor({ platforms: [lift], creatures: [horse, target('zombie')] });
  const [liftId, horseId] = [2, 3];
  const actions = [
    { type: 'mount', id: 1, vehicle: horseId },
    { type: 'mount', id: 1, vehicle: liftId },
    { type: 'dismount', id: 1 },
    { type: 'setBodyRules', id: 1, rules: { walkSpeed: 9, playerHeight: 1 } },
    { type: 'setBodyRules', id: horseId, rules: { walkSpeed: 1, gravity: 5 } },
    { type: 'resetBodyRules', id: horseId },
    { type: 'setBody', id: horseId, mass: 9, data: [4] },
    {
      type: 'addPlatform',
      platform: { at: [0, 6, 9], size: [1, 1, 3], block: 'belt_west', velocity: [1, 0, 0] },
    },
    { type: 'remove', id: liftId },
    { type: 'shoot', id: 1, yaw: 0, pitch: 0 },
  ];
  const stateOf = ({ world }) =>
    world.bodies
      .map((body) => [
        body.id,
        body.ownRules,
        body.mass,
        body.data,
        body.vehicle?.id,
        body.seat,
        body.route,
        body.block,
      ])
      .sort(([a], [b]) => a - b);

  test('undoes and redoes each action', () => {
    const session = open(scene);
    for (const action of actions) {
      const before = stateOf(session);
      expect(session.apply(action), action.type).toBe(true);
      const after = stateOf(session);
      expect(after).not.toEqual(before);
      session.undo();
      expect(stateOf(session), action.type).toEqual(before);
      session.redo();
      expect(stateOf(session), action.type).toEqual(after);
    }
    expect(session.world.body(horseId).ownRules).toEqual(creatureTypes.horse.rules);
  });

  test('takes no rider onto itself, its own rider or a body that is gone', () => {
    const session = open(scene);
    session.apply(actions[0]);
    for (const [id, vehicle] of [
      [1, 1],
      [horseId, 1],
      [1, 99],
      [liftId, 1],
      [1, horseId],
    ])
      expect(session.apply({ type: 'mount', id, vehicle })).toBe(false);
  });

  test('replays them, with crawling and actions, from any start and after any seek', () => {
    const session = open(scene);
    const hashes = [];
    for (const [i, action] of actions.entries()) {
      session.apply(action);
      for (let tick = 0; tick < 15; tick++) {
        hashes.push(session.world.hash());
        session.step({ forward: 0.3, yaw: 40 * i, pitch: 20, crawl: i % 2 === 1, actions: i % 3 ? ~i : 0 });
      }
    }
    expect(session.player.controls).toMatchObject({ crawl: true, pitch: 0 });
    for (const history of [Infinity, 100, 50, 0]) {
      const replay = session.toReplay(history);
      expect(reopened(replay).world.hash()).toBe(replay.hash);
    }
    for (const tick of [141, 120, 149, 133]) {
      session.seek(tick);
      expect(session.world.hash()).toBe(hashes[tick]);
    }
    expect(session.player.controls.actions).toBe(~8 >>> 0);
  });
});

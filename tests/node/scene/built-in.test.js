import { describe, expect, test } from 'vitest';
import { builtInScenes } from 'voxstep/scene';
import { distanceAlongGround, load } from './support.js';

const stateOf = ({ position, lastMove, onGround, inWater, climbing, flying, slowed }) => ({
  ...position,
  speed: 20 * Math.hypot(lastMove.applied.x, lastMove.applied.z),
  rise: 20 * lastMove.applied.y,
  ...{ onGround, inWater, climbing, flying, slowed },
});

/** Plays a script once through, and gives the player's state, controls and company at each tick. */
function watch(name) {
  const run = load({ ...builtInScenes[name], loop: false });
  const few = run.creatures.slice(0, 40);
  const ticks = [];
  while (run.scriptRunning) {
    const { caption } = run;
    run.step();
    const others = few.map((each) => ({
      ...stateOf(each),
      push: each.push,
      type: run.entryOf(each.id).type,
    }));
    ticks.push({
      ...stateOf(run.player),
      caption,
      height: run.player.height,
      rides: run.player.vehicle !== null,
      bodies: run.world.bodyCount,
      controls: run.player.controls,
      push: run.player.push,
      others,
    });
  }
  const during = (words) => {
    const part = ticks.filter(({ caption }) => caption?.includes(words));
    expect(part.length, words).toBeGreaterThan(0);
    return part;
  };
  return { ticks, during };
}

const most = (ticks, pick) => Math.max(...ticks.map(pick));
const least = (ticks, pick) => Math.min(...ticks.map(pick));
const count = (ticks, holds) => ticks.filter(holds).length;
const isPushed = ({ push }) => push.x !== 0 || push.z !== 0;
const movesAt = (speed) => (tick) => Math.abs(tick.speed - speed) < 0.01;

describe('each script shows its one thing', () => {
  test('pen: the cow in the way is pushed aside, and the player gets in', () => {
    const { ticks } = watch('pen');
    expect(most(ticks, ({ others }) => distanceAlongGround(others[0], ticks[0].others[0]))).toBeGreaterThan(
      0.4,
    );
    expect(least(ticks, ({ z }) => z)).toBeLessThan(-1.5);
  });

  test('villager: he goes around a standing player, and a walking one gets past', () => {
    const { during } = watch('villager');
    const lead = (tick) => tick.others[0].x - tick.x;
    for (const part of [during('Stand still').slice(0, 110), during('Walk on')]) {
      expect(part.some((tick, i) => i > 0 && lead(tick) * lead(part[i - 1]) < 0)).toBe(true);
      expect(count(part, isPushed)).toBeGreaterThan(2);
    }
  });

  test('steps: three blocks up without a jump, then a block that needs one', () => {
    const { during } = watch('steps');
    expect(most(during('no jump'), ({ y }) => y)).toBe(3);
    expect(count(during('no jump'), ({ controls }) => controls.jump)).toBe(0);
    expect(during('stops you').at(-1)).toMatchObject({ y: 0, speed: 0 });
    expect(count(during('So jump'), ({ y, onGround }) => y === 1 && onGround)).toBeGreaterThan(5);
  });

  test('edges: sneaking leans past the end of the plank, and letting go drops into the pool', () => {
    const { during } = watch('edges');
    const sneaking = during('Sneaking').filter(({ controls }) => controls.sneak);
    expect(least(sneaking, ({ y }) => y)).toBe(2.5);
    expect(most(sneaking, ({ x }) => x)).toBeGreaterThan(2.2);
    expect(during('Let go').at(-1).inWater).toBe(true);
  });

  test('ladders: up, hold, slide, and down the vines', () => {
    const { during } = watch('ladders');
    expect(most(during('Press'), ({ y }) => y)).toBeGreaterThanOrEqual(5);
    expect(during('hold').at(-1)).toMatchObject({ climbing: true, rise: 0, onGround: false });
    expect(during('slide').at(-1).rise).toBeCloseTo(-2);
    expect(count(during('Vines'), ({ climbing }) => climbing)).toBeGreaterThan(30);
  });

  test('ice: the player, the cart and the items slide with nothing pressed', () => {
    const { ticks, during } = watch('ice');
    const sliding = during('still sliding');
    expect(sliding.at(-1).x - sliding[0].x).toBeGreaterThan(1.5);
    for (const i of [0, 1, 2]) expect(most(ticks, ({ others }) => others[i].x)).toBeGreaterThan(2);
  });

  test('mud: 40 % of the speed and a low jump; a quarter in cobwebs', () => {
    const { during } = watch('mud');
    expect(count(during('Mud'), movesAt(0.4 * 4.3))).toBeGreaterThan(15);
    expect(
      most(
        during('Mud').filter(({ x }) => x < -1.5),
        ({ y }) => y,
      ),
    ).toBeLessThan(0.4);
    expect(count(during('Cobwebs'), movesAt(0.25 * 4.3))).toBeGreaterThan(15);
  });

  test('water: sinking, a bank too high, a level bank, and slow lava', () => {
    const { ticks, during } = watch('water');
    expect(least(during('sink'), ({ y }) => y)).toBeLessThan(-1.5);
    expect(least(during('too high'), ({ z }) => z)).toBeCloseTo(-3.7);
    expect(count(during('level bank'), ({ x, y }) => x > 0 && y >= 0)).toBeGreaterThan(0);
    expect(count(during('Lava'), movesAt(0.45 * 2.2))).toBeGreaterThan(5);
    expect(count(ticks.at(-1).others, ({ inWater }) => inWater)).toBe(6);
  });

  test('bow: a fifth of the speed', () => {
    const { during } = watch('bow');
    expect(count(during('Walking'), movesAt(4.3))).toBeGreaterThan(30);
    expect(during('bow drawn').every(movesAt(0.2 * 4.3))).toBe(true);
  });

  test('flight: level through both hoops, and landing ends it', () => {
    const { during } = watch('flight');
    const level = during('no gravity');
    expect(least(level, ({ y }) => y)).toBeGreaterThanOrEqual(3);
    expect(level.at(-1).x).toBeGreaterThan(5);
    expect(during('landing').at(-1)).toMatchObject({ flying: false, onGround: true });
  });

  test('spider: both cross the wall that the player cannot', () => {
    const { ticks } = watch('spider');
    for (const i of [0, 1]) expect(most(ticks, ({ others }) => others[i].y)).toBeGreaterThanOrEqual(4);
    expect(least(ticks, ({ x }) => x)).toBeCloseTo(1.3);
  });

  test('bed: the sleeper stays under the player; the other is moved', () => {
    const { ticks } = watch('bed');
    const moved = (i) => most(ticks, ({ others }) => distanceAlongGround(others[i], ticks[0].others[i]));
    expect(least(ticks, (tick) => distanceAlongGround(tick, tick.others[0]))).toBeLessThan(0.3);
    expect(moved(0)).toBe(0);
    expect(moved(1)).toBeGreaterThan(0.25);
  });

  test('chase: they jump the crates and catch up', () => {
    const { ticks } = watch('chase');
    expect(
      count(ticks, ({ others }) => others.some(({ y, onGround }) => y === 1 && onGround)),
    ).toBeGreaterThan(0);
    expect(
      least(ticks, (tick) => least(tick.others, (other) => distanceAlongGround(tick, other))),
    ).toBeLessThan(1);
  });

  test('flyers: the hoverer pushes, fireflies do not, and none lands', () => {
    const { ticks, during } = watch('flyers');
    expect(count(during('Fireflies'), isPushed)).toBe(0);
    expect(count(during('hoverer'), isPushed)).toBeGreaterThan(2);
    expect(least(ticks.at(-1).others, ({ y }) => y)).toBeGreaterThan(0.2);
  });

  test('void: the missing chunk carries, and past it the player falls out of the world and comes back', () => {
    const { ticks, during } = watch('void');
    expect(during('Nothing is loaded').at(-1).x).toBeGreaterThan(4);
    expect(least(during('Nothing is loaded'), ({ y }) => y)).toBeGreaterThan(-0.1);
    expect(least(ticks, ({ y }) => y)).toBeLessThan(-32);
    expect(ticks.at(-1)).toMatchObject({ x: -8.5, onGround: true });
  });

  test('lifts: up, across and down with nothing pressed, and back at the start', () => {
    const { ticks, during } = watch('lifts');
    expect(during('lift carries')[49].y).toBeCloseTo(4);
    expect(during('Sideways')[45].x - during('Sideways')[0].x).toBeCloseTo(5, 0);
    expect(during('Going down').every(({ onGround }) => onGround)).toBe(true);
    expect(during('Going down').at(-1).y).toBeCloseTo(0.5);
    expect(distanceAlongGround(ticks.at(-1), ticks[0])).toBeLessThan(0.1);
  });

  test('trampolines: one jump gives several bounces, sneaking ends them, and slime bounces lower', () => {
    const { during } = watch('trampolines');
    const takeOffs = (part) => count(part, (tick, i) => i > 0 && tick.rise > 0 && part[i - 1].rise <= 0);
    expect(takeOffs(during('One jump'))).toBeGreaterThanOrEqual(3);
    expect(during('Sneak').at(-1)).toMatchObject({ y: 0, onGround: true });
    expect(takeOffs(during('Slime'))).toBeGreaterThanOrEqual(3);
    expect(most(during('Slime').slice(35), ({ y }) => y)).toBeLessThan(2);
  });

  test('river: the boats drift at the speed of the current, and the steered one is faster', () => {
    const { ticks, during } = watch('river');
    expect(ticks.every(({ rides }) => rides)).toBe(true);
    expect(during('current')[50].speed).toBeCloseTo(2.5, 1);
    expect(most(during('steer'), ({ speed }) => speed)).toBeGreaterThan(6);
    expect(most(ticks, ({ others }) => others[2].z)).toBeGreaterThan(1);
  });

  test('belts: the three speeds of its captions, and the crates go round', () => {
    const { ticks, during } = watch('belts');
    for (const speed of [3, 1.3, 7.3])
      expect(count(during(`: ${speed} m/s`), movesAt(speed))).toBeGreaterThan(15);
    expect(least(ticks.at(-1).others, ({ speed }) => speed)).toBeGreaterThan(2);
  });

  test('riding: the horse walks over the hay, jumps the fence, and is left', () => {
    const { ticks, during } = watch('riding');
    expect(most(during('walks up'), ({ others }) => others[0].y)).toBe(2);
    expect(count(during('walks up'), ({ controls }) => controls.jump)).toBe(0);
    expect(during('jumps').at(-1)).toMatchObject({ rides: true, x: expect.closeTo(-6.5, 0) });
    expect(ticks.at(-1)).toMatchObject({ rides: false, onGround: true });
  });

  test('archery: the chicken flies furthest, the golem least, and the last arrow stays', () => {
    const { ticks } = watch('archery');
    const [zombie, golem, chicken] = [0, 1, 2].map((i) =>
      most(ticks, ({ others }) => distanceAlongGround(others[i], ticks[0].others[i])),
    );
    expect([golem > 0.05 && golem < 0.3, zombie > 2, chicken > 1.5 * zombie]).toEqual([true, true, true]);
    expect(ticks.at(-1).bodies).toBe(ticks[0].bodies + 1);
  });

  test('crawling: the gap stops a walker, and a crawler stays down until past it', () => {
    const { during } = watch('crawling');
    expect(during('Too low').at(-1).x).toBeCloseTo(-2.3);
    expect(
      during('Let go')
        .filter(({ x }) => x < 3.2)
        .every(({ height }) => height === 0.6),
    ).toBe(true);
    expect(during('Let go').at(-1).height).toBe(1.8);
  });

  test('masses: each chicken gives way, and the golem stops the player', () => {
    const { ticks, during } = watch('masses');
    const moved = (i) => most(ticks, ({ others }) => distanceAlongGround(others[i], ticks[0].others[i]));
    for (const i of [0, 1, 2, 3, 4]) expect(moved(i)).toBeGreaterThan(0.2);
    expect(moved(5)).toBeLessThan(0.2);
    expect(during('golem').at(-1).speed).toBeLessThan(0.2);
  });

  test('horde: they keep apart at the shut gate, and file through the open one', () => {
    const { during } = watch('horde');
    const { others } = during('press on').at(-1);
    expect(most(others, ({ x }) => x)).toBeLessThan(0.4);
    const gaps = others.map((one) =>
      least(
        others.filter((other) => other !== one),
        (other) => distanceAlongGround(one, other),
      ),
    );
    expect(gaps.sort()[12]).toBeGreaterThan(0.7 * 0.6);
    expect(count(during('opens').at(-1).others, ({ x }) => x > 1)).toBeGreaterThan(15);
  });

  test('crowd: the player is jostled and gets through', () => {
    const run = load({ ...builtInScenes.crowd, loop: false });
    let pushes = 0;
    for (; run.scriptRunning; run.step()) pushes += isPushed(run.player);
    expect(pushes).toBeGreaterThan(10);
    expect(distanceAlongGround(run.player.position, { x: run.spawn[0], z: run.spawn[2] })).toBeLessThan(0.5);
    expect(run.crowd.max).toBe(20_000);
  });

  test('far: every slow step counts, and the flight is never stopped', () => {
    const { ticks, during } = watch('far');
    expect(during('slow step').at(-1).x - 29_000_000).toBeCloseTo(-1.5 + 2.5 * 1.3, 5);
    expect(most(ticks, ({ x }) => x) - 29_000_000).toBeGreaterThan(320);
  });
});

const small = Object.keys(builtInScenes).filter((name) => !builtInScenes[name].terrain);

test.each(small)('%s loops without anyone getting lost or stuck', (name) => {
  const scene = builtInScenes[name];
  const run = load(scene);
  const unvisited = () => scene.script.filter((step) => step.goTo);
  for (let round = 0; round < 3; round++) {
    let left = unvisited();
    for (let tick = 0; tick < 600; tick++) {
      run.step();
      left = left.filter(({ goTo: [x, z] }) => distanceAlongGround(run.player.position, { x, z }) > 0.3);
    }
    expect(left).toEqual([]);
  }
  expect(
    run.creatures.filter(({ position, box }) => position.y < -3 || run.world.overlapsBlocks(box)),
  ).toEqual([]);
});

test('the playground has every station, and walking ahead pushes a cow', () => {
  const run = load(builtInScenes.playground);
  const titles = run.signs.map(({ text }) => text.split('\n')[0]);
  for (const name of small.filter((name) => name !== 'harbour' && name !== 'maze'))
    expect(titles, name).toContain(
      name === 'void' ? 'The void' : builtInScenes[name].signs[0].text.split('\n')[0],
    );
  const [cow] = run.creatures;
  const before = cow.position;
  run.step(36, { forward: 1 });
  expect(distanceAlongGround(cow.position, before)).toBeGreaterThan(0.3);
});

// The scenes that every platform must agree on. They use only exact arithmetic, so their text never varies.
import { readFileSync } from 'node:fs';
import { Script } from './script.js';

const vectors = (name) => JSON.parse(readFileSync(new URL(`../vectors/${name}.json`, import.meta.url)));
const { blocks } = vectors('motion');

// Places in the list of rules.
const TICK_RATE = 0;
const GRAVITY = 7;

class Dice {
  #state;

  constructor(seed) {
    this.#state = seed;
  }

  between(min, max) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return min + (max - min) * (this.#state / 2 ** 32);
  }

  whole = (min, max) => Math.floor(this.between(min, max + 1));
  oneIn = (count) => this.whole(1, count) === 1;
  pick = (list) => list[this.whole(0, list.length - 1)];
}

const kinds = [
  {},
  { mode: 'mayFly' },
  { mode: 'noClip' },
  { width: 0.9, height: 1.4 },
  { width: 0.25, height: 0.25 },
  { width: 2.3, height: 2.9, pushable: false },
  { width: 0.5, height: 0.35, locomotion: 'swimmer' },
  { width: 0.7, height: 0.8, locomotion: 'hoverer' },
  { width: 0.2, height: 0.2, locomotion: 'flyer' },
  { width: 0.6, height: 1.8, pose: 'lying', yaw: 90 },
];
const walker = { width: 0.6, height: 1.8 };

/** A closed hall with its ground at y = 62, so that chunks end just above. */
class Hall {
  bodies = [];

  constructor({ seed, x = 0, z = 0, reach }) {
    Object.assign(this, { x, z, reach, dice: new Dice(seed), script: new Script(blocks) });
    this.script.fill([x - reach - 1, 56, z - reach - 1], [x + reach + 1, 72, z + reach + 1], 'stone');
    this.script.fill([x - reach, 62, z - reach], [x + reach, 71, z + reach], 'air');
  }

  cell(y, margin = 0) {
    const across = () => this.dice.whole(-this.reach, this.reach - margin);
    return [this.x + across(), y, this.z + across()];
  }

  scatter(names, count) {
    for (let i = 0; i < count; i++) {
      const min = this.cell(this.dice.whole(61, 62), 2);
      this.script.fill(
        min,
        min.map((value) => value + this.dice.whole(0, 2)),
        names[i % names.length],
      );
    }
  }

  spawn(kind) {
    const position = this.cell(66, 1).map((value) => value + this.dice.between(0.5, 1.5));
    const id = this.script.body({ ...kind, position });
    this.script.add('unstick', id);
    this.bodies.push(id);
  }

  steer(id) {
    const { dice } = this;
    const part = () => dice.between(-1, 1);
    const [jump, sneak, hold, keepsToEdges, climbsWalls, sprint, flying, usingItem] = [
      3, 5, 5, 5, 4, 3, 2, 6,
    ].map(dice.oneIn);
    const controls = {
      forward: dice.pick([1, 1, part()]),
      strafe: dice.pick([0, part()]),
      yaw: 720 * part(),
    };
    const steering = {
      wish: [part(), part(), part()],
      speed: dice.between(1, 8),
      slideDrag: dice.pick([-1, -1, 0.98, 1]),
    };
    const buttons = { jump, sneak, hold, keepsToEdges, climbsWalls, sprint, flying, usingItem };
    this.script.steer(id, dice.oneIn(6) ? {} : { ...controls, ...steering, ...buttons });
  }

  /** Each body gets new input every 40 ticks. */
  run(ticks, each) {
    for (let tick = 0; tick < ticks; tick++) {
      for (const id of this.bodies) if ((tick + id) % 40 === 0) this.steer(id);
      each?.(tick);
      this.script.add('step', 1);
    }
    return String(this.script);
  }
}

/** Every kind of block and of body, with knockbacks, edits, a lost chunk and a change of rules. */
function everything(place, tickRate = 20) {
  const hall = new Hall({ ...place, reach: 14 });
  const { script, dice } = hall;
  script.add('rule', TICK_RATE, tickRate);
  hall.scatter([...Object.keys(blocks), 'water', 'water'], 120);
  for (let i = 0; i < 3 * kinds.length; i++) hall.spawn(kinds[i % kinds.length]);
  return hall.run(1500, (tick) => {
    if (tick % 11 === 0)
      script.add(
        'velocity',
        dice.pick(hall.bodies),
        [0, 0, 0].map(() => dice.between(-40, 40)),
      );
    if (tick % 50 === 49) hall.scatter(['air', dice.pick(Object.keys(blocks))], 2);
    if (tick === 1000)
      script.add(
        'unload',
        hall.cell(66).map((value) => value >> 4),
      );
    if (tick === 1200) script.add('rule', GRAVITY, 9.81);
  });
}

function turningWalks() {
  const hall = new Hall({ seed: 5, reach: 20 });
  hall.scatter(['ice', 'blueIce', 'slab', 'mud'], 40);
  for (let i = 0; i < 6; i++) hall.spawn({});
  const players = hall.bodies.splice(0);
  return hall.run(2000, (tick) => {
    for (const id of players) {
      const yaw = 17.3 * id + tick * (0.7 * id - 2.3) + (id > 4 ? 999_000_000 : 0);
      hall.script.steer(id, {
        forward: 1,
        strafe: (id % 3) / 3,
        yaw,
        sprint: id % 2,
        jump: tick % 23 === id,
      });
    }
  });
}

function crowd() {
  const hall = new Hall({ seed: 6, reach: 10 });
  hall.scatter(['stone'], 12);
  const spawn = () => hall.spawn(hall.dice.pick([walker, walker, walker, {}, kinds[3]]));
  for (let i = 0; i < 250; i++) spawn();
  hall.spawn({ width: 4, height: 2 });
  return hall.run(600, (tick) => {
    if (tick % 3 === 0) hall.script.add('remove', hall.bodies.splice(hall.dice.whole(0, 99), 1));
    if (tick % 4 === 0) spawn();
  });
}

/** So dense that the pushes are estimates. It has a pin of its own, since the rules leave those open. */
function pile() {
  const { script, dice } = new Hall({ seed: 7, reach: 14 });
  for (let i = 0; i < 400; i++) {
    const near = () => (i < 100 ? 0 : dice.between(-0.5, 0.5));
    script.body({ ...(i % 10 ? walker : {}), position: [near(), 62, near()] });
  }
  for (let tick = 0; tick < 100; tick++) script.add('step', 1);
  return String(script);
}

/** The cases of tests/vectors, one world after another. */
function fromVectors(name) {
  const scripts = vectors(name).cases.map(({ fill = [], bodies }) => {
    const script = new Script(blocks);
    for (const row of fill) script.fill(row.slice(0, 3), row.slice(3, 6), row[6]);
    const inputs = bodies.map((body) => {
      script.body(body);
      return (body.script ?? []).flatMap((input) => Array(input.ticks).fill(input));
    });
    for (let tick = 0; bodies.some(({ trace }) => trace?.[tick]); tick++) {
      inputs.forEach((input, i) => script.steer(i + 1, input[tick]));
      script.add('step', 1);
    }
    return script;
  });
  return scripts.join('');
}

export const scenes = {
  'every block and body': everything({ seed: 1 }),
  'far from the origin': everything({ seed: 2, x: 29_000_000, z: -29_999_980 }),
  '60 ticks a second': everything({ seed: 3 }, 60),
  'turning walks': turningWalks(),
  'a crowd with removals': crowd(),
  'a pile': pile(),
  'motion vectors': fromVectors('motion'),
  'random vectors': fromVectors('random'),
};

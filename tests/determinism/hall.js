// What the scenes are built from.
import { readFileSync } from 'node:fs';
import { Script } from './script.js';

export const vectors = (name) =>
  JSON.parse(readFileSync(new URL(`../vectors/${name}.json`, import.meta.url)));
export const { blocks } = vectors('motion');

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

export const kinds = [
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
export const walker = { width: 0.6, height: 1.8 };

/** A closed hall with its ground at y = 62, so that chunks end just above. */
export class Hall {
  bodies = [];

  constructor({ seed, x = 0, z = 0, reach, moreBlocks, classic }) {
    Object.assign(this, {
      x,
      z,
      reach,
      dice: new Dice(seed),
      script: new Script({ ...blocks, ...moreBlocks }, { classic }),
    });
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
    return id;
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

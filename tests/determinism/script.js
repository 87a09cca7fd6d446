// A script describes a scene to every platform: lines of a word and numbers, read by play.js and play.c.
//
//   world minY height classic         block <5 numbers> liquid ignites climbable boxCount <boxes>
//   rule key value                    fill x y z x y z id          unload x y z
//   player id x y z vx vy vz yaw onGround mode
//   creature id x y z vx vy vz yaw onGround locomotion pose width height pushable
//   controls id forward strafe yaw jump sneak sprint flying usingItem
//   steer id x y z speed slideDrag jump hold keepsToEdges climbsWalls
//   velocity id x y z                 unstick id                   remove id
//   step ticks                        rollback ticks               reload
//
//   effectBlock bounce flowX flowY flowZ trigger <as block>         actions id crawl pitch actions <as controls>
//   platform id x y z vx vy vz width height depth block            route id speed wait count <points>
//   ownRule id key value              resetRules id                value id key value
//   data id count <numbers>           resize id width height       impulse id x y z
//   mount id vehicle x y z steers     dismount id                  teleport id x y z
//   goTo id x y z body speed climbsWalls
//   detach x y z x y z                turnRate id degrees
//
// Only what every engine and the plain shell of JavaScriptCore have may be used here and in play.js.
export const modes = ['walk', 'mayFly', 'noClip'];
export const locomotions = ['walker', 'swimmer', 'hoverer', 'flyer', 'projectile'];
export const poses = ['standing', 'lying'];
export const blockNumbers = {
  liquidFactor: 1,
  slowdown: 1,
  surfaceSpeed: 1,
  surfaceJump: 1,
  slipperiness: 0.6,
};
export const blockFlags = ['liquid', 'ignites', 'climbable'];
export const controlFlags = ['jump', 'sneak', 'sprint', 'flying', 'usingItem'];
export const steeringFlags = ['jump', 'hold', 'keepsToEdges', 'climbsWalls'];
export const eventTypes = [
  'land',
  'enter',
  'leave',
  'touch',
  'hit',
  'crush',
  'part',
  'void',
  'arrive',
  'noPath',
];
// These two give the numbers that play.c knows the names by.
export const valueKeys = { mass: 0, groups: 1, pushedBy: 2, reportsEvents: 3, owner: 4 };
export const ruleKeys = {
  tickRate: 0,
  gravity: 7,
  walkSpeed: 11,
  airJumps: 40,
  jumpGrace: 41,
  stepDownHeight: 42,
  waterStepHeight: 43,
  diveSpeed: 44,
  buoyancy: 45,
  sneakHeight: 46,
  crawlHeight: 47,
  crawlSpeed: 48,
  firmness: 49,
  projectileDrag: 50,
};

const pick = (source, keys) => keys.map((key) => source[key] ?? 0);

/** Writes a script. Options are named as in the API, with arrays for vectors. */
export class Script {
  #lines = [];
  #ids = { air: 0 };
  #players = new Set();
  #lastBody = 0;

  constructor(blocks, { minY = 0, height = 256, classic = true } = {}) {
    this.add('world', minY, height, classic);
    for (const [name, block] of Object.entries(blocks)) {
      const numbers = pick({ ...blockNumbers, ...block }, Object.keys(blockNumbers));
      const rest = [numbers, pick(block, blockFlags), block.boxes?.length ?? -1, block.boxes ?? []];
      const { bounce = 0, flow, trigger = false } = block;
      if (bounce || flow || trigger) this.add('effectBlock', bounce, flow ?? [0, 0, 0], trigger, ...rest);
      else this.add('block', ...rest);
      this.#ids[name] = Object.keys(this.#ids).length;
    }
  }

  add(word, ...values) {
    const numbers = values.flat(2).map(Number);
    if (numbers.some(Number.isNaN)) throw new TypeError(`Not a number in: ${word} ${values}`);
    this.#lines.push([word, ...numbers].join(' '));
  }

  fill(min, max, name) {
    this.add('fill', min, max, this.#ids[name]);
  }

  /** Gives the body's id. One without a width is a player. */
  body({ position, velocity = [0, 0, 0], yaw = 0, onGround = false, width, height, ...rest }) {
    const { mode = 'walk', locomotion = 'walker', pose = 'standing', pushable = true } = rest;
    const id = ++this.#lastBody;
    const start = [id, position, velocity, yaw, onGround];
    if (width === undefined) {
      this.#players.add(id);
      this.add('player', start, modes.indexOf(mode));
    } else {
      const traits = [locomotions.indexOf(locomotion), poses.indexOf(pose)];
      this.add('creature', start, traits, width, height, pushable);
    }
    return id;
  }

  platform({ position, velocity = [0, 0, 0], size, block = 'air' }) {
    this.add('platform', ++this.#lastBody, position, velocity, size, this.#ids[block]);
    return this.#lastBody;
  }

  detach(min, max) {
    this.add('detach', min, max);
    return ++this.#lastBody;
  }

  /** Those of the world, or of one body. */
  rules(rules, id) {
    for (const [name, value] of Object.entries(rules)) {
      if (id) this.add('ownRule', id, ruleKeys[name], value);
      else this.add('rule', ruleKeys[name], value);
    }
  }

  values(id, values) {
    for (const [name, value] of Object.entries(values)) this.add('value', id, valueKeys[name], value);
  }

  steer(id, input = {}) {
    const { wish = [0, 0, 0], speed = 0, slideDrag = -1 } = input;
    const controls = pick(input, ['forward', 'strafe', 'yaw', ...controlFlags]);
    if (this.#players.has(id) && 'crawl' in input)
      this.add('actions', id, pick(input, ['crawl', 'pitch', 'actions']), controls);
    else if (this.#players.has(id)) this.add('controls', id, controls);
    else this.add('steer', id, wish, speed, slideDrag, pick(input, steeringFlags));
  }

  toString() {
    return `${this.#lines.join('\n')}\n`;
  }
}

/** The same scene, but now and then it runs ahead and is restored, or is saved and loaded into a new world. */
export function interrupted(script) {
  let steps = 0;
  return script.replace(/^step/gm, (word) => {
    steps++;
    return `${steps % 7 === 0 ? 'rollback 3\n' : ''}${steps % 47 === 0 ? 'reload\n' : ''}${word}`;
  });
}

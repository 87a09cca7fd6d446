// The crowd that every engine gets: walkers on walled, rolling hills.
export const WIDTH = 0.6;
export const HEIGHT = 1.8;
export const SPEED = 4.3;
export const BEDROCK = 48;
export const HEADINGS = 1024;

const TURN_TICKS = 40;
const WALL_TOP = 84;

const walker = { width: WIDTH, height: HEIGHT, speed: SPEED };
const player = { isPlayer: true };
const farmAnimal = { speed: 2, keepsToEdges: true };

/** What each body of a crowd is, in turn. */
export const kinds = {
  walkers: [walker],
  players: [player],
  careful: [{ ...walker, keepsToEdges: true }],
  wide: [{ ...walker, width: 1.4 }],
  fast: [{ ...walker, speed: 20 }],
  mix: [
    walker,
    player,
    { ...farmAnimal, width: 0.9, height: 1.4 },
    walker,
    { ...farmAnimal, width: 0.9, height: 0.9 },
    { width: 1.4, height: 0.9, speed: 2 },
    { width: 0.3, height: 0.7, speed: 2 },
    { width: 1.4, height: 2.7, speed: 2 },
  ],
};

export function random(seed) {
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
}

/** `top(x, z)` is the lowest free cell of a column. `layInto` needs stone as block 1. */
export function hills(size) {
  const tops = new Uint8Array(size * size);
  for (let z = 0; z < size; z++) {
    for (let x = 0; x < size; x++) {
      const wall = Math.min(x, z) === 0 || Math.max(x, z) === size - 1;
      const rolling = 64 + 3 * Math.sin(x / 13) + 3 * Math.cos(z / 11) + Math.sin((x + z) / 7);
      tops[x + size * z] = wall ? WALL_TOP : Math.round(rolling);
    }
  }
  const top = (x, z) => (x < 0 || z < 0 || x >= size || z >= size ? WALL_TOP : tops[x + size * z]);

  /** Feet a little above the ground. */
  function place(next, { width }) {
    const reach = Math.max(0.5, width / 2);
    const [x, z] = [next(), next()].map((share) => 2 + share * (size - 4));
    const around = [-reach, 0, reach].flatMap((dx) =>
      [-reach, 0, reach].map((dz) => top(Math.floor(x + dx), Math.floor(z + dz))),
    );
    return { x, y: Math.max(...around) + 1.5, z };
  }

  function layInto(world) {
    for (let z = 0; z < size; z++)
      for (let x = 0; x < size; x++) world.fill({ x, y: BEDROCK, z }, { x, y: top(x, z) - 1, z }, 1);
  }

  return { size, top, isSolid: (x, y, z) => y < top(x, z), place, layInto };
}

/** Random places inside the walls. */
export function places(ground, count, of = kinds.walkers) {
  const next = random(1);
  return Array.from({ length: count }, (_, i) => ground.place(next, { ...walker, ...of[i % of.length] }));
}

export const hops = (walker) => walker % 4 === 3;

/** Calls `steer(walker, heading)` for everyone at tick 0, then for a 40th of the crowd each tick. */
export function turn(tick, count, steer) {
  for (let walker = tick % TURN_TICKS; walker < count; walker += tick ? TURN_TICKS : 1) {
    const seed = Math.imul(walker + Math.imul(tick, 1000003), 0x9e3779b1);
    steer(walker, Math.imul(seed ^ (seed >>> 15), 0x85ebca6b) >>> 22);
  }
}

export const directions = Array.from({ length: HEADINGS }, (_, heading) => {
  const angle = (2 * Math.PI * heading) / HEADINGS;
  return { x: Math.sin(angle), y: 0, z: -Math.cos(angle) };
});

// The shapes that the course is built from. Each gives steps for the `build` of a scene.
const plants = ['tall_grass', 'tall_grass', 'tall_grass', 'red_flower', 'yellow_flower', 'blue_flower'];

/** From 0 to 1, by a pattern that looks like chance. */
const noise = (x, z) => Math.abs(Math.sin(x * 91.7 + z * 47.3) * 9173.1) % 1;

export const fill = (block, from, to = from) => ({ fill: block, from, to });

/** Round and flat on top, with a root of rock. */
export function* island([x, y, z], radius, top = 'grass') {
  for (let dx = -radius; dx <= radius; dx++) {
    for (let dz = -radius; dz <= radius; dz++) {
      const inside = radius - Math.hypot(dx, dz);
      if (inside <= -0.5) continue;
      const chance = noise(x + dx, z + dz);
      const at = (height) => [x + dx, y + height, z + dz];
      const depth = radius > 2 ? Math.round(3 + 1.3 * inside + 2 * chance) : Math.floor(2 + inside);
      yield fill(top === 'basalt' ? top : 'stone', at(-depth), at(-1));
      yield fill(top, at(-1));
      if (top !== 'grass') continue;
      yield fill('dirt', at(-2));
      if (Math.abs(dx) > 1 && chance < 0.3) yield fill(plants[Math.floor(chance * 20)], at(0));
    }
  }
  const kind = { grass: noise(z, x) < 0.4 ? 'blossom' : 'oak', snow: 'pine' }[top];
  if (kind) yield { tree: [noise(x, z) < 0.5 ? x + radius : x - radius, y, z + 2], kind };
}

export const stone = ([x, y, z], radius = 1) => [
  ...island([x, y, z], radius, 'masonry'),
  fill('arrow', [x, y - 1, z]),
];

/** A pool between two corners, in a bed of rock that narrows downwards. */
export function* basin([west, y, north], [east, , south], liquid, rim, rock) {
  for (let step = -1; step < 6; step++)
    yield fill(rock, [west + step, y - 5 - step, north + step], [east - step, y - 2, south - step]);
  yield fill(rim, [west - 1, y - 1, north - 1], [east + 1, y - 1, south + 1]);
  yield fill(liquid, [west, y - 2, north], [east, y - 1, south]);
}

const key = { o: 'lamp', '|': 'post', '=': 'banner', '#': 'basalt', w: 'white_wool', G: 'gold' };

/** An upright picture in those blocks, whose lowest row has its middle at this place. */
export function upright([x, y, z], rows) {
  return { at: [x - (rows[0].length - 1) / 2, y, z], key, layers: rows.map((row) => [row]).reverse() };
}

export const arch = ([x, y, z], banner) => [
  fill('sandstone', [x - 1, y - 1, z - 3], [x + 1, y - 1, z + 4]),
  fill('arrow', [x, y - 1, z - 2]),
  upright([x, y - 1, z], [`o${banner}o`, ...Array(6).fill('|     |'), ` ${banner} `]),
];

/** Islands on both sides, out of reach. */
export function* backdrop() {
  for (let z = 10, side = 1; z > -262; z -= 15, side = -side) {
    const place = [side * Math.round(28 + 10 * noise(z, 1)), Math.round(20 * noise(z, 2) - 8 - z / 30), z];
    yield* island(place, 4 + Math.round(4 * noise(z, 3)), z < -190 ? 'snow' : 'grass');
  }
}

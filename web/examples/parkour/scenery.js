// The shapes that the course is built from. Each gives steps for the `build` of a scene.
const plants = ['tall_grass', 'tall_grass', 'tall_grass', 'red_flower', 'yellow_flower', 'blue_flower'];
const key = { o: 'lamp', '|': 'post', '=': 'banner', '#': 'chequers', G: 'gold' };

/** From 0 to 1, by a pattern that looks like chance. */
export const noise = (x, z) => Math.abs(Math.sin(x * 91.7 + z * 47.3) * 9173.1) % 1;
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
export const fill = (block, from, to = from) => ({ fill: block, from, to });

/** Round and flat on top, with a root of rock. */
export function island(x, y, z, radius, top = 'grass') {
  function column(dx, dz) {
    const [inside, chance] = [radius - Math.hypot(dx, dz), noise(x + dx, z + dz)];
    if (inside <= -0.5) return [];
    const at = (height) => [x + dx, y + height, z + dz];
    const depth = radius > 2 ? Math.round(3 + 1.3 * inside + 2 * chance) : Math.floor(2 + inside);
    const plant = top === 'grass' && Math.abs(dx) > 1 && plants[Math.floor(20 * chance)];
    const rock = fill(top === 'basalt' ? top : 'stone', at(-depth), at(-1));
    return [rock, fill(top, at(-1)), plant ? fill(plant, at(0)) : []];
  }
  const kind = { grass: noise(z, x) < 0.4 ? 'blossom' : 'oak', snow: 'pine' }[top];
  const tree = kind ? { tree: [noise(x, z) < 0.5 ? x + radius : x - radius, y, z + 2], kind } : [];
  return [range(-radius, radius).map((dx) => range(-radius, radius).map((dz) => column(dx, dz))), tree];
}

export const stone = (x, y, z, size = 1) => [island(x, y, z, size, 'masonry'), fill('arrow', [x, y - 1, z])];

/** A pool between two corners, in a bed of rock that narrows downwards. */
export const basin = ([west, y, north], [east, , south], liquid, rim, rock) => [
  range(-1, 5).map((i) => fill(rock, [west + i, y - 5 - i, north + i], [east - i, y - 2, south - i])),
  fill(rim, [west - 1, y - 1, north - 1], [east + 1, y - 1, south + 1]),
  fill(liquid, [west, y - 2, north], [east, y - 1, south]),
];

/** An upright picture in the blocks of `key`, whose lowest row has its middle at this place. */
export function upright(x, y, z, rows) {
  return { at: [x - (rows[0].length - 1) / 2, y, z], key, layers: rows.map((row) => [row]).reverse() };
}

/** The gate itself is invisible, and far wider than its arch, so that nobody slips past. */
export const gate = (x, y, z, banner) => [
  fill('gate', [x - 8, y, z], [x + 8, y + 7, z]),
  [fill('sandstone', [x - 1, y - 1, z - 3], [x + 1, y - 1, z + 4]), fill('arrow', [x, y - 1, z - 2])],
  upright(x, y - 1, z, [`o${banner}o`, ...Array(6).fill('|     |'), ` ${banner} `]),
];

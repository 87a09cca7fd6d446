import { blotch, grain, mottle, pebble, pick, shade, speckle, type Painter } from './pixels.js';

const grass: Painter = (x, y) =>
  speckle(x, y, 2) > 0.95 ? 0x93ca5a : pick([0x5f9f3c, 0x69aa41, 0x73b447, 0x7ebd4e], grain(x, y, 1, 2));

const dirt: Painter = (x, y) =>
  speckle(x, y, 4) > 0.97 ? 0x9c9184 : pick([0x755033, 0x855d3c, 0x926845, 0xa17651], grain(x, y, 3, 2));

const path: Painter = (x, y) =>
  speckle(x, y, 6) > 0.95 ? 0x9a7f52 : pick([0xb08f58, 0xbb9a60, 0xc4a469, 0xcdaf75], grain(x, y, 5));

const snow: Painter = (x, y) => pick([0xeef4fb, 0xf4f8fd, 0xfafcfe, 0xffffff], grain(x, y, 7));

const stone: Painter = (x, y) => pick([0x787b80, 0x85888c, 0x8f9295, 0x9c9ea0], grain(x, y, 8, 4, 2));

/** Dirt with a ragged fringe of what lies on top of it. */
function covered(cover: Painter, depth: number): Painter {
  return (x, y) => {
    const fringe = depth + Math.floor(grain(x, 0, 9, 2) * 4);
    return y < fringe ? cover(x, y) : shade(dirt(x, y), y === fringe ? 0.75 : 1);
  };
}

function frozen(colors: readonly number[], glint: number): Painter {
  return (x, y) => {
    const streak = (x + y) % 8 === 5 && blotch(x, y, 4, 4, 11) > 0.5;
    return streak ? glint : pick(colors, blotch((x + y) % 16, y, 4, 8, 10) * 0.85 + speckle(x, y, 1) * 0.15);
  };
}

export const groundPainters = {
  grass,
  grassSide: covered(grass, 2),
  dirt,
  path,
  pathSide: covered(path, 2),
  mud: (x, y) =>
    speckle(x >> 1, y, 13) > 0.96
      ? 0x7d6a58
      : pick([0x3d2e25, 0x4a382c, 0x554133, 0x604b3b], grain(x, y, 12, 4, 2)),
  sand: (x, y) => pick([0xd8c48c, 0xe1cf99, 0xe8d8a4, 0xefe1b2], grain(x, y, 14, 2)),
  gravel: (x, y) => {
    const { tone, slope } = pebble(x, y, 6, 15);
    return shade(pick([0x77726f, 0x8b8480, 0x998d83, 0xa8a4a1], tone), 1 - slope * 0.16);
  },
  snow,
  snowSide: covered(snow, 3),
  ice: frozen([0xa3cdf2, 0xaed6f6, 0xb9def9, 0xc6e6fb], 0xecf8ff),
  blueIce: frozen([0x5b97e8, 0x67a4ef, 0x74b0f4, 0x84bdf8], 0xbfe0ff),
  stone,
  cobble: (x, y) => {
    const { tone, gap, slope } = pebble(x, y, 3, 21);
    const color = gap < 0.8 ? 0x5d5f63 : shade(0x8e9092, 0.94 + tone * 0.2 - slope * 0.13);
    return mottle(color, speckle(x, y, 17), 0.025);
  },
  ore: (x, y) => {
    const vein = (row: number): boolean => blotch(x, row, 2, 2, 18) > 0.79;
    if (vein(y)) return mottle(0xe0b48c, speckle(x, y, 19), 0.08);
    return shade(stone(x, y), vein((y + 15) % 16) ? 0.75 : 1);
  },
  water: (x, y) =>
    pick(
      [0x2583e6, 0x2a8ceb, 0x3096f0, 0x3ba2f4, 0x62bcfa],
      blotch(x, y, 4, 1, 20) * 0.55 + blotch(x, y, 8, 4, 24) * 0.4,
    ),
  lava: (x, y) => {
    const heat = 1 - pebble(x, y, 3, 22).gap / 3.5;
    return pick([0xc93a0c, 0xe25410, 0xf47514, 0xfc9c22, 0xffcb45], heat * 0.55 + grain(x, y, 23) * 0.4);
  },
} satisfies Record<string, Painter>;

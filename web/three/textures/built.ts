import { blotch, clear, grain, inset, mottle, pick, shade, speckle, type Painter } from './pixels.js';

const wood = 0xb98d55;

const planks: Painter = (x, y) => {
  const board = y >> 2;
  const joint = x === (board * 7 + 3) % 16;
  const tone = y % 4 === 3 ? 0.7 : joint ? 0.8 : 0.96 + speckle(board, 0, 30) * 0.1;
  return shade(mottle(wood, grain(x, y, 31, 8, 1), 0.04), tone);
};

const uprightPlanks: Painter = (x, y) => planks(y, x);

/** Stones of `width` by `height` pixels, lit from the upper left, each row shifted by `shift`. */
function masonry(width: number, height: number, shift: number, color: number, mortar: number): Painter {
  return (x, y) => {
    const row = Math.floor(y / height);
    const along = (x + row * shift) % 16;
    if (along % width === width - 1 || y % height === height - 1)
      return mottle(mortar, speckle(x, y, 32), 0.03);
    const light = y % height === 0 || along % width === 0 ? 1.08 : 1;
    const tone = 0.93 + speckle(Math.floor(along / width), row, 33) * 0.14;
    return shade(mottle(color, grain(x, y, 34, 4, 2), 0.04), tone * light);
  };
}

/** The brightness of a raised edge `depth` pixels inside the tile. */
function bevel(x: number, y: number, depth = 0, strength = 0.12): number {
  if (inset(x, y) !== depth) return 1;
  return x + y < 15 ? 1 + strength * 0.6 : 1 - strength;
}

function doorPanel(x: number, y: number): number {
  const frame = inset(x, y) < 2;
  return shade(
    mottle(0xa5743f, grain(x, y, 35, 1, 8), 0.04),
    (frame ? 1 : 0.88) * bevel(15 - x, 15 - y, 2, 0.25),
  );
}

function windowed(x: number, y: number): number {
  const pane = inset(x, y) > 2 && x !== 7 && x !== 8 && y !== 7 && y !== 8;
  return pane ? clear : doorPanel(x, y);
}

const wool: Painter = (x, y) =>
  shade(mottle(0xe9e7e2, grain(x, y, 36, 2), 0.022), (x + y * 2) % 4 ? 1 : 0.95);

const bookColors = [0xa83c38, 0x3c62a0, 0x4c8a4c, 0xd0a845, 0x7a4a8e, 0xd9cfb4];

export const builtPainters = {
  planks,
  log: (x, y) => pick([0x4d3822, 0x61472a, 0x705433, 0x82643e], grain(x, y, 37, 1, 8)),
  logTop: (x, y) => {
    const ring = inset(x, y);
    return mottle(ring === 0 ? 0x61472a : ring % 2 ? 0xc39c62 : 0xa9824d, speckle(x, y, 38), 0.025);
  },
  bricks: masonry(8, 4, 4, 0xad5641, 0xc4b4a4),
  stoneBricks: masonry(16, 8, 8, 0x939699, 0x606367),
  sandstone: (x, y) =>
    shade(mottle(0xe0cc96, grain(x, y, 39, 8, 1), 0.03), y === 3 || y === 11 ? 0.9 : y < 3 ? 1.04 : 1),
  smoothStone: (x, y) => shade(mottle(0xaeb0b2, grain(x, y, 40, 8, 2), 0.018), inset(x, y) ? 1 : 0.84),
  tiles: masonry(8, 8, 0, 0xcfd2d4, 0x9a9ea3),
  metal: (x, y) => {
    const rivet = (x === 2 || x === 13) && (y === 2 || y === 13);
    return shade(mottle(0xcdd2d8, blotch(x, y, 16, 1, 41), 0.015), rivet ? 0.7 : bevel(x, y, 0, 0.22));
  },
  wool,
  hay: (x, y) => mottle(y % 8 === 3 || y % 8 === 4 ? 0x9c5230 : 0xd9b43e, grain(x, y, 42, 1, 4), 0.07),
  hayTop: (x, y) => shade(mottle(0xd4ae3c, speckle(x, y, 43), 0.07), inset(x, y) % 3 ? 1 : 0.9),
  bookshelf: (x, y) => {
    const row = y % 8;
    if (row === 0 || row === 7 || x === 0 || x === 15) return planks(x, y);
    const book = (x + 1) >> 1;
    if (row <= speckle(book, y >> 3, 44) * 2.6) return 0x3a2a18;
    const color = bookColors[(book * 5 + (y >> 3) * 2) % bookColors.length];
    return shade(color, (x % 2 ? 1 : 0.82) * (row === 4 ? 1.2 : 1));
  },
  crate: (x, y) => {
    const batten = inset(x, y) < 2 || Math.abs(x + y - 15) < 2;
    if (!batten) return shade(uprightPlanks(x, y), inset(x, y) === 2 ? 0.68 : 0.85);
    return shade(mottle(wood, grain(x, y, 45), 0.035), bevel(x, y, 0, 0.25));
  },
  lamp: (x, y) => {
    if (inset(x, y) === 0 || x === 7 || x === 8 || y === 7 || y === 8)
      return mottle(0x8a6238, speckle(x, y, 46));
    return pick([0xfff8d6, 0xffeca6, 0xffd877, 0xf7bd55], Math.hypot(x - 7.5, y - 7.5) / 10);
  },
  bed: (x, y) => shade(mottle(0xc23d3d, grain(x, y, 47), 0.02), (x & 4 ? 1 : 0.92) * (y & 4 ? 1 : 0.92)),
  pillow: (x, y) => shade(wool(x, y), inset(x, y) < 2 ? 0.88 : 1.06),
  door: (x, y) => (y < 2 && x > 11 && x < 14 ? 0x4c4f55 : doorPanel(x, y)),
  doorTop: windowed,
  trapdoor: (x, y) => (inset(x, y) === 0 ? shade(doorPanel(x, y), 0.8) : windowed(x, y)),
  plain: (x, y) => mottle(0xdcdcdc, grain(x, y, 48), 0.012),
  glass: (x, y) => {
    if (inset(x, y) === 0) return shade(0xcde8f0, bevel(x, y));
    const glint = (x + y === 7 && x > 1 && y > 1) || (x + y === 23 && x > 10 && y > 10);
    return glint ? 0xf0fbff : clear;
  },
  bars: (x, y) => {
    if (x % 4 === 1 || x % 4 === 2) return x % 4 === 1 ? 0xa9aeb5 : 0x747980;
    return y % 8 === 3 ? 0x858a91 : clear;
  },
  ladder: (x, y) => {
    const color = mottle(0xa87b45, speckle(x, y, 49), 0.035);
    if (x > 0 && x < 15 && (y % 4 === 1 || y % 4 === 2)) return shade(color, y % 4 === 1 ? 1.12 : 0.85);
    return x === 2 || x === 12 ? shade(color, 0.85) : x === 3 || x === 13 ? shade(color, 0.68) : clear;
  },
  rail: (x, y) => {
    if (x === 2 || x === 12) return 0xc3c7cc;
    if (x === 3 || x === 13) return 0x83888f;
    return x > 0 && x < 15 && (y + 3) % 4 < 2 ? mottle(0x7a5a35, speckle(x, y, 50)) : clear;
  },
} satisfies Record<string, Painter>;

import { clear, grain, mottle, pebble, pick, shade, speckle, sprite, type Painter } from './pixels.js';

const greens = { g: 0x4c9136, G: 0x6cb345 };

function flower(head: string, colors: Record<string, number>): Painter {
  return sprite(`${head} ...g... ...g.GG GG.gGg. .gGgg.. ..gg... ...g...`, { ...greens, ...colors });
}

/** Upright stalks of uneven height that lean away from the middle; `color` gets the pixels left to the tip. */
function stalks(shortest: number, lean: number, color: (toTip: number, stalk: number) => number): Painter {
  return (x, y) => {
    const up = 15 - y;
    for (let stalk = 1; stalk < 15; stalk += 2) {
      const height = shortest + speckle(stalk, 0, 60) * 6 - Math.abs(stalk - 7) * lean * 60;
      const column = Math.round(
        stalk + (stalk - 7) * lean * up * 1.5 + (speckle(stalk, 1, 61) - 0.5) * up * 0.3,
      );
      if (column === x && up < height) return color(height - up, stalk);
    }
    return clear;
  };
}

export const plantPainters = {
  leaves: (x, y) => {
    const { tone, gap, slope } = pebble(x, y, 5, 62);
    if (gap < 0.45 && speckle(x, y, 63) > 0.4) return 0x265c28;
    return pick([0x2f6e2c, 0x3b8033, 0x48923a, 0x5aa644], 0.35 + tone * 0.35 - slope * 0.4);
  },
  vine: (x, y) => {
    const fromStem = Math.abs(((x + Math.round(Math.sin((y * Math.PI) / 8 + (x >> 2)) * 1.2) + 16) % 5) - 2);
    const leaf = fromStem === 1 && speckle(x >> 1, y >> 1, 64) > 0.4;
    return fromStem === 0 ? 0x356f2b : leaf ? mottle(0x4f9a3a, grain(x, y, 65), 0.1) : clear;
  },
  cobweb: (x, y) => {
    const across = Math.abs(x - 8);
    const down = Math.abs(y - 8);
    const spoke = across === 0 || down === 0 || across === down;
    const ring = Math.round(Math.max(across, down) + Math.min(across, down) * 0.45);
    return spoke ? 0xf4f6f8 : ring === 4 || ring === 7 ? 0xd5dbe2 : clear;
  },
  tallGrass: stalks(9, 0.012, (toTip, stalk) =>
    shade(stalk % 4 === 1 ? 0x7cbd4d : 0x69aa41, 1.12 - toTip * 0.025),
  ),
  wheat: stalks(10, 0, (toTip) => (toTip < 5 ? (Math.floor(toTip) % 2 ? 0xe6c458 : 0xc79e3a) : 0xa8a544)),
  sapling: sprite(
    '....GG.... ..GGGgG... .GGgGGgGG. .gGGgGGGgG GGgg.bgGg. .gG.bb.g.. ..gbb.GG.. ....bbgGg. ....b..g.. ....b..... ....b.....',
    { ...greens, b: 0x6f5230 },
  ),
  redFlower: flower('..R.R.. .RRRRr. .RRkRr. .rRRrr. ..rrr..', { R: 0xe8453c, r: 0xb52a2c, k: 0x3a2028 }),
  yellowFlower: flower('..YYY.. .YYoYy. .YYYyy. ..yyy..', { Y: 0xffe04a, y: 0xe8b62c, o: 0xe0821e }),
  blueFlower: flower('...B... ..BWb.. ..bB... .BWBb.. ..bBWb. ..Bb...', {
    B: 0x6a8cf2,
    b: 0x4a60cc,
    W: 0xb9ccff,
  }),
  mushroom: sprite('..RRRR.. .RWRRRr. RRRRWRrr rrrrrrrr ...Ww... ...Ww... ...Ww...', {
    R: 0xd8433a,
    r: 0xa82c2c,
    W: 0xf3ead8,
    w: 0xcfc2a8,
  }),
  torch: sprite('.o.. .Yo. oWYo oYWo .kk. .Bb. .Bb. .Bb. .Bb. .Bb. .Bb. .Bb.', {
    o: 0xf78a1e,
    Y: 0xffd040,
    W: 0xfff6c4,
    k: 0x45321f,
    B: 0x9c7444,
    b: 0x765430,
  }),
} satisfies Record<string, Painter>;

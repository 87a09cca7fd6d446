// The tools that textures are painted with. All noise is seeded and repeats every tile, so blocks join up.

export const tileSize = 16;

/** A colour is 0xrrggbb; this one is a hole. */
export const clear = -1;

/** The colour of one pixel. Row 0 is at the top. */
export type Painter = (x: number, y: number) => number;

/** White noise from 0 up to 1. */
export function speckle(x: number, y: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Smooth noise in patches of `width` by `height` pixels, repeating every `period`. */
export function blotch(
  x: number,
  y: number,
  width: number,
  height: number,
  seed: number,
  period = tileSize,
): number {
  const column = Math.floor(x / width);
  const row = Math.floor(y / height);
  const at = (right: number, down: number): number =>
    speckle((column + right) % (period / width), (row + down) % (period / height), seed);
  const across = x / width - column;
  const upper = at(0, 0) + (at(1, 0) - at(0, 0)) * across;
  const lower = at(0, 1) + (at(1, 1) - at(0, 1)) * across;
  return upper + (lower - upper) * (y / height - row);
}

/** Patches with grain on top: the base of most materials. */
export function grain(x: number, y: number, seed: number, width = 4, height = width): number {
  return blotch(x, y, width, height, seed) * 0.6 + speckle(x, y, seed + 50) * 0.4;
}

/** One of a few colours. Noise gathers around 0.5, so its middle is stretched over all of them. */
export function pick(colors: readonly number[], noise: number): number {
  const index = Math.floor((noise * 1.5 - 0.25) * colors.length);
  return colors[Math.max(0, Math.min(colors.length - 1, index))];
}

export function shade(color: number, factor: number): number {
  const channel = (shift: number): number =>
    Math.min(255, Math.round(((color >> shift) & 255) * factor)) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** One colour in four close tones. */
export function mottle(color: number, noise: number, contrast = 0.06): number {
  return shade(color, 1 + pick([-1.5, -0.5, 0.5, 1.5], noise) * contrast);
}

/** Splits the tile into `count` by `count` pebbles. `gap` is small between two, `slope` is negative at the upper left. */
export function pebble(
  x: number,
  y: number,
  count: number,
  seed: number,
): { tone: number; gap: number; slope: number } {
  const size = tileSize / count;
  let nearest = { distance: Infinity, tone: 0, slope: 0 };
  let second = Infinity;
  for (let i = 0; i < 9; i++) {
    const column = Math.floor(x / size) + (i % 3) - 1;
    const row = Math.floor(y / size) + Math.floor(i / 3) - 1;
    const noise = (salt: number): number =>
      speckle((column + count) % count, (row + count) % count, seed + salt);
    const dx = x + 0.5 - (column + 0.1 + noise(0) * 0.8) * size;
    const dy = y + 0.5 - (row + 0.1 + noise(1) * 0.8) * size;
    const distance = Math.hypot(dx, dy);
    second = Math.min(second, Math.max(distance, nearest.distance));
    if (distance < nearest.distance) nearest = { distance, tone: noise(2), slope: (dx + dy) / size };
  }
  return { tone: nearest.tone, gap: second - nearest.distance, slope: nearest.slope };
}

/** How many pixels lie between this one and the tile's edge. */
export function inset(x: number, y: number): number {
  return Math.min(x, y, tileSize - 1 - x, tileSize - 1 - y);
}

/** A picture from rows of letters, separated by spaces, that stands in the middle of the tile's bottom edge. */
export function sprite(picture: string, colors: Readonly<Record<string, number>>): Painter {
  const rows = picture.split(' ');
  const left = (tileSize - rows[0].length) >> 1;
  return (x, y) => colors[rows[y - tileSize + rows.length]?.[x - left]] ?? clear;
}

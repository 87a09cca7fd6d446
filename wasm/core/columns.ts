// A column is the stack of chunks over 16 × 16 blocks, known by one number.

/** Along x and z, in both directions. */
export const outermostColumn = 1_875_000;

/** Chunk coordinates take 22 bits, so two fit a double exactly. */
export const columnKey = (cx: number, cz: number): number => (cx + 2 ** 21) * 2 ** 22 + cz + 2 ** 21;
export const columnOfKey = (key: number): [number, number] => [
  Math.floor(key / 2 ** 22) - 2 ** 21,
  (key % 2 ** 22) - 2 ** 21,
];
export const columnAt = (x: number, z: number): number => columnKey(Math.floor(x / 16), Math.floor(z / 16));

/** Offsets of the columns within `radius`, nearest first. */
function disc(radius: number): [number, number][] {
  const offsets: [number, number][] = [];
  for (let dx = -radius; dx <= radius; dx++) {
    for (let dz = -radius; dz <= radius; dz++)
      if (dx * dx + dz * dz <= radius * (radius + 1)) offsets.push([dx, dz]);
  }
  return offsets.sort((a, b) => a[0] * a[0] + a[1] * a[1] - b[0] * b[0] - b[1] * b[1]);
}

/** Nearest first. */
export function columnsAround(centres: readonly number[], radius: number): Set<number> {
  const keys = new Set<number>();
  const step = columnKey(1, 0) - columnKey(0, 0);
  for (const [dx, dz] of disc(radius)) for (const centre of centres) keys.add(centre + dx * step + dz);
  return keys;
}

const steps = 512;
const table = Float64Array.from({ length: steps + 1 }, (_, step) => Math.sin((step / steps) * 2 * Math.PI));

/** Good to four decimals, and quick enough for every body in every frame. */
export function sine(radians: number): number {
  const place = radians * (steps / (2 * Math.PI));
  const whole = Math.floor(place);
  const step = whole & (steps - 1);
  return table[step] + (table[step + 1] - table[step]) * (place - whole);
}

export const cosine = (radians: number): number => sine(radians + Math.PI / 2);

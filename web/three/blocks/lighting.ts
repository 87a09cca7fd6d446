import { fullShadow, type Neighbourhood } from './neighbourhood.js';
import { Light } from './style.js';

/** By how many of the three cells around a corner are filled. */
const openness = [1, 0.78, 0.64, 0.52];

/** The value at `s`, `t` between four corners. */
export function between(corners: Float64Array, s: number, t: number): number {
  const across = Math.max(0, Math.min(1, s));
  const low = corners[0] + (corners[1] - corners[0]) * across;
  const high = corners[2] + (corners[3] - corners[2]) * across;
  return low + (high - low) * Math.max(0, Math.min(1, t));
}

/** The light at the four corners of a cell's face. Bit 0 of a corner is across, and bit 1 is up. */
export class CornerLight {
  /** Ambient occlusion: 1 in the open. */
  readonly open = new Float64Array(4);
  /** 0 in the sun, 1 in full shadow. */
  readonly shadow = new Float64Array(4);

  clear(): void {
    for (let corner = 0; corner < 4; corner++) this.open[corner] = this.shadow[corner] = 0;
  }

  /** Adds `weight` of the light in the layer of cells around `front`. `across` and `up` are strides. */
  add({ lights, shadows }: Neighbourhood, front: number, across: number, up: number, weight: number): void {
    const own = Math.min(fullShadow, shadows[front]);
    for (let corner = 0; corner < 4; corner++) {
      const beside = front + (corner & 1 ? across : -across);
      const above = front + (corner & 2 ? up : -up);
      let filled = 0;
      let shadow = own;
      if (lights[beside] & Light.fills) filled++;
      else shadow += Math.min(fullShadow, shadows[beside]);
      if (lights[above] & Light.fills) filled++;
      else shadow += Math.min(fullShadow, shadows[above]);
      const diagonal = beside + above - front;
      if (filled === 2 || lights[diagonal] & Light.fills) filled++;
      else shadow += Math.min(fullShadow, shadows[diagonal]);
      this.open[corner] += openness[filled] * weight;
      this.shadow[corner] += (shadow / (fullShadow * (4 - filled))) * weight;
    }
  }
}

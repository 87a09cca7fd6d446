import type { Vec3 } from '../../../core/index.js';
import type { Point } from './types.js';

export const toVec = ([x, y, z]: Point): Vec3 => ({ x, y, z });
export const toPoint = ({ x, y, z }: Vec3): Point => [x, y, z];

/** The yaw that faces along x and z, to a tenth of a degree. Unlike `Math.atan2` it is the same in every engine. */
export function yawTowards(x: number, z: number): number {
  const [across, ahead] = [Math.abs(x), Math.abs(z)];
  if (across === 0 && ahead === 0) return 0;
  const slope = Math.min(across, ahead) / Math.max(across, ahead);
  const fromAxis = 45 * slope + slope * (1 - slope) * (14.02 + 3.8 * slope);
  const fromAhead = across > ahead ? 90 - fromAxis : fromAxis;
  const clockwise = z > 0 ? 180 - fromAhead : fromAhead;
  return x < 0 ? -clockwise : clockwise;
}

/** The same direction, from −180 up to 180. */
export const wrapDegrees = (degrees: number): number => degrees - 360 * Math.floor(degrees / 360 + 0.5);

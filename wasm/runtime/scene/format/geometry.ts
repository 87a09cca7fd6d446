import type { Vec3 } from '../../../core/index.js';

export type Point = readonly [x: number, y: number, z: number];
export type GroundPoint = readonly [x: number, z: number];
export type Place = readonly [x: number, y: number, z: number, yaw: number];
/** The lowest and the highest cell. */
export type Region = readonly [Point, Point];

export const origin: Point = [0, 0, 0];
export const toVec = ([x, y, z]: Point): Vec3 => ({ x, y, z });
export const toPoint = ({ x, y, z }: Vec3): Point => [x, y, z];
export const byAxis = (along: (axis: number) => number): Point => [along(0), along(1), along(2)];
export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const above = (at: Point): Point => plus(at, [0, 1, 0]);

export const regionBetween = (a: Point, b: Point): Region => [
  byAxis((axis) => Math.min(a[axis], b[axis])),
  byAxis((axis) => Math.max(a[axis], b[axis])),
];

/** A place at most `range` from `middle` along each axis, for rolls from 0 up to 1. */
export const placeWithin = (middle: Point, range: Point, roll: (axis: number) => number): Point =>
  byAxis((axis) => middle[axis] + range[axis] * (2 * roll(axis) - 1));

/** Along x, then z, then y. */
export function* cellsOf([low, high]: Region): Generator<Point> {
  for (let y = low[1]; y <= high[1]; y++)
    for (let z = low[2]; z <= high[2]; z++) for (let x = low[0]; x <= high[0]; x++) yield [x, y, z];
}

export const chunkAt = (at: Point): Point => byAxis((axis) => at[axis] >> 4);
export const chunksOf = ([low, high]: Region): Iterable<Point> => cellsOf([chunkAt(low), chunkAt(high)]);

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

import type { Vector3 } from 'three';
import type { BodyArrays, Vec3 } from '../../wasm/core/index.js';
import type { Tracks } from './tracks.js';

/** Changes to where bodies are drawn, by id. */
export interface Placement {
  readonly tracks: Tracks;
  readonly offsets: ReadonlyMap<number, Vec3>;
  readonly positions: ReadonlyMap<number, Vec3>;
  readonly hidden: ReadonlySet<number>;
}

/** Whether any body is drawn elsewhere than on its last move. */
export const movesAny = ({ tracks, offsets, positions }: Placement): boolean =>
  tracks.shifts.size + offsets.size + positions.size > 0;

/** Writes where body `i` is drawn between two ticks. */
export function placeBody(
  bodies: BodyArrays,
  i: number,
  alpha: number,
  { tracks, offsets, positions }: Placement,
  target: Vector3,
): Vector3 {
  const { position, lastMove } = bodies;
  target.x = position[3 * i] - (1 - alpha) * lastMove[3 * i];
  target.y = position[3 * i + 1] - (1 - alpha) * lastMove[3 * i + 1];
  target.z = position[3 * i + 2] - (1 - alpha) * lastMove[3 * i + 2];
  const shift = tracks.shifts.size > 0 && tracks.shifts.get(bodies.id[i]);
  if (shift) target.addScaledVector(shift, alpha - 1);
  if (positions.size > 0) target.copy(positions.get(bodies.id[i]) ?? target);
  const offset = offsets.size > 0 && offsets.get(bodies.id[i]);
  return offset ? target.add(offset) : target;
}

import { MathUtils, Vector3 } from 'three';
import type { Player, World } from '../../wasm/core/index.js';
import { drawnSpeeds } from '../../wasm/runtime/scene/simulation/projectiles.js';
import type { AimRay, Look } from '../three/index.js';
import { yawOf } from '../three/yaw.js';

const fullDrawSeconds = 1;
/** In metres. */
const farthestTarget = 60;

export function arrowSpeed(drawnSeconds: number): number {
  return Math.round(MathUtils.lerp(...drawnSpeeds, Math.min(1, drawnSeconds / fullDrawSeconds)));
}

/** From the archer's eyes to what a ray meets. The ray starts at a camera, which may be somewhere else. */
export function shotAlong(world: World, archer: Player, { origin, direction }: AimRay): Look {
  const body = world.raycastBodies(origin, direction, farthestTarget, { ignore: archer });
  const hit = body && body.body !== archer.vehicle ? body : world.raycast(origin, direction, farthestTarget);
  const way = new Vector3()
    .copy(direction)
    .setLength(hit?.distance ?? farthestTarget)
    .add(origin)
    .sub(archer.position);
  const pitch = Math.atan2(way.y - archer.eyeHeight, Math.hypot(way.x, way.z));
  const rounded = (degrees: number): number => Math.round(100 * degrees) / 100;
  return { yaw: rounded(yawOf(way)), pitch: rounded(MathUtils.radToDeg(pitch)) };
}

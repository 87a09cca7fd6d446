import type { Vec3 } from '../../wasm/core/index.js';

export const radiansPerDegree = Math.PI / 180;

/** The `rotation.y` at which a three.js camera, or a model that faces −z, looks along `yaw`. */
export function yawToRotation(yaw: number): number {
  return 0 - yaw * radiansPerDegree;
}

/** The yaw, in degrees, of something with this `rotation.y`. */
export function rotationToYaw(rotation: number): number {
  return 0 - rotation / radiansPerDegree;
}

/** The yaw that faces along `direction`, from −180 to 180. */
export function yawOf(direction: Vec3): number {
  return Math.atan2(direction.x, 0 - direction.z) / radiansPerDegree;
}

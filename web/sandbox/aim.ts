import type { BlockHit, Body } from '../../wasm/core/index.js';
import type { Stage } from '../stage/stage.js';

export interface Aimed {
  readonly block?: BlockHit;
  /** Only when it is nearer than the block. */
  readonly body?: Body;
}

const armReach = 8;
const cameraReach = 200;

/** What lies under the crosshair, or under a point of the picture given from −1 to 1. */
export function aimAt(stage: Stage, point?: { x: number; y: number }): Aimed {
  const { world, player } = stage.source;
  const { origin, direction } = point ? stage.rig.aimThrough(point.x, point.y) : stage.rig.aim;
  const reach = stage.cameraView === 'fixed' ? cameraReach : armReach + (point ? stage.rig.distance : 0);
  const body = world.raycastBodies(origin, direction, reach, { ignore: player })?.body;
  return { body, block: world.raycast(origin, direction, reach) ?? undefined };
}

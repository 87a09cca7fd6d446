import { Vector3 } from 'three';
import type { BlockDefinition, BlockHit, Body, Vec3, World } from '../../wasm/core/index.js';
import type { AimRay, CameraRig } from '../three/camera.js';
import type { Source } from './source.js';

export interface Aimed {
  readonly block?: BlockHit;
  /** Only when no solid block is nearer. One that stands in grass or water counts. */
  readonly body?: Body;
}

const armReach = 8;
const cameraReach = 200;
const reachAhead = 2.5;
const stepAhead = 0.25;
/** Past a cell's face, but not measurably. */
const hair = 1e-6;

/** Air where nothing is loaded. */
export const blockIn = (world: World, cell: Vec3): BlockDefinition => world.blocks[world.getBlock(cell) ?? 0];

/** The block that a ray met, in the terrain or on a ship. */
export const blockHit = (
  world: World,
  { cell, platform }: Pick<BlockHit, 'cell' | 'platform'>,
): BlockDefinition => (platform?.cellsVersion ? world.blocks[platform.getBlock(cell)] : blockIn(world, cell));

/** The point at which a ray has just left the cell that it starts in. */
function beyondFirstCell({ origin, direction }: AimRay): Vec3 {
  const toFace = (axis: keyof Vec3): number =>
    direction[axis] === 0
      ? Infinity
      : (Math.floor(origin[axis]) + Number(direction[axis] > 0) - origin[axis]) / direction[axis];
  const distance = Math.min(toFace('x'), toFace('y'), toFace('z')) + hair;
  return new Vector3().copy(origin).addScaledVector(new Vector3().copy(direction), distance);
}

/** The first block that shows along a ray, also one that bodies pass through, such as a ladder, a plant or water. */
function blockAlong(world: World, ray: AimRay, reach: number): BlockHit | undefined {
  const { origin, direction } = ray;
  const around = blockIn(world, new Vector3().copy(origin).floor());
  // Under water one aims through the water.
  const options = { passable: true, liquids: !around.liquid };
  const first = world.raycast(origin, direction, reach, options) ?? undefined;
  if (first?.distance !== 0 || around.boxes.length > 0) return first;
  // The eye is in a ladder or the like. That is meant only when one faces the wall that it hangs on.
  const next = world.raycast(beyondFirstCell(ray), direction, reach, options) ?? undefined;
  return next?.distance === 0 && world.isSolidAt(next.cell) ? first : next;
}

/** What lies under the crosshair, or under a point of the picture given from −1 to 1. With `isFar` also beyond arm's reach. */
export function aimAt(
  { world, player }: Source,
  rig: CameraRig,
  point?: { x: number; y: number },
  isFar = false,
): Aimed {
  const ray = point ? rig.aimThrough(point.x, point.y) : rig.aim;
  const reach = isFar || rig.mode === 'fixed' ? cameraReach : armReach + (point ? rig.distance : 0);
  const body = world.raycastBodies(ray.origin, ray.direction, reach, { ignore: player })?.body;
  // A ship is aimed at by its blocks.
  const isShip = body?.kind === 'platform' && body.cellsVersion > 0;
  return {
    body: isShip || body === player?.vehicle ? undefined : body,
    block: blockAlong(world, ray, reach),
  };
}

/** The cells at the player's knees and head in the direction `yaw`, nearest first, up to what blocks the view. */
export function* cellsAhead({ world, player }: Source, yaw: number): Generator<Vec3> {
  if (!player) return;
  const { x, y, z } = player.position;
  const radians = (yaw * Math.PI) / 180;
  for (let distance = stepAhead; distance <= reachAhead; distance += stepAhead) {
    const column = {
      x: Math.floor(x + distance * Math.sin(radians)),
      z: Math.floor(z - distance * Math.cos(radians)),
    };
    const [knees, head] = [0.3, 0.85].map((share) => ({
      ...column,
      y: Math.floor(y + share * player.height),
    }));
    yield* [knees, head];
    if (world.isSolidAt(head)) return;
  }
}

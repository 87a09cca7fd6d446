import { BodyTrait, type Body, type Vec3, type World } from '../../../core/index.js';
import { origin, plus } from '../format/extent.js';
import { toPoint, toVec } from '../format/geometry.js';
import type { Point } from '../format/types.js';
import { platformsOf } from './platform-list.js';

/** A missing chunk counts as solid, and nobody should be thrown onto the top of one. */
function isInLoadedBlocks(world: World, { box }: Body): boolean {
  if (!world.overlapsBlocks(box)) return false;
  const y = Math.floor(box.min.y);
  const isLoaded = (x: number, z: number): boolean =>
    world.getBlock({ x: Math.floor(x), y, z: Math.floor(z) }) !== undefined;
  return [box.min.x, box.max.x].every((x) => isLoaded(x, box.min.z) && isLoaded(x, box.max.z));
}

/** By world, where the searches of this moment ended. */
const escapes = new WeakMap<World, { moment: string; ends: Map<string, Vec3> }>();

/** `body.unstick()`, but a search that is repeated while nothing changes, as by a key held in a pause, is made once. */
export function unstick(world: World, body: Body): void {
  if (!world.overlapsBlocks(body.box) || platformsOf(world).length) return void body.unstick();
  const moment = `${world.tick} ${world.blockRevision}`;
  const known = escapes.get(world);
  const ends = known?.moment === moment ? known.ends : new Map<string, Vec3>();
  escapes.set(world, { moment, ends });
  const start = JSON.stringify([body.position, body.box]);
  const end = ends.get(start);
  if (end) body.position = end;
  else body.unstick();
  ends.set(start, body.position);
}

const staysPut = BodyTrait.noClip | BodyTrait.platform | BodyTrait.projectile;
const around = [0, 1, -1, 2, -2];
const nearby = [0, 1, 2].flatMap((y) => around.flatMap((x) => around.map((z): Point => [x, y, z])));

/** `unstick` for many bodies: its search takes milliseconds from deep in a hill, so from there they go straight up. */
export function unstickQuickly(world: World, body: Body): void {
  const { min, max } = body.box;
  const isFree = (offset: Point): boolean =>
    !world.overlapsBlocks({ min: toVec(plus(toPoint(min), offset)), max: toVec(plus(toPoint(max), offset)) });
  if (isFree(origin)) return;
  if (body.kind === 'player') return unstick(world, body);
  if (nearby.some(isFree)) return void body.unstick();
  let rise = 3;
  while (!isFree([0, rise, 0])) rise += 1 + (rise >> 4);
  body.position = toVec(plus(toPoint(body.position), [0, rise, 0]));
}

/** Frees the bodies that blocks written between two corners may have buried. */
export function unstickWithin(world: World, [x0, y0, z0]: Point, [x1, y1, z1]: Point): void {
  const near = world.readArrays(({ count, id, position, width, height, traits }) => {
    const ids: number[] = [];
    for (let i = 0; i < count; i++) {
      const reach = Math.max(width[i], height[i]);
      const x = position[3 * i];
      const y = position[3 * i + 1];
      const z = position[3 * i + 2];
      const isNear =
        x > x0 - reach && x < x1 + reach && z > z0 - reach && z < z1 + reach && y > y0 - reach && y < y1;
      if (isNear && !(traits[i] & staysPut)) ids.push(id[i]);
    }
    return ids;
  });
  for (const id of near) {
    const body = world.body(id);
    if (body && isInLoadedBlocks(world, body)) unstickQuickly(world, body);
  }
}

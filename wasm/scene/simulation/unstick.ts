import { BodyTrait, type Body, type World } from '../../core/index.js';
import type { Point } from '../format/types.js';

/** A missing chunk counts as solid, and nobody should be thrown onto the top of one. */
function isInLoadedBlocks(world: World, { box }: Body): boolean {
  if (!world.overlapsBlocks(box)) return false;
  const y = Math.floor(box.min.y);
  const isLoaded = (x: number, z: number): boolean =>
    world.getBlock({ x: Math.floor(x), y, z: Math.floor(z) }) !== undefined;
  return [box.min.x, box.max.x].every((x) => isLoaded(x, box.min.z) && isLoaded(x, box.max.z));
}

/** Frees the bodies that blocks written between two corners may have buried. */
export function unstickWithin(world: World, [x0, y0, z0]: Point, [x1, y1, z1]: Point): void {
  const near = world.withArrays(({ count, id, position, width, height, traits }) => {
    const ids: number[] = [];
    for (let i = 0; i < count; i++) {
      const reach = Math.max(width[i], height[i]);
      const x = position[3 * i];
      const y = position[3 * i + 1];
      const z = position[3 * i + 2];
      const isNear =
        x > x0 - reach && x < x1 + reach && z > z0 - reach && z < z1 + reach && y > y0 - reach && y < y1;
      if (isNear && !(traits[i] & BodyTrait.noClip)) ids.push(id[i]);
    }
    return ids;
  });
  for (const id of near) {
    const body = world.body(id);
    if (body && isInLoadedBlocks(world, body)) body.unstick();
  }
}

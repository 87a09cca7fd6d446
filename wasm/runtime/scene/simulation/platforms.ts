// From a scene's entry to a platform, and back.
import { BodyTrait, type Platform, type World } from '../../../core/index.js';
import { toPoint, toVec, wrapDegrees } from '../format/geometry.js';
import type { ScenePlatform, SceneRoute } from '../format/types.js';
import { valuesOf } from './body-values.js';
import type { Parts } from './parts.js';
import { cellsOfEntry, mapOf } from './ship-cells.js';

/** By id, without making a handle for every other body. */
export function platformsOf(world: World): Platform[] {
  const ids = world.readArrays(({ id, traits }) => id.filter((_, i) => traits[i] & BodyTrait.platform));
  return Array.from(ids.sort(), (id) => world.body(id) as Platform);
}

export function addPlatform({ world, blocks }: Parts, entry: ScenePlatform, id?: number): Platform {
  const { name, at, size, block = 'air', velocity, route, layers, key, exact, ...asWritten } = entry;
  const platform = world.addPlatform({
    ...asWritten,
    id,
    position: toVec(at),
    size: toVec(size),
    block: blocks.id(block),
    velocity: velocity && toVec(velocity),
    route: route && { points: route.points.map(toVec), speed: route.speed, wait: route.wait },
    cells: cellsOfEntry(blocks, entry),
  });
  if (route?.delay) platform.delayRoute(route.delay);
  return platform;
}

/** Begins with the point that the platform is heading for, so that it goes on from where it is. */
function routeAhead(platform: Platform): SceneRoute | undefined {
  const { route } = platform;
  if (!route) return undefined;
  const { next, delay } = platform.progress;
  const points = [...route.points.slice(next), ...route.points.slice(0, next)].map(toPoint);
  return { points, speed: route.speed, wait: route.wait || undefined, delay: delay || undefined };
}

/** An entry that brings back this platform as it is now. */
export function platformEntry({ blocks, platformNames }: Parts, platform: Platform): ScenePlatform {
  const route = routeAhead(platform);
  const velocity = toPoint(platform.velocity);
  return {
    name: platformNames.get(platform.id),
    at: toPoint(platform.position),
    size: toPoint(platform.size),
    block: platform.block ? blocks.names[platform.block] : undefined,
    velocity: !route && velocity.some(Boolean) ? velocity : undefined,
    route,
    yaw: wrapDegrees(platform.yaw) || undefined,
    turnRate: platform.turnRate || undefined,
    stopsAtBlocks: platform.stopsAtBlocks === platform.cellsVersion > 0 ? undefined : platform.stopsAtBlocks,
    ...mapOf(blocks, platform),
    ...valuesOf(platform),
  };
}

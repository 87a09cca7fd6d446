// From a scene's entry to a platform, and back.
import type { Platform, World } from '../../../core/index.js';
import { valuesIn } from '../format/body-shapes.js';
import { toPoint, toVec, wrapDegrees } from '../format/geometry.js';
import type { ScenePlatform, SceneRoute } from '../format/types.js';
import type { BlockTable } from '../land/block-table.js';
import { valuesOf } from './body-values.js';
import type { Parts } from './parts.js';
import { cellsOfEntry, mapOf } from './ship-cells.js';

export function addPlatform(world: World, blocks: BlockTable, entry: ScenePlatform, id?: number): Platform {
  const { at, size, block = 'air', velocity, route, yaw, turnRate, stopsAtBlocks } = entry;
  const platform = world.addPlatform({
    id,
    position: toVec(at),
    size: toVec(size),
    block: blocks.id(block),
    velocity: velocity && toVec(velocity),
    route: route && { points: route.points.map(toVec), speed: route.speed, wait: route.wait },
    yaw,
    turnRate,
    stopsAtBlocks,
    cells: cellsOfEntry(blocks, entry),
    ...valuesIn(entry),
  });
  if (route?.delay) platform.delayRoute(route.delay);
  return platform;
}

/** Begins with the point that the platform is heading for, so that it goes on from where it is. */
function routeAhead(platform: Platform): SceneRoute | undefined {
  const { route } = platform;
  if (!route) return undefined;
  const { next, delay } = platform.progress;
  return {
    points: [...route.points.slice(next), ...route.points.slice(0, next)].map(toPoint),
    speed: route.speed,
    wait: route.wait || undefined,
    delay: delay || undefined,
  };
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

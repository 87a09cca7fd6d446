// Where a scene reaches, worked out without building it.
import { columnAt, columnKey, columnsAround } from '../../../core/columns.js';
import { limits } from '../../../core/index.js';
import { creatureTypes } from '../content/creatures.js';
import { treeReach } from '../content/trees.js';
import { columnOfName, surveyEdits } from './edits.js';
import { SceneError, type Path } from './error.js';
import { chunksOf, origin, plus, regionBetween, type Point, type Region } from './geometry.js';
import { sceneLimits } from './limits.js';
import { cellsPerChunk, regionOfChunk } from './packing.js';
import type { BuildStep, Scene, ScenePlatform } from './types.js';

const { minCell, maxCell, maxWorldHeight } = limits;
export const terrainDefaults = { level: 64, hills: 14, trees: 0.5, radius: 6 };
/** The core takes no body further under the world. */
export const voidDepth = 256;

export function regionsOf(step: BuildStep): Region[] {
  if ('fill' in step) return [regionBetween(step.from, step.to ?? step.from)];
  if ('tree' in step) {
    const { sideways, up } = treeReach;
    return [[plus(step.tree, [-sideways, 0, -sideways]), plus(step.tree, [sideways, up, sideways])]];
  }
  const at = step.at ?? origin;
  if ('import' in step) return [];
  if ('grid' in step) return Object.keys(step.grid.chunks).map((key) => regionOfChunk(key, at));
  const width = step.layers.flat().reduce((most, row) => Math.max(most, [...row].length), 1);
  const depth = Math.max(1, ...step.layers.map((rows) => rows.length));
  return [[at, plus(at, [width - 1, Math.max(step.layers.length - 1, 0), depth - 1])]];
}

const stopsOf = ({ at, route }: ScenePlatform): Point[] => [at, ...(route?.points ?? [])];

function refuseIf(isWrong: unknown, reason: string, path: Path = []): void {
  if (isWrong) throw new SceneError(reason, path);
}

function checkDepthOfBodies({ player, script, creatures, platforms }: Scene, minY: number): void {
  const check = (y: number | undefined, ...path: Path): void => {
    if (y === undefined || y >= minY - voidDepth) return;
    throw new SceneError(`reaches down to y ${y}, more than ${voidDepth} under the world's y ${minY}`, path);
  };
  check(player?.at?.[1], 'player', 'at');
  if (typeof player?.respawn === 'object') check(player.respawn[1], 'player', 'respawn');
  script?.forEach(({ teleport }, i) => check(teleport?.[1], 'script', i, 'teleport'));
  platforms?.forEach((platform, i) => stopsOf(platform).forEach(([, y]) => check(y, 'platforms', i)));
  creatures?.forEach(
    ({ type, at, range = creatureTypes[type].range, count = 1, maxCount = count, places }, i) => {
      check(at[1] - (maxCount > 1 ? range[1] : 0), 'creatures', i);
      places?.forEach(([, y]) => check(y, 'creatures', i, 'places'));
    },
  );
}

/** Counts only the chunks that are sure to be mixed, so that it refuses no scene that would fit in memory. */
function checkMixedChunks({ build = [], terrain }: Scene): void {
  /** By chunk, how many cells the fills have written there. */
  const written = new Map<string, number>();
  let mixed = 0;
  const isMixed = (cells = 0): number => Number(cells > 0 && cells < cellsPerChunk);
  build.forEach((step, i) => {
    if (!('fill' in step)) return;
    const [[low, high]] = regionsOf(step);
    const mayChangeNothing = step.fill === 'air' || (terrain && step.fill === 'stone');
    const overlap = (chunk: number, axis: number): number =>
      Math.min(high[axis], 16 * chunk + 15) - Math.max(low[axis], 16 * chunk) + 1;
    for (const [x, y, z] of chunksOf([low, high])) {
      const key = `${x},${y},${z}`;
      const before = written.get(key) ?? 0;
      const cells = mayChangeNothing ? 0 : before + overlap(x, 0) * overlap(y, 1) * overlap(z, 2);
      written.set(key, cells);
      mixed += isMixed(cells) - isMixed(before);
    }
    const most = sceneLimits.mixedChunks;
    const reason = `the build partly fills more than ${most} chunks, which would take over 1 GB`;
    refuseIf(mixed > most, reason, ['build', i]);
  });
}

export interface Reach {
  /** Those that the build steps, the creatures and the missing chunks reach. */
  readonly columns: Set<number>;
  /** Cells in the scene's `edits`. */
  readonly editCount: number;
}

/** Throws when the scene is past a limit, or does not fit the height it asks for. */
export function extentOf(scene: Scene): Reach & { minY: number; height: number } {
  const columns = new Set<number>();
  let [bottom, top] = scene.world ? [scene.world.minY, scene.world.minY + scene.world.height - 1] : [0, 255];
  let chunkWrites = 0;
  const mostColumns = scene.terrain ? sceneLimits.columnsInTerrain : sceneLimits.columns;

  function reachHeight(low: number, high: number, path: Path): void {
    const outside = `reaches from y ${low} to ${high}, outside the world's y ${bottom} to ${top}`;
    refuseIf(scene.world && (low < bottom || high > top), outside, path);
    [bottom, top] = [Math.min(bottom, low & ~15), Math.max(top, high | 15)];
    refuseIf(top - bottom >= maxWorldHeight, `makes the world taller than ${maxWorldHeight}`, path);
  }

  function reachColumns([low, high]: Region, path: Path): void {
    const isOutside = Math.min(low[0], low[2]) < minCell || Math.max(high[0], high[2]) >= maxCell + 1;
    refuseIf(isOutside, `x and z must lie from ${minCell} to ${maxCell}`, path);
    const tooWide = `the scene covers more than ${mostColumns} columns of 16 × 16`;
    for (let cx = Math.floor(low[0] / 16); cx <= high[0] / 16; cx++)
      for (let cz = Math.floor(low[2] / 16); cz <= high[2] / 16; cz++)
        refuseIf(columns.add(columnKey(cx, cz)).size > mostColumns, tooWide, path);
  }

  if (scene.terrain) {
    const { level, hills } = { ...terrainDefaults, ...scene.terrain };
    reachHeight(level - 16, Math.ceil(level + hills) + treeReach.up + 1, ['terrain']);
  }
  for (const [i, step] of (scene.build ?? []).entries())
    for (const [low, high] of regionsOf(step)) {
      const [path, most] = [['build', i], sceneLimits.chunkWrites];
      reachHeight(low[1], high[1], path);
      reachColumns([low, high], path);
      chunkWrites += low.reduce((chunks, from, axis) => chunks * ((high[axis] >> 4) - (from >> 4) + 1), 1);
      refuseIf(chunkWrites > most, `the build writes to more than ${most} chunks`, path);
    }
  if (chunkWrites > sceneLimits.mixedChunks) checkMixedChunks(scene);
  const edits = scene.edits && surveyEdits(scene.edits);
  if (edits?.count) reachHeight(edits.lowest, edits.highest, ['edits']);
  const loneBodies = new Set<number>();
  scene.creatures?.forEach(({ at, range: [x, , z] = origin, count = 1, maxCount = count, places }, i) => {
    for (const place of places ?? []) loneBodies.add(columnAt(place[0], place[2]));
    if (maxCount > 1) reachColumns([plus(at, [-x, 0, -z]), plus(at, [x, 0, z])], ['creatures', i]);
    else loneBodies.add(columnAt(at[0], at[2]));
  });
  for (const [x, , z] of scene.platforms?.flatMap(stopsOf) ?? []) loneBodies.add(columnAt(x, z));
  scene.missing?.forEach((at, i) => {
    reachHeight(at[1], at[1], ['missing', i]);
    reachColumns([at, at], ['missing', i]);
  });
  checkDepthOfBodies(scene, bottom);
  const height = top - bottom + 1;
  const mostLoaded = sceneLimits.chunks / (height / 16);
  const loaded = columnsAround([...columns], 1);
  // In terrain, edited columns stream in and out once they are many.
  if (!scene.terrain) for (const name in scene.edits?.columns) loaded.add(columnOfName(name));
  const tooMany = `so wide and so tall, the scene would load more than ${sceneLimits.chunks} chunks`;
  refuseIf(loaded.size > mostLoaded, tooMany);
  // Saved bodies may have strayed anywhere. Those past the limits stay where they are until their column loads.
  for (const column of loneBodies) {
    const added = [...columnsAround([column], 1)].filter((key) => !loaded.has(key));
    if (columns.size >= mostColumns || loaded.size + added.length > mostLoaded) continue;
    columns.add(column);
    for (const key of added) loaded.add(key);
  }
  return { minY: bottom, height, columns, editCount: edits?.count ?? 0 };
}

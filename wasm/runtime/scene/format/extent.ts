// Where a scene reaches, worked out without building it.
import { columnAt, columnKey, columnsAround } from '../../../core/columns.js';
import type { Vec3 } from '../../../core/index.js';
import { creatureTypes } from '../content/creatures.js';
import { treeReach } from '../content/trees.js';
import { columnOfName, surveyEdits } from './edits.js';
import { SceneError } from './error.js';
import { sceneLimits } from './limits.js';
import { cellsPerChunk, chunkOfKey } from './packing.js';
import type { BuildStep, Point, Scene } from './types.js';

/** The lowest and the highest cell. */
export type Region = readonly [Point, Point];

export const origin: Point = [0, 0, 0];
export const terrainDefaults = { level: 64, hills: 14, trees: 0.5, radius: 6 };
const tallestWorld = 8192;
/** The core takes no body further under the world. */
export const voidDepth = 256;
const [lowestCell, highestCell] = [-30_000_000, 30_000_015];

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

export function regionBetween(a: Point, b: Point): Region {
  const corner = (pick: (p: number, q: number) => number): Point => [
    pick(a[0], b[0]),
    pick(a[1], b[1]),
    pick(a[2], b[2]),
  ];
  return [corner(Math.min), corner(Math.max)];
}

export function regionsOf(step: BuildStep): Region[] {
  if ('fill' in step) return [regionBetween(step.from, step.to ?? step.from)];
  if ('tree' in step) {
    const { sideways, up } = treeReach;
    return [[plus(step.tree, [-sideways, 0, -sideways]), plus(step.tree, [sideways, up, sideways])]];
  }
  const at = step.at ?? origin;
  if ('layers' in step) {
    let [width, depth] = [1, 1];
    for (const rows of step.layers) {
      depth = Math.max(depth, rows.length);
      for (const row of rows) width = Math.max(width, [...row].length);
    }
    return [[at, plus(at, [width - 1, Math.max(step.layers.length - 1, 0), depth - 1])]];
  }
  if ('import' in step) return [];
  return Object.keys(step.grid.chunks).map((key) => {
    const { x, y, z } = chunkOfKey(key);
    const low = plus(at, [16 * x, 16 * y, 16 * z]);
    return [low, plus(low, [15, 15, 15])];
  });
}

export function* chunksOf([low, high]: Region): Generator<Vec3> {
  for (let y = low[1] >> 4; y <= high[1] >> 4; y++) {
    for (let z = low[2] >> 4; z <= high[2] >> 4; z++) {
      for (let x = low[0] >> 4; x <= high[0] >> 4; x++) yield { x, y, z };
    }
  }
}

function checkDepthOfBodies(
  { player = {}, script = [], creatures = [], platforms = [] }: Scene,
  minY: number,
): void {
  const check = (y: number | undefined, ...path: (string | number)[]): void => {
    if (y === undefined || y >= minY - voidDepth) return;
    throw new SceneError(`reaches down to y ${y}, more than ${voidDepth} under the world's y ${minY}`, path);
  };
  check(player.at?.[1], 'player', 'at');
  if (typeof player.respawn === 'object') check(player.respawn[1], 'player', 'respawn');
  script.forEach(({ teleport }, i) => check(teleport?.[1], 'script', i, 'teleport'));
  platforms.forEach(({ at, route }, i) => {
    for (const [, y] of [at, ...(route?.points ?? [])]) check(y, 'platforms', i);
  });
  creatures.forEach(
    ({ type, at, range = creatureTypes[type].range, count = 1, maxCount = count, places = [] }, i) => {
      check(at[1] - (maxCount > 1 ? range[1] : 0), 'creatures', i);
      for (const [, y] of places) check(y, 'creatures', i, 'places');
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
    for (const { x, y, z } of chunksOf([low, high])) {
      const key = `${x},${y},${z}`;
      const before = written.get(key) ?? 0;
      const cells = mayChangeNothing ? 0 : before + overlap(x, 0) * overlap(y, 1) * overlap(z, 2);
      written.set(key, cells);
      mixed += isMixed(cells) - isMixed(before);
    }
    if (mixed > sceneLimits.mixedChunks) {
      const reason = `the build partly fills more than ${sceneLimits.mixedChunks} chunks, which would take over 1 GB`;
      throw new SceneError(reason, ['build', i]);
    }
  });
}

export interface Extent {
  readonly minY: number;
  readonly height: number;
  /** Those that the build steps, the creatures and the missing chunks reach. */
  readonly columns: Set<number>;
  /** Cells in the scene's `edits`. */
  readonly editCount: number;
}

/** Throws when the scene is past a limit, or does not fit the height it asks for. */
export function extentOf(scene: Scene): Extent {
  const columns = new Set<number>();
  let [bottom, top] = scene.world ? [scene.world.minY, scene.world.minY + scene.world.height - 1] : [0, 255];
  let chunkWrites = 0;
  const mostColumns = scene.terrain ? sceneLimits.columnsInTerrain : sceneLimits.columns;

  function reachHeight(low: number, high: number, path: (string | number)[]): void {
    if (scene.world && (low < bottom || high > top)) {
      throw new SceneError(
        `reaches from y ${low} to ${high}, outside the world's y ${bottom} to ${top}`,
        path,
      );
    }
    [bottom, top] = [Math.min(bottom, low & ~15), Math.max(top, high | 15)];
    if (top - bottom >= tallestWorld)
      throw new SceneError(`makes the world taller than ${tallestWorld}`, path);
  }

  function reachColumns([low, high]: Region, path: (string | number)[]): void {
    if (Math.min(low[0], low[2]) < lowestCell || Math.max(high[0], high[2]) >= highestCell + 1) {
      throw new SceneError(`x and z must lie from ${lowestCell} to ${highestCell}`, path);
    }
    for (let cx = Math.floor(low[0] / 16); cx <= high[0] / 16; cx++) {
      for (let cz = Math.floor(low[2] / 16); cz <= high[2] / 16; cz++) {
        if (columns.add(columnKey(cx, cz)).size > mostColumns) {
          throw new SceneError(`the scene covers more than ${mostColumns} columns of 16 × 16`, path);
        }
      }
    }
  }

  if (scene.terrain) {
    const { level, hills } = { ...terrainDefaults, ...scene.terrain };
    reachHeight(level - 16, Math.ceil(level + hills) + treeReach.up + 1, ['terrain']);
  }
  scene.build?.forEach((step, i) => {
    for (const region of regionsOf(step)) {
      const [low, high] = region;
      reachHeight(low[1], high[1], ['build', i]);
      reachColumns(region, ['build', i]);
      chunkWrites += low.reduce((chunks, from, axis) => chunks * ((high[axis] >> 4) - (from >> 4) + 1), 1);
      if (chunkWrites > sceneLimits.chunkWrites) {
        throw new SceneError(`the build writes to more than ${sceneLimits.chunkWrites} chunks`, ['build', i]);
      }
    }
  });
  if (chunkWrites > sceneLimits.mixedChunks) checkMixedChunks(scene);
  const edits = scene.edits && surveyEdits(scene.edits);
  if (edits?.count) reachHeight(edits.lowest, edits.highest, ['edits']);
  const loneBodies = new Set<number>();
  scene.creatures?.forEach(
    ({ at, range: [x, , z] = origin, count = 1, maxCount = count, places = [] }, i) => {
      for (const place of places) loneBodies.add(columnAt(place[0], place[2]));
      if (maxCount > 1) reachColumns([plus(at, [-x, 0, -z]), plus(at, [x, 0, z])], ['creatures', i]);
      else loneBodies.add(columnAt(at[0], at[2]));
    },
  );
  for (const { at, route } of scene.platforms ?? [])
    for (const [x, , z] of [at, ...(route?.points ?? [])]) loneBodies.add(columnAt(x, z));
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
  if (loaded.size > mostLoaded) {
    throw new SceneError(`so wide and so tall, the scene would load more than ${sceneLimits.chunks} chunks`);
  }
  // Saved bodies may have strayed anywhere. Those past the limits stay where they are until their column loads.
  for (const column of loneBodies) {
    const added = [...columnsAround([column], 1)].filter((key) => !loaded.has(key));
    if (columns.size >= mostColumns || loaded.size + added.length > mostLoaded) continue;
    columns.add(column);
    for (const key of added) loaded.add(key);
  }
  return { minY: bottom, height, columns, editCount: edits?.count ?? 0 };
}

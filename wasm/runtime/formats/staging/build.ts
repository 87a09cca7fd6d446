import type { Vec3 } from '../../../core/index.js';
import { SceneError } from '../../scene/format/error.js';
import { extentOf } from '../../scene/format/extent.js';
import type { FillStep, PackedGrid, Scene, SceneBlock } from '../../scene/format/types.js';
import { counted, refuse } from '../errors.js';
import { readCells } from '../structure.js';
import { part, perform, type ReadOptions } from '../work.js';
import { markHatches } from './doors.js';
import { chunksOf, packCells, tooLarge } from './grid.js';
import { ScenePalette, type UnknownBlock } from './palette.js';
import { chooseSetting, mainArea, type Area, type Setting } from './start.js';

/** A file as parts of a scene. `resolveImports` takes it as it is. */
export interface Build {
  readonly size: Vec3;
  readonly cellCount: number;
  readonly grid: PackedGrid;
  readonly blocks: Readonly<Record<string, SceneBlock>>;
  /** Those that became cubes or took the shape of their family, the commonest first. */
  readonly unknownBlocks: readonly UnknownBlock[];
  /** The build alone, from the origin, on a lawn, with a player on a free spot. */
  readonly scene: Scene;
}

const tallestWorld = 8192;
const widestWorld = 29_999_000;
const lawnDepth = 16;
const lawnMargin = 24;
/** Room to build on top. */
const headroom = 32;

function checkFits({ x, y, z }: Vec3): void {
  if (y === 0) refuse('The file holds nothing but air.');
  if (y > tallestWorld - lawnDepth) {
    refuse(`The build is ${counted(y)} blocks tall, and a world holds ${counted(tallestWorld - lawnDepth)}.`);
  }
  if (Math.max(x, z) > widestWorld) {
    refuse(`The build is ${counted(Math.max(x, z))} blocks wide, and a world holds ${counted(widestWorld)}.`);
  }
}

/** One layer under the build, and more around it, but never inside its box. */
function lawn({ left, back, right, front }: Area, { start: { at }, lawnLevel }: Setting): FillStep[] {
  const away = Math.max(left - at[0], at[0] - right, back - at[2], at[2] - front);
  const margin = lawnMargin + Math.max(Math.ceil(away), 0);
  const [x0, z0, x1, z1] = [left - margin, back - margin, right + margin - 1, front + margin - 1];
  const around = [
    [x0, z0, x1, back - 1],
    [x0, front, x1, z1],
    [x0, back, left - 1, front - 1],
    [right, back, x1, front - 1],
  ].map(([xa, za, xb, zb]): FillStep => ({ fill: 'grass', from: [xa, 0, za], to: [xb, lawnLevel - 1, zb] }));
  return [{ fill: 'grass', from: [x0, -1, z0], to: [x1, -1, z1] }, ...(lawnLevel > 0 ? around : [])];
}

function sceneOf(
  { size, cellCount, grid, blocks }: Omit<Build, 'scene'>,
  area: Area,
  setting: Setting,
): Scene {
  const height = 16 * Math.ceil((lawnDepth + Math.max(size.y + headroom, 256)) / 16);
  return {
    version: 1,
    description: `${size.x} × ${size.y} × ${size.z}, with ${counted(cellCount)} blocks.`,
    world: { minY: -lawnDepth, height: Math.min(height, tallestWorld) },
    player: { ...setting.start, mode: 'mayFly' },
    blocks,
    build: [...lawn(area, setting), { grid }],
  };
}

function withinLimits(scene: Scene): Scene {
  try {
    extentOf(scene);
    return scene;
  } catch (error) {
    if (error instanceof SceneError) tooLarge(error.reason);
    throw error;
  }
}

/** Reads a voxel file as `readStructure` does, and gives its blocks their shapes, movement and looks. */
export async function importBuild(
  bytes: Uint8Array | ArrayBuffer,
  options: ReadOptions = {},
): Promise<Build> {
  const { cells } = await readCells(bytes, part(options, 0, 0.35));
  const { size, count: cellCount } = cells;
  checkFits(size);
  const chunks = await perform(chunksOf(cells), part(options, 0.35, 0.4));
  await perform(markHatches(cells), part(options, 0.4, 0.42));
  const palette = new ScenePalette(cells);
  const { grid, fullest } = await perform(packCells(cells, chunks, palette), part(options, 0.42, 0.98));
  const area = mainArea(size, fullest);
  const setting = await perform(chooseSetting(cells, palette, area), { signal: options.signal });
  options.onProgress?.(1);
  const build = { size, cellCount, grid, blocks: palette.blocks, unknownBlocks: palette.unknownBlocks() };
  return { ...build, scene: withinLimits(sceneOf(build, area, setting)) };
}

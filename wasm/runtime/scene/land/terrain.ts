import type { World } from '../../../core/index.js';
import { chance, noise, smoothStep } from '../content/random.js';
import { growTree, treeReach, type TreeKind } from '../content/trees.js';
import { terrainDefaults } from '../format/extent.js';
import { cellsPerChunk } from '../format/packing.js';
import type { SceneTerrain } from '../format/types.js';
import type { BlockTable } from './block-table.js';

/** At most one tree grows in each square of this size. */
const treeSpacing = 7;
const deepestWater = 7;
const flowers = ['red_flower', 'yellow_flower', 'blue_flower'];

export interface Terrain {
  readonly radius: number;
  /** Where feet stand or float. */
  surfaceAt(x: number, z: number): number;
  /** Writes a column that is loaded and empty. */
  generate(world: World, cx: number, cz: number): void;
}

/**
 * Endless hills, lakes and woods. Each column follows from the seed alone, in any order. Stored scenes stand on
 * this ground, so its shape must not change.
 */
export function terrainOf(options: SceneTerrain, seed: number, { id }: BlockTable): Terrain {
  const { level, hills, trees, radius, clearings = [] } = { ...terrainDefaults, ...options };
  // The chunks that hills and trees can reach. Below them all is stone.
  const [bottom, top] = [(level - 16) & ~15, (Math.ceil(level + hills) + treeReach.up + 1) | 15];
  const cells = new Uint16Array(256 * (top + 1 - bottom));
  const index = (x: number, y: number, z: number): number => (x & 15) + 16 * (z & 15) + 256 * (y - bottom);

  function generate(world: World, cx: number, cz: number): void {
    const [x0, z0] = [16 * cx, 16 * cz];
    cells.fill(0);
    for (let z = z0; z < z0 + 16; z++) {
      for (let x = x0; x < x0 + 16; x++) layGround(x, z);
    }
    plantTrees(x0, z0);
    if (bottom > world.minY)
      world.fill({ x: x0, y: world.minY, z: z0 }, { x: x0 + 15, y: bottom - 1, z: z0 + 15 }, id('stone'));
    for (let first = 0; first < cells.length; first += cellsPerChunk) {
      const y = bottom / 16 + first / cellsPerChunk;
      world.setChunk({ x: cx, y, z: cz }, cells.subarray(first, first + cellsPerChunk));
    }
  }

  function distanceToClearing(x: number, z: number): number {
    let least = Infinity;
    for (const { from, to } of clearings) {
      const dx = Math.max(Math.min(from[0], to[0]) - x, x - Math.max(from[0], to[0]), 0);
      const dz = Math.max(Math.min(from[1], to[1]) - z, z - Math.max(from[1], to[1]), 0);
      least = Math.min(least, Math.sqrt(dx * dx + dz * dz));
    }
    return least;
  }

  /** The ground's height over `level`, before rounding. */
  function reliefAt(x: number, z: number): number {
    const distance = distanceToClearing(x, z);
    if (distance === 0) return 0;
    // A clearing lies in a valley, so that it has a skyline.
    const rim = 0.3 * smoothStep(distance / 24) * smoothStep((90 - distance) / 50);
    const rolling = 0.5 * noise(seed, x, z, 72) + 0.33 * noise(seed, x, z, 29) + 0.11 * noise(seed, x, z, 11);
    const shape = Math.min(rolling + 0.16 + rim, 1);
    return (
      smoothStep(distance / 28) * Math.max(hills * shape * (0.45 + 0.55 * Math.abs(shape)), -deepestWater)
    );
  }

  function layGround(x: number, z: number): void {
    const relief = reliefAt(x, z);
    const ground = level + Math.round(relief);
    const cover = relief < -1.1 ? 'sand' : relief > 26 + 3 * noise(seed, x, z, 5) ? 'snow' : 'grass';
    const layUpTo = (from: number, end: number, block: number): void => {
      for (let y = from; y < end; y++) cells[index(x, y, z)] = block;
    };
    layUpTo(bottom, ground - 3, id('stone'));
    layUpTo(ground - 3, ground - 1, id(cover === 'sand' ? cover : 'dirt'));
    layUpTo(ground - 1, ground, id(cover));
    layUpTo(ground, level - 1, id('water'));
    if (cover === 'grass') layUpTo(ground, ground + 1, id(plantAt(x, z)));
  }

  function plantAt(x: number, z: number): string {
    const roll = chance(seed, x, z, 1);
    if (roll > 0.16) return 'air';
    if (roll < 0.06) return 'tall_grass';
    const inMeadow = noise(seed, x, z, 9) > 0.35;
    return inMeadow ? flowers[Math.floor(flowers.length * chance(seed, x >> 3, z >> 3, 2))] : 'air';
  }

  function plantTrees(x0: number, z0: number): void {
    const leavesReplace = new Set(['air', 'tall_grass', ...flowers].map(id));
    const put = (x: number, y: number, z: number, block: string): void => {
      const inColumn = x >= x0 && x < x0 + 16 && z >= z0 && z < z0 + 16;
      if (inColumn && leavesReplace.has(cells[index(x, y, z)])) cells[index(x, y, z)] = id(block);
    };
    const firstSquare = (low: number): number => Math.floor((low - treeReach.sideways) / treeSpacing);
    for (let i = firstSquare(x0); i * treeSpacing < x0 + 16 + treeReach.sideways; i++) {
      for (let j = firstSquare(z0); j * treeSpacing < z0 + 16 + treeReach.sideways; j++) {
        const x = i * treeSpacing + Math.floor(5 * chance(seed, i, j, 3));
        const z = j * treeSpacing + Math.floor(5 * chance(seed, i, j, 4));
        const density = trees * (1 + 0.8 * noise(seed, x, z, 45));
        const relief = reliefAt(x, z);
        if (chance(seed, i, j, 5) >= density || relief < -0.5 || distanceToClearing(x, z) < 3) continue;
        const pick = chance(seed, i, j, 6);
        const lowland: TreeKind = pick < 0.64 ? 'oak' : pick < 0.92 ? 'birch' : 'blossom';
        growTree(relief > 8 + 6 * pick ? 'pine' : lowland, [x, level + Math.round(relief), z], put);
      }
    }
  }

  const surfaceAt = (x: number, z: number): number => level + Math.max(Math.round(reliefAt(x, z)), -1);
  return { radius, surfaceAt, generate };
}

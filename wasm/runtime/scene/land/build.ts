import type { World } from '../../../core/index.js';
import { joiningFamilies } from '../content/blocks.js';
import { growTree } from '../content/trees.js';
import { quote, SceneError } from '../format/error.js';
import { chunksOf, origin, plus, regionsOf, type Region } from '../format/extent.js';
import { toVec } from '../format/geometry.js';
import { sceneLimits } from '../format/limits.js';
import { chunkOfKey, unpackChunk } from '../format/packing.js';
import type { BuildStep, GridStep, MapStep, Point, TreeStep } from '../format/types.js';
import type { BlockTable } from './block-table.js';

export const indexInChunk = (x: number, y: number, z: number): number =>
  (x & 15) + 16 * (z & 15) + 256 * (y & 15);

function forEachCell([low, high]: Region, visit: (x: number, y: number, z: number) => void): void {
  for (let y = low[1]; y <= high[1]; y++) {
    for (let z = low[2]; z <= high[2]; z++) {
      for (let x = low[0]; x <= high[0]; x++) visit(x, y, z);
    }
  }
}

/** Writes a grid's chunk over one of the world's, from which it is shifted by less than 16. */
function overlay(cells: Uint16Array, indices: Uint16Array, ids: Int32Array, [dx, dy, dz]: Point): void {
  const shift = dx + 16 * dz + 256 * dy;
  for (let y = Math.max(dy, 0); y < 16 + Math.min(dy, 0); y++) {
    for (let z = Math.max(dz, 0); z < 16 + Math.min(dz, 0); z++) {
      const row = indexInChunk(0, y, z);
      for (let i = row + Math.max(dx, 0), end = row + 16 + Math.min(dx, 0); i < end; i++) {
        const id = ids[indices[i - shift]];
        if (id >= 0) cells[i] = id;
      }
    }
  }
}

function placeGrid(world: World, blocks: BlockTable, { grid, at = origin }: GridStep): void {
  const ids = Int32Array.from(grid.palette, (name) => (name === null ? -1 : blocks.id(name)));
  for (const key of Object.keys(grid.chunks)) {
    const indices = unpackChunk(grid, key);
    const source = chunkOfKey(key);
    const [x0, y0, z0] = plus(at, [16 * source.x, 16 * source.y, 16 * source.z]);
    for (const chunk of chunksOf([[x0, y0, z0], plus([x0, y0, z0], [15, 15, 15])])) {
      const cells = world.getChunk(chunk) ?? new Uint16Array(indices.length);
      const [x1, y1, z1] = [16 * chunk.x, 16 * chunk.y, 16 * chunk.z];
      overlay(cells, indices, ids, [x0 - x1, y0 - y1, z0 - z1]);
      world.setChunk(chunk, cells);
    }
  }
}

function placeMap({ layers, key, at = origin }: MapStep, put: (at: Point, block: string) => void): void {
  layers.forEach((rows, y) =>
    rows.forEach((row, z) =>
      [...row].forEach((character, x) => {
        if (character in key) put(plus(at, [x, y, z]), key[character]);
      }),
    ),
  );
}

function placeTree(world: World, blocks: BlockTable, { tree, kind = 'oak' }: TreeStep): void {
  growTree(kind, tree, (x, y, z, block) => {
    if (!world.isSolidAt({ x, y, z })) world.setBlock({ x, y, z }, blocks.id(block));
  });
}

/** Runs a scene's build steps in order, then joins its fences, panes and rails. Their columns must be loaded. */
export function build(world: World, blocks: BlockTable, steps: readonly BuildStep[]): void {
  const { placing } = blocks;
  const write = (at: Point, id: number): void => world.setBlock(toVec(at), id);
  const toJoin = new Map<string, Point>();
  let joining = 0;
  const countJoining = (): void => {
    if (++joining > sceneLimits.joiningBlocks)
      throw new SceneError(
        `more than ${sceneLimits.joiningBlocks} fences and panes (doors and rails count too)`,
      );
  };
  const joinLater = (at: Point, exact = false): void => {
    countJoining();
    if (exact) toJoin.delete(at.join());
    else toJoin.set(at.join(), at);
  };
  const addUpperHalf = ([x, y, z]: Point): void => {
    countJoining();
    const upper = placing.upperHalfOf(blocks.nameAt([x, y, z]));
    if (upper && y + 1 < world.minY + world.height) write([x, y + 1, z], blocks.id(upper));
  };

  function run(step: BuildStep): void {
    if ('fill' in step) {
      const [region] = regionsOf(step);
      world.fill(toVec(region[0]), toVec(region[1]), blocks.id(step.fill));
      if (joiningFamilies.includes(step.fill))
        forEachCell(region, (x, y, z) => joinLater([x, y, z], step.exact));
      if (placing.upperHalfOf(step.fill) && !step.exact) {
        forEachCell(region, (x, y, z) => addUpperHalf([x, y, z]));
      }
    } else if ('layers' in step) {
      const doors: Point[] = [];
      placeMap(step, (at, block) => {
        write(at, blocks.id(block));
        if (joiningFamilies.includes(block)) joinLater(at);
        if (placing.upperHalfOf(block)) doors.push(at);
      });
      doors.forEach(addUpperHalf);
    } else if ('tree' in step) placeTree(world, blocks, step);
    else if ('grid' in step) placeGrid(world, blocks, step);
    else
      throw new SceneError(
        `${quote(step.import)} has not been read; pass the scene through resolveImports first`,
      );
  }

  steps.forEach((step, i) => {
    try {
      run(step);
    } catch (error) {
      throw error instanceof SceneError ? new SceneError(error.reason, ['build', i]) : error;
    }
  });
  for (const at of toJoin.values()) write(at, blocks.id(placing.joinedAt(at, blocks.nameAt(at) ?? 'air')));
}

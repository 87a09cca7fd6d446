import type { World } from '../../../core/index.js';
import { joiningFamilies } from '../content/blocks.js';
import { growTree } from '../content/trees.js';
import { quote, SceneError, within } from '../format/error.js';
import { regionsOf } from '../format/extent.js';
import { above, cellsOf, chunksOf, origin, plus, toVec, type Point } from '../format/geometry.js';
import { sceneLimits } from '../format/limits.js';
import { regionOfChunk, unpackChunk } from '../format/packing.js';
import type { BuildStep, GridStep, MapStep } from '../format/types.js';
import type { BlockTable } from './block-table.js';

/** Writes a grid's chunk over one of the world's, from which it is shifted by less than 16. */
function overlay(cells: Uint16Array, indices: Uint16Array, ids: Int32Array, [dx, dy, dz]: Point): void {
  const shift = dx + 16 * dz + 256 * dy;
  for (let y = Math.max(dy, 0); y < 16 + Math.min(dy, 0); y++) {
    for (let z = Math.max(dz, 0); z < 16 + Math.min(dz, 0); z++) {
      const row = 16 * z + 256 * y;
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
    const region = regionOfChunk(key, at);
    for (const chunk of chunksOf(region)) {
      const cells = world.getChunk(toVec(chunk)) ?? new Uint16Array(indices.length);
      overlay(cells, indices, ids, plus(region[0], [-16 * chunk[0], -16 * chunk[1], -16 * chunk[2]]));
      world.setChunk(toVec(chunk), cells);
    }
  }
}

/** The cells that a map in text names, each with its block. */
export function* cellsOfMap({ layers, key, at = origin }: MapStep): Generator<[Point, string]> {
  for (const [y, rows] of layers.entries())
    for (const [z, row] of rows.entries())
      for (const [x, character] of [...row].entries())
        if (character in key) yield [plus(at, [x, y, z]), key[character]];
}

/** Runs a scene's build steps in order, then joins its fences, panes and rails. Their columns must be loaded. */
export function build(world: World, blocks: BlockTable, steps: readonly BuildStep[]): void {
  const { placing } = blocks;
  const write = (at: Point, block: string): void => world.setBlock(toVec(at), blocks.id(block));
  const needsMore = (block: string): unknown => joiningFamilies.includes(block) || placing.upperHalfOf(block);
  const toJoin = new Map<string, Point>();
  let completed = 0;

  /** Gives a door its upper half, and notes what is to be joined. */
  function complete(at: Point, block: string, exact = false): void {
    const [most, joins] = [sceneLimits.joiningBlocks, joiningFamilies.includes(block)];
    if (exact && !joins) return;
    if (++completed > most)
      throw new SceneError(`more than ${most} fences and panes (doors and rails count too)`);
    if (exact) toJoin.delete(at.join());
    else if (joins) toJoin.set(at.join(), at);
    const upper = !exact && placing.upperHalfOf(blocks.nameAt(at));
    if (upper && at[1] + 1 < world.minY + world.height) write(above(at), upper);
  }

  function run(step: BuildStep): void {
    if ('fill' in step) {
      const [region] = regionsOf(step);
      world.fill(toVec(region[0]), toVec(region[1]), blocks.id(step.fill));
      if (needsMore(step.fill)) for (const at of cellsOf(region)) complete(at, step.fill, step.exact);
    } else if ('layers' in step) {
      for (const [at, block] of cellsOfMap(step)) write(at, block);
      for (const [at, block] of cellsOfMap(step)) if (needsMore(block)) complete(at, block);
    } else if ('tree' in step) {
      growTree(step.kind ?? 'oak', step.tree, (x, y, z, block) => {
        if (!world.isSolidAt({ x, y, z })) write([x, y, z], block);
      });
    } else if ('import' in step) {
      const file = quote(step.import);
      throw new SceneError(`${file} has not been read; pass the scene through resolveImports first`);
    } else placeGrid(world, blocks, step);
  }

  steps.forEach((step, i) => within(['build', i], () => run(step)));
  for (const at of toJoin.values()) write(at, placing.joinedAt(at, blocks.nameAt(at) ?? 'air'));
}

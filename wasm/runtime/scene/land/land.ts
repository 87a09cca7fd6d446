import { columnAt, columnKey, columnsAround } from '../../../core/columns.js';
import { TerrainStream, type Column, type Vec3, type World } from '../../../core/index.js';
import { CellMap, pointOfCell } from '../format/cell-map.js';
import { columnOfName, nameOfColumn, unpackColumn } from '../format/edits.js';
import type { Reach } from '../format/extent.js';
import { plus, toVec, type Point } from '../format/geometry.js';
import { sceneLimits } from '../format/limits.js';
import type { Scene } from '../format/types.js';
import type { BlockTable } from './block-table.js';
import { build } from './build.js';
import { terrainOf, type Terrain } from './terrain.js';

/** Block ids. `was` is what the scene itself has in the cell. */
export type Edit = { readonly was: number; readonly now: number };

export type LandState = { readonly streamed: readonly number[]; readonly edits: CellMap<Edit> };

/**
 * Which columns are loaded, and what players changed in them. The columns that a scene builds on stay for good;
 * terrain streams in and out around them.
 */
export class Land {
  /** The cells that differ from the scene. */
  edits = new CellMap<Edit>();
  /** Cells in the scene's own `edits`. Those stay packed, and are written whenever their column loads. */
  readonly savedCount: number;
  /** Those that have saved edits, or have had an edit in this run. */
  readonly editedColumns: Set<number>;
  /** Told of each edit, also of one that brings a cell back to what the scene has. */
  onEdit: ((at: Point, edit: Edit) => void) | undefined;
  private readonly world: World;
  private readonly terrain: Terrain | undefined;
  private readonly fixed: ReadonlySet<number>;
  private readonly columns: TerrainStream;
  private readonly writeSaved: (column: number) => void;
  /** A copy of `edits`, which stored states share until the next edit. */
  private stored: CellMap<Edit> | undefined;

  constructor(world: World, scene: Scene, blocks: BlockTable, { columns: built, editCount }: Reach) {
    const { edits } = scene;
    const terrain = (this.terrain = scene.terrain && terrainOf(scene.terrain, scene.seed ?? 0, blocks));
    const edited = (this.editedColumns = new Set(Object.keys(edits?.columns ?? {}).map(columnOfName)));
    // All at once, so that the blocks' ids do not depend on where players go.
    const ids = edits?.palette.map(blocks.id) ?? [];
    this.world = world;
    this.savedCount = editCount;
    this.writeSaved = (column) => {
      for (const [cell, index] of edits ? unpackColumn(edits, nameOfColumn(column)) : [])
        world.setBlock(toVec(pointOfCell(column, cell)), ids[index]);
    };
    // A missing chunk is a wall, so a scene without terrain gets open air around it.
    const around = terrain ? built : columnsAround([...built], 1);
    const streamsEdits = terrain && built.size + edited.size > sceneLimits.columnsInTerrain;
    this.fixed = streamsEdits ? around : new Set([...around, ...edited]);
    this.columns = new TerrainStream(world, { radius: terrain?.radius, load: (column) => this.load(column) });
    for (const key of this.fixed) this.columns.keep(key);
    build(world, blocks, scene.build ?? []);
    for (const key of this.fixed) this.writeSaved(key);
  }

  /** Loads at once the columns within `radius` of a place. */
  require(place: Point, radius: number | 'in view' = 1): void {
    if (this.terrain) this.columns.require(toVec(place), radius === 'in view' ? this.terrain.radius : radius);
  }

  /** One tick's share of loading ahead of these places and unloading behind them. */
  stream(places: readonly Vec3[]): void {
    if (this.terrain) this.columns.update(places);
  }

  /** Writes a cell of a loaded chunk, and remembers it for when its column loads again. */
  readonly edit = (at: Point, now: number): void => {
    const before = this.world.getBlock(toVec(at)) ?? 0;
    this.world.setBlock(toVec(at), now);
    this.note(at, before);
  };

  /** Remembers a cell that has just been written. */
  note(at: Point, before: number): void {
    const edit = { was: this.edits.get(at)?.was ?? before, now: this.world.getBlock(toVec(at)) ?? 0 };
    this.edits.set(at, edit.now === edit.was ? undefined : edit);
    this.stored = undefined;
    this.editedColumns.add(columnAt(at[0], at[2]));
    this.onEdit?.(at, edit);
  }

  /** Where to stand on the highest block at x and z, if there is one. */
  surfaceAt(x: number, z: number): number | undefined {
    const { world } = this;
    if (!this.columns.has({ x, z })) return this.terrain?.surfaceAt(Math.floor(x), Math.floor(z));
    for (let y = world.minY + world.height - 1; y >= world.minY; y--) {
      const cell = { x: Math.floor(x), y, z: Math.floor(z) };
      if (!world.getBlock(cell)) continue;
      if (world.isLiquidAt(cell)) return y + 1;
      if (world.isSolidAt(cell)) return Math.max(...world.collisionBoxesAt(cell).map((box) => box.max.y));
    }
    return undefined;
  }

  state(): LandState {
    return { streamed: this.columns.streamed, edits: (this.stored ??= this.edits.copy()) };
  }

  /** Touches only the columns and cells that differ. Restore the bodies afterwards. */
  restore({ streamed, edits }: LandState): void {
    const write = (at: Point, id: number): void => {
      if (this.columns.has(toVec(at))) this.world.setBlock(toVec(at), id);
    };
    for (const [at, { was }] of this.edits.entriesNotIn(edits)) write(at, was);
    for (const [at, { now }] of edits.entriesNotIn(this.edits)) write(at, now);
    [this.edits, this.stored] = [edits.copy(), edits];
    this.columns.streamed = streamed;
  }

  private load({ x, z }: Column): void {
    const key = columnKey(x, z);
    this.terrain?.generate(this.world, x, z);
    // The build steps come between the terrain and the edits.
    if (this.fixed.has(key)) return;
    this.writeSaved(key);
    for (const [at, { now }] of this.edits.entries([key])) this.world.setBlock(toVec(at), now);
    // While it was missing, a body left behind on a slab or in water has sunk to the bottom of its cell.
    const { minY, height } = this.world;
    const corner: Point = [16 * x, minY, 16 * z];
    this.world.unstick({ min: toVec(corner), max: toVec(plus(corner, [16, height + 1, 16])) });
  }
}

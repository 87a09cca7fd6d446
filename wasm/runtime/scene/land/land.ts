import { columnAt, columnKey, columnsAround } from '../../../core/columns.js';
import { TerrainStream, type Column, type Vec3, type World } from '../../../core/index.js';
import { toVec } from '../format/geometry.js';
import { sceneLimits } from '../format/limits.js';
import type { Point } from '../format/types.js';
import { EditHistory, type Edit, type EditVersion } from './edit-history.js';
import type { SavedEdits } from './saved-edits.js';
import type { Terrain } from './terrain.js';

export type { Edit };

export interface LandState {
  readonly streamed: readonly number[];
  readonly history: EditHistory;
  readonly edits: EditVersion;
}

export const editsOf = ({ history, edits }: LandState): Edit[] => history.list(edits);

/**
 * Which columns are loaded, and what players changed in them. The columns that a scene builds on stay for good;
 * terrain streams in and out around them.
 */
export class Land {
  readonly saved: SavedEdits;
  /** Those that have saved edits, or have had an edit in this run. */
  readonly editedColumns: Set<number>;
  /** Told of each edit, also of one that brings a cell back to what the scene has. */
  onEdit: ((edit: Edit) => void) | undefined;
  private readonly world: World;
  private readonly terrain: Terrain | undefined;
  private readonly fixed: ReadonlySet<number>;
  private readonly columns: TerrainStream;
  private readonly history = new EditHistory();

  constructor(world: World, terrain: Terrain | undefined, built: ReadonlySet<number>, saved: SavedEdits) {
    this.saved = saved;
    this.editedColumns = new Set(saved.columns);
    this.world = world;
    this.terrain = terrain;
    // A missing chunk is a wall, so a scene without terrain gets open air around it.
    const around = terrain ? built : columnsAround([...built], 1);
    const streamsEdits = terrain && built.size + saved.columns.size > sceneLimits.columnsInTerrain;
    this.fixed = streamsEdits ? around : new Set([...around, ...saved.columns]);
    this.columns = new TerrainStream(world, { radius: terrain?.radius, load: (column) => this.load(column) });
    for (const key of this.fixed) this.columns.keep(key);
  }

  /** Cells that differ from the scene and its saved edits. */
  get editCount(): number {
    return this.history.count;
  }

  /** Call once, after the scene's build steps. */
  writeSaved(): void {
    for (const key of this.fixed) this.saved.write(this.world, key);
  }

  /** Loads at once the columns within `radius` of a place. */
  require(place: Vec3, radius?: number): void {
    if (this.terrain) this.columns.require(place, radius);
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
    const now = this.world.getBlock(toVec(at)) ?? 0;
    const edit = { at, was: this.history.get(at)?.was ?? before, now };
    this.history.set(at, now === edit.was ? undefined : edit);
    this.editedColumns.add(columnAt(at[0], at[2]));
    this.onEdit?.(edit);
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
    return { streamed: this.columns.streamed, history: this.history, edits: this.history.version() };
  }

  stateWith(streamed: readonly number[], edits: readonly Edit[]): LandState {
    return { streamed, history: this.history, edits: this.history.versionWith(edits) };
  }

  /** Touches only the columns and cells that differ. Restore the bodies afterwards. */
  restore({ streamed, edits }: LandState): void {
    this.history.restore(edits, (at, id) => {
      if (this.columns.has(toVec(at))) this.world.setBlock(toVec(at), id);
    });
    this.columns.streamed = streamed;
  }

  private load({ x, z }: Column): void {
    const key = columnKey(x, z);
    this.terrain?.generate(this.world, x, z);
    // The build steps come between the terrain and the edits.
    if (this.fixed.has(key)) return;
    this.saved.write(this.world, key);
    for (const { at, now } of this.history.inColumn(key)) this.world.setBlock(toVec(at), now);
    // While it was missing, a body left behind on a slab or in water has sunk to the bottom of its cell.
    const { minY, height } = this.world;
    this.world.unstick({
      min: toVec([16 * x, minY, 16 * z]),
      max: toVec([16 * x + 16, minY + height + 1, 16 * z + 16]),
    });
  }
}

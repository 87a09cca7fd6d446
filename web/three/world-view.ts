import { Group, Vector3, type Camera } from 'three';
import { callable, flag } from '../../wasm/core/arguments.js';
import type { Body, Vec3, World } from '../../wasm/core/index.js';
import { ChunkMeshes } from './blocks/chunk-meshes.js';
import { liquidLevel } from './blocks/mesher.js';
import { PlatformBoxes } from './blocks/platform-boxes.js';
import type { BlockLooks, BlockStyle } from './blocks/style.js';
import { between, checkOptions } from './checks.js';
import { HiddenBodies } from './hidden-bodies.js';
import { BodyModels } from './models/body-models.js';
import type { FigureLooks } from './models/roster.js';
import { period, type Shading } from './shading.js';
import { Signs, type Sign } from './signs.js';
import type { BlockTextures } from './textures/images.js';
import { TileSet } from './textures/tile-set.js';
import { Tracks } from './tracks.js';
import { GlslShading } from './webgl/index.js';

export interface WorldViewOptions {
  looks?: BlockLooks;
  textures?: BlockTextures;
  /** Takes the scene's lights, shadows, tone mapping and clipping planes, in place of a built-in sun. Default false. */
  lit?: boolean;
  /** Asked once for each body. */
  figures?: FigureLooks;
  signs?: readonly Sign[];
  /** Nothing further from the camera is meshed or drawn. Default: no limit. */
  viewDistance?: number;
  /** Milliseconds of meshing in one `update`. Default 3. */
  meshingBudget?: number;
}

const optionNames = ['looks', 'textures', 'lit', 'figures', 'signs', 'viewDistance', 'meshingBudget'];

/** A world's blocks, bodies and signs. It only reads the world. Add it to a scene, and leave it at the origin. */
export class WorldView extends Group {
  /** @internal */
  static Shading: new (lit: boolean) => Shading = GlslShading;

  /** By body id: added to where the body is drawn. */
  readonly offsets = new Map<number, Vec3>();
  /** By body id: drawn there instead of at its own position. */
  readonly positions = new Map<number, Vec3>();
  /** The ids of bodies that are not drawn. */
  readonly hidden: Set<number>;

  /** @internal `hidden`, as a camera sees it. */
  readonly hiddenBodies = new HiddenBodies();
  /** @internal */
  readonly shading: Shading;
  /** @internal */
  readonly tracks = new Tracks();

  #world: World;
  #viewDistance = Infinity;
  readonly #looks: BlockLooks;
  readonly #meshingBudget: number;
  readonly #chunks: ChunkMeshes;
  readonly #models: BodyModels;
  readonly #platforms: PlatformBoxes;
  readonly #signs: Signs;
  readonly #eye = new Vector3();
  #time = 0;

  constructor(world: World, options: WorldViewOptions = {}) {
    super();
    const {
      looks = {},
      textures,
      lit = false,
      figures = () => undefined,
      signs = [],
      viewDistance = Infinity,
      meshingBudget = 3,
    } = checkOptions(options, 'WorldView', optionNames);
    flag(lit, 'lit');
    this.hidden = this.hiddenBodies;
    this.shading = new new.target.Shading(lit);
    this.#world = world;
    this.#looks = looks;
    this.#meshingBudget = between(meshingBudget, 'meshingBudget', 0, Infinity);
    this.viewDistance = viewDistance;
    this.#chunks = new ChunkMeshes(world, looks, new TileSet(textures), this.shading);
    this.#models = new BodyModels(callable(figures, 'figures'), this.shading, this.#chunks);
    this.#platforms = new PlatformBoxes(this.#chunks, this.shading);
    this.#signs = new Signs(this.shading, this.#chunks);
    this.signs = signs;
    this.add(this.#chunks, this.#models, this.#signs, this.#platforms);
  }

  /** Assign another world to show that one. Only the chunks that look different are meshed again. */
  get world(): World {
    return this.#world;
  }

  set world(world: World) {
    if (world === this.#world) return;
    this.#chunks.show(world, this.#looks);
    this.#world = world;
    this.refreshFigures();
  }

  get signs(): readonly Sign[] {
    return this.#signs.list;
  }

  set signs(signs: readonly Sign[]) {
    this.#signs.list = signs;
  }

  get viewDistance(): number {
    return this.#viewDistance;
  }

  set viewDistance(metres: number) {
    this.#viewDistance = between(metres, 'viewDistance', 1, Infinity);
  }

  /** How many chunks within the view distance wait to be meshed. */
  get pendingChunks(): number {
    return this.#chunks.pending(this.#eye, this.#viewDistance).length;
  }

  /** How many times a chunk has been meshed. */
  get meshedChunks(): number {
    return this.#chunks.meshed;
  }

  /** @internal The simulated seconds of the last frame. */
  get time(): number {
    return this.#time;
  }

  /** Call once a frame, after the camera has moved. `alpha` is how far the frame lies between the last two ticks. */
  update(camera: Camera, alpha = 1): void {
    between(alpha, 'alpha', 0, 1);
    camera.getWorldPosition(this.#eye);
    this.#time = (this.#world.tick + alpha) / this.#world.rules.tickRate;
    this.shading.seconds.value = this.#time % period;
    this.#chunks.update(this.#eye, this.#viewDistance, this.#meshingBudget);
    this.tracks.update(this.#world);
    this.#platforms.update(this.#world, this.#eye, alpha, this.#viewDistance, this);
    this.#models.update(this.#world, camera, alpha, this.#viewDistance, this);
    this.#signs.update(this.#eye, this.#viewDistance);
  }

  /** Meshes every waiting chunk now, however far away. */
  finishMeshing(): void {
    this.#chunks.update(this.#eye, Infinity, Infinity);
  }

  /** Asks for the look of every block and the figure of every body again. */
  refreshLooks(): void {
    this.#chunks.show(this.#world, this.#looks);
    this.refreshFigures();
  }

  /** Asks for the figure of every body again. */
  refreshFigures(): void {
    this.#models.roster.refresh();
  }

  /** Where a body's feet are drawn. */
  drawnPosition(body: Body, alpha: number, target = new Vector3()): Vector3 {
    this.tracks.place(this.#world, body, alpha, target);
    target.copy(this.positions.get(body.id) ?? target);
    const offset = this.offsets.get(body.id);
    return offset ? target.add(offset) : target;
  }

  /** The `#rrggbb` of the liquid that is drawn at a point, if any. */
  liquidColorAt({ x, y, z }: Vec3): string | undefined {
    const styleAt = (height: number): BlockStyle =>
      this.#chunks.palette.style(
        this.#world.getBlock({ x: Math.floor(x), y: Math.floor(height), z: Math.floor(z) }) ?? 0,
      );
    const style = styleAt(y);
    if (style.shape !== 'liquid') return undefined;
    if (y - Math.floor(y) > liquidLevel && styleAt(y + 1).shape !== 'liquid') return undefined;
    return `#${(style.tint ?? this.#chunks.palette.tiles.tile(style.textures[0]).average).toString(16).padStart(6, '0')}`;
  }

  /** Leaves the scene and frees everything on the graphics card. The world stays. */
  override dispose(): void {
    // Older releases of three.js have none.
    super.dispose?.();
    this.removeFromParent();
    for (const part of [this.#chunks, this.#models, this.#signs, this.#platforms]) part.dispose();
  }
}

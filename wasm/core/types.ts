import type { BlockProperties, ControlValues, RuleValues, railShapes } from './constants.generated.js';

/** A point, a direction or a cell. A `THREE.Vector3` passes as it is. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
}

export interface MoveResult {
  readonly applied: Vec3;
  readonly blockedX: boolean;
  readonly blockedY: boolean;
  readonly blockedZ: boolean;
}

/** What the block under a body's feet does to walking, jumping and grip. */
export interface Surface {
  readonly speed: number;
  readonly jump: number;
  readonly slipperiness: number;
}

/** `[minX, minY, minZ, maxX, maxY, maxZ]` inside the cell: 0 to 1 across, 0 to 1.5 up. */
export type BlockBox = readonly number[];

/** The sides of its cell that a rail joins. North is −z and east is +x. */
export type RailShape = (typeof railShapes)[number];

export interface BlockOptions extends Partial<Omit<BlockProperties, 'togglesTo' | 'rail'>> {
  name?: string;
  /** Default: a unit cube, and none for a liquid. */
  boxes?: readonly BlockBox[];
  /** What rays and projectiles meet. Default: the `boxes`. */
  hitBoxes?: readonly BlockBox[];
  /** The type that `toggleBlock` swaps it for, by id or by name. It may be defined later. */
  togglesTo?: number | string;
  /** The track that carts follow through it. */
  rail?: RailShape;
}

/** A block type with its defaults filled in. `defineBlock` accepts one as it is. */
export type BlockDefinition = Readonly<
  Required<Omit<BlockOptions, 'hitBoxes' | 'togglesTo' | 'rail'>> &
    Pick<BlockOptions, 'hitBoxes' | 'rail'> & { togglesTo?: number }
>;

/** A loaded chunk, in chunk coordinates. */
export interface ChunkInfo extends Vec3 {
  /** The same as `chunkVersion`. */
  readonly version: number;
  /** The id in all of its cells, or `undefined` when they differ. */
  readonly uniform: number | undefined;
}

export type PlayerMode = 'walk' | 'mayFly' | 'noClip';
export type Locomotion = 'walker' | 'swimmer' | 'hoverer' | 'flyer' | 'projectile' | 'cart';
export type Pose = 'standing' | 'lying';

/** What a game may give any body. All but `rules` can be assigned later. */
export interface OwnValues {
  /** Constants for this body alone: any but `tickRate` and `tickDuration`. */
  rules?: Partial<RuleValues>;
  /** Default 1. The heavier of two bodies gives way less, and an impulse is divided by it. */
  mass?: number;
  /** 32 bits, default 1. */
  groups?: number;
  /** The groups that push it, and that it hits if it is a projectile. Default: all. */
  pushedBy?: number;
  /** Up to 16 numbers of the game's own. */
  data?: ArrayLike<number>;
  reportsEvents?: boolean;
}

interface BodyOptions extends OwnValues {
  /** The feet: the middle of the bottom face. */
  position: Vec3;
  velocity?: Vec3;
  /** Default: whether it stands on something. */
  onGround?: boolean;
  /** Degrees: 0 faces −z, 90 faces +x. */
  yaw?: number;
  /** Default: the next unused one. A client gives its copy of a body the server's id. */
  id?: number;
}

export interface PlayerOptions extends BodyOptions {
  mode?: PlayerMode;
}

export interface CreatureOptions extends BodyOptions {
  width: number;
  height: number;
  locomotion?: Locomotion;
  pose?: Pose;
  pushable?: boolean;
  /** Others stand on it, are carried by it and cannot walk through it. */
  solid?: boolean;
  /** The body that a projectile misses. */
  owner?: { readonly id: number } | null;
}

/** A platform goes from point to point, and from the last back to the first. */
export interface Route {
  /** Up to 64 positions. */
  readonly points: readonly Vec3[];
  /** In m/s. */
  readonly speed: number;
  /** Seconds at each point. Default 0. */
  readonly wait?: number;
}

export interface PlatformOptions
  extends Omit<OwnValues, 'rules'>, Pick<BodyOptions, 'velocity' | 'yaw' | 'id'> {
  /** The middle of its bottom face. */
  position: Vec3;
  /** Each side from 0.01 to 16 m; with `cells`, from 1 to 64 of them. */
  size: Vec3;
  /** Block ids, at `x + size.x·(z + size.z·y)`. Without them it is a box. */
  cells?: ArrayLike<number> | null;
  /** Degrees a second. */
  turnRate?: number;
  /** Whether the terrain and other platforms stop it. Default: true with `cells`. */
  stopsAtBlocks?: boolean;
  /** The id of the block type that gives its surface and its look. */
  block?: number;
  route?: Route | null;
}

export interface MountOptions {
  /** Where the rider's feet are, from the vehicle's own and turned by its yaw. Default: on its top. */
  seat?: Vec3;
  /** Whether the rider's controls drive the vehicle. */
  steers?: boolean;
}

/** Leaves out the bodies that are in none of these groups. */
export interface GroupFilter {
  groups?: number;
}

export interface RayOptions {
  /** Also stop at the cell of a liquid. */
  liquids?: boolean;
  /** Also stop at the cell of any other block without boxes, such as a ladder or a plant. */
  passable?: boolean;
}

/** A player's input. What is left out is 0 or false. `pitch` and the 32 bits of `actions` are only carried. */
export type Controls = Partial<ControlValues>;

/** A creature's input. What is left out is 0 or false; `slideDrag` is then the world's `footDrag`. */
export interface Steering {
  wish?: Vec3;
  speed?: number;
  jump?: boolean;
  hold?: boolean;
  keepsToEdges?: boolean;
  climbsWalls?: boolean;
  slideDrag?: number;
}

/** What the blocks around a body do to a walk that starts there. Flight ignores some of it, `noClip` all. */
export interface Senses {
  readonly inWater: boolean;
  readonly climbing: boolean;
  readonly liquidFactor: number;
  readonly slowdown: number;
  readonly surface: Surface;
  /** The product that scales its speed. */
  readonly factor: number;
}

export interface Hit {
  readonly point: Vec3;
  /** Of the face that was hit; all zero when the ray starts inside. */
  readonly normal: Vec3;
  readonly distance: number;
}

export interface BodyHit<Body> extends Hit {
  readonly body: Body;
}

/** A body as pushing sees it: an upright cylinder. */
export interface PushBody {
  readonly feet: Vec3;
  readonly halfWidth: number;
  readonly height: number;
}

export interface CreatureDefinition {
  readonly width: number;
  readonly height: number;
  readonly locomotion?: Locomotion;
}

/**
 * Every body, as views of wasm memory. Body `i` is `world.bodies[i]`; a vector takes the three numbers from
 * `3 * i`. `position`, `velocity`, `wish`, `speed`, `slideDrag`, `yaw` and `buttons` may be written.
 * A write to any other is undone, and raises an error.
 */
export interface BodyArrays {
  readonly count: number;
  readonly id: Readonly<Uint32Array>;
  readonly position: Float64Array;
  readonly velocity: Float64Array;
  /** The move of the last tick. Draw between ticks at `position − (1 − alpha) × lastMove`. */
  readonly lastMove: Readonly<Float64Array>;
  readonly landingSpeed: Readonly<Float64Array>;
  readonly width: Readonly<Float64Array>;
  readonly height: Readonly<Float64Array>;
  /** Bits of `BodyFlag`. */
  readonly flags: Readonly<Uint16Array>;
  /** Bits of `BodyTrait`. */
  readonly traits: Readonly<Uint16Array>;
  /** A creature's wish; for a player, strafe, 0 and forward. */
  readonly wish: Float64Array;
  readonly speed: Float64Array;
  /** −1 stands for the world's `footDrag`. */
  readonly slideDrag: Float64Array;
  readonly yaw: Float64Array;
  /** Bits of `BodyButton`. */
  readonly buttons: Uint16Array;
}

export interface PathOptions {
  /** In m/s; by default its `walkSpeed`. No path depends on it. */
  speed?: number;
  /** Metres from the goal that count as there. Default 0.5; another body is there once they touch. */
  within?: number;
  /** The deepest drop that it takes, in metres. Default 3. */
  maxDrop?: number;
  /** How far from the body a search may go, up to 512 m. Default 128. */
  range?: number;
  opensDoors?: boolean;
  /** By default as in the steering that it holds. */
  climbsWalls?: boolean;
}

export interface Path {
  /** For its feet, from where it is. */
  readonly points: readonly Vec3[];
  /** Otherwise it ends at the nearest place that can be reached. */
  readonly complete: boolean;
}

export type JourneyState = 'planning' | 'walking' | 'arrived' | 'blocked';

// A scene is plain JSON data. docs/scenes.md is the reference.
import type {
  BlockOptions,
  Controls,
  Locomotion,
  OwnValues,
  PlayerMode,
  Rules,
  Vec3,
} from '../../../core/index.js';
import type { Behaviour, CreatureType } from '../content/creatures.js';
import type { TreeKind } from '../content/trees.js';
import type { BlockLook, FigureName } from '../looks.js';

/** `[x, y, z]` */
export type Point = readonly [number, number, number];
/** `[x, z]` */
export type GroundPoint = readonly [number, number];
/** `[x, y, z, yaw]` */
export type Place = readonly [number, number, number, number];

export interface SceneBlock extends Omit<BlockOptions, 'name' | 'flow' | 'togglesTo'> {
  readonly flow?: Point | Vec3;
  /** A built-in block that supplies what is left out. */
  readonly like?: string;
  readonly look?: BlockLook;
  /** The block that the `use` action turns this one into, as a shut door into an open one. */
  readonly togglesTo?: string;
  /** Of a block that is two cells tall. Its halves toggle together, and are broken together. */
  readonly half?: 'lower' | 'upper';
}

/** Cells packed by `packGrid`. */
export interface PackedGrid {
  readonly version: 1;
  /** Block names. `null` leaves a cell as it was. */
  readonly palette: readonly (string | null)[];
  /** By `"x,y,z"` of a chunk: one palette index, or 4,096 of them as little-endian 16 bits, deflated, in base64. */
  readonly chunks: Readonly<Record<string, number | string>>;
}

/** Changed cells, as `toScene` writes them when they are too many to list. */
export interface PackedEdits {
  readonly version: 1;
  readonly palette: readonly string[];
  /** By `"x,z"` of a column of 16 × 16 blocks: its changed cells and their palette indices, in base64. */
  readonly columns: Readonly<Record<string, string>>;
}

export interface FillStep {
  readonly fill: string;
  readonly from: Point;
  /** Inclusive. Default: `from`. */
  readonly to?: Point;
  /** Writes only this block: a fence or a pane stays a bare post, and a door gets no upper half. */
  readonly exact?: boolean;
}

export interface MapStep {
  /** From the bottom up. In a layer, rows run along +z and characters along +x. */
  readonly layers: readonly (readonly string[])[];
  /** A block for each character. A space or a dot leaves the cell as it was. */
  readonly key: Readonly<Record<string, string>>;
  readonly at?: Point;
}

export interface TreeStep {
  /** The lowest cell of the trunk. */
  readonly tree: Point;
  readonly kind?: TreeKind;
}

export interface GridStep {
  readonly grid: PackedGrid;
  readonly at?: Point;
}

export interface ImportStep {
  /** A voxel file, which `resolveImports` turns into a grid. */
  readonly import: string;
  readonly at?: Point;
}

export type BuildStep = FillStep | MapStep | TreeStep | GridStep | ImportStep;

export interface SceneTerrain {
  /** The height at which feet stand on flat ground. Default 64. */
  readonly level?: number;
  /** How far hills rise above that. Default 14. */
  readonly hills?: number;
  /** 0 to 1. Default 0.5. */
  readonly trees?: number;
  /** Chunks kept loaded around a player. Default 6. */
  readonly radius?: number;
  /** Flat ground without trees, to build on. */
  readonly clearings?: readonly { readonly from: GroundPoint; readonly to: GroundPoint }[];
}

/** What any body may have of its own, beside constants. */
export interface BodyValues extends Readonly<Omit<OwnValues, 'rules' | 'data'>> {
  readonly data?: readonly number[];
}

/** What a player or a creature starts on. */
export interface SceneRide {
  /** The `name` of a creature or a platform, or `player`. */
  readonly vehicle: string;
  /** Default: the vehicle's own `seat`, or else its top. */
  readonly seat?: Point;
  /** Default: true for a player on a creature. */
  readonly steers?: boolean;
}

export interface ScenePlayer extends BodyValues {
  /** Constants for players alone. */
  readonly rules?: Partial<Rules>;
  readonly rides?: SceneRide;
  /** Default: on the highest block in the middle of what is built. */
  readonly at?: Point;
  readonly yaw?: number;
  /** Degrees above the horizon. Only the camera uses it. */
  readonly pitch?: number;
  readonly mode?: PlayerMode;
  /** Where a fall into the void ends: at this point, at the start (true, the default), or never. */
  readonly respawn?: boolean | Point;
}

export interface SceneCreature extends BodyValues {
  readonly type: CreatureType;
  readonly at: Point;
  readonly name?: string;
  readonly yaw?: number;
  readonly velocity?: Point;
  /** More than one are scattered over `range`. */
  readonly count?: number;
  /** Makes this group the scene's crowd, whose count can change while it runs. */
  readonly maxCount?: number;
  /** Where the members of a group start, in place of being scattered. */
  readonly places?: readonly Place[];
  /** One creature that counts as a member of the scene's crowd. */
  readonly inCrowd?: boolean;
  /** The middle of its range. Default: `at`. */
  readonly home?: Point;
  /** How far from home it goes along x, y and z. */
  readonly range?: Point;
  readonly behaviour?: Behaviour;
  readonly route?: readonly GroundPoint[];
  /** It finds its way to each of these in turn, round and round. */
  readonly visits?: readonly Point[];
  /** It finds its way after this body: a `name`, or `player`. */
  readonly follows?: string;
  readonly opensDoors?: boolean;
  /** The way that it has ahead is drawn. */
  readonly showsPath?: boolean;
  readonly speed?: number;
  readonly width?: number;
  readonly height?: number;
  readonly locomotion?: Locomotion;
  readonly pushable?: boolean;
  readonly solid?: boolean;
  readonly climbsWalls?: boolean;
  readonly figure?: FigureName;
  /** Constants for it alone. They add to those of its type. */
  readonly rules?: Partial<Rules>;
  readonly rides?: SceneRide;
  /** Where the feet of its rider are, from its own. */
  readonly seat?: Point;
  /** The body that a projectile misses: a `name`, or `player`. */
  readonly owner?: string;
  /** The impulse that a projectile gives to the body it hits, whereupon it is gone. */
  readonly knockback?: number;
}

/** A platform goes from point to point, and from the last back to the first. */
export interface SceneRoute {
  readonly points: readonly Point[];
  readonly speed: number;
  /** Seconds at each point. */
  readonly wait?: number;
  /** Seconds before it first sets out. */
  readonly delay?: number;
}

export interface ScenePlatform extends BodyValues {
  /** The middle of its bottom face. */
  readonly at: Point;
  readonly size: Point;
  readonly name?: string;
  /** The block that gives its surface and its look. */
  readonly block?: string;
  readonly velocity?: Point;
  readonly route?: SceneRoute;
  readonly yaw?: number;
  /** Degrees a second. */
  readonly turnRate?: number;
  /** Default: true with `layers`. */
  readonly stopsAtBlocks?: boolean;
  /** With these two it is built of blocks, as by a build step, from its lowest corner. */
  readonly layers?: MapStep['layers'];
  readonly key?: MapStep['key'];
  /** As in a `fill`. */
  readonly exact?: boolean;
}

export interface SceneSign {
  /** The foot of its post. */
  readonly at: Point;
  /** Plain text, never markup. */
  readonly text: string;
  /** The way its face points. Default: towards the camera. */
  readonly yaw?: number;
}

export interface SceneCamera {
  /** Default: `fixed` when `at` is given, else `third`. */
  readonly view?: 'first' | 'third' | 'fixed';
  readonly at?: Point;
  /** Default: the player. */
  readonly lookAt?: Point;
  /** Vertical, in degrees. */
  readonly fov?: number;
}

/** Controls held for a while. A yaw that is left out stays as it was. */
export interface ScriptStep extends Readonly<Controls> {
  /** Default 1; with `goTo`, the longest it may take, default 200. */
  readonly ticks?: number;
  /** Turns to this place and walks until it is there. */
  readonly goTo?: GroundPoint;
  readonly teleport?: Point;
  /** At the start of the step: gets on the creature or the platform of this `name`. */
  readonly mount?: string;
  readonly dismount?: boolean;
  /** At the start of the step: shoots an arrow along `yaw` and `pitch`. */
  readonly shoot?: boolean;
  /** At the start of the step: opens or shuts the door in this cell. */
  readonly use?: Point;
  /** Plain text to show from this step on. */
  readonly caption?: string;
}

/** `step` counts from 0, and is past the last one once the script has ended. `elapsed` is in ticks of that step. */
export interface ScriptProgress {
  readonly step: number;
  readonly elapsed: number;
}

export interface Scene {
  readonly $schema?: string;
  /** Default 1. */
  readonly version?: 1;
  readonly title?: string;
  readonly description?: string;
  /** For the terrain and the creatures. */
  readonly seed?: number;
  /** Default: y 0 to 255, grown to hold what is built. */
  readonly world?: { readonly minY: number; readonly height: number };
  /** The constants that `rules` leaves out are those of `classicRules`, and not the defaults. */
  readonly classicRules?: boolean;
  /** With `false`, chasers go straight, villagers wander and each wing of a door opens alone, as in release 0.2. */
  readonly paths?: boolean;
  readonly rules?: Partial<Rules>;
  readonly blocks?: Readonly<Record<string, SceneBlock>>;
  readonly terrain?: SceneTerrain;
  readonly build?: readonly BuildStep[];
  /** They lie over the terrain and the build steps. */
  readonly edits?: PackedEdits;
  /** Places whose chunk is left unloaded. */
  readonly missing?: readonly Point[];
  readonly player?: ScenePlayer;
  readonly creatures?: readonly SceneCreature[];
  readonly platforms?: readonly ScenePlatform[];
  readonly signs?: readonly SceneSign[];
  readonly camera?: SceneCamera;
  readonly script?: readonly ScriptStep[];
  /** Whether the script starts again at its end. */
  readonly loop?: boolean;
  /** How far the script had come when the scene was saved. It goes on from there. */
  readonly scriptProgress?: ScriptProgress;
}

// Names for the types that follow from a scene's shape.
import type { bodyValues } from './body-shape.js';
import type { sceneShape } from './scene-shape.js';
import type { ObjectOf, TypeOf } from './shapes.js';

export type { SceneBlock } from './block-shape.js';
export type { SceneCreature, ScenePlatform, ScenePlayer } from './body-shape.js';
export type { GroundPoint, Place, Point } from './geometry.js';

export interface Scene extends TypeOf<typeof sceneShape> {}
type Full = Required<Scene>;

export type SceneTerrain = Full['terrain'];
export type BuildStep = Full['build'][number];
export type FillStep = Extract<BuildStep, { fill: unknown }>;
export type MapStep = Extract<BuildStep, { layers: unknown }>;
export type TreeStep = Extract<BuildStep, { tree: unknown }>;
export type GridStep = Extract<BuildStep, { grid: unknown }>;
export type ImportStep = Extract<BuildStep, { import: unknown }>;
/** Cells packed by `packGrid`. */
export type PackedGrid = GridStep['grid'];
/** Changed cells, as `toScene` writes them when they are too many to list. */
export type PackedEdits = Full['edits'];
/** What any body may have of its own, beside constants. */
export type BodyValues = ObjectOf<typeof bodyValues>;
export type SceneRide = Required<Full['player']>['rides'];
export type SceneRoute = Required<Full['platforms'][number]>['route'];
export type SceneSign = Full['signs'][number];
export type SceneCamera = Full['camera'];
/** Controls held for a while. A yaw that is left out stays as it was. */
export type ScriptStep = Full['script'][number];
/** `step` counts from 0, and is past the last one once the script has ended. `elapsed` is in ticks of that step. */
export type ScriptProgress = Full['scriptProgress'];

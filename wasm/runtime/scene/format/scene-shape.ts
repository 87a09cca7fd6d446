// A scene is plain JSON data. docs/scenes.md is the reference.
import { controlFields } from '../../../core/constants.generated.js';
import { limits } from '../../../core/index.js';
import { block, buildStep, edits, type SceneBlock } from './block-shape.js';
import { bodyName, creatures, platform, player, type ScenePlayer } from './body-shape.js';
import { sceneLimits } from './limits.js';
import * as is from './shapes.js';
import * as value from './value-shapes.js';

const { axis, cell, groundPoint, level, pitch, point, yaw } = value;

const terrain = is.object({
  /** The height at which feet stand on flat ground. Default 64. */
  level,
  /** How far hills rise above that. Default 14. */
  hills: is.number(0, 100),
  /** 0 to 1. Default 0.5. */
  trees: is.number(0, 1),
  /** Chunks kept loaded around a player. Default 6. */
  radius: is.integer(2, 16),
  /** Flat ground without trees, to build on. */
  clearings: is.list(is.object({ from: is.required(groundPoint), to: is.required(groundPoint) }), 64),
});

const sign = is.object({
  /** The foot of its post. */
  at: is.required(point),
  /** Plain text, never markup. */
  text: is.required(is.text(sceneLimits.signText)),
  /** The way its face points. Default: towards the camera. */
  yaw,
});

const camera = is.object({
  /** Default: `fixed` when `at` is given, else `third`. */
  view: is.oneOf('view', ['first', 'third', 'fixed']),
  at: point,
  /** Default: the player. */
  lookAt: point,
  /** Vertical, in degrees. */
  fov: is.number(10, 120),
});

const scriptStep = is.object({
  /** Default 1; with `goTo`, the longest it may take, default 200. */
  ticks: is.integer(1, 1_000_000),
  ...value.shapesOf(controlFields),
  forward: axis,
  strafe: axis,
  pitch,
  /** Turns to this place and walks until it is there. */
  goTo: groundPoint,
  teleport: point,
  /** At the start of the step: gets on the creature or the platform of this `name`. */
  mount: bodyName,
  dismount: is.boolean,
  /** At the start of the step: shoots an arrow along `yaw` and `pitch`. */
  shoot: is.boolean,
  /** At the start of the step: opens or shuts the door in this cell. */
  use: cell,
  /** Plain text to show from this step on. */
  caption: is.text(sceneLimits.signText),
});

export const count = is.integer(0, 1_000_000);
export const scriptProgress = is.object({ step: is.required(count), elapsed: is.required(count) });

const inChunks = (shape: is.Shape<number>): is.Shape<number> & is.Needed =>
  is.required(is.checked(shape, (cells) => cells % 16 !== 0 && `expected a multiple of 16, not ${cells}`));

const blockName = {
  pattern: /^(?!air$)\S.{0,199}$/i,
  expected: 'a name of 1 to 200 characters other than "air"',
};

export const sceneShape = is.object({
  $schema: is.text(2000),
  version: value.versionOne,
  title: is.text(200),
  description: is.text(2000),
  /** For the terrain and the creatures. */
  seed: value.signedBits,
  /** Default: y 0 to 255, grown to hold what is built. */
  world: is.object({ minY: inChunks(level), height: inChunks(is.integer(16, limits.maxWorldHeight)) }),
  /** The constants that `rules` leaves out are those of `classicRules`, and not the defaults. */
  classicRules: is.boolean,
  /** With `false`, chasers go straight, villagers wander and each wing of a door opens alone, as in release 0.2. */
  paths: is.boolean,
  rules: value.rules,
  blocks: is.dictionary<SceneBlock>({ ...blockName, trims: true }, block, sceneLimits.customBlocks),
  terrain,
  build: is.list(buildStep, sceneLimits.buildSteps),
  /** They lie over the terrain and the build steps. */
  edits,
  /** Places whose chunk is left unloaded. */
  missing: is.list(cell, 1000),
  player: player as is.Shape<ScenePlayer>,
  creatures,
  platforms: is.list(platform, sceneLimits.platforms),
  signs: is.list(sign, sceneLimits.signs),
  camera,
  script: is.list(scriptStep, sceneLimits.scriptSteps),
  /** Whether the script starts again at its end. */
  loop: is.boolean,
  /** How far the script had come when the scene was saved. It goes on from there. */
  scriptProgress,
});

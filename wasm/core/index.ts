export {
  BodyButton,
  BodyFlag,
  BodyTrait,
  defaultRules,
  limits,
  ruleRanges,
  version,
} from './constants.generated.js';
export type { RuleName, Rules } from './constants.generated.js';
export type { WorldOptions } from './definitions.js';
export type { CrushEvent, HitEvent, LandEvent, TouchEvent, TriggerEvent, WorldEvent } from './events.js';
export { Body, Creature, type Ground, Platform, Player } from './kinds.js';
export { init, type WasmSource } from './load.js';
export { BodyPush, Physics } from './physics.js';
export type { BlockHit } from './queries.js';
export { type Column, type StreamOptions, TerrainStream } from './streaming.js';
export type * from './types.js';
export { World } from './world.js';

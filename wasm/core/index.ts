export { BodyButton, BodyFlag, BodyTrait, limits, version } from './constants.generated.js';
export type { Ground } from './body.js';
export type { WorldOptions } from './definitions.js';
export type {
  CrushEvent,
  HitEvent,
  JourneyEvent,
  LandEvent,
  ToggleEvent,
  TouchEvent,
  TriggerEvent,
  VoidEvent,
  WorldEvent,
} from './events.js';
export { Body, Creature, type Journey, Platform, Player } from './kinds.js';
export { init, type WasmSource } from './load.js';
export { BodyPush, Physics } from './physics.js';
export type { BlockHit } from './queries.js';
export { classicRules, defaultRules, type RuleName, ruleRanges, type Rules } from './rules.js';
export { type Column, type StreamOptions, TerrainStream } from './streaming.js';
export type * from './types.js';
export { World } from './world.js';

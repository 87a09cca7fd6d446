export { builtInScenes } from './built-in/index.js';
export type { BuiltInBlock } from './content/block-kit.js';
export { blockFacing, blockFamily, builtInBlocks, placeableBlocks } from './content/blocks.js';
export {
  creatureTypes,
  type Behaviour,
  type CreatureDefaults,
  type CreatureType,
} from './content/creatures.js';
export type { TreeKind } from './content/trees.js';
export type { Action, BlockAtCell, RecordedAction, RuleChanges } from './format/actions.js';
export { SceneError } from './format/error.js';
export { sceneLimits } from './format/limits.js';
export { packGrid } from './format/packing.js';
export { checkScene, parseScene, resolveImports, sceneSchema, type ImportedBuild } from './format/scene.js';
export type * from './format/types.js';
export { figureNames, textureNames, type BlockLook, type FigureName, type TextureName } from './looks.js';
export { formatScene, hasStrayed, isReplay, parseSceneOrReplay, type Replay } from './session/replay.js';
export type { Input, RecordedInput } from './session/inputs.js';
export { openSession, type Session, type SessionOptions } from './session/session.js';
export { blockLooks, usableBlocks } from './land/block-types.js';
export { loadScene, type LoadedScene } from './simulation/load.js';
export { createSimulation, type SceneView, type Sign, type Simulation } from './simulation/simulation.js';

import { classicRules, defaultRules, type Rules } from '../../../core/index.js';
import { turnSuffix } from '../content/block-kit.js';
import { builtInBlocks } from '../content/blocks.js';
import { quote, SceneError } from './error.js';
import { extentOf } from './extent.js';
import { readJson } from './json.js';
import { fold, Names } from './names.js';
import { checkReferences } from './references.js';
import { sceneShape } from './scene-shape.js';
import { isObject } from './shapes.js';
import type { PackedGrid, Scene } from './types.js';
import { versionOne } from './value-shapes.js';

export function blockNamesWith(custom: object = {}): Names {
  const names = Object.keys(custom).map((name) => name.trim());
  return new Names('block', ['air', ...Object.keys(builtInBlocks), ...names], turnSuffix);
}

/** Looks ahead at a field of data that has not been checked yet. */
export function peek(data: unknown, field: string): unknown {
  return isObject(data) ? Object.entries(data).find(([key]) => fold(key) === field)?.[1] : undefined;
}

/** Gives a checked copy of a scene that is already data, or throws a `SceneError`. */
export function checkScene(data: unknown): Scene {
  if (peek(data, 'replay') !== undefined) throw new SceneError('this is a replay, not a scene');
  const custom = peek(data, 'blocks');
  const blocks = blockNamesWith(isObject(custom) ? custom : {});
  // A newer scene should be refused for its version, not for a field that came with it.
  versionOne.read(peek(data, 'version') ?? 1, ['version'], blocks);
  const scene = sceneShape.read(data, [], blocks);
  for (const name of Object.keys(scene.blocks ?? {})) {
    const twin = blocks.find(name);
    if (twin !== name) throw new SceneError(`is the same name as ${quote(twin)}`, ['blocks', name]);
  }
  checkReferences(scene);
  extentOf(scene);
  return scene;
}

/** Gives a checked scene, or throws a `SceneError` with the line and the cause. Bytes are UTF-8 or UTF-16. */
export const parseScene = (text: string | Uint8Array): Scene => readJson(text, checkScene);

/** The JSON Schema of a scene. It asks for proper spelling, where `parseScene` forgives. */
export function sceneSchema(): object {
  const $schema = 'http://json-schema.org/draft-07/schema#';
  return structuredClone({ $schema, title: 'Voxstep scene', ...sceneShape.schema });
}

/** What a scene has for the constants that it does not set. */
export const baseRulesOf = (scene: Scene): Rules => (scene.classicRules ? classicRules : defaultRules);

export const rulesOf = (scene: Scene): Rules => ({ ...baseRulesOf(scene), ...scene.rules });

/** For a scene that was stored in a replay or a link while the classic constants were the defaults, and there were no paths. */
export const withClassicRules = (scene: Scene): Scene => ({ classicRules: true, paths: false, ...scene });

/** What an imported file becomes: its cells, and the block types that their palette names. */
export interface ImportedBuild {
  readonly grid: PackedGrid;
  readonly blocks?: Scene['blocks'];
}

/** Replaces each `import` step by the grid that `read` gives for its file. The scene's own blocks win. */
export async function resolveImports(
  scene: Scene,
  read: (file: string) => Promise<ImportedBuild>,
): Promise<Scene> {
  if (!scene.build?.some((step) => 'import' in step)) return scene;
  const build = [...scene.build];
  let { blocks } = scene;
  for (const [i, step] of build.entries()) {
    if (!('import' in step)) continue;
    const imported = await read(step.import);
    blocks = { ...imported.blocks, ...blocks };
    build[i] = { grid: imported.grid, at: step.at };
  }
  return checkScene({ ...scene, blocks, build });
}

import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { Names } from '../scene/format/names.js';
import {
  builtInScenes,
  parseSceneOrReplay,
  SceneError,
  sceneLimits,
  type Replay,
  type Scene,
} from '../scene/index.js';

export function builtInScene(name: string): Scene {
  const names = new Names('built-in scene', Object.keys(builtInScenes));
  const found = names.find(name);
  if (found === undefined) throw new Error(names.explainUnknown(name));
  return builtInScenes[found];
}

/** Reads what a command line names: a file, `-` for standard input, or a built-in scene. */
export async function readSource(name: string): Promise<Scene | Replay> {
  const file = name === '-' ? undefined : await stat(name).catch(() => undefined);
  const looksLikePath = /[./\\]/.test(name);
  if (name !== '-' && (!file || file.isDirectory())) {
    if (!looksLikePath) return builtInScene(name);
    throw new Error(`${name}: ${file ? 'is a folder, not a file' : 'no such file'}`);
  }
  if (file && file.size > sceneLimits.text) throw new Error(`${name}: larger than ${sceneLimits.text} bytes`);
  try {
    return parseSceneOrReplay(await (file ? readFile(name) : buffer(process.stdin)));
  } catch (error) {
    throw error instanceof SceneError ? new Error(`${name}: ${error.message}`, { cause: error }) : error;
  }
}

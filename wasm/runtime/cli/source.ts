import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { structureLimits } from '../formats/limits.js';
import { openBytes, openImports, type Importer, type Opened } from '../formats/opening.js';
import { Names } from '../scene/format/names.js';
import { builtInScenes, isReplay, type Replay, type Scene } from '../scene/index.js';
import { idleRules } from '../scene/simulation/idle-rules.js';
import { warn } from './command.js';

export function builtInScene(name: string): Scene {
  const names = new Names('built-in scene', Object.keys(builtInScenes));
  const found = names.find(name);
  if (found === undefined) throw new Error(names.explainUnknown(name));
  return builtInScenes[found];
}

/** A pipe has no size to ask for, so this counts as it reads. */
async function readAll(stream: AsyncIterable<Buffer>): Promise<Uint8Array> {
  const parts: Buffer[] = [];
  let length = 0;
  for await (const part of stream) {
    length += part.length;
    if (length > structureLimits.bytes) throw new Error(`larger than ${structureLimits.bytes / 2 ** 20} MiB`);
    parts.push(part);
  }
  return Buffer.concat(parts);
}

async function readFile(name: string): Promise<Uint8Array> {
  const file = await stat(name).catch(() => undefined);
  if (!file || file.isDirectory()) throw new Error(file ? 'is a folder, not a file' : 'no such file');
  return readAll(createReadStream(name));
}

async function isBuiltInName(name: string): Promise<boolean> {
  if (name === '-' || /[./\\]/.test(name)) return false;
  return (await stat(name).catch(() => undefined))?.isDirectory() ?? true;
}

/** A scene's imports lie beside its file. Unknown blocks and idle constants are reported on standard error. */
async function openBeside<Content extends Scene | Replay>(
  name: string,
  open: (importer: Importer) => Promise<Opened<Content>>,
): Promise<Content> {
  try {
    const { content, notice } = await open({
      importBuild: async (file) => (await import('../formats/index.js')).importBuild(file),
      readFile: (file) => readFile(path.resolve(path.dirname(name), file)),
    });
    for (const text of [notice, ...(isReplay(content) ? [] : idleRules(content))])
      if (text) warn(`${name}: ${text}`);
    return content;
  } catch (cause) {
    throw new Error(`${name}: ${(cause as Error).message}`, { cause });
  }
}

/** Reads what a command line names: a scene, a replay or a voxel file, `-` for standard input, or a built-in scene. */
export async function readSource(name: string): Promise<Scene | Replay> {
  if (await isBuiltInName(name)) return builtInScene(name);
  return openBeside(name, async (importer) => {
    const bytes = await (name === '-' ? readAll(process.stdin) : readFile(name));
    return openBytes(bytes, name === '-' ? '' : path.basename(name), importer);
  });
}

/** For a scene that has been read from the file `name` already. */
export const readImports = (scene: Scene, name: string): Promise<Scene> =>
  openBeside(name, (importer) => openImports(scene, importer));

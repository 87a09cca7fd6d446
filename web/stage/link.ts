// The part of a sandbox address after the #. docs/sandbox.md describes it.
import { deflateSync, strFromU8, strToU8 } from 'fflate';
import { inflate, InflateError } from '../../wasm/runtime/inflate.js';
import { withClassicRules } from '../../wasm/runtime/scene/format/scene.js';
import {
  builtInScenes,
  isReplay,
  parseSceneOrReplay,
  type Replay,
  type Scene,
} from '../../wasm/runtime/scene/index.js';
import type { CameraView } from './framing.js';

/** Where the view points, in degrees. */
export interface Look {
  readonly yaw: number;
  readonly pitch: number;
}

export interface LinkFields<Content = Scene | Replay> {
  readonly content: Content;
  readonly view?: CameraView;
  readonly look?: Look;
}

/** Browsers refuse longer addresses. */
export const longestLink = 1_000_000;

const version = '2';
const maxUnpackedBytes = 64 * 1024 * 1024;
const views: readonly CameraView[] = ['first', 'third', 'fixed'];

function toBase64Url(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64Url(text: string): Uint8Array {
  return strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
}

/** A scene or a replay as one line of letters, digits, `-` and `_`. */
export function packContent(content: Scene | Replay): string {
  return toBase64Url(deflateSync(strToU8(JSON.stringify(content))));
}

/** Reads what `packContent` wrote. Throws the cause when it is bad. */
export function unpackContent(data: string): Scene | Replay {
  let bytes: Uint8Array;
  try {
    bytes = inflate(fromBase64Url(data), maxUnpackedBytes);
  } catch (cause) {
    const tooLarge = cause instanceof InflateError && cause.fault === 'too large';
    const fault = tooLarge
      ? `unpacks to more than ${maxUnpackedBytes / 2 ** 20} MiB`
      : 'is cut short or damaged';
    throw new Error(`It ${fault}.`, { cause });
  }
  return parseSceneOrReplay(bytes);
}

function builtInScene(name: string): Scene {
  const found = Object.entries(builtInScenes).find(([known]) => known === name.trim().toLowerCase());
  if (found) return found[1];
  throw new Error(`There is no scene named "${name}". There are: ${Object.keys(builtInScenes).join(', ')}.`);
}

function readLook(text: string | null): Look | undefined {
  const [yaw, pitch] = text?.split('_').map(Number) ?? [];
  return Math.abs(yaw) <= 360 && Math.abs(pitch) <= 90 ? { yaw, pitch } : undefined;
}

/** The fragment of a link, without its #. A string as `content` names a built-in scene. */
export function writeLink({ content, view, look }: LinkFields<string | Scene | Replay>): string {
  const fields = new URLSearchParams(view && { view });
  if (look)
    fields.set('look', [look.yaw % 360, look.pitch].map((angle) => Number(angle.toFixed(2))).join('_'));
  if (typeof content === 'string') {
    fields.set('scene', content);
  } else {
    fields.set('v', version);
    fields.set('data', packContent(content));
  }
  return fields.toString();
}

/** What a fragment holds, or `undefined` when it names nothing to open. Throws the cause when it is bad. */
export function readLink(fragment: string): LinkFields | undefined {
  const fields = new URLSearchParams(fragment.replace(/^#/, ''));
  const view = views.find((known) => known === fields.get('view'));
  const look = readLook(fields.get('look'));
  const name = fields.get('scene');
  if (name !== null) return { content: builtInScene(name), view, look };
  if (!fields.has('v') && !fields.has('data')) return undefined;
  const written = fields.get('v');
  const data = fields.get('data');
  if (written && written !== version && written !== '1') {
    throw new Error(`It has version ${written}, and this sandbox reads version ${version}.`);
  }
  if (!written || !data) throw new Error('It is cut short or damaged.');
  const content = unpackContent(data);
  return { content: written === '1' && !isReplay(content) ? withClassicRules(content) : content, view, look };
}

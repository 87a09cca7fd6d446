// Finds an element's scene: in an attribute, or inside it.
import {
  builtInScenes,
  isReplay,
  parseScene,
  type Replay,
  type Scene,
} from '../../wasm/runtime/scene/index.js';
import { addressTried, download } from '../importing/download.js';
import { fetchImports, openFetched, type FetchOptions } from '../importing/fetching.js';
import { readLink, unpackContent } from '../stage/link.js';
import { inlineScene, manglingOf, pageParsed } from './inline-scene.js';
import { pick } from './settings.js';

export interface Content {
  readonly scene: Scene;
  /** Of a built-in scene. */
  readonly name?: string;
  /** What the reader of a voxel file has to say. */
  readonly notice?: string;
}

/** The attributes that give a scene. The first that is set counts. */
export const sceneAttributes = ['src', 'scene', 'data'];

const looksLikeAddress = (text: string): boolean => /^[^\s{]*[./]/.test(text);

function asScene(content: Scene | Replay): Scene {
  if (isReplay(content))
    throw new Error(
      'It is a replay, which only the full sandbox plays. There, "Copy embed code" gives its scene.',
    );
  return content;
}

async function fetchContent(src: string, base: string, options: FetchOptions): Promise<Content> {
  const url = new URL(src, base);
  const bytes = await download(url, options.signal);
  // Many servers answer a wrong address with their front page.
  if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 200)))) {
    throw new Error(`It is a web page, not a scene.${addressTried(url)}`);
  }
  const { content, notice } = await openFetched(bytes, url, options);
  return { scene: asScene(content), notice };
}

function builtInContent(written: string): Content {
  if (looksLikeAddress(written)) {
    throw new Error(
      `The attribute scene takes the name of a built-in scene. For a file, write src="${written.slice(0, 200)}".`,
    );
  }
  const name = pick('scene', Object.keys(builtInScenes), written);
  return { scene: builtInScenes[name], name };
}

/** `data` is the field of that name in a link, which an editor may have wrapped, or a whole link. */
function unpack(data: string): Scene {
  if (/^[\w\s-]+$/.test(data)) return asScene(unpackContent(data.replace(/\s/g, '')));
  const link = readLink(data.slice(data.indexOf('#') + 1));
  if (link) return asScene(link.content);
  throw new Error(
    'It is not a packed scene, such as "Copy embed code" writes. An address goes in src, and JSON in a child script.',
  );
}

async function embeddedScene(element: Element): Promise<Scene> {
  const data = element.getAttribute('data')?.trim();
  try {
    if (data) return unpack(data);
  } catch (cause) {
    throw new Error(`The attribute data: ${(cause as Error).message}`, { cause });
  }
  // While the page is arriving, the child may be missing or cut short.
  await pageParsed();
  const text = inlineScene(element);
  if (text === undefined)
    throw new Error(
      'It has no scene. Give it scene="pen", a src, data, or JSON in a child script or block of code.',
    );
  try {
    return parseScene(text);
  } catch (cause) {
    const mangling = manglingOf(element);
    throw mangling ? new Error(mangling, { cause }) : cause;
  }
}

export async function loadContent(element: Element, options: FetchOptions): Promise<Content> {
  const src = element.getAttribute('src')?.trim();
  if (src) {
    return fetchContent(src, element.baseURI, options).catch((cause: Error) => {
      throw new Error(`"${src.slice(0, 200)}": ${cause.message}`, { cause });
    });
  }
  const name = element.getAttribute('scene')?.trim();
  if (name) return builtInContent(name);
  const { content, notice } = await fetchImports(await embeddedScene(element), element.baseURI, options);
  return { scene: content, notice };
}

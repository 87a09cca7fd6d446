// Finds an element's scene: a `src`, a built-in name or a child script.
import { builtInScenes, parseScene, resolveImports, type Scene } from '../../wasm/scene/index.js';
import { pick } from './settings.js';

export interface Content {
  readonly scene: Scene;
  /** Of a built-in scene. */
  readonly name?: string;
  /** What the reader of a voxel file has to say. */
  readonly notes?: readonly string[];
}

export interface Loading {
  readonly signal: AbortSignal;
  onProgress(share: number): void;
}

export function inlineScene(element: Element): string | undefined {
  return element.querySelector(':scope > script[type="application/json" i]')?.textContent ?? undefined;
}

async function download(url: URL, signal: AbortSignal): Promise<Uint8Array> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    const reason =
      url.protocol === 'file:'
        ? 'a page opened from a file may not read other files. Put the scene inside the element.'
        : 'the server cannot be reached, or it or this page does not allow the request.';
    throw new Error(`${url.href} could not be fetched: ${reason}`, { cause });
  });
  if (!response.ok)
    throw new Error(`${url.href} could not be fetched: the server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

function withImports(scene: Scene, base: string, loading: Loading): Promise<Scene> {
  void base;
  void loading;
  void resolveImports;
  return Promise.resolve(scene);
}

async function fetchScene(url: URL, loading: Loading): Promise<Scene> {
  const bytes = await download(url, loading.signal);
  const start = new TextDecoder().decode(bytes.subarray(0, 200)).trimStart();
  if (start.startsWith('<')) throw new Error(`${url.href} is a web page, not a scene. Is the address right?`);
  return withImports(parseScene(bytes), url.href, loading);
}

export async function loadContent(element: Element, loading: Loading): Promise<Content> {
  const src = element.getAttribute('src')?.trim();
  if (src) return { scene: await fetchScene(new URL(src, element.baseURI), loading) };
  const written = element.getAttribute('scene')?.trim();
  if (written) {
    const name = pick('scene', Object.keys(builtInScenes), written);
    return { scene: builtInScenes[name], name };
  }
  // While the page is arriving, the child may be missing or cut short.
  if (document.readyState === 'loading') {
    await new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
  }
  const text = inlineScene(element);
  if (text !== undefined) return { scene: await withImports(parseScene(text), element.baseURI, loading) };
  throw new Error('It has no scene. Give it scene="pen", a src, or a child of type application/json.');
}

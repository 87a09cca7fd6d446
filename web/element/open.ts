// The way from a figure to the full sandbox.
import { formatScene } from '../../wasm/runtime/scene/index.js';
import { longestLink, writeLink } from '../stage/link.js';
import type { Content } from './content.js';
import { defaults } from './defaults.js';
import { splitTuning, type Tuning } from './sliders.js';

/** An author may have copied the script without the sandbox beside it. */
async function sandboxBesideScript(): Promise<URL | undefined> {
  if (!defaults.sandbox) return undefined;
  const url = new URL(defaults.sandbox);
  const found =
    url.protocol !== 'file:' &&
    (await fetch(url, { method: 'HEAD' }).then(
      (response) => response.ok,
      // Another origin need not answer us.
      () => true,
    ));
  return found ? url : undefined;
}

function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Opens the scene with the reader's constants. Without a sandbox it saves a file, and gives words on that. */
export async function openInSandbox(
  element: Element,
  content: Content,
  tuned: Tuning,
): Promise<string | undefined> {
  const changed = Object.keys(tuned).length > 0;
  const { rules, own } = splitTuning(tuned, content.scene);
  const scene = { ...content.scene };
  if (rules) scene.rules = { ...scene.rules, ...rules };
  if (own) scene.player = { ...scene.player, rules: { ...scene.player?.rules, ...own } };
  const given = element.getAttribute('sandbox')?.trim();
  const url = given ? new URL(given, element.baseURI) : await sandboxBesideScript();
  if (url && /^https?:$/.test(url.protocol)) {
    url.hash = writeLink({ content: (!changed && content.name) || scene });
    if (url.href.length <= longestLink) return void window.open(url, '_blank', 'noopener');
  }
  const name = `${content.name ?? 'scene'}.json`;
  save(name, formatScene(scene));
  return `Saved as ${name}. Drop it on a Voxstep sandbox to open it.`;
}

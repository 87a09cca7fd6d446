import { AppWindow, Code } from 'lucide';
import { rulesOf } from '../../../wasm/runtime/scene/format/scene.js';
import { builtInScenes, checkScene, formatScene, type Scene } from '../../../wasm/runtime/scene/index.js';
import { openingView } from '../../stage/framing.js';
import { longestLink, packContent, writeLink } from '../../stage/link.js';
import type { App } from '../app.js';
import { copyText } from '../clipboard.js';
import { figureOf } from '../figure.js';
import { download } from './files.js';

/** In ASCII, for a page of any encoding, and without what Markdown or a template would take for its own. */
function quoted(text: string): string {
  const escape = (letter: string): string => (letter === '&' ? '&amp;' : `&#${letter.codePointAt(0)};`);
  return `"${text.replace(/[&"<>`{}]|[^ -~]/gu, escape)}"`;
}

const beside = (file: string): string => new URL(file, location.href).href;

/** Changed blocks are saved as further build steps or, when there are many, as packed edits. */
function hasOtherBlocks(now: Scene, opened: Scene): boolean {
  const blocks = ({ build = [], edits }: Scene): string => JSON.stringify([build.length, edits]);
  return blocks(now) !== blocks(opened);
}

/** Undo is empty after a reload, so the scenes are compared as well. */
function isEdited({ session }: App, now: Scene): boolean {
  const outline = (scene: Scene): string =>
    JSON.stringify([rulesOf(scene), (scene.creatures ?? []).reduce((sum, { count = 1 }) => sum + count, 0)]);
  // A scene's own creatures count on from id 2, so a gap shows that one was swapped for another.
  const hasSwapped = session.creatures.some(({ id }, _, all) => id > all.length + 1);
  return (
    session.canUndo ||
    hasSwapped ||
    hasOtherBlocks(now, session.scene) ||
    outline(now) !== outline(session.scene)
  );
}

/** An untouched scene goes as it was opened: by its name if it is built in. */
function contentOf(app: App): string | Scene {
  const { scene } = app.session;
  if (isEdited(app, app.session.toScene())) return figureOf(app.session);
  const isSame = ([, known]: [string, Scene]): boolean =>
    known.title === scene.title && formatScene(checkScene(known)) === formatScene(scene);
  return Object.entries(builtInScenes).find(isSame)?.[0] ?? scene;
}

/** The attributes that show what the sandbox shows. */
function viewOf({ stage, session }: App): Record<string, string> {
  const { boxes, pushes, blockedAxes } = stage.overlays;
  const overlays = [boxes && 'boxes', pushes && 'pushes', blockedAxes && 'blocked'].filter(Boolean).join(' ');
  const turned = stage.cameraView !== openingView(session.scene.camera);
  return { ...(turned && { camera: stage.cameraView }), ...(overlays && { overlays }) };
}

/** A packed scene is broken into lines of this length. With more than `mostLines`, a file is offered in its place. */
const lineLength = 100;
const mostLines = 20;

/** A scene that is not built in is packed into the code, unless it has been saved as `file`. */
function elementCode(app: App, content: string | Scene, file?: string): string {
  const attributes = Object.entries({
    ...(typeof content === 'string' && { scene: content }),
    ...(file && { src: file }),
    ...viewOf(app),
    sandbox: beside('./'),
  }).map(([name, value]) => ` ${name}=${quoted(value)}`);
  // Last, so that the attributes that an author may change stay in sight.
  if (typeof content !== 'string' && !file)
    attributes.push(
      ` data="${packContent(content).replace(new RegExp(`.{${lineLength}}(?=.)`, 'g'), '$&\n  ')}"`,
    );
  return `<script src=${quoted(beside('voxstep-sandbox.js'))} defer></script>\n<voxstep-sandbox${attributes.join('')}></voxstep-sandbox>`;
}

function offerFile(app: App, scene: Scene): void {
  const run = (): void => {
    const file = download(app, scene, '.json');
    void copyText(app, elementCode(app, scene, file), `Copied the embed code. Put ${file} beside your page.`);
  };
  app.notices.warn('This code is long. With the scene in a file of its own, it is two lines.', undefined, {
    topic: 'embedding',
    action: { label: 'Save a file, and copy those', run },
  });
}

function iframeCode(app: App, content: string | Scene): string {
  const fields = [writeLink({ content }), `${new URLSearchParams(viewOf(app))}`];
  const address = beside(`embed.html#${fields.filter(Boolean).join('&')}`);
  if (address.length > longestLink)
    throw new Error('The scene is too large for an address. Use the embed code.');
  const title = quoted(app.session.scene.title ?? 'Voxstep figure');
  // Not a style attribute, which MDX refuses and a content security policy may forbid.
  return `<iframe src=${quoted(address)} title=${title} width="100%" height="440" frameborder="0" loading="lazy" allow="fullscreen; gamepad"></iframe>`;
}

const staleScriptWarning =
  'The figure will play this scene’s script, which was written before you changed blocks and may walk into them.';

/** Whether a script that was written for the scene as opened now meets other blocks. */
function hasStaleScript({ session }: App, content: string | Scene): content is Scene {
  return typeof content !== 'string' && !!content.script?.length && hasOtherBlocks(content, session.scene);
}

export function addEmbedCode(app: App): void {
  const isOwnMachine = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
  const caution = isOwnMachine
    ? ' It points at this computer: to publish it, see Embedding in the manual.'
    : '';
  for (const [what, icon, code] of [
    ['embed code', Code, elementCode],
    ['iframe code', AppWindow, iframeCode],
  ] as const) {
    const copy = async (content: string | Scene): Promise<void> => {
      const text = code(app, content);
      if (hasStaleScript(app, content)) {
        const run = (): void =>
          void copy({ ...content, script: undefined, loop: undefined, scriptProgress: undefined });
        app.notices.warn(staleScriptWarning, undefined, {
          action: { label: 'Copy without the script', run },
        });
      }
      if (typeof content !== 'string' && text.split('\n').length > mostLines) offerFile(app, content);
      await copyText(app, text, `Copied the ${what}.${caution}`);
    };
    app.menu.push({
      section: 'Share',
      label: `Copy ${what}`,
      icon,
      enabled: () => app.local,
      run: () => copy(contentOf(app)),
    });
  }
}

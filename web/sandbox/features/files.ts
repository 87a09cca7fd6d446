import { Clapperboard, Download, FolderOpen } from 'lucide';
import { formatScene, parseSceneOrReplay, type Replay, type Scene } from '../../../wasm/scene/index.js';
import type { App } from '../app.js';
import { titleOf } from '../moment.js';
import { h } from '../ui/dom.js';

const maxFileBytes = 256 * 1024 * 1024;

async function openFile(app: App, file: File): Promise<void> {
  const progress = app.notices.progress(`Opening ${file.name}`);
  try {
    if (file.size > maxFileBytes) throw new Error(`It is larger than ${maxFileBytes / 2 ** 20} MiB.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const opener = app.openers.find((candidate) => candidate.accepts(bytes, file.name));
    const content = opener ? await opener.read(bytes, file.name, progress) : parseSceneOrReplay(bytes);
    progress.close();
    if (!progress.signal.aborted) await app.open(content);
  } catch (error) {
    progress.close();
    if (!progress.signal.aborted) app.notices.warn(`${file.name} could not be opened.`, error);
  }
}

function download(app: App, content: Scene | Replay, ending: string): void {
  const words = titleOf(app)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['scene'];
  const href = URL.createObjectURL(new Blob([formatScene(content)], { type: 'application/json' }));
  h('a', { href, download: words.join('-').slice(0, 60) + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function acceptDrops(app: App): void {
  const target = h(
    'div',
    { className: 'drop-target', hidden: true },
    h('p', { className: 'glass' }, 'Drop to open'),
  );
  app.layout.root.append(target);
  for (const type of ['dragenter', 'dragover'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      target.hidden = false;
    });
  }
  target.addEventListener('dragleave', () => (target.hidden = true));
  addEventListener('drop', (event) => {
    target.hidden = true;
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void openFile(app, file);
  });
}

export function addFiles(app: App): void {
  const chooser = h('input', { type: 'file', hidden: true });
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (file) void openFile(app, file);
    // So that choosing the same file again counts as a change.
    chooser.value = '';
  };
  app.layout.root.append(chooser);
  acceptDrops(app);

  const saveScene = (): void => download(app, app.session.toScene(), '.json');
  const saveReplay = (): void => download(app, app.session.toReplay(), '.replay.json');
  const enabled = (): boolean => app.local;
  app.menu.push(
    { section: 'File', label: 'Open a file', icon: FolderOpen, run: () => chooser.click() },
    { section: 'File', label: 'Save the scene', icon: Download, enabled, run: saveScene },
    { section: 'File', label: 'Save a replay', icon: Clapperboard, enabled, run: saveReplay },
  );
}

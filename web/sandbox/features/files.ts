import { Clapperboard, Download, FolderOpen } from 'lucide';
import { formatScene, type Replay, type Scene } from '../../../wasm/runtime/scene/index.js';
import type { App } from '../app.js';
import { nameOfOpenWork, titleOf } from '../moment.js';
import { openFiles } from '../opening.js';
import { h } from '../../ui/dom.js';

/** Gives the file's name. */
export function download(app: App, content: Scene | Replay, ending: string): string {
  const words = (nameOfOpenWork() ?? titleOf(app.session)).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [
    'scene',
  ];
  const href = URL.createObjectURL(new Blob([formatScene(content)], { type: 'application/json' }));
  const name = words.join('-').slice(0, 60) + ending;
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}

function acceptDrops(app: App): void {
  const target = h(
    'div',
    { className: 'drop-target', hidden: true },
    h('p', { className: 'glass' }, 'Drop a scene, a replay, or a MagicaVoxel or Minecraft build'),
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
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void openFiles(app, [...event.dataTransfer.files]);
  });
}

export function addFiles(app: App): void {
  const chooser = h('input', { type: 'file', multiple: true, hidden: true });
  chooser.onchange = () => {
    if (chooser.files?.length) void openFiles(app, [...chooser.files]);
    // So that choosing the same file again counts as a change.
    chooser.value = '';
  };
  app.layout.root.append(chooser);
  acceptDrops(app);

  const named = (scene: Scene): Scene => ({ ...scene, title: nameOfOpenWork() ?? scene.title });
  const saveScene = (): void => void download(app, named(app.session.toScene()), '.json');
  const saveReplay = (): void => {
    const replay = app.session.toReplay();
    download(app, { ...replay, scene: named(replay.scene) }, '.replay.json');
  };
  const enabled = (): boolean => app.local;
  app.menu.push(
    { section: 'File', label: 'Open a file', icon: FolderOpen, run: () => chooser.click() },
    { section: 'File', label: 'Save the scene', icon: Download, enabled, run: saveScene },
    { section: 'File', label: 'Save a replay', icon: Clapperboard, enabled, run: saveReplay },
  );
}

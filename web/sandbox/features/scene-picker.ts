import { ChevronDown } from 'lucide';
import { builtInScenes, type Scene } from '../../../wasm/runtime/scene/index.js';
import type { App } from '../app.js';
import logo from '../logo.svg';
import { nameOfOpenWork, titleOf } from '../moment.js';
import { createThumbnails } from '../thumbnails.js';
import { WorkList } from '../work-list.js';
import { h, icon, inWords } from '../../ui/dom.js';
import { section } from '../../ui/fields.js';

export function addScenePicker(app: App): void {
  const title = h('span');
  const opener = h('button', { className: 'scene-button glass', title: 'Scenes (L)' });
  opener.append(h('img', { src: logo, alt: '' }), title, icon(ChevronDown));
  const thumbnailOf = createThumbnails(app);
  const gallery = h('div', { className: 'gallery' }, ...Object.entries(builtInScenes).map(sceneCard));
  const list = new WorkList(app, () => panel.close());
  const panel = app.panels.add({
    title: 'Scenes',
    opener,
    key: 'L',
    side: 'left',
    content: [list.element, section('Built in', gallery)],
    onOpen: () => list.fill(),
  });
  app.layout.topLeft.append(opener);

  function showTitle(): void {
    title.textContent = (app.local && nameOfOpenWork()) || titleOf(app.source);
    opener.ariaLabel = `Scenes: ${title.textContent}`;
    document.title = `${title.textContent} · Voxstep`;
  }

  app.on('source', showTitle);
  app.on('stored', () => {
    showTitle();
    if (panel.isOpen) list.fill();
  });
  app.on('open', () => {
    showTitle();
    panel.close();
    app.layout.game.focus();
  });

  function sceneCard([name, scene]: [string, Scene]): HTMLElement {
    const warn = (error: unknown): void =>
      void app.notices.warn('This scene could not be opened.', error, { topic: 'opening' });
    return h(
      'button',
      { className: 'choice', onclick: () => app.open(scene).catch(warn) },
      thumbnailOf(scene),
      h('b', {}, scene.title ?? inWords(name)),
      h('small', {}, scene.description ?? ''),
    );
  }
}

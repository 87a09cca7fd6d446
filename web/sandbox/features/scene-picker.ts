import { ChevronDown, Trash2 } from 'lucide';
import { builtInScenes, type Scene } from '../../../wasm/scene/index.js';
import type { App } from '../app.js';
import logo from '../logo.svg';
import { titleOf } from '../moment.js';
import { deleteWork, listWork, readWork, visitId, type Work } from '../shelf.js';
import { h, icon, iconButton, inWords } from '../ui/dom.js';
import { section } from '../ui/fields.js';
import { workOfTab } from './autosave.js';
import { openWork } from './first-scene.js';

const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function choice(title: string, detail: string, current: boolean, onclick: () => void): HTMLElement {
  const ariaCurrent = current ? 'true' : null;
  return h(
    'button',
    { className: 'choice', ariaCurrent, onclick },
    h('b', {}, title),
    h('small', {}, detail),
  );
}

export function addScenePicker(app: App): void {
  const title = h('span');
  const opener = h('button', { className: 'scene-button glass', title: 'Scenes (L)' });
  opener.append(h('img', { src: logo, alt: 'Scenes:' }), title, icon(ChevronDown));
  const list = h('div');
  const panel = app.panels.add({
    title: 'Scenes',
    opener,
    key: 'L',
    side: 'left',
    content: [list],
    onOpen: fill,
  });
  app.layout.topLeft.append(opener);

  app.on('open', () => {
    title.textContent = titleOf(app);
    document.title = `${titleOf(app)} · Voxstep`;
    panel.close();
    app.layout.game.focus();
  });

  function sceneEntry([name, scene]: [string, Scene]): HTMLElement {
    const current = workOfTab() === visitId && scene.title === app.session.scene.title;
    return choice(scene.title ?? inWords(name), scene.description ?? '', current, () => {
      app.open(scene).catch((error: unknown) => app.notices.warn('This scene could not be opened.', error));
    });
  }

  function workEntry(work: Work): HTMLElement {
    const current = workOfTab() === work.id;
    const open = (): void => (current ? panel.close() : void openWork(app, readWork(work.id) ?? work));
    const remove = (): void => {
      if (!confirm(`Delete your changes to “${work.title}”?`)) return;
      deleteWork(work.id);
      panel.open();
    };
    const entry = choice(work.title, dateFormat.format(work.savedAt), current, open);
    return h('div', { className: 'work' }, entry, iconButton(Trash2, `Delete ${work.title}`, remove));
  }

  function fill(): void {
    const works = listWork().filter(({ id }) => id !== visitId);
    list.replaceChildren(section('Built in', ...Object.entries(builtInScenes).map(sceneEntry)));
    if (works.length > 0) list.prepend(section('Your work', ...works.map(workEntry)));
  }
}

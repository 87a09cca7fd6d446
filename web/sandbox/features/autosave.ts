import type { Action } from '../../../wasm/scene/index.js';
import type { App } from '../app.js';
import { timelineFragment, titleOf } from '../moment.js';
import { newWorkId, readWork, visitId, writeWork } from '../shelf.js';
import { messageOf } from '../ui/notices.js';

const settleMilliseconds = 1500;
/** These are part of playing. Any other action makes a scene the user's own work. */
const playActions: readonly Action['type'][] = ['teleport', 'setMode', 'setCrowd'];

/** The work that this tab had open before it was reloaded. */
export function workOfTab(): string | undefined {
  const work: unknown = history.state?.work;
  return typeof work === 'string' ? work : undefined;
}

/** Keeps the session in the browser. Each edited scene gets an entry of its own, which nothing else overwrites. */
export function addAutosave(app: App): void {
  let id: string | undefined;
  /** Of the entry as this tab last read or wrote it. */
  let savedAt: number | undefined;
  let edited = false;
  let unsaved = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let dismissWarning: (() => void) | undefined;

  function write(): void {
    const changedElsewhere = id !== visitId && id !== undefined && readWork(id)?.savedAt !== savedAt;
    let target = id ?? visitId;
    if (edited && (changedElsewhere || target === visitId)) target = newWorkId();
    else if (changedElsewhere) target = visitId;
    const work = { id: target, title: titleOf(app), savedAt: Date.now(), paused: app.stage.paused };
    writeWork({ ...work, tick: app.session.world.tick, link: timelineFragment(app) });
    ({ id, savedAt } = work);
    // From here on a reload resumes the work, not the link it began with.
    history.replaceState({ work: id }, '', location.pathname + location.search);
  }

  function save(): void {
    clearTimeout(timer);
    if (id === undefined) return;
    try {
      write();
      edited = unsaved = false;
      dismissWarning?.();
      dismissWarning = undefined;
    } catch (error) {
      unsaved = edited;
      if (!edited) return;
      const advice = 'Save it as a file, or delete older work under Scenes.';
      dismissWarning ??= app.notices.warn(
        `Your work will not survive a reload. ${messageOf(error)} ${advice}`,
      );
    }
  }

  function saveSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(save, settleMilliseconds);
  }

  app.on('leave', (leaving) => {
    save();
    if (unsaved && !confirm('Your changes could not be stored. Leave them behind?')) leaving.stay();
  });
  app.on('open', ({ work }) => {
    id = work ?? visitId;
    savedAt = readWork(id)?.savedAt;
    history.replaceState({ work: id }, '');
    edited = unsaved = false;
    dismissWarning?.();
    dismissWarning = undefined;
    save();
  });
  app.on('edit', (action) => {
    if (!app.local) return;
    edited ||= !action || !playActions.includes(action.type);
    saveSoon();
  });
  document.addEventListener('visibilitychange', () => document.hidden && save());
  addEventListener('beforeunload', (event) => {
    save();
    if (unsaved) event.preventDefault();
  });
}

import type { App } from '../app.js';
import { readWork, rememberInTab, visitId, workOfTab } from '../shelf.js';
import { pictureOfView } from '../thumbnails.js';
import { messageOf } from '../ui/notices.js';
import { WorkKeeper } from '../work-keeper.js';
import { openWork } from './first-scene.js';

const leastDelay = 1500;
/** A large world waits this many times as long as its last save took, so that building stays smooth. */
const delayPerCost = 30;

/** Stores the session in the browser shortly after each edit, and whenever it is left. */
export function addAutosave(app: App): void {
  let keeper: WorkKeeper | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let askedToPersist = false;
  let dismissWarning: (() => void) | undefined;

  function endWarning(): void {
    dismissWarning?.();
    dismissWarning = undefined;
  }

  function save(): void {
    clearTimeout(timer);
    timer = undefined;
    if (!keeper) return;
    try {
      keeper.write();
      if (keeper.id !== visitId && !askedToPersist) {
        askedToPersist = true;
        // Or the browser may evict it. A page from plain HTTP has no `storage`.
        void navigator.storage?.persist();
      }
      // From here on a reload resumes the work, not the link it began with.
      rememberInTab(keeper.id, location.pathname + location.search);
      endWarning();
      app.emit('stored');
    } catch (error) {
      const advice = 'Save it as a file, or delete older work under Scenes.';
      const warning = `Your work will not survive a reload. ${messageOf(error)} ${advice}`;
      if (keeper.hasUnsavedEdits) dismissWarning ??= app.notices.warn(warning);
    }
  }

  app.on('leave', (leaving) => {
    save();
    if (keeper?.hasUnsavedEdits && !confirm('Your changes could not be stored. Leave them behind?'))
      leaving.stay();
  });
  app.on('open', ({ work }) => {
    keeper = new WorkKeeper(app, work ?? visitId, () => (app.local ? pictureOfView(app) : undefined));
    rememberInTab(keeper.id, location.href);
    endWarning();
    if (!work) save();
  });
  app.on('edit', (action) => {
    if (!keeper || !app.local || !keeper.noteEdit(action)) return;
    timer ??= setTimeout(save, Math.max(leastDelay, delayPerCost * keeper.cost));
  });
  // Back and Forward bring an entry's id. With a link in the address, that opens instead.
  addEventListener('popstate', () => {
    const earlier = workOfTab();
    const work = earlier && earlier !== keeper?.id && !location.hash && readWork(earlier);
    if (work) void openWork(app, work);
  });
  document.addEventListener('visibilitychange', () => document.hidden && save());
  addEventListener('beforeunload', (event) => {
    save();
    if (keeper?.hasUnsavedEdits) event.preventDefault();
  });
}

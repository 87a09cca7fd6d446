import { ArchiveRestore } from 'lucide';
import type { App } from '../app.js';

const topic = 'dropped edits';

/** Playing on from an earlier tick sets aside the edits after it. This says so, and offers them back. */
export function addDroppedEdits(app: App): void {
  let shown = 0;

  function bringBack(): void {
    try {
      app.session.restoreEdits();
    } catch (error) {
      app.notices.warn('Not all edits could be brought back.', error);
    }
    app.emit('edit');
  }

  app.on('frame', () => {
    const count = app.local ? app.session.droppedEdits : 0;
    if (count === shown) return;
    shown = count;
    if (count === 0) return app.notices.dismiss(topic);
    const edits = count === 1 ? 'A later edit was' : `${count} later edits were`;
    const action = { label: 'Bring back', run: bringBack };
    app.notices.warn(`${edits} set aside, since you went on from an earlier moment.`, undefined, {
      topic,
      action,
    });
  });
  app.menu.push({
    section: 'File',
    label: 'Bring back later edits',
    icon: ArchiveRestore,
    enabled: () => shown > 0,
    run: bringBack,
  });
}

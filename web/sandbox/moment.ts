import type { Session } from '../../wasm/runtime/scene/index.js';
import { writeLink } from '../stage/link.js';
import type { Source } from '../stage/source.js';
import type { Viewing } from '../stage/stage.js';
import { readWork, visitId, workOfTab } from './shelf.js';

export interface Shown {
  readonly session: Session;
  readonly viewing: Viewing;
}

/** Ticks before the moment that come along, to scrub back through. */
const leadUp = 200;

export const titleOf = ({ scene }: Source): string => scene.title ?? 'Untitled scene';

/** The name that the session has under Your work, if it has an entry. */
export function nameOfOpenWork(): string | undefined {
  const id = workOfTab();
  return id && id !== visitId ? readWork(id)?.title : undefined;
}

/** The fragment of a link that opens on the tick now shown. */
export function momentFragment(app: Shown): string {
  const { view, look } = app.viewing;
  return writeLink({ content: app.session.toReplay(leadUp), view, look });
}

/** Like `momentFragment`, but up to the timeline's end, so that scrubbing back loses no later edit. */
export function timelineFragment({ session, viewing: { view, look } }: Shown): string {
  const { tick } = session.world;
  session.seek(session.lastTick);
  const content = session.toReplay(session.lastTick - tick + leadUp);
  session.seek(tick);
  return writeLink({ content, view, look });
}

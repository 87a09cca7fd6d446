// A recording is one list of actions, in the order in which they were made. Going on from an earlier tick takes
// no edit out of it: the later ones stay in their places, marked `aside`, until they are brought back.
import { addsBody, isEdit, type Action, type RecordedAction } from '../format/actions.js';
import { sliderOf } from './undo.js';

/** A new body may get the id of one that was set aside, so that one goes by an id from here on. */
const firstStandIn = 2 ** 32 - 2 ** 22;

const idField = (action: Action): 'id' | 'on' => ('on' in action ? 'on' : 'id');

/** Of the body that it is about, or of the ship that it edits. */
export const idIn = (action: Action): number | undefined =>
  (action as { id?: number; on?: number })[idField(action)];

export const withId = (action: Action, id: number | undefined): Action =>
  id === idIn(action) ? action : ({ ...action, [idField(action)]: id } as Action);

/** Without a stand-in for a body that it adds, which then gets the next free id. */
export const revived = (action: Action): Action =>
  addsBody(action) && (idIn(action) ?? 0) >= firstStandIn ? withId(action, undefined) : action;

/** Without each removal of a body that was tuned later, on another turn of the timeline: the last word counts. */
export function withoutOverruled(edits: readonly RecordedAction[]): RecordedAction[] {
  const tuned = new Set<number | undefined>();
  const counts = ({ action }: RecordedAction): boolean => {
    if (action.type === 'remove') return !tuned.has(action.id);
    if (addsBody(action)) tuned.delete(idIn(action));
    else tuned.add(idIn(action));
    return true;
  };
  return [...edits].reverse().filter(counts).reverse();
}

/** An undo is made again with the edits around it, but is none itself. */
export const countEdits = (actions: readonly RecordedAction[]): number =>
  actions.filter(({ as }) => as !== 'undo').length;

/** The edits that still stand at the end of these actions: without those undone, and a drag of a slider once. */
export function standingEdits(actions: readonly RecordedAction[]): RecordedAction[] {
  const steps: RecordedAction[] = [];
  const cancelled = new Set<RecordedAction | undefined>();
  for (const next of actions) {
    if (next.aside || next.undoable === false) continue;
    const last = steps.at(-1);
    const reverses = last && (last.as === 'undo' ? next.as === 'redo' : next.as === 'undo');
    const slider = !next.as && last?.as !== 'undo' && sliderOf(next.action);
    if (reverses || (slider && slider === sliderOf(last?.action))) cancelled.add(steps.pop());
    if (reverses) cancelled.add(next);
    else steps.push(next);
  }
  const edits = actions.filter((each) => !each.aside && !cancelled.has(each) && isEdit(each.action));
  // Whoever goes back over nothing but undo has chosen to keep what it took away.
  return countEdits(edits) ? edits : [];
}

/** Renames the bodies of the edits that are aside, except those of which `isOnTimeline` is true. */
export function withStandIns(
  actions: readonly RecordedAction[],
  isOnTimeline: (id: number) => boolean,
): RecordedAction[] {
  const standIns = new Map<number, number>();
  return actions.map((recorded) => {
    const id = idIn(recorded.action);
    if (!recorded.aside || id === undefined || isOnTimeline(id)) return recorded;
    if (!standIns.has(id)) standIns.set(id, firstStandIn + standIns.size);
    return { ...recorded, action: withId(recorded.action, standIns.get(id)) };
  });
}

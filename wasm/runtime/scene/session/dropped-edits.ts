import type { Action } from '../format/actions.js';
import type { RecordedAction } from './types.js';
import { sliderOf } from './undo.js';

const playActions: readonly Action['type'][] = ['teleport', 'setMode', 'shoot', 'mount', 'dismount'];

/** The actions that change the world and not just where someone is. A drag of a slider counts once. */
export function editsAmong(recorded: readonly RecordedAction[]): Action[] {
  return recorded
    .map(({ action }) => action)
    .filter(({ type }) => !playActions.includes(type))
    .filter((action, i, all) => !sliderOf(action) || sliderOf(action) !== sliderOf(all[i + 1]));
}

/** The edits of one abandoned future. */
interface Future {
  readonly edits: readonly Action[];
  /** The ids in those edits of bodies that were already there. Any other id may since have gone to a new body. */
  readonly olderIds: ReadonlySet<number>;
}

const idIn = (action: Action): number | undefined => ('id' in action ? action.id : undefined);

/** Keeps the edits that lay ahead when the timeline took another way, so that they can be made again. */
export class DroppedEdits {
  count = 0;
  private futures: Future[] = [];
  private readonly spawnedIds = new WeakMap<Action, number>();

  /** Told of every action that is carried out, since a `spawn` does not say which id it will get. */
  notice(action: Action, inverse: Action | undefined): void {
    if (inverse?.type === 'remove') this.spawnedIds.set(action, inverse.id);
  }

  keep(edits: readonly Action[], isOlder: (id: number) => boolean): void {
    if (!edits.length) return;
    const olderIds = new Set(edits.flatMap((edit) => idIn(edit) ?? []).filter(isOlder));
    this.futures.push({ edits, olderIds });
    this.count += edits.length;
  }

  /** `apply` gives the action's inverse. */
  restore(apply: (action: Action) => Action | undefined): void {
    const { futures } = this;
    [this.futures, this.count] = [[], 0];
    for (const { edits, olderIds } of futures) {
      const idsNow = new Map<number | undefined, number>([...olderIds].map((id) => [id, id]));
      for (const edit of edits) {
        const id = idsNow.get(idIn(edit));
        if (edit.type === 'spawn' || edit.type === 'addPlatform') {
          const inverse = apply({ ...edit, id });
          if (inverse?.type === 'remove') idsNow.set(edit.id ?? this.spawnedIds.get(edit) ?? 0, inverse.id);
        } else if (!('id' in edit)) apply(edit);
        else if (id !== undefined) apply({ ...edit, id });
      }
    }
  }
}

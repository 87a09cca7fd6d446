import { isEdit, type Action } from '../../wasm/runtime/scene/format/actions.js';
import { timelineFragment, titleOf, type Shown } from './moment.js';
import * as shelf from './shelf.js';

/** An entry on the shelf as this tab last read or wrote it. */
interface Claim {
  readonly id: string;
  readonly editedAt: number | undefined;
}

/** Gives nothing once the entry was deleted, or another tab has edited it. */
function entryOf(claim: Claim | undefined): shelf.Work | undefined {
  const work = claim && shelf.readWork(claim.id);
  return work?.editedAt === claim?.editedAt ? work : undefined;
}

/** Stores one session, and decides in which entry: its own, a new one, or that of a mere visit. */
export class WorkKeeper {
  hasUnsavedEdits = false;
  /** How long it last took to pack the session, in milliseconds. */
  cost = 0;

  readonly #app: Shown;
  readonly #takePicture: () => string | undefined;
  /** None for a visit. */
  #claim: Claim | undefined;
  /** The constants that a visit began with, for as long as nothing but constants is edited. */
  #untunedRules: string | undefined;
  #lastRules: string;
  /** The name given to a new entry. Under another, the user has shown a wish to keep it. */
  #givenTitle: string | undefined;

  /** `id` is of the entry that the app's session was opened from. */
  constructor(app: Shown, id: string, takePicture: () => string | undefined) {
    this.#app = app;
    this.#takePicture = takePicture;
    this.#lastRules = this.#rules;
    if (id !== shelf.visitId) this.#claim = { id, editedAt: shelf.readWork(id)?.editedAt };
    else if (!app.session.canUndo && !app.session.droppedEdits) this.#untunedRules = this.#rules;
  }

  get id(): string {
    return this.#claim?.id ?? shelf.visitId;
  }

  /** Says whether it makes the scene the user's own work. Undo, redo and bringing back name no action. */
  noteEdit(action?: Action): boolean {
    // The crowd's slider is what its scene is there for.
    if (action && (!isEdit(action) || action.type === 'setCrowd')) return false;
    const tunes = action ? action.type === 'setRules' : this.#rules !== this.#lastRules;
    if (!tunes) this.#untunedRules = undefined;
    this.#lastRules = this.#rules;
    return (this.hasUnsavedEdits = true);
  }

  /** Throws the cause in words. */
  write(): void {
    const own = entryOf(this.#claim);
    if ((own || this.hasUnsavedEdits) && !this.#isAsOpened(own)) {
      this.#writeOwn(own);
    } else {
      shelf.writeWork({ ...this.#moment(), id: shelf.visitId, title: titleOf(this.#app.session) });
      if (own) shelf.deleteWork(own.id);
      this.#claim = undefined;
    }
    this.hasUnsavedEdits = false;
  }

  get #rules(): string {
    return JSON.stringify(this.#app.session.world.rules);
  }

  #moment(): Omit<shelf.Work, 'id' | 'title'> {
    const { viewing, session } = this.#app;
    const start = performance.now();
    const link = timelineFragment(this.#app);
    this.cost = performance.now() - start;
    const now = Date.now();
    return { savedAt: now, editedAt: now, paused: viewing.paused, tick: session.world.tick, link };
  }

  #writeOwn(own: shelf.Work | undefined): void {
    const id = own?.id ?? shelf.newWorkId();
    const title = own?.title ?? (this.#givenTitle = shelf.freeTitle(titleOf(this.#app.session), id));
    const needsPicture = this.hasUnsavedEdits || !own?.picture;
    const picture = (needsPicture && this.#takePicture()) || own?.picture;
    const moment = this.#moment();
    const { editedAt } = own && !this.hasUnsavedEdits ? own : moment;
    shelf.writeWork({ ...moment, id, title, editedAt, picture });
    this.#claim = { id, editedAt };
  }

  /** Whether constants were changed and put back, which leaves nothing to keep. */
  #isAsOpened(own: shelf.Work | undefined): boolean {
    const { world, lastTick, droppedEdits } = this.#app.session;
    const isRenamed = own !== undefined && own.title !== this.#givenTitle;
    return world.tick === lastTick && !droppedEdits && this.#untunedRules === this.#rules && !isRenamed;
  }
}

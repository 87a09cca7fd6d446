import { strFromU8 } from 'fflate';
import type { Player } from '../../core/index.js';
import { Allowance } from '../net/allowance.js';
import { messageOf, type Send } from '../net/checks.js';
import type { Authority, Link } from '../net/index.js';
import type { Action } from '../scene/index.js';
import { encodeNote, isEdit, type Note, type Progress } from './notes.js';

const actionsPerSecond = 20;
const actionsAtOnce = 40;
const refusalsPerSecond = 2;
const longestRefusal = 200;

export interface VisitOptions {
  readonly player: Player;
  readonly isRateLimited: boolean;
  /** The world's clock, in seconds. */
  now(): number;
  /** Checks and takes an action, or throws the reason why not. Gives the action if it changed something. */
  act(unchecked: unknown): Action | undefined;
  onClose(reason: string): void;
}

/** One client of a host: it takes the client's actions, and tells the client what became of them. */
export class Visit {
  readonly link: Link;
  readonly #options: VisitOptions;
  readonly #actions = new Allowance(actionsPerSecond, actionsAtOnce);
  readonly #refusals = new Allowance(refusalsPerSecond, refusalsPerSecond);
  #progress: Progress = { handled: 0, edits: 0 };
  #reported = this.#progress;

  constructor(authority: Authority, send: Send, options: VisitOptions) {
    const { player, onClose } = options;
    this.#options = options;
    this.link = authority.connect(send, { player, onClose, onMessage: (bytes) => this.#take(bytes) });
  }

  tell(note: Note): void {
    this.link.send(encodeNote(note));
  }

  /** Call once a tick, so that many actions get one note. */
  report(): void {
    if (this.#reported !== this.#progress) this.tell({ progress: (this.#reported = this.#progress) });
  }

  get hasUnsavedEdits(): boolean {
    return this.#progress.edits > (this.#progress.saved ?? 0);
  }

  /** Tells the client that the edits of all earlier connections are in the file. */
  confirmEarlierEdits(): void {
    if (this.#progress.saved === undefined) this.#progress = { ...this.#progress, saved: 0 };
  }

  /** Gives the function to call once the world as it is now has been saved. */
  beginSave(): () => void {
    const saved = this.#progress.edits;
    return () => {
      if (saved !== this.#progress.saved) this.#progress = { ...this.#progress, saved };
    };
  }

  #take(bytes: Uint8Array): void {
    const { isRateLimited, now, act } = this.#options;
    let taken: Action | undefined;
    try {
      // First, since explaining a bad action takes time too.
      if (isRateLimited && !this.#actions.take(now())) throw new Error('That was too fast.');
      taken = act(JSON.parse(strFromU8(bytes)));
    } catch (error) {
      if (error instanceof SyntaxError) this.link.close('An action was not JSON.');
      else if (this.#refusals.take(now())) this.tell({ refusal: messageOf(error).slice(0, longestRefusal) });
    }
    const { handled, edits, saved } = this.#progress;
    this.#progress = { handled: handled + 1, edits: edits + (taken && isEdit(taken) ? 1 : 0), saved };
  }
}

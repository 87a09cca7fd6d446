import { Dialler, type ConnectionState, type Dial } from '../../wasm/runtime/net/client/dialler.js';
import { serverStopped } from '../../wasm/runtime/net/protocol/goodbyes.js';
import { ClientSource } from './client-source.js';
import { badLine } from './line.js';
import type { Settings } from './settings.js';

export interface ConnectionOptions {
  readonly dial: Dial;
  readonly settings: Settings;
  /** A server takes guests, and is dialled again until it answers. A worker is the page's own. */
  readonly toServer: boolean;
  /** Show this source from now on. The one before it is freed afterwards. */
  onReady(source: ClientSource): void;
  onLost(reason: string): void;
  onRefusal(reason: string): void;
  /** Edits were `unanswered` when the line broke, or `unsaved` when the server went down. */
  onEditsLost(count: number, why: 'unanswered' | 'unsaved'): void;
}

const worsened =
  (dial: Dial, settings: Settings): Dial =>
  (receive, lost) => {
    const { send, close } = dial(badLine(settings, receive), lost);
    return { send: badLine(settings, send), close };
  };

/** The page's connection, which also knows what edits a break has cost. */
export class Connection {
  readonly #options: ConnectionOptions;
  readonly #dialler: Dialler<ClientSource>;

  constructor(options: ConnectionOptions) {
    const { dial, settings, toServer, onRefusal } = (this.#options = options);
    this.#dialler = new Dialler<ClientSource>({
      dial: worsened(dial, settings),
      // A worker may take long to build its world.
      isPatient: !toServer,
      retries: () => toServer,
      open: (send, onClose) =>
        new ClientSource(send, settings, {
          isGuest: toServer,
          standing: this.shown?.standing,
          onRefusal,
          onClose,
        }),
      onReady: (source, before) => {
        options.onReady(source);
        if (before) this.#carryOver(before, source);
      },
      onLost: (reason, source) => {
        this.#reportUnanswered(source);
        options.onLost(reason);
      },
    });
  }

  /** The last that was ready. There is none yet while the dialler is being made. */
  get shown(): ClientSource | undefined {
    return this.#dialler?.shown;
  }

  get state(): ConnectionState {
    return this.#dialler.state;
  }

  /** Take its source off the stage first. */
  close(): void {
    if (this.shown && this.state === 'stalled') this.#reportUnanswered(this.shown);
    this.#dialler.close();
  }

  #carryOver(before: ClientSource, now: ClientSource): void {
    const { unsaved } = before.ledger;
    if (now.run === before.run) return void (now.ledger.inherited = unsaved);
    // A clean stop writes a file even without --save, and a server that saves has gone on with it.
    const savedAtLast = now.saves && before.client.closeReason === serverStopped;
    if (unsaved && !savedAtLast) this.#options.onEditsLost(unsaved, 'unsaved');
  }

  #reportUnanswered({ ledger: { unanswered } }: ClientSource): void {
    if (unanswered) this.#options.onEditsLost(unanswered, 'unanswered');
  }
}

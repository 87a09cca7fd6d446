import type { Send } from '../checks.js';
import type { Predictor } from './predictor.js';

const pollMilliseconds = 50;
const [firstRetry, longestRetry] = [500, 5000];
/** So many seconds of the client's own steps without an answer mean that the line is dead. */
const patienceSeconds = 10;
/** After so many, the player should be told. */
const stallSeconds = 2;
const noAnswer = 'The server does not answer.';

export type ConnectionState = 'connecting' | 'connected' | 'stalled' | 'reconnecting' | 'closed';

export interface Transport {
  readonly send: Send;
  close(): void;
}

/** Opens a transport. `lost` is called when it ends by itself. */
export type Dial = (receive: (bytes: Uint8Array) => void, lost: (reason?: string) => void) => Transport;

/** A client, with whatever its owner keeps beside it for one connection. */
export interface Attempt {
  readonly client: Predictor;
  step(): void;
}

export interface DiallerOptions<Own extends Attempt> {
  readonly dial: Dial;
  /** For a server that cannot be cut off, however long it takes. */
  readonly isPatient?: boolean;
  open(send: Send, onClose: (reason: string) => void): Own;
  retries(client: Predictor): boolean;
  /** The one `before` is freed afterwards. */
  onReady(ready: Own, before: Own | undefined): void;
  onLost(reason: string, lost: Own): void;
}

/** Keeps a client connected: shakes hands, notices a dead line, and dials again. */
export class Dialler<Own extends Attempt> {
  /** The last that was ready. It stays to be looked at while the next one connects. */
  shown: Own | undefined;
  readonly #options: DiallerOptions<Own>;
  readonly #poll: ReturnType<typeof setInterval>;
  #current: Own;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #retryMilliseconds = firstRetry;
  #unansweredSeconds = 0;
  #isOver = false;

  constructor(options: DiallerOptions<Own>) {
    this.#options = options;
    this.#current = this.#dial();
    this.#poll = setInterval(() => this.#check(), pollMilliseconds);
  }

  get state(): ConnectionState {
    if (this.#isOver) return 'closed';
    if (!this.shown) return 'connecting';
    if (this.shown.client.closed) return 'reconnecting';
    return this.#unansweredSeconds > stallSeconds ? 'stalled' : 'connected';
  }

  /** Closes and frees its clients. */
  close(): void {
    this.#stop();
    this.#current.client.dispose();
    this.shown?.client.dispose();
  }

  #stop(): void {
    this.#isOver = true;
    clearInterval(this.#poll);
    clearTimeout(this.#retry);
  }

  #dial(): Own {
    const { dial, open, isPatient } = this.#options;
    const transport = dial(
      (bytes) => {
        if (own === this.#current) this.#unansweredSeconds = 0;
        own.client.receive(bytes);
      },
      (reason = noAnswer) => own.client.close(reason, { retry: true }),
    );
    const own: Own = open(
      (bytes) => {
        if (!isPatient && !own.client.closed)
          this.#unansweredSeconds += own.client.world?.rules.tickDuration ?? pollMilliseconds / 1000;
        transport.send(bytes);
      },
      (reason) => {
        transport.close();
        this.#lose(reason);
      },
    );
    this.#unansweredSeconds = 0;
    return own;
  }

  #check(): void {
    const [own, before] = [this.#current, this.shown];
    if (this.#unansweredSeconds > patienceSeconds) own.client.close(noAnswer, { retry: true });
    if (own === before || own.client.closed) return;
    own.step();
    if (!own.client.ready) return;
    this.shown = own;
    this.#retryMilliseconds = firstRetry;
    this.#options.onReady(own, before);
    before?.client.dispose();
  }

  #lose(reason: string): void {
    if (this.#isOver) return;
    if (this.#options.retries(this.#current.client)) {
      // At a random moment, so that the clients of a restarted server do not all come at once.
      const [chance] = crypto.getRandomValues(new Uint8Array(1));
      this.#retry = setTimeout(() => this.#redial(), this.#retryMilliseconds * (0.5 + chance / 512));
      this.#retryMilliseconds = Math.min(longestRetry, 2 * this.#retryMilliseconds);
    } else this.#stop();
    this.#options.onLost(reason, this.#current);
  }

  #redial(): void {
    if (this.#current !== this.shown) this.#current.client.dispose();
    this.#current = this.#dial();
  }
}

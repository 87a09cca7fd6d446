import { ProtocolError, Writer, type Reader } from './bytes.js';

export const fragmentBytes = 1024;
/** So many fragments may be under way, and so many wait for a lost one before them. */
const windowSize = 256;
/** About so many bytes of small fragments ride in every message until they are acknowledged, so that a loss does not delay them. */
const repeatedBytes = 384;
/** A fragment counts as lost when the peer has heard a message that was sent this many ticks after it. */
const reorderTicks = 2;
/** What a waiting fragment is taken to cost in memory besides its bytes. */
const overheadBytes = 64;

export interface Fragment {
  readonly number: number;
  readonly isLast: boolean;
  readonly bytes: Uint8Array;
}

/** A channel's share of one message. */
export interface StreamData {
  /** How many fragments the sender has received without a gap. */
  readonly received: number;
  readonly fragments: readonly Fragment[];
}

export function writeStreamData(writer: Writer, { received, fragments }: StreamData): void {
  writer.uint(received).uint(fragments.length);
  for (const { number, isLast, bytes } of fragments) writer.uint(2 * number + Number(isLast)).bytes(bytes);
}

export function readStreamData(reader: Reader): StreamData {
  const received = reader.uint();
  const fragments = Array.from({ length: reader.uint('the count of fragments', windowSize) }, () => {
    const tag = reader.uint();
    const bytes = reader.bytes('a fragment', fragmentBytes);
    if (!bytes.length) throw new ProtocolError('a fragment is empty');
    return { number: Math.floor(tag / 2), isLast: tag % 2 === 1, bytes };
  });
  return { received, fragments };
}

/** Carries parcels once each and in order, on messages that may be lost, repeated or reordered. */
export class Channel {
  /** Bytes that the peer has not acknowledged. */
  backlog = 0;
  readonly #largestParcel: number;
  readonly #smallBytes: number;
  readonly #outgoing: (Fragment & { sentAt: number })[] = [];
  #queued = 0;
  #peerHeard = -1;
  readonly #early = new Map<number, Fragment>();
  readonly #partial = new Writer();
  #received = 0;

  /** `largestParcel` bounds what the peer may send. A fragment of up to `smallBytes` counts as small. */
  constructor(largestParcel: number, smallBytes = 128) {
    this.#smallBytes = smallBytes;
    this.#largestParcel = largestParcel;
  }

  /** How many fragments were queued, and how many of the peer's have come without a gap. */
  get counts(): { queued: number; received: number } {
    return { queued: this.#queued, received: this.#received };
  }

  /** All that the peer has not acknowledged. */
  get remains(): readonly Fragment[] {
    return this.#outgoing;
  }

  /** The parcel is not copied, and must not be empty. */
  queue(parcel: Uint8Array): void {
    for (let at = 0; at < parcel.length; at += fragmentBytes) {
      const bytes = parcel.subarray(at, at + fragmentBytes);
      const isLast = at + fragmentBytes >= parcel.length;
      this.#outgoing.push({ number: this.#queued++, isLast, bytes, sentAt: -Infinity });
      this.backlog += bytes.length + overheadBytes;
    }
  }

  /** The stream data of the message that is sent at tick `now`: `budget` bytes, one fragment more, and the repeats. */
  load(now: number, budget: number): StreamData {
    const fragments: Fragment[] = [];
    let repeated = 0;
    for (const fragment of this.#outgoing.slice(0, windowSize)) {
      if (budget <= 0) break;
      const size = fragment.bytes.length + 4;
      if (fragment.sentAt + reorderTicks <= this.#peerHeard) [fragment.sentAt, budget] = [now, budget - size];
      else if (size <= this.#smallBytes && repeated < repeatedBytes) repeated += size;
      else continue;
      fragments.push(fragment);
    }
    return { received: this.#received, fragments };
  }

  /** Takes a message's stream data. `peerHeard` is the latest `now` of ours that the peer knew of. */
  unload({ received, fragments }: StreamData, peerHeard: number): Uint8Array[] {
    if (fragments.some(({ number }) => number >= this.#received + windowSize))
      throw new ProtocolError('a fragment is too far ahead');
    this.acknowledge(received);
    this.#peerHeard = Math.max(this.#peerHeard, peerHeard);
    return this.assemble(fragments);
  }

  acknowledge(received: number): void {
    if (received > this.#queued) throw new ProtocolError('it acknowledges what was never sent');
    const acknowledged = received - (this.#queued - this.#outgoing.length);
    for (const { bytes } of this.#outgoing.splice(0, acknowledged))
      this.backlog -= bytes.length + overheadBytes;
  }

  /** Gives the parcels that are now whole. */
  assemble(fragments: readonly Fragment[]): Uint8Array[] {
    for (const fragment of fragments) {
      if (fragment.number < this.#received || fragment.number >= this.#received + windowSize) continue;
      this.#early.set(fragment.number, { ...fragment, bytes: new Uint8Array(fragment.bytes) });
    }
    const parcels: Uint8Array[] = [];
    for (let next; (next = this.#early.get(this.#received));) {
      this.#early.delete(this.#received++);
      if (this.#partial.raw(next.bytes).length > this.#largestParcel) {
        throw new ProtocolError(`a parcel is larger than ${this.#largestParcel} bytes`);
      }
      if (next.isLast) parcels.push(this.#partial.take());
    }
    return parcels;
  }
}

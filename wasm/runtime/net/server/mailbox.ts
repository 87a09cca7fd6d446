import { ProtocolError } from '../protocol/bytes.js';
import { longestLead } from '../protocol/messages.js';
import { Parcel } from '../protocol/parcels.js';
import { readRequest, type Request, type View } from '../protocol/requests.js';

/** An honest client cannot have more held: it sends under 2 kB a tick, at most `longestLead` ticks early. */
const mostBytes = 1 << 21;
/** What a held parcel is taken to cost in memory besides its bytes. */
const overheadBytes = 64;

/** A client's parcels, from their arrival until the tick that they are for. */
export class Mailbox {
  /** What the client saw when it sent the message that was taken last. */
  view: View | undefined;
  /** The newest question that is due and has no answer yet. */
  question: number | undefined;
  readonly #held: { request: Request; cost: number }[] = [];
  #bytes = 0;

  put(parcel: Uint8Array, now: number): void {
    let request = readRequest(parcel);
    if (request.kind === Parcel.hold)
      request = { ...request, tick: Math.min(request.tick, now + longestLead) };
    const cost = parcel.length + overheadBytes;
    this.#held.push({ request, cost });
    if ((this.#bytes += cost) > mostBytes) throw new ProtocolError('too many parcels wait for their tick');
  }

  /** The game's next message, if one is due. */
  take(now: number): Uint8Array | undefined {
    while (this.#held.length) {
      const { request, cost } = this.#held[0];
      if (request.kind === Parcel.hold && request.tick > now) break;
      this.#held.shift();
      this.#bytes -= cost;
      if (request.kind === Parcel.message) return request.bytes;
      if (request.kind === Parcel.view) this.view = request.view;
      if (request.kind === Parcel.question) this.question = request.number;
    }
    return undefined;
  }
}

import type { Channel } from '../protocol/channel.js';
import { messageParcel } from '../protocol/parcels.js';
import { holdParcel, questionParcel, viewParcel, type View } from '../protocol/requests.js';

/** What the game sends, until the end of the step, when it is known whether that has to wait for its tick. */
export class Outbox {
  /** Of the messages that wait here. */
  bytes = 0;
  #waiting: { tick: number; parcel: Uint8Array }[] = [];
  /** Whether this step's messages wait for their tick, even without a game. */
  mustWait = false;
  #lastView: View | undefined;
  #question: { tick: number; parcel: Uint8Array } | undefined;

  send(tick: number, message: Uint8Array, view: View | undefined): void {
    if (view && view !== this.#lastView) this.#add(tick, viewParcel(view));
    this.#lastView = view;
    this.#add(tick, messageParcel(message));
  }

  /** Asks, after this step's messages, to be told when the edits of `tick` have been sent. */
  ask(tick: number, number: number): void {
    this.#question = { tick, parcel: questionParcel(number) };
    this.mustWait = true;
  }

  /** With `isTimed`, or `mustWait`, the server is told to hold each parcel until the tick it was sent at. */
  flush(channel: Channel, isTimed: boolean): void {
    if (this.#question) this.#waiting.push(this.#question);
    let heldUntil = isTimed || this.mustWait ? 0 : Infinity;
    for (const { tick, parcel } of this.#waiting) {
      if (tick > heldUntil) channel.queue(holdParcel((heldUntil = tick)));
      channel.queue(parcel);
    }
    [this.#waiting, this.#question, this.bytes, this.mustWait] = [[], undefined, 0, false];
  }

  #add(tick: number, parcel: Uint8Array): void {
    this.#waiting.push({ tick, parcel });
    this.bytes += parcel.length;
  }
}

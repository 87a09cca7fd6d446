import { fragmentBytes, type StreamData, type Channel } from '../protocol/channel.js';
import { bundleParcel } from '../protocol/parcels.js';

/** The most that a bundle takes to say a parcel's length. */
const lengthBytes = 2;

/** Lets small parcels share a fragment. The channel's window counts fragments, so many small ones would fill it. */
export class Bundler {
  readonly #channel: Channel;
  #waiting: Uint8Array[] = [];
  #bytes = 0;

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  get backlog(): number {
    return this.#channel.backlog;
  }

  queue(parcel: Uint8Array): void {
    const bytes = parcel.length + lengthBytes;
    if (this.#bytes + bytes >= fragmentBytes) this.flush();
    this.#waiting.push(parcel);
    this.#bytes += bytes;
    if (this.#bytes >= fragmentBytes) this.flush();
  }

  load(now: number, budget: number): StreamData {
    this.flush();
    return this.#channel.load(now, budget);
  }

  flush(): void {
    const parcels = this.#waiting;
    if (parcels.length) this.#channel.queue(parcels.length > 1 ? bundleParcel(parcels) : parcels[0]);
    [this.#waiting, this.#bytes] = [[], 0];
  }
}

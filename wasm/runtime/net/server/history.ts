// The frames that were sent in the last second, for rewinding. As arrays on the heap they would be most of a busy
// server's live objects, and the heap grows to four times those. So each tick's lie in two typed arrays.
import { Field, type BodyState, type Frame } from '../protocol/bodies.js';

/** Besides the entries, a rewind reads only these. */
const keptFields = (
  [
    'x',
    'y',
    'z',
    'velocityX',
    'velocityY',
    'velocityZ',
    'bits',
    'yaw',
    'traits',
    'width',
    'height',
    'id',
  ] as const
).map((name) => Field[name]);

/** Lists of numbers, each behind its length. */
class Lists {
  end = 0;
  numbers: Float64Array | Uint32Array;
  readonly #Type: Float64ArrayConstructor | Uint32ArrayConstructor;

  constructor(Type: Float64ArrayConstructor | Uint32ArrayConstructor) {
    this.numbers = new (this.#Type = Type)(0);
  }

  /** Makes room for a list, and gives the place of its first number. */
  add(length: number): number {
    const place = this.end + 1;
    this.end = place + length;
    if (this.end > this.numbers.length) {
      const full = this.numbers;
      (this.numbers = new this.#Type(Math.ceil(1.125 * this.end) + 1024)).set(full);
    }
    this.numbers[place - 1] = length;
    return place;
  }

  at(place: number): number[] {
    return Array.from(this.numbers.subarray(place, place + this.numbers[place - 1]));
  }
}

/** One tick. A state that many clients were sent is kept once. */
class Page {
  /** By client, the place of its frame. */
  readonly clients = new Map<object, number>();
  readonly #states = new Lists(Float64Array);
  /** Of the places of states. */
  readonly #frames = new Lists(Uint32Array);

  write(frames: ReadonlyMap<object, Frame>): void {
    this.clients.clear();
    this.#states.end = this.#frames.end = 0;
    const places = new Map<BodyState, number>();
    for (const [client, frame] of frames) {
      let at = this.#frames.add(frame.length);
      this.clients.set(client, at);
      for (const state of frame) {
        let place = places.get(state);
        if (place === undefined) places.set(state, (place = this.#writeState(state)));
        this.#frames.numbers[at++] = place;
      }
    }
  }

  read(client: object): Frame {
    return this.#frames.at(this.clients.get(client) as number).map((place) => {
      const kept = this.#states.at(place);
      const state = new Array<number>(Field.entries).fill(0);
      keptFields.forEach((field, at) => (state[field] = kept[at]));
      return state.concat(kept.slice(keptFields.length));
    });
  }

  #writeState(state: BodyState): number {
    const place = this.#states.add(keptFields.length + state.length - Field.entries);
    const { numbers } = this.#states;
    let at = place;
    for (const field of keptFields) numbers[at++] = state[field];
    for (let entry = Field.entries; entry < state.length; entry++) numbers[at++] = state[entry];
    return place;
  }
}

export class History {
  /** By rising tick. */
  readonly #pages = new Map<number, Page>();

  /** Keeps each client's frame of this tick, and forgets the ticks before `oldest`. */
  record(tick: number, frames: ReadonlyMap<object, Frame>, oldest: number): void {
    let page: Page | undefined;
    for (const [old, spare] of this.#pages) if (old < oldest && this.#pages.delete(old)) page = spare;
    (page ??= new Page()).write(frames);
    this.#pages.set(tick, page);
  }

  /** By rising tick, a client's frames from the last one before `time` on. */
  since(time: number, client: object): Map<number, Frame> {
    const pages = [...this.#pages].filter(([, page]) => page.clients.has(client));
    const first = pages.findLastIndex(([tick]) => tick < time);
    return new Map(pages.slice(Math.max(0, first)).map(([tick, page]) => [tick, page.read(client)]));
  }
}

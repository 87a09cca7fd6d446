// The frames that were sent lately: a new one is told against them, and a rewind goes back to them. As objects they
// would be most of a busy server's heap, and outlive its cheap collections. So each tick's lie in two typed arrays.
import type { Frame } from '../protocol/bodies.js';
import type { PackedFrame } from '../protocol/frame-writer.js';

export interface Viewer {
  /** Of the oldest frame that it may still be told against. */
  readonly baselineTick: number;
}

const unpackFrame = ({ states, bodies }: PackedFrame): Frame =>
  Array.from({ length: bodies.length / 2 }, (_, k) => {
    const place = bodies[2 * k + 1];
    return Array.from(states.subarray(place, place + states[place - 1]));
  });

/** Lists of numbers, each behind its length. */
class Lists<Numbers extends Float64Array | Uint32Array> {
  end = 0;
  numbers: Numbers;
  readonly #Type: new (length: number) => Numbers;

  constructor(Type: new (length: number) => Numbers) {
    this.numbers = new (this.#Type = Type)(0);
  }

  /** Makes room for a list, and gives the place of its first number. */
  add(length: number): number {
    const place = this.end + 1;
    this.end = place + length;
    if (this.end > this.numbers.length) {
      const full = this.numbers;
      (this.numbers = new this.#Type(2 * this.end)).set(full);
    }
    this.numbers[place - 1] = length;
    return place;
  }

  push(list: Numbers): number {
    const place = this.add(list.length);
    this.numbers.set(list, place);
    return place;
  }

  at(place: number): Numbers {
    return this.numbers.subarray(place, place + this.numbers[place - 1]) as Numbers;
  }
}

/** One tick. A state that many clients are sent is kept once. */
export class Page {
  readonly states = new Lists<Float64Array>(Float64Array);
  readonly #frames = new Lists<Uint32Array>(Uint32Array);
  /** By client, the place of its frame. */
  readonly #clients = new Map<Viewer, number>();
  /** A view that is new with each tick, so that the same view means the same states. */
  #written: Float64Array | undefined;

  clear(): void {
    this.#written = undefined;
    this.#clients.clear();
    this.states.end = this.#frames.end = 0;
  }

  /** Gives room for the `bodies` of a client's frame. */
  addFrame(client: Viewer, bodyCount: number): Uint32Array {
    const place = this.#frames.add(2 * bodyCount);
    this.#clients.set(client, place);
    return this.#frames.at(place);
  }

  /** Once all of the tick's frames are added. */
  frameOf(client: Viewer): PackedFrame | undefined {
    const place = this.#clients.get(client);
    this.#written ??= this.states.numbers.subarray(0, this.states.end);
    return place ? { states: this.#written, bodies: this.#frames.at(place) } : undefined;
  }

  /** A page with only the frames of those clients that may still be told against this tick, if there are any. */
  excerpt(tick: number): Page | undefined {
    const laggards = [...this.#clients].filter(([client]) => client.baselineTick <= tick);
    if (!laggards.length) return undefined;
    if (laggards.length === this.#clients.size) return this;
    const page = new Page();
    for (const [client, place] of laggards) {
      const bodies = this.#frames.at(place);
      page
        .addFrame(client, bodies.length / 2)
        .set(bodies.map((value, k) => (k % 2 ? page.states.push(this.states.at(value)) : value)));
    }
    return page;
  }
}

export class History {
  /** By rising tick. */
  readonly #pages = new Map<number, Page>();

  /** Gives an empty page for this tick. Of the ticks before `oldest` it keeps only what slow lines need. */
  open(tick: number, oldest: number): Page {
    let page: Page | undefined;
    for (const [old, full] of this.#pages) {
      if (old >= oldest) break;
      const rest = full.excerpt(old);
      if (rest) this.#pages.set(old, rest);
      else this.#pages.delete(old);
      if (rest !== full) page = full;
    }
    (page ??= new Page()).clear();
    this.#pages.set(tick, page);
    return page;
  }

  frameAt(tick: number, client: Viewer): PackedFrame | undefined {
    return this.#pages.get(tick)?.frameOf(client);
  }

  /** By rising tick, a client's frames from the last one before `time` on. */
  since(time: number, client: Viewer): Map<number, Frame> {
    const frames = [...this.#pages].flatMap(([tick, page]) => {
      const frame = page.frameOf(client);
      return frame ? [{ tick, frame }] : [];
    });
    const first = frames.findLastIndex(({ tick }) => tick < time);
    return new Map(frames.slice(Math.max(0, first)).map(({ tick, frame }) => [tick, unpackFrame(frame)]));
  }
}

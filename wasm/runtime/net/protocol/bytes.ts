/** A message that breaks the protocol. It ends the connection that it came over. */
export class ProtocolError extends Error {}

const pair = new Float64Array(2);
const pairBytes = new Uint8Array(pair.buffer);
/** Keeps the difference of two grid values within a safe integer. */
const largestOnGrid = 2 ** 48;

export class Writer {
  length = 0;
  #bytes = new Uint8Array(256);

  #reserve(count: number): void {
    if (this.length + count <= this.#bytes.length) return;
    const grown = new Uint8Array(2 * (this.length + count));
    grown.set(this.#bytes);
    this.#bytes = grown;
  }

  /** Seven bits a byte, lowest first. */
  uint(value: number): this {
    this.#reserve(8);
    const bytes = this.#bytes;
    let at = this.length;
    for (; value > 2 ** 30; value = Math.floor(value / 128)) bytes[at++] = (value & 127) | 128;
    let rest = value | 0;
    for (; rest > 127; rest >>= 7) bytes[at++] = rest | 128;
    bytes[at] = rest;
    this.length = at + 1;
    return this;
  }

  int(value: number): this {
    return this.uint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  /**
   * A double, without loss, as its difference from one that the reader knows: in steps of 1 / `grid` when it lies
   * on that grid, else as its low bytes up to the last that differs. `grid` is a power of two.
   */
  double(value: number, known: number, grid: number): this {
    const steps = value * grid;
    if (Number.isInteger(steps) && Math.abs(steps) + Math.abs(known * grid) < largestOnGrid) {
      const difference = steps - Math.round(known * grid);
      return this.uint(difference < 0 ? -4 * difference - 2 : 4 * difference);
    }
    pair[0] = value;
    pair[1] = known;
    let count = 8;
    while (count > 0 && pairBytes[count - 1] === pairBytes[count + 7]) count--;
    this.uint(2 * count + 1);
    this.#reserve(count);
    for (let i = 0; i < count; i++) this.#bytes[this.length++] = pairBytes[i];
    return this;
  }

  raw(bytes: Uint8Array): this {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** A few bytes that another has written. */
  copy(from: Writer, start: number, end: number): void {
    this.#reserve(end - start);
    const [source, bytes, shift] = [from.#bytes, this.#bytes, this.length - start];
    for (let at = start; at < end; at++) bytes[at + shift] = source[at];
    this.length = end + shift;
  }

  bytes(bytes: Uint8Array): this {
    return this.uint(bytes.length).raw(bytes);
  }

  text(text: string): this {
    return this.bytes(new TextEncoder().encode(text));
  }

  /** Gives a copy of what was written, and starts afresh. */
  take(): Uint8Array<ArrayBuffer> {
    const written = this.#bytes.slice(0, this.length);
    this.length = 0;
    return written;
  }
}

/** Throws a `ProtocolError` for anything that a `Writer` cannot have written within the given bounds. */
export class Reader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.#at === this.#bytes.length;
  }

  /** How many bytes were read. */
  get offset(): number {
    return this.#at;
  }

  #byte(): number {
    if (this.done) throw new ProtocolError('it is cut short');
    return this.#bytes[this.#at++];
  }

  /** `name` is for the error. */
  uint(name = 'a number', most = Number.MAX_SAFE_INTEGER): number {
    let value = 0;
    for (let weight = 1; weight < 2 ** 56; weight *= 128) {
      const byte = this.#byte();
      value += (byte & 127) * weight;
      if (value > most) break;
      if (byte < 128) return value;
    }
    throw new ProtocolError(`${name} is larger than ${most}`);
  }

  int(): number {
    const folded = this.uint();
    return folded % 2 ? -(folded + 1) / 2 : folded / 2;
  }

  double(known: number, grid: number): number {
    const tag = this.uint();
    if (tag % 2 === 0) {
      pair[0] = (Math.round(known * grid) + (tag % 4 ? -(tag + 2) / 4 : tag / 4)) / grid;
    } else {
      if (tag > 17) throw new ProtocolError('a number has more than 8 bytes');
      pair[0] = known;
      for (let i = 0; i < tag >> 1; i++) pairBytes[i] = this.#byte();
    }
    if (!Number.isFinite(pair[0])) throw new ProtocolError('a number is not finite');
    return pair[0];
  }

  /** A view, not a copy. */
  bytes(name = 'some bytes', most?: number): Uint8Array {
    const end = this.uint(`the length of ${name}`, most) + this.#at;
    if (end > this.#bytes.length) throw new ProtocolError('it is cut short');
    return this.#bytes.subarray(this.#at, (this.#at = end));
  }

  text(name: string, most: number): string {
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(this.bytes(name, most));
  }

  end(): void {
    if (!this.done) throw new ProtocolError('it goes on past its end');
  }
}

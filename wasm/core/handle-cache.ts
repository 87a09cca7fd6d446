/** Handles of bodies that are known to be present. A lookup is several times as fast as a Map's, and reads no handle. */
import type { Body } from './kinds.js';

const NONE = -1;

export class HandleCache {
  /** By the low bits of an id: the id, and then its handle. */
  #slots: (number | Body)[] = [NONE, NONE];

  #slotOf(id: number): number {
    return (id << 1) & (this.#slots.length - 1);
  }

  get(id: number): Body | undefined {
    const slot = this.#slotOf(id);
    return this.#slots[slot] === id ? (this.#slots[slot + 1] as Body) : undefined;
  }

  /** `count` is the number of all handles, which the number of slots follows. */
  add(body: Body, count: number): Body {
    const { length } = this.#slots;
    if (length < 2 * count || length > 16 * count)
      this.#slots = new Array<number>(2 ** (33 - Math.clz32(count))).fill(NONE);
    const slot = this.#slotOf(body.id);
    this.#slots[slot] = body.id;
    this.#slots[slot + 1] = body;
    return body;
  }

  delete(id: number): void {
    const slot = this.#slotOf(id);
    this.#slots[slot] = this.#slots[slot + 1] = NONE;
  }

  clear(): void {
    this.#slots.fill(NONE);
  }
}

import type { EventRecord } from './protocol/events.js';

/** While a client does not step, so many are kept for it. */
const mostWaiting = 4096;

/** Events that wait for a client. Past a limit the oldest go, the player's own last, and are counted. */
export class EventBuffer {
  missed = 0;
  #events: EventRecord[] = [];

  add(events: readonly EventRecord[], playerId: number): void {
    if (this.#events.length > mostWaiting) this.#halve(playerId);
    for (const event of events) this.#events.push(event);
  }

  take(): EventRecord[] {
    return this.#events.splice(0);
  }

  #halve(playerId: number): void {
    const all = this.#events;
    let excess = all.length - mostWaiting / 2;
    const kept = all.filter(({ body, other }) => body === playerId || other === playerId || excess-- <= 0);
    this.#events = kept.slice(-mostWaiting / 2);
    this.missed += all.length - this.#events.length;
  }
}

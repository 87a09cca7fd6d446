import { EventBuffer } from '../event-buffer.js';
import type { EventRecord } from '../protocol/events.js';

/** A correction may move an event by so much, and it is still the same event. */
const shiftSeconds = 0.5;
/** A predicted event that the server has not reported by then did not happen. */
const patienceSeconds = 10;

const isAlike = (a: EventRecord, b: EventRecord): boolean =>
  a.type === b.type && a.body === b.body && a.other === b.other && a.block === b.block;

/** Takes from `pool` a partner for each event that has one, same ticks first. Gives those events. */
function pairUp(events: readonly EventRecord[], pool: Set<EventRecord>, tickRate: number): Set<EventRecord> {
  const paired = new Set<EventRecord>();
  for (const shift of [0, shiftSeconds * tickRate]) {
    for (const event of events) {
      if (paired.has(event)) continue;
      const partner = [...pool].find(
        (one) => isAlike(one, event) && Math.abs(one.tick - event.tick) <= shift,
      );
      if (partner && pool.delete(partner)) paired.add(event);
    }
  }
  return paired;
}

/** Lets each event through once, though every replay finds it again and the server then reports it too. */
export class Announcer {
  /** By the server, since the last step. */
  readonly reported = new EventBuffer();
  /** Let through, and not yet reported by the server. */
  #predicted = new Set<EventRecord>();

  /** Gives those that are new, of the server's and of those that this step's replay found. */
  announce(replayed: readonly EventRecord[], serverTick: number, tickRate: number): EventRecord[] {
    const events = [...this.reported.take(), ...replayed];
    const known = pairUp(events, this.#predicted, tickRate);
    const awaited = [...this.#predicted].filter(({ tick }) => tick > serverTick - patienceSeconds * tickRate);
    this.#predicted = new Set([...awaited, ...replayed]);
    return events.filter((event) => !known.has(event));
  }
}

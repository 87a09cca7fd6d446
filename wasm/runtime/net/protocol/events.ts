// Events on the wire, where bodies are ids.
import { eventTypes as types } from '../../../core/constants.generated.js';
import type { Vec3, WorldEvent } from '../../../core/index.js';
import { Writer, type Reader } from './bytes.js';
import { Parcel } from './parcels.js';

const numbers = ['other', 'block', 'speed'] as const;
const vectors = ['cell', 'point', 'normal', 'velocity'] as const;
const grid = 16;
const lastId = 2 ** 32 - 2;

export type EventRecord = {
  readonly type: WorldEvent['type'];
  /** The authority's. */
  readonly tick: number;
  readonly body: number;
} & Partial<Record<(typeof numbers)[number], number> & Record<(typeof vectors)[number], Vec3>>;

export function recordOf(event: WorldEvent, tick: number): EventRecord {
  const other = 'other' in event && event.other ? { other: event.other.id } : {};
  return { ...event, tick, body: event.body.id, ...other } as EventRecord;
}

/** One for each tick that has events, after one for the count of those that were dropped. */
export function eventParcels(events: readonly EventRecord[], missed: number): Uint8Array[] {
  const parcels: Uint8Array[] = missed ? [new Writer().uint(Parcel.missedEvents).uint(missed).take()] : [];
  for (let [first, end] = [0, 1]; first < events.length; end++)
    if (events[end]?.tick !== events[first].tick)
      parcels.push(eventsParcel(events.slice(first, (first = end))));
  return parcels;
}

function eventsParcel(events: readonly EventRecord[]): Uint8Array {
  const writer = new Writer().uint(Parcel.events).uint(events[0].tick);
  for (const event of events) {
    const fields = [...numbers, ...vectors].map((name) => event[name]);
    writer.uint(types.indexOf(event.type)).uint(event.body);
    writer.uint(fields.reduce<number>((mask, field, bit) => mask | (Number(field !== undefined) << bit), 0));
    for (const value of fields.flatMap((field) =>
      typeof field === 'object' ? [field.x, field.y, field.z] : (field ?? []),
    ))
      writer.double(value, 0, grid);
  }
  return writer.take();
}

export function readEvents(reader: Reader): EventRecord[] {
  const tick = reader.uint();
  const read = (): number => reader.double(0, grid);
  const events: EventRecord[] = [];
  while (!reader.done) {
    const type = types[reader.uint("an event's type", types.length - 1)];
    const event: EventRecord = { type, tick, body: reader.uint("a body's id", lastId) };
    const mask = reader.uint('the mask of an event', (1 << (numbers.length + vectors.length)) - 1);
    numbers.forEach((name, bit) => mask & (1 << bit) && (event[name] = read()));
    vectors.forEach((name, bit) => {
      if (mask & (1 << (numbers.length + bit)))
        event[name] = Object.freeze({ x: read(), y: read(), z: read() });
    });
    events.push(event);
  }
  return events;
}

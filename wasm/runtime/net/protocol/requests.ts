// The parcels that a client sends.
import { ProtocolError, Writer, type Reader } from './bytes.js';
import { largestUpward } from './messages.js';
import { Parcel, withinParcel } from './parcels.js';

/** What a client had on its screen. Times are in the authority's ticks. */
export interface View {
  /** The time of the bodies that it interpolates, and of those that it predicts. */
  readonly shown: number;
  readonly predicted: number;
  /** Of its newest state, which gave the bodies their sizes. */
  readonly heard: number;
  /** The ids of the bodies for which it had predicted another size. */
  readonly reshaped: readonly number[];
  /** By rising id: how far a body was drawn from its place at `shown`, in metres along x, y and z. Others were there. */
  readonly offsets: ReadonlyMap<number, readonly number[]>;
}

export type Request =
  | { readonly kind: typeof Parcel.message; readonly bytes: Uint8Array }
  | { readonly kind: typeof Parcel.view; readonly view: View }
  | { readonly kind: typeof Parcel.hold; readonly tick: number }
  | { readonly kind: typeof Parcel.question; readonly number: number };

const mostOffsets = 128;
/** In a tick, and in a metre. */
const steps = 64;

export function viewParcel({ shown, predicted, heard, reshaped, offsets }: View): Uint8Array {
  const writer = new Writer().uint(Parcel.view);
  for (const time of [shown, predicted]) writer.uint(Math.max(0, Math.round(time * steps)));
  writer.uint(heard).uint(Math.min(reshaped.length, mostOffsets));
  for (const id of reshaped.slice(0, mostOffsets)) writer.uint(id);
  let lastId = 0;
  for (const [id, offset] of [...offsets].slice(0, mostOffsets)) {
    writer.uint(id - lastId);
    for (const metres of offset) writer.int(Math.round(metres * steps));
    lastId = id;
  }
  return writer.take();
}

function readView(reader: Reader): View {
  const [shown, predicted] = [reader.uint() / steps, reader.uint() / steps];
  const [heard, length] = [reader.uint(), reader.uint('the count of resized bodies', mostOffsets)];
  const reshaped = Array.from({ length }, () => reader.uint());
  const offsets = new Map<number, number[]>();
  for (let id = 0; !reader.done && offsets.size < mostOffsets;) {
    id += reader.uint('the step to an id', 2 ** 32 - 2 - id);
    offsets.set(id, [reader.int() / steps, reader.int() / steps, reader.int() / steps]);
  }
  return { shown, predicted, heard, reshaped, offsets };
}

export const holdParcel = (tick: number): Uint8Array => new Writer().uint(Parcel.hold).uint(tick).take();

export const questionParcel = (number: number): Uint8Array =>
  new Writer().uint(Parcel.question).uint(number).take();

function readContent(reader: Reader, kind: number): Request {
  if (kind === Parcel.message)
    return { kind, bytes: reader.bytes("the game's message", largestUpward).slice() };
  if (kind === Parcel.view) return { kind, view: readView(reader) };
  if (kind === Parcel.hold) return { kind, tick: reader.uint() };
  if (kind === Parcel.question) return { kind, number: reader.uint() };
  throw new ProtocolError('a client may not send it');
}

export const readRequest = (parcel: Uint8Array): Request => withinParcel(parcel, readContent);

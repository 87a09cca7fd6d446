// What travels in the channel, once and in order: all but bodies and controls.
import { deflateSync, inflateSync } from 'fflate';
import { limits, type World } from '../../../core/index.js';
import { messageOf } from '../checks.js';
import { ProtocolError, Reader, Writer } from './bytes.js';

export const Parcel = {
  world: 0,
  blocks: 1,
  rules: 2,
  column: 3,
  dropColumn: 4,
  start: 5,
  message: 6,
  bundle: 7,
  view: 8,
  hold: 9,
  question: 10,
  answer: 11,
  events: 12,
  missedEvents: 13,
  cells: 14,
} as const;
/** A column of 512 chunks that do not compress, or every block type, stays below this. */
export const largestParcel = 64 << 20;

const ChunkKind = { missing: 0, uniform: 1, packed: 2, edits: 3 } as const;
const cellCount = 4096;
/** More changed cells than these are sent as the whole chunk. */
const mostEdits = 64;

const begin = (kind: number): Writer => new Writer().uint(kind);

/** Reads one parcel to its end. An error says which parcel it was, and where in it. */
export function withinParcel<Result>(
  parcel: Uint8Array,
  read: (reader: Reader, kind: number) => Result,
): Result {
  const reader = new Reader(parcel);
  const kind = reader.uint("a parcel's kind", Object.keys(Parcel).length - 1);
  try {
    const result = read(reader, kind);
    reader.end();
    return result;
  } catch (error) {
    const place = `in a "${Object.keys(Parcel)[kind]}" parcel, after ${reader.offset} of its ${parcel.length} bytes`;
    throw new ProtocolError(`${place}, ${messageOf(error)}`);
  }
}

export const bundleParcel = (parcels: readonly Uint8Array[]): Uint8Array =>
  parcels.reduce((writer, parcel) => writer.bytes(parcel), begin(Parcel.bundle)).take();

/** The parcels in a bundle. Any other parcel stands for itself. */
export function readBundle(parcel: Uint8Array): Uint8Array[] {
  if (parcel[0] !== Parcel.bundle) return [parcel];
  const parcels: Uint8Array[] = [];
  withinParcel(parcel, (reader) => {
    while (!reader.done) parcels.push(reader.bytes());
  });
  return parcels;
}

export const answerParcel = (number: number): Uint8Array => begin(Parcel.answer).uint(number).take();

export const worldParcel = ({ minY, height }: World, playerId: number): Uint8Array =>
  begin(Parcel.world).int(minY).uint(height).uint(playerId).take();

export const readWorld = (reader: Reader): { minY: number; height: number; playerId: number } => ({
  minY: reader.int(),
  height: reader.uint(),
  playerId: reader.uint("the player's id", 2 ** 32 - 2),
});

export const startParcel = (): Uint8Array => begin(Parcel.start).take();

export const messageParcel = (bytes: Uint8Array): Uint8Array => begin(Parcel.message).bytes(bytes).take();

/** A chunk as the server keeps it: deflated cells, the id in all cells, or missing. */
export type PackedChunk = Uint8Array | number | undefined;

/** The low bytes of all cells, then the high ones, which are mostly 0. */
export function packChunk(cells: Uint16Array | number | undefined): PackedChunk {
  if (typeof cells !== 'object') return cells;
  const planes = new Uint8Array(2 * cellCount);
  for (let i = 0; i < cellCount; i++) {
    planes[i] = cells[i];
    planes[cellCount + i] = cells[i] >> 8;
  }
  return deflateSync(planes, { level: 3, mem: 2 });
}

export function unpackChunk(packed: Uint8Array | number): Uint16Array {
  const cells = new Uint16Array(cellCount);
  if (typeof packed === 'number') return cells.fill(packed);
  const planes = inflateSync(packed, { out: new Uint8Array(2 * cellCount) });
  if (planes.length !== 2 * cellCount) throw new ProtocolError('a chunk has the wrong size');
  for (let i = 0; i < cellCount; i++) cells[i] = planes[i] | (planes[cellCount + i] << 8);
  return cells;
}

function writeChunk(writer: Writer, now: PackedChunk, before: PackedChunk): void {
  if (now === undefined) return void writer.uint(ChunkKind.missing);
  if (typeof now === 'number') return void writer.uint(ChunkKind.uniform).uint(now);
  if (before !== undefined) {
    const [cells, old] = [unpackChunk(now), unpackChunk(before)];
    const edited: number[] = [];
    for (let i = 0; i < cellCount; i++) if (cells[i] !== old[i]) edited.push(i);
    if (edited.length <= mostEdits) {
      writer.uint(ChunkKind.edits).uint(edited.length);
      for (const i of edited) writer.uint(i).uint(cells[i]);
      return;
    }
  }
  writer.uint(ChunkKind.packed).bytes(now);
}

/** The chunks of a column, from the bottom up, that differ from `before`. By default none was there. */
export function columnParcel(
  x: number,
  z: number,
  chunks: readonly PackedChunk[],
  before: readonly PackedChunk[] = [],
): Uint8Array {
  const writer = begin(Parcel.column).int(x).int(z);
  chunks.forEach((chunk, level) => {
    if (chunk !== before[level]) writeChunk(writer.uint(level), chunk, before[level]);
  });
  return writer.take();
}

export type Chunks = Pick<World, 'minY' | 'height' | 'getChunk' | 'setChunk' | 'unloadChunk'>;

export function writeColumn(reader: Reader, world: Chunks): void {
  const [x, z] = [reader.int(), reader.int()];
  while (!reader.done) {
    const chunk = { x, y: world.minY / 16 + reader.uint("a chunk's level", world.height / 16 - 1), z };
    const kind = reader.uint("a chunk's form", ChunkKind.edits);
    const readId = (): number => reader.uint('a block id', limits.maxBlockTypes);
    if (kind === ChunkKind.missing) world.unloadChunk(chunk);
    else if (kind === ChunkKind.uniform) world.setChunk(chunk, unpackChunk(readId()));
    else if (kind === ChunkKind.packed)
      world.setChunk(chunk, unpackChunk(reader.bytes('a packed chunk', 4 * cellCount)));
    else {
      const cells = world.getChunk(chunk);
      if (!cells) throw new ProtocolError('it edits a chunk that was never sent');
      for (let left = reader.uint('the count of edits', mostEdits); left > 0; left--)
        cells[reader.uint("a cell's index", cellCount - 1)] = readId();
      world.setChunk(chunk, cells);
    }
  }
}

export const dropColumnParcel = (x: number, z: number): Uint8Array =>
  begin(Parcel.dropColumn).int(x).int(z).take();

export function dropColumn(reader: Reader, world: Chunks): void {
  const [x, z] = [reader.int(), reader.int()];
  for (let y = world.minY / 16; y < (world.minY + world.height) / 16; y++) world.unloadChunk({ x, y, z });
}

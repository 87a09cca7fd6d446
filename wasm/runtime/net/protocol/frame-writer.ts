// A server's half of bodies.ts. It tells thousands of bodies to hundreds of clients in a tick, so it makes no objects.
import { alwaysNear, entriesBit, Field, grids, nearBit } from './bodies.js';
import { Writer } from './bytes.js';
import { writeEntries } from './entries.js';

/** A frame as a server keeps it. */
export interface PackedFrame {
  /** The states of a tick, each behind its length. */
  readonly states: Float64Array;
  /** By rising id, each body's id and then the place of its state. */
  readonly bodies: Uint32Array;
}

export const noFrame: PackedFrame = { states: new Float64Array(Field.entries), bodies: new Uint32Array(0) };

/** The mask of the fields in which the state at `at` differs from the one at `from`, and those fields. Or nothing. */
function writeChange(
  writer: Writer,
  states: Float64Array,
  at: number,
  known: Float64Array,
  from: number,
  isNew: boolean,
): void {
  const length = states[at - 1];
  const knownLength = isNew ? Field.entries : known[from - 1];
  let mask = Number(isNew) | (length === knownLength ? 0 : entriesBit);
  for (let field = 0; field < Field.id; field++)
    if (states[at + field] !== known[from + field]) mask |= 1 << field;
  for (let entry = Field.entries; entry < length && mask < entriesBit; entry++)
    if (states[at + entry] !== known[from + entry]) mask |= entriesBit;
  if (mask) writer.uint(mask);
  for (let field = 0, left = mask & ~entriesBit; left; field++, left >>= 1)
    if (left & 1) writer.double(states[at + field], known[from + field], grids[field]);
  if (mask & entriesBit)
    writeEntries(
      writer,
      states.subarray(at + Field.entries, at + length),
      known.subarray(from + Field.entries, from + knownLength),
    );
}

const isBudgeted = (states: Float64Array, at: number): boolean =>
  (states[at + Field.bits] & nearBit) !== 0 && !(states[at + Field.traits] & alwaysNear);

/** Writes the frames of one tick. Most clients that see a body know the same of it, so its change is encoded once. */
export class FrameWriter {
  readonly #changes = new Writer();
  /** For each state, as of its last change: the place that it was from, its start and its end, and `isBudgeted`. */
  #notes = new Uint32Array(0);
  #states: Float64Array | undefined;
  #known: Float64Array | undefined;

  /** For each body that differs: the step to its id, and its change or a 0 if it has left. Gives what the near cost. */
  write(
    writer: Writer,
    { states, bodies }: PackedFrame,
    { states: known, bodies: before }: PackedFrame,
  ): number {
    if (states !== this.#states || known !== this.#known) this.#forget(states, known);
    const [changes, notes] = [this.#changes, this.#notes];
    let [lastId, old, nearBytes] = [0, 0, 0];
    for (let k = 0; k < bodies.length || old < before.length;) {
      const start = writer.length;
      if (old < before.length && (k === bodies.length || before[old] < bodies[k])) {
        writer.uint(before[old] - lastId).uint(0);
        lastId = before[old];
        old += 2;
        continue;
      }
      const id = bodies[k];
      const at = bodies[k + 1];
      k += 2;
      if (old === before.length || before[old] !== id) {
        writer.uint(id - lastId);
        writeChange(writer, states, at, k > 2 ? states : noFrame.states, k > 2 ? bodies[k - 3] : 0, true);
        if (isBudgeted(states, at)) nearBytes += writer.length - start;
      } else {
        const from = before[(old += 2) - 1];
        const note = 4 * (at >> 4); // A state is longer than 16.
        if (notes[note] !== from) {
          notes[note] = from;
          notes[note + 1] = changes.length;
          writeChange(changes, states, at, known, from, false);
          notes[note + 2] = changes.length;
          notes[note + 3] = Number(isBudgeted(states, at));
        }
        if (notes[note + 1] === notes[note + 2]) continue;
        writer.uint(id - lastId).copy(changes, notes[note + 1], notes[note + 2]);
        nearBytes += notes[note + 3] * (writer.length - start);
      }
      lastId = id;
    }
    writer.uint(0);
    return nearBytes;
  }

  #forget(states: Float64Array, known: Float64Array): void {
    if (4 * this.#notes.length < states.length + 16) this.#notes = new Uint32Array(states.length / 2 + 4);
    this.#notes.fill(0);
    this.#changes.length = 0;
    [this.#states, this.#known] = [states, known];
  }
}

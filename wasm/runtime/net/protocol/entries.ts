// Numbers by key, of which most are at their default.
import { ProtocolError, type Reader, type Writer } from './bytes.js';

/** `[key, value, key, value, …]` by rising key. What has no entry is at its default. */
export type Entries = readonly number[];

const keyCount = 2 ** 22;
const grid = 16;

export function valueOf(entries: Entries, key: number): number | undefined {
  for (let at = 0; at < entries.length && entries[at] <= key; at += 2)
    if (entries[at] === key) return entries[at + 1];
  return undefined;
}

export function withValue(entries: Entries, key: number, value: number | undefined): Entries {
  const before = entries.filter((_, at) => entries[at & ~1] < key);
  const after = entries.filter((_, at) => entries[at & ~1] > key);
  return before.concat(value === undefined ? [] : [key, value], after);
}

/** Only those that differ from `known`. */
export function writeEntries(
  writer: Writer,
  entries: ArrayLike<number>,
  known: ArrayLike<number> = [],
): void {
  let [at, old, lastKey] = [0, 0, -1];
  while (at < entries.length || old < known.length) {
    const newKey = at < entries.length ? entries[at] : keyCount;
    const oldKey = old < known.length ? known[old] : keyCount;
    const key = Math.min(newKey, oldKey);
    const value = newKey === key ? entries[(at += 2) - 1] : NaN;
    const before = oldKey === key ? known[(old += 2) - 1] : NaN;
    if (value === before) continue;
    writer.uint(2 * (key - lastKey) + Number(newKey !== key));
    if (newKey === key) writer.double(value, oldKey === key ? before : 0, grid);
    lastKey = key;
  }
  writer.uint(0);
}

export function readEntries(reader: Reader, known: Entries = []): Entries {
  const entries: number[] = [];
  let old = 0;
  for (let key = -1, change; (change = reader.uint('the step to a key', 2 * (keyCount - key) - 1));) {
    if (change === 1) throw new ProtocolError('a key is repeated');
    key += change >> 1;
    while (known[old] < key) entries.push(known[old++], known[old++]);
    const before = known[old] === key ? known[(old += 2) - 1] : 0;
    if (change % 2 === 0) entries.push(key, reader.double(before, grid));
  }
  return entries.concat(known.slice(old));
}

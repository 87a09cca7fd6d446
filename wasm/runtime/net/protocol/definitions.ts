// The parcels that define a world's rules and block types.
import { blockFields, railShapes, type Field } from '../../../core/constants.generated.js';
import { defaultRules, limits } from '../../../core/index.js';
import type { BlockBox, BlockDefinition, BlockOptions, RuleName, Rules, World } from '../../../core/index.js';
import { ProtocolError, Writer, type Reader } from './bytes.js';
import { readEntries, valueOf, writeEntries } from './entries.js';
import { Parcel } from './parcels.js';

const grid = 16;
/** A rule's key is its index. */
const ruleNames = Object.keys(defaultRules) as RuleName[];
const properties = Object.entries(blockFields) as [keyof typeof blockFields, Field][];
/** Of all properties in a row, where a vector is three numbers. */
const usualNumbers = properties.flatMap(([, { kind, default: usual }]) =>
  kind === 'vector' ? [usual, usual, usual] : usual,
);

export function rulesParcel(rules: Rules): Uint8Array {
  const writer = new Writer().uint(Parcel.rules);
  const entries = ruleNames.flatMap((name, key) =>
    rules[name] === defaultRules[name] ? [] : [key, rules[name]],
  );
  writeEntries(writer, entries);
  return writer.take();
}

export function readRules(reader: Reader): Rules {
  const rules = { ...defaultRules };
  const entries = readEntries(reader);
  for (let at = 0; at < entries.length; at += 2) {
    if (entries[at] >= ruleNames.length) throw new ProtocolError(`no rule has the key ${entries[at]}`);
    rules[ruleNames[entries[at]]] = entries[at + 1];
  }
  return rules;
}

function writeProperties(writer: Writer, block: BlockDefinition): void {
  const numbers = properties.flatMap(([name, field]) => {
    const value = name === 'rail' ? railShapes.indexOf(block.rail ?? 'none') : (block[name] ?? field.default);
    return typeof value === 'object' ? [value.x, value.y, value.z] : Math.min(Number(value), field.max);
  });
  writeEntries(
    writer,
    numbers.flatMap((number, key) => (number === usualNumbers[key] ? [] : [key, number])),
  );
}

function readProperties(reader: Reader): BlockOptions {
  const entries = readEntries(reader);
  const lastKey = entries.at(-2) ?? 0;
  if (lastKey >= usualNumbers.length) throw new ProtocolError(`no block property has the key ${lastKey}`);
  const numbers = usualNumbers.map((usual, key) => valueOf(entries, key) ?? usual);
  const read = (name: string, { kind }: Field): unknown => {
    const [x, y, z] = numbers.splice(0, kind === 'vector' ? 3 : 1);
    if (kind === 'vector') return { x, y, z };
    if (name === 'rail') return railShapes[x] ?? x;
    return kind === 'flag' ? x !== 0 : x;
  };
  return Object.fromEntries(properties.map(([name, field]) => [name, read(name, field)]));
}

/** Their count plus one, which leaves 0 for none given. */
function writeBoxes(writer: Writer, boxes?: readonly BlockBox[]): void {
  writer.uint(boxes ? boxes.length + 1 : 0);
  for (const bound of boxes?.flat() ?? []) writer.double(bound, 0, grid);
}

function readBoxes(reader: Reader): BlockBox[] | undefined {
  const length = reader.uint('the count of boxes', limits.maxBlockBoxes + 1) - 1;
  const readBox = (): number[] => Array.from({ length: 6 }, () => reader.double(0, grid));
  return length < 0 ? undefined : Array.from({ length }, readBox);
}

export function blocksParcel(blocks: readonly BlockDefinition[]): Uint8Array {
  const writer = new Writer().uint(Parcel.blocks);
  for (const block of blocks) {
    writer.text(block.name);
    writeBoxes(writer, block.boxes);
    writeBoxes(writer, block.hitBoxes);
    writeProperties(writer, block);
  }
  return writer.take();
}

export function defineBlocks(reader: Reader, world: World): void {
  while (!reader.done) {
    const name = reader.text('a name', limits.maxNameBytes);
    world.defineBlock({
      name,
      boxes: readBoxes(reader),
      hitBoxes: readBoxes(reader),
      ...readProperties(reader),
    });
  }
}

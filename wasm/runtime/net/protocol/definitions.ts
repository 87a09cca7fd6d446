// The parcels that define a world's rules and block types.
import { blockProperties } from '../../../core/constants.generated.js';
import { defaultRules, limits } from '../../../core/index.js';
import type { BlockDefinition, BlockOptions, RuleName, Rules, Vec3, World } from '../../../core/index.js';
import { ProtocolError, Writer, type Reader } from './bytes.js';
import { readEntries, valueOf, writeEntries, type Entries } from './entries.js';
import { Parcel } from './parcels.js';

const grid = 16;
/** A rule's key is its index. */
const ruleNames = Object.keys(defaultRules) as RuleName[];
const blockFlags = ['liquid', 'ignites', 'climbable'] as const;
const hasEntriesBit = 8;
const blockNumbers = ['liquidFactor', 'slowdown', 'surfaceSpeed', 'surfaceJump', 'slipperiness'] as const;
type BlockProperty = keyof typeof blockProperties;
const propertyNames = Object.keys(blockProperties) as BlockProperty[];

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

function entriesOfProperty(block: BlockDefinition, name: BlockProperty): Entries {
  const { key, default: usual } = blockProperties[name];
  const value: number | boolean | Vec3 = block[name];
  const numbers = typeof value === 'object' ? [value.x, value.y, value.z] : [Number(value)];
  return numbers.flatMap((number, part) => (number === usual ? [] : [key + part, number]));
}

function propertiesOf(entries: Entries): BlockOptions {
  const keyCount = propertyNames.reduce((sum, name) => sum + blockProperties[name].count, 0);
  const lastKey = entries.at(-2) ?? 0;
  if (lastKey >= keyCount) throw new ProtocolError(`no block property has the key ${lastKey}`);
  const read = (name: BlockProperty): number | boolean | Vec3 => {
    const { key, count, default: usual, whole, max } = blockProperties[name];
    const [x, y, z] = [0, 1, 2].map((part) => valueOf(entries, key + part) ?? usual);
    if (count === 3) return { x, y, z };
    return whole && max === 1 ? x !== 0 : x;
  };
  return Object.fromEntries(propertyNames.map((name) => [name, read(name)]));
}

export function blocksParcel(blocks: readonly BlockDefinition[]): Uint8Array {
  const writer = new Writer().uint(Parcel.blocks);
  for (const block of blocks) {
    const entries = propertyNames.flatMap((name) => entriesOfProperty(block, name));
    const flags = blockFlags.reduce((bits, name, bit) => bits | (+block[name] << bit), 0);
    writer.text(block.name).uint(flags | (entries.length ? hasEntriesBit : 0));
    for (const name of blockNumbers) writer.double(block[name], 1, grid);
    writer.uint(block.boxes.length);
    for (const bound of block.boxes.flat()) writer.double(bound, 0, grid);
    if (entries.length) writeEntries(writer, entries);
  }
  return writer.take();
}

export function defineBlocks(reader: Reader, world: World): void {
  const readBox = (): number[] => Array.from({ length: 6 }, () => reader.double(0, grid));
  while (!reader.done) {
    const name = reader.text('a name', limits.maxNameBytes);
    const bits = reader.uint("the mask of a block's flags", 2 * hasEntriesBit - 1);
    world.defineBlock({
      name,
      ...Object.fromEntries(blockFlags.map((flag, bit) => [flag, Boolean(bits & (1 << bit))])),
      ...Object.fromEntries(blockNumbers.map((key) => [key, reader.double(1, grid)])),
      boxes: Array.from({ length: reader.uint('the count of boxes', limits.maxBlockBoxes) }, readBox),
      ...(bits & hasEntriesBit ? propertiesOf(readEntries(reader)) : {}),
    });
  }
}

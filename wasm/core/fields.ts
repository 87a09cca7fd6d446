/** The structures that voxstep.h makes from a list of fields, to and from memory. */
import { bits, flag, inRange, object } from './arguments.js';
import type { Field, Fields } from './constants.generated.js';
import { f64, u32, u8 } from './memory.js';
import { getFlag, getNumber, getVec, getWord } from './structs.js';
import type { Vec3 } from './types.js';

function putField(address: number, field: Field, value: unknown, name: string): void {
  if (field.kind === 'flag') {
    u8[address] = flag(value, name);
  } else if (field.kind === 'word') {
    u32[address >> 2] = field.max === 2 ** 32 - 1 ? bits(value, name) : inRange(value, name, field);
  } else if (field.kind === 'vector') {
    const { x, y, z } = object(value as Vec3, name, '{x, y, z}');
    f64.set(
      [inRange(x, name, field, '.x'), inRange(y, name, field, '.y'), inRange(z, name, field, '.z')],
      address >> 3,
    );
  } else {
    f64[address >> 3] = inRange(value, name, field);
  }
}

const readers = { flag: getFlag, word: getWord, vector: getVec, number: getNumber, whole: getNumber };

/** Checks and writes the fields that `values` has, and leaves the others as they are. */
export function putFields<Values>(
  address: number,
  fields: Fields<Values>,
  values: Partial<Values>,
  prefix = '',
): number {
  for (const name in fields) {
    const value = values[name];
    if (value !== undefined) putField(address + fields[name].offset, fields[name], value, prefix + name);
  }
  return address;
}

export function getFields<Values>(address: number, fields: Fields<Values>): Values {
  const values = {} as Record<keyof Values, unknown>;
  for (const name in fields) values[name] = readers[fields[name].kind](address + fields[name].offset);
  return values as Values;
}

/** A list's fields with something else in the place of each, such as its shape in a file. */
export function mapFields<Values, Result>(
  fields: Fields<Values>,
  map: (field: Field) => Result,
): Record<keyof Values, Result> {
  return Object.fromEntries(
    Object.entries<Field>(fields).map(([name, field]) => [name, map(field)]),
  ) as Record<keyof Values, Result>;
}

export function defaultsOf<Values>(fields: Fields<Values>): Readonly<Values> {
  const defaults = mapFields(fields, ({ kind, default: value }) => {
    if (kind === 'vector') return Object.freeze({ x: value, y: value, z: value });
    return kind === 'flag' ? value !== 0 : value;
  });
  return Object.freeze(defaults as Values);
}

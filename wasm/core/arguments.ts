/** Checks of arguments, for every entry of the package. The ranges of the physics are checked in C. */
import { limits, type Range } from './constants.generated.js';

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'bigint') return `${value}n`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return Object(value) === value ? `this ${typeof value}` : String(value);
}

export function refuse(name: string, allowed: string, value: unknown): never {
  const message = `${name} must be ${allowed}, not ${describe(value)}`;
  throw typeof value === 'number' ? new RangeError(message) : new TypeError(message);
}

/** `part` is joined to the name only on failure, since a good call must not allocate. */
export function number(value: unknown, name: string, part = ''): number {
  return Number.isFinite(value) ? (value as number) : refuse(name + part, 'a finite number', value);
}

export function integer(value: unknown, name: string, min: number, max: number, part = ''): number {
  const good = Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
  return good ? (value as number) : refuse(name + part, `an integer from ${min} to ${max}`, value);
}

export function inRange(value: unknown, name: string, { min, max, whole }: Range, part = ''): number {
  if (whole) return integer(value, name, min, max, part);
  const given = number(value, name, part);
  return given >= min && given <= max ? given : refuse(name + part, `from ${min} to ${max}`, given);
}

/** JavaScript's bit operators give signed results, so `~2` must do for "all but the second". */
export const bits = (value: unknown, name: string): number =>
  integer(value, name, -(2 ** 31), 2 ** 32 - 1) >>> 0;

export function between(value: unknown, name: string, min: number, max: number): number {
  const good = typeof value === 'number' && value >= min && value <= max;
  return good ? value : refuse(name, `a number from ${min} ${max < Infinity ? `to ${max}` : 'up'}`, value);
}

export function callable<Value>(value: Value, name: string): Value {
  return typeof value === 'function' ? value : refuse(name, 'a function', value);
}

export function coordinate(value: unknown, name: string, part = ''): number {
  return integer(value, name, -limits.maxMagnitude, limits.maxMagnitude, part);
}

export function flag(value: unknown, name: string): number {
  return typeof value === 'boolean' ? +value : refuse(name, 'true or false', value);
}

export function choice(value: unknown, name: string, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  return index >= 0 ? index : refuse(name, `one of ${choices.join(', ')}`, value);
}

export function object<Value>(value: Value, name: string, allowed = 'an object'): Value {
  return typeof value === 'object' && value && !Array.isArray(value) ? value : refuse(name, allowed, value);
}

export function options<Options>(value: Options, name: string, known: readonly string[]): Options {
  for (const key in object(value, name)) {
    if (!known.includes(key)) throw new TypeError(`${name} has no "${key}"; it takes ${known.join(', ')}`);
  }
  return value;
}

/** By tag, because an array from another realm, as under jsdom, fails `instanceof`. */
export function isArrayOf(value: unknown, type: string): boolean {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === type;
}

export function bytes(value: Uint8Array | ArrayBuffer, name: string): Uint8Array {
  if (isArrayOf(value, 'Uint8Array')) return value as Uint8Array;
  const isBuffer = (value as ArrayBuffer | undefined)?.[Symbol.toStringTag] === 'ArrayBuffer';
  return isBuffer ? new Uint8Array(value) : refuse(name, 'a Uint8Array or an ArrayBuffer', value);
}

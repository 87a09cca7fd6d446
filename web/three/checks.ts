/** Returns `value` if it is one of `allowed`. */
export function checkName<Name extends string>(what: string, value: unknown, allowed: readonly Name[]): Name {
  if (allowed.includes(value as Name)) return value as Name;
  throw new RangeError(`${what} must be one of ${allowed.join(', ')}; got ${String(value)}`);
}

/** Returns `value` if it is a number from `min` to `max`. */
export function checkNumber(what: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw new RangeError(`${what} must be a number from ${min} to ${max}; got ${String(value)}`);
}

/** Turns `#rrggbb` into 0xrrggbb. */
export function checkColor(what: string, value: unknown): number {
  if (typeof value === 'string' && /^#[0-9a-f]{6}$/i.test(value)) return parseInt(value.slice(1), 16);
  throw new RangeError(`${what} must be a colour like #80c040; got ${String(value)}`);
}

export function checkOptions(what: string, options: object, allowed: readonly string[]): void {
  if (typeof options !== 'object' || options === null) throw new TypeError(`${what} must be an object`);
  for (const name of Object.keys(options)) checkName(`An option in ${what}`, name, allowed);
}

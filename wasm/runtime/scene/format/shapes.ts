// One description of a format gives its reader, its JSON Schema and its type, so they cannot drift apart.
import { quote, SceneError, type Path } from './error.js';
import { Names } from './names.js';

export interface Shape<T> {
  /** Gives a checked copy with names in their proper spelling. `blocks` are the block names in scope. */
  readonly read: (value: unknown, path: Path, blocks: Names) => T;
  readonly schema: object;
}

export type TypeOf<S> = S extends Shape<infer T> ? T : never;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function refuse(expected: string, value: unknown, path: Path): never {
  throw new SceneError(`expected ${expected}, not ${quote(value)}`, path);
}

export function number(minimum: number, maximum: number, whole = false): Shape<number> {
  const expected = `a ${whole ? 'whole ' : ''}number from ${minimum} to ${maximum}`;
  return {
    schema: { type: whole ? 'integer' : 'number', minimum, maximum },
    read(value, path) {
      const fits = typeof value === 'number' && value >= minimum && value <= maximum;
      // Adding 0 turns −0 into 0, which is what JSON would bring back.
      return fits && (!whole || Number.isInteger(value)) ? value + 0 : refuse(expected, value, path);
    },
  };
}

export const integer = (minimum: number, maximum: number): Shape<number> => number(minimum, maximum, true);

export const boolean: Shape<boolean> = {
  schema: { type: 'boolean' },
  read: (value, path) => (typeof value === 'boolean' ? value : refuse('true or false', value, path)),
};

/** `one` for the values to which it applies, and `other` for the rest. */
export const either = <A, B>(
  applies: (value: unknown) => boolean,
  one: Shape<A>,
  other: Shape<B>,
): Shape<A | B> => ({
  schema: { anyOf: [one.schema, other.schema] },
  read: (value, path, blocks) => (applies(value) ? one : other).read(value, path, blocks),
});

export const nullOr = <T>(shape: Shape<T>): Shape<T | null> =>
  either((value) => value === null, { schema: { type: 'null' }, read: () => null }, shape);

export const text = (maxLength: number): Shape<string> => ({
  schema: { type: 'string', maxLength },
  read(value, path) {
    if (typeof value !== 'string') refuse('text in quotes', value, path);
    return value.length <= maxLength ? value : refuse(`text of at most ${maxLength} characters`, value, path);
  },
});

export const blockName: Shape<string> = {
  schema: { type: 'string' },
  read(value, path, names) {
    if (typeof value !== 'string') refuse('a name in quotes', value, path);
    const name = names.find(value);
    if (name === undefined) throw new SceneError(names.explainUnknown(value), path);
    return name;
  },
};

export function oneOf<const T extends string>(noun: string, values: readonly T[]): Shape<T> {
  const names = new Names(noun, values);
  return { schema: { enum: values }, read: (value, path) => blockName.read(value, path, names) as T };
}

export const list = <T>(item: Shape<T>, maxItems: number): Shape<readonly T[]> => ({
  schema: { type: 'array', items: item.schema, maxItems },
  read(value, path, blocks) {
    if (!Array.isArray(value)) refuse('a list in square brackets', value, path);
    if (value.length > maxItems) refuse(`a list of at most ${maxItems}`, value, path);
    return Array.from(value, (entry, i) => item.read(entry, [...path, i], blocks));
  },
});

/** A list of numbers with a meaning each. An object with those names, such as `{x, y, z}`, is read too. */
export function tuple<T extends readonly unknown[]>(parts: Record<string, Shape<number>>): Shape<T> {
  const [names, shapes] = [Object.keys(parts), Object.values(parts)];
  const items = shapes.map((shape) => shape.schema);
  return {
    schema: { type: 'array', items, minItems: items.length, maxItems: items.length },
    read(value, path, blocks) {
      const named = isObject(value) && names.every((name) => name in value);
      const given = named ? names.map((name) => value[name]) : value;
      if (!Array.isArray(given) || given.length !== names.length)
        refuse(`[${names.join(', ')}]`, value, path);
      return shapes.map((shape, i) => shape.read(given[i], [...path, i], blocks)) as unknown as T;
    },
  };
}

/** An object whose keys the user chooses. They must match `pattern`, which `expected` puts into words. */
export const dictionary = <T>(
  { pattern, expected, trims }: { pattern: RegExp; expected: string; trims?: boolean },
  item: Shape<T>,
  maxProperties: number,
): Shape<Readonly<Record<string, T>>> => ({
  schema: { type: 'object', additionalProperties: item.schema, maxProperties },
  read(value, path, blocks) {
    if (!isObject(value)) refuse('an object', value, path);
    const entries = Object.entries(value);
    if (entries.length > maxProperties) throw new SceneError(`has more than ${maxProperties} entries`, path);
    return Object.fromEntries(
      entries.map(([written, entry]) => {
        const key = trims ? written.trim() : written;
        if (!pattern.test(key)) refuse(expected, key, [...path, written]);
        return [key, item.read(entry, [...path, written], blocks)];
      }),
    );
  },
});

/** The other fields of an object may be left out. */
export const required = <T>(shape: Shape<T>): Shape<T> & Needed => ({ ...shape, required: true });

export type Needed = { readonly required: true };
export type ObjectOf<F> = { readonly [Key in keyof F]?: TypeOf<F[Key]> } & {
  readonly [Key in keyof F as F[Key] extends Needed ? Key : never]: TypeOf<F[Key]>;
};

/** `misplaced` says what is wrong with a name that belongs elsewhere. */
export function object<F extends Record<string, Shape<unknown>>>(
  fields: F,
  noun = 'field',
  misplaced: Record<string, string> = {},
): Shape<ObjectOf<F>> {
  const names = new Names(noun, Object.keys(fields));
  const required = Object.keys(fields).filter((key) => 'required' in fields[key]);
  const properties = Object.fromEntries(Object.entries(fields).map(([key, shape]) => [key, shape.schema]));

  function keyOf(written: string, path: Path): string {
    const key = names.find(written);
    if (key !== undefined) return key;
    if (Object.hasOwn(misplaced, written)) throw new SceneError(`"${written}" ${misplaced[written]}`, path);
    // Such as a constant beside "rules", and not in it.
    for (const [outer, schema] of Object.entries<{ properties?: object }>(properties)) {
      const inner = new Names(noun, Object.keys(schema.properties ?? {})).find(written);
      const example = `"${outer}": { "${inner}": … }`;
      if (inner) throw new SceneError(`"${inner}" belongs inside "${outer}", as in ${example}`, path);
    }
    throw new SceneError(names.explainUnknown(written), path);
  }

  return {
    schema: { type: 'object', properties, required, additionalProperties: false },
    read(value, path, blocks) {
      if (!isObject(value)) refuse('an object', value, path);
      const result: Record<string, unknown> = {};
      for (const [written, entry] of Object.entries(value)) {
        if (entry === undefined) continue;
        const key = Object.hasOwn(fields, written) ? written : keyOf(written, [...path, written]);
        if (key in result) throw new SceneError(`"${key}" is given twice`, [...path, written]);
        result[key] = fields[key].read(entry, [...path, key], blocks);
      }
      const absent = required.find((key) => !(key in result));
      if (absent) throw new SceneError(`"${absent}" is missing`, path);
      return result as ObjectOf<F>;
    },
  };
}

/** One of several objects, told apart by which of the keys of `variants` it has. */
export function byKey<V extends Record<string, Shape<unknown>>>(variants: V): Shape<TypeOf<V[keyof V]>> {
  const names = new Names('field', Object.keys(variants));
  return {
    schema: { oneOf: Object.values(variants).map((shape) => shape.schema) },
    read(value, path, blocks) {
      if (!isObject(value)) refuse('an object', value, path);
      const [kind] = Object.keys(value).flatMap((key) => names.find(key) ?? []);
      if (kind) return variants[kind].read(value, path, blocks) as TypeOf<V[keyof V]>;
      const stray = Object.keys(value).find((key) => !['at', 'from', 'to', 'key'].includes(key));
      if (stray) throw new SceneError(names.explainUnknown(stray), [...path, stray]);
      throw new SceneError(`needs one of: ${Object.keys(variants).join(', ')}`, path);
    },
  };
}

/** Adds a check that looks at a whole value. `fault` gives the cause, or nothing when all is well. */
export const checked = <T>(
  shape: Shape<T>,
  fault: (value: T, path: Path) => string | false | undefined,
): Shape<T> => ({
  schema: shape.schema,
  read(value, path, blocks) {
    const result = shape.read(value, path, blocks);
    const reason = fault(result, path);
    if (reason) throw new SceneError(reason, path);
    return result;
  },
});

/** The version of a stored format. A newer one is named as such. */
export const versionUpTo = <Version extends number>(latest: Version): Shape<Version> => ({
  schema: { enum: Array.from({ length: latest }, (_, i) => i + 1) },
  read(value, path) {
    if (!Number.isInteger(value) || (value as number) < 1) refuse(`the version ${latest}`, value, path);
    if ((value as number) <= latest) return value as Version;
    throw new SceneError(`version ${value} needs a newer Voxstep; this one reads version ${latest}`, path);
  },
});

// One description of a format gives both its reader and its JSON Schema, so the two cannot drift apart.
import { quote, SceneError, type Path } from './error.js';
import { Names } from './names.js';

export interface Shape<T> {
  /** Gives a checked copy with names in their proper spelling. `blocks` are the block names in scope. */
  readonly read: (value: unknown, path: Path, blocks: Names) => T;
  readonly schema: object;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function refuse(expected: string, value: unknown, path: Path): never {
  throw new SceneError(`expected ${expected}, not ${quote(value)}`, path);
}

export function number(
  minimum: number,
  maximum: number,
  type: 'number' | 'integer' = 'number',
): Shape<number> {
  return {
    schema: { type, minimum, maximum },
    read(value, path) {
      const fits = typeof value === 'number' && value >= minimum && value <= maximum;
      // Adding 0 turns −0 into 0, which is what JSON would bring back.
      if (fits && (type === 'number' || Number.isInteger(value))) return value + 0;
      return refuse(
        `a ${type === 'integer' ? 'whole ' : ''}number from ${minimum} to ${maximum}`,
        value,
        path,
      );
    },
  };
}

export const integer = (minimum: number, maximum: number): Shape<number> =>
  number(minimum, maximum, 'integer');

/** From a line of one of the core's lists. */
export const within = ({ min, max, whole }: { min: number; max: number; whole?: boolean }): Shape<number> =>
  number(min, max, whole ? 'integer' : 'number');

export const xyz = (across: Shape<number>, up = across): Shape<readonly [number, number, number]> =>
  tuple({ x: across, y: up, z: across });

export const boolean: Shape<boolean> = {
  schema: { type: 'boolean' },
  read: (value, path) => (typeof value === 'boolean' ? value : refuse('true or false', value, path)),
};

export function booleanOr<T>(shape: Shape<T>): Shape<boolean | T> {
  return {
    schema: { oneOf: [boolean.schema, shape.schema] },
    read: (value, path, blocks) => (typeof value === 'object' ? shape : boolean).read(value, path, blocks),
  };
}

/** `one` for the values to which it applies, and `other` for the rest. */
export function either<T>(
  applies: (value: unknown) => boolean,
  one: Shape<unknown>,
  other: Shape<unknown>,
): Shape<T> {
  return {
    schema: { anyOf: [one.schema, other.schema] },
    read: (value, path, blocks) => (applies(value) ? one : other).read(value, path, blocks) as T,
  };
}

const nothing: Shape<null> = { schema: { type: 'null' }, read: () => null };

export const nullOr = <T>(shape: Shape<T>): Shape<T | null> =>
  either((value) => value === null, nothing, shape);

export function text(maxLength: number): Shape<string> {
  return {
    schema: { type: 'string', maxLength },
    read(value, path) {
      if (typeof value !== 'string') refuse('text in quotes', value, path);
      return value.length <= maxLength
        ? value
        : refuse(`text of at most ${maxLength} characters`, value, path);
    },
  };
}

function readName(names: Names, value: unknown, path: Path): string {
  if (typeof value !== 'string') refuse('a name in quotes', value, path);
  const name = names.find(value);
  if (name === undefined) throw new SceneError(names.explainUnknown(value), path);
  return name;
}

export function oneOf<T extends string>(noun: string, values: readonly T[]): Shape<T> {
  const names = new Names(noun, values);
  return { schema: { enum: values }, read: (value, path) => readName(names, value, path) as T };
}

export const blockName: Shape<string> = {
  schema: { type: 'string' },
  read: (value, path, blocks) => readName(blocks, value, path),
};

export function list<T>(item: Shape<T>, maxItems: number): Shape<T[]> {
  return {
    schema: { type: 'array', items: item.schema, maxItems },
    read(value, path, blocks) {
      if (!Array.isArray(value)) refuse('a list in square brackets', value, path);
      if (value.length > maxItems) refuse(`a list of at most ${maxItems}`, value, path);
      return Array.from(value, (entry, i) => item.read(entry, [...path, i], blocks));
    },
  };
}

/** A list of numbers with a meaning each. An object with those names, such as `{x, y, z}`, is read too. */
export function tuple<T extends readonly number[]>(parts: Record<string, Shape<number>>): Shape<T> {
  const names = Object.keys(parts);
  const shapes = Object.values(parts);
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

/** An object whose keys the user chooses. */
export function dictionary<T>(
  readKey: (key: string, path: Path) => string,
  item: Shape<T>,
  maxProperties: number,
): Shape<Record<string, T>> {
  return {
    schema: { type: 'object', additionalProperties: item.schema, maxProperties },
    read(value, path, blocks) {
      if (!isObject(value)) refuse('an object', value, path);
      const keys = Object.keys(value);
      if (keys.length > maxProperties) throw new SceneError(`has more than ${maxProperties} entries`, path);
      return Object.fromEntries(
        keys.map((key) => [readKey(key, [...path, key]), item.read(value[key], [...path, key], blocks)]),
      );
    },
  };
}

export type Fields<T> = { readonly [Key in keyof T]-?: Shape<unknown> };

export function object<T>(
  fields: Fields<T>,
  required: readonly (keyof T & string)[] = [],
  noun = 'field',
): Shape<T> {
  const shapes: Record<string, Shape<unknown>> = fields;
  const names = new Names(noun, Object.keys(shapes));
  const properties = Object.fromEntries(Object.entries(shapes).map(([key, shape]) => [key, shape.schema]));

  function keyOf(written: string, path: Path): string {
    const key = names.find(written);
    if (key !== undefined) return key;
    // Such as a constant beside "rules", and not in it.
    for (const [outer, schema] of Object.entries(properties)) {
      const inner =
        'properties' in schema && new Names(noun, Object.keys(schema.properties as object)).find(written);
      if (inner)
        throw new SceneError(
          `"${inner}" belongs inside "${outer}", as in "${outer}": { "${inner}": … }`,
          path,
        );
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
        const key = Object.hasOwn(shapes, written) ? written : keyOf(written, [...path, written]);
        if (key in result) throw new SceneError(`"${key}" is given twice`, [...path, written]);
        result[key] = shapes[key].read(entry, [...path, key], blocks);
      }
      const absent = required.find((key) => !(key in result));
      if (absent) throw new SceneError(`"${absent}" is missing`, path);
      return result as T;
    },
  };
}

/** One of several objects, told apart by which of the keys of `variants` it has. */
export function byKey<T>(variants: Record<string, Shape<T>>): Shape<T> {
  const names = new Names('field', Object.keys(variants));
  return {
    schema: { oneOf: Object.values(variants).map((shape) => shape.schema) },
    read(value, path, blocks) {
      if (!isObject(value)) refuse('an object', value, path);
      const kind = Object.keys(value)
        .map((key) => names.find(key))
        .find(Boolean);
      if (kind) return variants[kind].read(value, path, blocks);
      const stray = Object.keys(value).find((key) => !['at', 'from', 'to', 'key'].includes(key));
      if (stray) throw new SceneError(names.explainUnknown(stray), [...path, stray]);
      throw new SceneError(`needs one of: ${Object.keys(variants).join(', ')}`, path);
    },
  };
}

/** Adds a check that looks at a whole value. `fault` gives the cause, or nothing when all is well. */
export function checked<T>(shape: Shape<T>, fault: (value: T) => string | false | undefined): Shape<T> {
  return {
    schema: shape.schema,
    read(value, path, blocks) {
      const result = shape.read(value, path, blocks);
      const reason = fault(result);
      if (reason) throw new SceneError(reason, path);
      return result;
    },
  };
}

/** The version of a stored format. A newer one is named as such. */
export const versionUpTo = <Version extends number>(latest: Version): Shape<Version> => ({
  schema: { enum: Array.from({ length: latest }, (_, i) => i + 1) },
  read(value, path) {
    if (!Number.isInteger(value) || (value as number) < 1) refuse(`the version ${latest}`, value, path);
    if ((value as number) <= latest) return value as Version;
    throw new SceneError(`version ${value} needs a newer Voxstep; this one reads version ${latest}`, path);
  },
});

export const versionOne = versionUpTo(1);

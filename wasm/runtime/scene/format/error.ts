export type Path = readonly (string | number)[];

const shortened = (text: string): string => (text.length > 60 ? `${text.slice(0, 60)}…` : text);

/** Spells out the characters that a terminal would obey, or that cannot be seen. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.codePointAt(0)?.toString(16).padStart(4, '0')}`,
  );

/** A mistake in a scene, a replay or an action. */
export class SceneError extends Error {
  override readonly name = 'SceneError';
  /** What is wrong, without the place. */
  readonly reason: string;
  /** The keys and indices that lead to the value. */
  readonly path: Path;
  /** Counted from 1. Known when the scene came as text. */
  readonly line: number | undefined;

  constructor(reason: string, path: Path = [], line?: number) {
    const place = path.map((key, i) =>
      typeof key === 'number' ? `[${key}]` : `${i ? '.' : ''}${shortened(key)}`,
    );
    super(printable([line && `line ${line}`, place.join(''), reason].filter(Boolean).join(': ')));
    this.reason = printable(reason);
    this.path = path;
    this.line = line;
  }
}

/** Runs `read`, whose mistakes lie within the value at `path`, and on the lines that `lineOf` finds. */
export function within<T>(path: Path, read: () => T, lineOf?: (path: Path) => number): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof SceneError)) throw error;
    throw new SceneError(error.reason, [...path, ...error.path], lineOf?.(error.path));
  }
}

/** A user's value, short enough for a message. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (value !== null && typeof value === 'object') return 'an object';
  if (typeof value !== 'string') return String(value);
  return printable(JSON.stringify(shortened(value)));
}

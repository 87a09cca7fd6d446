import { parseTree, printParseErrorCode, visit, type Node } from 'jsonc-parser';
import { isArrayOf, refuse } from '../../../core/arguments.js';
import { unpairedBracket } from './brackets.js';
import { quote, SceneError, within, type Path } from './error.js';
import { sceneLimits } from './limits.js';
import { fold } from './names.js';

const options = { allowTrailingComma: true };

const syntaxCauses: Record<string, string> = {
  InvalidSymbol: 'names and text need straight double quotes',
  PropertyNameExpected: 'expected a name in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected a colon',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end',
  UnexpectedEndOfComment: 'a comment is never closed',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidCharacter: 'a tab or line break inside quotes must be written \\t or \\n',
  InvalidEscapeCharacter: 'a backslash inside quotes must be written \\\\',
};

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const littleEndian = (first === 0xff && second === 0xfe) || (first > 0 && second === 0);
  const bigEndian = (first === 0xfe && second === 0xff) || (first === 0 && second > 0);
  try {
    return new TextDecoder(littleEndian ? 'utf-16le' : bigEndian ? 'utf-16be' : 'utf-8', {
      fatal: true,
    }).decode(bytes);
  } catch {
    throw new SceneError('this is not text in UTF-8 or UTF-16; save a scene as UTF-8');
  }
}

function syntaxError(text: string, code: string, offset: number, length: number, line: number): SceneError {
  const found = text.slice(offset, offset + length);
  const at = `at ${found ? quote(found) : 'the end'}`;
  const markup = /^(<\/?[a-z]+>?|&\w+;)/.exec(text.slice(offset, offset + 20))?.[0];
  if (markup)
    return new SceneError(`Markdown or an editor has put HTML into the JSON, at ${quote(markup)}`, [], line);
  const bracket = code.endsWith('Expected') ? unpairedBracket(text, offset) : undefined;
  if (bracket?.line) return new SceneError(bracket.reason, [], bracket.line);
  const isNumber = code === 'InvalidSymbol' && /^([-+.\d]|NaN|Infinity)/.test(found);
  const cause = bracket?.reason ?? (isNumber ? 'write a number as in -0.5' : syntaxCauses[code]);
  return new SceneError(`${cause ?? 'not valid JSON'}, ${at}`, [], line);
}

function parse(text: string): unknown {
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = '';
  const add = (value: unknown): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const begin = (container: unknown[] | Record<string, unknown>, line: number): void => {
    const { nesting } = sceneLimits;
    if (open.length > nesting) throw new SceneError(`nested deeper than ${nesting} levels`, [], line + 1);
    add(container);
    open.push(container);
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin(Object.create(null), line),
      onArrayBegin: (_offset, _length, line) => begin([], line),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: add,
      onObjectProperty(name, offset, _length, line) {
        key = name;
        if (!(name in open[open.length - 1])) return;
        const { reason = `${quote(name)} is given twice`, line: at } = unpairedBracket(text, offset) ?? {};
        throw new SceneError(reason, [], at ?? line + 1);
      },
      onError(code, offset, length, line) {
        throw syntaxError(text, printParseErrorCode(code), offset, length, line + 1);
      },
    },
    options,
  );
  return root[0];
}

/** The line of the value at `path`, or of the nearest one around it. */
function lineOf(text: string, path: Path): number {
  let node = parseTree(text, [], options);
  let offset = node?.offset ?? 0;
  for (const key of path) {
    const children: Node[] = node?.children ?? [];
    const nameOf = (property: Node): string => String(property.children?.[0]?.value);
    const child =
      typeof key === 'number'
        ? children[key]
        : (children.find((each) => nameOf(each) === key) ??
          children.find((each) => fold(nameOf(each)) === fold(key)));
    if (!child) break;
    offset = child.offset;
    node = child.type === 'property' ? child.children?.[1] : child;
  }
  return text.slice(0, offset).split(/\r\n|\r|\n/).length;
}

/** Reads JSON with comments and trailing commas, and gives the mistakes that `check` finds their line. */
export function readJson<T>(source: string | Uint8Array, check: (data: unknown) => T): T {
  if (typeof source !== 'string' && !isArrayOf(source, 'Uint8Array'))
    refuse('text', 'a string or a Uint8Array', source);
  if (source.length > sceneLimits.text) throw new SceneError(`longer than ${sceneLimits.text} characters`);
  // Copied text often comes with no-break spaces as indentation, or inside its Markdown fence.
  const text = (typeof source === 'string' ? source : decode(source))
    .replace(/^\uFEFF+/, '')
    .replace(/^[ \t\u00a0]+/gm, (indent) => ' '.repeat(indent.length))
    .replace(/^ *```\w* *$/gm, '');
  if (!text.trim()) throw new SceneError('the text is empty');
  if (/^\s*</.test(text)) throw new SceneError('this is HTML or XML, not a scene in JSON', [], 1);
  const data = parse(text);
  const findLine = (path: Path): number => lineOf(text, path);
  return within([], () => check(data), findLine);
}

/** JSON for people: what fits on a line stays on one. */
export function writeJson(value: unknown, indent = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const parts = Object.entries(value)
    .filter(([, entry]) => entry !== undefined)
    .map(([key, entry]) => (isList ? '' : `${JSON.stringify(key)}: `) + writeJson(entry, inner));
  const [opening, closing] = isList ? '[]' : '{}';
  const line = parts.join(', ');
  const isMapLayer = isList && parts.length > 1 && value.every((row) => typeof row === 'string');
  if (indent && inner.length + line.length <= 100 && !isMapLayer && !line.includes('\n')) {
    return isList || !line ? opening + line + closing : `{ ${line} }`;
  }
  return `${opening}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${closing}`;
}

import { quote } from './error.js';

/** Letter case and width, spaces, underscores and hyphens do not tell names apart. */
export const fold = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\u200b_-]/g, '');

/** Insertions, deletions, replacements and swaps of neighbouring letters. */
function editDistance(a: string, b: string): number {
  let rowBefore: number[] = [];
  let row = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = i > 0 && j > 0 && a[i] === b[j - 1] && a[i - 1] === b[j] ? rowBefore[j - 1] + 1 : Infinity;
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (a[i] === b[j] ? 0 : 1), swap));
    }
    [rowBefore, row] = [row, next];
  }
  return row[b.length];
}

/** `stoneBricks` and `Stone_bricks` both give `stone` and `bricks`. */
const wordsOf = (name: string): string[] =>
  name
    .split(/[^\p{L}\p{N}]+|(?<=[a-z])(?=[A-Z])/u)
    .map(fold)
    .filter(Boolean);

const longestCompared = 40;
const mostSuggested = 4;
/** A suggestion may be wrong, as "height" is for "weight", so the list is given too, unless it is long. */
const mostListed = { besideSuggestion: 50, alone: 80 };

function either(names: readonly string[]): string {
  const quoted = names.map(quote);
  return [quoted.slice(0, -1).join(', '), quoted.at(-1)].filter(Boolean).join(' or ');
}

/** A set of names that forgives spelling, and suggests names only when they are close. */
export class Names {
  private readonly byFolded = new Map<string, string>();
  private readonly noun: string;

  private readonly suffix: RegExp | undefined;

  /** Any of the names may also end in `suffix`. */
  constructor(noun: string, names: Iterable<string>, suffix?: RegExp) {
    this.suffix = suffix;
    this.noun = noun;
    for (const name of names) this.byFolded.set(fold(name), name);
  }

  find(name: string): string | undefined {
    const ending = this.suffix?.exec(name)?.[0];
    const stem = ending && this.byFolded.get(fold(name.slice(0, -ending.length)));
    return this.byFolded.get(fold(name)) ?? (stem && stem !== 'air' ? stem + ending : undefined);
  }

  /** The name that this is a misspelling of, if any: about one letter in four may be wrong, or the end left off. */
  nearest(name: string): string | undefined {
    const wanted = fold(name).slice(0, longestCompared);
    let nearest: string | undefined;
    const allowed = Math.max(Math.round(wanted.length / 4), 1);
    let least = allowed + 1;
    for (const [folded, proper] of this.byFolded) {
      const edits = editDistance(wanted, folded.slice(0, longestCompared));
      const isBeginning = wanted.length > 2 && folded.startsWith(wanted);
      const distance = isBeginning ? Math.min(edits, allowed + 1 - 1 / edits) : edits;
      if (distance < least && distance < wanted.length) [nearest, least] = [proper, distance];
    }
    return nearest;
  }

  explainUnknown(name: string): string {
    const suggested = this.suggestionsFor(name);
    const hint = suggested.length ? `; did you mean ${either(suggested)}?` : '';
    const all = [...this.byFolded.values()];
    const list =
      all.length <= mostListed[hint ? 'besideSuggestion' : 'alone'] ? ` (one of: ${all.join(', ')})` : '';
    return `unknown ${this.noun} ${quote(name)}${hint}${list}`;
  }

  /** In this order: the names that go on from it, the one it misspells, and those that share a word with it. */
  private suggestionsFor(name: string): string[] {
    const words = wordsOf(name.slice(0, longestCompared));
    const others = [...this.byFolded.values()].map((proper) => ({ proper, words: wordsOf(proper) }));
    const best = (score: (theirs: string[]) => number): string[] => {
      const scores = others.map((other) => score(other.words));
      const highest = scores.reduce((a, b) => Math.max(a, b), 0);
      return others.flatMap(({ proper }, i) => (highest > 0 && scores[i] === highest ? [proper] : []));
    };
    const stems = [fold(name), `${fold(name)}s`];
    const completed = best((theirs) => Number(stems.includes(theirs.slice(0, -1).join(''))));
    if (completed.length) return completed.slice(0, mostSuggested);
    // The last word says what a thing is: "oak_planks" are planks, not oak.
    const close = [this.find(words.at(-1) ?? ''), this.nearest(name)].flatMap((each) => each ?? []);
    if (close.length) return [...new Set(close)];
    const weight = (word: string): number => (word === words.at(-1) ? 3 : words.includes(word) ? 2 : 0);
    const shared = (theirs: string[]): number => theirs.reduce((sum, word) => sum + weight(word), 0);
    return best((theirs) => shared(theirs) - theirs.length / 100).slice(0, mostSuggested);
  }
}

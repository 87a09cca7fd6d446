// Work kept in the browser, one entry a key. docs/sandbox.md describes the format.

export interface Work {
  readonly id: string;
  readonly title: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  readonly paused: boolean;
  /** The moment that was shown, which may lie before the replay's end. */
  readonly tick: number;
  /** A link's fragment that holds a replay. */
  readonly link: string;
}

/** Where a scene that was only played in is kept. The next such scene replaces it. */
export const visitId = 'visit';

const prefix = 'voxstep.work.';
const version = 1;

export function newWorkId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

/** Gives `undefined` for an entry that is absent, damaged or of a later version, and leaves it alone. */
export function readWork(id: string): Work | undefined {
  try {
    const stored: Partial<Work> & { version?: number } = JSON.parse(localStorage.getItem(prefix + id) ?? '');
    const { title, savedAt, paused, tick, link } = stored;
    if (typeof title !== 'string' || typeof link !== 'string') return undefined;
    if (typeof savedAt !== 'number' || typeof tick !== 'number') return undefined;
    return stored.version === version
      ? { id, title, savedAt, paused: paused === true, tick, link }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Newest first. Empty when storage is blocked. */
export function listWork(): Work[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(prefix) && readWork(key.slice(prefix.length))) || [])
      .sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

/** Throws the cause in words. Work that was stored before then stays. */
export function writeWork(work: Work): void {
  const { id, ...stored } = work;
  try {
    localStorage.setItem(prefix + id, JSON.stringify({ version, ...stored }));
  } catch (cause) {
    const full = cause instanceof DOMException && cause.name === 'QuotaExceededError';
    if (!full) throw new Error('The browser blocks storage.', { cause });
    if (id === visitId || !readWork(visitId)) throw new Error('The browser’s storage is full.', { cause });
    // A mere visit makes room for work.
    deleteWork(visitId);
    writeWork(work);
  }
}

export function deleteWork(id: string): void {
  localStorage.removeItem(prefix + id);
}

/** The id of the work that this tab has open, or had before a reload. */
export function workOfTab(): string | undefined {
  const work: unknown = history.state?.work;
  return typeof work === 'string' ? work : undefined;
}

export function rememberInTab(work: string, address: string): void {
  history.replaceState({ work }, '', address);
}

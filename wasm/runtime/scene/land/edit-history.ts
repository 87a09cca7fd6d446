import { columnAt } from '../../../core/columns.js';
import type { Point } from '../format/types.js';

export interface Edit {
  readonly at: Point;
  /** What the scene itself has there. */
  readonly was: number;
  readonly now: number;
}

/** What a cell has in some version. Without `edit` it is as the scene built it. */
interface Difference {
  readonly at: Point;
  readonly edit: Edit | undefined;
}

/** The edits at one moment, held as what differs from the next version on the way to the present. */
export interface EditVersion {
  differences: Map<string, Difference>;
  /** None for the version that is next to the present. */
  next?: EditVersion;
}

/**
 * The cells that were edited. Earlier versions point to the present and not the reverse, so keeping one costs only
 * what has changed since, and one that nobody keeps is freed.
 */
export class EditHistory {
  count = 0;
  private readonly columns = new Map<number, Map<string, Edit>>();
  private latest: EditVersion | undefined;

  get(at: Point): Edit | undefined {
    return this.columns.get(columnAt(at[0], at[2]))?.get(at.join());
  }

  inColumn(key: number): Iterable<Edit> {
    return this.columns.get(key)?.values() ?? [];
  }

  set(at: Point, edit: Edit | undefined): void {
    const differences = this.latest?.differences;
    if (differences && !differences.has(at.join())) differences.set(at.join(), { at, edit: this.get(at) });
    this.put(at, edit);
  }

  /** The present, to come back to. */
  version(): EditVersion {
    if (this.latest?.differences.size === 0) return this.latest;
    const version = { differences: new Map() };
    if (this.latest) this.latest.next = version;
    return (this.latest = version);
  }

  /** A version that has these edits and no others. */
  versionWith(edits: readonly Edit[]): EditVersion {
    const next = this.version();
    const differences = new Map<string, Difference>();
    for (const { at } of this.list(next)) differences.set(at.join(), { at, edit: undefined });
    for (const edit of edits) differences.set(edit.at.join(), { at: edit.at, edit });
    return { differences, next };
  }

  list(version: EditVersion): Edit[] {
    const differing = new Map(pathFromPresent(version).flatMap(({ differences }) => [...differences]));
    const edits: Edit[] = [];
    for (const column of this.columns.values()) {
      for (const [cell, edit] of column) if (!differing.has(cell)) edits.push(edit);
    }
    for (const { edit } of differing.values()) if (edit) edits.push(edit);
    return edits;
  }

  /** Makes a version the present, and tells `write` of each cell that changes on the way. */
  restore(version: EditVersion, write: (at: Point, id: number) => void): void {
    let left: EditVersion | undefined;
    for (const step of pathFromPresent(version)) {
      const wayBack = new Map<string, Difference>();
      for (const [cell, { at, edit }] of step.differences) {
        const present = this.get(at);
        const id = edit?.now ?? present?.was;
        wayBack.set(cell, { at, edit: present });
        this.put(at, edit);
        if (id !== undefined) write(at, id);
      }
      if (left) Object.assign(left, { differences: wayBack, next: step });
      left = Object.assign(step, { differences: new Map(), next: undefined });
    }
    this.latest = version;
  }

  private put(at: Point, edit: Edit | undefined): void {
    const key = columnAt(at[0], at[2]);
    const column = this.columns.get(key) ?? new Map<string, Edit>();
    this.count -= column.size;
    if (edit) column.set(at.join(), edit);
    else column.delete(at.join());
    this.count += column.size;
    if (column.size) this.columns.set(key, column);
    else this.columns.delete(key);
  }
}

function pathFromPresent(version: EditVersion): EditVersion[] {
  const path = [];
  for (let step: EditVersion | undefined = version; step; step = step.next) path.push(step);
  return path.reverse();
}

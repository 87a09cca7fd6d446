import { BodyTrait, type BodyArrays } from '../../../wasm/core/index.js';
import { figureNames, type FigureName } from '../../../wasm/runtime/scene/looks.js';
import { choice, parseColor } from '../checks.js';
import { models } from './models.js';

/** A figure, alone or with a `#rrggbb` tint for its clothes or coat. */
export type FigureLook = FigureName | { readonly figure: FigureName; readonly tint?: string };

/** Chooses a body's figure by its id. Without an answer a player is a `player`, a projectile an `arrow`, and any other creature a `box`. */
export type FigureLooks = (id: number) => FigureLook | undefined;

/** Where each number lies in a body's row. */
export const Field = {
  id: 0,
  model: 1,
  tint: 2,
  /** The last frame in which it was drawn. */
  frame: 3,
  rotation: 4,
  /** The rotation that it turns towards. */
  heading: 5,
  /** Its stored yaw when last drawn. */
  yaw: 6,
  phase: 7,
  stride: 8,
  crouch: 9,
  arms: 10,
  tilt: 11,
  /** The height of the ground that it last stood on. */
  ground: 12,
  /** How fast the phase moves, in radians a second. */
  cadence: 13,
  seated: 14,
  prone: 15,
} as const;

export const rowLength = 16;

const flies = figureNames.map((name) => models[name].flies);

function defaultFigure(traits: number): FigureName {
  if (traits & BodyTrait.player) return 'player';
  return traits & BodyTrait.projectile ? 'arrow' : 'box';
}

/** What the view remembers of each body, in the order of the world's arrays. */
export class Roster {
  rows = new Float64Array();
  /** The indexes of the bodies whose model flies. */
  flyers: number[] = [];
  readonly #looks: FigureLooks;
  #count = 0;
  /** Those of the rows, close together, which makes them quick to compare. */
  #ids = new Uint32Array();
  #outdated = false;

  constructor(looks: FigureLooks) {
    this.#looks = looks;
  }

  /** Has the next `match` ask for every body's figure again. */
  refresh(): void {
    this.#outdated = true;
  }

  /** Brings the rows into the order of `bodies`, which removing and restoring change. */
  match(bodies: BodyArrays): void {
    const { count, id } = bodies;
    const old = this.rows;
    let same = 0;
    while (same < count && same < this.#count && this.#ids[same] === id[same]) same++;
    const changed = same < count || count < this.#count || this.#outdated;
    if (same < count) {
      const moved = new Map<number, number>();
      for (let i = same; i < this.#count; i++) {
        if (old[i * rowLength] !== id[i]) moved.set(old[i * rowLength], i * rowLength);
      }
      const rows = new Float64Array(count * rowLength);
      rows.set(old.subarray(0, Math.min(count, this.#count) * rowLength));
      for (let i = same; i < count; i++) {
        const row = i * rowLength;
        if (rows[row] === id[i]) continue;
        const from = moved.get(id[i]);
        if (from !== undefined) {
          rows.set(old.subarray(from, from + rowLength), row);
          continue;
        }
        rows.fill(0, row, row + rowLength);
        rows[row + Field.id] = id[i];
        rows[row + Field.frame] = rows[row + Field.yaw] = rows[row + Field.ground] = NaN;
        this.#dress(rows, i, bodies);
      }
      this.rows = rows;
      this.#ids = id.slice();
    }
    this.#count = count;
    if (this.#outdated) for (let i = 0; i < count; i++) this.#dress(this.rows, i, bodies);
    this.#outdated = false;
    if (changed) this.#listFlyers(bodies);
  }

  #listFlyers({ count, traits }: BodyArrays): void {
    this.flyers = [];
    for (let i = 0; i < count; i++)
      if (flies[this.rows[i * rowLength + Field.model]] && !(traits[i] & BodyTrait.platform))
        this.flyers.push(i);
  }

  #dress(rows: Float64Array, index: number, { id, traits }: BodyArrays): void {
    if (traits[index] & BodyTrait.platform) return;
    const look = this.#looks(id[index]) ?? defaultFigure(traits[index]);
    const { figure, tint } = typeof look === 'object' ? look : { figure: look, tint: undefined };
    rows[index * rowLength + Field.model] = choice(figure, 'A figure', figureNames);
    const { tints } = models[figure];
    // The first player always looks the same, whatever its id.
    const isPlayer = (bits: number): boolean => (bits & BodyTrait.player) !== 0;
    const first = isPlayer(traits[index]) && traits.findIndex(isPlayer) === index;
    const shade = first
      ? 0
      : figure === 'player'
        ? 1 + (id[index] % (tints.length - 1))
        : id[index] % tints.length;
    rows[index * rowLength + Field.tint] =
      tint === undefined ? tints[shade] : parseColor(tint, "A figure's tint");
  }
}

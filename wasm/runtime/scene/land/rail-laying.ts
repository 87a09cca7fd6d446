// The shapes that rails take from their neighbours.
import { railShapes } from '../../../core/constants.generated.js';
import { sides } from '../content/block-kit.js';
import { railFamily } from '../content/rails.js';
import type { BlockAtCell } from '../format/actions.js';
import { plus } from '../format/extent.js';
import type { Point, SceneBlock } from '../format/types.js';

interface Link {
  /** An index into `sides`. */
  readonly side: number;
  readonly at: Point;
}

const opposite = (side: number): number => (side + 2) % 4;

export class RailLaying {
  private readonly blocks: ReadonlyMap<string | undefined, SceneBlock>;
  private readonly nameAt: (at: Point) => string | undefined;

  constructor(blocks: RailLaying['blocks'], nameAt: RailLaying['nameAt']) {
    this.blocks = blocks;
    this.nameAt = nameAt;
  }

  /** Straight if it can be, up towards a rail that lies higher, and else round a bend. */
  shaped(at: Point, family: string): string {
    const open = this.around(at).filter((link) => this.leadsBack(link) || this.hasLooseEnd(link.at));
    const links = [...open.filter((link) => this.leadsBack(link)), ...open];
    const straight = links.find(({ side }) => links.some((other) => other.side === opposite(side)));
    const first = straight?.side ?? links.at(0)?.side ?? 0;
    const up = links.find((link) => link.at[1] > at[1] && (!straight || link.side % 2 === first % 2));
    if (up) return `${family}_ascending_${sides[up.side].name}`;
    const second = (straight ? undefined : links.find(({ side }) => side !== first)?.side) ?? opposite(first);
    const [a, b] = [first, second].map((side) => sides[side].name);
    return `${family}_${railShapes.find((shape) => shape === `${a}_${b}` || shape === `${b}_${a}`)}`;
  }

  /** The built-in rails with a loose end that turn towards one that is being placed. */
  turnedTowards(placed: BlockAtCell): BlockAtCell[] {
    const isPlaced = (at: Point): boolean => at.join() === placed.at.join();
    const after = new RailLaying(this.blocks, (at) => (isPlaced(at) ? placed.block : this.nameAt(at)));
    const ends = after.endsAt(placed.at);
    return after.around(placed.at).flatMap(({ side, at }) => {
      const family = railFamily(this.nameAt(at));
      const block = family && ends.includes(side) && this.hasLooseEnd(at) && after.shaped(at, family);
      return block && block !== this.nameAt(at) ? [{ at, block }] : [];
    });
  }

  /** The sides that its shape joins. One that has not been given a shape has none. */
  private endsAt(at: Point): number[] {
    const name = this.nameAt(at);
    const shape = railFamily(name) === name ? '' : (this.blocks.get(name)?.rail ?? '');
    const named = sides.flatMap((side, i) => (shape.includes(side.name) ? [i] : []));
    return named.length === 1 ? [named[0], opposite(named[0])] : named;
  }

  /** On each side, a rail at the same level, above or below. */
  private around(from: Point): Link[] {
    return sides.flatMap(({ dx, dz }, side) => {
      const at = [0, 1, -1]
        .map((dy) => plus(from, [dx, dy, dz]))
        .find((cell) => this.blocks.get(this.nameAt(cell))?.rail);
      return at ? [{ side, at }] : [];
    });
  }

  private leadsBack({ side, at }: Link): boolean {
    return this.endsAt(at).includes(opposite(side));
  }

  private hasLooseEnd(at: Point): boolean {
    const ends = this.endsAt(at);
    return this.around(at).filter(({ side }) => ends.includes(side)).length < 2;
  }
}

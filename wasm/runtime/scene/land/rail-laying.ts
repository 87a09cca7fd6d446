// The shapes that rails take from their neighbours.
import { railShapes } from '../../../core/constants.generated.js';
import { sides } from '../content/block-kit.js';
import { railFamily } from '../content/rails.js';
import type { BlockAtCell } from '../format/actions.js';
import { plus, type Point } from '../format/geometry.js';
import type { BlocksByName } from './turned-blocks.js';

/** The terrain, or a ship. `nameAt` gives `undefined` for a cell that is not there. */
export type Cells = { readonly blocks: BlocksByName; readonly nameAt: (at: Point) => string | undefined };

const opposite = (side: number): number => (side + 2) % 4;

/** The indices into `sides` that a rail's shape joins. One that has not been given a shape has none. */
function endsAt({ blocks, nameAt }: Cells, at: Point): number[] {
  const name = nameAt(at);
  const shape = railFamily(name) === name ? '' : (blocks.get(name)?.rail ?? '');
  const named = sides.flatMap((side, i) => (shape.includes(side.name) ? [i] : []));
  return named.length === 1 ? [named[0], opposite(named[0])] : named;
}

/** On each side, a rail at the same level, above or below. */
const railsAround = ({ blocks, nameAt }: Cells, from: Point): { side: number; at: Point }[] =>
  sides.flatMap(({ dx, dz }, side) => {
    const at = [0, 1, -1]
      .map((dy) => plus(from, [dx, dy, dz]))
      .find((cell) => blocks.get(nameAt(cell))?.rail);
    return at ? [{ side, at }] : [];
  });

const hasLooseEnd = (cells: Cells, at: Point): boolean =>
  railsAround(cells, at).filter(({ side }) => endsAt(cells, at).includes(side)).length < 2;

/** Straight if it can be, up towards a rail that lies higher, and else round a bend. */
export function shapedRail(cells: Cells, at: Point, family: string): string {
  const around = railsAround(cells, at);
  const leadingBack = around.filter((link) => endsAt(cells, link.at).includes(opposite(link.side)));
  const links = [...leadingBack, ...around.filter((link) => hasLooseEnd(cells, link.at))];
  const straight = links.find(({ side }) => links.some((other) => other.side === opposite(side)));
  const first = straight?.side ?? links.at(0)?.side ?? 0;
  const up = links.find((link) => link.at[1] > at[1] && (!straight || link.side % 2 === first % 2));
  if (up) return `${family}_ascending_${sides[up.side].name}`;
  const second = (straight ? undefined : links.find(({ side }) => side !== first)?.side) ?? opposite(first);
  const [a, b] = [first, second].map((side) => sides[side].name);
  return `${family}_${railShapes.find((shape) => shape === `${a}_${b}` || shape === `${b}_${a}`)}`;
}

/** The built-in rails with a loose end that turn towards one that is being placed. */
export function railsTurnedTowards(cells: Cells, placed: BlockAtCell): BlockAtCell[] {
  const { blocks, nameAt } = cells;
  const after: Cells = { blocks, nameAt: (at) => (`${at}` === `${placed.at}` ? placed.block : nameAt(at)) };
  const ends = endsAt(after, placed.at);
  return railsAround(after, placed.at).flatMap(({ side, at }) => {
    const family = railFamily(nameAt(at));
    const block = family && ends.includes(side) && hasLooseEnd(cells, at) && shapedRail(after, at, family);
    return block && block !== nameAt(at) ? [{ at, block }] : [];
  });
}

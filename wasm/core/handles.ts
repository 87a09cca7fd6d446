/** One handle for each body, also after it was removed and a restore brought it back. */
import { Body, Creature, GENERATION, Player, TRAITS } from './body.js';
import { BodyTrait } from './constants.generated.js';
import type { Link } from './link.js';
import { abi, output } from './memory.js';
import { getWord } from './structs.js';

type Retired = Map<string, WeakRef<Body>>;

const retiredByLink = new WeakMap<Link, Retired>();
const collected = new FinalizationRegistry<[Retired, string]>(([retired, key]) => {
  if (!retired.get(key)?.deref()) retired.delete(key);
});

/** Keeps a handle for as long as the user does. */
export function retire(link: Link, body: Body): void {
  const retired: Retired = retiredByLink.get(link) ?? new Map();
  const key = Body.keyOf(body);
  if (!retired.has(key)) collected.register(body, [retired, key]);
  retiredByLink.set(link, retired.set(key, new WeakRef(body)));
  if (link.handles.get(body.id) === body) link.handles.delete(body.id);
}

export function handleOf(link: Link, id: number): Player | Creature | undefined {
  const known = link.handles.get(id);
  if (known && !known.removed) return known as Player | Creature;
  if (known) retire(link, known);
  if (abi.vxs_body_get(link.address, id, output)) return undefined;

  const Kind = getWord(output + TRAITS) & BodyTrait.player ? Player : Creature;
  const fresh = new Kind(link, id, getWord(output + GENERATION));
  const body = retiredByLink.get(link)?.get(Body.keyOf(fresh))?.deref() ?? fresh;
  link.handles.set(id, body);
  return body as Player | Creature;
}

import { Physics, type Body, type Player, type Vec3, type World } from '../../../core/index.js';
import { platformsOf } from './platforms.js';

/** By world, where the searches of this moment ended. */
const escapes = new WeakMap<World, { moment: string; ends: Map<string, Vec3> }>();

/** Whether a player is in blocks only because it stands, so that its next tick ducks, as in a tunnel. */
export function willDuck(world: World, { position, width, box, rules }: Player): boolean {
  const crawling = Physics.boxAt(position, width, rules.crawlHeight);
  return rules.escapeReach > 0 && world.overlapsBlocks(box) && !world.overlapsBlocks(crawling);
}

/**
 * `body.unstick()`, which takes milliseconds from deep in rock. A search that is repeated while nothing changes, as by
 * a key held in a pause, is made once. The limit on a replay's work in one tick counts on that.
 */
export function unstick(world: World, body: Body): void {
  if (!world.overlapsBlocks(body.box) || platformsOf(world).length) return void body.unstick();
  const moment = `${world.tick} ${world.blockRevision}`;
  const known = escapes.get(world);
  const ends = known?.moment === moment ? known.ends : new Map<string, Vec3>();
  escapes.set(world, { moment, ends });
  const start = JSON.stringify([body.position, body.box]);
  const end = ends.get(start);
  if (end) body.position = end;
  else body.unstick();
  ends.set(start, body.position);
}

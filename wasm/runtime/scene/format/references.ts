// A scene's bodies refer to each other by name: a rider to its vehicle, a projectile to its owner.
import { limits } from '../../../core/index.js';
import { creatureTypes } from '../content/creatures.js';
import { quote, SceneError, type Path } from './error.js';
import type { Scene, SceneCreature, ScenePlatform, ScenePlayer, SceneRide } from './types.js';

/** In a reference, it always stands for the player. */
export const playerName = 'player';

type Entry = ScenePlayer | SceneCreature | ScenePlatform;

export const isGroup = (entry: Entry): boolean =>
  'type' in entry && ((entry.count ?? 1) !== 1 || entry.maxCount !== undefined);
const isProjectile = (entry: Entry): boolean =>
  'type' in entry && (entry.locomotion ?? creatureTypes[entry.type].locomotion) === 'projectile';

/** Throws unless each reference names one body, and one that can play that part. */
export function checkReferences({ player = {}, creatures = [], platforms = [], script = [] }: Scene): void {
  /** `null` for a name that several bodies have. */
  const byName = new Map<string | undefined, Entry | null>();
  for (const entry of [...creatures, ...platforms])
    byName.set(entry.name, byName.has(entry.name) || isGroup(entry) ? null : entry);
  byName.set(playerName, player);

  function find(name: string, path: Path): Entry {
    const entry = byName.get(name);
    if (entry) return entry;
    const fault =
      entry === null ? 'is that of a group or of several bodies' : 'is that of no creature or platform';
    throw new SceneError(`the name ${quote(name)} ${fault}`, path);
  }

  function checkRide(rider: Entry, first: SceneRide, path: Path): void {
    const vehicle = find(first.vehicle, path);
    if (isProjectile(vehicle)) throw new SceneError('a projectile cannot be ridden', path);
    if (first.steers && 'size' in vehicle) throw new SceneError('a platform cannot be steered', path);
    let below: Entry | null | undefined = vehicle;
    for (let depth = 1; below; depth++) {
      if (below === rider) throw new SceneError('the riders form a circle', path);
      if (depth > limits.maxRiderDepth)
        throw new SceneError(`more than ${limits.maxRiderDepth} riders are stacked`, path);
      below = 'rides' in below ? below.rides && byName.get(below.rides.vehicle) : undefined;
    }
  }

  if (player.rides) checkRide(player, player.rides, ['player', 'rides']);
  creatures.forEach((entry, i) => {
    const { rides, owner, follows } = entry;
    if (follows !== undefined) find(follows, ['creatures', i, 'follows']);
    if ((rides ?? owner) !== undefined && isGroup(entry))
      throw new SceneError('a group has no "rides" or "owner"', ['creatures', i]);
    if (rides) checkRide(entry, rides, ['creatures', i, 'rides']);
    if (owner !== undefined) find(owner, ['creatures', i, 'owner']);
  });
  script.forEach(({ mount }, i) => {
    if (mount !== undefined) find(mount, ['script', i, 'mount']);
  });
}

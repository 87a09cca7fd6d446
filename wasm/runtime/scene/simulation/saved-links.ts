// A running world links bodies by id, and a scene by name. This turns the one into the other, for saving.
import { bodiesToPack } from '../../../core/internals.js';
import type { Player, World } from '../../../core/index.js';
import { toPoint } from '../format/geometry.js';
import { playerName } from '../format/references.js';
import type { Point, Scene, SceneCreature, ScenePlatform, ScenePlayer, SceneRide } from '../format/types.js';

export interface Links {
  /** Of the player that is saved. A server saves none of its players. */
  readonly playerId: number | undefined;
  readonly rides: Map<number, { vehicle: number; seat: Point; steers: boolean }>;
  readonly owners: Map<number, number>;
}

export function linksIn(world: World, player: Player | undefined): Links {
  const links: Links = { playerId: player?.id, rides: new Map(), owners: new Map() };
  for (const body of bodiesToPack(world)) {
    const { id, vehicle, seat } = body;
    if (vehicle && seat)
      links.rides.set(id, { vehicle: vehicle.id, seat: toPoint(seat), steers: body.steers });
    if (body.kind === 'creature' && body.owner) links.owners.set(id, body.owner.id);
  }
  return links;
}

/** The bodies at either end of a link. Each needs an entry of its own. */
export const idsIn = ({ rides, owners }: Links): Set<number> =>
  new Set([...[...rides].flatMap(([id, { vehicle }]) => [id, vehicle]), ...[...owners].flat()]);

interface Entries extends Pick<Scene, 'script'> {
  readonly player: ScenePlayer;
  /** By id. */
  readonly creatures: ReadonlyMap<number, SceneCreature>;
  readonly platforms: ReadonlyMap<number, ScenePlatform>;
  readonly groups: readonly SceneCreature[];
}

/** Gives a name of its own to each body that another refers to, and drops the references that name nothing any more. */
export function linked(
  entries: Entries,
  { playerId, rides, owners }: Links,
): Pick<Scene, 'player' | 'creatures' | 'platforms' | 'script'> {
  const singles = new Map<number, SceneCreature | ScenePlatform>([
    ...entries.creatures,
    ...entries.platforms,
  ]);
  const uses = new Map<string | undefined, number>([[playerName, 2]]);
  for (const { name } of singles.values()) uses.set(name, (uses.get(name) ?? 0) + 1);
  for (const { name } of entries.groups) uses.set(name, 2);
  const isUnique = (name: string | undefined): name is string => name !== undefined && uses.get(name) === 1;

  const givenNames = new Map<number | undefined, string>();
  function nameOf(id: number | undefined): string | undefined {
    if (id === undefined) return undefined;
    if (id === playerId) return playerName;
    const entry = singles.get(id);
    if (!entry) return undefined;
    if (isUnique(entry.name)) return entry.name;
    for (let serial = id; !givenNames.has(id); serial++) {
      const name = `${'type' in entry ? entry.type : 'platform'} ${serial}`;
      if (uses.has(name)) continue;
      uses.set(name, 1);
      givenNames.set(id, name);
    }
    return givenNames.get(id);
  }

  function rideOf(id: number): SceneRide | undefined {
    const ride = rides.get(id);
    const vehicle = nameOf(ride?.vehicle);
    return vehicle === undefined ? undefined : { ...ride, vehicle };
  }

  const start = entries.player.rides;
  const keptStart = isUnique(start?.vehicle) ? start : undefined;
  const player = { ...entries.player, rides: playerId === undefined ? keptStart : rideOf(playerId) };
  const creatures = [...entries.creatures].map(
    ([id, entry]) => [id, { ...entry, rides: rideOf(id), owner: nameOf(owners.get(id)) }] as const,
  );
  const named = <Entry extends { name?: string }>([id, entry]: readonly [number, Entry]): Entry => ({
    ...entry,
    name: givenNames.get(id) ?? entry.name,
  });
  return {
    player,
    creatures: [...creatures.map(named), ...entries.groups].map((entry) =>
      entry.follows === undefined || entry.follows === playerName || isUnique(entry.follows)
        ? entry
        : { ...entry, follows: undefined, behaviour: 'idle' },
    ),
    platforms: entries.platforms.size ? [...entries.platforms].map(named) : undefined,
    script: entries.script?.map((step) => (isUnique(step.mount) ? step : { ...step, mount: undefined })),
  };
}

import type { Player, RuleName } from '../../../core/index.js';
import { joiningFamilies } from '../content/blocks.js';
import { CellMap } from '../format/cell-map.js';
import { packEdits } from '../format/edits.js';
import { SceneError } from '../format/error.js';
import { extentOf } from '../format/extent.js';
import { sceneLimits } from '../format/limits.js';
import { isGroup, playerName } from '../format/references.js';
import { baseRulesOf } from '../format/scene.js';
import type { Place, Scene, SceneCreature, ScenePlatform, SceneRide } from '../format/types.js';
import { allBlocks } from '../land/block-types.js';
import { inRange, momentOf, type Moment } from './moment.js';
import type { Parts } from './parts.js';
import { entryFor, type Breed } from './population.js';

/** Up to here edits are written one by one, for people to read. */
const mostListedEdits = 100;

type Breeds = ReadonlyMap<number, Breed>;
type Entries = { singles: Map<number, SceneCreature>; groups: SceneCreature[] };

const isCrowd = ({ maxCount }: SceneCreature): boolean => maxCount !== undefined;

/** A creature in flight, or at either end of a ride or of an ownership, needs an entry of its own. */
function creatureEntries(scene: Scene, moment: Moment, breeds: Breeds): Entries {
  const { bodies, minY, velocities, rides, owners } = moment;
  const linked = new Set([
    ...[...rides].flatMap(([id, { vehicle }]) => [id, vehicle]),
    ...[...owners].flat(),
  ]);
  const [singles, placesByBreed] = [new Map<number, SceneCreature>(), new Map<Breed, Place[]>()];
  bodies.id.forEach((id, i) => {
    const [breed, velocity, { position }, yaw] = [breeds.get(id), velocities.get(id), bodies, bodies.yaw[i]];
    if (!breed) return;
    const at = inRange([position[3 * i], position[3 * i + 1], position[3 * i + 2]], minY);
    if (!isGroup(breed.entry) || velocity || linked.has(id))
      singles.set(id, { ...entryFor(breed, at, yaw), velocity });
    else if (!placesByBreed.get(breed)?.push([...at, yaw])) placesByBreed.set(breed, [[...at, yaw]]);
  });
  const groups: SceneCreature[] = [];
  for (const [{ entry }, places] of placesByBreed)
    groups.push({ ...entry, count: places.length, places, velocity: undefined });
  const crowd = scene.creatures?.find(isCrowd);
  if (crowd && !groups.some(isCrowd)) groups.push({ ...crowd, count: 0, places: undefined });
  return { singles, groups };
}

/**
 * A world links bodies by id, and a scene by name. So each body that another refers to gets a name of its own, and the
 * references that name nothing any more are dropped.
 */
function bodiesAt(scene: Scene, moment: Moment, { singles, groups }: Entries): Scene {
  const { player, playerId, platforms, rides, owners } = moment;
  const entries = new Map<number, SceneCreature | ScenePlatform>([...singles, ...platforms]);
  const uses = new Map<string | undefined, number>([[playerName, 2]]);
  for (const { name } of entries.values()) uses.set(name, (uses.get(name) ?? 0) + 1);
  for (const { name } of groups) uses.set(name, 2);
  const isUnique = (name: string | undefined): boolean => name !== undefined && uses.get(name) === 1;

  function nameOf(id = 0): string | undefined {
    const entry = entries.get(id);
    if (id === playerId) return playerName;
    for (let serial = id; entry && !isUnique(entry.name); serial++) {
      const name = `${'type' in entry ? entry.type : 'platform'} ${serial}`;
      if (!uses.has(name)) uses.set(Object.assign(entry, { name }).name, 1);
    }
    return entry?.name;
  }

  function rideOf(id: number): SceneRide | undefined {
    const vehicle = nameOf(rides.get(id)?.vehicle);
    return vehicle === undefined ? undefined : { ...rides.get(id), vehicle };
  }

  const keptRide = isUnique(player.rides?.vehicle) ? player.rides : undefined;
  const ride = playerId === undefined ? keptRide : rideOf(playerId);
  for (const [id, entry] of singles)
    Object.assign(entry, { rides: rideOf(id), owner: nameOf(owners.get(id)) });
  const hasLeader = ({ follows = playerName }: SceneCreature): boolean =>
    follows === playerName || isUnique(follows);
  return {
    player: { ...player, rides: ride },
    creatures: [...singles.values(), ...groups].map((entry) =>
      hasLeader(entry) ? entry : { ...entry, follows: undefined, behaviour: 'idle' },
    ),
    platforms: platforms.size ? [...platforms.values()] : undefined,
    script: scene.script?.map((step) => (isUnique(step.mount) ? step : { ...step, mount: undefined })),
  };
}

/** The build with a `fill` for each changed cell, unless that is past a limit. */
function buildWith(scene: Scene, changes: CellMap<string>): Scene['build'] {
  const blocks = allBlocks(scene);
  const build = [...(scene.build ?? [])];
  for (const [from, fill] of changes.entries()) {
    // Building would join a bare post to its neighbours, and give a door an upper half.
    const exact = joiningFamilies.includes(fill) || blocks.get(fill)?.half === 'lower';
    build.push({ fill, from, ...(exact && { exact }) });
  }
  try {
    if (changes.size) extentOf({ ...scene, build });
    return build.length <= sceneLimits.buildSteps ? build : undefined;
  } catch (error) {
    if (error instanceof SceneError) return undefined;
    throw error;
  }
}

/** The scene as it was at a moment, with changed cells by their blocks' names. It takes over the moment's data. */
export function sceneAt(scene: Scene, moment: Moment, breeds: Breeds, changes: CellMap<string>): Scene {
  const base = baseRulesOf(scene);
  const rules = Object.entries(moment.rules).filter(([name, value]) => value !== base[name as RuleName]);
  // Packed edits lie over the build steps, so they would hide a newer step.
  const build = !scene.edits && changes.size <= mostListedEdits && buildWith(scene, changes);
  return {
    version: 1,
    ...scene,
    rules: rules.length ? Object.fromEntries(rules) : undefined,
    ...(build ? { build } : { edits: packEdits(changes, scene.edits) }),
    ...bodiesAt(scene, moment, creatureEntries(scene, moment, breeds)),
  };
}

export function toScene(parts: Parts, player: Player | undefined): Scene {
  const { scene, population, land, blocks } = parts;
  const changes = new CellMap<string>();
  for (const [at, { now }] of land.edits.entries()) changes.set(at, blocks.names[now]);
  return JSON.parse(JSON.stringify(sceneAt(scene, momentOf(parts, player), population.breeds, changes)));
}

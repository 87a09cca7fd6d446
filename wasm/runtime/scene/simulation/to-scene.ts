// Saving has two halves. `momentOf` copies little and is quick. `sceneAt` does the work and needs no world, so a
// server runs it in another thread.
import { BodyTrait, type Body, type Player, type RuleName, type Rules } from '../../../core/index.js';
import { joiningFamilies } from '../content/blocks.js';
import { Changes } from '../format/edits.js';
import { SceneError } from '../format/error.js';
import { extentOf, voidDepth } from '../format/extent.js';
import { toPoint, toVec } from '../format/geometry.js';
import { sceneLimits } from '../format/limits.js';
import { isGroup } from '../format/references.js';
import { baseRulesOf } from '../format/rules.js';
import { pointRange } from '../format/scene-shape.js';
import type {
  FillStep,
  Place,
  Point,
  Scene,
  SceneCreature,
  ScenePlatform,
  ScenePlayer,
} from '../format/types.js';
import { allBlocks } from '../land/block-types.js';
import { editsOf } from '../land/land.js';
import { valuesOf } from './body-values.js';
import type { Parts } from './parts.js';
import { platformsOf } from './platform-list.js';
import { platformEntry } from './platforms.js';
import { entryFor, type Breed } from './population.js';
import { idsIn, linked, linksIn, type Links } from './saved-links.js';

/** Up to here edits are written one by one, for people to read. */
const mostListedEdits = 100;

/** What changes while a scene runs, other than blocks and breeds. It is plain data. */
export interface Moment {
  readonly rules: Rules;
  readonly minY: number;
  readonly player: ScenePlayer;
  readonly bodies: { readonly id: Uint32Array; readonly position: Float64Array; readonly yaw: Float64Array };
  /** By id. */
  readonly platforms: ReadonlyMap<number, ScenePlatform>;
  /** By id, of the projectiles. */
  readonly velocities: ReadonlyMap<number, Point>;
  readonly links: Links;
}

/** A body can fly or fall to where no scene may put one. */
function inRange([x, y, z]: Point, minY: number): Point {
  const { across, up } = pointRange;
  const clamp = (value: number, [min, max]: readonly number[]): number => Math.min(Math.max(value, min), max);
  return [clamp(x, across), clamp(y, [minY - voidDepth, up[1]]), clamp(z, across)];
}

const ownRulesOf = ({ ownRules }: Body): Partial<Rules> | undefined =>
  Object.keys(ownRules).length ? ownRules : undefined;

/** Names both points, since edits would move a start that is left open, and the player may be over the void. */
function playerEntry({ scene, world, spawn, respawn }: Parts, player?: Player): ScenePlayer {
  const at = inRange(player ? toPoint(player.position) : spawn, world.minY);
  return {
    ...scene.player,
    at,
    ...(player && { yaw: player.yaw, mode: player.mode, rules: ownRulesOf(player), ...valuesOf(player) }),
    ...(respawn && `${respawn}` !== `${at}` && { respawn: inRange(respawn, world.minY) }),
  };
}

function platformsIn(parts: Parts): Map<number, ScenePlatform> {
  const { world } = parts;
  return new Map(
    platformsOf(world).map((platform) => {
      const entry = platformEntry(parts, platform);
      return [platform.id, { ...entry, at: inRange(entry.at, world.minY) }];
    }),
  );
}

function projectileVelocities({ world }: Parts): Map<number, Point> {
  return world.readArrays(({ count, id, traits, velocity }) => {
    const velocities = new Map<number, Point>();
    for (let i = 0; i < count; i++) {
      if (traits[i] & BodyTrait.projectile)
        velocities.set(id[i], [velocity[3 * i], velocity[3 * i + 1], velocity[3 * i + 2]]);
    }
    return velocities;
  });
}

export function momentOf(parts: Parts, player?: Player): Moment {
  const { world } = parts;
  return {
    rules: world.rules,
    minY: world.minY,
    player: playerEntry(parts, player),
    bodies: world.readArrays(({ id, position, yaw }) => ({
      id: id.slice(),
      position: position.slice(),
      yaw: yaw.slice(),
    })),
    platforms: platformsIn(parts),
    velocities: projectileVelocities(parts),
    links: linksIn(parts.world, player),
  };
}

const isCrowd = ({ maxCount }: SceneCreature): boolean => maxCount !== undefined;

function bodiesAt(
  scene: Scene,
  { bodies: { id, position, yaw }, minY, velocities, player, platforms, links }: Moment,
  breeds: ReadonlyMap<number, Breed>,
): Pick<Scene, 'player' | 'creatures' | 'platforms' | 'script'> {
  const singles = new Map<number, SceneCreature>();
  const groups = new Map<Breed, Place[]>();
  const linkedIds = idsIn(links);
  id.forEach((one, i) => {
    const breed = breeds.get(one);
    if (!breed) return;
    const at = inRange([position[3 * i], position[3 * i + 1], position[3 * i + 2]], minY);
    const velocity = velocities.get(one);
    if (!isGroup(breed.entry) || velocity || linkedIds.has(one))
      singles.set(one, { ...entryFor({ position: toVec(at), yaw: yaw[i] }, breed), velocity });
    else if (!groups.get(breed)?.push([...at, yaw[i]])) groups.set(breed, [[...at, yaw[i]]]);
  });
  const grouped = Array.from(groups, ([{ entry }, places]): SceneCreature => ({
    ...entry,
    count: places.length,
    places,
    velocity: undefined,
  }));
  const crowd = scene.creatures?.find(isCrowd);
  if (crowd && !grouped.some(isCrowd)) grouped.push({ ...crowd, count: 0, places: undefined });
  return linked({ player, creatures: singles, groups: grouped, platforms, script: scene.script }, links);
}

function fillSteps(scene: Scene, changes: Changes): FillStep[] {
  const blocks = allBlocks(scene);
  return changes.list().map(({ at, block }) => {
    // Building would join a bare post to its neighbours, and give a door an upper half.
    const exact = joiningFamilies.includes(block) || blocks.get(block)?.half === 'lower';
    return { fill: block, from: at, ...(exact && { exact }) };
  });
}

function isWithinLimits(scene: Scene): boolean {
  try {
    extentOf(scene);
    return (scene.build?.length ?? 0) <= sceneLimits.buildSteps;
  } catch (error) {
    if (error instanceof SceneError) return false;
    throw error;
  }
}

function blocksWith(scene: Scene, changes: Changes): Pick<Scene, 'build' | 'edits'> {
  // Packed edits lie over the build steps, so they would hide a newer step.
  if (!scene.edits && changes.count <= mostListedEdits) {
    const steps = fillSteps(scene, changes);
    const build = [...(scene.build ?? []), ...steps];
    if (!steps.length || isWithinLimits({ ...scene, build })) return { build };
  }
  return { edits: changes.packOver(scene.edits) };
}

/** The scene as it was at a moment. The result shares data with the arguments. */
export function sceneAt(
  scene: Scene,
  moment: Moment,
  breeds: ReadonlyMap<number, Breed>,
  changes: Changes,
): Scene {
  const rules = Object.entries(moment.rules).filter(
    ([name, value]) => value !== baseRulesOf(scene)[name as RuleName],
  );
  return {
    version: 1,
    ...scene,
    rules: rules.length ? Object.fromEntries(rules) : undefined,
    ...blocksWith(scene, changes),
    ...bodiesAt(scene, moment, breeds),
  };
}

export function toScene(parts: Parts, player: Player | undefined): Scene {
  const { scene, population, land, blocks } = parts;
  const changes = new Changes();
  for (const { at, now } of editsOf(land.state())) changes.set(at, blocks.names[now]);
  return JSON.parse(JSON.stringify(sceneAt(scene, momentOf(parts, player), population.breeds, changes)));
}

// The behaviours that use paths. They only choose goals, a few times a second; the world's step does the walking.
import type { Body, Creature, Player, Vec3 } from '../../../core/index.js';
import { chance } from '../content/random.js';
import type { Action } from '../format/actions.js';
import { SceneError } from '../format/error.js';
import { toPoint, toVec } from '../format/geometry.js';
import { playerName } from '../format/references.js';
import type { Point } from '../format/types.js';
import type { Parts } from './parts.js';
import type { Breed } from './population.js';
import { bodyNamed } from './riding.js';

/** Ticks between two looks at its goal. */
export const journeyTicks = 8;
/** In so many of those looks a creature that has come to rest stays there. */
const lingeringShare = 0.85;
const roamingSlack = 1;

const isAtRest = ({ journey }: Creature): boolean =>
  journey?.state !== 'planning' && journey?.state !== 'walking';

function setOut(creature: Creature, breed: Breed, goal: Body | Point, within?: number): void {
  const { speed, climbsWalls, opensDoors } = breed;
  const now = creature.journey?.goal;
  if (goal === creature || speed === 0) return creature.steer();
  // Another call for the same point would make it arrive again.
  if (!('id' in goal) && now && !('id' in now) && `${toPoint(now)}` === `${goal}`) return;
  creature.goTo('id' in goal ? goal : toVec(goal), { speed, climbsWalls, opensDoors, within });
}

function nearestInRange(
  { x, z }: Vec3,
  { home, range }: Breed,
  players: readonly Player[],
): Player | undefined {
  let nearest: Player | undefined;
  let least = Infinity;
  for (const player of players) {
    const at = player.position;
    const squared = (at.x - x) * (at.x - x) + (at.z - z) * (at.z - z);
    if (Math.abs(at.x - home[0]) > range[0] || Math.abs(at.z - home[2]) > range[2]) continue;
    if (squared < least) [nearest, least] = [player, squared];
  }
  return nearest;
}

const everywhere = [Infinity, Infinity, Infinity] as const;

export function chooseGoal(parts: Parts, creature: Creature, breed: Breed, players: readonly Player[]): void {
  const { world, scene, population } = parts;
  const { behaviour, home, range, entry } = breed;
  const roll = (which: number): number => chance(scene.seed ?? 0, creature.id, world.tick, which);
  const lingers = (): boolean =>
    creature.journey !== null && (!isAtRest(creature) || roll(3) < lingeringShare);
  if (behaviour === 'chase') {
    const prey = nearestInRange(creature.position, breed, players);
    setOut(creature, breed, prey ?? home, prey && (breed.width + prey.width) / 2 + 0.2);
  } else if (behaviour === 'follow') {
    const { follows = playerName } = entry;
    const leader =
      follows === playerName
        ? nearestInRange(creature.position, { ...breed, range: everywhere }, players)
        : bodyNamed(parts, follows);
    setOut(creature, breed, leader ?? home, leader && (breed.width + leader.width) / 2 + 1);
  } else if (behaviour === 'visit') {
    const { visits = [home] } = entry;
    const goesOn = visits.length > 1 && creature.journey !== null && !lingers();
    const next = ((population.waypoints.get(creature.id) ?? 0) + Number(goesOn)) % visits.length;
    if (goesOn) population.waypoints.set(creature.id, next);
    setOut(creature, breed, visits[next]);
  } else if (!lingers()) {
    const [x, y, z] = home.map((middle, axis) => middle + range[axis] * (2 * roll(axis) - 1));
    setOut(creature, breed, [x, y, z], roamingSlack);
  }
}

/** Gives a creature places to visit, or a behaviour back. */
export function send({ population }: Parts, body: Body, action: Extract<Action, { type: 'send' }>): Action {
  const { id, visits, behaviour = visits && 'visit', showsPath } = action;
  const entry = population.breeds.get(id)?.entry;
  if (body.kind !== 'creature' || !entry)
    throw new SceneError(`body ${id} is not one of the scene's creatures`, ['id']);
  population.amend(id, { visits, behaviour, showsPath });
  population.waypoints.delete(id);
  body.steer();
  const before = Object.entries({
    visits: entry.visits,
    behaviour: entry.behaviour,
    showsPath: entry.showsPath,
  });
  return { type: 'send', id, ...Object.fromEntries(before.filter(([, value]) => value !== undefined)) };
}

/** Creatures open doors within a step. The land must know, to go back in time and to load a column again. */
export function noteOpenedDoors({ world, land }: Parts): void {
  for (const event of world.events) {
    if (event.type !== 'toggle' || event.other) continue;
    land.note(toPoint(event.cell), event.block);
    for (const cell of world.doorCells(event.cell).slice(1))
      land.note(toPoint(cell), world.blocks[world.getBlock(cell) ?? 0].togglesTo ?? 0);
  }
}

// The behaviours that use paths. They only choose goals, a few times a second; the world's step does the walking.
import type { Body, Creature, Player, Vec3 } from '../../../core/index.js';
import { chance } from '../content/random.js';
import type { Action } from '../format/actions.js';
import { errand } from '../format/body-shape.js';
import { placeWithin, toPoint, toVec, type Point } from '../format/geometry.js';
import { playerName } from '../format/references.js';
import type { Parts } from './parts.js';
import { poseOf, type Breed } from './population.js';
import { bodyNamed } from './riding.js';

/** Ticks between two looks at its goal. */
export const journeyTicks = 8;
/** In so many of those looks a creature that has come to rest stays there. */
const lingeringShare = 0.85;
const roamingSlack = 1;

const isUnderWay = ({ journey }: Creature): boolean =>
  journey?.state === 'planning' || journey?.state === 'walking';

function setOut(creature: Creature, breed: Breed, goal: Body | Point, within?: number): void {
  const { speed, climbsWalls, opensDoors } = breed;
  const now = creature.journey?.goal;
  // A cart has no paths: it goes where its rails lead.
  if (goal === creature || speed === 0 || breed.locomotion === 'cart') return creature.steer();
  // Another call for the same point would make it arrive again.
  if (!('id' in goal) && now && !('id' in now) && `${toPoint(now)}` === `${goal}`) return;
  creature.goTo('id' in goal ? goal : toVec(goal), { speed, climbsWalls, opensDoors, within });
}

/** A player, with its position read once for all who look. */
export type Sighting = { readonly body: Player; readonly at: Vec3 };

/** With a breed, only of those within its range. */
export function nearestTo(x: number, z: number, players: Sighting[], breed?: Breed): Sighting | undefined {
  const isFar = (to: number, axis: number): unknown =>
    breed && Math.abs(to - breed.home[axis]) > breed.range[axis];
  let nearest: Sighting | undefined;
  let least = Infinity;
  for (const player of players) {
    const { at } = player;
    const squared = (at.x - x) * (at.x - x) + (at.z - z) * (at.z - z);
    if (squared < least && !isFar(at.x, 0) && !isFar(at.z, 2)) [nearest, least] = [player, squared];
  }
  return nearest;
}

export function chooseGoal(parts: Parts, id: number, players: Sighting[]): void {
  const { world, scene, population } = parts;
  const [creature, breed] = [population.creature(id), population.breed(id)];
  const { behaviour, home, range, entry } = breed;
  const roll = (which: number): number => chance(scene.seed ?? 0, id, world.tick, which);
  const lingers = (): boolean => isUnderWay(creature) || (!!creature.journey && roll(3) < lingeringShare);
  if (behaviour === 'chase' || behaviour === 'follow') {
    const [{ x, z }, { follows = playerName }, chases] = [creature.position, entry, behaviour === 'chase'];
    const goal =
      chases || follows === playerName
        ? nearestTo(x, z, players, chases ? breed : undefined)?.body
        : bodyNamed(parts, follows);
    setOut(creature, breed, goal ?? home, goal && (breed.width + goal.width) / 2 + (chases ? 0.2 : 1));
  } else if (behaviour === 'visit') {
    const { visits = [home] } = entry;
    const goesOn = visits.length > 1 && creature.journey !== null && !lingers();
    const next = ((population.waypoints.get(id) ?? 0) + Number(goesOn)) % visits.length;
    if (goesOn) population.waypoints.set(id, next);
    setOut(creature, breed, visits[next]);
  } else if (!lingers()) setOut(creature, breed, placeWithin(home, range, roll), roamingSlack);
}

/** Gives a creature places to visit, or a behaviour back. */
export function send({ population }: Parts, action: Action<'send'>): Action {
  const { id, visits, behaviour = visits && 'visit', showsPath } = action;
  const { entry } = population.breed(id);
  population.amend(id, { visits, behaviour, showsPath });
  population.waypoints.delete(id);
  population.creature(id).steer();
  population.creature(id).pose = poseOf(population.breed(id));
  const before = Object.entries(entry).filter(([name, value]) => name in errand && value !== undefined);
  return { type: 'send', id, ...Object.fromEntries(before) };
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

import type { Creature, CreatureOptions, Pose, World } from '../../../core/index.js';
import { creatureTypes, type CreatureDefaults } from '../content/creatures.js';
import { chance } from '../content/random.js';
import { isInCrowd, valuesIn } from '../format/body-shape.js';
import { SceneError } from '../format/error.js';
import { placeWithin, toVec } from '../format/geometry.js';
import type { GroundPoint, Point, SceneCreature } from '../format/types.js';

/** An entry of a scene with its defaults filled in. All creatures of the entry share it. */
export interface Breed extends CreatureDefaults {
  readonly entry: SceneCreature;
  readonly home: Point;
  readonly route: readonly GroundPoint[];
}

function behaviourOf({ type, behaviour, route, visits, follows }: SceneCreature): Breed['behaviour'] {
  const usual = creatureTypes[type].behaviour;
  if (behaviour) return behaviour;
  if (visits || follows !== undefined) return visits ? 'visit' : 'follow';
  return route?.length && usual !== 'slide' ? 'route' : usual;
}

/** The constant that stands for its `speed`, if that is not given. With a seat, its constants are for its rider. */
export function paceRule(entry: SceneCreature): 'walkSpeed' | 'swimSpeed' | 'flySpeed' | undefined {
  const usual = creatureTypes[entry.type];
  const { speed, seat = usual.seat, locomotion = usual.locomotion } = entry;
  if (speed !== undefined || seat || ['idle', 'sleep', 'slide', 'coast'].includes(behaviourOf(entry)))
    return undefined;
  if (locomotion === 'walker' || locomotion === 'cart') return 'walkSpeed';
  return locomotion === 'swimmer' ? 'swimSpeed' : 'flySpeed';
}

const bodily = ['figure', 'width', 'height', 'mass', 'seat', 'knockback'] as const;
const settable = [...bodily, 'range', 'locomotion', 'climbsWalls', 'opensDoors'] as const;
type Settable = Pick<CreatureDefaults, (typeof settable)[number]>;

export function breedOf(entry: SceneCreature): Breed {
  const usual = creatureTypes[entry.type];
  const pace = entry.rules && paceRule(entry);
  const { route = [], home = entry.at, speed = (pace && entry.rules?.[pace]) ?? usual.speed } = entry;
  const rules = (usual.rules ?? entry.rules) && { ...usual.rules, ...entry.rules };
  // The same keys in the same order for all, which keeps a tick's loop over the breeds fast.
  const own = Object.fromEntries(settable.map((name) => [name, entry[name] ?? usual[name]])) as Settable;
  return { ...own, drag: usual.drag, entry, route, home, speed, rules, behaviour: behaviourOf(entry) };
}

/** For one creature of what may be a group. */
function alone(entry: SceneCreature): SceneCreature {
  return { ...entry, count: undefined, maxCount: undefined, inCrowd: isInCrowd(entry) || undefined };
}

/** An entry that brings back one creature at rest in a place. */
export function entryFor({ entry, home }: Breed, at: Point, yaw: number): SceneCreature {
  return { ...alone({ ...entry, at, home, yaw, velocity: undefined }), rides: undefined, owner: undefined };
}

export const poseOf = ({ behaviour }: Breed): Pose => (behaviour === 'sleep' ? 'lying' : 'standing');

export function optionsOf(breed: Breed, at = breed.entry.at, yaw = breed.entry.yaw): CreatureOptions {
  const { entry, width, height, locomotion, rules, mass } = breed;
  const { velocity, pushable, solid } = entry;
  const start = { position: toVec(at), velocity: velocity && toVec(velocity), yaw, pose: poseOf(breed) };
  return { ...start, width, height, locomotion, pushable, solid, ...valuesIn(entry), rules, mass };
}

export type PopulationState = Readonly<Pick<Population, 'breeds' | 'waypoints'>>;

/** Which creature is of which breed. */
export class Population {
  /** By body id. */
  breeds: ReadonlyMap<number, Breed> = new Map();
  /** By body id, the point of its route that a creature is heading for. */
  waypoints = new Map<number, number>();
  crowd: Breed | undefined;
  /** `breeds`, for as long as no stored state shares it. */
  private unshared: Map<number, Breed> | undefined;
  private knownOrder: { ids: Uint32Array; breeds: (Breed | undefined)[] } | undefined;
  private knownCrowdSize: number | undefined;
  private readonly world: World;
  private readonly seed: number;

  constructor(world: World, seed: number, entries: readonly SceneCreature[]) {
    this.world = world;
    this.seed = seed;
    for (const { places = [], ...entry } of entries) {
      const breed = breedOf(entry);
      const { count = 1, maxCount } = entry;
      if (maxCount !== undefined) this.crowd = breed;
      for (const [x, y, z, yaw] of places) this.add(breed, [x, y, z], yaw);
      if (count === 1 && !places.length) this.add(breed);
      else this.scatter(breed, count - places.length);
    }
  }

  add(breed: Breed, at?: Point, yaw?: number, more?: Pick<CreatureOptions, 'id' | 'owner'>): Creature {
    const creature = this.world.addCreature({ ...optionsOf(breed, at, yaw), ...more });
    if (this.world.overlapsBlocks(creature.box)) this.world.unstick(creature.box);
    this.breedsToChange().set(creature.id, breed);
    return creature;
  }

  creature(id: number): Creature {
    return this.world.body(id) as Creature;
  }

  breed(id: number): Breed {
    const breed = this.breeds.get(id);
    if (!breed) throw new SceneError(`body ${id} is not one of the scene's creatures`, ['id']);
    return breed;
  }

  /** Notes what has changed about one creature, which then has an entry of its own. */
  amend(id: number, changes: Partial<SceneCreature>): void {
    const breed = this.breeds.get(id);
    if (breed) this.breedsToChange().set(id, breedOf({ ...alone(breed.entry), ...changes }));
  }

  /** For a creature that is spawned. It joins the crowd only if that has room. */
  breedFor({ creature, inCrowd }: { creature: SceneCreature; inCrowd?: boolean }): Breed {
    const crowd =
      (inCrowd || creature.inCrowd) && this.crowdSize < (this.crowd?.entry.maxCount ?? 0) && this.crowd;
    if (inCrowd && crowd) return crowd;
    return breedOf(creature.inCrowd && !crowd ? { ...creature, inCrowd: undefined } : creature);
  }

  /** The ids of the creatures whose entry passes a test, oldest first. */
  idsWhere(test: (entry: SceneCreature) => boolean): number[] {
    const ids: number[] = [];
    for (const [id, { entry }] of this.breeds) if (test(entry)) ids.push(id);
    return ids.sort((a, b) => a - b);
  }

  remove(id: number): void {
    this.breedsToChange().delete(id);
    this.waypoints.delete(id);
    this.world.remove(this.creature(id));
  }

  /** The breeds of these bodies, looked up only when they are not the bodies of last time. */
  inOrderOf(ids: Uint32Array): readonly (Breed | undefined)[] {
    const known = this.knownOrder;
    let same = 0;
    while (known && same < ids.length && known.ids[same] === ids[same]) same++;
    if (known && same === ids.length && same === known.ids.length) return known.breeds;
    this.knownOrder = { ids: ids.slice(), breeds: Array.from(ids, (id) => this.breeds.get(id)) };
    return this.knownOrder.breeds;
  }

  /** Cheap enough to ask in every frame. */
  get crowdSize(): number {
    return (this.knownCrowdSize ??= this.crowdIds().length);
  }

  private crowdIds(): number[] {
    const ids = this.world.readArrays(({ id }) => (this.crowd ? [...id] : []));
    return ids.filter((id) => this.breeds.has(id) && isInCrowd(this.breed(id).entry));
  }

  resizeCrowd(count: number): void {
    const ids = this.crowdIds();
    for (const id of ids.slice(count).reverse()) this.remove(id);
    if (this.crowd) this.scatter(this.crowd, count - ids.length);
  }

  state(): PopulationState {
    this.unshared = undefined;
    return { breeds: this.breeds, waypoints: new Map(this.waypoints) };
  }

  restore({ breeds, waypoints }: PopulationState): void {
    this.unshared = undefined;
    this.knownOrder = this.knownCrowdSize = undefined;
    this.breeds = breeds;
    this.waypoints = new Map(waypoints);
  }

  private scatter(breed: Breed, count: number): void {
    const { at, yaw } = breed.entry;
    for (let i = 0; i < count; i++) {
      const serial = this.world.bodyCount;
      const roll = (which: number): number => chance(this.seed, serial, this.world.tick, which);
      this.add(breed, placeWithin(at, breed.range, roll), yaw ?? 180 * (2 * roll(3) - 1));
    }
  }

  private breedsToChange(): Map<number, Breed> {
    this.knownOrder = this.knownCrowdSize = undefined;
    return (this.breeds = this.unshared ??= new Map(this.breeds));
  }
}

import type { Creature, CreatureOptions, World } from '../../../core/index.js';
import { creatureTypes, type CreatureDefaults } from '../content/creatures.js';
import { chance } from '../content/random.js';
import { valuesIn } from '../format/body-shapes.js';
import { toPoint, toVec } from '../format/geometry.js';
import { isInCrowd } from '../format/scene-shape.js';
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

export function breedOf(entry: SceneCreature): Breed {
  const usual = creatureTypes[entry.type];
  const { route = [] } = entry;
  const pace = entry.rules && paceRule(entry);
  return {
    entry,
    route,
    home: entry.home ?? entry.at,
    behaviour: behaviourOf(entry),
    figure: entry.figure ?? usual.figure,
    width: entry.width ?? usual.width,
    height: entry.height ?? usual.height,
    speed: entry.speed ?? (pace && entry.rules?.[pace]) ?? usual.speed,
    range: entry.range ?? usual.range,
    locomotion: entry.locomotion ?? usual.locomotion,
    climbsWalls: entry.climbsWalls ?? usual.climbsWalls,
    opensDoors: entry.opensDoors ?? usual.opensDoors,
    drag: usual.drag,
    rules: (usual.rules ?? entry.rules) && { ...usual.rules, ...entry.rules },
    mass: entry.mass ?? usual.mass,
    seat: entry.seat ?? usual.seat,
    knockback: entry.knockback ?? usual.knockback,
  };
}

/** An entry that brings back this one creature where it is now. */
export function entryFor(
  creature: Pick<Creature, 'position' | 'yaw'>,
  { entry, home }: Breed,
): SceneCreature {
  const at = toPoint(creature.position);
  return {
    ...entry,
    at,
    home,
    yaw: creature.yaw,
    velocity: undefined,
    count: undefined,
    maxCount: undefined,
    inCrowd: isInCrowd(entry) || undefined,
    rides: undefined,
    owner: undefined,
  };
}

export function optionsOf(breed: Breed, at = breed.entry.at, yaw = breed.entry.yaw): CreatureOptions {
  const { entry, width, height, locomotion, behaviour, rules, mass } = breed;
  return {
    position: toVec(at),
    velocity: entry.velocity && toVec(entry.velocity),
    yaw,
    width,
    height,
    locomotion,
    pose: behaviour === 'sleep' ? 'lying' : 'standing',
    pushable: entry.pushable,
    solid: entry.solid,
    ...valuesIn(entry),
    rules,
    mass,
  };
}

export interface PopulationState {
  /** By body id. */
  readonly breeds: ReadonlyMap<number, Breed>;
  /** By body id, the point of its route that a creature is heading for. */
  readonly waypoints: Map<number, number>;
}

/** Which creature is of which breed. */
export class Population implements PopulationState {
  breeds: ReadonlyMap<number, Breed> = new Map();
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

  add(breed: Breed, at?: Point, yaw?: number, id?: number): Creature {
    const creature = this.world.addCreature({ ...optionsOf(breed, at, yaw), id });
    if (this.world.overlapsBlocks(creature.box)) this.world.unstick(creature.box);
    this.breedsToChange().set(creature.id, breed);
    return creature;
  }

  /** Notes what has changed about one creature, which then has an entry of its own. */
  amend(id: number, changes: Partial<SceneCreature>): void {
    const breed = this.breeds.get(id);
    if (!breed) return;
    const own = { count: undefined, maxCount: undefined, inCrowd: isInCrowd(breed.entry) || undefined };
    this.breedsToChange().set(id, breedOf({ ...breed.entry, ...own, ...changes }));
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

  remove(creature: Creature): void {
    this.breedsToChange().delete(creature.id);
    this.waypoints.delete(creature.id);
    this.world.remove(creature);
  }

  /** The breeds of these bodies, looked up only when they are not the bodies of last time. */
  inOrderOf(ids: Uint32Array): readonly (Breed | undefined)[] {
    const known = this.knownOrder;
    let same = 0;
    while (known && same < ids.length && known.ids[same] === ids[same]) same++;
    if (known && same === ids.length) return known.breeds;
    this.knownOrder = { ids: ids.slice(), breeds: Array.from(ids, (id) => this.breeds.get(id)) };
    return this.knownOrder.breeds;
  }

  /** Cheap enough to ask in every frame. */
  get crowdSize(): number {
    return (this.knownCrowdSize ??= this.crowdIds().length);
  }

  private crowdIds(): number[] {
    const { breeds, crowd } = this;
    return this.world.readArrays(({ count, id }) => {
      const ids: number[] = [];
      for (let i = 0; crowd && i < count; i++) {
        const breed = breeds.get(id[i]);
        if (breed && isInCrowd(breed.entry)) ids.push(id[i]);
      }
      return ids;
    });
  }

  resizeCrowd(count: number): void {
    const ids = this.crowdIds();
    for (const id of ids.slice(count).reverse()) this.remove(this.world.body(id) as Creature);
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
      const roll = (which: number): number => 2 * chance(this.seed, serial, this.world.tick, which) - 1;
      const along = (axis: number): number => at[axis] + roll(axis) * breed.range[axis];
      this.add(breed, [along(0), along(1), along(2)], yaw ?? 180 * roll(3));
    }
  }

  private breedsToChange(): Map<number, Breed> {
    this.knownOrder = this.knownCrowdSize = undefined;
    return (this.breeds = this.unshared ??= new Map(this.breeds));
  }
}

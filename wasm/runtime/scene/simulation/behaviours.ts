// What creatures want. Apart from a route's next point, it follows from the seed, the id, the tick and the bodies.
import {
  BodyButton,
  BodyFlag,
  Physics,
  type BodyArrays,
  type Creature,
  type Player,
  type Vec3,
  type World,
} from '../../../core/index.js';
import { chance } from '../content/random.js';
import { yawTowards } from '../format/geometry.js';
import { chooseGoal, journeyTicks } from './journeys.js';
import type { Parts } from './parts.js';
import type { Breed, Population } from './population.js';

/** Ticks between two changes of mind. */
const strollTicks = 40;
const driftTicks = 24;
const shoveTicks = 100;
const restingShare = 0.35;
const arrivalDistance = 0.4;

type Unused = 'lastMove' | 'landingSpeed' | 'width' | 'height' | 'traits';

/** Read once, since each read of the lent object is checked. And only these, since each one read is searched for stray writes. */
function columnsOf(bodies: BodyArrays): Omit<BodyArrays, Unused> {
  const { count, id, flags, position, velocity, wish, speed, slideDrag, yaw, buttons } = bodies;
  return { count, id, flags, position, velocity, wish, speed, slideDrag, yaw, buttons };
}

/** One tick's steering. Its methods take the index of a body in the arrays. */
class Minds {
  /** Velocities to give once the arrays are handed back. */
  readonly shoves: { id: number; velocity: Vec3 }[] = [];
  /** The ids of the projectiles that do not move. */
  readonly stopped: number[] = [];
  /** The ids of those whose goal is to be chosen. */
  readonly travellers: number[] = [];
  private readonly bodies: Omit<BodyArrays, Unused>;
  private readonly tick: number;
  private readonly rules: World['rules'];
  private readonly seed: number;
  private readonly players: readonly Vec3[];
  private readonly playersOnFoot: readonly Vec3[];
  /** The ids of the creatures that players steer. */
  private readonly driven: readonly (number | undefined)[];

  constructor(world: World, bodies: BodyArrays, seed: number, players: readonly Player[]) {
    this.bodies = columnsOf(bodies);
    this.tick = world.tick;
    this.rules = world.rules;
    this.seed = seed;
    this.players = players.map((player) => player.position);
    this.playersOnFoot = this.players.filter((_, i) => !players[i].vehicle);
    this.driven = players.filter((player) => player.steers).map((player) => player.vehicle?.id);
  }

  steerAll(population: Population, usesPaths: boolean): void {
    const { count, id, speed } = this.bodies;
    const breeds = population.inOrderOf(id);
    const anyDriven = this.driven.length > 0;
    for (let i = 0; i < count; i++) {
      const breed = breeds[i];
      if (!breed) continue;
      const behaviour = breed.behaviour === 'roam' && !usesPaths ? 'wander' : breed.behaviour;
      if (breed.locomotion === 'projectile') this.watch(i);
      else if (behaviour === 'coast' || (anyDriven && this.driven.includes(id[i]))) this.coast(i, breed);
      else if (behaviour === 'wander' && breed.locomotion === 'walker') this.stroll(i, breed);
      else if (behaviour === 'wander') this.drift(i, breed);
      else if (behaviour === 'route') this.followRoute(i, breed, population.waypoints);
      else if (behaviour === 'chase' && !usesPaths) this.chase(i, breed);
      else if (behaviour === 'slide') this.slide(i, breed);
      // It has no speed until it has a goal.
      else if (behaviour !== 'idle' && behaviour !== 'sleep' && (!speed[i] || this.isTurnOf(i, journeyTicks)))
        this.travellers.push(id[i]);
    }
  }

  private want(i: number, breed: Breed, x: number, y: number, z: number): void {
    const { wish, speed, slideDrag, yaw } = this.bodies;
    wish[3 * i] = x;
    wish[3 * i + 1] = y;
    wish[3 * i + 2] = z;
    speed[i] = breed.speed;
    slideDrag[i] = breed.rules?.[breed.drag] ?? this.rules[breed.drag];
    if (x !== 0 || z !== 0) yaw[i] = yawTowards(x, z);
  }

  /** Once in `ticks`, and not for all at once. */
  private isTurnOf(i: number, ticks: number): boolean {
    return ((this.tick + 17 * this.bodies.id[i]) & 0x3fffffff) % ticks === 0;
  }

  private isStoppedByWall(i: number): boolean {
    const flags = this.bodies.flags[i];
    return (flags & BodyFlag.onGround) !== 0 && (flags & (BodyFlag.blockedX | BodyFlag.blockedZ)) !== 0;
  }

  /** A walker in water swims up, unless it floats by itself. */
  private press(i: number, breed: Breed, buttons: number): void {
    const floats =
      breed.locomotion === 'walker' && this.bodies.flags[i] & BodyFlag.inWater && !breed.rules?.buoyancy;
    this.bodies.buttons[i] =
      buttons | (floats ? BodyButton.jump : 0) | (breed.climbsWalls ? BodyButton.climbsWalls : 0);
  }

  /** Walks straight or rests for a while, turning back at the end of its range and stopping at walls and edges. */
  private stroll(i: number, breed: Breed): void {
    const { id, position, wish } = this.bodies;
    if (this.isTurnOf(i, strollTicks)) {
      const walks = chance(this.seed, id[i], this.tick) < restingShare ? 0 : 1;
      const heading = 360 * chance(this.seed, id[i], this.tick, 1);
      const stride = (breed.speed * strollTicks) / this.rules.tickRate;
      const keepInRange = (axis: number, part: number): number => {
        const offset = position[3 * i + axis] - breed.home[axis];
        const leaves = Math.abs(offset + part * stride) > breed.range[axis] && offset * part > 0;
        return walks ? (leaves ? -part : part) : 0;
      };
      this.want(
        i,
        breed,
        keepInRange(0, Physics.sinDegrees(heading)),
        0,
        keepInRange(2, Physics.cosDegrees(heading)),
      );
    } else if (this.isStoppedByWall(i) && !breed.climbsWalls) this.want(i, breed, 0, 0, 0);
    // Only while walking, so that a player can still push it over an edge.
    this.press(i, breed, wish[3 * i] !== 0 || wish[3 * i + 2] !== 0 ? BodyButton.keepsToEdges : 0);
  }

  /** Swims or flies towards one place in its range after another. A fish on land flops. */
  private drift(i: number, breed: Breed): void {
    const { id, position, flags } = this.bodies;
    const isStranded = breed.locomotion === 'swimmer' && !(flags[i] & BodyFlag.inWater);
    this.press(i, breed, isStranded ? BodyButton.jump : 0);
    if (!this.isTurnOf(i, driftTicks)) return;
    const [x, y, z] = [0, 1, 2].map((axis) => {
      const aim = breed.home[axis] + breed.range[axis] * (2 * chance(this.seed, id[i], this.tick, axis) - 1);
      return aim - position[3 * i + axis];
    });
    const stride = (breed.speed * driftTicks) / this.rules.tickRate;
    const length = Math.max(Math.sqrt(x * x + y * y + z * z), stride, 0.01);
    this.want(i, breed, x / length, y / length, z / length);
  }

  /** Says whether it is within `near` of the place, and has stopped. */
  private goTo(i: number, breed: Breed, x: number, y: number, z: number, near: number): boolean {
    const { position } = this.bodies;
    const dx = x - position[3 * i];
    const dy = breed.locomotion === 'walker' ? 0 : y - position[3 * i + 1];
    const dz = z - position[3 * i + 2];
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
    const arrived = distance <= near;
    if (arrived) this.want(i, breed, 0, 0, 0);
    else this.want(i, breed, dx / distance, dy / distance, dz / distance);
    this.press(i, breed, !arrived && !breed.climbsWalls && this.isStoppedByWall(i) ? BodyButton.jump : 0);
    return arrived;
  }

  private followRoute(i: number, breed: Breed, waypoints: Map<number, number>): void {
    const id = this.bodies.id[i];
    const next = (waypoints.get(id) ?? 0) % breed.route.length;
    const [x, z] = breed.route[next];
    if (this.goTo(i, breed, x, breed.home[1], z, arrivalDistance)) waypoints.set(id, next + 1);
  }

  /** Without paths: goes straight for the nearest player in its range, and home when there is none. */
  private chase(i: number, breed: Breed): void {
    const { home, range } = breed;
    const { position } = this.bodies;
    let prey: Vec3 | undefined;
    let least = Infinity;
    for (const player of this.players) {
      if (Math.abs(player.x - home[0]) > range[0] || Math.abs(player.z - home[2]) > range[2]) continue;
      const dx = player.x - position[3 * i];
      const dz = player.z - position[3 * i + 2];
      if (dx * dx + dz * dz < least) [prey, least] = [player, dx * dx + dz * dz];
    }
    if (prey) this.goTo(i, breed, prey.x, prey.y, prey.z, (breed.width + this.rules.playerWidth) / 2 + 0.2);
    else this.goTo(i, breed, home[0], home[1], home[2], arrivalDistance);
  }

  /** Goes where it is pushed or steered. With a speed of 0, a vehicle moves by its own constants. */
  private coast(i: number, breed: Breed): void {
    this.want(i, breed, 0, 0, 0);
    this.press(i, breed, 0);
    this.bodies.speed[i] = 0;
  }

  /** A projectile faces the way it flies. */
  private watch(i: number): void {
    const { id, velocity, yaw } = this.bodies;
    const [x, y, z] = velocity.subarray(3 * i, 3 * i + 3);
    if (x !== 0 || z !== 0) yaw[i] = yawTowards(x, z);
    else if (y === 0) this.stopped.push(id[i]);
  }

  /** Has no will. A player's touch kicks it, and a route shoves it towards each of its points in turn. */
  private slide(i: number, breed: Breed): void {
    const { id, position, velocity } = this.bodies;
    const [x, y, z] = position.subarray(3 * i, 3 * i + 3);
    const shove = (dx: number, dz: number): void => {
      const scale = breed.speed / Math.max(Math.sqrt(dx * dx + dz * dz), 0.01);
      this.shoves.push({ id: id[i], velocity: { x: dx * scale, y: velocity[3 * i + 1], z: dz * scale } });
    };
    this.want(i, breed, 0, 0, 0);
    this.press(i, breed, 0);
    if (breed.route.length && this.tick % shoveTicks === 0) {
      const [toX, toZ] = breed.route[(this.tick / shoveTicks) % breed.route.length];
      shove(toX - x, toZ - z);
    }
    const touch = (breed.width + this.rules.playerWidth) / 2;
    for (const player of this.playersOnFoot) {
      const [dx, dz] = [x - player.x, z - player.z];
      const heightsOverlap = y < player.y + this.rules.playerHeight && player.y < y + breed.height;
      if (heightsOverlap && dx * dx + dz * dz < touch * touch) shove(dx, dz);
    }
  }
}

/** Gives the ids of the projectiles that have stopped. */
export function steerCreatures(parts: Parts, players: readonly Player[]): number[] {
  const { world, population, scene } = parts;
  const { shoves, stopped, travellers } = world.withArrays((bodies) => {
    const minds = new Minds(world, bodies, scene.seed ?? 0, players);
    minds.steerAll(population, scene.paths !== false);
    return minds;
  });
  for (const id of travellers)
    chooseGoal(parts, world.body(id) as Creature, population.breeds.get(id) as Breed, players);
  for (const { id, velocity } of shoves) {
    const body = world.body(id);
    if (body) body.velocity = velocity;
  }
  return stopped;
}

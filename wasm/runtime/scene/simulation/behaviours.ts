// What creatures want. Apart from a route's next point, it follows from the seed, the id, the tick and the bodies.
import {
  BodyButton,
  BodyFlag,
  Physics,
  type BodyArrays,
  type Player,
  type Vec3,
} from '../../../core/index.js';
import { chance } from '../content/random.js';
import { byAxis, placeWithin, yawTowards } from '../format/geometry.js';
import { chooseGoal, journeyTicks, nearestTo, type Sighting } from './journeys.js';
import type { Parts } from './parts.js';
import type { Breed } from './population.js';
import { settleProjectile } from './projectiles.js';

/** Ticks between two changes of mind. */
const strollTicks = 40;
const driftTicks = 24;
const shoveTicks = 100;
const restingShare = 0.35;
const arrivalDistance = 0.4;

/** What must wait until the arrays are handed back, by the ids of the creatures. */
interface Later {
  readonly travellers: number[];
  readonly shoves: [number, Vec3][];
  readonly stoppedProjectiles: number[];
}

/** One tick's steering. Its functions take the index of a body in the arrays. */
function steerAll({ world, scene, population }: Parts, bodies: BodyArrays, players: Sighting[]): Later {
  // Read once, since each read is checked. And only these, since each one read is searched for stray writes.
  const { id, flags, position, velocity, wish, speed, slideDrag, yaw, buttons } = bodies;
  const { tick, rules } = world;
  const { seed = 0, paths: usesPaths = true } = scene;
  const onFoot = players.filter(({ body }) => !body.vehicle);
  const driven = new Set(players.filter(({ body }) => body.steers).map(({ body }) => body.vehicle?.id));
  const later: Later = { travellers: [], shoves: [], stoppedProjectiles: [] };

  /** Once in `ticks`, and not for all at once. */
  const isTurnOf = (i: number, ticks: number): boolean => ((tick + 17 * id[i]) & 0x3fffffff) % ticks === 0;
  const isStoppedByWall = (i: number): boolean =>
    (flags[i] & BodyFlag.onGround) !== 0 && (flags[i] & (BodyFlag.blockedX | BodyFlag.blockedZ)) !== 0;

  function want(i: number, breed: Breed, x: number, y: number, z: number): void {
    wish[3 * i] = x;
    wish[3 * i + 1] = y;
    wish[3 * i + 2] = z;
    speed[i] = breed.speed;
    slideDrag[i] = breed.rules?.[breed.drag] ?? rules[breed.drag];
    if (x !== 0 || z !== 0) yaw[i] = yawTowards(x, z);
  }

  /** A walker in water swims up, unless it floats by itself. */
  function press(i: number, breed: Breed, held: number): void {
    const floats = breed.locomotion === 'walker' && flags[i] & BodyFlag.inWater && !breed.rules?.buoyancy;
    buttons[i] = held | (floats ? BodyButton.jump : 0) | (breed.climbsWalls ? BodyButton.climbsWalls : 0);
  }

  /** Walks straight or rests for a while, turning back at the end of its range and stopping at walls and edges. */
  function stroll(i: number, breed: Breed): void {
    if (isTurnOf(i, strollTicks)) {
      const rests = chance(seed, id[i], tick) < restingShare;
      const heading = 360 * chance(seed, id[i], tick, 1);
      const stride = (breed.speed * strollTicks) / rules.tickRate;
      const inRange = (axis: number, part: number): number => {
        const offset = position[3 * i + axis] - breed.home[axis];
        const leaves = Math.abs(offset + part * stride) > breed.range[axis] && offset * part > 0;
        return rests ? 0 : leaves ? -part : part;
      };
      want(i, breed, inRange(0, Physics.sinDegrees(heading)), 0, inRange(2, Physics.cosDegrees(heading)));
    } else if (isStoppedByWall(i) && !breed.climbsWalls) want(i, breed, 0, 0, 0);
    // Only while walking, so that a player can still push it over an edge.
    press(i, breed, wish[3 * i] !== 0 || wish[3 * i + 2] !== 0 ? BodyButton.keepsToEdges : 0);
  }

  /** Swims or flies towards one place in its range after another. A fish on land flops. */
  function drift(i: number, breed: Breed): void {
    const isStranded = breed.locomotion === 'swimmer' && !(flags[i] & BodyFlag.inWater);
    press(i, breed, isStranded ? BodyButton.jump : 0);
    if (!isTurnOf(i, driftTicks)) return;
    const aim = placeWithin(breed.home, breed.range, (axis) => chance(seed, id[i], tick, axis));
    const [x, y, z] = byAxis((axis) => aim[axis] - position[3 * i + axis]);
    const stride = (breed.speed * driftTicks) / rules.tickRate;
    const length = Math.max(Math.sqrt(x * x + y * y + z * z), stride, 0.01);
    want(i, breed, x / length, y / length, z / length);
  }

  /** Says whether it is within `near` of the place, and has stopped. */
  function goTo(i: number, breed: Breed, x: number, y: number, z: number, near = arrivalDistance): boolean {
    const dx = x - position[3 * i];
    const dy = breed.locomotion === 'walker' ? 0 : y - position[3 * i + 1];
    const dz = z - position[3 * i + 2];
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
    const arrived = distance <= near;
    if (arrived) want(i, breed, 0, 0, 0);
    else want(i, breed, dx / distance, dy / distance, dz / distance);
    press(i, breed, !arrived && !breed.climbsWalls && isStoppedByWall(i) ? BodyButton.jump : 0);
    return arrived;
  }

  function followRoute(i: number, breed: Breed): void {
    const next = (population.waypoints.get(id[i]) ?? 0) % breed.route.length;
    const [x, z] = breed.route[next];
    if (goTo(i, breed, x, breed.home[1], z)) population.waypoints.set(id[i], next + 1);
  }

  /** Without paths: goes straight for the nearest player in its range, and home when there is none. */
  function chase(i: number, breed: Breed): void {
    const prey = nearestTo(position[3 * i], position[3 * i + 2], players, breed)?.at;
    if (prey) goTo(i, breed, prey.x, prey.y, prey.z, (breed.width + rules.playerWidth) / 2 + 0.2);
    else goTo(i, breed, ...breed.home);
  }

  /** Goes where it is pushed or steered. With a speed of 0, a vehicle moves by its own constants. */
  function coast(i: number, breed: Breed): void {
    want(i, breed, 0, 0, 0);
    press(i, breed, 0);
    speed[i] = 0;
  }

  /** A projectile faces the way it flies. */
  function fly(i: number): void {
    const [x, y, z] = velocity.subarray(3 * i, 3 * i + 3);
    if (x !== 0 || z !== 0) yaw[i] = yawTowards(x, z);
    else if (y === 0) later.stoppedProjectiles.push(id[i]);
  }

  /** Has no will. A player's touch kicks it, and a route shoves it towards each of its points in turn. */
  function slide(i: number, breed: Breed): void {
    const [x, y, z] = position.subarray(3 * i, 3 * i + 3);
    const shove = (dx: number, dz: number): void => {
      const scale = breed.speed / Math.max(Math.sqrt(dx * dx + dz * dz), 0.01);
      later.shoves.push([id[i], { x: dx * scale, y: velocity[3 * i + 1], z: dz * scale }]);
    };
    want(i, breed, 0, 0, 0);
    press(i, breed, 0);
    if (breed.route.length && tick % shoveTicks === 0) {
      const [toX, toZ] = breed.route[(tick / shoveTicks) % breed.route.length];
      shove(toX - x, toZ - z);
    }
    const touch = (breed.width + rules.playerWidth) / 2;
    for (const { at } of onFoot) {
      const [dx, dz] = [x - at.x, z - at.z];
      const heightsOverlap = y < at.y + rules.playerHeight && at.y < y + breed.height;
      if (heightsOverlap && dx * dx + dz * dz < touch * touch) shove(dx, dz);
    }
  }

  const breeds = population.inOrderOf(id);
  for (let i = 0; i < breeds.length; i++) {
    const breed = breeds[i];
    if (!breed) continue;
    const behaviour = breed.behaviour === 'roam' && !usesPaths ? 'wander' : breed.behaviour;
    if (breed.locomotion === 'projectile') fly(i);
    else if (behaviour === 'coast' || (driven.size && driven.has(id[i]))) coast(i, breed);
    else if (behaviour === 'wander' && breed.locomotion === 'walker') stroll(i, breed);
    else if (behaviour === 'wander') drift(i, breed);
    else if (behaviour === 'route') followRoute(i, breed);
    else if (behaviour === 'chase' && !usesPaths) chase(i, breed);
    else if (behaviour === 'slide') slide(i, breed);
    // It has no speed until it has a goal.
    else if (behaviour !== 'idle' && behaviour !== 'sleep' && (!speed[i] || isTurnOf(i, journeyTicks)))
      later.travellers.push(id[i]);
  }
  return later;
}

export function steerCreatures(parts: Parts, players: readonly Player[]): void {
  const seen = players.map((body) => ({ body, at: body.position }));
  const later = parts.world.withArrays((bodies) => steerAll(parts, bodies, seen));
  for (const id of later.travellers) chooseGoal(parts, id, seen);
  for (const [id, velocity] of later.shoves) parts.population.creature(id).velocity = velocity;
  for (const id of later.stoppedProjectiles) settleProjectile(parts, id);
}

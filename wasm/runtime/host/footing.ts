// Players can dig away a shared start, or build over it. Nobody should then fall for ever, or begin in a trap.
import { Physics, type Player, type Vec3, type World } from '../../core/index.js';
import { toPoint, toVec } from '../scene/format/geometry.js';
import type { SceneSimulation } from '../scene/simulation/simulation.js';
import { willDuck } from '../scene/simulation/unstick.js';

const searchRadius = 24;
/** A little more than a jump, in metres. */
const wallHeight = 1.5;

const steps = Array.from({ length: 2 * searchRadius + 1 }, (_, i) => i - searchRadius);
const nearestFirst = steps
  .flatMap((dx) => steps.map((dz) => ({ dx, dz })))
  .sort((a, b) => a.dx * a.dx + a.dz * a.dz - b.dx * b.dx - b.dz * b.dz);
const fourWays = [1, -1].flatMap((sign) => [
  { x: sign * searchRadius, y: 0, z: 0 },
  { x: 0, y: 0, z: sign * searchRadius },
]);

/** Where something that is dropped at `from` comes to rest, on a block or in a liquid, if not below `lowest`. */
function landingUnder(world: World, from: Vec3, lowest = world.minY): Vec3 | undefined {
  const [x, z] = [Math.floor(from.x), Math.floor(from.z)];
  for (let y = Math.min(Math.floor(from.y), world.minY + world.height - 1); y >= lowest; y--) {
    const cell = { x, y, z };
    if (world.getBlock(cell) && (world.isSolidAt(cell) || world.isLiquidAt(cell)))
      return { x: x + 0.5, y: y + 1, z: z + 0.5 };
  }
  return undefined;
}

/** Whether a fall from `start` to `landing` ends between walls that cannot be jumped. */
function isPit(world: World, start: Vec3, landing: Vec3): boolean {
  const eyes = { ...landing, y: landing.y + wallHeight };
  const speck = { min: eyes, max: { x: eyes.x + 0.01, y: eyes.y + 0.01, z: eyes.z + 0.01 } };
  const meetsWall = (way: Vec3): boolean => {
    const { blockedX, blockedZ } = world.moveBox(speck, way);
    return blockedX || blockedZ;
  };
  return eyes.y < start.y && fourWays.every(meetsWall);
}

/** The first place that `pick` finds, going outwards from `start` at its height. */
function nearest(start: Vec3, pick: (place: Vec3) => Vec3 | undefined): Vec3 | undefined {
  for (const { dx, dz } of nearestFirst) {
    const found = pick({ x: start.x + dx, y: start.y, z: start.z + dz });
    if (found) return found;
  }
  return undefined;
}

/**
 * For a player who has just been sent to `goal`. If that is over the void, over a pit or deep in blocks, it moves the
 * player to the nearest ground. Says whether there is any.
 */
export function findFooting(simulation: SceneSimulation, player: Player, goal = simulation.spawn): boolean {
  const { world } = simulation;
  // The nearest way out of a heap of blocks may lead under the world.
  const isBuried =
    (world.overlapsBlocks(player.box) && !willDuck(world, player)) || player.position.y < goal[1];
  const start = isBuried ? toVec(goal) : player.position;
  if (player.mode === 'noClip' || player.vehicle || (player.onGround && !isBuried)) return true;
  const landing = landingUnder(world, start);
  if (landing && !isBuried && !isPit(world, start, landing)) return true;

  const hasRoom = (feet: Vec3): boolean =>
    !world.overlapsBlocks(Physics.boxAt(feet, player.width, player.height));
  const groundDownTo = (lowest?: number): Vec3 | undefined =>
    nearest(start, (place) => {
      const feet = landingUnder(world, place, lowest);
      return feet && hasRoom(feet) ? feet : undefined;
    });
  const ground = groundDownTo(Math.floor(start.y) - 2) ?? (landing ? undefined : groundDownTo());
  if (ground) simulation.teleport(player, toPoint(ground));
  else if (isBuried) simulation.teleport(player, simulation.groundAt(start.x, start.z));
  return (ground ?? landing) !== undefined;
}

/** For a player who has come back from a fall. With no ground left nearby, it lays one block to build on. */
export function ensureFooting(simulation: SceneSimulation, player: Player): void {
  if (findFooting(simulation, player, simulation.respawn)) return;
  const { minY, height } = simulation.world;
  const { x, y, z } = player.position;
  const level = Math.max(minY, Math.min(Math.floor(y), minY + height) - 1);
  simulation.land.edit([Math.floor(x), level, Math.floor(z)], simulation.blocks.id('stone'));
}

import type { Box, Vec3, World } from '../../wasm/core/index.js';
import { sides } from '../../wasm/runtime/scene/content/block-kit.js';
import type { Action, Point } from '../../wasm/runtime/scene/index.js';

const [width, thickness] = [2, 0.25];
/** In metres. */
const longest = { lift: 6, ferry: 8 };
const shortest = 1;
/** A platform is wider than the cell aimed at, so beside a wall it has to move over. */
const shifts = [
  [0, 0],
  [0.5, 0],
  [-0.5, 0],
  [0, 0.5],
  [0, -0.5],
  ...[0.5, -0.5].flatMap((x) => [0.5, -0.5].map((z) => [x, z])),
];

const boxAt = ([x, y, z]: Point, height: number): Box => ({
  min: { x: x - width / 2, y, z: z - width / 2 },
  max: { x: x + width / 2, y: y + height, z: z + width / 2 },
});

/** How far a platform can go before it, or a player on it, meets a block. */
function roomAlong(world: World, at: Point, way: Vec3): number {
  const box = boxAt(at, thickness + world.rules.playerHeight);
  if (world.overlapsBlocks(box)) return 0;
  const { x, y, z } = world.moveBox(box, way).applied;
  return Math.floor(20 * Math.abs(x + y + z) + 0.01) / 20;
}

/**
 * The actions that add a lift, which goes up and back, or a ferry, which goes along the axis nearest to `yaw`. Whoever
 * stands there is put on top. Gives the reason instead when it does not fit.
 */
export function placePlatform(
  world: World,
  kind: 'lift' | 'ferry',
  aimed: Point,
  yaw: number,
): Action[] | string {
  const { dx, dz } = sides[Math.round(yaw / 90) & 3];
  const way = (length: number): Vec3 =>
    kind === 'lift' ? { x: 0, y: length, z: 0 } : { x: length * dx, y: 0, z: length * dz };
  const [{ at, room }] = shifts
    .map(([x, z]): Point => [aimed[0] + x, aimed[1], aimed[2] + z])
    .map((at) => ({ at, room: roomAlong(world, at, way(longest[kind])) }))
    .sort((a, b) => b.room - a.room);
  if (room < shortest) return `There is no room for a ${kind} here.`;
  const boarding = world
    .bodiesIn(boxAt(at, thickness))
    .filter((body) => !body.vehicle && !(body.kind === 'creature' && body.locomotion === 'projectile'));
  if (boarding.some(({ kind, position }) => kind === 'platform' || position.y < at[1] - thickness))
    return 'A body is in the way.';
  const { x, y, z } = way(room);
  const route = { points: [at, [at[0] + x, at[1] + y, at[2] + z] as const], speed: 2.5, wait: 2 };
  return [
    { type: 'addPlatform', platform: { at, size: [width, thickness, width], route } },
    ...boarding.map(({ id, position }): Action => ({
      type: 'teleport',
      id,
      to: [position.x, at[1] + thickness, position.z],
    })),
  ];
}

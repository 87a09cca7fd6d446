/** The options of worlds and bodies, as the definition structures of voxstep.h. */
import { choice, coordinate, flag, inRange, integer, object, options, refuse } from './arguments.js';
import * as C from './constants.generated.js';
import { limits } from './constants.generated.js';
import { abi, input, u8, withBuffer } from './memory.js';
import { ownValueNames, putOwnValues } from './own-values.js';
import { defaultRules, putRules, type Rules } from './rules.js';
import { locomotions, modes, poses, putNumber, putVec, putWord, VEC, zero } from './structs.js';
import type { CreatureOptions, PlatformOptions, PlayerOptions, Route, Vec3 } from './types.js';

const sideRange = { min: limits.minBodySize, max: limits.maxBodySize };
const hullRange = { min: 1, max: limits.maxHullSize, whole: true };
const [STOPS_ALWAYS, STOPS_NEVER] = [1, 2];

export interface WorldOptions {
  /** The lowest cell: a multiple of 16. Default 0. */
  minY?: number;
  /** A multiple of 16, up to 8192. Default 256. */
  height?: number;
  rules?: Partial<Rules>;
  /** Bytes of wasm memory that the world may take. Default 1 GiB. */
  memoryLimit?: number;
}

export function putWorldDef({ minY, height, rules, memoryLimit }: WorldOptions): number {
  abi.vxs_default_world_def(input);
  putRules(input + C.WORLD_DEF_RULES, defaultRules, rules);
  if (memoryLimit !== undefined) {
    putWord(
      input + C.WORLD_DEF_MEMORY_LIMIT,
      integer(memoryLimit, 'memoryLimit', 0, Number.MAX_SAFE_INTEGER),
    );
    putWord(input + C.WORLD_DEF_MEMORY_LIMIT + 4, memoryLimit / 2 ** 32);
  }
  if (minY !== undefined) putWord(input + C.WORLD_DEF_MIN_Y, coordinate(minY, 'minY'));
  if (height !== undefined) putWord(input + C.WORLD_DEF_HEIGHT, coordinate(height, 'height'));
  return input;
}

const bodyNames = ['position', 'velocity', 'onGround', 'yaw', 'id', ...ownValueNames];
const playerNames = [...bodyNames, 'mode'];
const creatureNames = [...bodyNames, 'width', 'height', 'locomotion', 'pose', 'pushable', 'solid', 'owner'];
const platformNames = [
  'position',
  'size',
  'block',
  'velocity',
  'route',
  'cells',
  'yaw',
  'turnRate',
  'stopsAtBlocks',
  'id',
  ...ownValueNames.filter((name) => name !== 'rules'),
];

const wantedId = (id?: number): number => (id === undefined ? 0 : integer(id, 'id', 1, 2 ** 32 - 2));

/** The fields that a player's and a creature's definition both start with. */
function putBodyDef(body: PlayerOptions): number {
  const { position, velocity = zero, yaw = 0, id, onGround } = body;
  putVec(input + C.PLAYER_DEF_VELOCITY, velocity, 'velocity');
  putNumber(input + C.PLAYER_DEF_YAW, yaw, 'yaw');
  putWord(input + C.PLAYER_DEF_ID, wantedId(id));
  u8[input + C.PLAYER_DEF_ON_GROUND] = onGround === undefined ? 0 : flag(onGround, 'onGround');
  u8[input + C.PLAYER_DEF_IN_AIR] = Number(onGround === false);
  putVec(input + C.PLAYER_DEF_POSITION, position, 'position');
  putOwnValues(input + C.PLAYER_DEF_OWN, body);
  return input;
}

export function putPlayerDef(player: PlayerOptions): number {
  const { mode = 'walk' } = options(player, 'A player', playerNames);
  putWord(input + C.PLAYER_DEF_MODE, choice(mode, 'mode', modes));
  return putBodyDef(player);
}

export function putCreatureDef(creature: CreatureOptions): number {
  const {
    width,
    height,
    locomotion = 'walker',
    pose = 'standing',
    pushable = true,
    solid = false,
  } = options(creature, 'A creature', creatureNames);
  putWord(input + C.CREATURE_DEF_LOCOMOTION, choice(locomotion, 'locomotion', locomotions));
  putWord(input + C.CREATURE_DEF_POSE, choice(pose, 'pose', poses));
  if (locomotion === 'projectile' && pose === 'lying') refuse("A projectile's pose", 'standing', pose);
  putNumber(input + C.CREATURE_DEF_WIDTH, width, 'width');
  putNumber(input + C.CREATURE_DEF_HEIGHT, height, 'height');
  u8[input + C.CREATURE_DEF_UNPUSHABLE] = 1 - flag(pushable, 'pushable');
  u8[input + C.CREATURE_DEF_SOLID] = flag(solid, 'solid');
  if (locomotion === 'projectile' && solid) refuse("A projectile's solid", 'false', solid);
  return putBodyDef(creature);
}

/** After a platform's definition, if there is one. Gives 0 for no route. */
export function putRoute(route: Route | null, delay = 0): number {
  if (route === null) return 0;
  const { points, speed, wait = 0 } = options(route, 'route', ['points', 'speed', 'wait']);
  if (!Array.isArray(points) || !points.length || points.length > limits.maxRoutePoints) {
    refuse('route.points', `an array of 1 to ${limits.maxRoutePoints} positions`, points);
  }
  const address = input + C.SIZEOF_PLATFORM_DEF;
  const first = address + C.SIZEOF_ROUTE;
  for (const [i, point] of points.entries()) putVec(first + VEC * i, point, `route.points[${i}]`);
  putWord(address + C.ROUTE_NEXT, 0);
  putNumber(address + C.ROUTE_DELAY, delay, 'route.delay');
  putWord(address + C.ROUTE_COUNT, points.length);
  putWord(address + C.ROUTE_POINTS, first);
  putNumber(address + C.ROUTE_SPEED, speed, 'route.speed');
  putNumber(address + C.ROUTE_WAIT, wait, 'route.wait');
  return address;
}

function putPlatformDef(platform: PlatformOptions): number {
  const {
    position,
    size,
    block = 0,
    velocity = zero,
    route = null,
    cells = null,
    yaw = 0,
    turnRate = 0,
    stopsAtBlocks = cells !== null,
    id,
  } = options(platform, 'A platform', platformNames);
  object(size, 'size', '{x, y, z}');
  for (const axis of ['x', 'y', 'z'] as const)
    inRange(size[axis], `size.${axis}`, cells === null ? sideRange : hullRange);
  putWord(input + C.PLATFORM_DEF_CELLS, 0);
  putNumber(input + C.PLATFORM_DEF_YAW, yaw, 'yaw');
  putNumber(input + C.PLATFORM_DEF_TURN_RATE, turnRate, 'turnRate');
  putWord(input + C.PLATFORM_DEF_STOPS, flag(stopsAtBlocks, 'stopsAtBlocks') ? STOPS_ALWAYS : STOPS_NEVER);
  putWord(input + C.PLATFORM_DEF_ID, wantedId(id));
  putVec(input + C.PLATFORM_DEF_POSITION, position, 'position');
  putVec(input + C.PLATFORM_DEF_VELOCITY, velocity, 'velocity');
  putVec(input + C.PLATFORM_DEF_SIZE, size, 'size');
  putWord(input + C.PLATFORM_DEF_BLOCK, integer(block, 'block', 0, limits.maxBlockTypes));
  putWord(input + C.PLATFORM_DEF_ROUTE, putRoute(route));
  putOwnValues(input + C.PLATFORM_DEF_OWN, platform);
  return input;
}

/** They may be too many for the input. */
export function withCells<Result>(
  cells: ArrayLike<number>,
  size: Vec3,
  use: (address: number) => Result,
): Result {
  const count = size.x * size.y * size.z;
  if (typeof cells !== 'object' || cells?.length !== count)
    refuse('cells', `an array of ${count} block ids, one for each cell of its size`, cells);
  return withBuffer(2 * count, 'cells', (address) => {
    const ids = new Uint16Array(u8.buffer, address, count);
    for (let i = 0; i < count; i++) {
      ids[i] = typeof cells[i] === 'number' ? cells[i] : 0;
      if (ids[i] !== cells[i]) integer(cells[i], `cells[${i}]`, 0, limits.maxBlockTypes);
    }
    return use(address);
  });
}

export function withPlatformDef<Result>(platform: PlatformOptions, use: (def: number) => Result): Result {
  const def = putPlatformDef(platform);
  const { cells = null, size } = platform;
  if (cells === null) return use(def);
  return withCells(cells, size, (address) => {
    putWord(def + C.PLATFORM_DEF_CELLS, address);
    return use(def);
  });
}

/** The options of worlds, blocks and bodies, as the definition structures of voxstep.h. */
import { choice, coordinate, flag, integer, options, refuse } from './arguments.js';
import { limits, type Rules } from './constants.generated.js';
import { abi, input, readText, u32, u8 } from './memory.js';
import {
  BOX,
  getFlag,
  getNumber,
  getWord,
  locomotions,
  modes,
  poses,
  putNumber,
  putRules,
  putVec,
  RULES,
  VEC,
  zero,
} from './structs.js';
import type { BlockDefinition, BlockOptions, CreatureOptions, PlayerOptions } from './types.js';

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
  putRules(input, rules);
  const words = (input + RULES) >> 2;
  if (memoryLimit !== undefined) {
    u32[words] = integer(memoryLimit, 'memoryLimit', 0, Number.MAX_SAFE_INTEGER);
    u32[words + 1] = memoryLimit / 2 ** 32;
  }
  if (minY !== undefined) u32[words + 2] = coordinate(minY, 'minY');
  if (height !== undefined) u32[words + 3] = coordinate(height, 'height');
  return input;
}

const blockNumbers = ['liquidFactor', 'slowdown', 'surfaceSpeed', 'surfaceJump', 'slipperiness'] as const;
const blockFlags = ['liquid', 'ignites', 'climbable'] as const;
const NAME = 40;
const BOXES = 44;
const BOX_COUNT = 48;
const FLAGS = 52;

function putName(address: number, name: string): number {
  const valid = typeof name === 'string' && !name.includes('\0');
  const encoded = valid ? new TextEncoder().encode(`${name}\0`) : undefined;
  if (!encoded || encoded.length > limits.maxNameBytes + 1) {
    refuse('name', `text of at most ${limits.maxNameBytes} bytes, without NUL`, name);
  }
  u8.set(encoded, address);
  return address;
}

function putBoxes(address: number, boxes: BlockDefinition['boxes']): number {
  if (!Array.isArray(boxes) || boxes.length > limits.maxBlockBoxes) {
    refuse('boxes', `an array of at most ${limits.maxBlockBoxes}`, boxes);
  }
  for (const [i, box] of boxes.entries()) {
    if (box?.length !== 6) refuse(`boxes[${i}]`, '[minX, minY, minZ, maxX, maxY, maxZ]', box);
    for (let k = 0; k < 6; k++) putNumber(address + BOX * i + 8 * k, box[k], `boxes[${i}][${k}]`);
  }
  return address;
}

export function putBlockDef(block: BlockOptions): number {
  const { name, boxes } = options(block, 'A block', ['name', 'boxes', ...blockFlags, ...blockNumbers]);
  abi.vxs_default_block_def(input);
  blockNumbers.forEach((key, i) => {
    if (block[key] !== undefined) putNumber(input + 8 * i, block[key], key);
  });
  blockFlags.forEach((key, i) => {
    if (block[key] !== undefined) u8[input + FLAGS + i] = flag(block[key], key);
  });
  if (name !== undefined) u32[(input + NAME) >> 2] = putName(input + 64, name);
  if (boxes !== undefined) {
    u32[(input + BOXES) >> 2] = putBoxes(input + 512, boxes);
    u32[(input + BOX_COUNT) >> 2] = boxes.length;
  }
  return input;
}

export function getBlockDef(address: number): BlockDefinition {
  const boxes = Array.from({ length: getWord(address + BOX_COUNT) }, (_, i) =>
    Object.freeze([0, 1, 2, 3, 4, 5].map((k) => getNumber(getWord(address + BOXES) + BOX * i + 8 * k))),
  );
  return Object.freeze({
    name: readText(getWord(address + NAME)),
    boxes: Object.freeze(boxes),
    ...Object.fromEntries(blockFlags.map((key, i) => [key, getFlag(address + FLAGS + i)])),
    ...Object.fromEntries(blockNumbers.map((key, i) => [key, getNumber(address + 8 * i)])),
  }) as BlockDefinition;
}

const bodyNames = ['position', 'velocity', 'onGround', 'yaw', 'id'];
const playerNames = [...bodyNames, 'mode'];
const creatureNames = [...bodyNames, 'width', 'height', 'locomotion', 'pose', 'pushable'];

/** The fields that both kinds of definition start with. */
function putBodyDef({ position, velocity = zero, yaw = 0, id, onGround = false }: PlayerOptions): number {
  putVec(input + VEC, velocity, 'velocity');
  putNumber(input + 48, yaw, 'yaw');
  u32[(input + 56) >> 2] = id === undefined ? 0 : integer(id, 'id', 1, 2 ** 32 - 2);
  u8[input + 60] = flag(onGround, 'onGround');
  return putVec(input, position, 'position');
}

export function putPlayerDef(player: PlayerOptions): number {
  const { mode = 'walk' } = options(player, 'A player', playerNames);
  u32[(input + 64) >> 2] = choice(mode, 'mode', modes);
  return putBodyDef(player);
}

export function putCreatureDef(creature: CreatureOptions): number {
  const {
    width,
    height,
    locomotion = 'walker',
    pose = 'standing',
    pushable = true,
  } = options(creature, 'A creature', creatureNames);
  u32[(input + 64) >> 2] = choice(locomotion, 'locomotion', locomotions);
  u32[(input + 68) >> 2] = choice(pose, 'pose', poses);
  putNumber(input + 72, width, 'width');
  putNumber(input + 80, height, 'height');
  u8[input + 88] = 1 - flag(pushable, 'pushable');
  return putBodyDef(creature);
}

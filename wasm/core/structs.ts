/** The small structures of voxstep.h, to and from memory. A `put` gives back the address it was given. */
import { coordinate, number, object, options, refuse } from './arguments.js';
import { defaultRules, type RuleName, ruleRanges, type Rules } from './constants.generated.js';
import { abi, f64, u32, u8 } from './memory.js';
import type { Box, Surface, Vec3 } from './types.js';

export const VEC = 24;
export const BOX = 48;
export const CELL = 12;
export const RULES = 320;

export const zero: Vec3 = Object.freeze({ x: 0, y: 0, z: 0 });
export const modes = ['walk', 'mayFly', 'noClip'] as const;
export const locomotions = ['walker', 'swimmer', 'hoverer', 'flyer'] as const;
export const poses = ['standing', 'lying'] as const;

const ruleNames = Object.keys(defaultRules) as RuleName[];

export const getNumber = (address: number): number => f64[address >> 3];
export const getWord = (address: number): number => u32[address >> 2];
export const getFlag = (address: number): boolean => u8[address] !== 0;

export function putNumber(address: number, value: unknown, name: string, part?: string): void {
  f64[address >> 3] = number(value, name, part);
}

export function putVec(address: number, vector: Vec3, name: string): number {
  const { x, y, z } = object(vector, name, '{x, y, z}');
  putNumber(address, x, name, '.x');
  putNumber(address + 8, y, name, '.y');
  putNumber(address + 16, z, name, '.z');
  return address;
}

export function getVec(address: number): Vec3 {
  return Object.freeze({ x: getNumber(address), y: getNumber(address + 8), z: getNumber(address + 16) });
}

export function putCell(address: number, cell: Vec3, name: string): number {
  const { x, y, z } = object(cell, name, '{x, y, z}');
  u32[address >> 2] = coordinate(x, name, '.x');
  u32[(address >> 2) + 1] = coordinate(y, name, '.y');
  u32[(address >> 2) + 2] = coordinate(z, name, '.z');
  return address;
}

export function getCell(address: number): Vec3 {
  return { x: getWord(address) | 0, y: getWord(address + 4) | 0, z: getWord(address + 8) | 0 };
}

export function putBox(address: number, box: Box): number {
  const { min, max } = object(box, 'box', '{min, max}');
  putVec(address + VEC, max, 'box.max');
  return putVec(address, min, 'box.min');
}

export function getBox(address: number): Box {
  return { min: getVec(address), max: getVec(address + VEC) };
}

export function getSurface(address: number): Surface {
  return { speed: getNumber(address), jump: getNumber(address + 8), slipperiness: getNumber(address + 16) };
}

export function putRules(address: number, changes: Partial<Rules> = {}, base = defaultRules): number {
  options(changes, 'rules', ruleNames);
  ruleNames.forEach((name, i) => {
    putNumber(address + 8 * i, changes[name] === undefined ? base[name] : changes[name], 'rules.', name);
  });
  const bad = ruleNames[abi.vxs_first_bad_rule(address)];
  if (bad) refuse(`rules.${bad}`, `from ${ruleRanges[bad].min} to ${ruleRanges[bad].max}`, changes[bad]);
  return address;
}

export function getRules(address: number): Rules {
  return Object.freeze(
    Object.fromEntries(ruleNames.map((name, i) => [name, getNumber(address + 8 * i)])),
  ) as Rules;
}

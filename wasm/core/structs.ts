/** The small structures of voxstep.h, to and from memory. A `put` gives back the address it was given. */
import { coordinate, number, object } from './arguments.js';
import * as C from './constants.generated.js';
import { f64, u32, u8 } from './memory.js';
import type { Box, Surface, Vec3 } from './types.js';

export const VEC = C.SIZEOF_VEC3;
export const BOX = C.SIZEOF_BOX;
export const CELL = C.SIZEOF_CELL;

export const zero: Vec3 = Object.freeze({ x: 0, y: 0, z: 0 });
export const modes = ['walk', 'mayFly', 'noClip'] as const;
export const locomotions = ['walker', 'swimmer', 'hoverer', 'flyer', 'projectile', 'cart'] as const;
export const poses = ['standing', 'lying'] as const;

export const getNumber = (address: number): number => f64[address >> 3];
export const getWord = (address: number): number => u32[address >> 2];
export const getFlag = (address: number): boolean => u8[address] !== 0;

export function putWord(address: number, value: number): void {
  u32[address >> 2] = value;
}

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

function cellCoordinate(value: number, name: string, part: string): number {
  if (Number.isInteger(value) || !Number.isFinite(value)) return coordinate(value, name, part);
  throw new RangeError(
    `${name + part} must be an integer, not ${value}. Physics.blockContaining gives the cell that holds a point`,
  );
}

export function putCell(address: number, cell: Vec3, name: string): number {
  const { x, y, z } = object(cell, name, '{x, y, z}');
  putWord(address + C.CELL_X, cellCoordinate(x, name, '.x'));
  putWord(address + C.CELL_Y, cellCoordinate(y, name, '.y'));
  putWord(address + C.CELL_Z, cellCoordinate(z, name, '.z'));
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
  return {
    speed: getNumber(address + C.SURFACE_SPEED),
    jump: getNumber(address + C.SURFACE_JUMP),
    slipperiness: getNumber(address + C.SURFACE_SLIPPERINESS),
  };
}

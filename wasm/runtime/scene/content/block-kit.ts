// What the tables of built-in blocks are written with.
import type { BlockBox, BlockOptions } from '../../../core/index.js';
import type { BlockLook, TextureName } from '../looks.js';

/** Without its `look`, it is what `world.defineBlock` takes. */
export interface BuiltInBlock extends Omit<BlockOptions, 'name' | 'togglesTo'> {
  readonly look: BlockLook;
}

export type Blocks = Record<string, BuiltInBlock>;

/** Clockwise from yaw 0. A joined block's name ends in the first letters of the sides it reaches. */
export const sides = [
  { name: 'north', dx: 0, dz: -1 },
  { name: 'east', dx: 1, dz: 0 },
  { name: 'south', dx: 0, dz: 1 },
  { name: 'west', dx: -1, dz: 0 },
] as const;

/** Turns a box that is given for the north side by quarters. */
export function turned(box: BlockBox, quarters: number): BlockBox {
  const [x0, y0, z0, x1, y1, z1] = box;
  return quarters ? turned([1 - z1, y0, x0, 1 - z0, y1, x1], quarters - 1) : box;
}

/** A fence's boxes rise to 1.5 m, to stop jumps. Rays and projectiles meet only what is drawn. */
export function withHitBoxes(boxes: readonly BlockBox[]): Pick<BlockOptions, 'boxes' | 'hitBoxes'> {
  if (boxes.every((box) => box[4] <= 1)) return { boxes };
  return { boxes, hitBoxes: boxes.map(([x0, y0, z0, x1, y1, z1]) => [x0, y0, z0, x1, Math.min(y1, 1), z1]) };
}

export const upTo = (height: number): BlockBox[] => [[0, 0, 0, 1, height, 1]];
export const cube = (texture: TextureName, more: Partial<BlockLook> = {}): BuiltInBlock => ({
  look: { texture, ...more },
});
export const low = (block: BuiltInBlock, height: number): BuiltInBlock => ({ ...block, boxes: upTo(height) });
export const plant = (texture: TextureName): BuiltInBlock => ({ boxes: [], look: { texture } });

export function facing<Block>(name: string, make: (quarters: number) => Block): Record<string, Block> {
  return Object.fromEntries(sides.map((side, quarters) => [`${name}_${side.name}`, make(quarters)]));
}

/** Any block's name may end in this, for that block turned by so many degrees. */
export const turnSuffix = /@(90|180|270)$/;

import type { BlockBox, BlockDefinition } from '../../../wasm/core/index.js';
import {
  lookBlends,
  lookShapes,
  lookWalls,
  textureNames,
  type BlockLook,
  type TextureName,
} from '../../../wasm/runtime/scene/looks.js';
import { checkOptions, choice, parseColor } from '../checks.js';
import type { TileSet } from '../textures/tile-set.js';
import { Trait } from './quads.js';

/** A built-in texture, or a key of the `textures` option. */
type AnyTexture = TextureName | (string & {});

/** A `BlockLook` that may also name textures of your own. */
export interface CustomLook extends Omit<BlockLook, 'texture' | 'top' | 'bottom'> {
  /** Default: the one that the block would have without a look. */
  readonly texture?: AnyTexture;
  readonly top?: AnyTexture;
  readonly bottom?: AnyTexture;
}

/** Looks by block name. A block without one gets a look from its name and properties. */
export type BlockLooks = Readonly<Record<string, CustomLook>> | ((name: string) => CustomLook | undefined);

/** A block that `fills` its cell darkens the corners next to it. One that `casts` throws a shadow. */
export const Light = { fills: 64, casts: 128 } as const;

/** A look with its defaults filled in, in the form that the mesher reads. Faces go −x, +x, −y, +y, −z, +z. */
export interface BlockStyle {
  readonly shape: NonNullable<BlockLook['shape']>;
  readonly boxes: readonly BlockBox[];
  readonly textures: readonly string[];
  readonly layers: readonly number[];
  readonly tint: number | undefined;
  readonly wall: BlockLook['wall'];
  readonly rail?: BlockDefinition['rail'];
  readonly translucent: boolean;
  readonly glows: boolean;
  /** The bits of `Trait` that its vertices get. */
  readonly traits: number;
  /** Fills its cell. */
  readonly cube: boolean;
  /** A bit for each face of the cell that it hides completely, and those of `Light`. */
  readonly light: number;
  /** Its top may be turned and lit differently from cell to cell, which hides the repeat. */
  readonly natural: boolean;
  readonly sways: boolean;
  /** Metres a second along x, y and z, if it carries bodies. */
  readonly flow: readonly number[] | undefined;
  /** The layer of the bubbles in a liquid that flows up or down. */
  readonly bubbles: number | undefined;
}

const naturalTextures = ['grass', 'dirt', 'path', 'sand', 'gravel', 'snow', 'leaves'];
const swayingTextures = /^(tallGrass|wheat|sapling)$|Flower$/;
const glowingTextures = ['lava', 'lamp', 'torch'];
const wateryTextures = ['water', 'current'];
const allFaces = 0b111111;
const topAndBottom = 0b001100;
const unitCube = [0, 0, 0, 1, 1, 1];

const namedLooks = new Map<string, BlockLook>([
  ...textureNames.map((texture): [string, BlockLook] => [texture, { texture }]),
  ['grass', { texture: 'grassSide', top: 'grass', bottom: 'dirt' }],
  ['path', { texture: 'pathSide', top: 'path', bottom: 'dirt' }],
  ['log', { texture: 'log', top: 'logTop', bottom: 'logTop' }],
  ['hay', { texture: 'hay', top: 'hayTop', bottom: 'hayTop' }],
  ['belt', { texture: 'beltSide', top: 'belt' }],
  ['fence', { texture: 'planks', shape: 'fence' }],
]);

const flowOf = ({ flow: { x, y, z } }: BlockDefinition): BlockStyle['flow'] =>
  x || y || z ? [x, y, z] : undefined;

function defaultLook(block: BlockDefinition, tiles: TileSet): CustomLook {
  const named = namedLooks.get(block.name);
  if (named) return named;
  if (tiles.own.has(block.name)) return { texture: block.name };
  if (block.rail) return { texture: 'rail' };
  if (block.liquid) return { texture: block.ignites ? 'lava' : flowOf(block) ? 'current' : 'water' };
  if (block.climbable) return { texture: 'ladder' };
  if (block.boxes.length === 0) return { texture: block.slowdown < 1 ? 'cobweb' : 'tallGrass' };
  if (flowOf(block)) return { texture: 'beltSide', top: 'belt' };
  if (block.bounce > 0) return { texture: 'slime' };
  if (block.trigger) return { texture: 'pad' };
  return { texture: block.slipperiness > 0.9 ? 'ice' : 'smoothStone' };
}

function defaultShape(block: BlockDefinition, boxes: readonly BlockBox[]): BlockStyle['shape'] {
  if (block.liquid) return 'liquid';
  if (boxes.length > 0) return 'boxes';
  return block.climbable || block.rail ? 'flat' : 'cross';
}

function coveredFaces(boxes: readonly BlockBox[]): number {
  let faces = 0;
  for (const box of boxes) {
    const spans = (axis: number): boolean => box[axis % 3] <= 0 && box[(axis % 3) + 3] >= 1;
    for (let axis = 0; axis < 3; axis++) {
      if (!spans(axis + 1) || !spans(axis + 2)) continue;
      if (box[axis] <= 0) faces |= 1 << (axis * 2);
      if (box[axis + 3] >= 1) faces |= 2 << (axis * 2);
    }
  }
  return faces;
}

function checkBoxes(what: string, boxes: readonly BlockBox[]): readonly BlockBox[] {
  const good = (box: BlockBox): boolean => box?.length === 6 && box.every((side) => side >= -1 && side <= 2);
  if (Array.isArray(boxes) && boxes.every(good)) return boxes;
  throw new RangeError(`${what} must be a list of [minX, minY, minZ, maxX, maxY, maxZ], each from -1 to 2`);
}

export function lookOf(looks: BlockLooks, name: string): CustomLook | undefined {
  if (typeof looks === 'function') return looks(name);
  return Object.hasOwn(looks, name) ? looks[name] : undefined;
}

export function styleOf(
  block: BlockDefinition,
  tiles: TileSet,
  look = defaultLook(block, tiles),
): BlockStyle {
  const what = `the look of block "${block.name}"`;
  const oneOf = <Name extends string>(field: string, value: unknown, names: readonly Name[]): Name =>
    names[choice(value, `${field} in ${what}`, names)];
  checkOptions(look, what, ['texture', 'top', 'bottom', 'tint', 'shape', 'boxes', 'wall', 'blend', 'glows']);
  if (look.texture === undefined) {
    const usual = defaultLook(block, tiles);
    look = { ...usual, ...look, texture: usual.texture };
  }
  const side = oneOf('texture', look.texture, tiles.names);
  const top = oneOf('top', look.top ?? side, tiles.names);
  const bottom = oneOf('bottom', look.bottom ?? side, tiles.names);
  const textures = [side, side, bottom, top, side, side];
  const tint = look.tint === undefined ? undefined : parseColor(look.tint, `tint in ${what}`);
  const given = checkBoxes(`boxes in ${what}`, look.boxes ?? block.boxes);
  const shape = oneOf('shape', look.shape ?? defaultShape(block, given), lookShapes);
  const boxes = given.length > 0 ? given : [unitCube];
  const blend = oneOf(
    'blend',
    look.blend ?? (wateryTextures.includes(side) ? 'translucent' : 'opaque'),
    lookBlends,
  );
  const glows = look.glows ?? glowingTextures.includes(side);

  const hides =
    shape === 'boxes' && blend === 'opaque' && !textures.some((name) => tiles.tile(name).hasHoles);
  const covered = hides ? coveredFaces(boxes) : 0;
  const shading = (covered === allFaces ? Light.fills : 0) | (covered & topAndBottom ? Light.casts : 0);
  // A sheet would shadow itself, and a lamp would shut in the light that is put inside it.
  const castsShadow = (shape === 'boxes' || shape === 'fence') && !glows;
  return {
    shape,
    boxes,
    textures,
    layers: textures.map((name) => tiles.layerOf(name, tint !== undefined)),
    tint,
    wall: look.wall && oneOf('wall', look.wall, lookWalls),
    rail: block.rail,
    translucent: blend === 'translucent',
    glows,
    traits:
      (tint === undefined ? 0 : Trait.tinted) |
      (glows ? Trait.glows : 0) |
      (castsShadow ? Trait.castsShadow : 0),
    cube: shape === 'boxes' && boxes.length === 1 && unitCube.every((value, i) => boxes[0][i] === value),
    light: covered | (glows ? 0 : shading),
    natural: naturalTextures.includes(top) && !tiles.own.has(top),
    sways: swayingTextures.test(side),
    flow: flowOf(block),
    bubbles: shape === 'liquid' && block.flow.y ? tiles.layerOf('bubbles', false) : undefined,
  };
}

/** Air, and the cells of a missing chunk. */
export const airStyle: BlockStyle = {
  shape: 'none',
  boxes: [],
  textures: [],
  layers: [],
  tint: undefined,
  wall: undefined,
  rail: undefined,
  translucent: false,
  glows: false,
  traits: 0,
  cube: false,
  light: 0,
  natural: false,
  sways: false,
  flow: undefined,
  bubbles: undefined,
};

/** Block types, to and from the module. */
import { choice, options, refuse } from './arguments.js';
import * as C from './constants.generated.js';
import { blockFields, limits, railShapes } from './constants.generated.js';
import { getFields, putFields } from './fields.js';
import { abi, check, input, output, readText, u8 } from './memory.js';
import { BOX, getNumber, getWord, putNumber, putWord } from './structs.js';
import type { BlockBox, BlockDefinition, BlockOptions } from './types.js';

const names = ['name', 'boxes', 'hitBoxes', ...Object.keys(blockFields)];

function putName(address: number, name: string): number {
  const valid = typeof name === 'string' && !name.includes('\0');
  const encoded = valid ? new TextEncoder().encode(`${name}\0`) : undefined;
  if (!encoded || encoded.length > limits.maxNameBytes + 1) {
    refuse('name', `text of at most ${limits.maxNameBytes} bytes, without NUL`, name);
  }
  u8.set(encoded, address);
  return address;
}

function putBoxes(address: number, boxes: readonly BlockBox[], name: string): number {
  if (!Array.isArray(boxes) || boxes.length > limits.maxBlockBoxes) {
    refuse(name, `an array of at most ${limits.maxBlockBoxes}`, boxes);
  }
  for (const [i, box] of boxes.entries()) {
    if (box?.length !== 6) refuse(`${name}[${i}]`, '[minX, minY, minZ, maxX, maxY, maxZ]', box);
    for (let k = 0; k < 6; k++) putNumber(address + BOX * i + 8 * k, box[k], `${name}[${i}][${k}]`);
  }
  return address;
}

const impassable = blockFields.pathCost.max;

/** A `togglesTo` that is a name is left for the caller: it becomes the last id, which no type has yet. */
export function defineBlock(world: number, block: BlockOptions): number {
  const { name, boxes, hitBoxes, togglesTo, pathCost, rail = 'none' } = options(block, 'A block', names);
  if (pathCost !== undefined && !(pathCost > 0)) refuse('pathCost', 'above 0', pathCost);
  abi.vxs_default_block_def(input);
  putFields(input, blockFields, {
    ...block,
    rail: choice(rail, 'rail', railShapes),
    togglesTo: typeof togglesTo === 'string' ? limits.maxBlockTypes : togglesTo,
    pathCost: typeof pathCost === 'number' ? Math.min(pathCost, impassable) : pathCost,
  });
  const text = input + C.SIZEOF_BLOCK_DEF;
  const room = text + limits.maxNameBytes + 1;
  if (name !== undefined) putWord(input + C.BLOCK_DEF_NAME, putName(text, name));
  if (boxes !== undefined) {
    putWord(input + C.BLOCK_DEF_BOXES, putBoxes(room, boxes, 'boxes'));
    putWord(input + C.BLOCK_DEF_BOX_COUNT, boxes.length);
  }
  if (hitBoxes !== undefined) {
    putWord(input + C.BLOCK_DEF_HIT_BOXES, putBoxes(room + BOX * limits.maxBlockBoxes, hitBoxes, 'hitBoxes'));
    putWord(input + C.BLOCK_DEF_HIT_BOX_COUNT, hitBoxes.length);
  }
  check(abi.vxs_define_block(world, input, output), 'defineBlock');
  return getWord(output);
}

const getBoxes = (first: number, length: number): readonly BlockBox[] =>
  Object.freeze(
    Array.from({ length }, (_, i) =>
      Object.freeze([0, 1, 2, 3, 4, 5].map((k) => getNumber(first + BOX * i + 8 * k))),
    ),
  );

export function readBlock(world: number, id: number): BlockDefinition {
  check(abi.vxs_get_block_def(world, id, output), 'blocks');
  const hitBoxCount = getWord(output + C.BLOCK_DEF_HIT_BOX_COUNT) | 0;
  const { togglesTo, pathCost, rail, ...properties } = getFields(output, blockFields);
  const cost = pathCost || (properties.ignites ? impassable : 1);
  return Object.freeze({
    name: readText(getWord(output + C.BLOCK_DEF_NAME)),
    boxes: getBoxes(getWord(output + C.BLOCK_DEF_BOXES), getWord(output + C.BLOCK_DEF_BOX_COUNT)),
    ...(hitBoxCount >= 0 && { hitBoxes: getBoxes(getWord(output + C.BLOCK_DEF_HIT_BOXES), hitBoxCount) }),
    ...(togglesTo >= 0 && { togglesTo }),
    ...(rail > 0 && { rail: railShapes[rail] }),
    ...properties,
    pathCost: cost < impassable ? cost : Infinity,
  });
}

// A ship that docks turned needs its stairs and doors to face another way. Built-in blocks have their facing in their
// name. Any other block gets a suffix, as in `slope@90`.
import { sides, turned, turnSuffix } from '../content/block-kit.js';
import { builtInBlocks } from '../content/blocks.js';
import { joinedName, joinsOf } from '../content/fences.js';
import { toPoint, type Point } from '../format/geometry.js';
import type { SceneBlock } from '../format/types.js';

function split(name: string): [base: string, quarters: number] {
  return [name.replace(turnSuffix, ''), Number(turnSuffix.exec(name)?.[1] ?? 0) / 90];
}

function withSuffix(name: string, quarters: number): string {
  const [base, before] = split(name);
  return (before + quarters) & 3 ? `${base}@${90 * ((before + quarters) & 3)}` : base;
}

const turnedFlow = ([x, y, z]: Point, quarters: number): Point =>
  quarters ? turnedFlow([0 - z, y, x], quarters - 1) : [x, y, z];

function turnedBlock(block: SceneBlock, quarters: number): SceneBlock {
  const { flow, togglesTo } = block;
  return {
    ...block,
    boxes: block.boxes?.map((box) => turned(box, quarters)),
    hitBoxes: block.hitBoxes?.map((box) => turned(box, quarters)),
    flow: flow && turnedFlow('x' in flow ? toPoint(flow) : flow, quarters),
    togglesTo: togglesTo && withSuffix(togglesTo, quarters),
  };
}

/** Blocks by name, also those with a suffix. */
export class BlocksByName extends Map<string | undefined, SceneBlock> {
  override get(name: string | undefined): SceneBlock | undefined {
    const known = super.get(name);
    if (known || name === undefined) return known;
    const [base, quarters] = split(name);
    const block = super.get(base);
    return block && turnedBlock(block, quarters);
  }
}

function turnedBuiltIn(name: string, quarters: number): string {
  const { family, mask = 0 } = joinsOf(name) ?? {};
  if (family) return joinedName(family, ((mask << quarters) | (mask >> (4 - quarters))) & 15);
  const facing = name.replace(
    /north|east|south|west/g,
    (word) => sides[(sides.findIndex((side) => side.name === word) + quarters) & 3].name,
  );
  // The two ends of a rail are named in one order only.
  return Object.hasOwn(builtInBlocks, facing) ? facing : facing.replace(/_([a-z]+)_([a-z]+)$/, '_$2_$1');
}

/** The name of a block after 0 to 3 quarter turns from north to east. `own` are the scene's blocks. */
export function turnedName(name: string, quarters: number, blocks: BlocksByName, own: object = {}): string {
  if (Object.hasOwn(builtInBlocks, name) && !Object.hasOwn(own, name)) return turnedBuiltIn(name, quarters);
  const block = blocks.get(split(name)[0]);
  const shapeOf = (each?: SceneBlock): string =>
    JSON.stringify([each?.boxes?.map(String).sort(), each?.flow]);
  const isRound = !block?.togglesTo && shapeOf(block) === shapeOf(block && turnedBlock(block, 1));
  return isRound ? name : withSuffix(name, quarters);
}

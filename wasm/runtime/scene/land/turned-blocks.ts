// A ship that docks turned needs its stairs and doors to face another way. Built-in blocks have their facing in their
// name. Any other block gets a suffix, as in `slope@90`.
import type { BlockBox } from '../../../core/index.js';
import { sides, turned, turnSuffix } from '../content/block-kit.js';
import { builtInBlocks, joiningFamilies } from '../content/blocks.js';
import { joinedName } from '../content/first-blocks.js';
import type { SceneBlock } from '../format/types.js';

function split(name: string): [base: string, quarters: number] {
  return [name.replace(turnSuffix, ''), Number(turnSuffix.exec(name)?.[1] ?? 0) / 90];
}

const join = (base: string, quarters: number): string =>
  quarters & 3 ? `${base}@${90 * (quarters & 3)}` : base;

function turnedBlock(block: SceneBlock, quarters: number): SceneBlock {
  const turnAll = (boxes?: readonly BlockBox[]): BlockBox[] | undefined =>
    boxes?.map((box) => turned(box, quarters));
  const { flow, togglesTo } = block;
  const [x, y, z] = flow && 'x' in flow ? [flow.x, flow.y, flow.z] : (flow ?? [0, 0, 0]);
  const [east, south] = [
    [x, z],
    [0 - z, x],
    [0 - x, 0 - z],
    [z, 0 - x],
  ][quarters & 3];
  return {
    ...block,
    boxes: turnAll(block.boxes),
    hitBoxes: turnAll(block.hitBoxes),
    flow: flow && [east, y, south],
    togglesTo: togglesTo && join(split(togglesTo)[0], split(togglesTo)[1] + quarters),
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
  const family = joiningFamilies.find((each) => name.startsWith(`${each}_`));
  const mask = [...Array(16).keys()].find((each) => family && joinedName(family, each) === name);
  if (family && mask) return joinedName(family, ((mask << quarters) | (mask >> (4 - quarters))) & 15);
  const facing = name.replace(
    /north|east|south|west/g,
    (word) => sides[(sides.findIndex((side) => side.name === word) + quarters) & 3].name,
  );
  // The two ends of a rail are named in one order only.
  return Object.hasOwn(builtInBlocks, facing) ? facing : facing.replace(/_([a-z]+)_([a-z]+)$/, '_$2_$1');
}

/** The name of a block after 0 to 3 quarter turns from north to east. `own` are the scene's blocks. */
export function turnedName(name: string, quarters: number, blocks: BlocksByName, own: object = {}): string {
  const [base, before] = split(name);
  if (Object.hasOwn(builtInBlocks, name) && !Object.hasOwn(own, name)) return turnedBuiltIn(name, quarters);
  const block = blocks.get(base);
  const shapeOf = (each?: SceneBlock): string =>
    JSON.stringify([each?.boxes?.map(String).sort(), each?.flow]);
  const isRound = !block?.togglesTo && shapeOf(block) === shapeOf(block && turnedBlock(block, 1));
  return isRound ? name : join(base, before + quarters);
}

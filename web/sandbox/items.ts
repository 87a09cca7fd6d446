import { BowArrow, MoveHorizontal, MoveVertical, Route, Sailboat, ScanSearch } from 'lucide';
import { World } from '../../wasm/core/index.js';
import {
  blockFacing,
  blockFamily,
  builtInBlocks,
  creatureTypes,
  placeableBlocks,
} from '../../wasm/runtime/scene/index.js';
import type { CreatureType, Scene } from '../../wasm/runtime/scene/index.js';
import { modelIcon } from '../three/models/icon.js';
import { blockIcon } from '../three/textures/icon.js';
import { icon, inWords } from '../ui/dom.js';

const toolIcons = {
  bow: BowArrow,
  lift: MoveVertical,
  ferry: MoveHorizontal,
  ship: Sailboat,
  inspect: ScanSearch,
  send: Route,
};

/** What a slot of the hotbar holds. */
export type Item =
  | { readonly kind: 'block'; readonly name: string; readonly picture?: HTMLCanvasElement }
  | { readonly kind: 'creature'; readonly name: CreatureType }
  | { readonly kind: 'tool'; readonly name: keyof typeof toolIcons };

export const iconSize = 72;
export const toolItems = Object.keys(toolIcons).map((name) => ({ kind: 'tool', name }) as Item);
export const blockItems = placeableBlocks.map((name): Item => ({ kind: 'block', name }));
export const creatureItems = (Object.keys(creatureTypes) as CreatureType[])
  .filter((name) => creatureTypes[name].locomotion !== 'projectile')
  .map((name): Item => ({
    kind: 'creature',
    name,
  }));

/** The built-in item of that kind and name. */
export function findItem({ kind, name }: Item): Item | undefined {
  const all = [...blockItems, ...creatureItems, ...toolItems];
  return all.find((item) => item.kind === kind && item.name === name);
}

/** An imported block's name has a namespace and a state, as in `minecraft:oak_stairs[facing=east]`. */
export const labelOf = ({ name }: Item): string => inWords(name.replace(/^\w+:|\[.*/g, '') || name);

/** What a slot must hold to build more of this block. Of an imported door, gate or trapdoor that is the built-in one. */
export function placeableName({ blocks = {} }: Pick<Scene, 'blocks'>, name: string): string {
  const { half, togglesTo } = blocks[name] ?? {};
  const lower = name.replace(/_top$/, '');
  if (half) return blocks[lower] && blocks[`${lower}_top`] ? lower : 'door';
  return (togglesTo && /:.*(trapdoor|gate)/.exec(name)?.[1]) || blockFamily(name);
}

function builtInBlockIcon(name: string): HTMLCanvasElement {
  const { look, ...options } = builtInBlocks[blockFacing(name, 0)];
  // Only a world knows the defaults of a block.
  const world = new World();
  const id = world.defineBlock(options);
  const definition = world.blocks[id];
  world.dispose();
  return blockIcon(definition, look, iconSize);
}

export function pictureOf(item: Item): Element {
  if (item.kind === 'tool') return icon(toolIcons[item.name]);
  if (item.kind === 'creature') return modelIcon(creatureTypes[item.name].figure, iconSize);
  return item.picture ?? builtInBlockIcon(item.name);
}

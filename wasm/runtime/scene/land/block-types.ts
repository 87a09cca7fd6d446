// A scene's block types by name. Nothing here needs a world, so a client can know what a server runs.
import { builtInBlocks } from '../content/blocks.js';
import { firstBlocks } from '../content/first-blocks.js';
import { laterBlocks } from '../content/later-blocks.js';
import type { Scene, SceneBlock } from '../format/types.js';
import type { BlockLook } from '../looks.js';
import { BlocksByName } from './turned-blocks.js';

export type WithBlocks = Pick<Scene, 'blocks'>;

/** Those that its world has from the start, in the order of their ids. */
export function startingBlocks({ blocks = {} }: WithBlocks): Map<string, SceneBlock> {
  const all = new Map<string, SceneBlock>(Object.entries(firstBlocks));
  // Sorted, because ids are part of the hash and the order of keys in JSON means nothing.
  for (const name of Object.keys(blocks).sort()) {
    const { like, ...own } = blocks[name];
    // A scene may be older than a later block whose name it uses, so it inherits nothing from that one.
    const { hitBoxes, ...base }: SceneBlock =
      (like === undefined ? all.get(name) : builtInBlocks[like]) ?? {};
    const look = { texture: own.liquid ? 'water' : 'plain' } as const;
    all.set(name, { look, ...base, ...(hitBoxes && !own.boxes && { hitBoxes }), ...own });
  }
  return all;
}

export const allBlocks = (scene: WithBlocks): BlocksByName =>
  new BlocksByName([...Object.entries(laterBlocks), ...startingBlocks(scene)]);

/** The look of each block name of a scene. */
export function blockLooks(scene: WithBlocks = {}): (blockName: string) => BlockLook | undefined {
  const blocks = allBlocks(scene);
  return (name) => blocks.get(name)?.look;
}

/** Tells by a block's name whether the `use` action does anything to it. */
export function usableBlocks(scene: WithBlocks = {}): (blockName: string) => boolean {
  const blocks = allBlocks(scene);
  return (name) => blocks.get(name)?.togglesTo !== undefined;
}

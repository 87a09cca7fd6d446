// Fences and panes, which grow arms towards their neighbours.
import type { BlockLook } from '../looks.js';
import { sides, turned, withHitBoxes, type Blocks } from './block-kit.js';

/** `mask` has a bit for each of `sides`. */
export const joinedName = (family: string, mask: number): string =>
  mask ? `${family}_${sides.map((side, i) => ((mask >> i) & 1 ? side.name[0] : '')).join('')}` : family;

/** The reverse, for a fence or a pane. */
export function joinsOf(name = ''): { family: string; mask: number } | undefined {
  const [, family, arms = ''] = /^(fence|pane)(?:_(?=.)(n?e?s?w?))?$/.exec(name) ?? [];
  const mask = sides.reduce((bits, side, i) => bits | (Number(arms.includes(side.name[0])) << i), 0);
  return family ? { family, mask } : undefined;
}

export function withEveryArm(family: string, width: number, height: number, look: BlockLook): Blocks {
  const [near, far] = [0.5 - width / 2, 0.5 + width / 2];
  const arms = sides.map((_, quarters) => turned([near, 0, 0, far, height, near], quarters));
  const blocks: Blocks = {};
  for (let mask = 0; mask < 16; mask++) {
    const boxes = [[near, 0, near, far, height, far], ...arms.filter((_, i) => (mask >> i) & 1)];
    blocks[joinedName(family, mask)] = { ...withHitBoxes(boxes), look };
  }
  return blocks;
}

import type { BlockBox } from '../../../core/index.js';
import { cube, facing, low, sides, turned, withHitBoxes, type BuiltInBlock } from './block-kit.js';
import { bareRails, shapedRails } from './rails.js';

type LaterBlock = BuiltInBlock & { readonly togglesTo?: string; readonly half?: 'lower' | 'upper' };
type Blocks = Record<string, LaterBlock>;
type Maker = (quarters: number, open: boolean) => LaterBlock;

export const upperHalfName = (lowerHalf: string): string => `${lowerHalf}_top`;

/** `family_north` and `family_north_open`, which toggle to each other, and so for each side. */
function opening(family: string, make: Maker, rename = (name: string): string => name): Blocks {
  const blocks: Blocks = {};
  sides.forEach((side, quarters) => {
    const [shut, open] = [`${family}_${side.name}`, `${family}_${side.name}_open`].map(rename);
    blocks[shut] = { ...make(quarters, false), togglesTo: open };
    blocks[open] = { ...make(quarters, true), togglesTo: shut };
  });
  return blocks;
}

const thickness = 3 / 16;
const panel = (quarters: number): BlockBox[] => [turned([0, 0, 0, 1, 1, thickness], quarters % 4)];

const door =
  (half: 'lower' | 'upper') =>
  (quarters: number, open: boolean): LaterBlock => ({
    boxes: panel(open ? quarters + 3 : quarters),
    look: { texture: half === 'lower' ? 'door' : 'doorTop' },
    half,
  });

const trapdoor = (quarters: number, open: boolean): LaterBlock => ({
  boxes: open ? panel(quarters) : [[0, 1 - thickness, 0, 1, 1, 1]],
  look: { texture: 'trapdoor' },
});

const sixteenths = (...boxes: BlockBox[]): BlockBox[] =>
  boxes.map(([x0, y0, z0, x1, y1, z1]) => [x0 / 16, y0 / 16, z0 / 16, x1 / 16, y1 / 16, z1 / 16]);
const gatePosts = sixteenths([0, 0, 7, 2, 16, 9], [14, 0, 7, 16, 16, 9]);
const shutWings = sixteenths([2, 5, 7, 14, 8, 9], [2, 11, 7, 14, 14, 9], [6, 8, 7, 10, 11, 9]);
const openWings = [0, 14].flatMap((x) =>
  sixteenths([x, 5, 1, x + 2, 8, 7], [x, 11, 1, x + 2, 14, 7], [x, 8, 1, x + 2, 11, 3]),
);

const gate = (quarters: number, open: boolean): LaterBlock => ({
  ...withHitBoxes(open ? [] : [turned([0, 0, 0.375, 1, 1.5, 0.625], quarters)]),
  look: {
    texture: 'planks',
    tint: '#8a6238',
    shape: 'boxes',
    boxes: [...gatePosts, ...(open ? openWings : shutWings)].map((box) => turned(box, quarters)),
  },
});

const gates = opening('gate', gate);
/** Each side has a shut and an open gate. */
const gateSides = new Map<unknown, number>(Object.values(gates).map((block, i) => [block, i >> 1]));

/** Whether `block` is a gate with a post towards a fence that looks at it from `side`, an index into `sides`. */
export const gateMeetsFence = (block: object, side: number): boolean =>
  ((gateSides.get(block) ?? side) + side) % 2 === 1;

const towards = (quarters: number, speed: number): BuiltInBlock['flow'] => ({
  x: sides[quarters].dx * speed,
  y: 0,
  z: sides[quarters].dz * speed,
});

// A world defines one of these only when it is first used, so adding a block anywhere in this table changes no
// stored hash, id or replay. Once released, a block keeps its name and its physics.
export const laterBlocks: Readonly<Record<string, LaterBlock>> = {
  ...opening('door', door('lower')),
  ...opening('door', door('upper'), upperHalfName),
  ...gates,
  ...opening('trapdoor', trapdoor),
  slime: { ...cube('slime'), bounce: 0.8 },
  trampoline: { ...cube('trampoline'), bounce: 0.95, surfaceJump: 1.8 },
  ...facing('belt', (quarters) => ({ ...cube('beltSide', { top: 'belt' }), flow: towards(quarters, 3) })),
  ...facing('river', (quarters) => ({ ...cube('current'), liquid: true, flow: towards(quarters, 2.5) })),
  bubble_column: { ...cube('current'), liquid: true, flow: { x: 0, y: 6, z: 0 } },
  pad: { ...low(cube('pad', { tint: '#ecc341' }), 1 / 16), trigger: true },
  booster: bareRails.booster,
  ...shapedRails,
};

import { cube, facing, low, plant, sides, turned, upTo, type BuiltInBlock } from './block-kit.js';
import { withEveryArm } from './fences.js';
import { bareRails } from './rails.js';

const stairs = (block: BuiltInBlock) => (quarters: number) => ({
  ...block,
  boxes: [...upTo(0.5), turned([0, 0.5, 0, 1, 1, 0.5], quarters)],
});

const planks = cube('planks');
const stoneBricks = cube('stoneBricks');
const ice = { ...cube('ice'), slipperiness: 0.98 };
const wool = (tint: string): BuiltInBlock => cube('wool', { tint });

// Every scene defines all of these, in this order, and a world's hash covers its block types. So a stored replay
// keeps its hash only while this table's order and physics stay as they are. Looks are free to change.
// A new block goes into later-blocks.ts.
export const firstBlocks: Readonly<Record<string, BuiltInBlock>> = {
  grass: cube('grassSide', { top: 'grass', bottom: 'dirt' }),
  dirt: cube('dirt'),
  stone: cube('stone'),
  cobblestone: cube('cobble'),
  ore: cube('ore'),
  sand: cube('sand'),
  gravel: cube('gravel'),
  sandstone: cube('sandstone'),
  snow: cube('snowSide', { top: 'snow', bottom: 'dirt' }),
  basalt: cube('cobble', { tint: '#4a454d' }),
  planks,
  dark_planks: cube('planks', { tint: '#6b4a2f' }),
  log: cube('log', { top: 'logTop', bottom: 'logTop' }),
  birch_log: cube('log', { top: 'logTop', bottom: 'logTop', tint: '#cfcabb' }),
  leaves: cube('leaves'),
  birch_leaves: cube('leaves', { tint: '#86ad45' }),
  pine_leaves: cube('leaves', { tint: '#2f6844' }),
  blossom: cube('leaves', { tint: '#eba6c3' }),
  bricks: cube('bricks'),
  stone_bricks: stoneBricks,
  smooth_stone: cube('smoothStone'),
  tiles: cube('tiles'),
  metal: cube('metal'),
  glass: cube('glass'),
  hay: cube('hay', { top: 'hayTop', bottom: 'hayTop' }),
  bookshelf: cube('bookshelf', { top: 'planks', bottom: 'planks' }),
  crate: cube('crate'),
  lamp: cube('lamp'),
  white_wool: wool('#ecebe4'),
  red_wool: wool('#c5403a'),
  yellow_wool: wool('#ecc341'),
  blue_wool: wool('#3f6fc4'),
  barrier: cube('glass', { shape: 'none' }),

  path: low(cube('pathSide', { top: 'path', bottom: 'dirt' }), 15 / 16),
  slab: low(planks, 0.5),
  stone_slab: low(cube('smoothStone'), 0.5),
  snow_layer: low(cube('snow'), 0.125),
  carpet: low(wool('#c5403a'), 1 / 16),
  bed: low(cube('bed'), 9 / 16),
  pillow: low(cube('pillow'), 9 / 16),

  ice,
  blue_ice: { ...cube('blueIce'), slipperiness: 0.989 },
  ice_slab: low(ice, 0.5),
  mud: { ...cube('mud'), surfaceSpeed: 0.4, surfaceJump: 0.5 },
  cobweb: { ...plant('cobweb'), slowdown: 0.25 },
  water: { ...cube('water'), liquid: true },
  lava: { ...cube('lava'), liquid: true, ignites: true, liquidFactor: 0.45 },
  ladder: { ...plant('ladder'), climbable: true },
  vine: { ...plant('vine'), climbable: true },

  tall_grass: plant('tallGrass'),
  wheat: plant('wheat'),
  sapling: plant('sapling'),
  red_flower: plant('redFlower'),
  yellow_flower: plant('yellowFlower'),
  blue_flower: plant('blueFlower'),
  mushroom: plant('mushroom'),
  torch: plant('torch'),
  rail: bareRails.rail,

  ...facing('stairs', stairs(planks)),
  ...facing('stone_stairs', stairs(stoneBricks)),
  ...facing('roof', stairs(cube('tiles', { tint: '#b2503c' }))),
  ...facing('ladder', (quarters) => ({
    boxes: [],
    climbable: true,
    look: { texture: 'ladder', wall: sides[quarters].name },
  })),
  ...withEveryArm('fence', 0.25, 1.5, { texture: 'planks', shape: 'fence' }),
  ...withEveryArm('pane', 0.125, 1, { texture: 'glass' }),
};

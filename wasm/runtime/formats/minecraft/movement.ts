import { blockFields, railShapes } from '../../../core/constants.generated.js';
import { withHitBoxes, type BuiltInBlock } from '../../scene/content/block-kit.js';
import type { State } from './state.js';
import { collisionBoxes, isCube } from './table.js';

type Movement = Omit<BuiltInBlock, 'look'>;

/** The cost that stands for infinity, which JSON cannot hold. */
const harmful: Movement = { pathCost: blockFields.pathCost.max };
const climbable: Movement = { climbable: true };
const water: Movement = { liquid: true };

/** Over soul sand it lifts, and over magma it drags down, which is the game's default. */
const bubbleColumn = ({ properties }: State): Movement => ({
  ...water,
  flow: { x: 0, y: properties.drag === 'false' ? 14 : -6, z: 0 },
});

/** One that is powered keeps a cart at the game's speed. */
const rail = ({ name, properties: { shape, powered } }: State): Movement => ({
  rail: railShapes.find((known) => known === shape) ?? 'north_south',
  ...(name === 'powered_rail' && powered === 'true' && { railSpeed: 8 }),
});

/** The first that matches a block's name applies. */
const movements: readonly (readonly [RegExp, Movement | ((state: State) => Movement)])[] = [
  [/^bubble_column$/, bubbleColumn],
  [/(^|_)rail$/, rail],
  [/^(water|kelp|kelp_plant|seagrass|tall_seagrass)$/, water],
  [/^lava$/, { liquid: true, ignites: true, liquidFactor: 0.45 }],
  [/^(ladder|vine|\w+_vines(_plant)?)$/, climbable],
  // In the game its top is solid from above only.
  [/^scaffolding$/, { climbable: true, boxes: [] }],
  [/^blue_ice$/, { slipperiness: 0.989 }],
  [/^(packed_|frosted_)?ice$/, { slipperiness: 0.98 }],
  [/^slime_block$/, { slipperiness: 0.8, bounce: 0.8 }],
  [/_bed$/, { bounce: 0.66 }],
  [/^((soul_)?(camp)?fire|cactus|magma_block|wither_rose)$/, harmful],
  [/^soul_sand$/, { surfaceSpeed: 0.4 }],
  [/^honey_block$/, { surfaceSpeed: 0.4, surfaceJump: 0.5 }],
  [/^cobweb$/, { slowdown: 0.25 }],
  [/^sweet_berry_bush$/, { slowdown: 0.8, pathCost: 8 }],
  [/^powder_snow$/, { slowdown: 0.9, ...harmful }],
];

/** A known block's collision boxes and movement properties. What is default is left out. */
export function movementOf(state: State): Movement {
  const boxes = collisionBoxes(state);
  const found = movements.find(([names]) => names.test(state.name))?.[1];
  const special = typeof found === 'function' ? found(state) : found;
  if (isCube(boxes)) return { ...special };
  return { ...withHitBoxes(boxes), ...(state.properties.waterlogged === 'true' && water), ...special };
}

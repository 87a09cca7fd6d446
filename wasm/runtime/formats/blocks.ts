import * as check from '../../core/arguments.js';
import type { BuiltInBlock } from '../scene/content/block-kit.js';
import { lookOf } from './minecraft/forms.js';
import { movementOf } from './minecraft/movement.js';
import { currentState, familyState } from './minecraft/old-blocks.js';
import { parseState } from './minecraft/state.js';

const unknownTint = '#b79ac4';

/**
 * The collision boxes, movement properties and look of what `blockAt` gives: a block state of any version of the
 * game, or a colour. Without its `look` it is what `defineBlock` takes. `undefined` for an unknown block.
 */
export function describeBlock(block: string): BuiltInBlock | undefined {
  if (typeof block !== 'string') check.refuse('block', 'a block state or "#rrggbb"', block);
  if (/^#[\da-f]{6}$/i.test(block)) return { look: { texture: 'plain', tint: block } };
  const state = currentState(parseState(block));
  return state && { ...movementOf(state), look: lookOf(state) };
}

/** What stands in for an unknown block: a cube, or the shape of the family that its name tells, in lilac. */
export function describeUnknownBlock(block: string): BuiltInBlock {
  const state = familyState(parseState(block));
  if (!state) return { look: { texture: 'tiles', tint: unknownTint } };
  return { ...movementOf(state), look: { ...lookOf(state), tint: unknownTint } };
}

import * as check from '../../core/arguments.js';
import type { World } from '../../core/index.js';
import { describeBlock, describeUnknownBlock } from './blocks.js';
import { blockOfState, changed, parseState } from './minecraft/state.js';
import { doorOf } from './staging/doors.js';
import { tidy } from './staging/palette.js';

/** One spelling for each state, and `null` for air. A door that does not say is shut. */
function spelt(block: string): string | null {
  if (block.startsWith('#')) return block.toLowerCase();
  const state = parseState(block);
  return blockOfState(doorOf(state) ? changed(state, { open: state.properties.open ?? 'false' }) : state);
}

/**
 * The id of a type for what `blockAt` gives, which is 0 for air. The type has the state as its name, and is defined
 * at most once in a world. A door brings its other state along, and an unknown block gets a stand-in.
 */
export function defineImportedBlock(world: World, state: string | null): number {
  if (state !== null && (typeof state !== 'string' || !state.trim()))
    check.refuse('state', 'a block state, "#rrggbb" or null', state);
  const block = state && spelt(state);
  if (!block) return 0;
  const name = tidy(block);
  const known = world.blockId(name);
  if (known !== undefined) return known;
  const { look, ...physics } = describeBlock(block) ?? describeUnknownBlock(block);
  const door = doorOf(parseState(block));
  const id = world.defineBlock({
    name,
    ...physics,
    ...(door && { togglesTo: tidy(door.toggled), climbable: door.properties.climbable }),
  });
  if (door) defineImportedBlock(world, door.toggled);
  return id;
}

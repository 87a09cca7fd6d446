// Doors, gates and trapdoors. A file holds each in one state, and a scene needs the other too.
import type { SceneBlock } from '../../scene/format/types.js';
import { visitCells, type Cells } from '../cells.js';
import { currentState, familyState } from '../minecraft/old-blocks.js';
import { changed, facingOf, formatState, parseState, type State } from '../minecraft/state.js';
import type { Work } from '../work.js';

const statesOf = (cells: Cells): State[] => cells.palette.map((block) => parseState(block ?? 'air'));

/** Also of a block under its old name, and of a mod's. */
function familyOf(state: State): string | undefined {
  const name = (currentState(state) ?? familyState(state))?.name ?? '';
  return /_(door|trapdoor|fence_gate|ladder)$/.exec(`_${name}`)?.[1];
}

/** The game lets a climber go on through an open trapdoor that continues a ladder. */
export function markHatches(cells: Cells): Work {
  const states = statesOf(cells);
  const families = states.map(familyOf);
  const hasLadders = families.includes('ladder');
  const wanted = families.map((family) => hasLadders && family === 'trapdoor');
  return visitCells(cells, wanted, (x, y, z, id) => {
    const below = cells.get(x, y - 1, z);
    if (families[below] !== 'ladder') return;
    if (facingOf(states[below].properties) !== facingOf(states[id].properties)) return;
    cells.replace(x, y, z, formatState(changed(states[id], { over: 'ladder' })));
  });
}

export interface Door {
  /** The same block, open if this one is shut, and shut if it is open. */
  readonly toggled: string;
  readonly properties: Pick<SceneBlock, 'half' | 'climbable'>;
}

export function doorOf(state: State): Door | undefined {
  const family = familyOf(state);
  if (!family || family === 'ladder') return undefined;
  const { open, half, over } = state.properties;
  return {
    toggled: formatState(changed(state, { open: String(open !== 'true') })),
    properties: {
      ...(family === 'door' && { half: half === 'upper' ? 'upper' : 'lower' }),
      ...(over === 'ladder' && open === 'true' && { climbable: true }),
    },
  };
}

/** By id, with the id of what each toggles to. Adds the states that the file lacks to its palette. */
export function doorsOf(cells: Cells): Map<number, Door & { readonly toggledId: number }> {
  const doors = new Map<number, Door & { readonly toggledId: number }>();
  // The palette grows meanwhile, so what is added gets its way back.
  for (const [id, block] of cells.palette.entries()) {
    const door = doorOf(parseState(block ?? 'air'));
    if (door) doors.set(id, { ...door, toggledId: cells.idOf(door.toggled) });
  }
  return doors;
}

import { sides, type BuiltInBlock } from './block-kit.js';
import { firstBlocks } from './first-blocks.js';
import { laterBlocks } from './later-blocks.js';
import { railFamily } from './rails.js';

export const joiningFamilies = ['fence', 'pane', 'rail', 'booster'];

export const builtInBlocks: Readonly<Record<string, BuiltInBlock>> = {
  ...firstBlocks,
  ...Object.fromEntries(
    Object.entries(laterBlocks).map(([name, { togglesTo, half, ...block }]) => [name, block]),
  ),
};

const favourites =
  'planks stone slab stairs fence ladder ice water cobweb mud glass lava door gate slime trampoline belt river bubble_column pad rail booster'.split(
    ' ',
  );

/** The name in `placeableBlocks` for a built-in block: `door` for `door_north_open_top`. Others keep theirs. */
export const blockFamily = (name: string): string =>
  Object.hasOwn(builtInBlocks, name)
    ? (railFamily(name) ?? name.replace(/_((north|east|south|west)(_open)?(_top)?|n?e?s?w?)$/, ''))
    : name;

/** For a hotbar: one name for all the facings of a block, the most useful first. Pass them through `blockFacing`. */
export const placeableBlocks: readonly string[] = [
  ...new Set([...favourites, ...Object.keys(builtInBlocks).map(blockFamily)]),
].filter((name) => name !== 'barrier');

/** The block that someone looking along `yaw` places: `stairs` becomes `stairs_north`, which rise to the north. */
export function blockFacing(name: string, yaw: number): string {
  const turnedName = `${name}_${sides[Math.round(yaw / 90) & 3].name}`;
  return !Object.hasOwn(builtInBlocks, name) && Object.hasOwn(builtInBlocks, turnedName) ? turnedName : name;
}

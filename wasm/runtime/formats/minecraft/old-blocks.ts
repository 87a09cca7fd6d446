// Blocks as earlier versions of the game named and numbered them.
import { modelOf } from './families.js';
import { changed, ownName, parseState, sides, type State } from './state.js';
import { isKnown, numberedStates, oldIds } from './table.js';

const renamed = new Map(
  Object.entries({
    chain: 'iron_chain',
    grass: 'short_grass',
    grass_path: 'dirt_path',
    sign: 'oak_sign',
    silver_glazed_terracotta: 'light_gray_glazed_terracotta',
    silver_shulker_box: 'light_gray_shulker_box',
    wall_sign: 'oak_wall_sign',
  }),
);

/** Before 1.13 a property told the kinds of a block apart. These are spelt otherwise in today's names. */
const respelt = new Map(
  Object.entries({
    silver: 'light_gray',
    smooth_granite: 'polished_granite',
    smooth_diorite: 'polished_diorite',
    smooth_andesite: 'polished_andesite',
    mossy_stonebrick: 'mossy_stone_bricks',
    cracked_stonebrick: 'cracked_stone_bricks',
    chiseled_stonebrick: 'chiseled_stone_bricks',
    tall_grass: 'short_grass',
    double_grass: 'tall_grass',
    double_fern: 'large_fern',
    double_rose: 'rose_bush',
    syringa: 'lilac',
    paeonia: 'peony',
    houstonia: 'azure_bluet',
  }),
);

const variants = (id: number | undefined, order: readonly number[] = []): State[] =>
  [...order, ...Array(16).keys()].flatMap((data) => {
    const text = numberedStates.get(`${id}:${data}`);
    return text === undefined ? [] : [parseState(text)];
  });

const withCurrentName = ({ name, properties }: State): State => ({
  name: renamed.get(name) ?? name,
  properties,
});

/** Data that the game never wrote gives the nearest state of the same id. */
export function numberedState(id: number, data: number): State | undefined {
  const [state] = variants(id, [data, data & 11, data & 7, data & 3]);
  return state && withCurrentName(state);
}

/** Classic and Indev had an id for each colour of cloth, from 21 up. Here is the data of the nearest wool. */
const clothColours = [14, 1, 4, 5, 13, 3, 9, 11, 10, 11, 10, 2, 6, 15, 7, 0];
const firstCloth = 21;
const wool = 35;
/** Springs of water and of lava. */
const classicIds = new Map([
  [52, 9],
  [53, 11],
]);

export function classicState(id: number, data: number): State | undefined {
  const colour: number | undefined = clothColours[id - firstCloth];
  return colour === undefined ? numberedState(classicIds.get(id) ?? id, data) : numberedState(wool, colour);
}

/** By the model of a family: the id of a block whose data means what the family's does. */
const familyIds = new Map(
  Object.entries({
    oak_stairs: 53,
    oak_slab: 126,
    oak_trapdoor: 96,
    oak_door: 64,
    oak_fence_gate: 107,
    ladder: 65,
  }),
);

/** A block that a file's own table names. A mod's stairs, doors and the like use their data as the game's do. */
export function namedState(name: string, data: number): State {
  const id = oldIds.get(ownName(name));
  const known = id === undefined ? undefined : numberedState(id, data);
  if (known) return known;
  const familyId = familyIds.get(modelOf(name) ?? '');
  return { name, properties: (familyId && numberedState(familyId, data)?.properties) || {} };
}

/** `wool[color=red]` is `red_wool`, and `double_stone_slab[variant=brick]` a double `brick_slab`. */
function flattened(state: State): State | undefined {
  const { color, variant, type, half, facing } = state.properties;
  const given = color ?? variant ?? type ?? '';
  const kind = respelt.get(given) ?? given;
  const candidates = variants(oldIds.get(state.name)).map(withCurrentName);
  const isKind = ({ name }: State): boolean => `${name}_`.startsWith(`${kind}_`);
  // A skull or a torch on a wall is a block of its own today.
  const faces = ({ properties }: State): boolean => facing !== undefined && properties.facing === facing;
  const found = candidates.find(isKind) ?? candidates.find(faces) ?? candidates.at(0);
  if (!found) return undefined;
  const { name, properties } = found;
  const slab = name.endsWith('_slab') && { type: properties.type === 'double' ? 'double' : half };
  return changed({ name, properties }, { ...state.properties, ...slab });
}

/** Whether only the versions before 1.13 wrote a state so. */
export function isOldState(state: State): boolean {
  const { name, properties } = state;
  if (name === 'grass') return 'snowy' in properties;
  const hasKind =
    'variant' in properties || 'color' in properties || (name.endsWith('torch') && 'facing' in properties);
  return oldIds.has(name) && (hasKind || !isKnown(withCurrentName(state).name));
}

/** Before 1.16 a wall's arm was there or not. */
function withCurrentArms(state: State): State {
  if (!state.name.endsWith('_wall')) return state;
  const arm = (value = 'none'): string => (value === 'true' ? 'low' : value === 'false' ? 'none' : value);
  return changed(state, Object.fromEntries(sides.map((side) => [side, arm(state.properties[side])])));
}

/** The state as today's game has it, or `undefined` for a block that it does not know. */
export function currentState(given: State): State | undefined {
  const isSnowBlock = given.name === 'snow' && !('layers' in given.properties);
  const state = isSnowBlock || isOldState(given) ? flattened(given) : withCurrentName(given);
  return state && isKnown(state.name) ? withCurrentArms(state) : undefined;
}

/** A known block in the state of an unknown one, if the name tells its family. */
export function familyState({ name, properties }: State): State | undefined {
  const model = modelOf(name);
  if (model !== 'oak_slab') return model ? withCurrentArms({ name: model, properties }) : undefined;
  // Before 1.13 a double slab was a block of its own, and a single one had a `half`.
  const type = /[:_]double_/.test(name) ? 'double' : (properties.type ?? properties.half);
  return { name: model, properties: { ...properties, type } };
}

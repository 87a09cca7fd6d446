// A scene's block types, and the steps that build with them.
import { blockFields, railShapes } from '../../../core/constants.generated.js';
import { limits, type BlockBox } from '../../../core/index.js';
import { builtInBlocks } from '../content/blocks.js';
import { treeKinds } from '../content/trees.js';
import { lookBlends, lookShapes, lookWalls, textureNames, type BlockLook } from '../looks.js';
import { quote, SceneError, type Path } from './error.js';
import { sceneLimits } from './limits.js';
import * as is from './shapes.js';
import { cell, shapesOf, versionOne } from './value-shapes.js';

const [across, up] = [is.number(0, 1), is.number(0, 1.5)];
const box = is.checked(
  is.tuple<BlockBox>({ minX: across, minY: up, minZ: across, maxX: across, maxY: up, maxZ: across }),
  (box) => [0, 1, 2].some((i) => box[i] >= box[i + 3]) && 'each minimum must be less than its maximum',
);
const boxes = is.list(box, limits.maxBlockBoxes);

const texture = is.oneOf('texture', textureNames);
const look: is.Shape<BlockLook> = is.object({
  texture: is.required(texture),
  top: texture,
  bottom: texture,
  tint: is.checked(
    is.text(7),
    (rgb) => !/^#[\da-f]{6}$/i.test(rgb) && `expected "#rrggbb", not ${quote(rgb)}`,
  ),
  shape: is.oneOf('shape', lookShapes),
  boxes,
  wall: is.oneOf('wall', lookWalls),
  blend: is.oneOf('blend', lookBlends),
  glows: is.boolean,
});

export const block = is.object({
  /** A built-in block that supplies what is left out. */
  like: is.oneOf('built-in block', Object.keys(builtInBlocks)),
  boxes,
  hitBoxes: boxes,
  ...shapesOf(blockFields),
  look,
  /** The block that the `use` action turns this one into, as a shut door into an open one. */
  togglesTo: is.blockName,
  rail: is.oneOf('rail', railShapes),
  pathCost: is.number(0.001, blockFields.pathCost.max),
  /** Of a block that is two cells tall. Its halves toggle together, and are broken together. */
  half: is.oneOf('half', ['lower', 'upper']),
});
export interface SceneBlock extends is.TypeOf<typeof block> {}

const chunkName = { pattern: /^-?\d{1,7}(,-?\d{1,7}){2}$/, expected: 'a chunk as in "0,-1,2"' };
const chunk = is.either((value) => typeof value === 'number', is.integer(0, 65_535), is.text(12_000));

export const grid = is.object({
  version: is.required(versionOne),
  /** Block names. `null` leaves a cell as it was. */
  palette: is.required(is.list(is.nullOr(is.blockName), 65_536)),
  /** By `"x,y,z"` of a chunk: one palette index, or 4,096 of them as little-endian 16 bits, deflated, in base64. */
  chunks: is.required(is.dictionary(chunkName, chunk, sceneLimits.chunkWrites)),
});

const columnName = { pattern: /^(0|-?[1-9]\d{0,6}),(0|-?[1-9]\d{0,6})$/, expected: 'a column as in "0,-2"' };

export const edits = is.object({
  version: is.required(versionOne),
  palette: is.required(is.list(is.blockName, 65_536)),
  /** By `"x,z"` of a column of 16 × 16 blocks: its changed cells and their palette indices, in base64. */
  columns: is.required(is.dictionary(columnName, is.text(sceneLimits.text), sceneLimits.editedColumns)),
});

const rows = is.list(is.text(4096), 4096);
export const layer: typeof rows = {
  schema: rows.schema,
  read(value, path, blocks) {
    if (typeof value !== 'string') return rows.read(value, path, blocks);
    const example = `"layers": [[${quote(value)}]]`;
    throw new SceneError(`brackets are missing: each layer is a list of rows, as in ${example}`, path);
  },
};

const character = { pattern: /^[^ .]$/u, expected: 'one character other than a space or a dot' };
export const mapKey = is.dictionary(character, is.blockName, 4096);

const map = is.object({
  /** From the bottom up. In a layer, rows run along +z and characters along +x. */
  layers: is.required(is.list(layer, 4096)),
  /** A block for each character. A space or a dot leaves the cell as it was. */
  key: is.required(mapKey),
  at: cell,
});

export function checkCharacters(
  { layers = [], key = {} }: Partial<is.TypeOf<typeof map>>,
  path: Path,
): undefined {
  const known = new Set([' ', '.', ...Object.keys(key)]);
  for (const [y, rows] of layers.entries())
    for (const [z, row] of rows.entries()) {
      const stray = [...row].find((character) => !known.has(character));
      const reason = stray && `${quote(stray)} is not in the key, which has: ${Object.keys(key).join(' ')}`;
      if (reason) throw new SceneError(reason, [...path, 'layers', y, z]);
    }
}

export const buildStep = is.byKey({
  fill: is.object({
    fill: is.required(is.blockName),
    from: is.required(cell),
    /** Inclusive. Default: `from`. */
    to: cell,
    /** Writes only this block: a fence or a pane stays a bare post, and a door gets no upper half. */
    exact: is.boolean,
  }),
  layers: is.checked(map, checkCharacters),
  tree: is.object({ tree: is.required(cell), kind: is.oneOf('tree', treeKinds) }),
  grid: is.object({ grid: is.required(grid), at: cell }),
  import: is.object({ import: is.required(is.text(2000)), at: cell }),
});

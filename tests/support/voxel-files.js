// Writes voxel files, from the formats' specifications and without the readers' code.
// A build is {size: [x, y, z], palette: [state, ...], at(x, y, z) => index into the palette}.
import { gzipSync } from 'node:zlib';

const number = (write, length) => (value) => {
  const bytes = Buffer.alloc(length);
  bytes[write](value);
  return bytes;
};
const [int16, int32, int32le] = [
  number('writeUInt16BE', 2),
  number('writeInt32BE', 4),
  number('writeInt32LE', 4),
];
const join = (parts) =>
  Buffer.concat(parts.map((part) => (part instanceof Uint8Array ? part : Buffer.from(part))));
const nbtText = (text) => join([int16(Buffer.byteLength(text)), text]);

const typeOfTag = Symbol('type');
export const tag = (type, ...parts) => ({ [typeOfTag]: type, payload: join(parts) });
export const short = (value) => tag(2, int16(value));
export const arrayTag = (type, length, bytes = []) => tag(type, int32(length), bytes);

/** Numbers become ints, arrays lists, and objects compounds. */
function tagOf(value) {
  if (value[typeOfTag]) return value;
  if (typeof value === 'number') return tag(3, int32(value));
  if (typeof value === 'string') return tag(8, nbtText(value));
  if (value instanceof Uint8Array) return arrayTag(7, value.length, value);
  if (Array.isArray(value)) {
    const entries = value.map(tagOf);
    return tag(
      9,
      [entries[0]?.[typeOfTag] ?? 0],
      int32(entries.length),
      join(entries.map(({ payload }) => payload)),
    );
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return tag(10, ...fields.map(([name, field]) => named(name, tagOf(field))), [0]);
}

const named = (name, { [typeOfTag]: type, payload }) => join([[type], nbtText(name), payload]);
export const nbt = (root, name = '') => named(name, tagOf(root));
export const gzip = (bytes) => gzipSync(bytes, { level: 1 });

function eachCell({ size: [width, height, length], at }, visit) {
  for (let y = 0, i = 0; y < height; y++) {
    for (let z = 0; z < length; z++) for (let x = 0; x < width; x++) visit(at(x, y, z), i++, x, y, z);
  }
}

const volume = ({ size: [x, y, z] }) => x * y * z;
const sizeFields = ({ size }) => ({ Width: short(size[0]), Height: short(size[1]), Length: short(size[2]) });

/** A build from `{'x,y,z': state}`. */
export function buildOf(cells, size) {
  const places = Object.keys(cells).map((key) => key.split(',').map(Number));
  const palette = [...new Set(['minecraft:air', ...Object.values(cells)])];
  return {
    size: size ?? [0, 1, 2].map((axis) => 1 + Math.max(...places.map((place) => place[axis]))),
    palette,
    at: (...place) => Math.max(palette.indexOf(cells[place.join()]), 0),
  };
}

export function spongeFields(build, version = 2) {
  const bytes = new Uint8Array(volume(build) * (build.palette.length > 128 ? 3 : 1));
  let length = 0;
  eachCell(build, (index) => {
    for (; index > 127; index >>= 7) bytes[length++] = 128 | (index & 127);
    bytes[length++] = index;
  });
  const Data = bytes.subarray(0, length);
  const Palette = Object.fromEntries(build.palette.map((state, index) => [state, index]));
  const blocks = version === 3 ? { Blocks: { Palette, Data } } : { Palette, BlockData: Data };
  return { Version: version, ...sizeFields(build), Offset: arrayTag(11, 3, Buffer.alloc(12, 1)), ...blocks };
}

export const sponge = (build, version) =>
  version === 3 ? nbt({ Schematic: spongeFields(build, 3) }) : nbt(spongeFields(build, version), 'Schematic');

function paletteEntry(state) {
  const [Name, inside] = state.split(/[[\]]/);
  return { Name, Properties: inside && Object.fromEntries(inside.split(',').map((pair) => pair.split('='))) };
}

/** `signs` turns the size negative on an axis; the position then names the far end. */
export function region(build, corner = [0, 0, 0], signs = [1, 1, 1]) {
  const bits = Math.max(2, Math.ceil(Math.log2(build.palette.length)));
  const words = Buffer.alloc(8 * Math.ceil((volume(build) * bits) / 64));
  eachCell(build, (index, i) => {
    for (let bit = i * bits; index; index >>= 1, bit++) words[bit >> 3] |= (index & 1) << (bit & 7);
  });
  const xyz = (valueOf) => ({ x: valueOf(0), y: valueOf(1), z: valueOf(2) });
  return {
    Position: xyz((axis) => corner[axis] + (signs[axis] < 0 ? build.size[axis] - 1 : 0)),
    Size: xyz((axis) => signs[axis] * build.size[axis]),
    BlockStatePalette: build.palette.map(paletteEntry),
    BlockStates: arrayTag(12, words.length / 8, words.swap64()),
  };
}

export const litematic = (...regions) => nbt({ Version: 6, Regions: { ...regions } });

export function structureFields(build) {
  const blocks = [];
  eachCell(build, (state, _, ...pos) => blocks.push({ pos, state }));
  return { size: build.size, palette: build.palette.map(paletteEntry), blocks, entities: [] };
}

/** The palette holds `'id:data'`; anything else is air. */
export function schematicFields(build) {
  const numbers = build.palette.map((entry) => entry.split(':').map((part) => Number(part) || 0));
  const [Blocks, Data] = [new Uint8Array(volume(build)), new Uint8Array(volume(build))];
  eachCell(build, (index, i) => {
    Blocks[i] = numbers[index][0];
    Data[i] = numbers[index][1];
  });
  return { ...sizeFields(build), Materials: 'Alpha', Blocks, Data };
}

export function voxChunk(id, ...parts) {
  const content = join(parts.map((part) => (typeof part === 'number' ? int32le(part) : part)));
  return join([id, int32le(content.length), int32le(0), content]);
}

const voxText = (text) => join([int32le(text.length), text]);
const dictionary = (entries) =>
  join([int32le(Object.keys(entries).length), ...Object.entries(entries).flat().map(voxText)]);
const hiddenIf = (hidden) => dictionary(hidden ? { _hidden: '1' } : {});

export const vox = {
  file(chunks, version = 150) {
    const children = join(chunks);
    return join(['VOX ', int32le(version), 'MAIN', int32le(0), int32le(children.length), children]);
  },
  /** `voxels` is x, y, z and colour, again and again. */
  model: (size, voxels) => join([voxChunk('SIZE', ...size), voxChunk('XYZI', voxels.length / 4, voxels)]),
  /** Colour 1 comes first. */
  palette: (...colours) =>
    voxChunk(
      'RGBA',
      Buffer.from(
        colours
          .map((rgb) => `${rgb}ff`)
          .join('')
          .padEnd(2048, '0'),
        'hex',
      ),
    ),
  transform: (id, child, { hidden, layer = -1, ...frame } = {}) =>
    voxChunk('nTRN', id, hiddenIf(hidden), child, -1, layer, 1, dictionary(frame)),
  group: (id, children) => voxChunk('nGRP', id, hiddenIf(false), children.length, ...children),
  shape: (id, model) => voxChunk('nSHP', id, hiddenIf(false), 1, model, dictionary({})),
  layer: (id, hidden) => voxChunk('LAYR', id, hiddenIf(hidden), -1),
};

/** A full cube of stone, dirt and ore in patches, which packs about as well as real ground. */
export function rock(side) {
  const noise = (x, y, z) =>
    Math.imul(Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791), 0x9e3779b1) >>> 24;
  return {
    size: [side, side, side],
    palette: ['stone', 'dirt', 'gravel', 'andesite', 'coal_ore'].map((name) => `minecraft:${name}`),
    at: (x, y, z) => (noise(x, y, z) < 3 ? 4 : noise(x >> 2, y >> 2, z >> 2) & 3),
  };
}

/** Two steps lead north from z = 8 to a door at 2, 2, 6, in a room of planks whose floor is at y = 2. */
export function house({ open = true } = {}) {
  const cells = {};
  eachCell({ size: [5, 6, 7], at: () => 0 }, (_, __, x, y, z) => {
    const isShell = y < 2 || y === 5 || x % 4 === 0 || z % 6 === 0;
    if (isShell) cells[[x, y, z]] = y < 2 ? 'minecraft:cobblestone' : 'minecraft:oak_planks';
  });
  const stairs = 'minecraft:oak_stairs[facing=north,half=bottom,shape=straight]';
  const door = (half) => `minecraft:oak_door[facing=north,half=${half},hinge=left,open=${open}]`;
  return buildOf({
    ...cells,
    '2,0,8': stairs,
    '2,1,7': stairs,
    '2,2,6': door('lower'),
    '2,3,6': door('upper'),
  });
}

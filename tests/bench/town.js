// The town that every engine gets: one build, laid out several times inside a wall.
// A build is `{size, types, cells}`: block definitions, and an index into them for each cell, with 0 for air.
import { readFile } from 'node:fs/promises';
import { random } from './workload.js';

const STREET = 64;
const WALL_HEIGHT = 24;
const LOT = 16;
const STOREY = 4;

const turned = (boxes) => boxes.map(([x0, y0, z0, x1, y1, z1]) => [1 - z1, y0, x0, 1 - z0, y1, x1]);
const fourWays = (boxes) =>
  [0, 1, 2, 3].map((turns) => ({ boxes: Array(turns).fill().reduce(turned, boxes) }));
const slab = [0, 0, 0, 1, 0.5, 1];

const shapes = {
  cube: [{}],
  slab: [{ boxes: [slab] }, { boxes: [[0, 0.5, 0, 1, 1, 1]] }],
  stairs: fourWays([slab, [0.5, 0.5, 0, 1, 1, 1]]),
  fence: fourWays([[0, 0, 0.375, 1, 1.5, 0.625]]),
  post: [{ boxes: [[0.375, 0, 0.375, 0.625, 1.5, 0.625]] }],
  openDoor: fourWays([[0, 0, 0, 1, 1, 0.1875]]),
  carpet: [{ boxes: [[0, 0, 0, 1, 0.0625, 1]] }],
  bed: [{ boxes: [[0, 0, 0, 1, 0.5625, 1]], bounce: 0.66 }],
  ladder: fourWays([[0, 0, 0, 0.1875, 1, 1]]).map((type) => ({ ...type, climbable: true })),
  water: [{ liquid: true }],
};
const furniture = ['slab', 'stairs', 'post', 'openDoor', 'carpet', 'bed', 'cube'];
/** Real builds have each shape in many materials, and so a thousand types. */
const MATERIALS = 40;

export function emptyBuild(size) {
  const cells = new Uint16Array(size.x * size.y * size.z);
  return { size, types: [undefined], cells, indexOf: (x, y, z) => x + size.x * (z + size.z * y) };
}

/** Houses of one to three floors, with doors, stairs, furniture and roofs, among fenced gardens and ponds. */
export function generatedBuild() {
  const build = emptyBuild({ x: 8 * LOT, y: 17, z: 8 * LOT });
  const next = random(9);
  const below = (count) => Math.floor(next() * count);
  const firstOf = {};
  for (const [name, types] of Object.entries(shapes)) {
    firstOf[name] = build.types.length;
    for (let i = 0; i < MATERIALS; i++) build.types.push(...types);
  }
  const put = (x, y, z, name, way = below(4)) => {
    const ways = shapes[name]?.length;
    build.cells[build.indexOf(x, y, z)] = ways ? firstOf[name] + ways * below(MATERIALS) + (way % ways) : 0;
  };
  const each = (x0, z0, side, visit) => {
    for (let z = 0; z < side; z++)
      for (let x = 0; x < side; x++) visit(x0 + x, z0 + z, Math.min(x, z, side - 1 - x, side - 1 - z));
  };

  function house(x0, z0, side, floors) {
    for (let floor = 0, y = 2; floor < floors; floor++, y += STOREY) {
      each(x0, z0, side, (x, z, inset) => {
        for (let up = 0; inset === 0 && up < STOREY - 1; up++) put(x, y + up, z, 'cube');
        if (inset > 0 && next() < 0.25) put(x, y, z, furniture[below(furniture.length)]);
        put(x, y + STOREY - 1, z, floor < floors - 1 ? 'cube' : inset === 0 ? 'stairs' : 'slab', 0);
      });
      for (let step = 0; floor < floors - 1 && step < STOREY; step++) {
        put(x0 + 2 + step, y + STOREY - 1, z0 + 1, 'air');
        put(x0 + 2 + step, y + step, z0 + 1, 'stairs', 0);
      }
    }
    for (const y of [2, 3]) for (const x of [x0, x0 + side - 1]) put(x, y, z0 + 3, 'openDoor', 0);
    for (let y = 2; y < 2 + STOREY * floors; y++) put(x0 + side, y, z0 + 5, 'ladder', 0);
  }

  function garden(x0, z0, side) {
    each(x0, z0, side, (x, z, inset) => {
      if (inset === 0 && next() < 0.8) put(x, 2, z, 'fence', z === z0 || z === z0 + side - 1 ? 0 : 1);
      if (inset > 3) put(x, 1, z, 'water');
    });
  }

  each(0, 0, 8 * LOT, (x, z) => {
    for (const y of [0, 1]) put(x, y, z, 'cube');
    if (next() < 0.03) put(x, 2, z, furniture[below(furniture.length)]);
  });
  each(0, 0, 8, (column, row) => {
    const [x, z] = [LOT * column + 2, LOT * row + 2];
    if (next() < 0.6) house(x, z, 8 + below(3), 1 + below(3));
    else garden(x, z, 11);
  });
  return build;
}

/** Every release knows these, so that an earlier one can run beside. */
const feltByWalkers = [
  'boxes',
  'liquid',
  'liquidFactor',
  'climbable',
  'slowdown',
  'surfaceSpeed',
  'surfaceJump',
  'slipperiness',
  'bounce',
  'flow',
];

/** From a file that `formats`, the imported `voxstep/formats`, can read. */
export async function buildFromFile(formats, path) {
  const structure = await formats.readStructure(await readFile(path));
  const build = emptyBuild(structure.size);
  const indices = new Map();
  for (const { position, block } of structure.blocks()) {
    if (!indices.has(block)) {
      const described = formats.describeBlock(block) ?? {};
      const physics = Object.fromEntries(feltByWalkers.map((name) => [name, described[name]]));
      indices.set(block, build.types.push(physics) - 1);
    }
    build.cells[build.indexOf(position.x, position.y, position.z)] = indices.get(block);
  }
  return build;
}

/** As `hills` in workload.js. To `isSolid`, a cell with any box is a cube. */
export function town({ size: sides, types, cells, indexOf }, across = 2) {
  const size = across * Math.min(sides.x, sides.z);
  const solids = Uint8Array.from(types, (type) => type && (type.boxes?.length ?? !type.liquid) > 0);
  const typeAt = (x, y, z) => cells[indexOf(x % (size / across), y - STREET, z % (size / across))];
  const solid = new Uint8Array(size * size * sides.y);
  const eachCell = (visit) => {
    for (let y = STREET; y < STREET + sides.y; y++)
      for (let z = 0; z < size; z++) for (let x = 0; x < size; x++) visit(x, y, z, typeAt(x, y, z));
  };
  eachCell((x, y, z, type) => (solid[x + size * (z + size * (y - STREET))] = solids[type]));
  const isSolid = (x, y, z) =>
    y < STREET || x < 0 || z < 0 || x >= size || z >= size
      ? y < STREET + WALL_HEIGHT
      : y < STREET + sides.y && solid[x + size * (z + size * (y - STREET))] === 1;

  function top(x, z) {
    let y = STREET + sides.y;
    while (!isSolid(x, y - 1, z)) y--;
    return y;
  }

  /** Feet on any floor or roof where the body has room. */
  function place(next, { width, height }) {
    for (;;) {
      const [x, z] = [next(), next()].map((share) => 2 + share * (size - 4));
      const y = STREET + Math.floor(next() * (sides.y + 1));
      let isFree = isSolid(Math.floor(x), y - 1, Math.floor(z));
      for (let up = 0; up < height; up++)
        for (const dx of [-0.5, 0, 0.5])
          for (const dz of [-0.5, 0, 0.5])
            isFree &&= !isSolid(Math.floor(x + dx * width), y + up, Math.floor(z + dz * width));
      if (isFree) return { x, y: y + 0.5, z };
    }
  }

  /** Block 1 must be stone. */
  function layInto(world) {
    const ids = types.map((type) => (type ? world.defineBlock(type) : 0));
    world.fill({ x: -1, y: STREET - 1, z: -1 }, { x: size, y: STREET + WALL_HEIGHT - 1, z: size }, 1);
    world.fill({ x: 0, y: STREET, z: 0 }, { x: size - 1, y: STREET + WALL_HEIGHT - 1, z: size - 1 }, 0);
    eachCell((x, y, z, type) => type && world.setBlock({ x, y, z }, ids[type]));
  }

  return { size, top, isSolid, place, layInto };
}

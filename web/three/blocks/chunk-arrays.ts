import { coordinate, object } from '../../../wasm/core/arguments.js';
import type { Vec3, World } from '../../../wasm/core/index.js';
import { checkOptions } from '../checks.js';
import type { BlockTextures, Cutting } from '../textures/images.js';
import { TileSet } from '../textures/tile-set.js';
import { Mesher } from './mesher.js';
import { Neighbourhood } from './neighbourhood.js';
import { Palette } from './palette.js';
import { quadIndices, shareOfTile, type Vertices } from './quads.js';
import type { BlockLooks } from './style.js';

export interface MeshChunkOptions {
  looks?: BlockLooks;
  textures?: BlockTextures;
}

/** The triangles that have one texture. */
export interface TextureGroup {
  readonly texture: string;
  /** Its part of `indices`. */
  readonly start: number;
  readonly count: number;
  /** Whether it holds faces of a translucent block, such as water. */
  readonly translucent: boolean;
  /** Of a built-in texture: RGBA in sRGB, from the top row down. */
  readonly image?: { readonly data: Uint8Array; readonly width: number; readonly height: number };
}

export interface ChunkArrays {
  /** In metres from the chunk's lowest corner. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** With v upwards. */
  readonly uvs: Float32Array;
  /** Linear red, green and blue: tints and ambient occlusion. */
  readonly colors: Float32Array;
  /** Triangles, counter-clockwise from outside. */
  readonly indices: Uint16Array | Uint32Array;
  readonly groups: readonly TextureGroup[];
}

interface Quad {
  readonly vertices: Vertices;
  /** Its first vertex. */
  readonly first: number;
}

/** In pixels: keeps a face's edge from showing the next tile of an atlas. */
const tileInset = 0.01;

/** Where a point of a tile lies in its image. */
function imageUv(u: number, v: number, tile: Cutting | undefined): number[] {
  if (!tile) return [u, 1 - v];
  const within = (share: number, pixels: number): number =>
    Math.max(tileInset, Math.min(pixels - tileInset, share * pixels));
  return [
    (tile.x + within(u, tile.width)) / tile.pictureWidth,
    1 - (tile.y + within(v, tile.height)) / tile.pictureHeight,
  ];
}

const linear = Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

function quadsByTexture({ solid, underside, translucent }: Mesher, tiles: TileSet): Map<string, Quad[]> {
  const groups = new Map<string, Quad[]>();
  for (const { vertices, count } of [solid, underside, translucent]) {
    for (let first = 0; first < count * 4; first += 4) {
      const { name } = tiles.layers[vertices.texel[first * 4 + 2]];
      if (!groups.has(name)) groups.set(name, []);
      groups.get(name)?.push({ vertices, first });
    }
  }
  return groups;
}

function builtInImage(name: string, tiles: TileSet): TextureGroup['image'] {
  if (tiles.own.has(name)) return undefined;
  const { pixels, width, height } = tiles.tile(name);
  return { data: pixels.slice(), width, height };
}

/** The visible faces of one chunk as plain arrays, for any renderer. */
export function chunkArrays(world: World, chunk: Vec3, options: MeshChunkOptions = {}): ChunkArrays {
  const { looks = {}, textures } = checkOptions(options, 'options', ['looks', 'textures']);
  for (const axis of ['x', 'y', 'z'] as const) coordinate(object(chunk, 'chunk')[axis], `chunk.${axis}`);
  const tiles = new TileSet(textures);
  const palette = new Palette(world, looks, tiles);
  const around = new Neighbourhood();
  const mesher = new Mesher(around, true);
  around.read(world, chunk, palette);
  mesher.mesh(palette.styles, { x: 0, y: 0, z: 0 });

  const [positions, normals, uvs, colors]: number[][] = [[], [], [], []];
  const groups = [...quadsByTexture(mesher, tiles)].map(([texture, quads]): TextureGroup => {
    const start = positions.length / 2;
    for (const { vertices, first } of quads) {
      const { position, normal, texel, tone } = vertices;
      for (let i = first; i < first + 4; i++) {
        for (let axis = 0; axis < 3; axis++) {
          positions.push(position[3 * i + axis]);
          normals.push(Math.sign(normal[4 * i + axis]));
          colors.push(linear[tone[4 * i + axis]]);
        }
        uvs.push(
          ...imageUv(shareOfTile(texel[4 * i]), shareOfTile(texel[4 * i + 1]), tiles.own.get(texture)),
        );
      }
    }
    const translucent = quads.some(({ vertices }) => vertices === mesher.translucent.vertices);
    return { texture, start, count: quads.length * 6, translucent, image: builtInImage(texture, tiles) };
  });
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    uvs: new Float32Array(uvs),
    colors: new Float32Array(colors),
    indices: quadIndices(positions.length / 12),
    groups,
  };
}

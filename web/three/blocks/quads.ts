/** Four numbers for each vertex, but three of `position`. A quad is four vertices, counter-clockwise. */
export interface Vertices {
  /** In metres. */
  readonly position: Float32Array;
  readonly normal: Int8Array;
  /** u, v, the texture's layer, and traits: an `Effect`, bits of `Trait`, and the face that it belongs to. */
  readonly texel: Uint16Array;
  /** Red, green and blue in sRGB. */
  readonly tone: Uint8Array;
}

export const vertexStrides = { position: 3, normal: 4, texel: 4, tone: 4 } as const;
export const vertexNames = Object.keys(vertexStrides) as (keyof Vertices)[];

export function roomFor(quads: number): Vertices {
  return {
    position: new Float32Array(quads * 12),
    normal: new Int8Array(quads * 16),
    texel: new Uint16Array(quads * 16),
    tone: new Uint8Array(quads * 16),
  };
}

export function copyQuads(
  source: Vertices,
  first: number,
  count: number,
  target: Vertices,
  at: number,
): void {
  for (const name of vertexNames) {
    const length = 4 * vertexStrides[name];
    target[name].set(source[name].subarray(first * length, (first + count) * length), at * length);
  }
}

/** Two triangles for each quad. */
export function quadIndices(quads: number): Uint16Array | Uint32Array {
  const indices = quads * 4 > 65535 ? new Uint32Array(quads * 6) : new Uint16Array(quads * 6);
  for (let at = 0, first = 0; at < indices.length; at += 6, first += 4) {
    indices[at] = indices[at + 3] = first;
    indices[at + 1] = first + 1;
    indices[at + 2] = indices[at + 4] = first + 2;
    indices[at + 5] = first + 3;
  }
  return indices;
}

/** u and v count in these parts of a tile. */
export const unitsPerTile = 256;

/** Added to u and v, in tiles, so that a box may stick out below zero. */
const margin = 2;

/** From this bit up, u and v hold how fast the texture moves along them, as a signed count of `flowStep`. */
export const flowShift = 11;
export const flowStep = 0.5;

/** What to add to a u or a v for a texture that moves along it at `speed` metres a second. */
export function flowCode(speed: number): number {
  const steps = Math.sign(speed) * Math.min(15, Math.max(1, Math.round(Math.abs(speed) / flowStep)));
  return ((steps & 31) << flowShift) / unitsPerTile;
}

/** What the vertex shader does to a vertex. */
export const Effect = { none: 0, sway: 1, lava: 2, water: 3 } as const;

/** A `tinted` vertex has a grey tile. The other two matter only under the scene's lights. */
export const Trait = { tinted: 4, glows: 8, castsShadow: 16 } as const;

/** The traits hold the face from this bit up. */
export const faceShift = 5;

/** A vertex's u or v, from the tile's upper left corner. */
export function shareOfTile(code: number): number {
  return (code % (1 << flowShift)) / unitsPerTile - margin;
}

/** A growing list of quads. */
export class Quads {
  /** Good until the next change. Only the first `count` quads are in use. */
  vertices = roomFor(1024);
  #used = 0;

  get count(): number {
    return this.#used / 4;
  }

  clear(): void {
    this.#used = 0;
  }

  /** `color` is 0xrrggbb, `light` scales it, and `shadow`, from 0 to 1, darkens it towards blue. */
  vertex(
    x: number,
    y: number,
    z: number,
    u: number,
    v: number,
    layer: number,
    color: number,
    light: number,
    shadow: number,
    traits: number,
  ): void {
    const at = 4 * this.#used;
    if (at === this.vertices.tone.length) {
      const larger = roomFor(this.count * 2);
      copyQuads(this.vertices, 0, this.count, larger, 0);
      this.vertices = larger;
    }
    const { position, normal, texel, tone } = this.vertices;
    position[3 * this.#used] = x;
    position[3 * this.#used + 1] = y;
    position[3 * this.#used + 2] = z;
    const face = traits >> faceShift;
    normal[at] = normal[at + 1] = normal[at + 2] = 0;
    normal[at + (face >> 1)] = face & 1 ? 127 : -127;
    texel[at] = (u + margin) * unitsPerTile + 0.5;
    texel[at + 1] = (v + margin) * unitsPerTile + 0.5;
    texel[at + 2] = layer;
    texel[at + 3] = traits;
    tone[at] = (color >> 16) * light * (1 - 0.36 * shadow);
    tone[at + 1] = ((color >> 8) & 255) * light * (1 - 0.29 * shadow);
    tone[at + 2] = (color & 255) * light * (1 - 0.15 * shadow);
    this.#used++;
  }
}

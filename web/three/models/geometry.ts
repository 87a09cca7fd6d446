import {
  DataTexture,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Vector3,
  type BufferGeometry,
} from 'three';
import { quadGeometry } from '../quad-geometry.js';
import type { Face, Picture } from './faces.js';
import type { Model } from './model.js';

const skinSize = 512;

export const jointAxes = ['x', 'y', 'z', 'spin'] as const;

/** One texture for all models, packed in rows as their pictures are first needed. */
export class Skins {
  readonly #pixels = new Uint8Array(skinSize * skinSize * 4);
  readonly texture = new DataTexture(this.#pixels, skinSize, skinSize);
  readonly #places = new Map<Picture, readonly [number, number]>();
  #x = 0;
  #y = 0;
  #rowHeight = 0;

  /** The texture coordinates of a corner of the picture. */
  corner(picture: Picture, corner: number): number[] {
    const [x, y] = this.#places.get(picture) ?? this.#add(picture);
    const right = corner === 1 || corner === 2;
    return [x + (right ? picture.width : 0), y + (corner > 1 ? picture.height : 0)].map(
      (texel) => texel / skinSize,
    );
  }

  #add(picture: Picture): readonly [number, number] {
    const { width, height, pixels } = picture;
    if (this.#x + width + 2 > skinSize) {
      this.#y += this.#rowHeight;
      this.#x = this.#rowHeight = 0;
    }
    const place = [this.#x + 1, this.#y + 1] as const;
    // Antialiasing samples a little outside a face, so each picture's edge is repeated around it.
    for (let y = -1; y <= height; y++) {
      for (let x = -1; x <= width; x++) {
        const from = (Math.max(0, Math.min(height - 1, y)) * width + Math.max(0, Math.min(width - 1, x))) * 4;
        this.#pixels.set(pixels.subarray(from, from + 4), ((place[1] + y) * skinSize + place[0] + x) * 4);
      }
    }
    this.#x += width + 2;
    this.#rowHeight = Math.max(this.#rowHeight, height + 2);
    this.#places.set(picture, place);
    this.texture.needsUpdate = true;
    return place;
  }
}

/** A part that is only held at times is shrunk towards its joint by this much, and the shader brings it out. */
export const heldScale = 1 / 1024;

/** How many numbers of a vertex each attribute takes, in their order. */
const vertexLayout = {
  position: 3,
  normal: 3,
  uv: 2,
  pivot: 4, // x, y, z, and the index of its axis
  swing: 4, // at a full stride; when idle, and the rate of that; 1 for an arm
  build: 4, // the hip's height if it is above the legs, the bob, the neck's height if it is the head, 1 if it glows or 2 if held
};

/** The faces at rest, as vertices in the model's pixels, each with the joint that moves it. */
export function modelGeometry(model: Model, faces: readonly Face[], skins: Skins): BufferGeometry {
  const numbers: number[] = [];
  for (const { part, mirrored, corners, normal, picture } of faces) {
    const { axis = 'x', walk = 0, idle = [0, 0], arm = false } = part.joint ?? {};
    const [x, y, z] = part.pivot ?? part.at;
    const side = mirrored ? -1 : 1;
    const hip = model.hip !== undefined && part.at[1] > 0 ? model.hip : 0;
    const { neck = model.height } = model;
    const pivot = new Vector3(x * side, y, z);
    const winding = new Vector3()
      .subVectors(corners[1], corners[0])
      .cross(new Vector3().subVectors(corners[2], corners[0]));
    for (const corner of winding.dot(normal) > 0 ? [0, 1, 2, 3] : [3, 2, 1, 0]) {
      numbers.push(...pivot.clone().lerp(corners[corner], part.held ? heldScale : 1), ...normal);
      numbers.push(...skins.corner(picture, corner), ...pivot, jointAxes.indexOf(axis));
      // Mirroring a turn about y or z already puts it half a stride apart.
      numbers.push(axis === 'x' ? walk * side : walk, idle[0] * side, idle[1], Number(arm));
      numbers.push(
        hip,
        model.bob ?? 0,
        hip && x === 0 && y >= neck ? neck : 0,
        part.held ? 2 : part.glows ? 1 : 0,
      );
    }
  }
  const buffer = new InterleavedBuffer(new Float32Array(numbers), numbers.length / faces.length / 4);
  const geometry = quadGeometry(faces.length);
  let offset = 0;
  for (const [name, size] of Object.entries(vertexLayout)) {
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
    offset += size;
  }
  return geometry;
}

import {
  Box3,
  BufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  Sphere,
  type Material,
} from 'three';
import { quadGeometry } from '../quad-geometry.js';
import { copyQuads, roomFor, vertexNames, vertexStrides, type Quads } from './quads.js';

/** In quads. */
interface Range {
  first: number;
  readonly count: number;
  readonly bounds: Box3;
}

/**
 * The quads of many chunks in one draw call. A chunk's new quads go at the end and its old ones shrink to a point,
 * so an edit uploads only that chunk. The gaps are closed when the buffer is full or mostly gaps.
 */
export class Batch extends Mesh {
  /** Around all its quads. */
  readonly bounds = new Box3();
  readonly #ranges = new Map<number, Range>();
  #vertices = roomFor(0);
  #buffers: InterleavedBuffer[] = [];
  #capacity = 0;
  #end = 0;
  #live = 0;

  constructor(material: Material) {
    super(new BufferGeometry(), material);
    this.matrixAutoUpdate = false;
  }

  get empty(): boolean {
    return this.#live === 0;
  }

  /** Replaces the quads of the chunk `key`. */
  put(key: number, { vertices, count }: Quads): void {
    this.drop(key);
    if (count === 0) return;
    const full = this.#end + count > this.#capacity;
    if (full) this.#repack(count);
    copyQuads(vertices, 0, count, this.#vertices, this.#end);
    const bounds = new Box3().setFromArray(vertices.position.subarray(0, count * 12));
    this.#ranges.set(key, { first: this.#end, count, bounds });
    this.#upload(this.#end, count);
    this.#end += count;
    this.#live += count;
    if (full) this.#shrink(this.#end, this.#capacity - this.#end);
    this.#updateExtent();
  }

  drop(key: number): void {
    const range = this.#ranges.get(key);
    if (!range) return;
    this.#ranges.delete(key);
    this.#live -= range.count;
    if (range.first + range.count === this.#end) {
      this.#end = range.first;
    } else {
      this.#shrink(range.first, range.count);
      this.#upload(range.first, range.count);
    }
    if (this.#live > 0 && this.#live < this.#end / 3) {
      this.#repack(0);
      this.#shrink(this.#end, this.#capacity - this.#end);
    }
    this.#updateExtent();
  }

  /** To the mesh's first vertex and not to zero, so that code that goes through all vertices finds no stray corner. */
  #shrink(first: number, count: number): void {
    const { position } = this.#vertices;
    for (let at = first * 12; at < (first + count) * 12; at++) position[at] = position[at % 3];
  }

  #updateExtent(): void {
    this.bounds.makeEmpty();
    for (const { bounds } of this.#ranges.values()) this.bounds.union(bounds);
    this.geometry.setDrawRange(0, this.#end * 6);
    this.geometry.boundingBox = this.bounds.clone();
    this.geometry.boundingSphere = this.bounds.getBoundingSphere(new Sphere());
  }

  #upload(first: number, count: number): void {
    for (const buffer of this.#buffers) {
      buffer.addUpdateRange(first * 4 * buffer.stride, count * 4 * buffer.stride);
      buffer.needsUpdate = true;
      // three.js clears the ranges when it draws the mesh, which may be never.
      if (buffer.updateRanges.length > 64) buffer.updateRanges = [{ start: 0, count: buffer.array.length }];
    }
  }

  #repack(extra: number): void {
    this.#capacity = Math.ceil((this.#live + extra) * 1.6);
    const vertices = roomFor(this.#capacity);
    this.#end = 0;
    for (const range of this.#ranges.values()) {
      copyQuads(this.#vertices, range.first, range.count, vertices, this.#end);
      range.first = this.#end;
      this.#end += range.count;
    }
    this.#vertices = vertices;
    this.geometry.dispose();
    this.geometry = quadGeometry(this.#capacity);
    this.#buffers = vertexNames.map((name) => {
      const buffer = new InterleavedBuffer(vertices[name], vertexStrides[name]);
      const size = name === 'texel' ? 4 : 3;
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, 0, name !== 'position'));
      return buffer;
    });
  }
}

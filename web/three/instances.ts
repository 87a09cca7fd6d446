import {
  DynamicDrawUsage,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type InstancedBufferGeometry,
  type Material,
} from 'three';

/** Copies of one geometry in one draw call, listed afresh each frame. A copy is a few vec4 attributes. */
export class Instances extends Mesh<InstancedBufferGeometry, Material> {
  /** Replaced when it grows, so read it after `next`. */
  data = new Float32Array();
  readonly #attributes: readonly string[];
  readonly #stride: number;
  #buffer?: InstancedInterleavedBuffer;
  #used = 0;

  constructor(geometry: InstancedBufferGeometry, material: Material, attributes: readonly string[]) {
    super(geometry, material);
    this.#attributes = attributes;
    this.#stride = attributes.length * 4;
    this.frustumCulled = this.visible = false;
  }

  /** Only the shader knows where the copies are: use `world.raycastBodies`. */
  override raycast(): void {}

  /** Adds a copy, and says where in `data` its numbers go. */
  next(): number {
    if (this.#used === this.data.length) this.#grow();
    this.#used += this.#stride;
    return this.#used - this.#stride;
  }

  /** Shows the copies added since the last call. */
  commit(): void {
    this.visible = this.#used > 0;
    this.geometry.instanceCount = this.#used / this.#stride;
    if (this.#buffer && this.visible) {
      this.#buffer.clearUpdateRanges();
      this.#buffer.addUpdateRange(0, this.#used);
      this.#buffer.needsUpdate = true;
    }
    this.#used = 0;
  }

  #grow(): void {
    const data = new Float32Array(Math.max(16 * this.#stride, this.data.length * 2));
    data.set(this.data);
    this.data = data;
    // Frees the old buffer, and makes three.js forget how many copies fitted in it.
    this.geometry.dispose();
    const buffer = (this.#buffer = new InstancedInterleavedBuffer(data, this.#stride).setUsage(
      DynamicDrawUsage,
    ));
    this.#attributes.forEach((name, i) =>
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, i * 4)),
    );
  }
}

import {
  DynamicDrawUsage,
  Group,
  InstancedInterleavedBuffer,
  InstancedMesh,
  InterleavedBufferAttribute,
  Sphere,
  type BufferGeometry,
  type Material,
  type Mesh,
} from 'three';
import { cosine, sine } from './sine.js';

/** A copy is scaled, tilted about x at the height `pivot`, turned about y, and moved. One of these serves many copies. */
export class Transform {
  x = 0;
  y = 0;
  z = 0;
  width = 1;
  height = 1;
  depth = 1;
  rotation = 0;
  tilt = 0;
  pivot = 0;
}

/** Copies of one geometry in one `InstancedMesh`, listed afresh each frame. A copy is a matrix and a few vec4 attributes. */
export class Instances extends Group {
  /** Replaced when it grows, so read it after `next`. */
  data = new Float32Array();
  readonly #geometry: BufferGeometry;
  readonly #material: Material | Material[];
  readonly #attributes: readonly string[];
  readonly #prepare: (mesh: Mesh) => Mesh;
  readonly #stride: number;
  #mesh?: InstancedMesh;
  #buffer?: InstancedInterleavedBuffer;
  #matrices = new Float32Array();
  #count = 0;
  #placed = false;

  /** `prepare` gets each mesh that is made: there is a new one whenever the copies outgrow it. */
  constructor(
    geometry: BufferGeometry,
    material: Material | Material[],
    attributes: readonly string[],
    prepare: (mesh: Mesh) => Mesh,
  ) {
    super();
    this.#geometry = geometry;
    this.#material = material;
    this.#attributes = attributes;
    this.#prepare = prepare;
    this.#stride = attributes.length * 4;
    this.visible = false;
  }

  /** Adds a copy, and says where in `data` its numbers go. */
  next(): number {
    if (this.#count * this.#stride === this.data.length) this.#grow();
    return this.#count++ * this.#stride;
  }

  /** Sets the last copy's matrix. */
  place({ x, y, z, width, height, depth, rotation, tilt, pivot }: Transform): void {
    const sin = sine(rotation);
    const cos = cosine(rotation);
    const lean = tilt && Math.sin(tilt);
    const rise = tilt ? Math.cos(tilt) : 1;
    const matrices = this.#matrices;
    const at = (this.#count - 1) * 16;
    matrices[at] = width * cos;
    matrices[at + 2] = -width * sin;
    matrices[at + 4] = height * lean * sin;
    matrices[at + 5] = height * rise;
    matrices[at + 6] = height * lean * cos;
    matrices[at + 8] = depth * rise * sin;
    matrices[at + 9] = -depth * lean;
    matrices[at + 10] = depth * rise * cos;
    matrices[at + 12] = x - pivot * lean * sin;
    matrices[at + 13] = y + pivot * (1 - rise);
    matrices[at + 14] = z - pivot * lean * cos;
    this.#placed = true;
  }

  /** Shows the copies added since the last call. */
  commit(): void {
    const [mesh, buffer, count] = [this.#mesh, this.#buffer, this.#count];
    if (!mesh || !buffer) return;
    this.visible = count > 0;
    mesh.count = count;
    // three.js works it out again when asked.
    mesh.boundingBox = null;
    for (const [numbers, length] of [
      [buffer, count * this.#stride],
      [mesh.instanceMatrix, this.#placed ? count * 16 : 0],
    ] as const) {
      if (length === 0) continue;
      numbers.clearUpdateRanges();
      numbers.addUpdateRange(0, length);
      numbers.needsUpdate = true;
    }
    this.#count = 0;
    this.#placed = false;
  }

  /** The material stays. */
  override dispose(): void {
    this.#mesh?.removeFromParent().dispose();
    this.#geometry.dispose();
  }

  #grow(): void {
    this.dispose();
    const capacity = Math.max(16, this.#count * 2);
    const mesh = (this.#mesh = new InstancedMesh(this.#geometry, this.#material, capacity));
    mesh.name = this.name;
    // The copies lie all round the camera, and a true sphere would cost a pass over them in each frame.
    mesh.boundingSphere = new Sphere(undefined, Infinity);
    mesh.frustumCulled = false;
    mesh.instanceMatrix.setUsage(DynamicDrawUsage).set(this.#matrices);
    this.#matrices = mesh.instanceMatrix.array as Float32Array<ArrayBuffer>;

    const data = new Float32Array(capacity * this.#stride);
    data.set(this.data);
    this.data = data;
    const buffer = (this.#buffer = new InstancedInterleavedBuffer(data, this.#stride));
    buffer.setUsage(DynamicDrawUsage);
    this.#attributes.forEach((name, i) =>
      this.#geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, i * 4)),
    );
    this.add(this.#prepare(mesh));
  }
}

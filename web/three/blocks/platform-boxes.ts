import { BoxGeometry, Group, Vector3, type Material } from 'three';
import { BodyTrait, type Platform, type World } from '../../../wasm/core/index.js';
import { Instances, Transform } from '../instances.js';
import { placeBody, type Placement } from '../placement.js';
import { platformAttributes, type Shading } from '../shading.js';
import type { ChunkMeshes } from './chunk-meshes.js';
import { bottomFace, topFace } from './mesher.js';

/** Every platform as a box that is tiled with its block's textures. */
export class PlatformBoxes extends Group {
  readonly #chunks: ChunkMeshes;
  readonly #materials: readonly Material[];
  readonly #solid: Instances;
  readonly #translucent: Instances;

  constructor(chunks: ChunkMeshes, shading: Shading) {
    super();
    this.#chunks = chunks;
    this.#materials = [shading.platforms(false), shading.platforms(true)];
    [this.#solid, this.#translucent] = this.#materials.map(
      (material) =>
        new Instances(new BoxGeometry().translate(0, 0.5, 0), material, platformAttributes, shading.prepare),
    );
    this.add(this.#solid, this.#translucent);
  }

  update(world: World, eye: Vector3, alpha: number, reach: number, placement: Placement): void {
    // Copies are placed relative to the camera, where floats are precise enough.
    this.position.copy(eye);
    const foot = new Vector3();
    world.readArrays((arrays) => {
      const { count, traits } = arrays;
      for (let i = 0; i < count; i++) {
        if (!(traits[i] & BodyTrait.platform) || placement.hidden.has(arrays.id[i])) continue;
        placeBody(arrays, i, alpha, placement, foot);
        if (foot.distanceTo(eye) > reach + 16 || this.#chunks.awaitsGround(foot.x, foot.z)) continue;
        this.#draw(world.body(arrays.id[i]) as Platform, foot.sub(eye));
      }
    });
    this.#chunks.loadTiles();
    for (const mesh of [this.#solid, this.#translucent]) mesh.commit();
  }

  override dispose(): void {
    for (const mesh of [this.#solid, this.#translucent]) mesh.dispose();
    for (const material of this.#materials) material.dispose();
  }

  #draw({ block, size }: Platform, foot: Vector3): void {
    const { palette } = this.#chunks;
    const { layers, tint = -1, glows, flow, translucent } = block ? palette.style(block) : palette.plain;
    const mesh = translucent ? this.#translucent : this.#solid;
    const at = mesh.next();
    mesh.place(Object.assign(new Transform(), foot, { width: size.x, height: size.y, depth: size.z }));
    mesh.data.set(
      [size.x, size.y, size.z, Number(glows), layers[0], layers[topFace], layers[bottomFace], tint],
      at,
    );
    mesh.data.set(flow ?? [0, 0, 0], at + 8);
  }
}

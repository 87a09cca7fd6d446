import { BoxGeometry, Group, Vector3, type Material } from 'three';
import { BodyTrait, limits, type Platform, type World } from '../../../wasm/core/index.js';
import { Instances, Transform } from '../instances.js';
import { placeBody, type Placement } from '../placement.js';
import { platformAttributes, type Shading } from '../shading.js';
import { yawToRotation } from '../yaw.js';
import type { ChunkMeshes } from './chunk-meshes.js';
import { bottomFace, topFace } from './mesher.js';
import { ShipMesh } from './ship-mesh.js';

/** Every platform: as its blocks, or as a box that is tiled with its block's textures. */
export class PlatformBoxes extends Group {
  readonly #chunks: ChunkMeshes;
  readonly #materials: readonly Material[];
  readonly #shading: Shading;
  /** By id. */
  readonly #ships = new Map<number, ShipMesh>();
  readonly #solid: Instances;
  readonly #translucent: Instances;

  constructor(chunks: ChunkMeshes, shading: Shading) {
    super();
    this.#chunks = chunks;
    this.#shading = shading;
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
    const shown: [Platform, Vector3][] = [];
    const foot = new Vector3();
    world.readArrays((arrays) => {
      const { count, traits } = arrays;
      for (let i = 0; i < count; i++) {
        if (!(traits[i] & BodyTrait.platform) || placement.hidden.has(arrays.id[i])) continue;
        placeBody(arrays, i, alpha, placement, foot);
        if (foot.distanceTo(eye) > reach + limits.maxHullSize || this.#chunks.awaitsGround(foot.x, foot.z))
          continue;
        shown.push([world.body(arrays.id[i]) as Platform, foot.clone().sub(eye)]);
      }
    });
    for (const [id, mesh] of this.#ships) {
      mesh.visible = false;
      if ((world.body(id) as Platform | undefined)?.cellsVersion) continue;
      mesh.dispose();
      this.#ships.delete(id);
    }
    for (const [platform, at] of shown) {
      const rotation = yawToRotation(placement.tracks.yawOf(platform, alpha));
      if (platform.cellsVersion) this.#drawShip(platform, at, rotation);
      else this.#drawBox(platform, at, rotation);
    }
    this.#chunks.loadTiles();
    for (const mesh of [this.#solid, this.#translucent]) mesh.commit();
  }

  override dispose(): void {
    for (const mesh of [this.#solid, this.#translucent, ...this.#ships.values()]) mesh.dispose();
    for (const material of this.#materials) material.dispose();
  }

  #drawShip(platform: Platform, foot: Vector3, rotation: number): void {
    const mesh = this.#ships.get(platform.id) ?? new ShipMesh(this.#chunks, this.#shading);
    if (!mesh.parent) this.add(mesh);
    this.#ships.set(platform.id, mesh);
    mesh.show(platform);
    mesh.position.copy(foot);
    mesh.rotation.y = rotation;
    mesh.visible = true;
  }

  #drawBox({ block, size }: Platform, foot: Vector3, rotation: number): void {
    const { palette } = this.#chunks;
    const { layers, tint = -1, glows, flow, translucent } = block ? palette.style(block) : palette.plain;
    const mesh = translucent ? this.#translucent : this.#solid;
    const at = mesh.next();
    mesh.place(
      Object.assign(new Transform(), foot, { width: size.x, height: size.y, depth: size.z, rotation }),
    );
    mesh.data.set(
      [size.x, size.y, size.z, Number(glows), layers[0], layers[topFace], layers[bottomFace], tint],
      at,
    );
    mesh.data.set(flow ?? [0, 0, 0], at + 8);
  }
}

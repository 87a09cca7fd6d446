import {
  type BufferGeometry,
  Color,
  Float32BufferAttribute,
  Fog,
  Group,
  Mesh,
  SphereGeometry,
  type Camera,
  type Material,
  type Scene,
} from 'three';
import { between, checkOptions } from './checks.js';
import { flatQuads } from './quad-geometry.js';
import { cloudCells, skyParts, withoutSurface, type Shading, type SkyShading } from './shading.js';
import { blotch } from './textures/pixels.js';
import { GlslSky } from './webgl/sky.js';
import type { WorldView } from './world-view.js';

export interface SkyOptions {
  /** Where the fog hides everything, in metres. Default 128. */
  viewDistance?: number;
  /** A second layer of clouds under the camera, for a world that floats. Default false. */
  cloudsBelow?: boolean;
}

const horizonColor = '#cfe5f7';
const metresPerCloudCell = 14;
/** In cells. */
const cloudBase = 5.5;
const cloudTop = 5.85;

/** `normal` holds the cell and the brightness of the face. Sides come first: from below, undersides hide them. */
function cloudGeometry(): BufferGeometry {
  const cloudy = (x: number, z: number): boolean => {
    const noise = (size: number): number =>
      blotch(x & (cloudCells - 1), z & (cloudCells - 1), size, size, 70 + size, cloudCells);
    return noise(4) * 0.65 + noise(2) * 0.35 > 0.62;
  };
  const positions: number[] = [];
  const cells: number[] = [];
  for (const sides of [true, false]) {
    for (let cell = 0; cell < cloudCells ** 2; cell++) {
      const [x, z] = [cell % cloudCells, Math.floor(cell / cloudCells)];
      const quad = (light: number, ...corners: number[]): void => {
        positions.push(...corners);
        for (let i = 0; i < 4; i++) cells.push(x, light, z);
      };
      if (!cloudy(x, z)) continue;
      if (!sides) quad(0, 0, cloudBase, 0, 1, cloudBase, 0, 1, cloudBase, 1, 0, cloudBase, 1);
      for (const end of sides ? [0, 1] : []) {
        if (!cloudy(x + end * 2 - 1, z))
          quad(0.75, end, cloudBase, 0, end, cloudBase, 1, end, cloudTop, 1, end, cloudTop, 0);
        if (!cloudy(x, z + end * 2 - 1))
          quad(1, 0, cloudBase, end, 1, cloudBase, end, 1, cloudTop, end, 0, cloudTop, end);
      }
    }
  }
  return flatQuads(positions).setAttribute('normal', new Float32BufferAttribute(cells, 3));
}

/** Squares inside each other; z is how bright each is. */
function sunGeometry(): BufferGeometry {
  const square = (r: number, z: number): number[] => [-r, -r, z, r, -r, z, r, r, z, -r, r, z];
  return flatQuads([...square(0.1, 0.2), ...square(0.075, 0.5), ...square(0.055, 1)]);
}

/** A daytime sky with a sun and clouds, and the fog that goes with it. In a liquid, both take its colour. */
export class Sky extends Group {
  /** @internal */
  static Shading: new () => SkyShading = GlslSky;

  readonly #scene: Scene;
  readonly #fog = new Fog(horizonColor);
  readonly #shading: SkyShading;
  readonly #meshes: Mesh<BufferGeometry, Material>[];
  #viewDistance = 128;
  #viewShading: Shading | undefined;

  /** Adds itself to `scene`, and sets its fog. */
  constructor(scene: Scene, options: SkyOptions = {}) {
    super();
    checkOptions(options, 'Sky', ['viewDistance', 'cloudsBelow']);
    if (!scene?.isScene) throw new TypeError('scene must be a THREE.Scene');
    this.viewDistance = options.viewDistance ?? 128;
    this.#scene = scene;
    const clouds = cloudGeometry();
    this.#shading = new new.target.Shading();
    this.#meshes = [new SphereGeometry(1, 32, 48), sunGeometry(), clouds, clouds].map((geometry, i) => {
      const mesh = new Mesh<BufferGeometry, Material>(geometry);
      mesh.frustumCulled = false;
      this.#shading.dress(mesh, skyParts[i]);
      return withoutSurface(mesh);
    });
    this.cloudsBelow = options.cloudsBelow ?? false;
    scene.fog = this.#fog;
    scene.add(this.add(...this.#meshes));
  }

  get viewDistance(): number {
    return this.#viewDistance;
  }

  set viewDistance(metres: number) {
    this.#viewDistance = between(metres, 'viewDistance', 1, 1e6);
    this.#setFog(horizonColor, metres * 0.55, metres);
  }

  get cloudsBelow(): boolean {
    return this.#meshes[3].visible;
  }

  set cloudsBelow(shown: boolean) {
    this.#meshes[3].visible = Boolean(shown);
  }

  /** Call once a frame, after `view.update`. */
  update(view: WorldView, camera: Camera): void {
    const eye = camera.getWorldPosition(this.position);
    const cells = (metres: number): number => (metres / metresPerCloudCell) % cloudCells;
    this.#shading.drift.set(cells(eye.x + view.time * 0.8), cells(eye.z));
    const liquid = view.liquidColorAt(eye);
    this.#viewShading = view.shading;
    this.#shading.fadeIntoSky(!liquid && this.#scene.fog === this.#fog, this.#scene, view.shading);
    // A fog that starts behind the camera tints even what is near.
    if (liquid) this.#setFog(liquid, -12, 30);
    else this.viewDistance = this.#viewDistance;
    const { r, g, b } = new Color().copyLinearToSRGB(this.#fog.color);
    this.#shading.liquid.set(r, g, b, liquid ? 1 : 0);
  }

  /** Leaves the scene, takes its fog along, and frees everything on the graphics card. */
  override dispose(): void {
    // Older releases of three.js have none.
    super.dispose?.();
    this.removeFromParent();
    if (this.#viewShading) this.#shading.fadeIntoSky(false, this.#scene, this.#viewShading);
    if (this.#scene.fog === this.#fog) this.#scene.fog = null;
    for (const mesh of this.#meshes) {
      mesh.geometry.dispose();
      mesh.material.dispose();
    }
  }

  #setFog(color: string, near: number, far: number): void {
    this.#fog.color.set(color);
    this.#fog.near = near;
    this.#fog.far = far;
  }
}

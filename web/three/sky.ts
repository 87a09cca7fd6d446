import {
  BackSide,
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Fog,
  Group,
  Mesh,
  ShaderMaterial,
  SphereGeometry,
  Vector2,
  Vector4,
  type Camera,
  type Scene,
  type Side,
} from 'three';
import { quadIndices } from './blocks/batch.js';
import { checkNumber, checkOptions } from './checks.js';
import { writePaint } from './shading.js';
import { blotch } from './textures/pixels.js';
import type { WorldView } from './world-view.js';

export interface SkyOptions {
  /** Where the fog hides everything, in metres. Default 128. */
  viewDistance?: number;
}

const horizon = '#cfe5f7';

/** Clouds are a square of cells that repeats. Lengths are in cells. */
const cloudCells = 64;
const metresPerCloudCell = 14;
const cloudBase = 5.5;
const cloudTop = 5.85;

/** The colour of the sky in a direction. Just below the horizon it equals the fog, which so hides the world's edge. */
const gradient = `
  uniform vec4 liquid;
  vec3 skyColor(vec3 direction) {
    vec3 color = mix(vec3(207, 229, 247) / 255.0, vec3(0.55, 0.76, 0.97), smoothstep(0.03, 0.3, direction.y));
    color = mix(color, vec3(0.27, 0.52, 0.92), smoothstep(0.12, 0.9, direction.y));
    color = mix(color, vec3(0.5, 0.71, 0.94), smoothstep(0.3, 1.1, -direction.y));
    float sun = max(0.0, dot(direction, normalize(vec3(0.55, 0.6, 0.58))));
    return mix(color, vec3(1.0, 0.97, 0.88), pow(sun, 12.0) * 0.55 * smoothstep(0.0, 0.3, direction.y));
  }`;

/** `main` sets `place` and `color`. Everything lands on the far plane, so only what the world leaves free is shaded. */
function skyMesh(
  geometry: BufferGeometry,
  main: string,
  uniforms: ShaderMaterial['uniforms'],
  side: Side,
): Mesh<BufferGeometry, ShaderMaterial> {
  const material = new ShaderMaterial({
    uniforms,
    side,
    depthWrite: false,
    vertexShader: `${gradient}
      uniform vec2 drift;
      varying vec3 vColor;
      void main() {
        vec3 place = position, color;
        ${main}
        vColor = mix(color, liquid.rgb, liquid.a);
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * place, 1.0)).xyww;
        gl_Position.z *= 0.999999;
      }`,
    fragmentShader: `varying vec3 vColor; void main() { vec4 paint = vec4(vColor, 1.0); ${writePaint} }`,
  });
  const mesh = new Mesh(geometry, material);
  mesh.frustumCulled = false;
  mesh.raycast = () => {};
  return mesh;
}

function quadGeometry(positions: number[]): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(quadIndices(positions.length / 12));
  return geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
}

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
  return quadGeometry(positions).setAttribute('normal', new Float32BufferAttribute(cells, 3));
}

const cloudShader = `
  place.xz += mod(normal.xz - drift, ${cloudCells}.0) - ${cloudCells / 2}.0;
  float haze = smoothstep(4.0, ${cloudCells / 2 - 2}.0, length(place.xz));
  color = mix(mix(vec3(0.92, 0.95, 0.99), vec3(1.0), normal.y), skyColor(normalize(place)), haze);`;

const sunShader = `
  vec3 middle = normalize(vec3(0.55, 0.6, 0.58));
  vec3 across = normalize(cross(middle, vec3(0, 1, 0)));
  place = middle + across * position.x + cross(across, middle) * position.y;
  color = mix(skyColor(normalize(place)), vec3(1.0, 0.99, 0.9), position.z);`;

/** Squares inside each other; z is how bright each is. */
function sunGeometry(): BufferGeometry {
  const square = (r: number, z: number): number[] => [-r, -r, z, r, -r, z, r, r, z, -r, r, z];
  return quadGeometry([...square(0.1, 0.2), ...square(0.075, 0.5), ...square(0.055, 1)]);
}

/** A daytime sky with a sun and clouds, and the fog that goes with it. In a liquid, both take its colour. */
export class Sky extends Group {
  readonly #scene: Scene;
  readonly #fog = new Fog(horizon);
  readonly #uniforms = { liquid: { value: new Vector4(0, 0, 0, 0) }, drift: { value: new Vector2() } };
  readonly #meshes: Mesh<BufferGeometry, ShaderMaterial>[];
  #viewDistance = 128;

  /** Adds itself to `scene`, and sets its fog. */
  constructor(scene: Scene, options: SkyOptions = {}) {
    super();
    checkOptions('the options of a Sky', options, ['viewDistance']);
    if (!scene?.isScene) throw new TypeError('scene must be a THREE.Scene');
    this.viewDistance = options.viewDistance ?? 128;
    this.#scene = scene;
    this.#meshes = [
      skyMesh(new SphereGeometry(1, 24, 32), 'color = skyColor(place);', this.#uniforms, BackSide),
      skyMesh(sunGeometry(), sunShader, this.#uniforms, DoubleSide),
      skyMesh(cloudGeometry(), cloudShader, this.#uniforms, DoubleSide),
    ];
    this.#meshes.forEach((mesh, i) => (mesh.renderOrder = 1000 + i));
    scene.fog = this.#fog;
    scene.add(this.add(...this.#meshes));
  }

  get viewDistance(): number {
    return this.#viewDistance;
  }

  set viewDistance(metres: number) {
    this.#viewDistance = checkNumber('viewDistance', metres, 1, 1e6);
    this.#setFog(horizon, metres * 0.5, metres);
  }

  /** Call once a frame, after `view.update`. */
  update(view: WorldView, camera: Camera): void {
    const eye = camera.getWorldPosition(this.position);
    const cells = (metres: number): number => (metres / metresPerCloudCell) % cloudCells;
    this.#uniforms.drift.value.set(cells(eye.x + view.time * 0.8), cells(eye.z));
    const liquid = view.liquidColorAt(eye);
    // A fog that starts behind the camera tints even what is near.
    if (liquid) this.#setFog(liquid, -14, 26);
    else this.viewDistance = this.#viewDistance;
    const { r, g, b } = new Color().copyLinearToSRGB(this.#fog.color);
    this.#uniforms.liquid.value.set(r, g, b, liquid ? 0.85 : 0);
  }

  /** Leaves the scene, takes its fog along, and frees everything on the graphics card. */
  override dispose(): void {
    super.dispose();
    this.removeFromParent();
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

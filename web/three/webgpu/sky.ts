/** The twin of `webgl/sky.ts`. */
import {
  cameraProjectionMatrix,
  cameraViewMatrix,
  fog,
  max,
  mix,
  normalGeometry,
  positionGeometry,
  positionView,
  reference,
  renderGroup,
  uniform,
  varying,
  vec3,
  vec4,
} from 'three/tsl';
import {
  BackSide,
  DoubleSide,
  NodeMaterial,
  Vector2,
  Vector3,
  Vector4,
  type Fog,
  type Mesh,
  type Node,
  type Scene,
} from 'three/webgpu';
import { cloudCells, skyParts, type SkyPart, type SkyShading } from '../shading.js';
import { linear, type Vec2, type Vec3 } from './nodes.js';

const toSun = vec3(new Vector3(0.7, 0.62, 0.35).normalize());

function skyColor(towards: Vec3): Vec3 {
  const direction = towards.normalize();
  const { y } = direction;
  const low = mix(vec3(207, 229, 247).div(255), vec3(0.56, 0.77, 0.98), y.abs().smoothstep(0, 0.36));
  const high = mix(low, vec3(0.27, 0.52, 0.92), max(y, y.mul(-0.75)).smoothstep(0.12, 0.95));
  return mix(high, vec3(1, 0.97, 0.88), max(0, direction.dot(toSun)).pow(14).mul(0.55));
}

function placeAndColor(part: SkyPart, drift: Vec2): [Vec3, Vec3] {
  if (part === 'dome') return [positionGeometry, skyColor(positionGeometry)];
  if (part === 'sun') {
    const across = toSun.cross(vec3(0, 1, 0)).normalize();
    const place = toSun.add(across.mul(positionGeometry.x)).add(across.cross(toSun).mul(positionGeometry.y));
    return [place, mix(skyColor(place), vec3(1, 0.99, 0.9), positionGeometry.z)];
  }
  const upper = part === 'upperClouds';
  const level = positionGeometry.xz.add(normalGeometry.xz.sub(drift).mod(cloudCells)).sub(cloudCells / 2);
  const place = vec3(level.x, positionGeometry.y.mul(upper ? 1 : -0.75), level.y);
  const [base, side] = upper ? [vec3(0.93, 0.96, 1), vec3(1)] : [vec3(1), vec3(0.86, 0.92, 0.99)];
  const haze = level.length().smoothstep(upper ? 8 : 0, cloudCells / 2 - 2);
  return [place, mix(mix(base, side, normalGeometry.y), skyColor(place), haze)];
}

/** By distance and not by depth, so that it stays put when the camera turns. */
function skyFog(range: Fog): Node {
  const [near, far] = ['near', 'far'].map((name) => reference(name, 'float', range).setGroup(renderGroup));
  const color = linear(skyColor(vec4(positionView, 0).mul(cameraViewMatrix).xyz));
  return fog(color, positionView.length().smoothstep(near, far));
}

export class NodeSky implements SkyShading {
  readonly liquid = new Vector4(0, 0, 0, 0);
  readonly drift = new Vector2();
  #fog?: Node;

  /** It is drawn first and ignores depth, so it suits every kind of depth buffer. */
  dress(mesh: Mesh, part: SkyPart): void {
    const liquid = uniform(this.liquid);
    const [place, color] = placeAndColor(part, uniform(this.drift));
    const { x, y, w } = cameraProjectionMatrix.mul(vec4(cameraViewMatrix.mul(vec4(place, 0)).xyz, 1));
    mesh.renderOrder = skyParts.indexOf(part) - 1000;
    mesh.material = Object.assign(new NodeMaterial(), {
      side: part === 'dome' ? BackSide : DoubleSide,
      depthTest: false,
      depthWrite: false,
      fog: false,
      vertexNode: vec4(x, y, w.mul(0.5), w),
      colorNode: linear(varying(mix(color, liquid.rgb, liquid.a))),
    });
  }

  /** A `fogNode` that the user has set stays. */
  fadeIntoSky(fades: boolean, scene: Scene): void {
    if (fades) scene.fogNode ??= this.#fog ??= skyFog(scene.fog as Fog);
    else if (scene.fogNode === this.#fog) scene.fogNode = null;
  }
}

import { BackSide, DoubleSide, ShaderMaterial, Vector2, Vector4, type Mesh, type Scene } from 'three';
import { cloudCells, skyParts, type Shading, type SkyPart, type SkyShading } from '../shading.js';
import { encodeShader, forWebGlOnly, skyShader } from './glsl.js';
import { GlslShading } from './index.js';

const drifting = `place.xz += mod(normal.xz - drift, ${cloudCells}.0) - ${cloudCells / 2}.0;`;

/** Each sets `color`, and may change `place`. */
const shaders: Record<SkyPart, string> = {
  dome: 'color = skyColor(place);',
  sun: `vec3 across = normalize(cross(toSun, vec3(0, 1, 0)));
    place = toSun + across * position.x + cross(across, toSun) * position.y;
    color = mix(skyColor(normalize(place)), vec3(1.0, 0.99, 0.9), position.z);`,
  upperClouds: `${drifting}
    float haze = smoothstep(8.0, ${cloudCells / 2 - 2}.0, length(place.xz));
    color = mix(mix(vec3(0.93, 0.96, 1.0), vec3(1.0), normal.y), skyColor(normalize(place)), haze);`,
  lowerClouds: `${drifting}
    place.y *= -0.75;
    float haze = smoothstep(0.0, ${cloudCells / 2 - 2}.0, length(place.xz));
    color = mix(mix(vec3(1.0), vec3(0.86, 0.92, 0.99), normal.y), skyColor(normalize(place)), haze);`,
};

export class GlslSky implements SkyShading {
  readonly liquid = new Vector4(0, 0, 0, 0);
  readonly drift = new Vector2();

  /** Everything lands on the far plane and is drawn late, so only what the world leaves free is shaded. */
  dress(mesh: Mesh, part: SkyPart): void {
    mesh.renderOrder = 1000 + skyParts.indexOf(part);
    mesh.onBeforeRender = forWebGlOnly;
    mesh.material = new ShaderMaterial({
      uniforms: { liquid: { value: this.liquid }, drift: { value: this.drift } },
      side: part === 'dome' ? BackSide : DoubleSide,
      depthWrite: false,
      vertexShader: `${skyShader}
        uniform vec4 liquid;
        uniform vec2 drift;
        varying vec3 vColor;
        void main() {
          vec3 place = position, color;
          ${shaders[part]}
          vColor = mix(color, liquid.rgb, liquid.a);
          gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * place, 1.0)).xyww;
          // A reversed depth buffer has its far plane at 0, and shows in the sign of this entry.
          gl_Position.z *= projectionMatrix[2][2] < 0.0 ? 0.999999 : 0.000001;
        }`,
      fragmentShader: `${encodeShader} varying vec3 vColor; void main() { gl_FragColor = encode(vec4(vColor, 1.0)); }`,
    });
  }

  fadeIntoSky(fades: boolean, _: Scene, view: Shading): void {
    if (view instanceof GlslShading) view.skyFog.value = Number(fades);
  }
}

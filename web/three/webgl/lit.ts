import {
  MeshDepthMaterial,
  MeshDistanceMaterial,
  MeshLambertMaterial,
  RGBADepthPacking,
  type IUniform,
  type Material,
  type MaterialParameters,
} from 'three';
import { hazeFragment, hazeVertex, type Shader } from './glsl.js';

export type SurfaceParameters = MaterialParameters & { uniforms: Record<string, IUniform> };

/** Our code, by the name of the chunk of a three.js shader that it replaces. */
type Chunks = Readonly<Record<string, string>>;

function splice(stock: string, declarations: string, start: string, chunks: Chunks): string {
  return stock
    .replace('void main() {', `${declarations}\nvoid main() {\n${start}\n`)
    .replace(/#include <(\w+)>/g, (line, name: string) => chunks[name] ?? line);
}

const placed = {
  begin_vertex: 'vec3 transformed = place;',
  beginnormal_vertex: 'vec3 objectNormal = facing;',
};

const painted = {
  ...placed,
  map_fragment: `diffuseColor = sRGBTransferEOTF(paint);
    totalEmissiveRadiance = diffuseColor.rgb * glow;
    diffuseColor.rgb *= 1.0 - glow;`,
  fog_pars_vertex: hazeVertex[0],
  fog_vertex: hazeVertex[1],
  fog_pars_fragment: hazeFragment[0],
  fog_fragment: hazeFragment[1],
};

/**
 * The shaders of an unlit material, inside three.js's Lambert material and the two that draw shadow maps.
 * Here the vertex shader also sets `vec3 facing`, and the fragment shader may set `float glow` to 1 to ignore
 * the lights. `LIT` is defined in all three, and `SHADOW_MAP` in the last two.
 */
export class LitMaterial extends MeshLambertMaterial {
  // Older releases of three.js read shadow maps only in this packing.
  readonly depth = new MeshDepthMaterial({ depthPacking: RGBADepthPacking });
  readonly distance = new MeshDistanceMaterial();

  constructor(vertex: Shader, fragment: Shader, { uniforms, ...parameters }: SurfaceParameters) {
    super(parameters);
    const adapt = (material: Material, chunks: Chunks, defines: object): void => {
      material.defines = { LIT: '', ...defines };
      material.customProgramCacheKey = () => [...vertex, ...fragment].join();
      material.onBeforeCompile = (shader) => {
        Object.assign(shader.uniforms, uniforms);
        shader.vertexShader = splice(
          shader.vertexShader,
          `vec3 place, facing;\n${vertex[0]}`,
          `{\n${vertex[1]}\n}`,
          chunks,
        );
        shader.fragmentShader = splice(
          shader.fragmentShader,
          fragment[0],
          `vec4 paint;\nfloat glow = 0.0;\n${fragment[1]}`,
          chunks,
        );
      };
    };
    adapt(this, painted, {});
    for (const material of [this.depth, this.distance]) adapt(material, placed, { SHADOW_MAP: '' });
  }

  override dispose(): void {
    super.dispose();
    this.depth.dispose();
    this.distance.dispose();
  }
}

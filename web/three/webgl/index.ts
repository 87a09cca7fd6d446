import { DoubleSide, type IUniform, type Material, type Mesh, type Texture } from 'three';
import { onTheGround, seeThrough, type Shading } from '../shading.js';
import { blockVertex, cutOutFragment, platformVertex, translucentFragment } from './blocks.js';
import { forWebGlOnly, type Shader } from './glsl.js';
import { LitMaterial, type SurfaceParameters } from './lit.js';
import { blobFragment, blobVertex, modelFragment, modelVertex } from './models.js';
import { unlitMaterial } from './unlit.js';

/** The materials for a `WebGLRenderer`. */
export class GlslShading implements Shading {
  readonly lit: boolean;
  readonly tiles: IUniform<Texture | null> = { value: null };
  readonly seconds = { value: 0 };
  /** 1 when distant things fade into the sky, 0 into the fog's colour. */
  readonly skyFog = { value: 0 };

  constructor(lit: boolean) {
    this.lit = lit;
  }

  blocks(translucent: boolean): Material {
    return this.#tiled(blockVertex, translucent);
  }

  platforms(translucent: boolean): Material {
    return this.#tiled(platformVertex, translucent);
  }

  models(skins: Texture): Material {
    return this.#material(modelVertex, modelFragment, { uniforms: { skins: { value: skins } } });
  }

  blobs(): Material {
    const uniforms = { skyFog: this.skyFog };
    return unlitMaterial(blobVertex, blobFragment, { uniforms, ...seeThrough, ...onTheGround });
  }

  sign(board: Texture): Material {
    return this.#material(
      ['varying vec2 vBoard;', 'place = position; facing = normal; vBoard = uv;'],
      // A sharper level than usual keeps distant text readable.
      ['varying vec2 vBoard; uniform sampler2D board;', 'paint = texture(board, vBoard, -0.8);'],
      { uniforms: { board: { value: board } } },
    );
  }

  readonly prepare = <Surface extends Mesh>(mesh: Surface): Surface => {
    const { material } = mesh;
    if (material instanceof LitMaterial) {
      mesh.receiveShadow = true;
      mesh.castShadow = !material.transparent;
      mesh.customDepthMaterial = material.depth;
      mesh.customDistanceMaterial = material.distance;
    }
    mesh.onBeforeRender = forWebGlOnly;
    return mesh;
  };

  #tiled(vertex: Shader, translucent: boolean): Material {
    const uniforms = { tiles: this.tiles };
    return translucent
      ? this.#material(vertex, translucentFragment, { uniforms, ...seeThrough, side: DoubleSide })
      : this.#material(vertex, cutOutFragment, { uniforms });
  }

  #material(vertex: Shader, fragment: Shader, parameters: SurfaceParameters): Material {
    const uniforms = { ...parameters.uniforms, seconds: this.seconds, skyFog: this.skyFog };
    const all = { ...parameters, uniforms };
    return this.lit ? new LitMaterial(vertex, fragment, all) : unlitMaterial(vertex, fragment, all);
  }
}

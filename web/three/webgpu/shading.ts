import {
  context,
  float,
  Fn,
  highpModelViewMatrix,
  instancedMesh,
  mix,
  positionLocal,
  texture,
  uniform,
  uv,
  varying,
  vec4,
} from 'three/tsl';
import {
  DataArrayTexture,
  DoubleSide,
  MeshLambertNodeMaterial,
  NodeMaterial,
  type InstancedMesh,
  type Material,
  type Mesh,
  type NodeBuilder,
  type Texture,
} from 'three/webgpu';
import { onTheGround, seeThrough, type Shading } from '../shading.js';
import { cutoutAlpha } from '../textures/tiles.js';
import { blockVertex, platformVertex, sampleTile, type Tiled } from './blocks.js';
import { blobPaint, modelGlow, modelPaint, moveJoints } from './models.js';
import { linear, type Float, type Vec4 } from './nodes.js';

/** The materials for a `WebGPURenderer`. */
export class NodeShading implements Shading {
  readonly lit: boolean;
  readonly tiles = texture(new DataArrayTexture());
  readonly seconds = uniform(0);

  constructor(lit: boolean) {
    this.lit = lit;
  }

  blocks(translucent: boolean): Material {
    const vertex = blockVertex(this.seconds);
    const material = this.#tiled(vertex, translucent);
    material.positionNode = vertex.place;
    material.castShadowPositionNode = vertex.place.mul(vertex.castsShadow);
    return material;
  }

  platforms(translucent: boolean): Material {
    return this.#tiled(platformVertex(this.seconds, this.lit), translucent);
  }

  models(skins: Texture): Material {
    const material = this.#material(modelPaint(skins, this.lit), varying(modelGlow));
    // A `positionNode` would come after the instance's matrix, and the joints must move before it.
    material.setupPosition = (builder) => {
      moveJoints(this.seconds);
      return NodeMaterial.prototype.setupPosition.call(material, builder);
    };
    material.castShadowPositionNode = Fn(({ object }: NodeBuilder) => {
      moveJoints(this.seconds);
      instancedMesh(object as InstancedMesh);
      return positionLocal;
    })();
    return material;
  }

  blobs(): Material {
    return Object.assign(this.#material(blobPaint(), float(0), false), seeThrough, onTheGround);
  }

  sign(board: Texture): Material {
    return this.#material(texture(board, uv()).bias(float(-0.8)), float(0));
  }

  readonly prepare = <Surface extends Mesh>(mesh: Surface): Surface => {
    mesh.receiveShadow = this.lit;
    mesh.castShadow = this.lit && !(mesh.material as Material).transparent;
    return mesh;
  };

  #tiled(vertex: Tiled, translucent: boolean): NodeMaterial {
    const texel = sampleTile(this.tiles, vertex);
    const tone = varying(vertex.tone);
    const opacity = translucent ? tone.a.mul(mix(0.6, 1, texel.a)) : 1;
    const material = this.#material(vec4(texel.rgb.mul(tone.rgb), opacity), varying(vertex.glow));
    if (translucent) return Object.assign(material, seeThrough, { side: DoubleSide });
    material.maskNode = texel.a.greaterThanEqual(cutoutAlpha);
    return material;
  }

  /** `paint` is in sRGB. Where `glow` is 1, it ignores the lights. */
  #material(paint: Vec4, glow: Float, lit = this.lit): NodeMaterial {
    const color = linear(paint.rgb);
    const material = lit
      ? Object.assign(new MeshLambertNodeMaterial(), { emissiveNode: color.mul(glow) })
      : new NodeMaterial();
    material.colorNode = vec4(lit ? color.mul(glow.oneMinus()) : color, paint.a);
    // Multiplied in doubles, so that nothing shakes far from the origin.
    material.contextNode = context({ modelViewMatrix: highpModelViewMatrix });
    return material;
  }
}

/** What the view and the sky ask of a renderer's materials. `webgl/` answers in GLSL, and `webgpu/` with nodes. */
import type { IUniform, Material, Mesh, Scene, Texture, Vector2, Vector4 } from 'three';

/** Every animation repeats after this many seconds, so that the time stays small enough for a float. */
export const period = 200;

/** The vec4 attributes of one platform, in the order in which they are written. */
export const platformAttributes = [
  'extent', // x, y, z, and 1 if it glows
  'layers', // side, top, bottom, and the tint as 0xrrggbb or −1
  'current', // x, y, z
] as const;

/** The vec4 attributes of one model. */
export const modelAttributes = [
  'pose', // the swing of the legs, the lift of the arms, 1 when seated, 1 when prone
  'extra', // tint as 0xrrggbb, a phase of its own or −1 while it lies still, crouch, 1 while it uses an item
] as const;

/** Of the round shadow under a model. */
export const blobAttributes = ['strength'] as const;

/** How one view's surfaces are shaded: by the scene's lights if it is `lit`, else by a sun of their own. */
export interface Shading {
  readonly lit: boolean;
  /** The array texture of all blocks. */
  readonly tiles: IUniform<Texture | null>;
  /** The simulated time, modulo `period`. */
  readonly seconds: IUniform<number>;
  blocks(translucent: boolean): Material;
  platforms(translucent: boolean): Material;
  models(skins: Texture): Material;
  blobs(): Material;
  sign(board: Texture): Material;
  /** Every mesh with one of these materials goes through here. */
  readonly prepare: <Surface extends Mesh>(mesh: Surface) => Surface;
}

/** Without `forceSinglePass`, a two-sided mesh would take two draw calls. */
export const seeThrough = { transparent: true, depthWrite: false, forceSinglePass: true } as const;
export const onTheGround = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -4 } as const;

/** Clouds are a square of this many cells each way, which repeats. */
export const cloudCells = 64;

/** In the order in which they are drawn. */
export const skyParts = ['dome', 'sun', 'upperClouds', 'lowerClouds'] as const;
export type SkyPart = (typeof skyParts)[number];

export interface SkyShading {
  /** In sRGB, with an alpha of 1 while the camera is in one. */
  readonly liquid: Vector4;
  /** Of the clouds, in cells. */
  readonly drift: Vector2;
  /** Gives a part its material and its turn. */
  dress(mesh: Mesh, part: SkyPart): void;
  /** Has distant things fade into the sky behind them, or else into the fog's colour. */
  fadeIntoSky(fades: boolean, scene: Scene, view: Shading): void;
}

/** For what has no surface: keeps it from rays, and from passes that override the material to find depths or normals. */
export function withoutSurface<Picture extends Mesh>(mesh: Picture): Picture {
  const { onBeforeRender } = mesh;
  mesh.raycast = () => {};
  mesh.onBeforeRender = (renderer, scene, ...rest) => {
    onBeforeRender.call(mesh, renderer, scene, ...rest);
    mesh.geometry.drawRange.count = scene.overrideMaterial ? 0 : Infinity;
  };
  return mesh;
}

import { float, sRGBTransferEOTF, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';

export type Float = Node<'float'>;
export type Vec2 = Node<'vec2'>;
export type Vec3 = Node<'vec3'>;
export type Vec4 = Node<'vec4'>;

/** 1 or 0, to mix by. */
export const when = (condition: Node<'bool'>): Float => float(condition);

export const linear = (color: Vec3): Vec3 => sRGBTransferEOTF(color) as Vec3;

/** From 0xrrggbb. */
export const unpackColor = (packed: Float): Vec3 =>
  vec3(packed)
    .div(vec3(65536, 256, 1))
    .floor()
    .mod(256)
    .div(255);

import { BufferAttribute, BufferGeometry, Float32BufferAttribute } from 'three';
import { quadIndices } from './blocks/quads.js';

/** A geometry that waits for the vertices of so many quads. */
export function quadGeometry(quads: number): BufferGeometry {
  return new BufferGeometry().setIndex(new BufferAttribute(quadIndices(quads), 1));
}

/** Quads that have nothing but their corners. */
export function flatQuads(corners: number[]): BufferGeometry {
  return quadGeometry(corners.length / 12).setAttribute('position', new Float32BufferAttribute(corners, 3));
}

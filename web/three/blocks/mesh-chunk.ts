import { BufferAttribute, BufferGeometry } from 'three';
import type { Vec3, World } from '../../../wasm/core/index.js';
import { chunkArrays, type MeshChunkOptions } from './chunk-arrays.js';

/**
 * The visible faces of one chunk, in metres from its lowest corner, for a material of your own. `color` holds
 * tints and ambient occlusion. There is a group for each texture, and `userData.textures` names them in order.
 */
export function meshChunk(world: World, chunk: Vec3, options?: MeshChunkOptions): BufferGeometry {
  const { positions, normals, uvs, colors, indices, groups } = chunkArrays(world, chunk, options);
  const geometry = new BufferGeometry();
  groups.forEach(({ start, count }, i) => geometry.addGroup(start, count, i));
  geometry.userData.textures = groups.map(({ texture }) => texture);
  return geometry
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('uv', new BufferAttribute(uvs, 2))
    .setAttribute('color', new BufferAttribute(colors, 3))
    .setIndex(new BufferAttribute(indices, 1));
}

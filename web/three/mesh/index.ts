/** What any renderer can use: none of this imports three.js. */
export {
  chunkArrays,
  type ChunkArrays,
  type MeshChunkOptions,
  type TextureGroup,
} from '../blocks/chunk-arrays.js';
export type { BlockLooks, CustomLook } from '../blocks/style.js';
export type { AtlasTile, BlockTextures, TextureImage } from '../textures/images.js';
export { TickClock } from '../clock.js';

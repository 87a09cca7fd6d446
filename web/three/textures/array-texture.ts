import { DataArrayTexture, MirroredRepeatWrapping, NearestFilter, NearestMipmapLinearFilter } from 'three';
import type { TileSet } from './tile-set.js';

/** A set's layers so far, each stretched to the size of the largest. Unlike an atlas's tiles, they never bleed. */
export function arrayTexture(set: TileSet): DataArrayTexture {
  const tiles = set.layers.map(({ name }) => set.tile(name));
  const size = Math.max(...tiles.flatMap(({ width, height }) => [width, height]));
  const texels = new Uint32Array(tiles.length * size * size);
  let at = 0;
  tiles.forEach(({ width, height, grey, pixels }, layer) => {
    const source = new Uint32Array((set.layers[layer].grey ? grey : pixels).buffer);
    for (let y = 0; y < size; y++) {
      const row = Math.floor((y * height) / size) * width;
      for (let x = 0; x < size; x++) texels[at++] = source[row + Math.floor((x * width) / size)];
    }
  });
  const texture = new DataArrayTexture(new Uint8Array(texels.buffer), size, size, tiles.length);
  texture.magFilter = NearestFilter;
  texture.minFilter = NearestMipmapLinearFilter;
  // Antialiasing samples just past an edge. A plain repeat would put a plant's roots above its head.
  texture.wrapS = texture.wrapT = MirroredRepeatWrapping;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

import { object } from '../../../wasm/core/arguments.js';
import { textureNames, type TextureName } from '../../../wasm/runtime/scene/looks.js';
import { cuttingOf, pixelsOf, type BlockTextures, type Cutting } from './images.js';
import { tileFrom, tileOf, type Tile } from './tiles.js';

/** The built-in tiles and the user's own. Each gets a layer of the array texture when a look first uses it. */
export class TileSet {
  readonly names: readonly string[];
  readonly own = new Map<string, Cutting>();
  readonly layers: { name: string; grey: boolean }[] = [];
  readonly #ownTiles = new Map<string, Tile>();

  constructor(textures: BlockTextures = {}) {
    for (const [name, source] of Object.entries(object(textures, 'textures')))
      this.own.set(name, cuttingOf(source, `textures.${name}`));
    this.names = [...new Set([...this.own.keys(), ...textureNames])];
  }

  tile(name: string): Tile {
    const cutting = this.own.get(name);
    if (!cutting) return tileOf(name as TextureName);
    let tile = this.#ownTiles.get(name);
    if (!tile) this.#ownTiles.set(name, (tile = tileFrom(pixelsOf(cutting), cutting.width, cutting.height)));
    return tile;
  }

  layerOf(name: string, grey: boolean): number {
    const known = this.layers.findIndex((layer) => layer.name === name && layer.grey === grey);
    return known >= 0 ? known : this.layers.push({ name, grey }) - 1;
  }
}

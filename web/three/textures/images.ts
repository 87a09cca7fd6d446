import { integer, object, options, refuse } from '../../../wasm/core/arguments.js';

/** Four bytes a pixel, from the top row down, as in an `ImageData`. */
interface Pixels {
  readonly data: Uint8Array | Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
}

type Picture = HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap | Pixels;

/** As much of a three.js texture as is read, so that these types need no three.js. */
interface Texture {
  readonly isTexture: boolean;
  readonly image: unknown;
}

/** An image that has finished loading, or a three.js texture that holds one. */
export type TextureImage = Picture | Texture;

/** A rectangle of an image, in pixels from its upper left corner. */
export interface AtlasTile {
  readonly image: TextureImage;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  /** Default: `width`. */
  readonly height?: number;
}

/** Your own textures, by the names that looks use. One with a built-in name replaces that texture. */
export type BlockTextures = Readonly<Record<string, TextureImage | AtlasTile>>;

/** A checked rectangle of a picture. */
export interface Cutting extends Required<Omit<AtlasTile, 'image'>> {
  readonly picture: Picture;
  readonly pictureWidth: number;
  readonly pictureHeight: number;
}

/** Every texture in use is stored at the size of the largest. */
const largestTile = 1024;

const isTexture = (source: object): source is Texture => 'isTexture' in source;

function wholeOf(source: TextureImage, name: string): Cutting {
  const picture = (
    isTexture(object(source, name, 'an image or an atlas tile')) ? (source as Texture).image : source
  ) as Picture | null;
  // An image's `width` is that of its element, if it is in a page.
  const [width, height] =
    picture && 'naturalWidth' in picture
      ? [picture.naturalWidth, picture.naturalHeight]
      : [picture?.width, picture?.height];
  if (!picture || !width || !height)
    throw new TypeError(`${name} has no pixels: pass an image, and wait until it has loaded`);
  if (
    'data' in picture &&
    !(picture.data?.BYTES_PER_ELEMENT === 1 && picture.data.length === width * height * 4)
  )
    refuse(`${name}.data`, `${width * height * 4} bytes of RGBA`, picture.data);
  return { picture, pictureWidth: width, pictureHeight: height, x: 0, y: 0, width, height };
}

function partOf(tile: AtlasTile, name: string): Cutting {
  options(tile, name, ['image', 'x', 'y', 'width', 'height']);
  const whole = wholeOf(tile.image, `${name}.image`);
  const x = integer(tile.x, `${name}.x`, 0, whole.width - 1);
  const y = integer(tile.y, `${name}.y`, 0, whole.height - 1);
  const width = integer(tile.width, `${name}.width`, 1, whole.width - x);
  const height = integer(tile.height ?? width, `${name}.height`, 1, whole.height - y);
  return { ...whole, x, y, width, height };
}

export function cuttingOf(source: TextureImage | AtlasTile, name: string): Cutting {
  object(source, name, 'an image or an atlas tile');
  const cutting = 'image' in source && !isTexture(source) ? partOf(source, name) : wholeOf(source, name);
  const { width, height } = cutting;
  if (Math.max(width, height) > largestTile)
    throw new RangeError(
      `${name} has ${width} × ${height} pixels, and a block's texture may have ${largestTile} each way`,
    );
  return cutting;
}

/** A copy of its RGBA bytes. */
export function pixelsOf({ picture, x, y, width, height }: Cutting): Uint8Array {
  if ('data' in picture) {
    const pixels = new Uint8Array(width * height * 4);
    for (let row = 0; row < height; row++) {
      const start = ((y + row) * picture.width + x) * 4;
      pixels.set(picture.data.subarray(start, start + width * 4), row * width * 4);
    }
    return pixels;
  }
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(picture, -x, -y);
  return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
}

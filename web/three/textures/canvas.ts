import type { Vec3 } from '../../../wasm/core/index.js';

/** RGBA pixels as something that a 2D context can draw. */
export function tileCanvas(pixels: ArrayLike<number>, width: number, height: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.putImageData(new ImageData(Uint8ClampedArray.from(pixels), width, height), 0, 0);
  return canvas;
}

/** A picture in space. */
export interface Panel {
  readonly image: HTMLCanvasElement;
  /** The image's upper left, upper right and lower left. */
  readonly corners: readonly Vec3[];
}

/**
 * Draws panels in order, as seen from above the corner between +x and −z, to fit the canvas.
 * The points of `frame` are kept in the picture too.
 */
export function drawIsometric(
  panels: readonly Panel[],
  frame: readonly Vec3[],
  size: number,
): HTMLCanvasElement {
  const project = ({ x, y, z }: Vec3): number[] => [(-x - z) * 0.707, (x - z) * 0.354 - y * 0.866];
  const points = frame.map(project);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const scale = (size * 0.96) / Math.max(right - left, bottom - top);
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.imageSmoothingEnabled = false;
  for (const { image, corners } of panels) {
    const [[x, y], across, down] = corners.map(project);
    context.setTransform(
      scale,
      0,
      0,
      scale,
      (size - (left + right) * scale) / 2,
      (size - (top + bottom) * scale) / 2,
    );
    context.transform(across[0] - x, across[1] - y, down[0] - x, down[1] - y, x, y);
    // A little too large, so that no seam shows between two panels.
    context.drawImage(image, -0.015, -0.015, 1.03, 1.03);
  }
  return canvas;
}

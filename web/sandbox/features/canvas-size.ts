import type { App } from '../app.js';

/** Keeps the canvas as large as the window, at a resolution that the device keeps up with. */
export function addCanvasSize(app: App): void {
  let fitted = '';
  // Within a frame, since resizing clears the canvas.
  app.on('frame', () => {
    const { pixelRatio } = app.resolution;
    const [width, height] = [Math.max(1, innerWidth), Math.max(1, innerHeight)];
    const wanted = `${width} ${height} ${pixelRatio}`;
    if (wanted === fitted) return;
    fitted = wanted;
    app.renderer.setDrawingBufferSize(width, height, pixelRatio);
    app.stage.aspect = width / height;
  });
}

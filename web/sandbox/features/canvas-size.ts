import type { App } from '../app.js';

/** Keeps the canvas as large as its place on the page, at a resolution that the device keeps up with. */
export function addCanvasSize(app: App): void {
  let [width, height] = [innerWidth || 1, innerHeight || 1];
  let fitted = '';
  new ResizeObserver(([{ contentRect }]) => {
    [width, height] = [contentRect.width || 1, contentRect.height || 1];
  }).observe(app.layout.game);

  // Within a frame, since resizing clears the canvas.
  app.on('frame', () => {
    const { pixelRatio } = app.resolution;
    const wanted = `${width} ${height} ${pixelRatio}`;
    if (wanted === fitted) return;
    fitted = wanted;
    app.renderer.setDrawingBufferSize(width, height, pixelRatio);
    app.stage.aspect = width / height;
  });
}

import { Vector2 } from 'three';
import { loadScene, type Scene } from '../../wasm/runtime/scene/index.js';
import { sceneSource } from '../stage/source.js';
import { Stage } from '../stage/stage.js';
import type { App } from './app.js';
import { h } from '../ui/dom.js';

const width = 400;
const storedWidth = 160;
const aspect = 1.6;
/** Far enough into a script for something to be happening. */
const ticksIn = 30;
/** A picture this small needs no more, and endless terrain is slow to make. */
const terrainRadius = 3;
/** After each picture the page has this many times as long to itself, so that a slow device still scrolls and plays. */
const restFactor = 3;

function drawScene({ renderer }: App, scene: Scene, picture: HTMLCanvasElement): void {
  const loaded = loadScene(
    scene.terrain ? { ...scene, terrain: { ...scene.terrain, radius: terrainRadius } } : scene,
  );
  loaded.step(ticksIn);
  const stage = new Stage(h('div'), sceneSource(loaded));
  stage.paused = true;
  stage.aspect = aspect;
  stage.settle();

  // It borrows a corner of the page's canvas, which the same frame then paints over.
  const canvas = renderer.domElement;
  const whole = renderer.getSize(new Vector2());
  const across = Math.floor(Math.min(2 * width, canvas.width, canvas.height * aspect));
  const up = Math.floor(across / aspect);
  renderer.setViewport(0, 0, across / renderer.getPixelRatio(), up / renderer.getPixelRatio());
  stage.draw(renderer);
  picture
    .getContext('2d')
    ?.drawImage(canvas, 0, canvas.height - up, across, up, 0, 0, picture.width, picture.height);
  renderer.setViewport(0, 0, whole.x, whole.y);
  stage.dispose();
  loaded.world.dispose();
}

/** What the stage shows, as a small JPEG's `data:` address. There is none while the graphics are lost. */
export function pictureOfView({ renderer, stage }: App): string | undefined {
  if (renderer.getContext().isContextLost()) return undefined;
  // The canvas can be read only until it is shown.
  stage.draw(renderer);
  const canvas = renderer.domElement;
  const picture = h('canvas', { width: storedWidth, height: storedWidth / aspect });
  const across = Math.min(canvas.width, canvas.height * aspect);
  const [left, top] = [(canvas.width - across) / 2, (canvas.height - across / aspect) / 2];
  const context = picture.getContext('2d');
  if (!context) return undefined;
  context.imageSmoothingQuality = 'high';
  context.drawImage(canvas, left, top, across, across / aspect, 0, 0, picture.width, picture.height);
  return picture.toDataURL('image/jpeg', 0.7);
}

/** Gives a function that makes a picture of a scene. Each is drawn once it is in view, one at a time. */
export function createThumbnails(app: App): (scene: Scene) => HTMLCanvasElement {
  const scenes = new Map<Element, Scene>();
  const inView = new Set<HTMLCanvasElement>();
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries)
      inView[isIntersecting ? 'add' : 'delete'](target as HTMLCanvasElement);
  });

  let restUntil = 0;
  app.on('frame', () => {
    const start = performance.now();
    const [picture] = inView;
    const scene = scenes.get(picture);
    if (!scene || start < restUntil) return;
    observer.unobserve(picture);
    inView.delete(picture);
    drawScene(app, scene, picture);
    const end = performance.now();
    restUntil = end + restFactor * (end - start);
  });

  return (scene) => {
    const picture = h('canvas', { width, height: width / aspect });
    scenes.set(picture, scene);
    observer.observe(picture);
    return picture;
  };
}

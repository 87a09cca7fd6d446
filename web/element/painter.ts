// One WebGL context and one animation loop for every element of the page.
import { WebGLRenderer } from 'three';
import { AdaptiveResolution } from '../stage/resolution.js';

export interface Picture {
  /** The 2D canvas that receives the picture. */
  readonly canvas: HTMLCanvasElement;
  /** In CSS pixels. */
  readonly size: { readonly width: number; readonly height: number };
  /** Whether the canvas no longer shows the truth. */
  stale: boolean;
  /** It is drawn once and then stays, so it can afford every pixel. */
  readonly still: boolean;
  /** Someone is playing in it. */
  readonly urgent: boolean;
  advance(now: number): void;
  draw(renderer: WebGLRenderer): void;
  fail(error: unknown): void;
}

/** Past this, the other pictures wait for the next frame, so that a wall of them leaves the page usable. */
const drawingBudget = 10;
const longestSide = 4096;
const retryInterval = 1000;

/** Those in view, the one that was drawn longest ago first. */
const showing = new Set<Picture>();
const owners = new Set<Picture>();
let renderer: WebGLRenderer | undefined;
let resolution: AdaptiveResolution | undefined;
let lastAttempt = -Infinity;
let request: number | undefined;
/** When the last frame began, if it drew anything that moves. */
let lastDrawn: number | undefined;

function createRenderer(): WebGLRenderer | undefined {
  lastAttempt = performance.now();
  const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  const context = canvas.getContext('webgl2', { antialias: true, alpha: false });
  if (!context || context.isContextLost()) return undefined;
  const created = new WebGLRenderer({ canvas, context });
  created.setScissorTest(true);
  return created;
}

/** A browser need never restore a lost context, so a new one takes its place. */
function liveRenderer(wait: number): WebGLRenderer | undefined {
  if (renderer?.getContext().isContextLost()) {
    renderer.dispose();
    renderer = undefined;
  }
  if (performance.now() - lastAttempt >= wait) renderer ??= createRenderer();
  return renderer;
}

function pixelsOf({ size, still }: Picture, pixelRatio: number): [number, number] {
  const wanted = still ? Math.min(devicePixelRatio, 2) : pixelRatio;
  const ratio = Math.min(wanted, longestSide / Math.max(size.width, size.height));
  return [Math.max(1, Math.round(size.width * ratio)), Math.max(1, Math.round(size.height * ratio))];
}

/** Resizing is slow, so the buffer fits the largest picture, and shrinks only when it is far too large. */
function fitBuffer(target: WebGLRenderer, pixelRatio: number): void {
  const sizes = [...showing].map((picture) => pixelsOf(picture, pixelRatio));
  const [width, height] = [0, 1].map((axis) => Math.max(...sizes.map((size) => size[axis])));
  const buffer = target.domElement;
  if (width > buffer.width || height > buffer.height || buffer.width * buffer.height > 1.5 * width * height) {
    target.setSize(width, height, false);
  }
}

function paint(picture: Picture, target: WebGLRenderer, pixelRatio: number): void {
  const [width, height] = pixelsOf(picture, pixelRatio);
  const { canvas } = picture;
  const buffer = target.domElement;
  target.setViewport(0, buffer.height - height, width, height);
  target.setScissor(0, buffer.height - height, width, height);
  picture.draw(target);
  if (target.getContext().isContextLost()) return;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext('2d')?.drawImage(buffer, 0, 0, width, height, 0, 0, width, height);
  picture.stale = false;
  if (showing.delete(picture)) showing.add(picture);
}

/** A picture that throws harms no other. */
function attempt(picture: Picture, work: () => void): void {
  try {
    if (showing.has(picture)) work();
  } catch (error) {
    picture.fail(error);
  }
}

function frame(now: number): void {
  request = undefined;
  if (showing.size === 0) return void (lastDrawn = undefined);
  request = requestAnimationFrame(frame);
  resolution ??= new AdaptiveResolution();
  if (lastDrawn !== undefined) resolution.record(now - lastDrawn);
  lastDrawn = undefined;
  for (const picture of [...showing]) attempt(picture, () => picture.advance(now));

  const due = [...showing].filter(({ stale, size }) => stale && size.width > 0 && size.height > 0);
  const target = due.length > 0 && liveRenderer(retryInterval);
  if (!target) return;
  const { pixelRatio } = resolution;
  fitBuffer(target, pixelRatio);
  const start = performance.now();
  const played = due.filter((picture) => picture.urgent);
  for (const [turn, picture] of [...new Set([...played, ...due])].entries()) {
    if (turn > played.length && performance.now() - start > drawingBudget) break;
    attempt(picture, () => paint(picture, target, pixelRatio));
  }
  if (due.some((picture) => !picture.still)) lastDrawn = now;
}

/** Throws when the browser has no WebGL. */
export function join(picture: Picture): void {
  if (!liveRenderer(0)) {
    throw new Error('It needs WebGL 2. Turn on hardware acceleration in the browser, or try another one.');
  }
  owners.add(picture);
}

export function show(picture: Picture, inView: boolean): void {
  if (!inView) return void showing.delete(picture);
  showing.add(picture);
  request ??= requestAnimationFrame(frame);
}

/** The context goes back to the browser soon after the last picture, unless another comes. */
export function leave(picture: Picture): void {
  showing.delete(picture);
  owners.delete(picture);
  if (owners.size > 0) return;
  setTimeout(() => {
    if (owners.size > 0 || !renderer) return;
    renderer.dispose();
    if (!renderer.getContext().isContextLost()) renderer.forceContextLoss();
    renderer = undefined;
  }, retryInterval);
}

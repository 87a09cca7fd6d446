import {
  BoxGeometry,
  CanvasTexture,
  Float32BufferAttribute,
  Group,
  Mesh,
  type BufferGeometry,
  type Material,
  type Vector3,
} from 'three';
import type { Vec3 } from '../../wasm/core/index.js';
import type { Ground } from './blocks/chunk-meshes.js';
import { between } from './checks.js';
import type { Shading } from './shading.js';
import { tileCanvas } from './textures/canvas.js';
import { tileOf } from './textures/tiles.js';
import { yawToRotation } from './yaw.js';

export interface Sign {
  /** The foot of its post. */
  readonly position: Vec3;
  /** Drawn as it is. The first of several lines is the heading. */
  readonly text: string;
  /** The way its face points. Without one it turns to the camera. */
  readonly yaw?: number;
}

const pixelsPerMetre = 192;
const widestLine = 450;
const mostLines = 8;
const padding = 26;
const postHeight = 1;
/** Each sign is a draw call and a texture, so only the nearest are drawn. */
const mostShown = 16;
const furthestShown = 56;

const fontOf = (heading: boolean): string => `${heading ? '800 56px' : '600 35px'} system-ui, sans-serif`;
const lineHeight = (heading: boolean): number => (heading ? 62 : 42);

interface Line {
  text: string;
  heading: boolean;
  width: number;
}

function layOut(context: CanvasRenderingContext2D, text: string): Line[] {
  const paragraphs = text.slice(0, 1000).split(/\r?\n/);
  const lines: Line[] = [];
  paragraphs.forEach((paragraph, i) => {
    const heading = i === 0 && paragraph.length <= 28;
    context.font = fontOf(heading);
    let line: Line | undefined;
    // Text without spaces breaks anywhere.
    for (const word of paragraph.match(/\S{1,18}\s*/gu) ?? []) {
      if (!line || context.measureText((line.text + word).trimEnd()).width > widestLine) {
        lines.push((line = { text: '', heading, width: 0 }));
      }
      line.text += word;
      line.width = Math.min(widestLine, context.measureText(line.text.trimEnd()).width);
    }
  });
  if (lines.length > mostLines) lines[mostLines - 1].text += '…';
  return lines.slice(0, mostLines);
}

function paintBoard(text: string): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const lines = layOut(context, text);
  const width = (canvas.width = Math.ceil(Math.max(120, ...lines.map((line) => line.width))) + 2 * padding);
  const height = (canvas.height =
    lines.reduce((sum, line) => sum + lineHeight(line.heading), 0) + 2 * padding - 8);
  context.imageSmoothingEnabled = false;
  const planks = tileCanvas(tileOf('planks').pixels, 16, 16);
  for (let y = 0; y < height; y += pixelsPerMetre) {
    for (let x = 0; x < width; x += pixelsPerMetre)
      context.drawImage(planks, x, y, pixelsPerMetre, pixelsPerMetre);
  }
  context.fillStyle = '#fbeccad9';
  context.fillRect(0, 0, width, height);
  context.strokeStyle = '#7a5630';
  context.lineWidth = 20;
  context.strokeRect(0, 0, width, height);
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  let top = padding - 2;
  for (const line of lines) {
    context.font = fontOf(line.heading);
    context.fillStyle = line.heading ? '#2a1708' : '#33200e';
    context.fillText(line.text.trimEnd(), width / 2, top + lineHeight(line.heading) / 2, widestLine);
    top += lineHeight(line.heading);
  }
  return canvas;
}

type SignMesh = Mesh<BufferGeometry, Material>;

/** A board on a post, as one mesh: the board's two faces show the canvas, all else a corner of its frame. */
function buildSign(text: string, shading: Shading): SignMesh {
  const canvas = paintBoard(text);
  const height = canvas.height / pixelsPerMetre;
  const geometry = new BoxGeometry(canvas.width / pixelsPerMetre, height, 0.08).translate(
    0,
    postHeight + height / 2,
    0,
  );
  const post = new BoxGeometry(0.11, postHeight, 0.08).translate(0, postHeight / 2, 0);
  const uv = [...geometry.attributes.uv.array].fill(0.004, 0, 32);
  const indices = [...(geometry.index?.array ?? [])];
  for (const name of ['position', 'normal']) {
    const values = [geometry, post].flatMap(({ attributes }) => [...attributes[name].array]);
    geometry.setAttribute(name, new Float32BufferAttribute(values, 3));
  }
  geometry.setAttribute('uv', new Float32BufferAttribute([...uv, ...uv.map(() => 0.004)], 2));
  geometry.setIndex([...indices, ...indices.map((index) => index + 24)]);
  const map = new CanvasTexture(canvas);
  map.anisotropy = 8;
  const material = shading.sign(map);
  material.addEventListener('dispose', () => map.dispose());
  return shading.prepare(new Mesh(geometry, material));
}

export class Signs extends Group {
  #signs: readonly Sign[] = [];
  readonly #meshes = new Map<Sign, SignMesh>();
  readonly #shading: Shading;
  readonly #ground: Ground;

  constructor(shading: Shading, ground: Ground) {
    super();
    this.#shading = shading;
    this.#ground = ground;
  }

  get list(): readonly Sign[] {
    return this.#signs;
  }

  set list(signs: readonly Sign[]) {
    if (!Array.isArray(signs)) throw new TypeError('signs must be an array');
    for (const sign of signs) {
      if (typeof sign?.text !== 'string') throw new TypeError("A sign's text must be a string");
      for (const axis of 'xyz') between(sign.position?.[axis], `A sign's position.${axis}`, -1e9, 1e9);
      between(sign.yaw ?? 0, "A sign's yaw", -1e9, 1e9);
    }
    this.#signs = signs;
  }

  update(eye: Vector3, reach: number): void {
    const shown = this.#signs
      .filter((sign) => eye.distanceTo(sign.position) < Math.min(reach, furthestShown))
      .filter(({ position }) => !this.#ground.awaitsGround(position.x, position.z))
      .sort((a, b) => eye.distanceTo(a.position) - eye.distanceTo(b.position))
      .slice(0, mostShown);
    this.#keep(shown);
    for (const sign of shown) {
      let mesh = this.#meshes.get(sign);
      if (!mesh) {
        this.#meshes.set(sign, (mesh = buildSign(sign.text, this.#shading)));
        this.add(mesh);
      }
      const { position, yaw } = sign;
      mesh.position.copy(position);
      mesh.rotation.y =
        yaw === undefined ? Math.atan2(eye.x - position.x, eye.z - position.z) : yawToRotation(yaw);
    }
  }

  override dispose(): void {
    this.#keep([]);
  }

  #keep(signs: readonly Sign[]): void {
    for (const [sign, mesh] of this.#meshes) {
      if (signs.includes(sign)) continue;
      this.#meshes.delete(sign);
      mesh.removeFromParent().geometry.dispose();
      mesh.material.dispose();
    }
  }
}

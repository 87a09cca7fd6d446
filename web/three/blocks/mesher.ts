import type { BlockBox, RailShape, Vec3 } from '../../../wasm/core/index.js';
import { speckle } from '../textures/pixels.js';
import { between, CornerLight } from './lighting.js';
import { fullShadow, Neighbourhood, strides } from './neighbourhood.js';
import { Effect, faceShift, flowCode, Quads } from './quads.js';
import { railCorners } from './rails.js';
import { fenceBoxes, flatBoxes, hiddenInside, showsFrame, wallFaces } from './shapes.js';
import { Light, type BlockStyle } from './style.js';

/** Where a liquid's surface is drawn in its cell. */
export const liquidLevel = 0.875;

export const bottomFace = 2;
export const topFace = 3;
const sideFaces = [4, 5, 0, 1];
export const faceLight = [0.73, 0.82, 0.58, 1, 0.7, 0.9];
/** Faces that look away from the sun are dark already. */
const faceShadow = [0.25, 0.7, 0, 1, 0.25, 0.7];
const faceSteps = [-strides[0], strides[0], -strides[1], strides[1], -strides[2], strides[2]];

/** For each face as seen from outside: the axis that runs across it, whether that runs leftwards, and the axis that runs up. */
const acrossAxis = [2, 2, 0, 0, 0, 0];
const leftwards = [false, true, false, false, true, false];
const upAxis = [1, 1, 2, 2, 1, 1];

const fullCell = [0, 0, 0, 1, 1, 1];
const loweredCell = [0, 0, 0, 1, liquidLevel, 1];
const aboveLowered = [0, liquidLevel, 0, 1, 1, 1];

/** Turns a chunk into quads: only faces that can be seen, with shade, shadow and ambient occlusion in their colours. */
export class Mesher {
  readonly solid = new Quads();
  readonly translucent = new Quads();
  /** The bottom of a chunk that is filled there and hangs over air, as a world's lowest chunks do. */
  readonly underside = new Quads();

  readonly #around: Neighbourhood;
  readonly #lit: boolean;
  #styles: readonly BlockStyle[] = [];
  /** The cell being meshed: its index, its place in the mesh, and noise that belongs to that place. */
  #index = 0;
  #x = 0;
  #y = 0;
  #z = 0;
  #noise = 0;
  #undersideY = NaN;
  readonly #point = new Float64Array(3);
  readonly #light = new CornerLight();

  /** Quads that will be `lit` by a scene get ambient occlusion, but no sun. */
  constructor(around: Neighbourhood, lit = false) {
    this.#around = around;
    this.#lit = lit;
  }

  /** Meshes what the neighbourhood last read. `origin` is where the chunk's lowest corner goes in the mesh. */
  mesh(styles: readonly BlockStyle[], origin: Vec3): void {
    const { cells, lights } = this.#around;
    this.#styles = styles;
    this.solid.clear();
    this.translucent.clear();
    this.underside.clear();
    this.#undersideY = this.#around.hangs() ? origin.y : NaN;
    for (let y = 0; y < 16; y++) {
      for (let z = 0; z < 16; z++) {
        for (let x = 0, index = Neighbourhood.indexOf(0, y, z); x < 16; x++, index++) {
          if (cells[index] === 0) continue;
          let open = 0;
          for (let face = 0; face < 6; face++)
            open |= (~(lights[index + faceSteps[face]] >> (face ^ 1)) & 1) << face;
          const style = styles[cells[index]];
          if (open === 0 && style.cube) continue;
          this.#index = index;
          this.#x = origin.x + x;
          this.#y = origin.y + y;
          this.#z = origin.z + z;
          this.#noise = speckle(this.#x, this.#z, this.#y);
          this.#block(style, open);
        }
      }
    }
  }

  #beside(face: number, from = this.#index): BlockStyle {
    return this.#styles[this.#around.cells[from + faceSteps[face]]];
  }

  /** `open` has a bit for each face of the cell that no neighbour hides. */
  #block(style: BlockStyle, open: number): void {
    switch (style.shape) {
      case 'boxes':
        return this.#boxes(style, style.boxes, open);
      case 'fence':
        return this.#boxes(
          style,
          fenceBoxes(style, (face) => this.#beside(face)),
          open,
        );
      case 'liquid':
        return this.#liquid(style, open);
      case 'cross':
        return this.#cross(style);
      case 'flat': {
        if (style.rail) return this.#rail(style, style.rail);
        const face = style.wall
          ? wallFaces[style.wall]
          : (sideFaces.find((side) => !((open >> side) & 1)) ?? 4);
        this.#face(style, flatBoxes[face], face ^ 1);
        if ((open >> face) & 1) this.#face(style, flatBoxes[face], face);
      }
    }
  }

  #boxes(style: BlockStyle, boxes: readonly BlockBox[], open: number): void {
    for (const box of boxes) {
      for (let face = 0; face < 6; face++) {
        const axis = face >> 1;
        const atEdge = face & 1 ? box[axis + 3] === 1 : box[axis] === 0;
        if (atEdge && !((open >> face) & 1) && (axis === 1 || box[4] <= 1)) continue;
        // A row of glass or of slabs is one body, with no faces inside it.
        const twin = atEdge && this.#beside(face) === style && style.shape === 'boxes';
        if (twin && boxes.length === 1 && box[axis] === 0 && box[axis + 3] === 1) continue;
        if (boxes.length === 1 || !hiddenInside(boxes, box, face)) this.#face(style, box, face);
      }
    }
  }

  #liquid(style: BlockStyle, open: number): void {
    const deep = this.#beside(topFace).shape === 'liquid';
    if (style.bubbles !== undefined) this.#bubbles(style, style.bubbles, deep ? 1 : liquidLevel);
    const box = deep ? fullCell : loweredCell;
    for (let face = 0; face < 6; face++) {
      const other = this.#beside(face);
      if (other.shape !== 'liquid' || (other.translucent && !style.translucent)) {
        if (face === topFace || (open >> face) & 1) this.#face(style, box, face);
      } else if (deep && face !== topFace && face !== bottomFace) {
        // Where a fall meets a pool, close the gap above the pool's lowered surface.
        const overOther = this.#beside(topFace, this.#index + faceSteps[face]);
        if (overOther.shape !== 'liquid') this.#face(style, aboveLowered, face);
      }
    }
  }

  /** Two diagonals, each seen from both sides. */
  #bubbles({ flow = [] }: BlockStyle, layer: number, height: number): void {
    for (let plane = 0; plane < 4; plane++) {
      for (let corner = 0; corner < 4; corner++) {
        const y = (corner >> 1) * height;
        const u = (corner ^ (corner >> 1) ^ plane) & 1;
        const z = this.#z + (plane & 2 ? u : 1 - u);
        const v = 1 - y + flowCode(-flow[1]);
        const traits = topFace << faceShift;
        this.solid.vertex(this.#x + u, this.#y + y, z, u, v, layer, 0xffffff, 1, 0, traits);
      }
    }
  }

  #rail(style: BlockStyle, shape: RailShape): void {
    const quads = style.translucent ? this.translucent : this.solid;
    const shadow = style.glows || this.#lit ? 0 : Math.min(1, this.#around.shadows[this.#index] / fullShadow);
    const [layer, color] = [style.layers[topFace], style.tint ?? 0xffffff];
    const traits = style.traits | (topFace << faceShift);
    for (const [x, y, z, u, v] of railCorners(shape))
      quads.vertex(this.#x + x, this.#y + y, this.#z + z, u, v, layer, color, 1, shadow, traits);
  }

  #cross(style: BlockStyle): void {
    const quads = style.translucent ? this.translucent : this.solid;
    const scatter = style.sways ? 0.3 : 0;
    const x = this.#x + 0.5 + (this.#noise - 0.5) * scatter;
    const z = this.#z + 0.5 + (((this.#noise * 64) % 1) - 0.5) * scatter;
    const reach = style.sways ? 0.36 : 0.48;
    const shadow = style.glows || this.#lit ? 0 : Math.min(1, this.#around.shadows[this.#index] / fullShadow);
    // Two diagonals, each seen from both sides.
    for (let plane = 0; plane < 4; plane++) {
      for (let corner = 0; corner < 4; corner++) {
        const up = corner >> 1;
        const u = (corner ^ up ^ plane) & 1;
        const along = (u * 2 - 1) * reach;
        const light = style.glows || up ? 1 : 0.85;
        const effect = up && style.sways ? Effect.sway : Effect.none;
        const depth = plane & 2 ? along : -along;
        quads.vertex(
          x + along,
          this.#y + up,
          z + depth,
          u,
          1 - up,
          style.layers[0],
          style.tint ?? 0xffffff,
          light,
          shadow,
          // A plant is lit like the ground that it stands on.
          effect | style.traits | (topFace << faceShift),
        );
      }
    }
  }

  /** A face that lies `depth` inside its cell takes its light from both that cell's layer and the next. */
  #lightFace(face: number, depth: number): void {
    const across = strides[acrossAxis[face]];
    const up = strides[upAxis[face]];
    const front = this.#index + faceSteps[face];
    const inside = this.#around.lights[front] & Light.fills ? 1 : Math.max(0, Math.min(1, depth * 2));
    this.#light.clear();
    if (inside > 0) this.#light.add(this.#around, this.#index, across, up, inside);
    if (inside < 1) this.#light.add(this.#around, front, across, up, 1 - inside);
  }

  #face(style: BlockStyle, box: BlockBox, face: number): void {
    const axis = face >> 1;
    const across = acrossAxis[face];
    const up = upAxis[face];
    const point = this.#point;
    const { open, shadow } = this.#light;
    point[axis] = box[face & 1 ? axis + 3 : axis];
    this.#lightFace(face, face & 1 ? 1 - point[axis] : point[axis]);
    const light = (this.#lit ? 1 : faceLight[face]) * (style.natural ? 1 - this.#noise * 0.045 : 1);

    const lowest = face === bottomFace && this.#y + point[1] === this.#undersideY;
    const quads = style.translucent ? this.translucent : lowest ? this.underside : this.solid;
    const effect = style.shape !== 'liquid' ? Effect.none : style.glows ? Effect.lava : Effect.water;
    // A belt's sides stand still.
    const flow = style.shape === 'liquid' || face === topFace ? style.flow : undefined;
    const turn = style.natural && face === topFace && !flow ? (this.#noise * 4096) & 3 : 0;
    const mirrored = leftwards[face];
    const upsideDown = face === topFace;
    const flowU = flow ? flowCode(mirrored ? -flow[across] : flow[across]) : 0;
    const flowV = flow ? flowCode(upsideDown ? flow[up] : -flow[up]) : 0;
    const edgeOn = showsFrame(style, box, face);
    // Split the quad along the diagonal that keeps the shade even.
    const rising = open[0] + open[3] < open[1] + open[2];
    const first = +(rising !== (mirrored !== upsideDown));
    for (let i = first; i < first + 4; i++) {
      const upper = (i >> 1) & 1;
      const right = (i ^ upper) & 1;
      const s = (point[across] = box[right ^ +mirrored ? across + 3 : across]);
      const t = (point[up] = box[upper ^ +upsideDown ? up + 3 : up]);
      const u = edgeOn ? 1 / 32 : mirrored !== turn > 1 ? 1 - s : s;
      const v = upsideDown ? t : 1 - t;
      quads.vertex(
        this.#x + point[0],
        this.#y + point[1],
        this.#z + point[2],
        (turn & 1 ? v : u) + flowU,
        (turn & 1 ? u : v) + flowV,
        style.layers[face],
        style.tint ?? 0xffffff,
        style.glows ? 1 : light * between(open, s, t),
        style.glows || this.#lit ? 0 : faceShadow[face] * between(shadow, s, t),
        effect | style.traits | (face << faceShift),
      );
    }
  }
}

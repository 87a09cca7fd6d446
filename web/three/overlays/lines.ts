import { DoubleSide, GreaterDepth, Group, Matrix4, Vector3, type ShaderMaterial } from 'three';
import type { Box, Vec3 } from '../../../wasm/core/index.js';
import { Instances } from '../instances.js';
import { flatQuads } from '../quad-geometry.js';
import { seeThrough, withoutSurface } from '../shading.js';
import { unlitMaterial } from '../webgl/unlit.js';

export interface Pen {
  /** 0xrrggbb */
  readonly color: number;
  /** In thousandths of its distance from the camera, so about the same on screen everywhere. */
  readonly width: number;
  readonly opacity: number;
  /** Also shows, fainter, through whatever stands in front of it. */
  readonly xray?: boolean;
}

const lineAttributes = ['start', 'end', 'ink'] as const;
const circleSteps = 24;

/** WebGL's own lines are one pixel wide, so each line is a ribbon that faces the camera, which is at the origin. */
function lineMaterial(behind: boolean): ShaderMaterial {
  return unlitMaterial(
    [
      `attribute vec4 ${lineAttributes.join(', ')}; varying vec4 vInk;`,
      `vec3 along = normalize(end.xyz - start.xyz);
      place = mix(start.xyz, end.xyz, position.x);
      vec3 sideways = normalize(cross(along, place) + 1e-9);
      place += (sideways * position.y + along * (position.x - 0.5)) * start.w * 0.0005 * length(place);
      // Towards the camera, off the surface that it lies on.
      place *= 0.994;
      vInk = vec4(ink.rgb, ink.a * ${behind ? 'end.w' : '1.0'});`,
    ],
    ['varying vec4 vInk;', 'paint = vInk;'],
    {
      ...seeThrough,
      side: DoubleSide,
      fog: false,
      ...(behind && { depthFunc: GreaterDepth }),
    },
  );
}

/** Lines in world coordinates, listed afresh each frame between `begin` and `commit`. */
export class Lines extends Group {
  readonly #lines: Instances;
  readonly #materials = [lineMaterial(false), lineMaterial(true)];

  constructor() {
    super();
    const ribbon = flatQuads([0, -1, 0, 1, -1, 0, 1, 1, 0, 0, 1, 0]);
    this.#materials.forEach((_, i) => ribbon.addGroup(0, 6, i));
    this.#lines = new Instances(ribbon, this.#materials, lineAttributes, withoutSurface);
    this.#lines.renderOrder = 10;
    this.add(this.#lines);
  }

  begin(eye: Vec3): void {
    this.position.copy(eye);
  }

  line(from: Vec3, to: Vec3, { color, width, opacity, xray }: Pen): void {
    const { x, y, z } = this.position;
    const at = this.#lines.next();
    const { data } = this.#lines;
    data.set([from.x - x, from.y - y, from.z - z, width, to.x - x, to.y - y, to.z - z, xray ? 0.45 : 0], at);
    data.set([(color >> 16) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255, opacity], at + 8);
  }

  box({ min, max }: Box, pen: Pen, toWorld = new Matrix4()): void {
    const corner = (i: number): Vec3 =>
      new Vector3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z).applyMatrix4(toWorld);
    const sizes = { 1: max.x - min.x, 2: max.y - min.y, 4: max.z - min.z };
    for (let i = 0; i < 8; i++) {
      for (const axis of [1, 2, 4] as const)
        if (!(i & axis) && sizes[axis] > 0) this.line(corner(i), corner(i | axis), pen);
    }
  }

  circle({ x, y, z }: Vec3, radius: number, pen: Pen): void {
    const point = (step: number): Vec3 => {
      const angle = (step / circleSteps) * 2 * Math.PI;
      return { x: x + Math.cos(angle) * radius, y, z: z + Math.sin(angle) * radius };
    };
    for (let step = 0; step < circleSteps; step++) this.line(point(step), point(step + 1), pen);
  }

  arrow(from: Vec3, vector: Vector3, pen: Pen): void {
    const tip = vector.clone().add(from);
    const back = vector.clone().setLength(-Math.min(0.22, vector.length() * 0.6));
    const barb = tip
      .clone()
      .sub(this.position)
      .cross(back)
      .setLength(back.length() * 0.6);
    this.line(from, tip, pen);
    for (const side of [-1, 1]) this.line(tip, tip.clone().add(back).addScaledVector(barb, side), pen);
  }

  commit(): void {
    this.#lines.commit();
  }

  override dispose(): void {
    this.#lines.dispose();
    for (const material of this.#materials) material.dispose();
  }
}

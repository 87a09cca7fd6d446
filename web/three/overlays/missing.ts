import { DoubleSide, Vector3 } from 'three';
import type { Vec3, World } from '../../../wasm/core/index.js';
import { Instances } from '../instances.js';
import { flatQuads } from '../quad-geometry.js';
import { seeThrough, withoutSurface } from '../shading.js';
import { unlitMaterial } from '../webgl/unlit.js';

/** A wall's lowest corner and the axis that it faces; the point around which it is strongest, and how far it shows. */
const wallAttributes = ['wall', 'glow'] as const;

const hatching = [
  [
    `attribute vec4 ${wallAttributes.join(', ')}; varying vec2 vWall; varying vec3 vAway; varying float vBase;`,
    `vWall = position.xy;
    place = wall.xyz + (wall.w == 0.0 ? position.zyx : wall.w == 1.0 ? position.xzy : position);
    vAway = (place - glow.xyz) / 7.0;
    vBase = glow.w;
    place *= 0.998;`,
  ],
  [
    'varying vec2 vWall; varying vec3 vAway; varying float vBase;',
    `float stripe = smoothstep(0.22, 0.28, abs(fract(vWall.x + vWall.y) - 0.5));
    float rim = smoothstep(7.88, 7.92, max(abs(vWall.x - 8.0), abs(vWall.y - 8.0)));
    float strength = max(vBase, 1.0 - smoothstep(0.2, 1.0, length(vAway)));
    paint = vec4(1.0, 0.42, 0.3, max(0.16 + 0.26 * stripe, rim * vBase * 2.0) * strength);`,
  ],
] as const;

const axes = ['x', 'y', 'z'] as const;

/** Hatched walls where a missing chunk stops bodies: near one body, and all around a hole between loaded chunks. */
export class MissingChunks extends Instances {
  readonly material;

  constructor() {
    const material = unlitMaterial(...hatching, { ...seeThrough, side: DoubleSide });
    super(flatQuads([0, 0, 0, 16, 0, 0, 16, 16, 0, 0, 16, 0]), material, wallAttributes, withoutSurface);
    this.material = material;
    this.renderOrder = 5;
  }

  draw(world: World, eye: Vec3, near: Vec3): void {
    this.position.copy(eye);
    const inWorld = ({ y }: Vec3): boolean => y * 16 >= world.minY && y * 16 < world.minY + world.height;
    const loaded = (chunk: Vec3): boolean => inWorld(chunk) && world.chunkVersion(chunk) !== 0;
    const middle = new Vector3().copy(near).divideScalar(16).floor();
    for (let i = 0; i < 75; i++) {
      const chunk = new Vector3((i % 5) - 2, Math.floor(i / 25) - 1, (Math.floor(i / 5) % 5) - 2).add(middle);
      if (!inWorld(chunk) || loaded(chunk)) continue;
      const sides = axes.map((axis) =>
        [-1, 1].map((step) => loaded({ ...chunk, [axis]: chunk[axis] + step })),
      );
      const hole = sides.some(([before, after]) => before && after);
      sides.forEach((ends, axis) => {
        for (const end of [0, 1]) {
          if (!ends[end]) continue;
          const corner = chunk.clone().multiplyScalar(16).sub(eye);
          corner[axes[axis]] += 16 * end;
          const at = this.next();
          this.data.set(
            [...corner, axis, near.x - eye.x, near.y - eye.y, near.z - eye.z, hole ? 0.5 : 0],
            at,
          );
        }
      });
    }
  }
}

/** The twin of `webgl/models.ts`, whose comments give the reasons. */
import {
  attribute,
  max,
  min,
  mix,
  normalGeometry,
  normalLocal,
  positionGeometry,
  positionLocal,
  sin,
  step,
  texture,
  uv,
  varying,
  vec3,
  vec4,
} from 'three/tsl';
import type { Texture } from 'three/webgpu';
import { heldScale } from '../models/geometry.js';
import { unpackColor, when, type Float, type Vec3, type Vec4 } from './nodes.js';

const [pose, extra, pivot, swing, build] = ['pose', 'extra', 'pivot', 'swing', 'build'].map((name) =>
  attribute(name, 'vec4'),
);

export const modelGlow = when(build.w.equal(1));

/** Sets the local position and normal. Call it in a node function, before the instance's matrix is applied. */
export function moveJoints(seconds: Float): void {
  const turn = (axis: Vec3, angle: Float, around: Vec3): void => {
    const [cos, sin] = [angle.cos().toVar(), angle.sin().toVar()];
    const rotated = (point: Vec3): Vec3 =>
      mix(axis.mul(axis.dot(point)), point, cos).add(axis.cross(point).mul(sin));
    positionLocal.assign(rotated(positionLocal.sub(around)).add(around));
    normalLocal.assign(rotated(normalLocal));
  };
  const [x, y] = [vec3(1, 0, 0), vec3(0, 1, 0)];
  const [seated, prone, crouch] = [pose.z, pose.w, extra.z];
  const upper = when(build.x.greaterThan(0));
  const leg = upper.oneMinus();
  const beat = seconds
    .mul(swing.z)
    .mul(2 * Math.PI)
    .add(extra.y);
  const lift = swing.w.mul(pose.y);
  const walk = swing.x.mul(pose.x).mul(min(lift.mul(0.5), 0.6).oneMinus());
  const swung = walk.add(swing.y.mul(sin(beat)).mul(step(0, extra.y))).add(lift);
  const axis = vec3(when(pivot.w.equal(0)), pivot.w.mod(2), when(pivot.w.equal(2)));

  positionLocal.assign(
    mix(pivot.xyz, positionGeometry, mix(1, extra.w.div(heldScale), when(build.w.equal(2)))),
  );
  normalLocal.assign(normalGeometry);
  turn(axis, mix(swung, beat, when(pivot.w.equal(3))), pivot.xyz);
  turn(x, seated.mul(leg).mul(1.3), pivot.xyz);
  turn(y, seated.mul(leg).mul(pivot.x.sign()).mul(-0.42), pivot.xyz);
  turn(x, prone.mul(build.z.sign()).mul(1.1), y.mul(build.z.add(2)));
  turn(x, crouch.mul(upper).mul(-0.5), y.mul(build.x));
  const bob = build.y.mul(sin(seconds.mul(Math.PI).add(extra.y)));
  positionLocal.addAssign(vec3(0, bob.sub(crouch.mul(upper).mul(2.5)), crouch.mul(2.5)));
}

export function modelPaint(skins: Texture, lit: boolean): Vec4 {
  const skin = texture(skins, uv());
  const color = skin.rgb.mul(mix(vec3(1), varying(unpackColor(extra.x)), skin.a));
  if (lit) return vec4(color, 1);
  const outwards = normalLocal.normalize();
  const light = mix(vec3(0.8, 0.64, 0.82), vec3(0.88, 1.04, 0.97), step(0, outwards));
  return vec4(color.mul(varying(max(modelGlow, outwards.mul(outwards).dot(light)))), 1);
}

export function blobPaint(): Vec4 {
  const fade = positionGeometry.xz.dot(positionGeometry.xz).smoothstep(0.15, 1).oneMinus();
  // Blending in linear light darkens less, so it takes more.
  return vec4(0.03, 0.05, 0.1, attribute('strength', 'vec4').x.mul(fade).oneMinus().pow(2).oneMinus());
}

/** The twin of `webgl/blocks.ts`, whose comments give the reasons. */
import {
  attribute,
  float,
  int,
  max,
  mix,
  normalGeometry,
  positionGeometry,
  sin,
  step,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import type { TextureNode } from 'three/webgpu';
import { faceLight } from '../blocks/mesher.js';
import { Effect, flowShift, flowStep, Trait, unitsPerTile } from '../blocks/quads.js';
import { period } from '../shading.js';
import { greyLevel } from '../textures/tiles.js';
import { unpackColor, when, type Float, type Vec2, type Vec3, type Vec4 } from './nodes.js';

/** What a vertex of a tiled surface gives. */
export interface Tiled {
  readonly uv: Vec2;
  readonly layer: Float;
  readonly repeats: Float;
  /** With the opacity that it has if it is translucent. */
  readonly tone: Vec4;
  readonly glow: Float;
}

function carry(uv: Vec2, flow: Vec2, seconds: Float): Vec2 {
  const swapped = when(flow.x.abs().greaterThan(flow.y.abs()));
  const turned = mix(flow, flow.yx, swapped);
  const flip = vec2(1, mix(1, -1, when(turned.y.greaterThan(0))));
  return mix(uv, uv.yx, swapped).mul(flip).sub(turned.mul(flip).mul(seconds).fract());
}

export function blockVertex(seconds: Float): Tiled & { place: Vec3; castsShadow: Float } {
  const codes = attribute('texel', 'vec4').mul(65535).round();
  const traits = int(codes.w);
  const has = (trait: number): Float => when(traits.bitAnd(int(trait)).notEqual(0));
  const is = (effect: number): Float => when(traits.bitAnd(int(3)).equal(effect));
  const flow = codes.xy
    .div(1 << flowShift)
    .floor()
    .add(16)
    .mod(32)
    .sub(16)
    .mul(flowStep);

  const beat = seconds.div(period);
  const { x, z } = positionGeometry;
  const swell = (along: Float, rate: number): Float =>
    sin(along.mul(Math.PI / 8).add(beat.mul(2 * Math.PI * rate)));
  const waves = vec2(swell(x.add(z.mul(2)), 50), swell(x.mul(3).sub(z.mul(2)), 36));
  const liquid = is(Effect.lava).add(is(Effect.water));
  const drift = waves.mul(0.05).sub(vec2(0, beat.mul(mix(24, 8, is(Effect.lava)))));
  const tone = attribute('tone', 'vec3').div(mix(1, greyLevel, has(Trait.tinted)));
  return {
    place: positionGeometry.add(vec3(waves.x, 0, waves.y).mul(is(Effect.sway).mul(0.045))),
    castsShadow: has(Trait.castsShadow),
    uv: carry(codes.xy.mod(1 << flowShift).div(unitsPerTile), flow, seconds).add(drift.mul(liquid)),
    layer: codes.z,
    repeats: when(flow.length().greaterThan(0)),
    tone: vec4(tone.mul(waves.x.add(waves.y).mul(liquid).mul(0.025).add(1)), mix(0.6, 0.68, liquid)),
    glow: has(Trait.glows),
  };
}

export function platformVertex(seconds: Float, lit: boolean): Tiled {
  const [extent, layers, current] = ['extent', 'layers', 'current'].map((name) => attribute(name, 'vec4'));
  const normal = normalGeometry;
  const [level, top] = [normal.y.abs(), max(normal.y, 0)];
  const along = positionGeometry.add(vec3(0.5, -1, 0.5)).mul(extent.xyz);
  const uv = mix(vec2(mix(along.x, along.z, normal.x.abs()), along.y.negate()), along.xz, level);
  const [away, towards] = [0, 1].map((end) => vec3(faceLight[end], faceLight[2 + end], faceLight[4 + end]));
  const light = lit ? float(1) : max(extent.w, normal.abs().dot(mix(away, towards, step(0, normal))));
  const tint = mix(unpackColor(layers.w).div(greyLevel), vec3(1), when(layers.w.lessThan(0)));
  return {
    uv: carry(uv, current.xz.mul(top), seconds),
    layer: mix(layers.x, mix(layers.z, layers.y, top), level),
    repeats: float(1),
    tone: vec4(tint.mul(light), 0.6),
    glow: extent.w,
  };
}

export function sampleTile(tiles: TextureNode, { uv, layer, repeats }: Tiled): Vec4 {
  const at = varying(vec4(uv, layer, repeats));
  return tiles
    .sample(mix(at.xy, at.xy.fract(), at.w.round()))
    .depth(int(at.z.round()))
    .grad(at.xy.dFdx(), at.xy.dFdy());
}

import { faceLight } from '../blocks/mesher.js';
import { Effect, flowShift, flowStep, Trait, unitsPerTile } from '../blocks/quads.js';
import { period, platformAttributes } from '../shading.js';
import { cutoutAlpha, greyLevel } from '../textures/tiles.js';
import type { Shader } from './glsl.js';

const varyings = 'varying vec3 vTexel; varying vec4 vTone; varying float vGlow; flat varying int vRepeats;';

/** Turns a texture so that its top points with the flow, as near as quarter turns allow, and moves it along. */
const carry = `uniform float seconds;
  void carry(vec2 flow) {
    if (flow == vec2(0.0)) return;
    vRepeats = 1;
    if (abs(flow.x) > abs(flow.y)) { flow = flow.yx; vTexel.xy = vTexel.yx; }
    if (flow.y > 0.0) { flow.y = -flow.y; vTexel.y = -vTexel.y; }
    vTexel.xy -= fract(flow * seconds);
  }`;

// Waves fit a region a whole number of times, so they meet at its edges.
export const blockVertex: Shader = [
  `attribute vec4 texel;
   attribute vec3 tone;
   ${varyings}
   ${carry}`,
  `place = position;
   facing = normal;
   ivec4 codes = ivec4(texel * 65535.0 + 0.5);
   vTexel = vec3(vec2(codes.xy & ${(1 << flowShift) - 1}) / ${unitsPerTile}.0, codes.z);
   vRepeats = 0;
   carry(vec2((codes.xy >> ${flowShift} ^ 16) - 16) * ${flowStep});
   int traits = codes.w, effect = traits & 3;
   vTone = vec4(tone / ((traits & ${Trait.tinted}) != 0 ? ${greyLevel} : 1.0), 0.6);
   vGlow = float((traits & ${Trait.glows}) != 0);
   if (effect != ${Effect.none}) {
     float beat = seconds / ${period}.0;
     float wave = sin((place.x + place.z * 2.0) * PI / 8.0 + beat * PI2 * 50.0);
     float ripple = sin((place.x * 3.0 - place.z * 2.0) * PI / 8.0 + beat * PI2 * 36.0);
     if (effect == ${Effect.sway}) {
       place.xz += vec2(wave, ripple) * 0.045;
     } else {
       vTexel.xy += vec2(wave, ripple) * 0.05 - vec2(0.0, beat * (effect == ${Effect.lava} ? 8.0 : 24.0));
       vTone = vec4(vTone.rgb * (1.0 + (wave + ripple) * 0.025), 0.68);
     }
   }
   #ifdef SHADOW_MAP
     if ((traits & ${Trait.castsShadow}) == 0) place = vec3(0.0);
   #endif`,
];

export const platformVertex: Shader = [
  `attribute vec4 ${platformAttributes.join(', ')};
   ${varyings}
   ${carry}`,
  `place = position;
   facing = normal;
   // Tiles start at the upper edge, where grass has its fringe.
   vec3 along = (position + vec3(0.5, -1.0, 0.5)) * extent.xyz;
   vTexel = normal.y == 0.0 ? vec3(normal.x == 0.0 ? along.x : along.z, -along.y, layers.x)
     : vec3(along.xz, normal.y > 0.0 ? layers.y : layers.z);
   vRepeats = 1;
   if (normal.y > 0.0) carry(current.xz);
   int tint = int(layers.w);
   vTone = vec4(tint < 0 ? vec3(1.0) : vec3(tint >> 16, (tint >> 8) & 255, tint & 255) / 255.0 / ${greyLevel}, 0.6);
   vGlow = extent.w;
   #ifndef LIT
     vec3 light = mix(vec3(${[0, 2, 4].map((face) => faceLight[face])}), vec3(${[1, 3, 5].map((face) => faceLight[face])}), step(0.0, normal));
     vTone.rgb *= max(vGlow, dot(abs(normal), light));
   #endif`,
];

const fragmentInputs = `uniform mediump sampler2DArray tiles; ${varyings}`;

// The sampler mirrors a tile beyond its edge, which would turn arrows round.
const sample = `vec2 across = dFdx(vTexel.xy), down = dFdy(vTexel.xy);
  paint = textureGrad(tiles, vRepeats == 1 ? vec3(fract(vTexel.xy), vTexel.z) : vTexel, across, down);
  glow = vGlow;`;

export const cutOutFragment: Shader = [
  fragmentInputs,
  `${sample}
  if (paint.a < ${cutoutAlpha}) discard;
  paint = vec4(paint.rgb * vTone.rgb, 1.0);`,
];

// Stained glass is a frame around a hole: the hole is tinted too.
export const translucentFragment: Shader = [
  fragmentInputs,
  `${sample}
  paint = vec4(paint.rgb * vTone.rgb, vTone.a * (0.6 + 0.4 * paint.a));`,
];

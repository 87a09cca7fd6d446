import { heldScale } from '../models/geometry.js';
import { blobAttributes, modelAttributes } from '../shading.js';
import type { Shader } from './glsl.js';

const varyings = 'varying vec2 vSkin; varying vec4 vTone; varying float vGlow;';

/** Moves the joints. The instance's matrix does the rest. */
export const modelVertex: Shader = [
  `${varyings}
  attribute vec4 ${modelAttributes.join(', ')}, pivot, swing, build;
  uniform float seconds;
  void turn(int axis, float angle, vec3 around) {
    float c = cos(angle), s = sin(angle);
    mat3 rotation = axis == 0 ? mat3(1, 0, 0, 0, c, s, 0, -s, c)
      : axis == 2 ? mat3(c, s, 0, -s, c, 0, 0, 0, 1) : mat3(c, 0, -s, 0, 1, 0, s, 0, c);
    place = rotation * (place - around) + around;
    facing = rotation * facing;
  }`,
  `place = build.w == 2.0 ? mix(pivot.xyz, position, extra.w / ${heldScale}) : position;
  facing = normal;
  int axis = int(pivot.w);
  float beat = seconds * swing.z * PI2 + extra.y;
  float lift = swing.w * pose.y;
  float walk = swing.x * pose.x * (1.0 - min(lift * 0.5, 0.6));
  turn(axis, axis == 3 ? beat : walk + swing.y * sin(beat) * step(0.0, extra.y) + lift, pivot.xyz);
  if (build.x == 0.0) {
    turn(0, 1.3 * pose.z, pivot.xyz);
    turn(1, -0.42 * sign(pivot.x) * pose.z, pivot.xyz);
  } else {
    // Lying on its front, it lifts its head to see ahead.
    if (build.z > 0.0) turn(0, 1.1 * pose.w, vec3(0.0, build.z + 2.0, 0.0));
    turn(0, -0.5 * extra.z, vec3(0.0, build.x, 0.0));
    place.y -= 2.5 * extra.z;
  }
  place.z += 2.5 * extra.z;
  place.y += build.y * sin(seconds * PI + extra.y);

  int tint = int(extra.x);
  vTone = vec4(vec3(tint >> 16, (tint >> 8) & 255, tint & 255) / 255.0, 1.0);
  vGlow = float(build.w == 1.0);
  #ifndef LIT
    // The same light as on the faces of blocks, a little softer.
    mat3 frame = mat3(instanceMatrix);
    vec3 outwards = normalize(frame * (facing / vec3(dot(frame[0], frame[0]), dot(frame[1], frame[1]), dot(frame[2], frame[2]))));
    vec3 light = mix(vec3(0.8, 0.64, 0.82), vec3(0.88, 1.04, 0.97), step(0.0, outwards));
    vTone.a = max(vGlow, dot(outwards * outwards, light));
  #endif
  vSkin = uv;`,
];

export const modelFragment: Shader = [
  `${varyings} uniform sampler2D skins;`,
  `vec4 skin = texture(skins, vSkin);
  glow = vGlow;
  paint = vec4(skin.rgb * mix(vec3(1.0), vTone.rgb, skin.a) * vTone.a, 1.0);`,
];

export const blobVertex: Shader = [
  `attribute vec4 ${blobAttributes}; varying vec3 vBlob;`,
  'place = position; vBlob = vec3(position.xz, strength.x);',
];

export const blobFragment: Shader = [
  'varying vec3 vBlob;',
  'paint = vec4(0.03, 0.05, 0.1, vBlob.z * (1.0 - smoothstep(0.15, 1.0, dot(vBlob.xy, vBlob.xy))));',
];

/** Declarations, and statements for `main`. */
export type Shader = readonly [declarations: string, main: string];

/** The colour of the sky in a direction. */
export const skyShader = `
  const vec3 toSun = normalize(vec3(0.7, 0.62, 0.35));
  vec3 skyColor(vec3 direction) {
    vec3 color = mix(vec3(207, 229, 247) / 255.0, vec3(0.56, 0.77, 0.98), smoothstep(0.0, 0.36, abs(direction.y)));
    color = mix(color, vec3(0.27, 0.52, 0.92), smoothstep(0.12, 0.95, max(direction.y, -0.75 * direction.y)));
    return mix(color, vec3(1.0, 0.97, 0.88), pow(max(0.0, dot(direction, toSun)), 14.0) * 0.55);
  }`;

/** From sRGB to the render target's colours. The test is constant, so only a linear target pays for a conversion. */
export const encodeShader = `
  vec4 encode(vec4 color) {
    return linearToOutputTexel(vec4(0.5)).r < 0.6 ? sRGBTransferEOTF(color) : color;
  }`;

/** The scene's fog, by distance and not by depth, so that it stays put when the camera turns. Reads `mvPosition`. */
export const hazeVertex: Shader = [
  `uniform float fogNear, fogFar, fogDensity;
  varying vec4 vHaze;
  ${skyShader}`,
  `#ifdef USE_FOG
    float away = length(mvPosition.xyz) + 1e-6;
    #ifdef FOG_EXP2
      float haze = 1.0 - exp(-pow2(fogDensity * away));
    #else
      float haze = smoothstep(fogNear, fogFar, away);
    #endif
    vHaze = vec4(skyColor(mvPosition.xyz * mat3(viewMatrix) / away), haze);
  #endif`,
];

export const hazeFragment: Shader = [
  `uniform vec3 fogColor;
  uniform float skyFog;
  varying vec4 vHaze;
  ${encodeShader}`,
  `#ifdef USE_FOG
    gl_FragColor.rgb = mix(gl_FragColor.rgb, mix(fogColor, encode(vHaze).rgb, skyFog), vHaze.a);
  #endif`,
];

/** An `onBeforeRender`. The other renderer cannot read these shaders, and would draw nothing. */
export function forWebGlOnly(renderer: object): void {
  if ('isWebGPURenderer' in renderer)
    throw new TypeError(
      "With a WebGPURenderer, import WorldView and Sky from 'voxstep/webgpu', not 'voxstep/three'",
    );
}

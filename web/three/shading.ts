import { ShaderMaterial, UniformsLib, UniformsUtils, type ShaderMaterialParameters } from 'three';

/** Declarations, and the body of `main`. */
type Shader = readonly [declarations: string, main: string];

/**
 * A material that needs no lights and takes the scene's fog. The vertex shader sets `vec3 place`, in the
 * object's space; the fragment shader sets `vec4 paint`, in sRGB. Only the model-view matrix is used, which
 * three.js multiplies in doubles: so nothing shakes, however far from the origin object and camera are.
 */
export function unlitMaterial(
  vertex: Shader,
  fragment: Shader,
  { uniforms, ...parameters }: ShaderMaterialParameters = {},
): ShaderMaterial {
  return new ShaderMaterial({
    fog: true,
    // Else a see-through, two-sided mesh takes two draw calls.
    forceSinglePass: true,
    uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...uniforms },
    vertexShader: `
      #include <common>
      #include <fog_pars_vertex>
      #include <logdepthbuf_pars_vertex>
      ${vertex[0]}
      void main() {
        vec3 place;
        ${vertex[1]}
        vec4 seen = modelViewMatrix * vec4(place, 1.0);
        gl_Position = projectionMatrix * seen;
        #include <logdepthbuf_vertex>
        #ifdef USE_FOG
          vFogDepth = length(seen.xyz);
        #endif
      }`,
    fragmentShader: `
      #include <fog_pars_fragment>
      #include <logdepthbuf_pars_fragment>
      ${fragment[0]}
      void main() {
        vec4 paint;
        ${fragment[1]}
        #include <logdepthbuf_fragment>
        ${writePaint}
        #include <fog_fragment>
      }`,
    ...parameters,
  });
}

/** Writes sRGB `paint`. The test is constant, so only a linear render target pays for a conversion. */
export const writePaint =
  'gl_FragColor = linearToOutputTexel(vec4(0.5)).r < 0.6 ? sRGBTransferEOTF(paint) : paint;';

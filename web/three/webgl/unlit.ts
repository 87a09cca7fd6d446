import { Color, ShaderMaterial, type ShaderMaterialParameters } from 'three';
import { hazeFragment, hazeVertex, type Shader } from './glsl.js';

/**
 * A material that needs no lights and takes the scene's fog. The vertex shader sets `vec3 place`, in the
 * geometry's space; the fragment shader sets `vec4 paint`, in sRGB. Only the model-view matrix is used, which
 * three.js multiplies in doubles: so nothing shakes, however far from the origin object and camera are.
 */
export function unlitMaterial(
  vertex: Shader,
  fragment: Shader,
  { uniforms, ...parameters }: ShaderMaterialParameters = {},
): ShaderMaterial {
  // Not from `UniformsLib`, which is missing where an import map makes `three` the WebGPU build.
  const fog = {
    fogColor: { value: new Color() },
    fogNear: { value: 0 },
    fogFar: { value: 0 },
    fogDensity: { value: 0 },
  };
  return new ShaderMaterial({
    fog: true,
    uniforms: { ...fog, skyFog: { value: 0 }, ...uniforms },
    vertexShader: `
      #include <common>
      #include <logdepthbuf_pars_vertex>
      ${hazeVertex[0]}
      vec3 place, facing;
      ${vertex[0]}
      void main() {
        ${vertex[1]}
        #ifdef USE_INSTANCING
          place = (instanceMatrix * vec4(place, 1.0)).xyz;
        #endif
        vec4 mvPosition = modelViewMatrix * vec4(place, 1.0);
        gl_Position = projectionMatrix * mvPosition;
        #include <logdepthbuf_vertex>
        ${hazeVertex[1]}
      }`,
    fragmentShader: `
      #include <logdepthbuf_pars_fragment>
      ${hazeFragment[0]}
      ${fragment[0]}
      void main() {
        vec4 paint;
        float glow;
        ${fragment[1]}
        #include <logdepthbuf_fragment>
        gl_FragColor = encode(paint);
        ${hazeFragment[1]}
      }`,
    ...parameters,
  });
}

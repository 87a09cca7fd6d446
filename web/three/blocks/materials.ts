import { DoubleSide, type ShaderMaterial } from 'three';
import { unlitMaterial, type SkyFog } from '../shading.js';
import { createTileTexture, greyLevel } from '../textures/tiles.js';
import { Effect, unitsPerMetre } from './quads.js';

/** Every block animation repeats after this many seconds, so that the time stays small enough for a float. */
const period = 200;

// Waves fit a region a whole number of times, so they meet at its edges.
const vertex = [
  `attribute float layer;
   attribute vec4 surface;
   uniform float beat;
   varying vec3 vTexel;
   varying vec4 vTone;`,
  `place = position / ${unitsPerMetre}.0;
   vTexel = vec3(surface.xy / ${unitsPerMetre}.0, layer);
   ivec2 bytes = ivec2(surface.zw);
   vec3 tone = vec3(bytes.x & 255, bytes.x >> 8, bytes.y & 255) / 255.0;
   vTone = vec4(tone / mix(1.0, ${greyLevel}, mod(layer, 2.0)), 0.6);
   int effect = bytes.y >> 8;
   if (effect != ${Effect.none}) {
     float wave = sin((place.x + place.z * 2.0) * PI / 8.0 + beat * PI2 * 50.0);
     float ripple = sin((place.x * 3.0 - place.z * 2.0) * PI / 8.0 + beat * PI2 * 36.0);
     if (effect == ${Effect.sway}) {
       place.xz += vec2(wave, ripple) * 0.045;
     } else {
       vTexel.xy += vec2(wave, ripple) * 0.05 - vec2(0.0, beat * (effect == ${Effect.lava} ? 8.0 : 24.0));
       vTone = vec4(vTone.rgb * (1.0 + (wave + ripple) * 0.025), 0.68);
     }
   }`,
] as const;

const fragmentInputs = `
  uniform mediump sampler2DArray tiles;
  varying vec3 vTexel;
  varying vec4 vTone;`;

/** The two materials that draw all blocks. */
export class BlockMaterials {
  readonly solid: ShaderMaterial;
  readonly translucent: ShaderMaterial;
  readonly #uniforms = { tiles: { value: createTileTexture() }, beat: { value: 0 } };

  constructor(skyFog: SkyFog) {
    const uniforms = { ...this.#uniforms, skyFog };
    const cutOut = `paint = texture(tiles, vTexel);
      if (paint.a < 0.3) discard;
      paint = vec4(paint.rgb * vTone.rgb, 1.0);`;
    // Stained glass is a frame around a hole: the hole is tinted too.
    const seeThrough = `paint = texture(tiles, vTexel);
      paint = vec4(paint.rgb * vTone.rgb, vTone.a * (0.6 + 0.4 * paint.a));`;
    this.solid = unlitMaterial(vertex, [fragmentInputs, cutOut], { uniforms });
    this.translucent = unlitMaterial(vertex, [fragmentInputs, seeThrough], {
      uniforms,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
    });
  }

  animate(seconds: number): void {
    this.#uniforms.beat.value = (seconds / period) % 1;
  }

  dispose(): void {
    this.solid.dispose();
    this.translucent.dispose();
    this.#uniforms.tiles.value.dispose();
  }
}

// How Rolldown makes the classic script, and packs three.js into the element.
import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';

const banner = '/*! Voxstep (MIT), with three.js, fflate, jsonc-parser (MIT) and Lucide icons (ISC) */';

/** The pieces of three.js's shaders that our materials include, and those that it adds to every program. */
const keptShaders = /^(common|logdepthbuf_\w+|(colorspace|tonemapping)_(pars_)?fragment)$/;

/** We draw with our own shaders only, but no bundler can tell that three.js's are dead. */
const withoutStockShaders = {
  name: 'without-stock-shaders',
  transform(code, id) {
    if (id.endsWith('three.module.js')) {
      return code.replace(/^((?:var|const) ([\w$]+) = )".{40,}";$/gm, (line, start, name) =>
        keptShaders.test(name) ? line : `${start}"";`,
      );
    }
    // The element's views are never `lit`.
    if (id.includes('node_modules') || id.endsWith('webgl/lit.ts')) return null;
    const included = [...code.matchAll(/#include <(\w+)>/g)].map(([, name]) => name);
    const lost =
      included.find((name) => !keptShaders.test(name)) ??
      /\b(Mesh|Line|Points|Sprite)\w*Material\b/.exec(code)?.[0];
    if (lost) this.error(`${id} uses ${lost}, whose shader the classic script leaves out`);
    return null;
  },
};

/** Parts that every renderer makes and a figure never turns on, and what the renderer asks of them while they are off. */
const idleParts = {
  'new WebXRManager( _this, _gl )':
    'Object.assign(new EventDispatcher(), { enabled: false, dispose() {}, setAnimationLoop() {}, getEnvironmentBlendMode() {} })',
  'new WebGLEnvironments( _this )': '{ get: (texture) => texture, dispose() {} }',
  'value = getDFGLUT()': 'value = null',
  'new WebGLShadowMap( _this, objects, capabilities )': '{ enabled: false, type: PCFShadowMap, render() {} }',
};

const withoutIdleParts = {
  name: 'without-idle-parts',
  transform(code, id) {
    if (!id.endsWith('three.module.js')) return null;
    return Object.entries(idleParts).reduce((rest, [part, idle]) => {
      if (!rest.includes(part)) this.error(`three.js no longer has "${part}"`);
      return rest.replace(part, idle);
    }, code);
  },
};

/** The element's three.js meets no other, so neither it nor a page's own should warn of a second one. */
export const privateThree = {
  name: 'private-three',
  transform: (code, id) =>
    id.endsWith('three.core.js') ? code.replaceAll('window.__THREE__', 'window.__VOXSTEP_THREE__') : null,
};

/** A classic script is read in the page's encoding, whatever that is. */
const asciiOnly = (credits) => ({
  name: 'ascii-only',
  generateBundle(_, files) {
    const escape = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
    for (const file of Object.values(files)) {
      file.code = `${credits}\n${file.code.replace(/[^\t\n -~]/g, escape)}`;
    }
  },
});

export function classicScript() {
  const wasm = deflateRawSync(readFileSync('wasm/core/voxstep.wasm'), { level: 9 });
  return [
    {
      input: 'web/element/classic/index.ts',
      platform: 'browser',
      // The readers of voxel files come as a script of their own, on demand.
      external: /\/formats\/index\.js$/,
      plugins: [withoutStockShaders, withoutIdleParts, privateThree, asciiOnly(banner)],
      transform: { define: { PACKED_WASM: JSON.stringify(wasm.toString('base64')), 'import.meta': '{}' } },
      output: { file: 'dist/voxstep-sandbox.js', format: 'iife', minify: true },
    },
    {
      input: 'web/importing/script.ts',
      platform: 'browser',
      plugins: [asciiOnly('/*! Voxstep (MIT), with fflate and block data from minecraft-data (MIT) */')],
      transform: { define: { 'import.meta': '{}' } },
      output: { file: 'dist/voxstep-formats.js', format: 'iife', minify: true },
    },
  ];
}

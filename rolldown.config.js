// The package's entries. They all import the one core, so that a world can pass between them.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'rolldown';
import { classicScript, privateThree } from './web/element/classic/bundle.js';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const entries = (folders) =>
  Object.fromEntries(Object.entries(folders).map(([name, folder]) => [name, resolve(folder, 'index.ts')]));

const oneCore = {
  name: 'one-core',
  resolveId: (id) => (id.endsWith('/core/index.js') ? { id: './index.js', external: true } : null),
};

/** The core with its wasm at hand, for the export condition `host`. */
const bundled = (host, options) => ({
  input: 'wasm/core/bundled.ts',
  platform: 'neutral',
  plugins: [oneCore],
  output: { file: `dist/index-${host}.js` },
  ...options,
});

/**
 * Entries on top of the core. What is not `installed` beside them goes inside: the icons, and jsonc-parser, whose
 * own build for Node calls `require` in a way that esbuild cannot follow.
 */
const onCore = (folders, installed) => ({
  input: entries(folders),
  platform: 'neutral',
  resolve: { mainFields: ['module', 'main'] },
  external: (id) => id.startsWith('node:') || installed.some((name) => `${id}/`.startsWith(`${name}/`)),
  plugins: [oneCore, privateThree],
  output: { dir: 'dist', chunkFileNames: 'part-[name].js' },
});

// Engines name a class in their errors, as in "Cannot set property width of #<Player>".
const keepNames = { class: true, function: false };

export default defineConfig([
  // The core is what every user downloads, so it stands alone and is minified. It keeps its lines, since Node
  // prints the whole line in which an uncaught error arose.
  {
    input: entries({ index: 'wasm/core' }),
    platform: 'neutral',
    output: {
      dir: 'dist',
      minify: { compress: { keepNames }, mangle: { keepNames }, codegen: { removeWhitespace: false } },
      comments: false,
      sourcemap: true,
    },
  },
  bundled('node', { moduleTypes: { '.wasm': 'binary' } }),
  bundled('workerd', { external: './voxstep.wasm' }),
  onCore(
    {
      scene: 'wasm/runtime/scene',
      net: 'wasm/runtime/net',
      'net-node': 'wasm/runtime/net/node',
      formats: 'wasm/runtime/formats',
      cli: 'wasm/runtime/cli',
      'save-worker': 'wasm/runtime/cli/save-worker',
      element: 'web/element',
    },
    Object.keys(dependencies),
  ),
  // Apart, because these draw with the user's three.js, while the element brings its own.
  onCore({ three: 'web/three', webgpu: 'web/three/webgpu', mesh: 'web/three/mesh' }, ['three']),
  ...classicScript(),
]);

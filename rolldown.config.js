// The package's entries. Each import of another entry stays an import, so that there is one copy of each.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'rolldown';
import { classicScript } from './web/element/classic/bundle.js';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const installed = Object.keys({ ...dependencies, ...peerDependencies });

const entries = Object.entries({
  index: 'wasm/core',
  scene: 'wasm/scene',
  net: 'wasm/net',
  formats: 'wasm/formats',
  cli: 'wasm/cli',
  three: 'web/three',
  element: 'web/element',
}).map(([name, folder]) => [name, resolve(folder, 'index.ts')]);
const [[, core], ...others] = entries;

export default defineConfig([
  // The core is what every user downloads, so it stands alone and is minified.
  { input: { index: core }, platform: 'neutral', output: { dir: 'dist', minify: true, sourcemap: true } },
  {
    input: Object.fromEntries(others),
    platform: 'neutral',
    resolve: { mainFields: ['module', 'main'] },
    // What a user does not install with us, such as the icons, goes inside.
    external: (id) => id.startsWith('node:') || installed.some((name) => `${id}/`.startsWith(`${name}/`)),
    plugins: [
      {
        name: 'one-core',
        resolveId: (id) => (id.endsWith('/core/index.js') ? { id: './index.js', external: true } : null),
      },
    ],
    output: { dir: 'dist', chunkFileNames: 'part-[name].js' },
  },
  ...classicScript(),
]);

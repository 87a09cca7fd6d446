// The package's entries. Each import of another entry stays an import, so that there is one copy of each.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'rolldown';

const entries = Object.entries({
  index: 'wasm/core',
  scene: 'wasm/scene',
  net: 'wasm/net',
  formats: 'wasm/formats',
  cli: 'wasm/cli',
  three: 'web/three',
  element: 'web/element',
})
  .map(([name, folder]) => [name, resolve(folder, 'index.ts')])
  .filter(([, file]) => existsSync(file));
const [[, core], ...others] = entries;

export default defineConfig([
  // The core is what every user downloads, so it stands alone and is minified.
  { input: { index: core }, platform: 'neutral', output: { dir: 'dist', minify: true, sourcemap: true } },
  {
    input: Object.fromEntries(others),
    platform: 'neutral',
    external: /^[^./\0]/,
    plugins: [
      {
        name: 'one-core',
        resolveId: (id) => (id.endsWith('/core/index.js') ? { id: './index.js', external: true } : null),
      },
    ],
    output: { dir: 'dist', chunkFileNames: 'part-[name].js' },
  },
]);

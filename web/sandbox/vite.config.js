import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('.'),
  base: './',
  build: { outDir: here('../../dist/sandbox'), emptyOutDir: true, chunkSizeWarningLimit: 1200 },
  worker: { format: 'es' },
});

import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path) => fileURLToPath(new URL(path, import.meta.url));

// Tests import the package by its public names and get the source.
const alias = [
  { find: /^voxstep$/, replacement: source('wasm/core/index.ts') },
  { find: /^voxstep\/(scene|net|net\/node|formats)$/, replacement: source('wasm/runtime/$1/index.ts') },
  { find: /^voxstep\/(three|element)$/, replacement: source('web/$1/index.ts') },
  { find: /^voxstep\/(webgpu|mesh)$/, replacement: source('web/three/$1/index.ts') },
];

const inChromium = (name) => ({
  resolve: { alias },
  test: {
    name,
    include: [`tests/${name}/**/*.test.js`],
    sequence: { groupOrder: 1 },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

export default defineConfig({
  test: {
    // Without a graphics card each Chromium draws in software on every core, so more would starve each other.
    maxWorkers: 2,
    projects: [
      {
        resolve: { alias },
        test: { name: 'node', include: ['tests/node/**/*.test.js'], testTimeout: 60_000 },
      },
      inChromium('browser'),
      // These need site generators, which `make test-sites` installs.
      inChromium('sites'),
      // `make test-renderers` installs what these need.
      inChromium('renderers'),
      inChromium('toolchains'),
      // And `make test-runtimes` for these.
      {
        test: {
          name: 'runtimes',
          include: ['tests/runtimes/*.test.js'],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});

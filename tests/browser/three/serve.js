import { fileURLToPath } from 'node:url';
import { serveBuild } from '../../support/browser.js';

const source = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Builds and serves a folder of the project whose scripts import the package by its public names. */
export function servePage(folder = 'tests/browser/three') {
  const alias = [
    { find: /^voxstep$/, replacement: source('wasm/core/index.ts') },
    { find: /^voxstep\/three$/, replacement: source('web/three/index.ts') },
  ];
  return serveBuild({ root: source(folder), resolve: { alias }, build: { minify: false } });
}

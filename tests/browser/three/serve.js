import { fileURLToPath } from 'node:url';
import { serveBuild } from '../../support/browser.js';

const source = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/**
 * Builds and serves a folder of the project whose scripts import the package by its public names.
 * `three` is the folder of the three.js that they get.
 */
export function servePage(folder = 'tests/browser/three', three = 'node_modules/three') {
  const alias = [
    { find: /^voxstep$/, replacement: source('wasm/core/index.ts') },
    { find: /^voxstep\/three$/, replacement: source('web/three/index.ts') },
    { find: /^voxstep\/webgpu$/, replacement: source('web/three/webgpu/index.ts') },
    { find: /^three$/, replacement: source(`${three}/build/three.module.js`) },
  ];
  return serveBuild({ root: source(folder), resolve: { alias }, build: { minify: false } });
}

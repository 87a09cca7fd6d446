import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';

const gzipped = (file) =>
  gzipSync(readFileSync(new URL(`../../dist/${file}`, import.meta.url)), { level: 9 }).length;

// The limits leave room for Emscripten 4, whose module is 6 kB larger.
test('the wasm and its binding are at most 160 kB gzipped', () => {
  expect(gzipped('voxstep.wasm') + gzipped('index.js')).toBeLessThanOrEqual(160_000);
});

test('the classic script is at most 380 kB gzipped', () => {
  expect(gzipped('voxstep-sandbox.js')).toBeLessThanOrEqual(380_000);
});

test('an uncaught error in Node prints its message, and not the minified library', () => {
  const program = "import { World } from 'voxstep'; new World();";
  const { stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', program], {
    encoding: 'utf8',
  });
  expect(stderr).toContain('await init() first');
  expect(stderr.length).toBeLessThan(2000);
});

import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';

const gzipped = (file) =>
  gzipSync(readFileSync(new URL(`../../dist/${file}`, import.meta.url)), { level: 9 }).length;

// The limits leave room for Emscripten 4, whose module is a tenth larger.
test('the wasm and its binding are at most 160 kB gzipped', () => {
  expect(gzipped('voxstep.wasm') + gzipped('index.js')).toBeLessThanOrEqual(160_000);
});

test('the classic script is at most 380 kB gzipped', () => {
  expect(gzipped('voxstep-sandbox.js')).toBeLessThanOrEqual(380_000);
});

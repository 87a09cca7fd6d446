import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';

const gzipped = (file) =>
  gzipSync(readFileSync(new URL(`../../dist/${file}`, import.meta.url)), { level: 9 }).length;

test('the wasm and its binding are at most 100 kB gzipped', () => {
  expect(gzipped('voxstep.wasm') + gzipped('index.js')).toBeLessThanOrEqual(100_000);
});

test('the classic script is at most 320 kB gzipped', () => {
  expect(gzipped('voxstep-sandbox.js')).toBeLessThanOrEqual(320_000);
});

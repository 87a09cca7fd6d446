import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { buildOf, gzip, house, sponge } from '../../support/voxel-files.js';

const command = fileURLToPath(new URL('../../../dist/cli.js', import.meta.url));
const voxstep = (args, input) => spawnSync(process.execPath, [command, ...args], { input, encoding: 'utf8' });

const folder = mkdtempSync(path.join(tmpdir(), 'voxstep-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

test('a voxel file runs whatever it is called, and as a scene gives the same hash', () => {
  const misnamed = file('house.json', gzip(sponge(house())));
  const { hash, bodies } = JSON.parse(voxstep(['run', misnamed, '--json']).stdout);
  expect(bodies[0].onGround).toBe(true);
  const scene = voxstep(['import', '-'], sponge(house())).stdout;
  expect(JSON.parse(voxstep(['run', '-', '--json'], scene).stdout).hash).toBe(hash);
});

test('a scene finds its imports beside itself, and unknown blocks are named on standard error', () => {
  file('my house.schem', sponge(house()));
  file('pipes.schem', sponge(buildOf({ '0,0,0': 'mod:pipe', '1,0,0': 'mod:pipe', '2,0,0': 'mod:tank' })));
  const scene = {
    build: [
      { import: 'my house.schem', at: [0, 64, 0] },
      { import: 'pipes.schem', at: [1, 63, 9] },
    ],
    player: { at: [2.5, 64, 9.5] },
    script: [{ forward: 1, ticks: 60 }],
  };
  const { stdout, stderr, status } = voxstep(['run', file('walk.json', JSON.stringify(scene))]);
  expect(stdout).toMatch(/player +2\.500 +66\.000 +1\.300/);
  expect(stderr).toContain('3 unknown blocks became cubes: mod:pipe (2), mod:tank (1).');
  expect(status).toBe(0);
});

test.each([
  ['cut.schem', gzip(sponge(house())).subarray(0, 90), /cut\.schem: The file is cut short/],
  ['page.vox', '<html>', /page\.vox: This is not a \.vox/],
  ['lost.json', '{"build": [{"import": "gone.nbt"}]}', /lost\.json: The import "gone\.nbt": no such file/],
])('%s fails with its cause', (name, content, cause) => {
  expect(voxstep(['run', file(name, content)])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
});

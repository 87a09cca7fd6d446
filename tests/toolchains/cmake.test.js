// The C library inside someone else's build, whose flags would change the results if they reached our arithmetic.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { differenceFromPins } from '../determinism/compare.js';
import { scenes } from '../determinism/scenes.js';
import { read, root, run, writeFiles } from '../support/samples.js';

const scratch = mkdtempSync(join(tmpdir(), 'voxstep-'));
const { version } = JSON.parse(read('package.json'));
const library = join(root, 'shared');
const playerSources = ['determinism/play.c', 'native/support/check.c', 'native/support/stored.c'].map(
  (file) => join(root, 'tests', file),
);
const building = 300_000;

afterAll(() => rmSync(scratch, { recursive: true }));

async function build(source, folder, ...settings) {
  await run('cmake', ['-S', source, '-B', folder, ...settings]);
  await run('cmake', ['--build', folder, '--parallel', '2']);
}

/** Builds the player of the pinned scenes in a project that gets Voxstep by `commands`. */
async function gameWith(name, commands, ...settings) {
  const folder = join(scratch, name);
  await writeFiles(folder, {
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.21)
      project(game C)
      ${commands}
      add_executable(play ${playerSources.map((file) => `"${file}"`).join(' ')})
      target_link_libraries(play PRIVATE voxstep::voxstep)`,
  });
  await build(folder, join(folder, 'build'), ...settings);
  return join(folder, 'build/play');
}

function expectPinnedHashes(player) {
  for (const [name, input] of Object.entries(scenes)) {
    const trace = execFileSync(player, { input, encoding: 'utf8', maxBuffer: 2 ** 28 })
      .trim()
      .split('\n');
    expect(differenceFromPins(name, trace), name).toBeUndefined();
  }
}

test(
  'add_subdirectory keeps the hashes under -march=native and -ffast-math',
  { timeout: building },
  async () => {
    // The player itself includes the library's private headers, which refuse -ffast-math.
    const commands = `add_compile_options(-O2 -march=native -ffast-math)
    add_subdirectory("${library}" voxstep)
    add_compile_options(-fno-fast-math -ffp-contract=off)`;
    expectPinnedHashes(await gameWith('nested', commands));
  },
);

describe('installed, after a build with -march=native', () => {
  const prefix = join(scratch, 'prefix');

  beforeAll(async () => {
    const folder = join(scratch, 'library');
    await build(library, folder, '-DCMAKE_C_FLAGS=-march=native', '-DCMAKE_INSTALL_LIBDIR=lib');
    await run('cmake', ['--install', folder, '--prefix', prefix]);
  }, building);

  test('find_package gives the same hashes', { timeout: building }, async () => {
    const commands = `find_package(voxstep ${version} EXACT REQUIRED)`;
    expectPinnedHashes(await gameWith('found', commands, `-DCMAKE_PREFIX_PATH=${prefix}`));
  });

  test('pkg-config knows the version, and how to build the example', async () => {
    const options = { cwd: scratch, env: { PKG_CONFIG_PATH: join(prefix, 'lib/pkgconfig') } };
    await writeFiles(scratch, { 'walk.c': readFileSync(join(library, 'examples/walk.c')) });
    expect(await run('pkg-config', ['--modversion', 'voxstep'], options)).toBe(`${version}\n`);
    const printed = await run(
      'sh',
      ['-c', 'cc walk.c $(pkg-config --cflags --libs voxstep) -o walk && ./walk'],
      options,
    );
    expect(printed).toContain('player 4.535 64.000 0.235');
  });
});

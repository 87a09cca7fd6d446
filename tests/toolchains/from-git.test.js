import { chmodSync, cpSync, existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveBuild } from '../support/browser.js';
import { useElementPages } from '../support/element.js';
import { entries, expectPrintedAt, install, pack, runInNode } from '../support/package.js';
import { root, run, writeFiles } from '../support/samples.js';

const pages = useElementPages();
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'voxstep-')));
const building = 600_000;
let url;

/** Git serves only what is committed, so this commits a copy of the files as they are now. */
async function commitCopy(folder) {
  const files = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: root,
  });
  for (const file of files.split('\0').filter((name) => name && existsSync(join(root, name)))) {
    cpSync(join(root, file), join(folder, file));
  }
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'].flatMap(
    (each) => ['-c', each],
  );
  for (const command of [['init'], ['add', '.'], ['commit', '-m', 'Copy']])
    await run('git', [...settings, ...command], { cwd: folder });
  return `git+file://${folder}`;
}

beforeAll(async () => void (url = await commitCopy(join(scratch, 'repository'))));
afterAll(() => rmSync(scratch, { recursive: true }));

test(
  'it builds itself, and the example runs in Node and in a Vite production build',
  { timeout: building },
  async () => {
    const printed = await runInNode(await install(await pack(scratch), join(scratch, 'from-tarball')));
    const folder = await install(url, join(scratch, 'from-git'));
    expect(await runInNode(folder)).toEqual(printed);
    await expectPrintedAt(pages, await serveBuild({ root: folder }), printed);
    for (const file of Object.values(entries).flatMap((entry) =>
      entry.types ? Object.values(entry) : entry,
    )) {
      expect(existsSync(join(folder, 'node_modules/voxstep', file)), file).toBe(true);
    }
  },
);

test(
  'a compiler that cannot make the wasm fails the install, and is heard',
  { timeout: building },
  async () => {
    const broken = join(scratch, 'broken');
    await writeFiles(broken, { emcc: '#!/bin/sh\necho "This emcc is out of order" >&2\nexit 1\n' });
    chmodSync(join(broken, 'emcc'), 0o755);
    const folder = join(scratch, 'failed');
    await expect(install(url, folder, { PATH: broken + delimiter + process.env.PATH })).rejects.toThrow(
      /emcc is out of order[^]*voxstep\.wasm/,
    );
    expect(existsSync(join(folder, 'node_modules/voxstep'))).toBe(false);
  },
);

import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveFolder } from '../support/browser.js';
import {
  colours,
  dist,
  isPlaying,
  part,
  patient,
  ready,
  runTicks,
  useElementPages,
} from '../support/element.js';
import { root, run, samplesOf, writeFiles } from '../support/samples.js';

const pages = useElementPages();
const manualTools = join(root, 'docs/.vitepress/node_modules');

/** Where the script is copied, and the command that builds the site into out/. */
const recipes = {
  html: { scripts: '.', command: ['cp', '-R', '.', '../out'] },
  vitepress: {
    scripts: 'public',
    command: [join(manualTools, '.bin/vitepress'), 'build', '--outDir', '../out'],
  },
  mkdocs: { scripts: '.', command: ['mkdocs', 'build', '-f', '../mkdocs.yml', '-d', 'out'] },
  sphinx: { scripts: '_static', command: ['sphinx-build', '-W', '.', '../out'] },
};

test.each(Object.keys(recipes))('the recipe for %s gives a figure that can be played', async (name) => {
  const { scripts, command } = recipes[name];
  const folder = mkdtempSync(join(tmpdir(), 'voxstep-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const docs = join(folder, 'docs');
  const samples = samplesOf('docs/embedding.md').filter(({ options }) =>
    options.recipe?.split(',').includes(name),
  );
  await writeFiles(docs, Object.fromEntries(samples.map(({ options, code }) => [options.file, code])));
  cpSync(join(dist, 'voxstep-sandbox.js'), join(docs, scripts, 'voxstep-sandbox.js'));
  symlinkSync(manualTools, join(folder, 'node_modules'));
  await run(command[0], command.slice(1), { cwd: docs });

  const site = await serveFolder(join(folder, 'out'), { base: '/guide/' });
  onTestFinished(site.close);
  const { page } = await pages.visit(site.url, { viewport: { width: 420, height: 700 } });
  await ready(page);
  await expect
    .poll(async () => (await colours(page.locator('voxstep-sandbox'))).count, patient)
    .toBeGreaterThan(100);

  // Both VitePress and MkDocs have uses of their own for these.
  await part(page, 'picture').press('Enter');
  for (const key of ['/', 'n', 's']) await page.keyboard.press(key);
  await runTicks(page, 2);
  expect(await isPlaying(page)).toBe(true);
});

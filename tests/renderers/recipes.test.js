// Builds the manual's recipes as they are printed, against the built package.
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage, serveBuild } from '../support/browser.js';
import { patient } from '../support/element.js';
import { root, samplesOf, writeFiles } from '../support/samples.js';

let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser?.close());

/** Runs a recipe in an app that has only these packages beside ours. */
async function open(recipe, packages, body) {
  const app = mkdtempSync(join(tmpdir(), 'voxstep-'));
  onTestFinished(() => rmSync(app, { recursive: true }));
  const samples = samplesOf('docs/renderers.md').filter(({ options }) =>
    options.recipe?.split(',').includes(recipe),
  );
  await writeFiles(app, {
    ...Object.fromEntries(samples.map(({ options, code }) => [options.file, code])),
    'index.html': `${body}<script type="module" src="./${samples.at(-1).options.file}"></script>`,
  });
  mkdirSync(join(app, 'node_modules'));
  for (const name of ['package.json', 'dist'])
    cpSync(join(root, name), join(app, 'node_modules/voxstep', name), { recursive: true });
  for (const name of packages)
    symlinkSync(join(root, 'tests/renderers/node_modules', name), join(app, 'node_modules', name));
  const server = await serveBuild({ root: app, build: { minify: false } });
  onTestFinished(server.close);
  const opened = await openPage(browser);
  onTestFinished(opened.close);
  await opened.page.goto(server.url);
  return opened;
}

/** The share of the canvas that is grass. */
async function greenShare(page) {
  const screenshot = await page.locator('canvas').screenshot();
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(40, 40).getContext('2d');
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0, 40, 40);
      const { data } = context.getImageData(0, 0, 40, 40);
      return (
        data.filter((green, i) => i % 4 === 1 && green > 1.2 * Math.max(data[i - 1], data[i + 1])).length /
        1600
      );
    },
    [...screenshot],
  );
}

test.each([
  [
    'fiber',
    ['three', 'react', 'react-dom', '@react-three'],
    '<div id="root" style="width: 240px; height: 160px"></div>',
  ],
  ['babylon', ['@babylonjs'], '<canvas width="240" height="160"></canvas>'],
])(
  'the recipe for %s shows the top of the ground, and the player falls onto it',
  async (recipe, packages, body) => {
    const { page, errors } = await open(recipe, packages, body);
    await expect.poll(() => greenShare(page), patient).toBeGreaterThan(0.15);
    await page.waitForFunction(() => window.world.bodies[0].onGround);
    await greenShare(page);
    expect(errors).toEqual([]);
  },
);

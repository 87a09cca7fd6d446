import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serveFolder } from '../support/browser.js';
import { colours, part, patient, ready, useElementPages } from '../support/element.js';
import { root, run } from '../support/samples.js';

const pages = useElementPages();
const folder = mkdtempSync(join(tmpdir(), 'voxstep-'));

beforeAll(() => run('node', ['docs/.vitepress/build.js', folder], { cwd: root }), 300_000);
afterAll(() => rmSync(folder, { recursive: true }));

async function visit(base, name, viewport, options) {
  const site = await serveFolder(folder, { base });
  onTestFinished(site.close);
  return {
    url: site.url,
    ...(await pages.visit(site.url + name, {
      viewport,
      reducedMotion: 'reduce',
      deviceScaleFactor: 0.25,
      ...options,
    })),
  };
}

test('every link within the site leads to a file and a heading', () => {
  const text = (name) => readFileSync(join(folder, name), 'utf8');
  const broken = [];
  let count = 0;
  for (const page of readdirSync(folder).filter((name) => name.endsWith('.html'))) {
    for (const [, path, anchor] of text(page).matchAll(
      /<(?:a|img|iframe|link|script) [^>]*?(?:href|src)="(?!\w+:)([^"#?]*)[^"#]*#?([^"]*)"/g,
    )) {
      const file = (path || page).replace(/\/$/, '/index.html');
      const isPage = anchor && !file.startsWith('sandbox/');
      const found =
        !path.startsWith('/') &&
        existsSync(join(folder, file)) &&
        (!isPage || text(file).includes(`id="${anchor}"`));
      if (!found) broken.push(`${page}: ${path}#${anchor}`);
      count++;
    }
  }
  expect(broken).toEqual([]);
  expect(count).toBeGreaterThan(200);
});

test('under a deep path, links, search, figures and the sandbox all work', async () => {
  const { page, context, url, errors } = await visit('/a/deep/path/', '', { width: 1000, height: 700 });
  await ready(page);
  await page.evaluate(() => (window.sameDocument = true));
  await page.getByRole('link', { name: 'Push through crowds' }).click();
  await page.getByRole('heading', { name: 'Two bodies' }).waitFor();

  await page.keyboard.press('/');
  await page.locator('#localsearch-input').fill('liquidExitSpeed');
  await page.locator('.VPLocalSearchBox a[href$="movement.html#banks"]').click();
  await page.waitForURL(`${url}movement.html#banks`);
  const bank = page.locator('voxstep-sandbox[src$="bank.json"]');
  await bank.scrollIntoViewIfNeeded();
  await expect.poll(async () => (await colours(bank)).count, patient).toBeGreaterThan(100);
  expect(await page.evaluate(() => window.sameDocument)).toBe(true);

  const [popup] = await Promise.all([context.waitForEvent('page'), part(bank, 'open').click()]);
  await popup.waitForFunction(() => window.sandbox?.session.scene.title === 'Banks', undefined, patient);
  expect(errors).toEqual([]);
});

test('at the root and on a phone, the pages about the rules fit and their figures load', async () => {
  for (const name of ['movement.html', 'pushing.html']) {
    const { page, errors, close } = await visit('/', name, { width: 375, height: 600 });
    await page.waitForFunction(() => window.figure.ready !== undefined);
    const loaded = await page.$$eval('voxstep-sandbox', async (all) => {
      for (const each of all) await (each.scrollIntoView(), each.ready);
      return all.filter((each) => each.world).length;
    });
    expect(loaded).toBeGreaterThanOrEqual(10);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
    expect(errors).toEqual([]);
    await close();
  }
});

test('no table is cut off, on a laptop or on a phone', async () => {
  // The tables come laid out in the HTML, and scripts would take most of the time.
  const { page, url } = await visit(
    '/',
    'names.html',
    { width: 1280, height: 700 },
    { javaScriptEnabled: false },
  );
  const cut = [];
  for (const name of readdirSync(folder).filter((file) => file.endsWith('.html'))) {
    if (!readFileSync(join(folder, name), 'utf8').includes('<table')) continue;
    await page.goto(url + name);
    for (const width of [1280, 375]) {
      await page.setViewportSize({ width, height: 700 });
      const heads = await page.$$eval('table', (tables) =>
        tables
          .filter((table) => table.scrollWidth > table.clientWidth + 1)
          .map((table) => `${table.rows[0].innerText} by ${table.scrollWidth - table.clientWidth}`),
      );
      cut.push(...heads.map((head) => `${name} at ${width}: ${head}`));
    }
  }
  expect(cut).toEqual([]);
});

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { unpackContent, writeLink } from '../../web/stage/link.ts';
import { colours, part, patient, ready, useElementPages, yard } from '../support/element.js';
import { button, copyCode, quickLaptop, started } from '../support/sandbox.js';

const pages = useElementPages({ draws: false });
const drawnPages = useElementPages();
const sceneIn = (code) => unpackContent(/ data="(.*?)"/s.exec(code)[1].replace(/\s/g, ''));

/** Opens the built sandbox, and gives a function that runs a menu item and reads the clipboard. */
async function openSandbox(content) {
  const { page, close } = await pages.visit(`sandbox/#${writeLink({ content })}`, {
    ...quickLaptop,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await started(page);
  return { page, close, copy: (what) => copyCode(page, what) };
}

test('a built-in scene is copied as two lines', async () => {
  const { copy } = await openSandbox('ice');
  const folder = `${pages.server.url}sandbox/`;
  expect((await copy('embed code')).split('\n')).toEqual([
    `<script src="${folder}voxstep-sandbox.js" defer></script>`,
    `<voxstep-sandbox scene="ice" sandbox="${folder}"></voxstep-sandbox>`,
  ]);
});

test('a creature that was swapped for another is copied, also with nothing to undo', async () => {
  const { page, copy } = await openSandbox({ ...yard, creatures: [{ type: 'cow', at: [4, 0, 4] }] });
  const canUndo = await page.evaluate(async () => {
    const app = window.sandbox;
    app.apply({ type: 'remove', id: 2 });
    app.apply({ type: 'spawn', creature: { type: 'pig', at: [4, 0, 4] } });
    for (let i = 0; i < 50; i++) app.session.step();
    await app.open(app.session.toReplay(0));
    return app.session.canUndo;
  });
  expect(canUndo).toBe(false);
  expect(sceneIn(await copy('embed code')).creatures).toMatchObject([{ type: 'pig' }]);
});

test('after an edit the code is still short, and the script, which may now be wrong, can be left out', async () => {
  const { page, copy } = await openSandbox(yard);
  expect(sceneIn(await copy('embed code')).script).toHaveLength(2);
  expect(await page.getByRole('alert').count()).toBe(0);
  await page.evaluate(() => window.sandbox.apply({ type: 'setBlock', at: [0, 0, -3], block: 'stone' }));
  const code = await copy('embed code');
  expect(code).toMatch(/^<script .*\n<voxstep-sandbox .* data="[\w\s-]{50,600}"><\/voxstep-sandbox>$/);
  expect(await page.getByRole('alert').textContent()).toContain('may walk into them');
  await button(page, 'Copy without the script').click();
  const copiedScene = async () => sceneIn(await page.evaluate(() => navigator.clipboard.readText()));
  await expect.poll(async () => (await copiedScene()).script, patient).toBeUndefined();
  expect((await copiedScene()).build).toEqual(sceneIn(code).build);
});

test('an edited playground is broken into lines, and can go into a file instead', async () => {
  const { page, copy } = await openSandbox('playground');
  await page.evaluate(() => window.sandbox.apply({ type: 'setBlock', at: [0, 9, 0], block: 'ice' }));
  const code = await copy('embed code');
  expect(Math.max(...code.split('\n').map((line) => line.length))).toBeLessThan(250);
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save a file, and copy those').click(),
  ]);
  expect(JSON.parse(readFileSync(await file.path(), 'utf8')).build).toEqual(sceneIn(code).build);
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()), patient)
    .toMatch(new RegExp(`^<script .*\n<voxstep-sandbox src="${file.suggestedFilename()}" [^\n]{0,150}$`));
});

test('edits that are too many to list are copied and warned of, also with nothing to undo', async () => {
  const { page, copy } = await openSandbox(yard);
  await page.evaluate(async () => {
    const app = window.sandbox;
    for (let i = 0; i < 120; i++)
      app.apply({ type: 'setBlock', at: [i % 12, 3, -(i - (i % 12)) / 12], block: 'ice' });
    for (let i = 0; i < 50; i++) app.session.step();
    await app.open(app.session.toReplay(0));
  });
  expect(sceneIn(await copy('embed code')).edits).toBeDefined();
  await page.getByText('may walk into them').waitFor();
});

test('an edited scene, pasted as an element or as an iframe, shows the edit and keeps its text', async () => {
  const title = '"></script><b id="escaped">&amp; 2 × 2';
  const sandbox = await openSandbox({ ...yard, title, description: undefined });
  await sandbox.page.evaluate(() => window.sandbox.apply({ type: 'setBlock', at: [5, 0, 5], block: 'ice' }));
  const codes = [await sandbox.copy('embed code'), await sandbox.copy('iframe code')];
  await sandbox.close();
  for (const code of codes) {
    const { page, errors } = await pages.open(code, { head: '' });
    const frame = code.startsWith('<iframe') ? await (await page.$('iframe')).contentFrame() : page;
    await ready(frame);
    const edited = await frame.evaluate(
      () => window.figure.world.blocks[window.figure.world.getBlock({ x: 5, y: 0, z: 5 })].name,
    );
    expect(edited).toBe('ice');
    expect(await part(frame, 'picture').getAttribute('aria-label')).toBe(title);
    expect(await page.locator('#escaped').count()).toBe(0);
    expect(errors).toEqual([]);
    await page.close();
  }
});

test('the iframe page takes its attributes and theme from the address, under a page that allows no script', async () => {
  const fragment = readFileSync(new URL('../fixtures/element/iframe-v1.txt', import.meta.url), 'utf8').trim();
  const { page, errors } = await drawnPages.open(
    `<iframe src="sandbox/embed.html#${fragment}" width="400" height="300"></iframe>`,
    {
      head: '',
      headers: { 'content-security-policy': "script-src 'none'" },
    },
  );
  const frame = await (await page.$('iframe')).contentFrame();
  await ready(frame);
  await expect
    .poll(async () => (await colours(frame.locator('voxstep-sandbox'))).red, patient)
    .toBeGreaterThan(0.5);
  const seen = await frame.evaluate(() => {
    const { paused, offsetWidth, offsetHeight } = window.figure;
    return [paused, offsetWidth, offsetHeight, getComputedStyle(window.figure).color];
  });
  expect(seen).toEqual([true, 400, 300, 'rgb(255, 255, 255)']);
  expect(await frame.getByRole('slider', { name: 'Gravity' }).count()).toBe(1);

  await frame.evaluate((cut) => (location.hash = cut), fragment.slice(0, 60));
  expect(await frame.getByRole('alert').textContent()).toContain('cut short or damaged');
  expect(errors).toEqual([]);
});

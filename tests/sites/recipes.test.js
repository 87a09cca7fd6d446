// Builds each recipe of the manual with an author's own scene, given in every way that the recipe offers.
import { appendFileSync, cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { writeLink } from '../../web/stage/link.ts';
import { serveFolder } from '../support/browser.js';
import {
  colours,
  dist,
  figure,
  isPlaying,
  part,
  patient,
  runTicks,
  useElementPages,
  yard,
} from '../support/element.js';
import { manualPages, read, root, run, samplesOf, writeFiles } from '../support/samples.js';
import { copyCode, openSandbox } from '../support/sandbox.js';

const pages = useElementPages();
const samples = manualPages.flatMap(samplesOf);
const python = join(root, 'build/conda/sites/bin');

/** Markdown would take the stars for emphasis, and the blank line for the end of a paragraph. */
const manualsCodeBlock = /^````md.*\n([^]*?)\n````$/m
  .exec(read('docs/embedding.md'))[1]
  .replace(/ alt=".*?"/, '')
  .replace('{\n', '{\n  "title": "h = v*v / (2*g) < 2", // A comment\n\n');
const indented = (heading, text) => `${heading}\n\n${text.replace(/^(?=.)/gm, '    ')}`;

const markdown = {
  link: (text, page) => `[${text}](${page}.md)`,
  html: (code) => code,
  codeBlocks: [manualsCodeBlock],
};

/**
 * `script` and `scene` are the folders that the recipe names for those files, and `content` the one for pages.
 * `path` is where the nested page is published. Where links load no new document, `routes` tells in the page
 * that the site's router has started.
 */
const recipes = {
  html: {
    script: '.',
    scene: 'physics',
    content: '.',
    ending: '.html',
    path: 'physics/jump.html',
    command: ['cp', '-R', '.', '../out'],
    link: (text, page) => `<a href="${page}.html">${text}</a>`,
    html: (code) => code,
    takesChildScripts: true,
  },
  vitepress: {
    ...markdown,
    script: 'public',
    scene: 'public',
    content: '.',
    ending: '.md',
    path: 'physics/jump.html',
    packages: 'docs/.vitepress',
    command: ['node_modules/.bin/vitepress', 'build', '--outDir', '../out'],
    routes: () => document.querySelector('#app').__vue_app__,
  },
  docusaurus: {
    ...markdown,
    script: 'static',
    scene: 'static',
    content: 'docs',
    ending: '.md',
    path: 'physics/jump/',
    packages: 'tests/sites/docusaurus',
    command: ['node_modules/.bin/docusaurus', 'build', '--no-minify', '--out-dir', '../out'],
    routes: () => document.documentElement.dataset.hasHydrated === 'true',
  },
  mkdocs: {
    ...markdown,
    script: 'docs',
    scene: 'docs/physics',
    content: 'docs',
    ending: '.md',
    path: 'physics/jump/',
    command: [join(python, 'mkdocs'), 'build', '--strict', '--site-dir', '../out'],
    takesChildScripts: true,
    codeBlocks: [
      manualsCodeBlock,
      indented('!!! note', manualsCodeBlock),
      indented('=== "A tab"', manualsCodeBlock),
    ],
    routes: () => performance.getEntriesByType('resource').some(({ name }) => name.endsWith('sitemap.xml')),
  },
  sphinx: {
    script: '_static',
    scene: '_static',
    content: '.',
    ending: '.rst',
    path: 'physics/jump.html',
    command: [join(python, 'sphinx-build'), '.', '../out'],
    link: (text, page) => `:doc:\`${text} <${page}>\``,
    html: (code) => `.. raw:: html\n\n${code.replace(/^/gm, '   ')}`,
    takesChildScripts: true,
  },
};

const manualsChildScript = samples.find(({ code }) => code.includes('<script type="application/json">')).code;
/** As the sandbox of the first release copied it. Markdown ends the paragraph before such a script. */
const unindentedChildScript = figure('', { ...yard, title: 'Unindented' }).replace(
  />(?=[<{])|\}(?=<)/g,
  '$&\n',
);

const copied = {};
beforeAll(async () => {
  const fragment = writeLink({ content: { ...yard, title: 'Copied 2 × {{ `b` }} *c*' } });
  const { page, close } = await openSandbox(pages.browser, `${pages.server.url}sandbox/#${fragment}`, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.evaluate(() => window.sandbox.apply({ type: 'setBlock', at: [5, 0, 5], block: 'ice' }));
  copied.element = await copyCode(page, 'embed code');
  copied.iframe = await copyCode(page, 'iframe code');
  await close();
});

async function publish(name) {
  const {
    script,
    scene,
    content,
    ending,
    packages,
    command,
    link,
    html,
    takesChildScripts,
    codeBlocks = [],
  } = recipes[name];
  const folder = mkdtempSync(join(tmpdir(), 'voxstep-'));
  const source = join(folder, 'source');
  const site = await serveFolder(join(folder, 'out'), { base: '/guide/' });
  onTestFinished(() => site.close().then(() => rmSync(folder, { recursive: true })));

  const files = samples
    .filter(({ options }) => options.recipe === name)
    .map(({ options, code }) => [
      options.file,
      code.replace('https://example.com', new URL(site.url).origin),
    ]);
  await writeFiles(source, {
    ...Object.fromEntries(files),
    [join(scene, 'spring.json')]: JSON.stringify({ ...yard, title: 'File' }),
  });
  cpSync(join(dist, 'voxstep-sandbox.js'), join(source, script, 'voxstep-sandbox.js'));
  const add = (page, ...blocks) =>
    appendFileSync(join(source, content, page + ending), `\n${blocks.join('\n\n')}\n`);
  const codes = [copied.element, ...(takesChildScripts ? [manualsChildScript, unindentedChildScript] : [])];
  add('index', link('To the figures', 'physics/jump'));
  add(
    'physics/jump',
    ...[...codes, ...codeBlocks, copied.iframe].map(html),
    link('To the start', '../index'),
  );
  if (packages) symlinkSync(join(root, packages, 'node_modules'), join(source, 'node_modules'));
  await run(command[0], command.slice(1), { cwd: source, env: { NO_UPDATE_NOTIFIER: '1' } });
  return site.url;
}

/** Brings each figure of a page or a frame into view, and gives its text alternative or its complaints. */
async function figuresIn(frame) {
  await frame.waitForFunction(() => window.figure?.ready !== undefined);
  return frame.$$eval('voxstep-sandbox', async (all) => {
    const seen = [];
    for (const each of all) {
      // A site may still restore the scroll position after this has begun.
      const timer = setInterval(() => each.scrollIntoView({ behavior: 'instant', block: 'center' }), 30);
      await each.ready.catch(() => undefined);
      clearInterval(timer);
      const partOf = (name) => each.shadowRoot.querySelector(`[part=${name}]`);
      seen.push(partOf('message').textContent + partOf('warning').textContent || partOf('picture').ariaLabel);
    }
    return seen;
  });
}

test.each(Object.keys(recipes))(
  'the recipe for %s shows an author’s scenes, however the page is reached',
  async (name) => {
    const { path, routes, takesChildScripts, codeBlocks = [] } = recipes[name];
    const url = await publish(name);
    const copiedAlt = 'Copied 2 × {{ `b` }} *c*. Red wool';
    const childAlts = takesChildScripts ? ['A voxel scene', 'Unindented. Red wool'] : [];
    const { page, errors } = await pages.visit(url + path, {
      viewport: { width: 375, height: 600 },
      deviceScaleFactor: 0.25,
      reducedMotion: 'reduce',
    });
    const link = (text) => page.getByRole('link', { name: text });
    async function expectFigures() {
      await link('To the start').waitFor();
      expect(await figuresIn(page)).toEqual([
        'File. Red wool',
        copiedAlt,
        ...childAlts,
        ...codeBlocks.map(() => 'h = v*v / (2*g) < 2'),
      ]);
      expect(await page.locator('pre:visible').count()).toBe(0);
    }

    async function markDocument() {
      if (routes) await page.waitForFunction(routes);
      await page.evaluate(() => (window.marked = true));
    }
    const expectSameDocument = async () =>
      routes && expect(await page.evaluate(() => window.marked)).toBe(true);

    await markDocument();
    await expectFigures();
    await page.locator('iframe').scrollIntoViewIfNeeded();
    expect(await figuresIn(await (await page.$('iframe')).contentFrame())).toEqual([copiedAlt]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);

    await link('To the start').click();
    await link('To the figures').waitFor();
    await page.goBack();
    await expectFigures();
    await expectSameDocument();

    await page.goto(url);
    await markDocument();
    await link('To the figures').click();
    await expectFigures();
    await expectSameDocument();

    // The themes have uses of their own for these keys.
    await part(page, 'picture').scrollIntoViewIfNeeded();
    await expect
      .poll(async () => (await colours(page.locator('voxstep-sandbox').first())).red, patient)
      .toBeGreaterThan(0.5);
    await part(page, 'picture').press('Enter');
    for (const key of ['/', 'n', 's']) await page.keyboard.press(key);
    await runTicks(page, 2);
    expect(await isPlaying(page)).toBe(true);
    expect(errors).toEqual([]);
  },
  240_000,
);

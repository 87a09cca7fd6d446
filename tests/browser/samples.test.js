import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { rolldown } from 'rolldown';
import { parseSceneOrReplay } from 'voxstep/scene';
import { afterAll, expect, test } from 'vitest';
import { classicScript, figure, ready, useElementPages } from '../support/element.js';
import { manualPages, read, root, run, samplesOf, writeFiles } from '../support/samples.js';

const pages = useElementPages({ draws: false });
const samples = ['README.md', ...manualPages].flatMap(samplesOf);
const fixtures = readdirSync(join(root, 'tests/fixtures'), { recursive: true });
const timeout = 60_000;

// Inside the checkout, so that a sample finds our development dependencies as well as the built package.
mkdirSync(join(root, 'build'), { recursive: true });
const scratch = mkdtempSync(join(root, 'build/samples-'));
mkdirSync(join(scratch, 'node_modules'));
symlinkSync(root, join(scratch, 'node_modules/voxstep'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A folder with a scene, a replay, and each fixture that the code names. */
async function folderFor(code, files = {}) {
  const folder = mkdtempSync(join(scratch, 'sample-'));
  const copy = (fixture, name) => cpSync(join(root, 'tests/fixtures', fixture), join(folder, name));
  copy('scenes/ramp.json', 'scene.json');
  copy(
    fixtures.find((name) => name.startsWith('scenes/replay')),
    'replay.json',
  );
  for (const name of fixtures)
    if (name.includes('.') && code.includes(basename(name))) copy(name, basename(name));
  await writeFiles(folder, files);
  return folder;
}

/** What follows `// =>` must be among the printed lines, in order. */
function expectPrinted(code, lines) {
  let rest = lines;
  for (const [, promised] of code.matchAll(/\/\/ => (.*)$/gm)) {
    expect(rest).toContain(promised);
    rest = rest.slice(rest.indexOf(promised) + 1);
  }
}

async function runInBrowser(code) {
  const folder = await folderFor(code, { 'main.js': `${code}\nwindow.finished = true;` });
  const bundle = await rolldown({ input: join(folder, 'main.js'), platform: 'browser', logLevel: 'silent' });
  const [{ code: body }] = (await bundle.generate({ codeSplitting: false })).output;
  pages.routes.set('main.js', { body, headers: { 'content-type': 'text/javascript' } });
  const { page, errors } = await pages.open(
    '<div id="game" style="position: relative; height: 120px"></div>',
    { head: '' },
  );
  const lines = [];
  page.on('console', (message) => lines.push(message.text()));
  await page.addScriptTag({ url: 'main.js', type: 'module' });
  await expect
    .poll(async () => errors.length > 0 || page.evaluate(() => window.finished === true), { timeout })
    .toBe(true);
  await page.evaluate(() => window.frames(3));
  expect(errors).toEqual([]);
  expectPrinted(code, lines);
}

async function runScript({ code, options }) {
  if (options.browser || /['"](three|voxstep\/three|voxstep\/element)['"]/.test(code))
    return runInBrowser(code);
  const isTest = code.includes("from 'vitest'");
  const name = isTest ? 'sample.test.mjs' : 'sample.mjs';
  const cwd = await folderFor(code, { [name]: code, 'vitest.config.mjs': 'export default {};' });
  const printed = await run('node', isTest ? [join(root, 'node_modules/vitest/vitest.mjs'), 'run'] : [name], {
    cwd,
    timeout,
  });
  expectPrinted(code, printed.split('\n'));
}

/** Our own commands are run. The package's tests cover npm's, and a server would not end. */
async function runShell({ code }) {
  const targets = [...(await run('make', ['help'], { cwd: root })).matchAll(/^\S+/gm)].map(([name]) => name);
  for (const [, target] of code.matchAll(/^make ([a-z][\w-]*)/gm)) expect(targets).toContain(target);
  const cwd = await folderFor(code);
  for (const [line] of code.matchAll(/^npx voxstep (?!serve).*/gm)) {
    await run('sh', ['-c', line.replaceAll('npx voxstep', 'node "$CLI"')], {
      cwd,
      timeout,
      env: { CLI: join(root, 'dist/cli.js') },
    });
  }
}

async function runC({ code }) {
  const cwd = await folderFor(code, { 'sample.c': code });
  await run('make', ['native'], { cwd: root });
  const library = join(root, 'build/native/libvoxstep.a');
  await run(
    'cc',
    ['-std=c11', '-Wall', '-Werror', `-I${root}/shared/include`, 'sample.c', library, '-lm', '-o', 'sample'],
    { cwd },
  );
  expectPrinted(code, (await run('./sample', [], { cwd, timeout })).split('\n'));
}

async function openHtml({ code }) {
  const folder = await folderFor(code);
  for (const name of readdirSync(folder)) pages.routes.set(name, { body: readFileSync(join(folder, name)) });
  const { page, errors } = await pages.open(code, {
    head: code.includes('voxstep-sandbox.js') ? '' : classicScript,
  });
  const iframe = await page.$('iframe');
  const frame = iframe ? await iframe.contentFrame() : page;
  await ready(frame);
  await frame.$$eval('voxstep-sandbox', async (all) => {
    for (const each of all) await (each.scrollIntoView(), each.ready);
  });
  expect(errors).toEqual([]);
}

async function applyCss({ code }) {
  const { page } = await pages.open(figure('autoplay="false"'));
  const looks = () =>
    page.evaluate(() =>
      [...window.figure.shadowRoot.querySelectorAll('[part]')].map(
        (node) => `${node.offsetWidth} ${getComputedStyle(node).backgroundColor}`,
      ),
    );
  await ready(page);
  const before = await looks();
  await page.addStyleTag({ content: code });
  expect(await looks()).not.toEqual(before);
}

function checkExcerpt({ code, options }) {
  const plain = (text) => text.replace(/^\s+/gm, '').trim();
  expect(plain(read(options.from))).toContain(plain(code));
}

const runners = {
  js: runScript,
  sh: runShell,
  c: runC,
  html: openHtml,
  css: applyCss,
  json: ({ code, options }) =>
    expect(() => (options.data ? JSON.parse : parseSceneOrReplay)(code)).not.toThrow(),
};

test.each(
  samples
    .filter(({ language, options }) => language !== 'text' && !options.recipe)
    .map((sample) => [sample.where, sample]),
)('%s', async (_, sample) => {
  const runner = sample.options.from ? checkExcerpt : runners[sample.language];
  expect(runner, `nothing runs samples in "${sample.language}"`).toBeDefined();
  await runner(sample);
});

test('no sample names a recipe that is not run, or installs us from the registry', () => {
  const named = samples.flatMap(({ options }) => options.recipe?.split(',') ?? []);
  expect([...new Set(named)].sort()).toEqual([
    'babylon',
    'docusaurus',
    'fiber',
    'html',
    'markdown',
    'mkdocs',
    'sphinx',
    'tutorial',
    'unbundled',
    'vitepress',
  ]);
  for (const page of ['README.md', ...manualPages])
    expect(read(page)).not.toMatch(/(npm (i|install)|yarn add|pnpm add) voxstep(\s|`)/);
});

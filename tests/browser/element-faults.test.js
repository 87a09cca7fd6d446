import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { rolldown } from 'rolldown';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { packContent } from '../../web/stage/link.ts';
import { serveFolder } from '../support/browser.js';
import {
  classicScript,
  colours,
  dist,
  figure,
  part,
  patient,
  ready,
  runTicks,
  useElementPages,
  yard,
} from '../support/element.js';

const pages = useElementPages();
const alertOf = (element) => element.getByRole('alert').textContent();
const uncaught = (errors) =>
  errors.filter((text) => !/^(Failed to load resource|Access to fetch)/.test(text));
const isDrawn = (page) =>
  expect
    .poll(async () => (await colours(page.locator('voxstep-sandbox').first())).red, patient)
    .toBeGreaterThan(0.5);

const moduleScript = '<script type="module" src="bundled.js"></script>';
beforeAll(async () => {
  const bundle = await rolldown({
    input: `${dist}/element.js`,
    platform: 'browser',
    external: /\/formats\.js$/,
    logLevel: 'silent',
  });
  const [{ code }] = (await bundle.generate()).output;
  pages.routes.set('bundled.js', { body: code, headers: { 'content-type': 'text/javascript' } });
});

test('each fault is explained in its own element, and harms no other', async () => {
  pages.serve('front-page.json', '<h1>Welcome</h1>');
  pages.routes.set('broken.json', (request) => request.destroy());
  const otherOrigin = await serveFolder(dist);
  onTestFinished(otherOrigin.close);
  const faults = [
    [figure('', '{\n"build": [{ "fill": "gras", "from": [0, 0, 0] }] }'), /Line 2.*did you mean "grass"/],
    [figure('scene="<b>pen"'), /Unknown scene "<b>pen".*pen/],
    [
      figure('src="absent.json" alt="A ramp"'),
      /"absent.json".*404.*address was http:.*\/some\/base\/absent.json.*A ramp/,
    ],
    [figure('src="front-page.json"'), /a web page, not a scene.*base\/front-page.json/],
    [figure('src="broken.json"'), /could not be fetched.*base\/broken.json/],
    [figure('src="http://"'), /Invalid URL/],
    [figure('sliders="gravty"'), /did you mean "gravity"/],
    [figure('sliders="friction"'), /Unknown slider "friction".*"footDrag"/],
    [figure('sliders="mass"'), /set in the scene.*"rules".*gravity, terminalVelocity/],
    [
      `<p>${figure('', '{ "title": "A",</p>\n<p>"seed": 1 }')}</p>`,
      /Markdown has changed.*"<\/p>".*block of code/,
    ],
    [figure('scene="my.json"'), /For a file, write src="my.json"/],
    [figure(`data="${packContent(yard).slice(0, 40)}"`), /attribute data: It is cut short or damaged/],
    [figure('data="scenes/my.json"'), /not a packed scene.*An address goes in src/],
    [figure(`src="${otherOrigin.url}voxstep.wasm"`), /must allow this page .*Access-Control-Allow-Origin/],
    [figure('camera="top"'), /first, third, fixed/],
    [figure('speed="fast"'), /Speed must be above 0/],
    ['<voxstep-sandbox></voxstep-sandbox>', /has no scene/],
  ];
  const listen = `<script>
    window.events = [];
    document.addEventListener('error', (event) => events.push(event.message), true);
  </script>`;
  const style = '<style>voxstep-sandbox { float: left; width: 80px; height: 80px }</style>';
  const { page, errors } = await pages.open(
    style + listen + figure() + faults.map(([html]) => html).join(''),
  );
  for (const [i, [, reason]] of faults.entries()) {
    expect(await alertOf(page.locator('voxstep-sandbox').nth(i + 1))).toMatch(reason);
  }
  const outcomes = await page.$$eval('voxstep-sandbox', async (all) =>
    (await Promise.allSettled(all.map((each) => each.ready))).map(({ status }) => status),
  );
  expect(outcomes).toEqual(['fulfilled', ...faults.map(() => 'rejected')]);
  expect(await page.evaluate(() => window.events.length)).toBe(faults.length);
  await runTicks(page, 2);
  await isDrawn(page);
  expect(uncaught(errors)).toEqual([]);
});

test('mistakes that leave a scene to show get a warning, and what frameworks and authors add gets none', async () => {
  const cases = [
    [
      figure('slider="gravity" overlay="boxes"'),
      /"slider"; did you mean "sliders"\?\n.*"overlay"; did you mean "overlays"/,
    ],
    [figure('sliders="crowd"'), /"crowd" needs .*"maxCount"/],
    [figure('width="wide" height="20em"'), /^The width "wide" is no length.*50%.$/],
    [
      figure('', { ...yard, creatures: [{ type: 'arrow', at: [0, 1, 0], rules: { walkSpeed: 2 } }] }),
      /"walkSpeed" does nothing for the arrow/,
    ],
    [`<p>${figure('', { ...yard, title: 'h = v<em>v / (2</em>g)' })}</p>`, /Markdown has changed.*"<em>"/],
    [figure('', { ...yard, title: 'An <em> that was meant' }), /^$/],
    [
      `<voxstep-sandbox><div><pre><code>${JSON.stringify({ seed: 1 })}</code></pre></div></voxstep-sandbox>`,
      /^$/,
    ],
    ['<voxstep-sandbox scene="ice" /><p>The rest of the page</p>', /write <\/voxstep-sandbox>/],
    [
      figure(
        'id="a" class="b" style="" title="c" slot="d" name="e" role="f" markdown data-v-1 loading="lazy"',
      ),
      /^$/,
    ],
    ['<voxstep-sandbox scene="ice">This needs <b>JavaScript</b>.</voxstep-sandbox>', /^$/],
  ];
  const { page } = await pages.open(
    '<style>voxstep-sandbox { float: left; width: 80px; height: 80px }</style>' +
      cases.map(([html]) => `<div>${html}</div>`).join(''),
    { reducedMotion: 'reduce' },
  );
  await page.$$eval('voxstep-sandbox', (all) => Promise.all(all.map((each) => each.ready)));
  expect(await page.locator('[part=warning]').allTextContents()).toEqual(
    cases.map(([, text]) => expect.stringMatching(text)),
  );
});

test('a server that never answers is given up, and the focus stays in the figure', async () => {
  const asked = new Promise((resolve) => pages.routes.set('silent.json', resolve));
  const { page } = await pages.open(figure('autoplay="false"'));
  await ready(page);
  await page.clock.install();
  await part(page, 'pause').focus();
  await page.evaluate(() => (window.figure.src = 'silent.json'));
  await asked;
  await page.clock.fastForward(20_000);
  expect(await alertOf(page)).toContain('sent nothing for 20 seconds');
  expect(await page.evaluate(() => window.figure.shadowRoot.activeElement?.title)).toBe('Try again');
});

test('a figure recovers from a fault', async () => {
  const { page, errors } = await pages.open('<voxstep-sandbox src="late.json"></voxstep-sandbox>');
  expect(await alertOf(page)).toContain('404');
  pages.routes.set('late.json', { body: JSON.stringify(yard) });
  await page.getByRole('button', { name: 'Try again' }).click();
  await ready(page);
  await page.evaluate(() => (window.figure.overlays = 'boxs'));
  expect(await alertOf(page)).toContain('did you mean "boxes"');
  await page.evaluate(() => (window.figure.overlays = 'boxes'));
  await ready(page);
  await page.evaluate(() => window.figure.world.dispose());
  expect(await alertOf(page)).toContain('disposed');
  await page.evaluate(() => window.figure.reset());
  await isDrawn(page);
  expect(uncaught(errors)).toEqual([]);
});

test('missing WebGL is explained', async () => {
  const { page, errors } = await pages.open(figure(), {
    beforeLoad: () => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind) {
        return kind === '2d' ? getContext.call(this, kind) : null;
      };
    },
  });
  expect(await alertOf(page)).toContain('WebGL 2');
  expect(errors).toEqual([]);
});

test('the module finds its wasm under a base path, whatever its type, and names an error page', async () => {
  const html = { 'content-type': 'text/html' };
  pages.routes.set('voxstep.wasm', { status: 404, body: 'Not found', headers: html });
  const { page, errors } = await pages.open(figure(), { head: moduleScript });
  expect(await alertOf(page)).toMatch(/some\/base\/voxstep.wasm.*404/);
  pages.routes.set('voxstep.wasm', { body: '<h1>Welcome</h1>', headers: html });
  await part(page, 'reset').click();
  expect(await alertOf(page)).toContain('not WebAssembly');
  pages.routes.set('voxstep.wasm', { body: readFileSync(`${dist}/voxstep.wasm`), headers: html });
  await part(page, 'reset').click();
  await isDrawn(page);
  expect(uncaught(errors)).toEqual([]);
});

test('the classic script works from a file, alone in its folder', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'voxstep-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(`${dist}/voxstep-sandbox.js`, join(folder, 'voxstep-sandbox.js'));
  writeFileSync(
    join(folder, 'page.html'),
    classicScript + figure('sliders="gravity"') + figure('src="scene.json"'),
  );
  const { page } = await pages.visit(pathToFileURL(join(folder, 'page.html')), {
    viewport: { width: 300, height: 600 },
  });
  await isDrawn(page);
  expect(await part(page, 'slider').textContent()).toContain('28 m/s²');
  expect(await alertOf(page)).toContain('file://');
});

test('a strict policy that allows wasm is enough', async () => {
  const policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'";
  const { page, errors } = await pages.open(figure('width="300" sliders="gravity"'), {
    headers: { 'content-security-policy': policy },
    hasTouch: true,
  });
  await isDrawn(page);
  await part(page, 'picture').tap();
  expect((await part(page, 'touch-jump').boundingBox()).width).toBeGreaterThan(40);
  expect(await part(page, 'bar').boundingBox()).toMatchObject({ width: 298, height: 42 });
  expect(errors).toEqual([]);
});

test('a policy that forbids wasm is named on the element', async () => {
  const { page } = await pages.open(figure(), {
    headers: { 'content-security-policy': "default-src 'self'" },
  });
  expect(await alertOf(page)).toContain("needs 'wasm-unsafe-eval' in script-src");
});

import { expect, test } from 'vitest';
import {
  classicScript,
  colours,
  figure,
  isPlaying,
  part,
  patient,
  ready,
  runTicks,
  useElementPages,
  yard,
} from '../support/element.js';

const pages = useElementPages();
const gap = '<p style="height: 1500px"></p>';
pages.routes.set('yard.json', { body: JSON.stringify(yard) });
const redOf = async (element) => (await colours(element)).red;

function countCompiling() {
  const { compile } = WebAssembly;
  window.compiled = 0;
  WebAssembly.compile = (bytes) => (window.compiled++, compile(bytes));
}

test('nothing loads before it is in view, and nothing runs after it has left', async () => {
  const { page } = await pages.open(`${gap}<voxstep-sandbox src="yard.json"></voxstep-sandbox>${gap}`, {
    beforeLoad: countCompiling,
  });
  expect(
    await page.evaluate(() => window.frames(10).then(() => [window.compiled, window.contexts.length])),
  ).toEqual([0, 0]);
  expect(pages.requests).not.toContain('yard.json');

  await page.evaluate(() => window.figure.scrollIntoView());
  await ready(page);
  await part(page, 'picture').press('Enter');
  await runTicks(page, 2);
  const away = await page.evaluate(async () => {
    scrollTo(0, 0);
    await window.frames(5);
    const { tick } = window.figure.world;
    const { requestAnimationFrame: request } = window;
    let requests = 0;
    window.requestAnimationFrame = (callback) => (requests++, request(callback));
    for (let i = 0; i < 20; i++) await new Promise(request);
    return [window.figure.world.tick - tick, requests];
  });
  expect(away).toEqual([0, 0]);
  expect(await isPlaying(page)).toBe(false);
  await page.evaluate(() => window.figure.scrollIntoView());
  await runTicks(page, 2);
});

test('a download ends when the element leaves the view', async () => {
  const asked = new Promise((resolve) => pages.routes.set('slow.json', (_, response) => resolve(response)));
  const { page } = await pages.open(`<voxstep-sandbox src="slow.json"></voxstep-sandbox>${gap}`);
  const response = await asked;
  await page.evaluate(() => scrollTo(0, 1000));
  await expect.poll(() => response.destroyed, patient).toBe(true);
  pages.routes.set('slow.json', pages.routes.get('yard.json'));
  await page.evaluate(() => scrollTo(0, 0));
  await ready(page);
});

test('thirty figures share one context and one module, and each shows its own scene', async () => {
  const blue = { ...yard, build: [{ ...yard.build[0], fill: 'blue_wool' }] };
  const figures = Array.from({ length: 30 }, (_, i) =>
    figure(`width="${96 + i}" height="100"`, i % 2 ? blue : yard),
  );
  const { page, errors } = await pages.open(
    `<div style="display: flex; flex-wrap: wrap">${figures.join('')}</div>`,
    {
      beforeLoad: countCompiling,
      viewport: { width: 800, height: 600 },
    },
  );
  await page.$$eval('voxstep-sandbox', (all) => Promise.all(all.map((each) => each.ready)));
  await page.waitForFunction(() =>
    [...document.querySelectorAll('voxstep-sandbox')].every((each) => each.world.tick > 2),
  );
  await page.$$eval('voxstep-sandbox', (all) => all.forEach((each) => each.pause()));
  for (const [i, element] of (await page.locator('voxstep-sandbox').all()).entries()) {
    await expect
      .poll(async () => (await colours(element))[i % 2 ? 'blue' : 'red'], patient)
      .toBeGreaterThan(0.5);
  }
  expect(await page.evaluate(() => [window.compiled, window.contexts.length])).toEqual([1, 1]);
  expect(errors).toEqual([]);
});

test('a lost context is replaced, also when other contexts crowd it out', async () => {
  const { page, errors } = await pages.open(figure('autoplay="false"'));
  const element = page.locator('voxstep-sandbox');
  await expect.poll(() => redOf(element), patient).toBeGreaterThan(0.5);
  await page.evaluate(() => {
    window.contexts[0].getExtension('WEBGL_lose_context').loseContext();
    window.figure.world.fill({ x: -12, y: -1, z: -24 }, { x: 12, y: -1, z: 12 }, 0);
  });
  await expect.poll(async () => (await colours(element)).blue, patient).toBeGreaterThan(0.9);

  const evicted = await page.evaluate(() => {
    const ours = window.contexts.at(-1);
    for (let i = 0; i < 20 && !ours.isContextLost(); i++)
      Object.assign(document.createElement('canvas'), { width: 1, height: 1 })
        .getContext('webgl2')
        .clear(0x4000);
    window.figure.reset();
    return ours.isContextLost();
  });
  expect(evicted).toBe(true);
  await expect.poll(() => redOf(element), patient).toBeGreaterThan(0.5);
  expect(errors).toEqual([]);
});

test('the resolution drops when frames are slow, but not that of a still picture', async () => {
  // The page's frames are as long as the test says, whatever the machine does.
  function fakeFrameTimes() {
    const request = requestAnimationFrame;
    let [now, last] = [0, 0];
    window.frameLength = 16;
    window.requestAnimationFrame = (callback) =>
      request((real) => {
        if (real !== last) [now, last] = [now + window.frameLength, real];
        callback(now);
      });
  }
  const { page } = await pages.open(figure('width="122"'), {
    beforeLoad: fakeFrameTimes,
    deviceScaleFactor: 1,
  });
  await ready(page);
  const width = () =>
    page.evaluate(() => window.frames(26).then(() => window.figure.shadowRoot.querySelector('canvas').width));
  expect(await width()).toBe(120);
  await page.evaluate(() => (window.frameLength = 100));
  expect(await width()).toBeLessThan(100);
  await page.evaluate(() => window.figure.pause());
  expect(await width()).toBe(120);
});

test('the script may run twice, and properties may be set before it has', async () => {
  const early = `<script>Object.assign(window.figure, { src: 'yard.json', autoplay: false });</script>`;
  const { page, errors } = await pages.open(
    `<voxstep-sandbox></voxstep-sandbox>${early}${classicScript}${classicScript}`,
    { head: '' },
  );
  await ready(page);
  expect(await page.evaluate(() => [window.figure.getAttribute('src'), window.figure.paused])).toEqual([
    'yard.json',
    true,
  ]);
  expect(errors).toEqual([]);
});

test('a scene that arrives in pieces is waited for, and a changed one is loaded', async () => {
  const [start, end] = `<!doctype html>${classicScript}${figure()}`.split('"player"');
  const answer = new Promise((resolve) =>
    pages.routes.set('pieces.html', (_, response) => {
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).write(start);
      resolve(response);
    }),
  );
  const { page } = await pages.visit('pieces.html', { waitUntil: 'commit' });
  await page.getByText('Loading…').waitFor();
  await page.evaluate(() => window.frames(5));
  (await answer).end(`"player"${end}`);
  await ready(page);
  await page.evaluate((scene) => (window.figure.firstChild.text = JSON.stringify(scene)), {
    ...yard,
    rules: { gravity: 3 },
  });
  await page.waitForFunction(() => window.figure.world?.rules.gravity === 3);
});

test('a moved element keeps its world', async () => {
  const { page, errors } = await pages.open(`${figure()}<div id="other"></div>`);
  await ready(page);
  await page.evaluate(() => {
    window.world = window.figure.world;
    document.querySelector('#other').append(window.figure);
  });
  await runTicks(page, 3);
  expect(await page.evaluate(() => window.figure.world === window.world)).toBe(true);
  expect(errors).toEqual([]);
});

test('mounted and removed 200 times, some while loading or in a tick, it leaves nothing behind', async () => {
  const { page, context, errors } = await pages.open('');
  const outcome = await page.evaluate(async () => {
    const worlds = [];
    const references = (window.references = []);
    async function visit(i) {
      const element = Object.assign(document.createElement('voxstep-sandbox'), {
        src: 'yard.json',
        width: 20,
        height: 15,
      });
      references.push(new WeakRef(element));
      element.addEventListener('ready', () => worlds.push(element.world));
      document.body.append(element);
      if (i % 20 === 0)
        await new Promise((resolve) => element.addEventListener('tick', () => resolve(element.remove())));
      else if (i % 10 === 0) await element.ready;
      else await window.frames(i % 3);
      element.remove();
    }
    for (let i = 0; i < 200; i += 10) await Promise.all(Array.from({ length: 10 }, (_, k) => visit(i + k)));
    await window.frames(2);
    return { loaded: worlds.length, alive: worlds.filter((world) => !world.disposed).length };
  });
  expect(outcome.loaded).toBeGreaterThanOrEqual(20);
  expect(outcome.loaded).toBeLessThan(200);
  expect(outcome.alive).toBe(0);
  await page.waitForFunction(() => window.contexts.every((gl) => gl.isContextLost()));
  const browser = await context.newCDPSession(page);
  const kept = async () => {
    await browser.send('HeapProfiler.collectGarbage');
    return page.evaluate(() => window.references.filter((reference) => reference.deref()).length);
  };
  await expect.poll(kept, { timeout: 10_000 }).toBe(0);

  await page.evaluate((html) => (document.body.innerHTML = html), figure());
  await expect.poll(() => redOf(page.locator('voxstep-sandbox')), patient).toBeGreaterThan(0.5);
  expect(errors).toEqual([]);
});

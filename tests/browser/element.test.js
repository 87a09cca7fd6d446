import { readFileSync } from 'node:fs';
import { init } from 'voxstep';
import { builtInScenes, loadScene, parseScene } from 'voxstep/scene';
import { expect, test } from 'vitest';
import { packContent, readLink } from '../../web/stage/link.ts';
import {
  classicScript,
  colours,
  dist,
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
const first = (page) => page.locator('voxstep-sandbox').first();

test('the classic script reads the same in any encoding', () => {
  const script = readFileSync(`${dist}/voxstep-sandbox.js`);
  expect(script.every((byte) => byte < 128)).toBe(true);
});

test('a figure plays its script, draws it, and fetches nothing else', async () => {
  const { page, errors } = await pages.open(
    figure('', { ...yard, script: [yard.script[0], { ticks: 9999 }] }),
  );
  await ready(page);
  await expect.poll(() => part(page, 'caption').textContent(), patient).toBe('<b>North</b>');
  await page.waitForFunction(() => window.figure.world.tick > 21);
  expect(await page.evaluate(() => window.figure.player.position.z)).toBeLessThan(-3);
  expect((await colours(first(page))).red).toBeGreaterThan(0.5);
  expect(pages.requests.filter((name) => name !== '/favicon.ico')).toEqual([
    'page.html',
    'voxstep-sandbox.js',
  ]);
  expect(errors).toEqual([]);
});

test('step, reset and the events, with the hash that Node gets', async () => {
  const { page } = await pages.open(
    '<voxstep-sandbox scene=" Pen" autoplay="false" hidden></voxstep-sandbox>',
  );
  const seen = await page.evaluate(async () => {
    const { figure } = window;
    const events = [];
    const refusal = (call) => Promise.try(call).catch((error) => error.message);
    for (const type of ['ready', 'tick'])
      figure.addEventListener(type, (event) => events.push(event.detail?.tick ?? type));
    const early = await refusal(() => figure.step());
    figure.hidden = false;
    await figure.ready;
    figure.step(3);
    const firstEvents = [...events];
    const old = figure.world;
    figure.reset();
    figure.step(100);
    return {
      early,
      bad: await refusal(() => figure.step(-1)),
      firstEvents,
      freed: old.disposed,
      hash: figure.world.hash(),
    };
  });
  await init();
  const { world, step } = loadScene(builtInScenes.pen);
  step(100);
  expect(seen).toEqual({
    early: expect.stringContaining('await element.ready'),
    bad: expect.stringContaining('ticks must be'),
    firstEvents: ['ready', 1, 2, 3],
    freed: true,
    hash: world.hash(),
  });
});

test('attributes change live, and keep the world', async () => {
  const { page, errors } = await pages.open(figure('autoplay="false"'));
  await ready(page);
  const picture = () =>
    page.evaluate(() =>
      window.frames(3).then(() => window.figure.shadowRoot.querySelector('canvas').toDataURL()),
    );
  const set = (name, value) =>
    page.evaluate((change) => window.figure.setAttribute(...change), [name, value]);
  await page.evaluate(() => (window.world = window.figure.world).step());
  const pictures = [await picture()];
  for (const overlays of ['boxes', 'pushes', 'blocked'])
    pictures.push(await set('overlays', overlays).then(picture));
  for (const camera of ['third', 'first']) pictures.push(await set('camera', camera).then(picture));
  pictures.push(
    await page.evaluate(() => (window.figure.player.position = { x: 9, y: 0, z: -20 })).then(picture),
  );
  expect(new Set(pictures).size).toBe(7);

  await set('overlays', 'Readout');
  await expect.poll(() => part(page, 'readout').textContent(), patient).toMatch(/speed +0\.00 m\/s/);
  await set('sliders', 'gravity, walk-speed');
  await page.getByRole('slider', { name: 'Gravity' }).fill('10');
  expect(await page.getByRole('slider').count()).toBe(2);
  expect(await page.evaluate(() => window.world.rules.gravity)).toBe(10);
  await set('autoplay', '');
  await runTicks(page, 2);
  expect(await page.evaluate(() => window.world === window.figure.world)).toBe(true);

  await page.getByRole('button', { name: 'Reset' }).click();
  expect(await page.getByRole('slider', { name: 'Gravity' }).inputValue()).toBe('28');
  expect(await page.evaluate(() => window.figure.world.rules.gravity)).toBe(28);
  const title = await page.evaluate(async () => {
    window.figure.scene = 'ice';
    await window.figure.ready;
    return window.figure.world.blocks.map((block) => block.name);
  });
  expect(title).toContain('blue_ice');
  expect(errors).toEqual([]);
});

test('a loop starts again with what the sliders say', async () => {
  const crowded = { ...yard, creatures: [{ type: 'pig', at: [5, 0, 5], count: 2, maxCount: 9 }] };
  const { page } = await pages.open(figure('loop autoplay="false" sliders="walkSpeed crowd"', crowded));
  await ready(page);
  await page.getByRole('slider', { name: 'Walk speed' }).fill('2');
  await page.getByRole('slider', { name: 'Creatures' }).fill('5');
  const state = await page.evaluate(() => {
    window.figure.step(45);
    const { tick, rules, bodyCount } = window.figure.world;
    return [tick, rules.walkSpeed, bodyCount];
  });
  expect(state).toEqual([5, 2, 6]);
});

test.each([
  ['with the attribute loop', figure('loop autoplay="false"')],
  ['whose script repeats, as a built-in one does,', figure('autoplay="false"', { ...yard, loop: true })],
])('a figure %s starts again three seconds after the reader has left', async (_, html) => {
  const { page } = await pages.open(html);
  await ready(page);
  await page.evaluate(() => (window.played = window.figure.world));
  await part(page, 'picture').press('Enter');
  await runTicks(page, 2);
  await page.keyboard.press('Escape');
  const restarted = (ticks) =>
    page.evaluate((count) => (window.figure.step(count), window.played.disposed), ticks);
  expect([await restarted(55), await restarted(10)]).toEqual([false, true]);
});

test("a slider sets the player's own constant, and finds its first value again between two stops", async () => {
  const scene = { ...yard, player: { ...yard.player, rules: { gravity: 12.5 } } };
  const { page } = await pages.open(figure('autoplay="false" sliders="gravity"', scene));
  await ready(page);
  const after = async (key) => {
    await page.getByRole('slider', { name: 'Gravity (player)' }).press(key);
    return page.evaluate(() => [window.figure.player.rules.gravity, window.figure.world.rules.gravity]);
  };
  expect([await after('ArrowLeft'), await after('ArrowRight')]).toEqual([
    [12, 28],
    [12.5, 28],
  ]);
});

test('a scene in a block of code is read, also where Markdown has moved it out of the element', async () => {
  const block = (title) =>
    `<div class="highlight"><pre><code><span>{ // A comment</span><br>"title": "${title} * &lt;"\n\n}</code></pre></div>`;
  const tag = '<voxstep-sandbox autoplay="false" width="120"';
  const { page } = await pages.open(
    `${tag}>${block('Inside')}</voxstep-sandbox><p>${tag}>${block('Moved')}</voxstep-sandbox></p>` +
      `<p>${tag} data="${packContent(yard)}"></voxstep-sandbox></p>${block('For the reader')}`,
  );
  await expect
    .poll(
      () => page.locator('[part=picture]').evaluateAll((all) => all.map((each) => each.ariaLabel)),
      patient,
    )
    .toEqual(['Inside * <', 'Moved * <', 'Yard. Red wool']);
  expect(await page.locator('pre:visible').allTextContents()).toEqual([
    expect.stringContaining('For the reader'),
  ]);
});

test('data gives a scene, also when an editor has wrapped it, and scene wins over it', async () => {
  const wrapped = packContent(yard).replace(/.{60}/g, '$&\n  ');
  const { page } = await pages.open(`<voxstep-sandbox autoplay="false" data="${wrapped}"></voxstep-sandbox>`);
  const labelAfter = async (changes) => {
    await page.evaluate((values) => Object.assign(window.figure, values).ready, changes);
    return part(page, 'picture').getAttribute('aria-label');
  };
  expect(await labelAfter({})).toBe('Yard. Red wool');
  expect(await labelAfter({ data: packContent({ ...yard, title: 'Other' }) })).toBe('Other. Red wool');
  expect(await labelAfter({ scene: 'ice' })).toContain(builtInScenes.ice.title);
});

test('before its first tick, the readout says where the player is', async () => {
  const at = (y, ...build) =>
    figure('autoplay="false" overlays="readout" width="120"', {
      ...yard,
      build: [...yard.build, ...build],
      player: { at: [0.5, y, 0.5] },
    });
  const { page } = await pages.open(at(0) + at(2) + at(0, { fill: 'water', from: [0, 0, 0], to: [0, 2, 0] }));
  await expect
    .poll(() => page.locator('[part=readout] > :last-child').allTextContents(), patient)
    .toEqual(['on the ground', 'in the air', 'swimming']);
});

test('a paused picture is drawn again only when its world changes', async () => {
  const { page } = await pages.open(figure('autoplay="false"'));
  await ready(page);
  await expect.poll(async () => (await colours(first(page))).red, patient).toBeGreaterThan(0.5);
  const draws = await page.evaluate(async () => {
    await window.frames(3);
    let count = 0;
    const [gl] = window.contexts;
    gl.clear = (mask) => (count++, WebGL2RenderingContext.prototype.clear.call(gl, mask));
    await window.frames(5);
    const idle = count;
    window.figure.world.fill({ x: -12, y: -1, z: -24 }, { x: 12, y: -1, z: 12 }, 0);
    await window.frames(5);
    return [idle, count > 0];
  });
  expect(draws).toEqual([0, true]);
  await expect.poll(async () => (await colours(first(page))).red, patient).toBeLessThan(0.05);
});

test('under reduced motion it moves only for the reader', async () => {
  const { page } = await pages.open(figure(), { reducedMotion: 'reduce' });
  await ready(page);
  const ticksInFrames = () =>
    page.evaluate(async () => {
      const before = window.figure.world.tick;
      await window.frames(12);
      return window.figure.world.tick - before;
    });
  expect(await ticksInFrames()).toBe(0);
  expect((await colours(first(page))).red).toBeGreaterThan(0.5);
  await part(page, 'picture').press('Enter');
  await runTicks(page, 2);
  await page.keyboard.press('Escape');
  expect(await isPlaying(page)).toBe(false);
  expect(await ticksInFrames()).toBe(0);
  await page.getByRole('button', { name: 'Run' }).click();
  await runTicks(page, 2);
});

test('it sizes like an image, and does not move the page when it loads', async () => {
  const hinted = ['', 'width="300"', 'width="300" height="150"', 'height="100"', 'width="840" height="420"'];
  const styled = ['width="300" style="width: 240px"', 'style="width: 200px; height: 300px"'];
  const relative = ['width="50%"', 'height="20em"', 'width="50%" height="100" sliders="gravity"'];
  const body = [...hinted, ...styled, ...relative, 'sliders="gravity" overlays="readout" id="last"'].map(
    (attributes) => figure(attributes),
  );
  const { page } = await pages.open(
    `<style>body { margin: 0 }</style><p style="height: 400px; margin: 0"></p>${body.join('')}`,
  );
  const sizes = () =>
    page.$$eval('voxstep-sandbox', (all) => all.map((each) => `${each.offsetWidth}×${each.offsetHeight}`));
  const before = await sizes();
  expect(before.slice(0, -1)).toEqual([
    '420×280',
    '300×200',
    '300×150',
    '150×100',
    '420×210',
    '240×160',
    '200×300',
    '210×140',
    '420×320',
    '210×100',
  ]);
  await page.$eval('#last', (last) => (last.scrollIntoView(), last.ready));
  expect(await sizes()).toEqual(before);
  const [picture, readout] = await Promise.all(
    ['picture', 'readout'].map((name) => page.locator(`#last [part=${name}]`).boundingBox()),
  );
  expect(readout.y).toBeGreaterThanOrEqual(picture.y + picture.height);
});

test('sliders leave a picture, on a phone and in a small figure', async () => {
  const three = 'sliders="gravity walkSpeed jumpVelocity"';
  const four = 'sliders="gravity walkSpeed jumpVelocity footDrag"';
  const cases = [
    `width="660" height="440" ${three}`,
    `width="300" height="200" ${four}`,
    `style="height: 200px" ${four}`,
  ];
  const { page } = await pages.open(
    `<p style="height: 900px"></p>${cases.map((each) => figure(each)).join('')}`,
    {
      viewport: { width: 360, height: 600 },
    },
  );
  const measure = () =>
    page.$$eval('voxstep-sandbox', (all) =>
      all.map(({ shadowRoot, offsetHeight }) => {
        const [picture, sliders] = shadowRoot.querySelectorAll('[part=picture], [part=sliders]');
        return {
          whole: offsetHeight,
          picture: picture.offsetHeight,
          cut: sliders.scrollHeight > sliders.clientHeight,
        };
      }),
    );
  expect(await measure()).toMatchObject([
    { picture: 185, cut: false },
    { picture: 156, cut: false },
    { picture: 99, cut: true, whole: 200 },
  ]);
  await page.setViewportSize({ width: 900, height: 600 });
  expect((await measure())[0]).toMatchObject({ whole: 440, cut: false });
});

test('it follows the theme, takes styles, and has a text alternative', async () => {
  const styles =
    '<style>voxstep-sandbox { --voxstep-accent: rgb(1, 2, 3) } ::part(bar) { height: 60px }</style>';
  const { page } = await pages.open(styles + figure('autoplay="false"'));
  await ready(page);
  const style = (name, property) =>
    part(page, name).evaluate((node, key) => getComputedStyle(node)[key], property);
  expect(await style('reset', 'color')).toBe('rgb(0, 0, 0)');
  await page.evaluate(() => (document.body.style.color = 'rgb(220, 221, 222)'));
  expect(await style('reset', 'color')).toBe('rgb(220, 221, 222)');
  expect(await style('take-over', 'backgroundColor')).toBe('rgb(1, 2, 3)');
  expect(await style('bar', 'height')).toBe('60px');
  expect(await page.getByRole('application', { name: 'Yard. Red wool' }).count()).toBe(1);
  await page.evaluate(() => (window.figure.alt = 'A <walk>'));
  expect(await page.getByRole('application', { name: 'A <walk>' }).count()).toBe(1);
});

test('full screen, and back', async () => {
  const { page } = await pages.open(figure('width="300" autoplay="false"'));
  await ready(page);
  await page.getByRole('button', { name: 'Full screen' }).click();
  await page.waitForFunction(
    () => document.fullscreenElement === window.figure && window.figure.offsetWidth === innerWidth,
  );
  await page.getByRole('button', { name: 'Leave full screen' }).click();
  await page.waitForFunction(() => window.figure.offsetWidth === 300);
});

test('the scene opens in the sandbox beside the script, with the sliders applied', async () => {
  const { page, context } = await pages.open(figure('autoplay="false" sliders="gravity"'));
  await context.route('**/sandbox/', (route) =>
    route.fulfill({ contentType: 'text/html', body: 'The sandbox' }),
  );
  await ready(page);
  await page.getByRole('slider').fill('9');
  const [popup] = await Promise.all([context.waitForEvent('page'), part(page, 'open').click()]);
  await popup.waitForURL(`${pages.server.url}sandbox/#*`);
  expect(readLink(new URL(popup.url()).hash).content).toMatchObject({ title: 'Yard', rules: { gravity: 9 } });
});

test('with no sandbox there, the scene is saved instead', async () => {
  pages.routes.set('alone/voxstep-sandbox.js', { body: readFileSync(`${dist}/voxstep-sandbox.js`) });
  const { page } = await pages.open(figure('autoplay="false"'), {
    head: classicScript.replace('="', '="alone/'),
  });
  await ready(page);
  const [download] = await Promise.all([page.waitForEvent('download'), part(page, 'open').click()]);
  expect(parseScene(readFileSync(await download.path())).title).toBe('Yard');
  expect(await part(page, 'note').textContent()).toContain('Saved as scene.json');
});

test('a figure with sliders is as high in a page without a doctype as in one with it', async () => {
  const heights = [];
  for (const doctype of ['<!doctype html>', '']) {
    const body = doctype + classicScript + figure('sliders="gravity"');
    pages.routes.set('plain.html', { body, headers: { 'content-type': 'text/html' } });
    const { page } = await pages.visit('plain.html', { viewport: { width: 360, height: 740 } });
    await ready(page);
    heights.push((await part(page, 'picture').boundingBox()).height);
  }
  expect(heights[1]).toBe(heights[0]);
});

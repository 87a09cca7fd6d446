/* global world */
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage } from '../support/browser.js';
import { servePage } from './three/serve.js';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

test('in the example W walks the player into an animal, which gives way', async () => {
  const [browser, server] = await Promise.all([
    launchBrowser({ draws: false }),
    servePage('web/examples/walk'),
  ]);
  onTestFinished(() => Promise.all([browser.close(), server.close()]));
  const { page, errors } = await openPage(browser, { viewport: { width: 320, height: 200 } });
  await page.goto(server.url);
  await page.waitForFunction(() => window.world?.tick > 2);
  const positions = () => page.evaluate(() => world.bodies.map(({ position }) => position));
  const before = await positions();

  await page.mouse.click(160, 100);
  await page.keyboard.down('KeyW');
  const tick = await page.evaluate(() => world.tick);
  await page.waitForFunction((end) => world.tick >= end, tick + 20);
  const after = await positions();
  const distances = after.map(({ x, z }, i) => Math.hypot(x - before[i].x, z - before[i].z));
  expect(distances[0]).toBeGreaterThan(2);
  expect(Math.max(...distances.slice(1))).toBeGreaterThan(0.2);
  expect(errors).toEqual([]);
});

test('the garden is drawn from its atlas, with a robot in the middle', async () => {
  const [browser, server] = await Promise.all([launchBrowser(), servePage('web/examples/garden')]);
  onTestFinished(() => Promise.all([browser.close(), server.close()]));
  const { page, errors } = await openPage(browser, { viewport: { width: 160, height: 100 } });
  await page.goto(server.url);
  await page.waitForFunction(() => window.world?.tick > 1);
  const shares = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(160, 100).getContext('2d');
    context.drawImage(document.querySelector('canvas'), 0, 0);
    const share = (matches, ...area) => {
      const { data } = context.getImageData(...area);
      return (
        data.filter((_, i) => i % 4 === 0 && matches(...data.subarray(i, i + 3))).length / (data.length / 4)
      );
    };
    return {
      moss: share((red, green, blue) => green > red && green > blue, 130, 80, 30, 20),
      backpack: share((red, green, blue) => blue > red + 30, 79, 72, 2, 4),
    };
  });
  expect(Math.min(shares.moss, shares.backpack), JSON.stringify(shares)).toBeGreaterThan(0.5);
  expect(errors).toEqual([]);
});

test('the manual shows the example as it is', () => {
  expect(read('docs/three.md')).toContain(read('web/examples/walk/main.js'));
});

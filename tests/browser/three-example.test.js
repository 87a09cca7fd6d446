/* global world */
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage } from '../support/browser.js';
import { servePage } from './three/serve.js';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

test('in the example W walks the player into an animal, which gives way', async () => {
  const [browser, server] = await Promise.all([launchBrowser(), servePage('web/examples/walk')]);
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

test('the manual shows the example as it is', () => {
  expect(read('docs/three.md')).toContain(read('web/examples/walk/main.js'));
});

/* global connection, input */
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkpoints, tickRate } from '../../web/examples/parkour/course.js';
import { runOf } from '../../web/examples/parkour/game.js';
import { launchBrowser, openPage } from '../support/browser.js';
import { delayLine, startVite } from '../support/dev-server.js';
import { eventually } from '../support/eventually.js';
import { root } from '../support/samples.js';

const runOn = async (page) => runOf({ data: await page.evaluate(() => connection.client.player.data) });
const dotsOn = (page) => page.evaluate(() => document.querySelectorAll('#race i').length);

async function centreOf(page, selector) {
  await page.locator(selector).waitFor();
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A press can be lost when a starved page sends it too late, so this repeats it. */
async function tapUntil(page, selector, condition) {
  const { x, y } = await centreOf(page, selector);
  await eventually(async () => {
    await page.touchscreen.tap(x, y);
    return condition(await runOn(page));
  }).toBe(true);
}

test('a laptop and a phone play the parkour game behind a round trip of 200 ms', async () => {
  const [browser, vite] = await Promise.all([
    launchBrowser({ draws: false }),
    startVite(join(root, 'web/examples/parkour')),
  ]);
  const line = await delayLine(vite.url, 100);
  onTestFinished(() => Promise.all([browser.close(), vite.close(), line.close()]));
  // Few pixels, because they are drawn in software.
  const screen = { viewport: { width: 320, height: 320 }, deviceScaleFactor: 0.25 };
  const players = [await openPage(browser, screen), await openPage(browser, { ...screen, hasTouch: true })];
  const [laptop, phone] = players.map(({ page }) => page);
  await Promise.all([laptop.goto(line.url), phone.goto(line.url)]);
  for (const page of [laptop, phone]) await eventually(() => dotsOn(page)).toBe(2);
  await eventually(() => laptop.evaluate(() => connection.client.stats.roundTrip)).toBeGreaterThan(0.1);

  // The laptop chases the phone's player and dashes into it.
  const before = await phone.evaluate(() => connection.client.player.position);
  await laptop.mouse.click(160, 160);
  await laptop.evaluate(() => {
    const rival = connection.client.world.bodies.find(
      (body) => body.kind === 'player' && body !== connection.client.player,
    );
    setInterval(() => {
      const [from, to] = [
        connection.client.player.position,
        rival.removed ? connection.client.player.position : rival.position,
      ];
      input.yaw = (Math.atan2(to.x - from.x, from.z - to.z) * 180) / Math.PI;
    });
  });
  for (const key of ['KeyW', 'ShiftLeft']) await laptop.keyboard.down(key);
  await eventually(async () => (await runOn(phone)).shovedAt).toBeGreaterThan(0);
  await phone.waitForFunction(({ x, z }) => {
    const { position } = connection.client.player;
    return Math.hypot(position.x - x, position.z - z) > 2;
  }, before);
  await players[0].close();
  await eventually(() => dotsOn(phone)).toBe(1);

  const name = await phone.textContent('#you');
  await phone.reload();
  await eventually(() => phone.textContent('#you')).toBe(name);

  // The phone dashes, starts again, and runs through the gate and over the edge.
  await phone.touchscreen.tap(160, 160);
  await tapUntil(phone, '#dash', ({ dashedAt }) => dashedAt > 0);
  await tapUntil(phone, '#restart', ({ dashedAt }) => dashedAt < 0);
  const { x, y } = await centreOf(phone, '[part=touch-stick]');
  const fingers = await phone.context().newCDPSession(phone);
  await fingers.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y: y - 45 }] });
  await eventually(() => runOn(phone)).toSatisfy(({ checkpoint, falls }) => checkpoint === 1 && falls > 0);
  await eventually(() => phone.textContent('footer')).toContain('Stepping stones');
  expect(Number(await phone.textContent('#clock'))).toBeGreaterThan(0);
  expect(players.flatMap(({ errors }) => errors)).toEqual([]);

  line.close();
  await eventually(() => phone.innerText('main')).toContain('The server does not answer. Trying again…');

  // A whole run takes a minute, and the Node test plays one. Here nothing overwrites a finish any more.
  const finished = [checkpoints.length - 1, 2, 100, 100 + 61 * tickRate];
  // Meanwhile another window has set a better time.
  const storageKey = `voxstep-parkour-splits-${checkpoints.length}`;
  const best = checkpoints.map((_, i) => 6 * i * tickRate).join(' ');
  await phone.evaluate((entry) => localStorage.setItem(...entry), [storageKey, best]);
  await phone.evaluate((data) => void (connection.client.player.data = data), finished);
  await eventually(() => phone.textContent('#news')).toMatch(
    /61\.00 s\s*A silver medal, with 2 falls\s*13\.00 s behind/,
  );
  expect(await phone.textContent('#you')).toContain('Your best: 48.00');
});

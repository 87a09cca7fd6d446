import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage, serveBuild } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import { blockAt, followLink, openSandbox, pressButton, runTicks } from '../support/sandbox.js';
import { button, serveSandbox, stateOf, takeControl, yard } from '../support/sandbox.js';
import { startServer } from '../support/server.js';
import { writeLink } from '../../web/stage/link.ts';

let browser, site;
beforeAll(
  async () => ([browser, site] = await Promise.all([launchBrowser({ draws: false }), serveSandbox()])),
);
afterAll(() => Promise.all([browser.close(), site.close()]));

async function open(url) {
  const opened = await openSandbox(browser, url, {
    viewport: { width: 900, height: 720 },
    deviceScaleFactor: 0.2,
  });
  onTestFinished(opened.close);
  return opened;
}

const connected = (page) => page.waitForFunction(() => window.sandbox.source.client?.closed === false);
const toggle = (page, name) => page.getByRole('switch', { name }).click();
const inPage = (page, read, argument) => eventually(() => page.evaluate(read, argument));
const placeOf = (page, id) => page.evaluate((body) => window.sandbox.source.world.body(body)?.position, id);

test('the network mode runs its authority in a worker, behind the line that the sliders set', async () => {
  const { page, errors } = await open(`${site.url}#${writeLink({ content: yard })}`);
  await button(page, 'Network').click();
  await page.getByLabel('Round trip, exact').fill('600');
  await page.keyboard.press('Enter');
  const [worker] = await Promise.all([page.waitForEvent('worker'), toggle(page, 'Play over a network')]);
  await connected(page);
  await inPage(page, () => window.sandbox.source.client.stats.lead).toBeGreaterThan(12);

  /** Metres that the player is ahead of the server's ghost. */
  const ahead = () => {
    const { source, stage } = window.sandbox;
    return stage.overlays.ghost.min.z + 0.3 - source.player.position.z;
  };
  await takeControl(page);
  await page.keyboard.down('w');
  await inPage(page, ahead).toBeGreaterThan(1.5);
  await page.keyboard.up('w');
  await eventually(() => page.locator('.plot', { hasText: 'Correction' }).textContent()).toMatch(/\d cm/);
  await page.evaluate(() => window.sandbox.stage.input.release());

  await toggle(page, 'Predict pushing');
  await inPage(page, () => window.sandbox.source.client.predicts).toBe('self');
  expect(await page.locator('.plot', { hasText: 'Key to movement' }).textContent()).not.toMatch(/\d/);
  await page.keyboard.down('Space');
  await inPage(page, () => window.sandbox.source.player.position.y).toBeGreaterThan(0.5);
  await page.keyboard.up('Space');
  expect(await page.getByRole('switch', { name: 'Predict pushing' }).isChecked()).toBe(false);
  await page.evaluate(() => window.sandbox.stage.input.release());
  await toggle(page, 'Predict movement');
  await inPage(page, () => window.sandbox.source.client.predicts).toBe('none');
  await toggle(page, 'ghost');
  await inPage(page, () => window.sandbox.stage.overlays.ghost).toBeUndefined();

  await page.evaluate(() => window.sandbox.apply({ type: 'setBlock', at: [3, 0, 3], block: 'ice' }));
  expect(await page.getByRole('alert').innerText()).toContain('is not kept');

  await Promise.all([worker.waitForEvent('close'), followLink(page, 'scene=ice')]);
  await runTicks(page, 2);
  expect(await page.evaluate(() => window.sandbox.local)).toBe(true);
  expect(await page.getByRole('switch', { name: 'Play over a network' }).isChecked()).toBe(false);
  expect(errors).toEqual([]);
});

test('in network mode a door opens before the server answers, and leaving gives the session back', async () => {
  const content = {
    ...yard,
    build: [...yard.build, { fill: 'door_south', from: [0, 0, -2] }],
    player: { at: [0.5, 0, 0.5] },
  };
  const { page, errors } = await open(`${site.url}#${writeLink({ content })}`);
  await page.evaluate(() => (window.sandbox.stage.speed = 0.5));
  await page.keyboard.press('p');
  await button(page, 'Network').click();
  await toggle(page, 'Play over a network');
  await connected(page);
  await page.evaluate(() => {
    const { source } = window.sandbox;
    const doorNow = () => source.world.blocks[source.world.getBlock({ x: 0, y: 0, z: -2 })].name;
    window.sandbox.on('edit', () => (window.doorAtClick = doorNow()));
  });
  await takeControl(page);
  await pressButton(page, 'right');
  await inPage(page, () => window.doorAtClick).toBe('door_south_open');
  await page.keyboard.down('w');
  await inPage(page, () => window.sandbox.source.client.serverPosition.z).toBeLessThan(-3);
  await page.keyboard.up('w');
  expect(await page.locator('.plot', { hasText: 'Key to movement' }).textContent()).toMatch(/\d ms/);

  await page.keyboard.press('v');
  await page.evaluate(() => window.sandbox.stage.input.release());
  await toggle(page, 'Play over a network');
  expect(await page.evaluate(() => window.sandbox.stage.viewing)).toMatchObject({
    paused: true,
    speed: 0.5,
    view: 'first',
  });
  expect(await blockAt(page, 0, 0, -2)).toBe('door_south');
  expect(errors).toEqual([]);
});

test('two pages on a server see and push each other, share edits, and come back after a drop', async () => {
  const server = await startServer({ ...yard, creatures: [] }, site.folder, { allowedMode: 'mayFly' });
  onTestFinished(server.close);
  const { authority } = server.host;
  const first = await open(server.url);
  await connected(first.page);
  const pushed = authority.links[0].player;
  pushed.position = { x: 0.6, y: 0, z: -2 };
  const second = await open(server.url);
  await connected(second.page);
  const pusher = authority.links[1].player;
  expect((await stateOf(second.page)).title).toBe('Yard');
  expect(await second.page.title()).toContain('Yard');
  await eventually(() => placeOf(second.page, pushed.id)).toEqual(pushed.position);

  await takeControl(second.page);
  await second.page.keyboard.down('w');
  await eventually(() => pusher.position.z).toBeLessThan(-4);
  await second.page.keyboard.up('w');
  await eventually(() => pusher.velocity.z).toBe(0);
  expect(pushed.position.x).toBeGreaterThan(0.65);
  for (const { page } of [first, second]) {
    for (const body of [pushed, pusher])
      await eventually(async () => (await placeOf(page, body.id)).x - body.position.x).toBeCloseTo(0, 2);
  }

  await inPage(second.page, () => window.sandbox.source.player.velocity.z).toBe(0);
  await runTicks(second.page, 2);
  const { x, y, z } = await second.page.evaluate(() => window.sandbox.stage.overlays.aimedCell);
  await pressButton(second.page, 'left');
  await eventually(() => blockAt(first.page, x, y, z)).toBe('air');
  expect(server.blockAt(x, y, z)).toBe('air');

  await takeControl(first.page);
  await first.page.keyboard.press('g');
  await inPage(first.page, () => window.sandbox.source.player.mode).toBe('mayFly');
  // Within one frame, since two presses count as a double only when they come close together.
  await first.page.evaluate(() => {
    for (const type of ['keydown', 'keyup', 'keydown'])
      document.activeElement.dispatchEvent(new KeyboardEvent(type, { code: 'Space', bubbles: true }));
  });
  await eventually(() => pushed.flying && pushed.position.y > 2).toBe(true);
  await first.page.keyboard.up('Space');
  await first.page.keyboard.press('v');
  await first.page.mouse.move(500, 380, { steps: 4 });
  await eventually(() => [pushed.velocity.y, pushed.yaw !== 0]).toEqual([0, true]);
  const { yaw, pitch } = await stateOf(first.page);
  const { position } = pushed;
  authority.links[0].close('Dropped for a test.');
  await first.page.waitForFunction((old) => window.sandbox.source.player.id !== old, pushed.id);
  await runTicks(first.page, 10);
  expect(await stateOf(first.page)).toMatchObject({ position, yaw, pitch, cameraView: 'third' });
  expect(authority.links[1].player.flying).toBe(true);
  expect(await blockAt(first.page, x, y, z)).toBe('air');
  expect(await first.page.getByRole('alert').count()).toBe(0);
  expect([...first.errors, ...second.errors]).toEqual([]);
});

test('the manual’s figure plays its script, and is corrected only with push prediction off', async () => {
  const figure = await serveBuild({ root: fileURLToPath(new URL('net', import.meta.url)) });
  onTestFinished(figure.close);
  const { page, errors, close } = await openPage(browser, { deviceScaleFactor: 0.25 });
  onTestFinished(close);
  await page.goto(figure.url);
  /** Plays the script from its start, and gives the plot's highest value in centimetres. */
  async function highestCorrection() {
    const z = await page.locator('voxstep-network').evaluate(async (element) => {
      await element.ready;
      element.reset();
      element.step(60);
      return element.player.position.z;
    });
    expect(z).toBeLessThan(-5);
    return Number((await page.locator('.plot small').textContent()).split(' to ')[1]);
  }
  await page.getByLabel('Loss').fill('0');
  await page.getByLabel('Jitter').fill('0');
  expect(await highestCorrection()).toBe(0);
  await page.getByLabel('Predict pushing').uncheck();
  expect(await highestCorrection()).toBeGreaterThan(3);
  expect(errors).toEqual([]);
});

// Crawling, riding, shooting, platforms and a body's own values, through real input.
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { writeLink } from '../../web/stage/link.js';
import { launchBrowser } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import * as sandbox from '../support/sandbox.js';

const { blockAt, button, holdKey, lookDown, pressButton, runTicks, takeControl, yard } = sandbox;

/** A horse at the player's side, and a cow ahead. */
const paddock = {
  ...yard,
  player: { at: [0.5, 0, 0.5] },
  creatures: [
    { type: 'horse', at: [2.5, 0, 0.5], behaviour: 'idle' },
    { type: 'cow', at: [0.5, 0, -4.5], behaviour: 'idle' },
  ],
};
const phone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

let server, browser, opened, page;

beforeAll(async () => {
  [server, browser] = await Promise.all([sandbox.serveSandbox(), launchBrowser({ draws: false })]);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));
afterEach(async () => {
  await opened.close();
  expect(opened.errors).toEqual([]);
});

async function open(options) {
  opened = await sandbox.openSandbox(browser, `${server.url}#${writeLink({ content: paddock })}`, options);
  ({ page } = opened);
}

const state = () =>
  page.evaluate(() => {
    const { world, player, entryOf } = window.sandbox.source;
    const ofType = (type) => world.bodies.filter(({ id }) => entryOf(id)?.type === type);
    return {
      crawling: player.crawling,
      rides: player.vehicle && entryOf(player.vehicle.id).type,
      arrows: ofType('arrow').length,
      cowKnockedBack: ofType('cow')[0].position.z < -5,
      horseRidden: ofType('horse')[0].position.z > 2,
      platforms: world.bodies.filter(({ kind }) => kind === 'platform').length,
    };
  });
const reaches = (wanted) => eventually(state).toMatchObject(wanted);

test.each(['alone', 'over a network'])('keys crawl, shoot and ride, %s', async (where) => {
  await open();
  if (where !== 'alone') {
    await page.keyboard.press('n');
    await page.getByRole('switch').first().check();
    await page.waitForFunction(() => !window.sandbox.local && window.sandbox.source.player);
  }
  await takeControl(page);
  await page.keyboard.down('c');
  await reaches({ crawling: true });
  await page.keyboard.up('c');
  await reaches({ crawling: false });

  await lookDown(page, 5);
  await holdKey(page, 'f', 3);
  await reaches({ cowKnockedBack: true });

  await page.getByText('Q: ride').waitFor();
  await page.keyboard.press('q');
  await reaches({ rides: 'horse' });
  await page.keyboard.down('s');
  await reaches({ horseRidden: true });
  await page.keyboard.up('s');
  await page.getByText('Q: get off').waitFor();
  await page.keyboard.press('q');
  await reaches({ rides: null });
});

test('fingers crawl, ride and shoot', async () => {
  await open(phone);
  await button(page, 'Tap to play').tap();
  for (const [name, wanted] of [
    ['crawl', { crawling: true }],
    ['crawl', { crawling: false }],
    ['use', { cowKnockedBack: true }],
    ['interact', { rides: 'horse' }],
    ['interact', { rides: null }],
  ]) {
    await lookDown(page, 5);
    await page.locator(`[part=touch-${name}]`).tap();
    await reaches(wanted);
  }
});

test('a gamepad crawls, rides and shoots', async () => {
  const beforeLoad = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    navigator.getGamepads = () => [{ mapping: 'standard', axes: [0, 0, 0, 0], buttons }];
  };
  await open({ beforeLoad });
  await takeControl(page);
  await lookDown(page, 5);
  for (const [index, wanted] of [
    [13, { crawling: true }],
    [13, { crawling: false }],
    [2, { cowKnockedBack: true }],
    [12, { rides: 'horse' }],
    [12, { rides: null }],
  ]) {
    for (const pressed of [true, false]) {
      await page.evaluate(
        ([i, down]) => (navigator.getGamepads()[0].buttons[i].pressed = down),
        [index, pressed],
      );
      await sandbox.nextFrame(page);
    }
    await reaches(wanted);
  }
});

test('the hotbar shoots, places a lift and a belt, and no block where a body is', async () => {
  await open();
  await page.keyboard.press('e');
  await button(page, 'Lift').click();
  await page.keyboard.press('e');
  await takeControl(page);
  await lookDown(page, 39);
  await pressButton(page, 'right');
  await reaches({ platforms: 1 });
  await page.keyboard.press('z');
  await reaches({ platforms: 0 });

  await page.keyboard.press('6');
  await pressButton(page, 'left');
  await reaches({ arrows: 1 });

  await page.keyboard.press('4');
  await lookDown(page, 90);
  await pressButton(page, 'right');
  await page.getByText('A body is in the way.').waitFor();
  expect(await blockAt(page, 0, 0, 0)).toBe('air');
  await lookDown(page, 39);
  await pressButton(page, 'right');
  await eventually(() => blockAt(page, 0, 0, -2)).toBe('belt_north');
});

test("the inspector shows a body's ground and events, and edits its mass and its own constants", async () => {
  await open();
  const own = () =>
    page.evaluate(() => {
      const { player, world } = window.sandbox.source;
      return [player.mass, player.ownRules, world.rules.gravity];
    });
  const type = async (name, value) => {
    await page.getByRole('spinbutton', { name: `${name}, exact` }).fill(value);
    await page.keyboard.press('Enter');
  };
  const [, , gravity] = await own();
  await page.keyboard.press('i');
  await page.getByText('Stone at 0, -1, 0').waitFor();
  await page.getByRole('combobox').selectOption('Gravity');
  await type('Own gravity', '50');
  await type('Mass', '3');
  expect(await own()).toEqual([3, { gravity: 50 }, gravity]);
  await button(page, 'Reset own gravity').click();
  await page.getByRole('combobox').focus();
  for (const key of ['ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
  expect(await own()).toEqual([3, {}, gravity]);
  await page.keyboard.press('Enter');
  expect(Object.keys((await own())[1])).toHaveLength(1);

  await page.getByRole('switch', { name: 'Report events' }).check();
  await takeControl(page);
  await page.keyboard.press('Space');
  await runTicks(page, 2);
  await page.getByText(/^land at \d+\.\d m\/s$/).waitFor();
  await page.evaluate(() => window.sandbox.apply({ type: 'shoot', id: 3, yaw: 180, pitch: 0 }));
  await page.getByText(/^hit by Arrow/).waitFor();
});

test('the Send tool picks a creature and then a place, and its path is drawn', async () => {
  await open();
  await page.keyboard.press('e');
  await button(page, 'Send').click();
  await page.keyboard.press('e');
  await takeControl(page);
  await lookDown(page, 8);
  await pressButton(page, 'right');
  await page.getByText('Now pick a place').waitFor();
  await lookDown(page, 40);
  await pressButton(page, 'right');
  const journey = () =>
    page.evaluate(() => window.sandbox.stage.overlays.travellers.map((body) => body.journey?.state));
  await eventually(journey).toEqual(['arrived']);
});

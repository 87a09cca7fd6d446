import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { writeLink } from '../../web/stage/link.js';
import { launchBrowser, openPage } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import * as sandbox from '../support/sandbox.js';

const { blockAt, button, nextFrame, runTicks, stateOf, yard } = sandbox;

const phone = {
  viewport: { width: 360, height: 700 },
  deviceScaleFactor: 0.5,
  hasTouch: true,
  isMobile: true,
};

let server, browser, opened;

beforeAll(async () => {
  [server, browser] = await Promise.all([sandbox.serveSandbox(), launchBrowser({ draws: false })]);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));
afterEach(() => opened.close());

async function openYard(options, content = yard) {
  opened = await sandbox.openSandbox(browser, `${server.url}#${writeLink({ content })}`, options);
  return opened.page;
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Runs in the page: what is too small, off the screen, or over something else. */
function findLayoutFaults() {
  const faults = [];
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((node) =>
      node.checkVisibility({ visibilityProperty: true }),
    );
  const nameOf = (node) => node.ariaLabel ?? node.getAttribute('part') ?? node.className;
  const parts = shown(
    '.top .glass, .bottom > *, .prompts > :not(:empty), .panel, .notices:not(:empty), [part^=touch-]:not([part=touch-knob])',
  );
  for (const [index, part] of parts.entries()) {
    const a = part.getBoundingClientRect();
    if (a.left < 0 || a.top < 0 || a.right > innerWidth + 0.5 || a.bottom > innerHeight + 0.5)
      faults.push(`${nameOf(part)} is off the screen`);
    for (const other of parts.slice(index + 1)) {
      const b = other.getBoundingClientRect();
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${nameOf(part)} meets ${nameOf(other)}`);
    }
  }
  for (const target of shown('button, label, input:not(label *)')) {
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`${nameOf(target)} is ${width} × ${height}`);
  }
  for (const node of shown('main *:not(:empty)'))
    if (parseFloat(getComputedStyle(node).fontSize) < 12) faults.push(`“${node.textContent}” is too small`);
  for (const node of shown('.panel > .content'))
    if (node.scrollWidth > node.clientWidth) faults.push(`${nameOf(node.parentElement)} is too wide`);
  return faults;
}

test('fingers walk, look, jump and build', async () => {
  const page = await openYard(phone);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const centre = { x: 180, y: 350 };
  await button(page, 'Tap to play').tap();
  await page.getByText('Tap to place a block').waitFor();
  await button(page, 'Ice').tap();
  await touch('touchStart', centre);
  await touch('touchMove', { x: centre.x + 20, y: centre.y });
  await touch('touchMove', centre);
  await touch('touchEnd');
  await page.touchscreen.tap(centre.x, centre.y);
  await eventually(() => blockAt(page, 0, 0, -2)).toBe('ice');
  await touch('touchStart', centre);
  await page.locator('[part=touch-hold]').waitFor();
  await touch('touchEnd');
  await eventually(() => blockAt(page, 0, 0, -2)).toBe('air');

  await button(page, 'Door').tap();
  await page.touchscreen.tap(centre.x, centre.y);
  await eventually(() => blockAt(page, 0, 0, -2)).toBe('door_north');
  await nextFrame(page);
  await page.touchscreen.tap(centre.x, centre.y - 100);
  await eventually(() => blockAt(page, 0, 0, -2)).toBe('door_north_open');
  for (let edits = 0; edits < 2; edits++) await button(page, 'Undo').tap();

  await button(page, 'Ice').tap();
  await page.touchscreen.tap(centre.x + 170, centre.y);
  await eventually(() => blockAt(page, 1, 0, -2)).toBe('ice');

  const stick = await middleOf(page.locator('[part=touch-stick]'));
  await touch('touchStart', stick);
  await touch('touchMove', { x: stick.x, y: stick.y - 40 });
  await runTicks(page, 8);
  await touch('touchEnd');
  expect((await stateOf(page)).position.z).toBeLessThan(-0.5);

  await touch('touchStart', centre);
  await touch('touchMove', { x: centre.x + 100, y: centre.y });
  await touch('touchEnd');
  await eventually(async () => (await stateOf(page)).yaw).toBeGreaterThan(15);

  await touch('touchStart', await middleOf(page.locator('[part=touch-jump]')));
  await page.waitForFunction(() => window.sandbox.source.player.position.y > 0.3);
  await touch('touchEnd');
  await button(page, 'Undo').tap();
  expect(await blockAt(page, 1, 0, -2)).toBe('air');
  expect((await stateOf(page)).captured).toBe(true);
  expect(opened.errors).toEqual([]);
});

test('on a phone, upright or on its side, nothing covers a control, whichever panel is open', async () => {
  const creatures = [{ type: 'pig', at: [0, 0, -9], count: 1, maxCount: 10 }];
  const page = await openYard({ ...phone, deviceScaleFactor: 0.25 }, { ...yard, creatures });
  await button(page, 'Tap to play').tap();
  await button(page, 'Timeline').tap();
  await button(page, 'Pause').tap();
  await button(page, 'Stone').tap();
  await page.evaluate(() => {
    window.sandbox.apply({ type: 'setRules', rules: { gravity: 10 } });
    window.sandbox.notices.warn('course.json could not be opened.', 'Line 2: there is no such block.');
  });
  const faults = [];
  for (const name of ['', 'Inspector', 'Constants', 'Network', 'Help', 'Menu', 'Blocks and creatures']) {
    if (name) await button(page, name).tap();
    for (const size of ['844×390', '667×331', '390×844', '360×640', '320×568']) {
      const [width, height] = size.split('×').map(Number);
      await page.setViewportSize({ width, height });
      expect(await page.locator('[part=touch-stick]').isVisible()).toBe(true);
      faults.push(...(await page.evaluate(findLayoutFaults)).map((fault) => `${size} ${name}: ${fault}`));
    }
  }
  expect(faults).toEqual([]);
  expect(opened.errors).toEqual([]);
});

test('a finger scrolls past a slider, slides it, and works a switch without ending play', async () => {
  const page = await openYard({ ...phone, viewport: { width: 844, height: 390 } });
  const session = await page.context().newCDPSession(page);
  async function swipe({ x, y }, right, down) {
    for (const share of [0, 0.25, 0.5, 0.75, 1, 1]) {
      const touchPoints = [{ x: x + share * right, y: y + share * down }];
      await session.send('Input.dispatchTouchEvent', {
        type: share ? 'touchMove' : 'touchStart',
        touchPoints,
      });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }
  await button(page, 'Tap to play').tap();
  await button(page, 'Network').tap();
  await page.getByRole('switch', { name: 'Play over a network' }).tap();
  await page.waitForFunction(() => !window.sandbox.local);
  expect(await page.locator('[part=touch-stick]').isVisible()).toBe(true);
  await page.getByRole('switch', { name: 'Play over a network' }).tap();

  await button(page, 'Constants').tap();
  await swipe(await middleOf(page.getByRole('slider', { name: 'Walk speed' })), 60, 0);
  await eventually(async () => (await stateOf(page)).rules.walkSpeed).toBeGreaterThan(10);
  await swipe(await middleOf(page.getByRole('slider', { name: 'Sprint speed', exact: true })), 0, -100);
  await page.waitForFunction(() => document.querySelector('[aria-label=Constants] .content').scrollTop > 0);
  expect(await stateOf(page)).toMatchObject({ captured: true, rules: { sprintSpeed: 5.6 } });
  expect(opened.errors).toEqual([]);
});

test('a finger beside a control builds nothing, a second one works the bars, and a tap presses only once', async () => {
  const page = await openYard(phone);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await button(page, 'Tap to play').tap();
  const [stick, jump] = await Promise.all(
    ['stick', 'jump'].map((name) => middleOf(page.locator(`[part=touch-${name}]`))),
  );
  await page.touchscreen.tap(jump.x + 44, jump.y);
  await page.touchscreen.tap(stick.x + 70, stick.y - 30);
  expect(await page.evaluate(() => window.sandbox.session.canUndo)).toBe(false);

  await touch('touchStart', { ...stick, id: 0 });
  for (const name of ['Ice', 'Timeline']) {
    const second = { ...(await middleOf(button(page, name))), id: 1 };
    await touch('touchStart', { ...stick, id: 0 }, second);
    await touch('touchEnd', second);
  }
  await page.getByRole('slider', { name: 'Time' }).waitFor();
  expect(await button(page, 'Ice').getAttribute('aria-pressed')).toBe('true');
  await touch('touchEnd');

  await button(page, 'Inspect').tap();
  await page.evaluate(() => addEventListener('click', () => (window.clicked = true)));
  await page.touchscreen.tap(180, 380);
  await page.getByRole('complementary', { name: 'Inspector' }).waitFor();
  await nextFrame(page);
  expect(await page.evaluate(() => window.clicked)).toBeUndefined();
});

// Chromium cannot be sent gamepad events, so this stands in for the device.
function plugInGamepad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
  window.pad = { mapping: 'standard', axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => [null, window.pad];
}

test('a gamepad starts play, places and opens a door, walks and looks', async () => {
  const page = await openYard({ beforeLoad: plugInGamepad });
  const [a, leftBumper, leftTrigger] = [0, 4, 6];
  async function press(index) {
    for (const pressed of [true, false]) {
      await page.evaluate(
        ([at, state]) => Object.assign(window.pad.buttons[at], state),
        [index, { pressed }],
      );
      await nextFrame(page);
    }
  }
  for (const index of [a, leftBumper, leftBumper, leftBumper, leftTrigger]) await press(index);
  await sandbox.lookDown(page, 20);
  await press(leftTrigger);
  expect(await blockAt(page, 0, 0, -2)).toBe('door_north_open');
  await page.evaluate(() => (window.pad.axes = [0, 1, 0.5, 0]));
  await runTicks(page, 8);
  const { position, yaw } = await stateOf(page);
  expect(position.z).toBeGreaterThan(1.5);
  expect(yaw).toBeGreaterThan(5);
  expect(await page.locator('.hints').innerText()).toContain('Sticks');
  expect(opened.errors).toEqual([]);
});

test('the page explains a browser without WebGL', async () => {
  const plain = await launchBrowser({ args: ['--disable-3d-apis'] });
  const { page, errors } = await openPage(plain);
  opened = plain;
  await page.goto(server.url);
  expect(await page.getByRole('alert').innerText()).toContain('WebGL 2');
  expect(errors).toEqual([]);
});

test('the page explains a wasm file that is missing', async () => {
  opened = await openPage(browser);
  await opened.page.route('**/*.wasm', (route) => route.fulfill({ status: 404, body: 'Not found' }));
  await opened.page.goto(server.url);
  expect(await opened.page.getByRole('alert').innerText()).toMatch(/could not start[^]*404/);
});

test('the page explains that it cannot run from a file', async () => {
  opened = await openPage(browser);
  await opened.page.goto(`${pathToFileURL(server.folder)}/index.html`);
  expect(await opened.page.getByRole('alert').innerText()).toContain('Serve its folder');
});

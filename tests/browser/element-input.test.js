import { expect, test } from 'vitest';
import {
  classicScript,
  figure,
  isPlaying,
  part,
  patient,
  ready,
  runTicks,
  useElementPages,
  yard,
} from '../support/element.js';

const pages = useElementPages({ draws: false });
const tall = '<p style="height: 3000px"></p>';
const still = { ...yard, script: undefined };
const controls = (page) => page.evaluate(() => window.figure.player.controls);

async function openPlaying(body = figure('', still) + tall) {
  const opened = await pages.open(body);
  await ready(opened.page);
  await part(opened.page, 'picture').click();
  await opened.page.waitForFunction(() => document.pointerLockElement === window.figure);
  return opened;
}

test("a click ends the script, and a theme's keys reach the page only after Escape", async () => {
  const theme = `<script>
    window.heard = [];
    for (const type of ['keydown', 'keypress', 'keyup']) {
      const hear = (event) => heard.push(event.key);
      window.addEventListener(type, hear);
      document.addEventListener(type, hear, true);
    }
  </script>`;
  const { page, errors } = await openPlaying(
    theme + figure('', { ...yard, script: [{ ticks: 9999, forward: 0.1 }] }) + tall,
  );
  await runTicks(page, 2);
  expect(await controls(page)).toMatchObject({ forward: 0 });
  const keys = ['s', 'f', 'n', 'p', '/', 'ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', ' '];
  for (const key of keys) await page.keyboard.press(key);
  await runTicks(page, 2);
  expect(await page.evaluate(() => [window.heard, scrollY])).toEqual([[], 0]);

  await page.keyboard.press('Escape');
  await page.waitForFunction(() => document.pointerLockElement === null);
  await page.evaluate(() => (window.heard = []));
  for (const key of keys) await page.keyboard.press(key);
  expect(await page.evaluate(() => [...new Set(window.heard)])).toEqual(keys);
  await page.waitForFunction(() => scrollY > 0);
  expect(errors).toEqual([]);
});

test('keys go by their place, never with Ctrl, and do not stick after a window switch', async () => {
  const { page } = await openPlaying();
  const send = (type, options) =>
    page.evaluate(
      (event) => document.activeElement.dispatchEvent(new KeyboardEvent(...event)),
      [type, { bubbles: true, cancelable: true, ...options }],
    );
  expect(await send('keydown', { code: 'KeyW', key: 'w', ctrlKey: true })).toBe(true);
  await page.keyboard.down('Control');
  await runTicks(page, 2);
  expect(await controls(page)).toMatchObject({ forward: 0, sprint: false, sneak: false });
  await page.keyboard.up('Control');

  // The key above S on an AZERTY keyboard.
  await send('keydown', { code: 'KeyW', key: 'z' });
  await runTicks(page, 3);
  expect(await page.evaluate(() => window.figure.player.position.z)).toBeLessThan(0.2);
  await page.evaluate(() => window.dispatchEvent(new Event('blur')));
  await runTicks(page, 2);
  expect(await controls(page)).toMatchObject({ forward: 0 });
  await part(page, 'picture').press('Enter');
  await runTicks(page, 2);
  expect([await isPlaying(page), (await controls(page)).forward]).toEqual([true, 0]);
});

test('one huge mouse movement does not snap the view', async () => {
  const { page } = await openPlaying();
  const move = async (movementX) => {
    await part(page, 'picture').evaluate(
      (picture, by) => picture.dispatchEvent(new MouseEvent('mousemove', { movementX: by })),
      movementX,
    );
    await runTicks(page, 2);
    return (await controls(page)).yaw;
  };
  const start = await move(0);
  expect(await move(4000)).toBe(start);
  expect(await move(50)).toBeGreaterThan(start + 1);
});

test('a lock that is refused just after Escape leaves dragging', async () => {
  const { page, errors } = await openPlaying();
  await runTicks(page, 2);
  // On a busy machine, word of the lost lock can come after the next press. Here it always does.
  await page.evaluate(() =>
    window.addEventListener('pointerlockchange', (event) => event.isTrusted && event.stopPropagation(), true),
  );
  await page.keyboard.press('Escape');
  await page.waitForFunction(() => document.pointerLockElement === null);
  // A headless browser does not make the page wait, as a real one does.
  await page.evaluate(() => {
    Element.prototype.requestPointerLock = () =>
      Promise.reject(new DOMException('Too soon', 'SecurityError'));
  });
  const { yaw } = await controls(page);
  await page.mouse.move(200, 100);
  await page.mouse.down();
  await page.evaluate(() => document.dispatchEvent(new Event('pointerlockchange')));
  expect(await isPlaying(page)).toBe(true);
  await page.mouse.move(300, 100, { steps: 4 });
  await page.waitForFunction((start) => window.figure.player.yaw > start + 15, yaw);
  expect(errors).toEqual([]);
});

test('an idle figure leaves the wheel to the page, and Tab goes in and out', async () => {
  const { page } = await pages.open(
    `<a href="#a">a</a>${figure('', still)}<a href="#b" id="after">b</a>${tall}`,
  );
  await ready(page);
  const tab = async () => {
    await page.keyboard.press('Tab');
    return page.evaluate(
      () => window.figure.shadowRoot.activeElement?.part.value ?? document.activeElement.textContent,
    );
  };
  expect([await tab(), await tab()]).toEqual(['a', 'picture']);
  await page.keyboard.press('Enter');
  expect(await isPlaying(page)).toBe(true);
  const stops = [];
  for (let i = 0; i < 6; i++) stops.push(await tab());
  expect(stops).toEqual([
    ...['take-over', 'pause', 'reset', 'open', 'fullscreen'].map((name) => `button ${name}`),
    'b',
  ]);
  expect(await isPlaying(page)).toBe(false);

  await page.mouse.move(200, 120);
  await page.mouse.wheel(0, 60);
  await page.waitForFunction(() => scrollY > 0);
});

test('Tab shows the bar and says that Enter plays, and an Enter during loading counts', async () => {
  const asked = new Promise((resolve) => pages.routes.set('slow.json', (_, response) => resolve(response)));
  const { page } = await pages.open(
    '<p style="height: 110px; margin: 0"></p><voxstep-sandbox src="slow.json"></voxstep-sandbox>',
  );
  const response = await asked;
  const barEnd = () => part(page, 'bar').evaluate((bar) => bar.getBoundingClientRect().bottom - innerHeight);
  expect(await barEnd()).toBeGreaterThan(10);
  expect(await part(page, 'hint').isVisible()).toBe(false);
  await page.keyboard.press('Tab');
  await expect.poll(barEnd, patient).toBeLessThan(1);
  expect(await part(page, 'hint').isVisible()).toBe(true);
  await page.keyboard.press('Enter');
  response.end(JSON.stringify(yard));
  await ready(page);
  expect([await isPlaying(page), await part(page, 'hint').isVisible()]).toEqual([true, false]);
});

test('on a phone a swipe scrolls, a tap plays, and Done leaves', async () => {
  const { page, context } = await pages.open(figure('', still) + tall, { hasTouch: true, isMobile: true });
  await ready(page);
  const device = await context.newCDPSession(page);
  async function slide(x, from, to) {
    await device.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y: from }] });
    for (const y of [(from + to) / 2, to])
      await device.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x, y }] });
  }
  const lift = () => device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });

  await part(page, 'picture').tap();
  const stick = await part(page, 'touch-stick').boundingBox();
  const middle = stick.y + stick.height / 2;
  const scrolled = await page.evaluate(() => scrollY);
  await slide(stick.x + stick.width / 2, middle, middle - 40);
  await page.waitForFunction(() => window.figure.player.position.z < 0);
  await lift();
  expect(await page.evaluate(() => scrollY)).toBe(scrolled);

  await page.getByRole('button', { name: 'Done' }).tap();
  await expect.poll(() => isPlaying(page), patient).toBe(false);
  await page.evaluate(() => window.frames(3));
  await slide(200, 200, 100);
  await lift();
  await page.waitForFunction((before) => scrollY > before, scrolled);
  expect(await isPlaying(page)).toBe(false);
});

test.each([
  ['upright', { width: 360, height: 640 }, 'sliders="gravity"'],
  ['on its side', { width: 740, height: 360 }, 'overlays="readout"'],
])(
  'on a phone held %s, the controls are in view and leave the middle free',
  async (_, viewport, attributes) => {
    const { page } = await pages.open(figure(attributes, still) + tall, {
      viewport,
      hasTouch: true,
      isMobile: true,
    });
    await ready(page);
    const before = await part(page, 'frame').boundingBox();
    await part(page, 'picture').tap();
    await part(page, 'touch-stick').waitFor();
    const picture = await part(page, 'picture').boundingBox();
    const bar = await part(page, 'bar').boundingBox();
    expect(picture.height).toBeGreaterThan(280);
    expect(picture.y).toBeGreaterThan(-1);
    expect(bar.y + bar.height).toBeLessThan(viewport.height + 1);
    for (const name of ['stick', 'jump', 'sneak', 'use', 'crawl', 'interact']) {
      const { x, width } = await part(page, `touch-${name}`).boundingBox();
      expect(Math.abs(x + width / 2 - picture.x - picture.width / 2) - width / 2, name).toBeGreaterThan(25);
    }
    await page.getByRole('button', { name: 'Done' }).tap();
    await expect
      .poll(async () => (await part(page, 'frame').boundingBox()).height, patient)
      .toBe(before.height);
  },
);

test('where the pointer cannot be locked, dragging looks around', async () => {
  pages.serve('inner.html', classicScript + figure('', still));
  const { page, errors } = await pages.open(
    '<iframe src="inner.html" sandbox="allow-scripts" width="400" height="300"></iframe>',
    { head: '' },
  );
  const [frame] = page.mainFrame().childFrames();
  await ready(frame);
  await part(frame, 'picture').click();
  await page.mouse.down();
  await page.mouse.move(320, 130, { steps: 4 });
  await page.mouse.up();
  await frame.waitForFunction(() => window.figure.player.yaw > 15);
  expect(await frame.evaluate(() => document.pointerLockElement)).toBe(null);
  // The browser logs its refusal by itself.
  expect(errors.filter((text) => !text.startsWith('Blocked pointer lock'))).toEqual([]);
});

test('a door in front of the player opens by a tap and shuts by a key, though the camera aims above it', async () => {
  const lintel = { fill: 'stone', from: [-2, 2, -1], to: [2, 4, -1] };
  const build = [...yard.build, lintel, { fill: 'door_north', from: [0, 0, -1] }];
  const { page, errors } = await pages.open(figure('', { ...still, build }), { hasTouch: true });
  const door = () =>
    page.evaluate(() => window.figure.world.blocks[window.figure.world.getBlock({ x: 0, y: 0, z: -1 })].name);
  await ready(page);
  await part(page, 'picture').tap();
  await page.getByText('Tap a door').waitFor();
  // A key between two taps keeps them from counting as a double click.
  await page.keyboard.press('z');
  await page.getByText('Q open door').waitFor();
  expect(await door()).toBe('door_north');
  await part(page, 'picture').tap();
  await expect.poll(door, patient).toBe('door_north_open');
  await page.keyboard.press('q');
  await expect.poll(door, patient).toBe('door_north');
  expect(errors).toEqual([]);
});

test('a reader crawls, shoots, rides and gets off', async () => {
  const creatures = [{ type: 'horse', at: [2, 0, 0.5], behaviour: 'idle' }];
  const { page, errors } = await openPlaying(figure('', { ...still, creatures }));
  await page.getByText('Q ride, get off').waitFor();
  await page.keyboard.down('c');
  await page.waitForFunction(() => window.figure.player.crawling);
  await page.keyboard.up('c');
  await page.keyboard.press('f');
  await page.waitForFunction(() =>
    window.figure.world.bodies.some(({ owner }) => owner === window.figure.player),
  );
  for (const rides of [true, false]) {
    await page.keyboard.press('q');
    expect(await page.evaluate(() => window.figure.player.vehicle !== null)).toBe(rides);
  }
  expect(errors).toEqual([]);
});

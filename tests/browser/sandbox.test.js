import { defaultRules } from 'voxstep';
import { builtInScenes } from 'voxstep/scene';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { writeLink } from '../../web/stage/link.js';
import { launchBrowser } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import * as sandbox from '../support/sandbox.js';

const { blockAt, button, followLink, holdKey, nextFrame, pressButton, runTicks, stateOf, takeControl, yard } =
  sandbox;

let server, browser, page, errors;

beforeAll(async () => {
  [server, browser] = await Promise.all([sandbox.serveSandbox(), launchBrowser({ draws: false })]);
  ({ page, errors } = await sandbox.openSandbox(browser, server.url));
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));
afterEach(async () => {
  // A failed test may have left one down.
  for (const key of ['w', 's', 'd', 'Shift']) await page.keyboard.up(key);
  expect([...errors.splice(0), ...(await page.getByRole('alert').allInnerTexts())]).toEqual([]);
});

const panel = (name) => page.getByRole('complementary', { name });
const figure = (name) => panel('Inspector').locator(`dt:text-is("${name}") + dd`).textContent();

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await nextFrame(page);
}

async function tabTo(locator) {
  const target = await locator.elementHandle();
  for (let presses = 0; presses < 100; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error('Tab never reached it');
}

test('in the playground, holding W walks into a creature and pushes it', async () => {
  const before = await stateOf(page);
  expect(before.title).toBe('Playground');
  expect(await page.locator('.hints').innerText()).toMatch(/Place[^]*Break[^]*Esc\s+Free the mouse/);
  expect(await page.locator('.hints').innerText()).toMatch(/W\s+A\s+S\s+D\s+Walk/);
  await page.evaluate(() => {
    // A creature that does not steer and still moves, next to the player, was pushed by it.
    const { world, player, creatures } = window.sandbox.session;
    const distanceTo = ({ position }) =>
      Math.hypot(position.x - player.position.x, position.z - player.position.z);
    window.pushed = 0;
    window.sandbox.on('tick', () => {
      if (world.disposed) return;
      for (const creature of creatures.filter((near) => distanceTo(near) < 1)) {
        const { applied } = creature.lastMove;
        const { x, z } = creature.velocity;
        const dt = 1 / world.rules.tickRate;
        window.pushed += Math.hypot(applied.x - x * dt, applied.z - z * dt);
      }
    });
  });
  await holdKey(page, 'w', 45);
  const after = await stateOf(page);
  expect(after.captured).toBe(true);
  expect(before.position.z - after.position.z).toBeGreaterThan(4);
  expect(await page.evaluate(() => window.pushed)).toBeGreaterThan(0.2);
});

describe('in a yard', () => {
  // It would go on drawing beside the last test.
  afterAll(() => page.goto('about:blank'));
  beforeEach(async () => {
    await press('Escape');
    await followLink(page, writeLink({ content: yard }));
    for (const open of await page.getByRole('button', { name: 'Close' }).all()) await open.click();
    await press('1');
    await takeControl(page);
  });

  test('V changes between first and third person, and H lists the controls', async () => {
    const cameraZ = () => page.evaluate(() => window.sandbox.stage.camera.position.z);
    expect(await cameraZ()).toBeCloseTo(0.5);
    await press('v');
    await eventually(cameraZ).toBeGreaterThan(2);
    await press('v', 'h');
    expect(await cameraZ()).toBeCloseTo(0.5);
    expect(await panel('Help').innerText()).toMatch(/Sneak[^]*Undo[^]*Inspector[^]*Gamepad/i);
    await page.mouse.move(1100, 400);
    await page.mouse.wheel(0, 200);
    const scrolled = () => panel('Help').evaluate((help) => help.querySelector('.content').scrollTop);
    await eventually(scrolled).toBeGreaterThan(0);
    await press('h');
    expect((await stateOf(page)).captured).toBe(true);
  });

  test('Ctrl+Z and Cmd+Z undo and redo, and the shortcuts work on a Russian layout', async () => {
    const devtools = await page.context().newCDPSession(page);
    async function pressRussian(code, key, modifiers = 0) {
      for (const type of ['rawKeyDown', 'keyUp'])
        await devtools.send('Input.dispatchKeyEvent', { type, code, key, modifiers });
    }
    await pressButton(page, 'right');
    for (const [shortcut, block] of [
      [() => press('Control+z'), 'air'],
      [() => press('Control+y'), 'planks'],
      [() => press('Escape', 'Meta+z'), 'air'],
      [() => press('Meta+Shift+Z'), 'planks'],
      [() => pressRussian('KeyZ', 'я', 2), 'air'],
      [() => pressRussian('KeyY', 'н'), 'planks'],
    ]) {
      await shortcut();
      expect(await blockAt(page, 0, 0, -2)).toBe(block);
    }
    await pressRussian('KeyP', 'з');
    const { tick, paused } = await stateOf(page);
    await pressRussian('Period', 'ю');
    expect([paused, (await stateOf(page)).tick]).toEqual([true, tick + 1]);
  });

  test('a door is placed, opened by a click, shut by Q, built against while sneaking, and picked', async () => {
    await press('7');
    await pressButton(page, 'right');
    expect(await blockAt(page, 0, 1, -2)).toBe('door_north_top');
    await press('1');
    await pressButton(page, 'right');
    await page.getByText('There is a block there already').waitFor();
    await sandbox.lookDown(page, 20);
    await pressButton(page, 'right');
    expect(await blockAt(page, 0, 0, -2)).toBe('door_north_open');
    // The open leaf lies along the side of its cell.
    await page.evaluate(() => {
      const { stage } = window.sandbox;
      while (stage.deedAtHand?.type !== 'use' && stage.input.yaw < 360) {
        stage.input.yaw++;
        stage.settle();
      }
    });
    await press('q');
    expect(await blockAt(page, 0, 1, -2)).toBe('door_north_top');
    await page.evaluate(() => (window.sandbox.stage.input.yaw = 0));
    await nextFrame(page);
    await page.keyboard.down('Shift');
    await pressButton(page, 'right');
    await page.keyboard.up('Shift');
    expect(await blockAt(page, 0, 0, -2)).toBe('door_north');
    expect(await blockAt(page, 0, 0, -1)).toBe('planks');
    await press('z');
    await pressButton(page, 'middle');
    expect(await button(page, 'Door').getAttribute('aria-pressed')).toBe('true');
  });

  async function openWith(...steps) {
    await followLink(page, writeLink({ content: { ...yard, build: [...yard.build, ...steps] } }));
    await takeControl(page);
    await press('p', '1');
  }

  test.each([
    ['ladder', 'Ladder'],
    ['water', 'Water'],
    ['cobweb', 'Cobweb'],
    ['tall_grass', 'Tall grass'],
    ['gate_north_open', 'Gate'],
  ])('a click on %s picks and breaks that, not the block behind it', async (fill, label) => {
    await openWith({ fill, from: [0, 0, -2] });
    await press('5');
    await pressButton(page, 'middle');
    expect(await page.locator('.hotbar [aria-pressed=true]').getAttribute('aria-label')).toBe(label);
    await pressButton(page, 'left');
    expect([await blockAt(page, 0, 0, -2), await blockAt(page, 0, -1, -2)]).toEqual(['air', 'stone']);
  });

  test('a block takes the place of a plant, and one aims out of the water or ladder that one is in', async () => {
    await openWith({ fill: 'tall_grass', from: [0, 0, -2] });
    await pressButton(page, 'right');
    expect(await blockAt(page, 0, 0, -2)).toBe('planks');

    await openWith({ fill: 'water', from: [-1, 0, -3], to: [1, 3, 1] });
    await pressButton(page, 'right');
    expect(await blockAt(page, 0, 0, -2)).toBe('planks');

    await openWith({ fill: 'ladder', from: [0, 1, 0] });
    await pressButton(page, 'right');
    expect(await blockAt(page, 0, 0, -2)).toBe('planks');

    await openWith({ fill: 'ladder', from: [0, 1, 0] }, { fill: 'stone', from: [0, 1, -1] });
    await pressButton(page, 'left');
    expect([await blockAt(page, 0, 1, 0), await blockAt(page, 0, 1, -1)]).toEqual(['air', 'stone']);
  });

  test('a double click on “Click to play” breaks nothing', async () => {
    await press('Escape');
    const devtools = await page.context().newCDPSession(page);
    const { x, y } = await button(page, 'Click to play').boundingBox();
    // The clicks carry their own time, so that a slow machine cannot pull them apart.
    const click = { x: x + 20, y: y + 10, button: 'left', timestamp: Date.now() / 1000 };
    for (const clickCount of [1, 2]) {
      for (const type of ['mousePressed', 'mouseReleased'])
        await devtools.send('Input.dispatchMouseEvent', { type, clickCount, ...click });
      await page.waitForFunction(() => window.sandbox.stage.input.locked);
    }
    expect(await page.evaluate(() => window.sandbox.session.canUndo)).toBe(false);
    await pressButton(page, 'left');
    expect(await page.evaluate(() => window.sandbox.session.canUndo)).toBe(true);
  });

  test('a second click that comes before the pointer is locked does not end play', async () => {
    await press('Escape');
    await page.evaluate(() =>
      addEventListener('click', () => window.sandbox.stage.input.capture(), { once: true }),
    );
    await button(page, 'Click to play').click();
    await page.waitForFunction(() => window.sandbox.stage.input.locked);
    await nextFrame(page);
    expect((await stateOf(page)).captured).toBe(true);
  });

  test('blocks are placed, picked and broken, undone and redone', async () => {
    await pressButton(page, 'right');
    expect(await blockAt(page, 0, 0, -2)).toBe('planks');
    await press('z');
    expect(await blockAt(page, 0, 0, -2)).toBe('air');
    await press('g', 'g', 'g', 'b', 'y');
    expect(await blockAt(page, 0, 0, -2)).toBe('planks');
    await press('z', '4');
    await pressButton(page, 'right');
    expect(await blockAt(page, 0, 0, -2)).toBe('belt_north');
    await pressButton(page, 'left');
    expect(await blockAt(page, 0, 0, -2)).toBe('air');
    await pressButton(page, 'middle');
    expect(await button(page, 'Stone').getAttribute('aria-pressed')).toBe('true');
    await page.mouse.wheel(0, 100);
    await eventually(() => button(page, 'Ice').getAttribute('aria-pressed')).toBe('true');
    await press('Escape');
    await button(page, 'Undo').click();
    expect(await blockAt(page, 0, 0, -2)).toBe('belt_north');
  });

  test('a creature from the palette is spawned, inspected and removed', async () => {
    await press('p', '8', 'e');
    await button(page, 'Pig').click();
    await press('e');
    await page.waitForFunction(() => window.sandbox.stage.input.locked);
    await pressButton(page, 'right');
    expect((await stateOf(page)).bodyCount).toBe(3);
    await press('9');
    await pressButton(page, 'left');
    await nextFrame(page);
    expect(await panel('Inspector').locator('.chooser').innerText()).toBe('Pig · 3');
    expect(await figure('Feet')).toMatch(/0\.50\s+0\.00\s+-1\.50/);
    await press('1');
    await pressButton(page, 'left');
    await nextFrame(page);
    expect((await stateOf(page)).bodyCount).toBe(2);
    expect(await panel('Inspector').locator('.chooser').innerText()).toBe('You');
    await press('z');
    expect((await stateOf(page)).bodyCount).toBe(3);
  });

  test('the inspector shows why the player is slow and where it is blocked', async () => {
    const mud = { fill: 'mud', from: [0, -1, -2], to: [0, -1, 0] };
    const wall = { fill: 'stone', from: [0, 0, -3], to: [0, 1, -3] };
    await followLink(page, writeLink({ content: { ...yard, build: [...yard.build, mud, wall] } }));
    await takeControl(page);
    await press('i');
    await page.keyboard.down('w');
    const flags = panel('Inspector').locator('[aria-current=true]');
    await eventually(() => flags.allTextContents()).toEqual(['On ground', 'Blocked y', 'Blocked z']);
    await page.keyboard.up('w');
    expect(await figure('Surface speed')).toBe('× 0.4');
    expect(await panel('Inspector').locator('figcaption').first().innerText()).toContain(' to 1.72');
    await eventually(() => figure('Tick')).toMatch(/^\d+\.\d\d ms$/);
    expect(Number(await figure('Draw calls'))).toBeGreaterThan(0);

    const overlays = () =>
      page.evaluate(() => ['boxes', 'pushes'].map((name) => window.sandbox.stage.overlays[name]));
    await press('Escape');
    await page.getByRole('switch', { name: 'Collision boxes' }).click();
    await button(page, 'Next body').click();
    await nextFrame(page);
    expect(await overlays()).toEqual([false, true]);
    expect(await panel('Inspector').locator('.chooser').innerText()).toBe('<b>Daisy</b> · 2');
    await press('Escape');
    expect(await overlays()).toEqual([false, false]);
  });

  test('every constant can be changed by keyboard, takes effect and is reset', async () => {
    await press('k');
    const names = await panel('Constants')
      .locator('.slider')
      .evaluateAll((rows) => rows.map((row) => row.title));
    expect(names.toSorted()).toEqual(Object.keys(defaultRules).toSorted());
    const walkSpeed = page.getByRole('spinbutton', { name: 'Walk speed' });
    await tabTo(walkSpeed);
    await page.keyboard.type('-5\n');
    await nextFrame(page);
    expect(await page.getByRole('status').innerText()).toContain('walkSpeed');
    expect(await walkSpeed.inputValue()).toBe('4.3');
    await walkSpeed.fill('8');
    await press('Tab', 'ArrowRight');
    expect((await stateOf(page)).rules.walkSpeed).toBe(8.1);

    await page.keyboard.down('w');
    await runTicks(page, 6);
    expect(await page.evaluate(() => window.sandbox.source.player.velocity.z)).toBeCloseTo(-8.1);
    await page.keyboard.up('w');
    await press('Escape');
    await button(page, 'Reset all').click();
    expect((await stateOf(page)).rules).toEqual(defaultRules);
    await press('Escape');
    expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Constants');
  });

  test('the timeline pauses, steps, scrubs back through an edit and plays on from there', async () => {
    await runTicks(page, 3);
    await press('p');
    const early = await stateOf(page);
    await page.keyboard.down('d');
    await press('.', '.');
    await page.keyboard.up('d');
    const stepped = await stateOf(page);
    expect(stepped).toMatchObject({ tick: early.tick + 2, paused: true });
    expect(stepped.position.x).toBeCloseTo(0.5 + 2 * 0.215);
    await pressButton(page, 'right');
    await press('.');
    const late = await stateOf(page);

    await press(',', ',', ',');
    expect(await stateOf(page)).toMatchObject({ tick: early.tick, hash: early.hash });
    expect(await blockAt(page, 0, 0, -2)).toBe('air');
    await press('.', '.', '.');
    expect(await stateOf(page)).toMatchObject({ captured: true, hash: late.hash });
    await press(',', ',', ',', 'Escape');
    const scrubber = page.getByRole('slider', { name: 'Time' });
    const { x, y, width, height } = await scrubber.boundingBox();
    await page.mouse.click(x + width - 1, y + height / 2);
    await nextFrame(page);
    expect((await stateOf(page)).hash).toBe(late.hash);
    expect(await blockAt(page, 0, 0, -2)).toBe('planks');

    await press('Home');
    await page.keyboard.down('s');
    await press('p');
    await runTicks(page, late.tick + 2);
    await page.keyboard.up('s');
    expect(await blockAt(page, 0, 0, -2)).toBe('air');
    expect((await stateOf(page)).position.z).toBeGreaterThan(1);
    await press('Escape');
    await page.getByRole('alert').filter({ hasText: 'set aside' }).getByLabel('Dismiss').click();
  });

  test('the timeline’s clock stays where it is when the tick rate changes', async () => {
    await runTicks(page, 3);
    await press('p', 'k');
    const clock = await page.locator('.time b').innerText();
    await page.getByRole('slider', { name: 'Tick rate', exact: true }).press('End');
    await nextFrame(page);
    expect([(await stateOf(page)).rules.tickRate, await page.locator('.time b').innerText()]).toEqual([
      80,
      clock,
    ]);
  });

  test('a block that would lie above the world is refused in words', async () => {
    await followLink(page, writeLink({ content: { ...yard, world: { minY: -16, height: 16 } } }));
    await takeControl(page);
    await pressButton(page, 'right');
    await page.getByRole('status').filter({ hasText: /world/ }).waitFor();
  });

  test('a link opens even when an autosave comes between the new address and its event', async () => {
    await page.evaluate(
      (hash) => {
        location.hash = hash;
        dispatchEvent(new Event('beforeunload'));
      },
      writeLink({ content: { ...yard, title: 'Sent' } }),
    );
    await button(page, 'Scenes: Sent').waitFor();
  });

  test('slow motion runs fewer ticks in the same time', async () => {
    await press('o', 'o');
    expect(await page.locator('.speed').innerText()).toBe('0.25×');
    const ticks = await page.evaluate(() => {
      const { stage, source } = window.sandbox;
      const first = source.world.tick;
      stage.clock.reset();
      for (let milliseconds = 0; milliseconds <= 2000; milliseconds += 100) stage.advance(milliseconds);
      stage.clock.reset();
      return source.world.tick - first;
    });
    expect(ticks).toBe(10);
  });

  test('G lets the player fly through blocks, and B goes back to the start', async () => {
    await press('g', 'g');
    await holdKey(page, 'Shift', 10);
    expect((await stateOf(page)).position.y).toBeLessThan(-1);
    await press('p', 'b');
    expect((await stateOf(page)).position).toEqual({ x: 0.5, y: 0, z: 0.5 });
  });

  test('a scene from the list plays its script until the player takes over', async () => {
    await press('l');
    const entries = panel('Scenes').locator('section').last().getByRole('button');
    expect(await entries.count()).toBe(Object.keys(builtInScenes).length);
    await tabTo(entries.filter({ hasText: builtInScenes.steps.description }));
    await press('Enter');
    const opened = await stateOf(page);
    expect(opened).toMatchObject({ title: builtInScenes.steps.title, cameraView: 'fixed', captured: false });
    await eventually(async () => (await stateOf(page)).position).not.toEqual(opened.position);
    expect(await page.locator('.caption:not(:empty)').innerText()).not.toBe('');
    await press('Enter');
    await runTicks(page, 1);
    expect((await stateOf(page)).cameraView).toBe('third');
    expect(await page.evaluate(() => window.sandbox.session.scriptRunning)).toBe(false);
  });

  test('the crowd slider goes from nobody to 20,000', async () => {
    await press('Escape');
    await followLink(page, 'scene=crowd');
    const slider = page.getByRole('slider', { name: 'Creatures' });
    await slider.focus();
    await page.keyboard.press('End');
    await page.keyboard.press('p');
    await page.waitForFunction(() => window.sandbox.source.world.bodyCount === 20_001);
    await page.keyboard.press('Home');
    await page.waitForFunction(() => window.sandbox.source.world.bodyCount === 1);
    expect(await page.getByRole('spinbutton', { name: 'Creatures' }).inputValue()).toBe('0');
  });

  test('in a large crowd the plots are filled after a scrub, and the moment shown stays', async () => {
    const creatures = [{ type: 'pig', at: [0, 0, -25], range: [10, 0, 10], count: 2100, maxCount: 3000 }];
    const script = [{ ticks: 9999, forward: -0.2 }];
    await followLink(
      page,
      writeLink({ content: { ...yard, creatures, script, player: { ...yard.player, yaw: 90 } } }),
    );
    await runTicks(page, 6);
    await press('p', 'i', ',');
    const { hash } = await stateOf(page);
    await eventually(() => panel('Inspector').locator('figcaption').first().innerText()).toContain(
      '0.86 m/s',
    );
    expect((await stateOf(page)).hash).toBe(hash);
    // It fails if the inspector lies over the slider.
    await page.getByRole('slider', { name: 'Creatures' }).click({ trial: true });
  });
});

test('a lost WebGL context is explained, and the picture returns with it', async () => {
  const drawing = await launchBrowser();
  onTestFinished(() => drawing.close());
  const { page, errors } = await sandbox.openSandbox(
    drawing,
    `${server.url}#${writeLink({ content: yard })}`,
  );
  const middlePixel = () =>
    page.evaluate(() => {
      const { renderer, stage } = window.sandbox;
      const gl = renderer.getContext();
      const pixel = new Uint8Array(4);
      stage.draw(renderer);
      gl.readPixels(
        gl.drawingBufferWidth / 2,
        gl.drawingBufferHeight / 2,
        1,
        1,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        pixel,
      );
      return Math.max(...pixel.slice(0, 3)) - Math.min(...pixel.slice(0, 3)) < 30 && pixel[0] > 40
        ? 'stone'
        : `${pixel}`;
    });
  expect(await middlePixel()).toBe('stone');
  const extension = await page.evaluateHandle(() =>
    window.sandbox.renderer.getContext().getExtension('WEBGL_lose_context'),
  );
  await extension.evaluate((context) => context.loseContext());
  await page.getByRole('alert').getByRole('button', { name: 'Reload' }).waitFor();
  await extension.evaluate((context) => context.restoreContext());
  await page.getByRole('alert').waitFor({ state: 'detached' });
  expect(await middlePixel()).toBe('stone');
  expect(errors).toEqual([]);
});

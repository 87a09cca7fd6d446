import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { writeLink } from '../../web/stage/link.js';
import { launchBrowser } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import * as sandbox from '../support/sandbox.js';

const { blockAt, button, chooseFile, followLink, holdKey, nextFrame, pressButton, started, stateOf, yard } =
  sandbox;

const fixture = (name) =>
  readFileSync(new URL(`../fixtures/sandbox/${name}`, import.meta.url), 'utf8').trim();
const commandLine = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

let server, browser;
const visits = [];

beforeAll(async () => {
  [server, browser] = await Promise.all([sandbox.serveSandbox(), launchBrowser({ draws: false })]);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));
afterEach(async () => {
  const ended = visits.splice(0);
  await Promise.all(ended.map(({ close }) => close()));
  expect(ended.flatMap(({ errors }) => errors)).toEqual([]);
});

async function visit(fragment = writeLink({ content: yard }), { within = browser, ...options } = {}) {
  visits.push(await sandbox.openSandbox(within, `${server.url}#${fragment}`, options));
  return visits.at(-1).page;
}

/** Puts a block at 0, 0, -2, steps aside, and leaves the page paused. */
async function build(page, slot = '1') {
  await sandbox.takeControl(page);
  await page.keyboard.press(slot);
  await pressButton(page, 'right');
  await holdKey(page, 'a', 4);
  await page.keyboard.press('p');
  await page.keyboard.press('Escape');
  return stateOf(page);
}

async function chooseInMenu(page, label) {
  await button(page, 'Menu').click();
  await button(page, label).click();
}

async function save(page, label) {
  const [download] = await Promise.all([page.waitForEvent('download'), chooseInMenu(page, label)]);
  return { name: download.suggestedFilename(), file: await download.path() };
}

async function reload(page) {
  await page.reload();
  await started(page);
}

const alertOn = (page, text) => page.getByRole('alert').filter({ hasText: text });
const storedWork = (page) => page.locator('.work .choice');
const namesOfWork = (page) => storedWork(page).locator('b').allInnerTexts();

test('a saved replay gives the same hash on the command line and in the page; a saved scene opens by a drop', async () => {
  const page = await visit();
  const built = await build(page);
  const replay = await save(page, 'Save a replay');
  const scene = await save(page, 'Save the scene');
  expect([replay.name, scene.name]).toEqual(['yard.replay.json', 'yard.json']);
  const { stdout } = await promisify(execFile)(process.execPath, [commandLine, 'run', replay.file, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ tick: built.tick, hash: built.hash });

  await followLink(page, writeLink({ content: { title: 'Nothing' } }));
  await chooseFile(page, replay.name, readFileSync(replay.file));
  await eventually(() => stateOf(page)).toMatchObject({ hash: built.hash, paused: true });

  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [scene.file], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  }
  await eventually(() => stateOf(page)).toMatchObject({ title: 'Yard', paused: false });
  expect(await blockAt(page, 0, 0, -2)).toBe('planks');
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a copied link shows a colleague the exact moment, and what led to it', async () => {
  const page = await visit(undefined, { permissions: ['clipboard-read', 'clipboard-write'] });
  await sandbox.takeControl(page);
  await holdKey(page, 'ArrowRight', 4);
  await page.keyboard.press('v');
  await holdKey(page, 'Space', 4);
  await page.keyboard.press('p');
  // The recording does not hold a turn that is made while paused.
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(() => window.sandbox.stage.input.yaw > window.sandbox.source.player.yaw + 5);
  await page.keyboard.up('ArrowRight');
  await page.keyboard.press('Escape');
  const sent = await stateOf(page);
  await chooseInMenu(page, 'Copy a link to this moment');
  await page.getByText('Copied a link').waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.startsWith(`${server.url}#`)).toBe(true);

  await page.close();
  const colleague = await visit(link.split('#')[1]);
  expect(sent.yaw).toBeGreaterThan(5);
  expect(await stateOf(colleague)).toEqual({ ...sent, yaw: expect.closeTo(sent.yaw, 1) });
  await colleague.keyboard.press('i');
  await eventually(() => colleague.locator('figcaption', { hasText: 'Height' }).innerText()).toMatch(
    /0\.00 to 1\.\d\d/,
  );
  expect((await stateOf(colleague)).hash).toBe(sent.hash);
  await colleague.keyboard.press(',');
  await nextFrame(colleague);
  expect((await stateOf(colleague)).tick).toBe(sent.tick - 1);
  await button(colleague, 'Paused. Press P to go on').click();
  expect((await stateOf(colleague)).paused).toBe(false);
});

test('without a clipboard, the link is shown to copy by hand', async () => {
  const page = await visit(undefined, { beforeLoad: () => delete Navigator.prototype.clipboard });
  await chooseInMenu(page, 'Copy a link to this moment');
  expect(await page.getByRole('textbox').inputValue()).toContain('v=2&data=');
  await button(page, 'Done').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
});

test('work survives a reload, bad files, a bad link and a good link', async () => {
  const beforeLoad = () => (navigator.storage.persist = async () => (sessionStorage.persists = true));
  const page = await visit(undefined, { beforeLoad });
  const built = await build(page);
  await reload(page);
  expect(await page.evaluate(() => sessionStorage.persists)).toBe('true');
  expect(await stateOf(page)).toEqual(built);

  await chooseFile(page, '<i>typo.json', '{\n"build": [{"fill": "stnoe", "from": [0, 0, 0]}]}');
  expect(await alertOn(page, '<i>typo.json').innerText()).toMatch(/line 2[^]*"stone"/i);
  await chooseFile(page, 'photo.png', Uint8Array.of(137, 80, 78, 71, 0, 255));
  await alertOn(page, 'photo.png could not be opened').waitFor();
  await page.goto(`${server.url}#${writeLink({ content: yard }).slice(0, -20)}`);
  await alertOn(page, 'cut short').waitFor();
  await reload(page);
  await alertOn(page, 'cut short').waitFor();
  expect(await stateOf(page)).toEqual(built);

  // Scrubbed back to before the edit, which must be kept all the same.
  await page.getByRole('slider', { name: 'Time' }).press('Home');
  await nextFrame(page);
  await followLink(page, writeLink({ content: { ...yard, title: 'Sent to me' } }));
  expect(await page.getByRole('alert').count()).toBe(0);
  await build(page, '2');
  await reload(page);
  expect(await blockAt(page, 0, 0, -2)).toBe('stone');

  await page.keyboard.press('l');
  expect(await namesOfWork(page)).toEqual(['Sent to me', 'Yard']);
  await storedWork(page).last().click();
  await eventually(() => stateOf(page)).toMatchObject({ title: 'Yard', tick: 0 });
  await page.getByRole('slider', { name: 'Time' }).press('End');
  await eventually(() => stateOf(page)).toEqual(built);

  await page.keyboard.press('l');
  page.once('dialog', (dialog) => dialog.accept());
  await button(page, 'Delete Sent to me').click();
  await eventually(() => namesOfWork(page)).toEqual(['Yard']);
});

test('the warning about a file goes when the mended file opens', async () => {
  const page = await visit();
  await chooseFile(page, 'course.json', '{"title": "Course"');
  await alertOn(page, 'course.json could not be opened').waitFor();
  await chooseFile(page, 'course.json', '{"title": "Course"}');
  await button(page, 'Scenes: Course').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('work has a picture and a name of its own, and deleting the open work takes its changes away', async () => {
  const drawing = await launchBrowser();
  onTestFinished(() => drawing.close());
  const page = await visit(undefined, { within: drawing });
  await build(page);
  await followLink(page, writeLink({ content: yard, view: 'first' }));
  await build(page, '2');
  await page.keyboard.press('l');
  await eventually(() => namesOfWork(page)).toEqual(['Yard 2', 'Yard']);
  const pictures = await page.locator('.work img').evaluateAll((images) => images.map(({ src }) => src));
  expect(pictures).toEqual(Array(2).fill(expect.stringMatching(/^data:image\/jpeg/)));
  expect(pictures[0]).not.toBe(pictures[1]);

  page.once('dialog', (dialog) => dialog.accept(' <i>Tower</i> '));
  await button(page, 'Rename Yard 2').click();
  await reload(page);
  await button(page, 'Scenes: <i>Tower</i>').click();
  expect(await namesOfWork(page)).toEqual(['<i>Tower</i>', 'Yard']);
  expect((await save(page, 'Save the scene')).name).toBe('i-tower-i.json');
  expect(await button(page, 'Stone').getAttribute('aria-pressed')).toBe('true');

  page.once('dialog', (dialog) => dialog.accept());
  await button(page, 'Delete <i>Tower</i>').click();
  await eventually(() => blockAt(page, 0, 0, -2)).toBe('air');
  await page.keyboard.press('e');
  await button(page, 'Cobweb').click();
  await reload(page);
  await page.keyboard.press('l');
  expect([await blockAt(page, 0, 0, -2), await namesOfWork(page)]).toEqual(['air', ['Yard']]);
  expect(await button(page, 'Cobweb').getAttribute('aria-pressed')).toBe('true');
});

test('edits that are dropped by playing on from an earlier tick can be had again, also after a reload', async () => {
  const page = await visit();
  await sandbox.runTicks(page, 2);
  await build(page);
  async function playOnFromStart() {
    await page.getByRole('slider', { name: 'Time' }).press('Home');
    await eventually(() => blockAt(page, 0, 0, -2)).toBe('air');
    await page.keyboard.down('s');
    await page.keyboard.press('p');
    await alertOn(page, 'A later edit was set aside').waitFor();
    await page.keyboard.up('s');
    await page.keyboard.press('p');
    await page.keyboard.press('Escape');
  }
  await playOnFromStart();
  await button(page, 'Bring back').click();
  expect(await blockAt(page, 0, 0, -2)).toBe('planks');

  await playOnFromStart();
  await reload(page);
  await button(page, 'Bring back').click();
  await page.keyboard.press('l');
  expect([await blockAt(page, 0, 0, -2), await namesOfWork(page)]).toEqual(['planks', ['Yard']]);
});

test('a constant that is changed and reset leaves no entry', async () => {
  const page = await visit();
  await page.keyboard.press('k');
  await page.keyboard.press('l');
  await page.getByRole('slider', { name: 'Walk speed' }).press('End');
  await eventually(() => namesOfWork(page)).toEqual(['Yard']);
  await button(page, 'Reset all').click();
  await eventually(() => namesOfWork(page)).toEqual([]);
});

test('the timeline has the range of a replay as soon as that is open', async () => {
  const page = await visit();
  const end = await page.evaluate(async () => {
    const app = window.sandbox;
    for (let i = 0; i < 500; i++) app.session.step();
    await app.open(app.session.toReplay());
    return { shown: Number(document.querySelector('.timeline input').max), real: app.session.lastTick };
  });
  expect(end.shown).toBe(end.real);
});

test('a second tab makes no copy of the work, but two that edit it each keep theirs', async () => {
  const first = await visit();
  await build(first);
  await reload(first);
  const second = await first.context().newPage();
  await second.goto(server.url);
  await started(second);
  // The first tab stores the work again, with no edit.
  await reload(first);
  await second.bringToFront();
  await second.keyboard.press('z');
  await reload(second);
  await second.keyboard.press('l');
  expect(await namesOfWork(second)).toEqual(['Yard']);

  await first.bringToFront();
  await first.keyboard.press('k');
  await first.getByRole('slider', { name: 'Walk speed' }).press('End');
  await reload(first);
  await first.keyboard.press('l');
  expect(await namesOfWork(first)).toEqual(['Yard 2', 'Yard']);
  expect([await blockAt(first, 0, 0, -2), await blockAt(second, 0, 0, -2)]).toEqual(['planks', 'air']);
});

test('Back leads from a link to the work before it, and Forward to the link', async () => {
  const page = await visit();
  const { hash } = await build(page);
  await reload(page);
  await followLink(page, 'scene=bed');
  await page.goBack();
  await eventually(() => stateOf(page)).toMatchObject({ title: 'Yard', hash });
  await page.goForward();
  await eventually(() => stateOf(page)).toMatchObject({ title: 'Asleep' });
});

function fillStorage() {
  let filler = '';
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try {
      localStorage.setItem('filler', filler + 'x'.repeat(size));
      filler += 'x'.repeat(size);
    } catch {
      // A smaller piece may still fit.
    }
  }
}

function blockStorage() {
  Object.defineProperty(window, 'localStorage', {
    get() {
      throw new DOMException('Access is denied', 'SecurityError');
    },
  });
}

test.each([
  ['storage is full', fillStorage],
  ['blocks storage', blockStorage],
])('the page says "%s", and asks before it drops the edits', async (cause, beforeLoad) => {
  const page = await visit(undefined, { beforeLoad });
  const built = await build(page);
  await alertOn(page, cause).waitFor();
  const question = page
    .waitForEvent('dialog')
    .then(async (dialog) => (await dialog.dismiss(), dialog.message()));
  await chooseFile(page, 'other.json', { title: 'Other' });
  expect(await question).toContain('could not be stored');
  expect(await stateOf(page)).toEqual(built);
});

test('a long replay shows progress, and cancelling it keeps what was open', async () => {
  const page = await visit();
  const crowded = { ...yard, title: 'Long', creatures: [{ type: 'pig', at: [0, 0, -9], count: 500 }] };
  await chooseFile(page, 'long.json', {
    replay: 2,
    scene: crowded,
    inputs: [],
    actions: [],
    tick: 900_000,
    hash: '0',
  });
  await page.getByRole('progressbar', { name: 'Playing up to' }).waitFor();
  await button(page, 'Cancel').click();
  await sandbox.runTicks(page, 2);
  expect((await stateOf(page)).title).toBe('Yard');
  expect(await page.getByRole('progressbar').count()).toBe(0);

  await chooseFile(page, 'edited.json', {
    replay: 2,
    scene: crowded,
    inputs: [],
    actions: [],
    tick: 5,
    hash: '0',
  });
  await alertOn(page, 'does not end as it was recorded').waitFor();
});

test('a link and stored work of version 1 open', async () => {
  const recorded = { title: 'Yard', tick: 300, paused: true, cameraView: 'third' };
  const stored = { 'voxstep.work.old': fixture('work-v1.json'), 'voxstep.work.damaged': '{"version":1,"ti' };
  const page = await visit('', { beforeLoad: `Object.assign(localStorage, ${JSON.stringify(stored)})` });
  for (const linked of [false, true]) {
    if (linked) await followLink(page, fixture('link-v1.txt'));
    const state = await stateOf(page);
    expect(state).toMatchObject(recorded);
    expect(state.position.x).toBeCloseTo(0.5 + 10 * 0.215);
    expect(await blockAt(page, 0, 0, -2)).toBe('ice');
  }
  expect(await page.evaluate(() => localStorage['voxstep.work.damaged'])).toBe(
    stored['voxstep.work.damaged'],
  );
});

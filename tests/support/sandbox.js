import { fileURLToPath } from 'node:url';
import { openPage, serveBuild } from './browser.js';

const configFile = fileURLToPath(new URL('../../web/sandbox/vite.config.js', import.meta.url));

/** A laptop's layout with few pixels to draw, and a logo that keeps still while the page starts. */
export const quickLaptop = {
  viewport: { width: 1280, height: 720 },
  deviceScaleFactor: 0.25,
  reducedMotion: 'reduce',
};

/** A floor at y = 0 that draws quickly. The player looks at the top of the cell at 0, -1, -2. */
export const yard = {
  title: 'Yard',
  build: [{ fill: 'stone', from: [-12, -1, -40], to: [12, -1, 12] }],
  player: { at: [0.5, 0, 0.5], pitch: -39 },
  creatures: [{ type: 'cow', at: [4.5, 0, -4.5], behaviour: 'idle', name: '<b>Daisy</b>' }],
  camera: { view: 'first' },
};

/** Builds the sandbox page and serves it below the root, as a static host might: `{url, folder, close}`. */
export function serveSandbox() {
  return serveBuild({ configFile }, { base: '/some/sandbox/' });
}

/** Waits until the page has drawn its first frame. `window.sandbox` is its app from then on. */
export async function started(page) {
  const hasEnded = () => window.sandbox !== undefined || document.querySelector('#splash.failed') !== null;
  await page.waitForFunction(hasEnded, undefined, { timeout: 60_000 });
  const failure = await page.evaluate(() => document.querySelector('#splash.failed')?.textContent);
  if (failure) throw new Error(failure);
}

/** Like `openPage`, and goes to the sandbox at `url`. `beforeLoad` is a function to run in the page first. */
export async function openSandbox(browser, url, { beforeLoad, ...options } = {}) {
  const opened = await openPage(browser, { ...quickLaptop, ...options });
  if (beforeLoad) await opened.context.addInitScript(beforeLoad);
  await opened.page.goto(url);
  await started(opened.page);
  return opened;
}

/** Waits until the page has run at least this many more ticks. */
export async function runTicks(page, ticks) {
  const last = await page.evaluate((more) => window.sandbox.source.world.tick + more, ticks);
  await page.waitForFunction((tick) => window.sandbox.source.world.tick >= tick, last);
}

/** Waits until the page has caught up with the input before. */
export function nextFrame(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export async function holdKey(page, key, ticks) {
  await page.keyboard.down(key);
  await runTicks(page, ticks);
  await page.keyboard.up(key);
}

/** Presses a mouse button without moving the mouse, which would turn the view. */
export async function pressButton(page, button) {
  await page.mouse.down({ button });
  await page.mouse.up({ button });
}

/** Clicks the middle of the picture, and waits for the pointer lock. */
export async function takeControl(page) {
  const { width, height } = page.viewportSize();
  await page.mouse.click(width / 2, height / 2);
  await page.waitForFunction(() => window.sandbox.stage.input.locked);
}

export async function lookDown(page, degrees) {
  await page.evaluate((pitch) => (window.sandbox.stage.input.pitch = pitch), -degrees);
  await nextFrame(page);
}

export function stateOf(page) {
  return page.evaluate(() => {
    const { source, stage } = window.sandbox;
    const { world, player, scene } = source;
    const { yaw, pitch, captured } = stage.input;
    const { tick, bodyCount, rules } = world;
    const { paused, cameraView } = stage;
    const where = { position: player.position, yaw, pitch, cameraView };
    return { title: scene.title, tick, hash: world.hash(), bodyCount, rules, paused, captured, ...where };
  });
}

export function blockAt(page, x, y, z) {
  return page.evaluate(
    (cell) => {
      const { world } = window.sandbox.source;
      return world.blocks[world.getBlock(cell)].name;
    },
    { x, y, z },
  );
}

export function button(page, name) {
  return page.getByRole('button', { name, exact: true });
}

/** Opens a file through the menu and the file chooser. `content` is text, bytes or JSON data. */
export async function chooseFile(page, name, content) {
  const isRaw = typeof content === 'string' || content instanceof Uint8Array;
  const buffer = Buffer.from(isRaw ? content : JSON.stringify(content));
  await button(page, 'Menu').click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Open a file').click(),
  ]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

/** Follows a link in the open page, and waits until it has opened. */
export async function followLink(page, fragment) {
  await page.evaluate((hash) => {
    const opened = new Promise((resolve) => window.sandbox.on('open', () => resolve()));
    location.hash = hash;
    return opened;
  }, fragment);
  await page.waitForFunction(() => document.pointerLockElement === null);
}

/** Runs the menu's item "Copy …", and gives what is on the clipboard then. */
export async function copyCode(page, what) {
  await button(page, 'Menu').click();
  await page.getByRole('button', { name: `Copy ${what}` }).click();
  await page.getByText(`Copied the ${what}`).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

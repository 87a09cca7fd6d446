import { fileURLToPath } from 'node:url';
import { openPage, serveBuild } from './browser.js';

const configFile = fileURLToPath(new URL('../../web/sandbox/vite.config.js', import.meta.url));

/** Builds the sandbox page and serves it below the root, as a static host might: `{url, folder, close}`. */
export function serveSandbox() {
  return serveBuild({ configFile }, { base: '/some/sandbox/' });
}

/** Waits until the page has drawn its first frame. `window.sandbox` is its app from then on. */
export async function started(page) {
  await page.waitForFunction(() => window.sandbox !== undefined, undefined, { timeout: 60_000 });
}

/** Like `openPage`, and goes to the sandbox at `url`. */
export async function openSandbox(browser, url, options) {
  const opened = await openPage(browser, options);
  await opened.page.goto(url);
  await started(opened.page);
  return opened;
}

/** Waits until the page has run at least this many more ticks. */
export async function runTicks(page, ticks) {
  const last = await page.evaluate((more) => window.sandbox.source.world.tick + more, ticks);
  await page.waitForFunction((tick) => window.sandbox.source.world.tick >= tick, last);
}

import { accessSync, constants } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';

const commandNames = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const macApps = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

const disabledFeatures = [
  // Parts of the browser's own window. Each new one would load them, at a cost above that of most tests.
  ...['InitialWebUI', 'PreloadTopChromeWebUI', 'SpareRendererForSitePerProcess', 'WebUIReloadButton'],
  ...['WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'WebUIOmniboxPopup'],
  // This list replaces Playwright's, so it repeats what keeps that browser quiet and its input prompt.
  ...['AimEnabled', 'HttpsUpgrades', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints'],
  ...['DestroyProfileOnBrowserClose', 'LensOverlay', 'PaintHolding', 'PreconnectToSearch'],
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'SuppressFullscreenFromUnfocusedView'],
];

const contentTypes = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path of Chromium: the CHROMIUM variable, then PATH, then the macOS apps. */
export function findChromium() {
  const chosen = process.env.CHROMIUM;
  if (chosen) {
    if (isExecutable(chosen)) return chosen;
    throw new Error(`CHROMIUM is set to ${chosen}, which is not an executable file.`);
  }
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const onPath = commandNames.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = [...onPath, ...macApps].find(isExecutable);
  if (found) return found;
  throw new Error('Chromium was not found. Install it, or set CHROMIUM to its path.');
}

/**
 * A headless Chromium that draws WebGL in software and makes no requests of its own.
 * Where no test looks at a pixel, `draws: false` checks every WebGL call but leaves the pixels out, which saves two thirds of the work.
 * `gpuCompositing` puts the page together as with a graphics card, which in software costs more than drawing the game.
 */
export function launchBrowser({ args = [], draws = true, gpuCompositing = !draws, ...options } = {}) {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-background-networking',
      // Tests take the pointer more often than Chromium allows a page to.
      '--disable-blink-features=RateLimitPointerLockRequests',
      '--disable-component-update',
      `--disable-features=${disabledFeatures}`,
      '--disable-gpu-rasterization',
      '--disable-quic',
      '--disable-sync',
      '--no-first-run',
      ...(draws ? [] : ['--disable-gl-drawing-for-tests']),
      ...(gpuCompositing ? [] : ['--disable-gpu-compositing']),
      ...args,
    ],
    ...options,
  });
}

/** A live list of the page's console errors and uncaught exceptions. */
export function collectErrors(page) {
  const errors = [];
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  page.on('pageerror', (error) => errors.push(error.stack ?? String(error)));
  return errors;
}

/** Runs in the page: it gets every other frame, as on a phone that saves power. Some still come with no tick in them. */
function halveFrameRate() {
  const request = window.requestAnimationFrame;
  const waiting = new Map();
  let [lastId, lastFrame, requested] = [0, -Infinity, false];
  function run(now) {
    if (now - lastFrame < 25) return request(run);
    [lastFrame, requested] = [now, false];
    for (const [id, callback] of [...waiting]) {
      try {
        if (waiting.delete(id)) callback(now);
      } catch (error) {
        reportError(error);
      }
    }
  }
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
  window.requestAnimationFrame = (callback) => {
    if (!requested) request(run);
    requested = true;
    waiting.set(++lastId, callback);
    return lastId;
  };
}

/** A page with storage of its own. But for `everyFrame`, the options are Playwright's for a context. */
export async function openPage(browser, { everyFrame = false, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 640, height: 400 }, ...options });
  if (!everyFrame) await context.addInitScript(halveFrameRate);
  const page = await context.newPage();
  return { page, context, errors: collectErrors(page), close: () => context.close() };
}

async function sendFile(folder, base, request, response) {
  try {
    const pathname = decodeURIComponent(new URL(request.url, 'http://127.0.0.1').pathname);
    const name = pathname.endsWith('/') ? `${pathname}index.html` : pathname;
    const file = path.join(folder, name.slice(base.length));
    if (!name.startsWith(base) || !file.startsWith(folder + path.sep)) throw new Error('Outside the folder');
    const body = await readFile(file);
    response.writeHead(200, {
      'content-type': contentTypes[path.extname(file)] ?? 'application/octet-stream',
    });
    response.end(body);
  } catch {
    // Chromium asks for an icon unprompted, and logs a 404 for it as an error.
    response.writeHead(request.url === '/favicon.ico' ? 204 : 404, { 'content-type': 'text/html' });
    response.end('<h1>Not found</h1>');
  }
}

/**
 * Serves a folder on 127.0.0.1 under `base`, and gives `{url, close}`; `url` ends in a slash.
 * `handle(request, response)` sees each request first and returns true when it has answered.
 */
export async function serveFolder(folder, { base = '/', handle } = {}) {
  const server = createServer(async (request, response) => {
    if (!(await handle?.(request, response))) await sendFile(path.resolve(folder), base, request, response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}

/**
 * Builds with Vite into a temporary folder and serves that: `{url, folder, close}`.
 * `config` is Vite's inline config, such as `{configFile}` or `{root}`.
 */
export async function serveBuild(config, serveOptions) {
  const { build } = await import('vite');
  const folder = await mkdtemp(path.join(tmpdir(), 'voxstep-'));
  const remove = () => rm(folder, { recursive: true, force: true });
  try {
    await build({
      configFile: false,
      base: './',
      logLevel: 'error',
      ...config,
      build: { ...config.build, outDir: folder, emptyOutDir: true },
    });
  } catch (error) {
    await remove();
    throw error;
  }
  const server = await serveFolder(folder, serveOptions);
  return { url: server.url, folder, close: () => server.close().then(remove) };
}

import assert from 'node:assert/strict';
import { EventEmitter, on } from 'node:events';
import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { deflateRawSync } from 'node:zlib';
import { serveFolder } from '../support/browser.js';
import { browsers, openWindow, screen } from './desktop.js';

const patienceMilliseconds = 90_000;
const folder = fileURLToPath(new URL('../../dist/sandbox', import.meta.url));
const probe = `<script type="module">${readFileSync(new URL('probe.js', import.meta.url), 'utf8')}</script>`;

/** A lane one block wide, so that whoever walks north, even askew, meets the cow. */
const lane = {
  title: 'The pen',
  build: [
    { fill: 'stone', from: [-1, -1, -12], to: [1, 1, 2] },
    { fill: 'air', from: [0, 0, -11], to: [0, 1, 1] },
  ],
  player: { at: [0.5, 0, 0.5] },
  creatures: [{ type: 'cow', at: [0.5, 0, -2.5], behaviour: 'idle' }],
  camera: { view: 'first' },
};
const fragment = `v=2&data=${deflateRawSync(JSON.stringify(lane)).toString('base64url')}`;

const pages = {
  'the sandbox': () => readFileSync(`${folder}/index.html`, 'utf8'),
  'a figure': () => `<!doctype html><script src="voxstep-sandbox.js"></script>
    <voxstep-sandbox style="height: 90vh"><script type="application/json">${JSON.stringify(lane)}</script></voxstep-sandbox>`,
};

/** Serves a page with the probe in it. `until` gives the first state from now on that passes a check. */
async function serveProbed(html) {
  const reports = new EventEmitter();
  const server = await serveFolder(folder, {
    async handle(request, response) {
      if (request.url === '/') response.writeHead(200, { 'content-type': 'text/html' }).end(html + probe);
      else if (request.url !== '/state') return false;
      else {
        // The browser may be closed in the middle of a report.
        await json(request).then((state) => reports.emit('state', state), Boolean);
        response.end();
      }
      return true;
    },
  });
  async function until(check) {
    let state;
    try {
      for await ([state] of on(reports, 'state', { signal: AbortSignal.timeout(patienceMilliseconds) }))
        if (check(state)) return state;
    } catch (cause) {
      throw new Error(`Never true: ${check}\nLast state: ${JSON.stringify(state)}`, { cause });
    }
  }
  return { ...server, until };
}

for (const browser of Object.keys(browsers)) {
  for (const [name, html] of Object.entries(pages)) {
    test(`${name} in ${browser}: lock the pointer, look, push a cow, Escape, and lock again`, async (t) => {
      const { url, until, close } = await serveProbed(html());
      t.after(close);
      const window = await openWindow(browser, `${url}#${fragment}`);
      t.after(window.close);
      const { xdotool } = window;
      const click = `mousemove ${screen.width / 2} ${screen.height / 2} click 1`;
      // Ticks come with frames, so the window is on the screen by then.
      const start = await until(({ tick }) => tick >= 20);
      assert.equal(start.isTitleCut, false);

      await xdotool(click);
      await until(({ locked }) => locked);
      for (let moves = 0; moves < 5; moves++) await xdotool('mousemove_relative 20 0');
      await until(({ yaw }) => yaw > 2 && yaw < 45);

      await xdotool('keydown w');
      await until(({ player, cow }) => player.z < -1 && Math.abs(cow.z - start.cow.z) > 0.05);
      await xdotool('keyup w key Escape');
      await until(({ locked }) => !locked);
      await xdotool(click);
      const { errors } = await until(({ locked }) => locked);
      assert.deepEqual(errors, []);
    });
  }
}

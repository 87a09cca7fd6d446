import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser, openPage } from '../../../support/browser.js';
import { servePage } from '../serve.js';

/** Tests a `WebGPURenderer` on one of its backends: `kind` is `WebGPU` or `fallback`. */
export function testBackend(kind, browserOptions) {
  let browser, server, page, errors;
  beforeAll(async () => {
    [browser, server] = await Promise.all([
      launchBrowser(browserOptions),
      servePage('tests/browser/three/webgpu'),
    ]);
    ({ page, errors } = await openPage(browser));
    await page.goto(server.url);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  test.each([
    ['with its own sun, 29,000,000 m from the origin', { x: 29_000_000 }],
    ["under the scene's lights", { lit: true }],
  ])(`${kind}: the picture is that of a WebGLRenderer, %s`, async (_, options) => {
    const shares = await page.evaluate((values) => window.sharesChanged(...values), [kind, options]);
    expect(Math.max(...shares)).toBeLessThan(0.002);
    expect(errors).toEqual([]);
  });

  test(`${kind}: a view of the other entry names the right one`, async () => {
    await expect(page.evaluate((kind) => window.photograph(kind, { entry: 'glsl' }), kind)).rejects.toThrow(
      "from 'voxstep/webgpu'",
    );
  });
}

// Wrangler bundles a Worker as it would for an upload, and workerd, which is Cloudflare's runtime, runs it.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, writeFiles } from '../support/samples.js';
import { askServer, freePort, makeApp, modules } from './support.js';

async function askWorker(app, date) {
  await run(
    join(modules, '.bin/wrangler'),
    ['deploy', 'worker.js', '--dry-run', '--outdir=out', '--name=game', `--compatibility-date=${date}`],
    { cwd: app, env: { WRANGLER_SEND_METRICS: 'false', WRANGLER_HIDE_BANNER: 'true', XDG_CONFIG_HOME: app } },
  );
  const wasm = readdirSync(join(app, 'out'))
    .filter((name) => name.endsWith('.wasm'))
    .map((name) => `, (name = "${name}", wasm = embed "out/${name}")`);
  const address = `127.0.0.1:${await freePort()}`;
  await writeFiles(app, {
    'config.capnp': `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        services = [(name = "game", worker = (
          compatibilityDate = "${date}",
          modules = [(name = "worker.js", esModule = embed "out/worker.js")${wasm.join('')}]))],
        sockets = [(name = "http", address = "${address}", http = (), service = "game")]);`,
  });
  // Not the script in .bin, whose child would outlive it.
  const { default: workerd } = createRequire(import.meta.url)('workerd');
  return askServer(`http://${address}/`, workerd, ['serve', 'config.capnp'], { cwd: app });
}

test.each(['2023-01-01', '2026-12-01'])('a bare init() works at the compatibility date %s', async (date) => {
  const { app, expected } = await makeApp({
    'worker.js': `import { init } from 'voxstep';
      import { play } from './game.js';
      await init(); // As the manual's samples do, outside any request.
      export default { fetch: async () => Response.json(await play()) };`,
  });
  expect(await askWorker(app, date)).toBe(JSON.stringify(expected));
});

test('with the entry for browsers, the errors say what to do, and that works', async () => {
  const { app } = await makeApp({
    'worker.js': `import { init, World } from './node_modules/voxstep/dist/index.js';
      import wasm from 'voxstep/voxstep.wasm';
      const refusal = (source) => init(source).catch((error) => error.message);
      async function fetch() {
        const refusals = [await refusal(), await refusal(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))];
        await init(wasm);
        return Response.json([...refusals, new World().tick]);
      }
      export default { fetch };`,
  });
  expect(JSON.parse(await askWorker(app, '2023-01-01'))).toEqual([
    expect.stringContaining('give init the URL, bytes or module of voxstep.wasm'),
    expect.stringContaining('import voxstep/voxstep.wasm and give that to init'),
    0,
  ]);
});

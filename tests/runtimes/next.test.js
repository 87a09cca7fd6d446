import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../support/samples.js';
import { askServer, freePort, makeApp, modules } from './support.js';

const config = { output: 'standalone', outputFileTracingRoot: join(modules, '..') };

test.each(['--webpack', '--turbopack'])(
  'a route built with %s works where it is deployed',
  async (bundler) => {
    const { app, expected } = await makeApp({
      'next.config.js': `export default ${JSON.stringify(config)};`,
      'app/play/route.js': `import { play } from '../../game.js';
      export const GET = async () => Response.json(await play());`,
    });
    const env = { NEXT_TELEMETRY_DISABLED: '1' };
    await run(join(modules, '.bin/next'), ['build', bundler], { cwd: app, env });

    // Nothing may lead back to the machine that built it.
    const deployed = mkdtempSync(join(tmpdir(), 'voxstep-'));
    onTestFinished(() => rmSync(deployed, { recursive: true }));
    cpSync(join(app, '.next/standalone'), deployed, { recursive: true });
    rmSync(join(app, 'node_modules'), { recursive: true });

    const port = await freePort();
    const answer = await askServer(`http://127.0.0.1:${port}/play`, process.execPath, ['server.js'], {
      cwd: join(deployed, basename(app)),
      env: { ...env, HOSTNAME: '127.0.0.1', PORT: `${port}` },
    });
    expect(answer).toBe(JSON.stringify(expected));
  },
);

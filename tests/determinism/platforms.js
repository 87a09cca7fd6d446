// Each platform takes scripts and gives their traces. The wasm ones run the package in dist/, as it ships.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { launchBrowser, serveFolder } from '../support/browser.js';

const BROWSER_PATIENCE_MS = 300_000;
const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const output = (command, args, options) =>
  execFileSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 28, ...options });

function native(flavour, ...emulator) {
  const [command, ...args] = [...emulator, fromRoot(`build/tests/${flavour}/play`)];
  return (scripts) => scripts.map((input) => output(command, args, { input }).trim().split('\n'));
}

/** `ending` is the engine's way to load the module and hand back `traces()`. */
function engine(module, ending, run) {
  return async (scripts) => {
    const folder = mkdtempSync(join(tmpdir(), 'voxstep-'));
    try {
      const files = ['dist/index.js', 'tests/determinism/play.js', 'tests/determinism/script.js'];
      for (const file of files) copyFileSync(fromRoot(file), join(folder, basename(file)));
      const main = `
        import * as voxstep from './index.js';
        import { play } from './play.js';
        const bytes = Uint8Array.from([${readFileSync(fromRoot(`dist/${module}`)).join()}]);
        const answer = await voxstep.init(bytes)
          .then(() => ({ traces: ${JSON.stringify(scripts)}.map((script) => play(voxstep, script)) }))
          .catch((error) => ({ error: String(error) }));
        ${ending}(JSON.stringify(answer));`;
      writeFileSync(join(folder, 'main.js'), main);
      writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
      writeFileSync(
        join(folder, 'index.html'),
        '<!doctype html><script type="module" src="main.js"></script>',
      );
      const { traces, error } = await run(folder);
      if (error) throw new Error(error);
      return traces;
    } finally {
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    }
  };
}

const shell =
  (command, ...args) =>
  (cwd) =>
    JSON.parse(output(command, [...args, 'main.js'], { cwd }));

/** `open` shows a URL and gives a function that closes the browser. The page posts its answer. */
const browser = (open) => async (folder) => {
  let handle;
  let timer;
  const answer = new Promise((resolve) => {
    timer = setTimeout(resolve, BROWSER_PATIENCE_MS, { error: 'The page did not answer' });
    handle = async (request, response) => {
      if (request.method !== 'POST') return false;
      resolve(await json(request));
      return Boolean(response.end());
    };
  });
  const server = await serveFolder(folder, { handle });
  let close;
  try {
    close = await open(server.url, folder);
    return await answer;
  } finally {
    clearTimeout(timer);
    await close?.();
    await server.close();
  }
};

async function openChromium(url) {
  const chromium = await launchBrowser();
  await (await chromium.newPage()).goto(url, { waitUntil: 'commit' });
  return () => chromium.close();
}

// A new profile would otherwise call its makers' servers. With this, no name resolves.
const offlineProfile = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n';

async function openFirefox(url, folder) {
  const command = output('sh', ['-c', 'command -v firefox-esr || command -v firefox']).trim();
  writeFileSync(join(folder, 'user.js'), offlineProfile);
  const firefox = spawn(command, ['--headless', '--no-remote', '--profile', folder, url], {
    stdio: 'ignore',
    env: { ...process.env, HOME: folder },
  });
  const exited = once(firefox, 'exit');
  return () => {
    firefox.kill();
    return exited;
  };
}

const POST = "((body) => fetch('.', { method: 'POST', body }))";
const engines = {
  node: ['console.log', shell(process.execPath)],
  chromium: [POST, browser(openChromium)],
  firefox: [POST, browser(openFirefox)],
  jsc: ['print', shell('jsc', '-m')],
};

export const platforms = {
  ...Object.fromEntries(
    Object.entries(engines).flatMap(([name, way]) => [
      [`${name}-simd`, engine('voxstep.wasm', ...way)],
      [`${name}-scalar`, engine('voxstep-scalar.wasm', ...way)],
    ]),
  ),
  ...Object.fromEntries(
    ['sanitized', 'gcc-O0', 'gcc-O3', 'clang-O0', 'clang-O3', 'portable'].map((name) => [name, native(name)]),
  ),
  'aarch64-gcc': native('aarch64-gcc', 'qemu-aarch64'),
  'aarch64-clang': native('aarch64-clang', 'qemu-aarch64'),
};

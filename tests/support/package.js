import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { read, root, run, samplesOf, writeFiles } from './samples.js';

/** The README's first example. It prints JSON, which looks the same in Node and in a browser. */
export const example = `
const print = console.log;
console.log = (...values) => print(JSON.stringify(values));
${samplesOf('README.md').find(({ language }) => language === 'js').code}
print('finished');
`;

export const page = (head) =>
  `<!doctype html><link rel="icon" href="data:,">${head}<script type="module" src="./main.js"></script>`;
export const { exports: entries } = JSON.parse(read('package.json'));

/** Installs into a new, empty folder, and puts the example there as main.js. */
export async function install(what, folder, env) {
  await writeFiles(folder, { 'package.json': '{ "type": "module" }' });
  await run('npm', ['install', '--allow-git=root', '--prefer-offline', '--no-audit', '--no-fund', what], {
    cwd: folder,
    env,
  });
  await writeFiles(folder, { 'main.js': example, 'index.html': page('') });
  return folder;
}

/** Gives the path of the tarball. */
export async function pack(folder) {
  const packed = await run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder], {
    cwd: root,
  });
  return join(folder, packed.trim().split('\n').at(-1));
}

export const runInNode = async (cwd) => (await run('node', ['main.js'], { cwd })).trim().split('\n');

/** The example, as that server has it, prints these lines in Chromium. */
export async function expectPrintedAt(pages, server, printed) {
  onTestFinished(() => server.close());
  const { page: tab, errors } = await pages.visit('about:blank');
  const lines = [];
  tab.on('console', (message) => message.type() === 'log' && lines.push(message.text()));
  await tab.goto(server.url);
  await expect.poll(() => errors.length > 0 || lines.includes('finished'), { timeout: 60_000 }).toBe(true);
  expect(errors).toEqual([]);
  expect(lines).toEqual(printed);
}

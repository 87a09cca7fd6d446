// The code samples of the README and the manual. Words after a fence's language say how one is run:
//   continues     after the block of that language before it
//   browser       in Chromium; so is any that imports three.js or the element
//   from=FILE     not at all: it is an excerpt of that file, which has its own test
//   recipe=NAME   by the test of that name, as file=FILE
//   data          JSON that is not a scene
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const read = (file) => readFileSync(join(root, file), 'utf8');
export const manualPages = readdirSync(join(root, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

/** Each is `{where, language, options, code}`. */
export function samplesOf(page) {
  const text = read(page);
  const samples = [];
  for (const match of text.matchAll(/^( *`{3,})(.*)\n([^]*?)^\1$/gm)) {
    const [language, ...words] = match[2].trim().split(/\s+/);
    const options = Object.fromEntries(
      words.map((word) => word.split('=')).map(([key, value = true]) => [key, value]),
    );
    const before = options.continues ? samples.findLast((each) => each.language === language) : undefined;
    const where = `${page}:${text.slice(0, match.index).split('\n').length}`;
    samples.push({
      where,
      language,
      options: { ...before?.options, ...options },
      code: (before?.code ?? '') + match[3],
    });
  }
  return samples;
}

/** Gives the standard output. A failure throws with all that was printed. */
export function run(command, args, options) {
  // What npm and make tell their children is about our checkout, not the folder under test.
  const env = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|MAKE|VITEST|NODE_ENV$)/.test(name),
  );
  return new Promise((resolve, reject) => {
    const settings = { ...options, env: { ...Object.fromEntries(env), ...options?.env }, maxBuffer: 2 ** 26 };
    execFile(command, args, settings, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${stdout}`));
      else resolve(stdout);
    });
  });
}

export async function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
}

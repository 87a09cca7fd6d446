// Usage: node docs/.vitepress/build.js FOLDER. Builds the manual, and puts the built sandbox beside it.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vitepress';

const root = fileURLToPath(new URL('../..', import.meta.url));
const site = resolve(process.argv[2]);
/** VitePress must know its base path. It gets this one, and then each use of it is made relative. */
const marker = '/__site__/';

/** `up` leads from the file's folder to the site's. */
const relocations = {
  '.css': (text, up) => text.replaceAll(marker, up),
  '.html': (text, up) =>
    text
      .replace(`\\"base\\":\\"${marker}`, `\\"base\\":\\""+new URL("${up}",location).pathname+"`)
      .replaceAll(marker, up),
  '.js': (text, up, file) => {
    const base = `new URL("${up}",import.meta.url).pathname`;
    // The search index is one long string, so the marker is inside JSON there.
    return file.includes('localSearchIndex')
      ? text.replace(/export\{(\w+) as default\}/, `export default $1.replaceAll("${marker}",${base})`)
      : text.replaceAll(`"${marker}`, ` ${base}+"`);
  },
};

await build(join(root, 'docs'), { base: marker, outDir: site });
for (const name of readdirSync(site, { recursive: true })) {
  const file = join(site, name);
  const relocate = relocations[extname(file)];
  const up = `${relative(dirname(file), site) || '.'}/`;
  if (relocate) writeFileSync(file, relocate(readFileSync(file, 'utf8'), up, file));
}
cpSync(join(root, 'web/sandbox/logo.svg'), join(site, 'logo.svg'));
cpSync(join(root, 'dist/sandbox'), join(site, 'sandbox'), { recursive: true });
for (const script of ['voxstep-sandbox.js', 'voxstep-formats.js']) {
  cpSync(join(root, 'dist', script), join(site, script));
}

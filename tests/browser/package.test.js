import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import ts from 'typescript';
import { createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serveBuild, serveFolder } from '../support/browser.js';
import { colours, figure, patient, useElementPages } from '../support/element.js';
import { entries, expectPrintedAt, install, pack, page, runInNode } from '../support/package.js';
import { manualPages, root, run, samplesOf, writeFiles } from '../support/samples.js';

const pages = useElementPages();
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'voxstep-')));
const app = join(scratch, 'app');
const tools = join(root, 'tests/package');
const building = 600_000;
const modules = Object.keys(entries).filter((name) => entries[name].types);
let tarball;
/** What the example prints in Node. */
let printed;

const expectExampleAt = (server) => expectPrintedAt(pages, server, printed);

beforeAll(async () => {
  tarball = await pack(scratch);
  printed = await runInNode(await install(tarball, app));
}, building);
afterAll(() => rmSync(scratch, { recursive: true }));

describe('from the tarball', () => {
  test("the README's example and the command run in Node, without three.js", async () => {
    expect(printed.length).toBeGreaterThan(1);
    expect(printed.at(-1)).toBe('finished');
    expect(existsSync(join(app, 'node_modules/three'))).toBe(false);
    const output = await run('npx', ['--no', 'voxstep', 'run', 'ice', '--ticks', '5', '--json'], {
      cwd: app,
    });
    expect(JSON.parse(output).tick).toBe(5);
  });

  test('the element needs nothing else, on a server or in a Vite production build', async () => {
    expect(await run('node', ['--input-type=module', '-e', "import 'voxstep/element'"], { cwd: app })).toBe(
      '',
    );
    await writeFiles(app, {
      'element/index.html': page('') + figure(),
      'element/main.js': "import 'voxstep/element';",
    });
    const server = await serveBuild({ root: join(app, 'element') });
    onTestFinished(server.close);
    const { page: tab, errors } = await pages.visit(server.url);
    await expect
      .poll(async () => (await colours(tab.locator('voxstep-sandbox'))).red, patient)
      .toBeGreaterThan(0.5);
    // An app's own three.js would warn of a second one.
    expect(await tab.evaluate(() => window.__THREE__)).toBeUndefined();
    expect(errors).toEqual([]);
  });

  test("the manual's links lead to files in the package, which also holds the C library", () => {
    const installed = join(app, 'node_modules/voxstep');
    const linked = ['README.md', ...manualPages].flatMap((file) =>
      [...readFileSync(join(installed, file), 'utf8').matchAll(/\]\(([\w.][\w./-]*)[#)]/g)].map(
        ([, target]) => join(dirname(file), target),
      ),
    );
    const library = readdirSync(join(root, 'shared'), { recursive: true }).map((file) =>
      join('shared', file),
    );
    expect(linked).toContain('docs/install.md');
    expect([...linked, ...library].filter((file) => !existsSync(join(installed, file)))).toEqual([]);
  });

  test('publint finds nothing', async () => {
    expect(await run(join(tools, 'node_modules/.bin/publint'), ['run', '--strict', tarball])).toContain(
      'All good',
    );
  });

  test('it runs in a Vite production build, which holds nothing but the core', async () => {
    const bundled = [];
    const watcher = { name: 'watcher', moduleParsed: ({ id }) => void bundled.push(id) };
    await expectExampleAt(
      await serveBuild({ root: app, base: '/game/', plugins: [watcher] }, { base: '/game/' }),
    );
    expect(bundled.filter((id) => id.includes('node_modules'))).toEqual([
      join(app, 'node_modules/voxstep/dist/index.js'),
    ]);
  });

  test("it runs in Vite's dev mode", async () => {
    const server = await (
      await createServer({
        root: app,
        configFile: false,
        logLevel: 'error',
        server: { host: '127.0.0.1', port: 0 },
      })
    ).listen();
    await expectExampleAt({ url: server.resolvedUrls.local[0], close: () => server.close() });
  });

  test('it runs in webpack', async () => {
    const webpack = promisify(createRequire(join(tools, 'package.json'))('webpack'));
    const stats = await webpack({
      mode: 'production',
      context: app,
      entry: './main.js',
      output: { path: join(app, 'webpack') },
      // The wasm is larger than the 250 kB above which webpack gives advice.
      performance: { maxAssetSize: 300_000 },
    });
    expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');
    await writeFiles(app, { 'webpack/index.html': '<!doctype html><script src="main.js"></script>' });
    await expectExampleAt(await serveFolder(join(app, 'webpack'), { base: '/game/' }));
  });

  test('scenes run in Node when esbuild has bundled them, with no wasm file beside them', async () => {
    await writeFiles(app, {
      'bundled/main.js': `import { init } from 'voxstep';
        import { loadScene, parseScene } from 'voxstep/scene';
        await init();
        console.log(loadScene(parseScene('{ "creatures": [{ "type": "cow", "at": [0, 0, 0] }], }')).creatures.length);`,
      'bundled/out/package.json': '{ "type": "module" }',
    });
    const flags = ['--bundle', '--platform=node', '--format=esm', '--outdir=bundled/out'];
    await run(join(tools, 'node_modules/.bin/esbuild'), ['bundled/main.js', ...flags], { cwd: app });
    expect(await runInNode(join(app, 'bundled/out'))).toEqual(['1']);
  });

  test('it runs in a worker', async () => {
    await writeFiles(app, {
      'worker/index.html': page(''),
      'worker/main.js': "new Worker(new URL('../main.js', import.meta.url), { type: 'module' });",
    });
    await expectExampleAt(await serveBuild({ root: join(app, 'worker'), worker: { format: 'es' } }));
  });

  test('it runs with no bundler', async () => {
    const { code } = samplesOf('docs/install.md').find(({ options }) => options.recipe === 'unbundled');
    await writeFiles(app, { 'plain.html': page(code) });
    const server = await serveFolder(app, { base: '/game/' });
    await expectExampleAt({ ...server, url: `${server.url}plain.html` });
  });
});

describe('from the tarball, with three.js beside it', () => {
  beforeAll(() => {
    for (const name of ['three', '@types'])
      symlinkSync(join(root, 'node_modules', name), join(app, 'node_modules', name));
  });

  test('every entry can be imported on a server', async () => {
    const imports = modules.map((name) => `Object.keys(await import('voxstep${name.slice(1)}')).length > 0`);
    const output = await run(
      'node',
      ['--input-type=module', '-e', `console.log(JSON.stringify([${imports}]))`],
      { cwd: app },
    );
    expect(JSON.parse(output)).toEqual(Array(9).fill(true));
  });

  test.each([
    ['nodenext', 'nodenext'],
    ['esnext', 'bundler'],
  ])('its types resolve under module %s, resolution %s', async (module, moduleResolution) => {
    const json = { module, moduleResolution, target: 'es2022', strict: true, noEmit: true, types: [] };
    await writeFiles(app, { 'typed.ts': readFileSync(join(tools, 'typed.ts')) });
    const { options, errors } = ts.convertCompilerOptionsFromJson(json, app);
    const program = ts.createProgram([join(app, 'typed.ts')], options);
    // tsc would also check the types of three.js and of the DOM, which takes several times as long.
    const ours = program.getSourceFiles().filter(({ fileName }) => fileName.startsWith(app));
    const faults = [
      ...errors,
      ...program.getOptionsDiagnostics(),
      ...program.getGlobalDiagnostics(),
      ...program.getSyntacticDiagnostics(),
      ...ours.flatMap((file) => program.getSemanticDiagnostics(file)),
    ];
    expect(ts.formatDiagnostics(faults, ts.createCompilerHost(options))).toBe('');
    expect(ours.length).toBeGreaterThan(modules.length);
  });
});

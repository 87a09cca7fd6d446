// The command as it ships: `make build` builds it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { rock, sponge } from '../../support/voxel-files.js';
import { joinServer, quickYard, sendAction, soon } from './guest.js';

const cli = fileURLToPath(new URL('../../../dist/cli.js', import.meta.url));

function emptyFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), 'voxstep-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, 'yard.json'), JSON.stringify(quickYard));
  return folder;
}

/** Resolves once it serves or has ended. */
async function serve(cwd, args) {
  const child = spawn(process.execPath, [cli, 'serve', '--port', '0', ...args.split(' ')], { cwd });
  onTestFinished(() => child.kill('SIGKILL'));
  const server = { child, output: '', ended: once(child, 'close').then(([code]) => (server.code = code)) };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (server.output += text));
  await soon(() => server.code !== undefined || server.output.includes('Serving')).toBe(true);
  return Object.assign(server, { url: /http:\S+/.exec(server.output)?.[0] });
}

const nameAt = ({ world }, x) => world.blocks[world.getBlock({ x, y: 0, z: 3 })].name;

async function build(url, x, block) {
  const { client } = await joinServer(url);
  sendAction(client, { type: 'setBlock', at: [x, 0, 3], block });
  await soon(() => nameAt(client, x)).toBe(block);
  return client;
}

test('it serves the sandbox on loopback, and its world outlasts a stop and a kill', async () => {
  const folder = emptyFolder();
  const first = await serve(folder, 'yard.json --save world.json');
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(first.url)).text()).toMatch(/voxstep-server[^]*Voxstep sandbox/);
  const builder = await build(first.url, 1, 'ice');
  first.child.kill('SIGINT');
  expect(await first.ended).toBe(0);
  await soon(() => builder.closeReason).toBe('The server has stopped.');

  const second = await serve(folder, 'yard.json --save world.json --save-every 1');
  await build(second.url, 2, 'mud');
  await soon(() => readFileSync(path.join(folder, 'world.json'), 'utf8')).toContain('"mud"');
  second.child.kill('SIGKILL');
  await second.ended;

  // As a kill in the middle of a save would leave it.
  writeFileSync(path.join(folder, 'world.json.saving'), '{"build": [');
  const { client } = await joinServer((await serve(folder, '--save world.json')).url);
  expect([nameAt(client, 1), nameAt(client, 2)]).toEqual(['ice', 'mud']);
});

test('a save that fails is reported, and leaves the last one whole and the game running', async () => {
  const folder = emptyFolder();
  const server = await serve(folder, 'yard.json --save world.json --save-every 1');
  const saved = readFileSync(path.join(folder, 'world.json'), 'utf8');
  await soon(() => mkdirSync(path.join(folder, 'world.json.saving'))).toBeUndefined();
  await build(server.url, 1, 'ice');
  await soon(() => server.output).toContain('cannot save to');
  expect(readFileSync(path.join(folder, 'world.json'), 'utf8')).toBe(saved);
  await build(server.url, 2, 'mud');
  server.child.kill('SIGTERM');
  expect(await server.ended).toBe(1);
});

test('two servers on one file each keep their world', async () => {
  const folder = emptyFolder();
  const servers = [];
  for (const [x, block] of [
    [1, 'ice'],
    [2, 'mud'],
  ]) {
    servers.push(await serve(folder, 'yard.json --save world.json'));
    await build(servers.at(-1).url, x, block);
  }
  for (const { child, ended } of servers) {
    child.kill('SIGINT');
    expect(await ended).toBe(0);
  }
  const saved = ['world.json', 'world-2.json'].map((name) => readFileSync(path.join(folder, name), 'utf8'));
  expect(saved.map((text) => /"(ice|mud)"/.exec(text)[1]).sort()).toEqual(['ice', 'mud']);
  expect(servers.map(({ output }) => output).join()).toMatch(/was changed by another.*world-2\.json/);
});

test('a scene with an import can be the save, and stays private', async () => {
  const folder = emptyFolder();
  const file = path.join(folder, 'world.json');
  writeFileSync(path.join(folder, 'rock.schem'), sponge(rock(2)));
  writeFileSync(file, JSON.stringify({ build: [{ import: 'rock.schem' }] }), { mode: 0o600 });
  expect((await serve(folder, '--save world.json')).output).toContain('Serving');
  expect(readFileSync(file, 'utf8')).toContain('"grid"');
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('what keeps it from starting is named, and no file is touched', async () => {
  const folder = emptyFolder();
  writeFileSync(path.join(folder, 'notes.txt'), 'my notes');
  const { port } = new URL((await serve(folder, 'yard.json')).url);
  const failures = [
    [`yard.json --port ${port}`, 1, 'the port is in use'],
    ['yard.json --save notes.txt', 1, 'is no saved world'],
    ['yard.json --save nowhere/world.json', 1, 'cannot save to'],
    ['--origin play.example', 2, '--origin takes an address'],
  ];
  for (const [args, code, text] of failures)
    expect(await serve(folder, args)).toMatchObject({ code, output: expect.stringContaining(text) });
  expect(readFileSync(path.join(folder, 'notes.txt'), 'utf8')).toBe('my notes');
});

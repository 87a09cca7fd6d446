import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { delayLine } from '../../support/dev-server.js';
import { folderWith, serve } from '../../support/serve-command.js';
import { rock, sponge } from '../../support/voxel-files.js';
import { joinServer, quickYard, sendAction, soon } from './guest.js';

const emptyFolder = () => folderWith(quickYard);

const textOf = (folder, name) => readFileSync(path.join(folder, name), 'utf8');
const worldsIn = (folder) => readdirSync(folder).filter((name) => /world.*\.json$/.test(name));

async function stop({ child, ended }) {
  child.kill('SIGINT');
  expect(await ended).toBe(0);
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
  await stop(first);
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
  expect(worldsIn(folder)).toEqual(['world.json']);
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

test('every player hears when saving fails, a newcomer too, and when it works again', async () => {
  const folder = emptyFolder();
  const { url } = await serve(folder, 'yard.json --save world.json --save-every 1');
  const heard = ({ notes }) => notes.flatMap(({ savingFails }) => savingFails ?? []);
  const bystander = await joinServer(url);
  mkdirSync(path.join(folder, 'world.json.saving'));
  await build(url, 1, 'ice');
  await soon(() => heard(bystander)).toEqual([true]);
  const newcomer = await joinServer(url);
  rmSync(path.join(folder, 'world.json.saving'), { recursive: true });
  for (const guest of [bystander, newcomer]) await soon(() => heard(guest)).toEqual([true, false]);
  expect(readFileSync(path.join(folder, 'world.json'), 'utf8')).toContain('"ice"');
});

test('when nobody reads its output any more, it saves and ends', async () => {
  const folder = emptyFolder();
  const { url, child, ended } = await serve(folder, 'yard.json --save world.json --stats 1');
  await build(url, 1, 'ice');
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  expect(await ended).toBe(0);
  expect(readFileSync(path.join(folder, 'world.json'), 'utf8')).toContain('"ice"');
});

test('a save folder that was removed is made again, and creatures that came and went are saved so', async () => {
  const folder = folderWith({ ...quickYard, creatures: [{ type: 'cow', at: [3, 0, 0], behaviour: 'idle' }] });
  const [saves, file] = ['saves', 'saves/world.json'].map((name) => path.join(folder, name));
  mkdirSync(saves);
  const { url } = await serve(folder, 'yard.json --save saves/world.json --save-every 1');
  rmSync(saves, { recursive: true, maxRetries: 5 });
  await soon(() => existsSync(file)).toBe(true);
  const { client } = await joinServer(url);
  sendAction(client, { type: 'spawn', creature: { type: 'pig', at: [-3, 0, 0] } });
  sendAction(client, { type: 'remove', id: 1 });
  await soon(() => JSON.parse(readFileSync(file, 'utf8')).creatures.map(({ type }) => type)).toEqual(['pig']);
});

test('of servers that start together on one file, under any of its names, one runs', async () => {
  const folder = emptyFolder();
  symlinkSync(folder, path.join(folder, 'link'));
  const names = ['world.json', 'world.json', 'link/world.json'];
  const servers = await Promise.all(names.map((name) => serve(folder, `yard.json --save ${name}`)));
  expect(servers.filter(({ url }) => url)).toHaveLength(1);
  for (const refused of servers.filter(({ url }) => !url))
    expect(refused).toMatchObject({ code: 1, output: expect.stringContaining('another server is saving') });
});

test('a scene written by hand, and what an editor writes later, are kept beside the save', async () => {
  const folder = emptyFolder();
  const versions = ['mine', 'edited'].map((comment) => `// ${comment}\n${JSON.stringify(quickYard)}`);
  writeFileSync(path.join(folder, 'world.json'), versions[0]);
  const server = await serve(folder, '--save world.json');
  writeFileSync(path.join(folder, 'world.json'), versions[1]);
  await build(server.url, 1, 'ice');
  await stop(server);
  expect([1, 2].map((number) => textOf(folder, `world.backup-${number}.json`))).toEqual(versions);
  expect(server.output).toMatch(/kept as .*world\.backup-1\.json[^]*kept as .*world\.backup-2\.json/);
  expect(textOf(folder, 'world.json')).toContain('"ice"');
});

test('without --save, what was built goes into a new file at the stop', async () => {
  const folder = emptyFolder();
  await stop(await serve(folder, 'yard.json'));
  expect(worldsIn(folder)).toEqual([]);

  writeFileSync(path.join(folder, 'unsaved-world-1.json'), 'earlier');
  const server = await serve(folder, 'yard.json');
  await build(server.url, 1, 'ice');
  await stop(server);
  const { client } = await joinServer((await serve(folder, /--save .*/.exec(server.output)[0])).url);
  expect([nameAt(client, 1), textOf(folder, 'unsaved-world-1.json')]).toEqual(['ice', 'earlier']);
  expect(worldsIn(folder)).toEqual(['unsaved-world-1.json', 'unsaved-world-2.json']);
});

test('if its folder cannot take that file, a temporary one does', async () => {
  const folder = path.join(emptyFolder(), 'gone');
  mkdirSync(folder);
  const server = await serve(folder, '../yard.json');
  await build(server.url, 1, 'ice');
  rmSync(folder, { recursive: true });
  await stop(server);
  const [, file] = /--save (.*)/.exec(server.output);
  onTestFinished(() => rmSync(path.dirname(file), { recursive: true }));
  expect(readFileSync(file, 'utf8')).toContain('"ice"');
});

test('edits are saved as soon as their player leaves', async () => {
  const folder = emptyFolder();
  const { url } = await serve(folder, 'yard.json --save world.json --save-every 9999');
  (await build(url, 1, 'ice')).close();
  await soon(() => textOf(folder, 'world.json')).toContain('"ice"');
});

test('at a stop, a distant player who is still building hears exactly which edits were saved', async () => {
  const folder = emptyFolder();
  const server = await serve(folder, 'yard.json --save world.json');
  const line = await delayLine(server.url, 100);
  const { client, notes } = await joinServer(line.url);
  let cell = 0;
  const place = () =>
    sendAction(client, { type: 'setBlock', at: [cell % 9, 0, 2 + Math.floor(cell++ / 9)], block: 'ice' });
  const building = setInterval(() => client.closed || place(), 60);
  onTestFinished(() => [clearInterval(building), line.close()]);
  const heard = () => notes.findLast(({ progress }) => progress)?.progress ?? {};
  await soon(() => heard().edits).toBeGreaterThan(2);
  await stop(server);
  await soon(() => client.closeReason).toBe('The server has stopped.');
  const { length } = textOf(folder, 'world.json').match(/"ice"/g);
  expect(heard()).toMatchObject({ edits: length, saved: length });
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
  writeFileSync(path.join(folder, 'odd.json'), JSON.stringify({ blocks: { 'a\u009b2J': { liquid: 1 } } }));
  const { port } = new URL((await serve(folder, 'yard.json')).url);
  const failures = [
    [`yard.json --port ${port}`, 1, 'the port is in use'],
    ['yard.json --save notes.txt', 1, 'is no saved world'],
    ['yard.json --save nowhere/world.json', 1, 'cannot save to'],
    ['odd.json', 1, 'a\\u009b2J'],
    ['--allow fly', 2, '--allow takes mayFly or noClip'],
    ['--origin play.example', 2, '--origin takes an address'],
  ];
  for (const [args, code, text] of failures)
    expect(await serve(folder, args)).toMatchObject({ code, output: expect.stringContaining(text) });
  expect(readFileSync(path.join(folder, 'notes.txt'), 'utf8')).toBe('my notes');
});

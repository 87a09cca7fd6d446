import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { builtInScenes } from 'voxstep/scene';
import { expect, test } from 'vitest';
import { readLink, writeLink } from '../../web/stage/link.js';

const linkTo = (content) => `#v=2&data=${deflateRawSync(content).toString('base64url')}`;

test('a link gives back its scene and view, whatever text it holds', () => {
  const content = { title: 'Ünï & #100% <b>🐄</b>', signs: [{ at: [0, 0, 0], text: 'a+b=c/d' }] };
  const fragment = writeLink({ content, view: 'first' });
  expect(fragment).toMatch(/^[\w=&-]+$/);
  expect(readLink(`#${fragment}`)).toEqual({ content, view: 'first' });
});

test('a link gives back where its sender looked, and ignores a look that makes no sense', () => {
  const look = { yaw: 312.25, pitch: -40 };
  expect(readLink(writeLink({ content: 'pen', look })).look).toEqual(look);
  for (const bad of ['', '10', '10_91', 'a_b', '1e999_0'])
    expect(readLink(`scene=pen&look=${bad}`).look).toBeUndefined();
});

test('a link can be made with any deflate, as the manual says', () => {
  expect(readLink(linkTo('{"title": "By hand"}')).content).toEqual({ title: 'By hand' });
});

test('a built-in scene goes by its name', () => {
  expect(writeLink({ content: 'pen' })).toBe('scene=pen');
  expect(readLink('#scene=%20Pen').content).toBe(builtInScenes.pen);
});

test.each(['', '#', '#a-heading', '#view=first'])('"%s" opens nothing', (fragment) => {
  expect(readLink(fragment)).toBeUndefined();
});

test.each([
  ['#scene=constructor', 'no scene named "constructor"'],
  ['#v=3&data=AAAA', 'version 3'],
  ['#v=1&data=***', 'damaged'],
  ['#data=AAAA', 'damaged'],
])('%s is refused with the cause', (fragment, cause) => {
  expect(() => readLink(fragment)).toThrow(cause);
});

test('a link that is cut anywhere is refused', () => {
  const fragment = writeLink({ content: builtInScenes.ice });
  for (let length = 1; length < fragment.length - 2; length += 7) {
    expect(() => readLink(fragment.slice(0, length))).toThrow('cut short');
  }
});

test('a link that unpacks to too much is refused', () => {
  expect(() => readLink(linkTo(Buffer.alloc(70 * 2 ** 20, ' ')))).toThrow('more than 64 MiB');
});

test('a link that 0.1.0 made in its playground keeps that playground', () => {
  const link = readFileSync(new URL('../fixtures/sandbox/playground-link-v1.txt', import.meta.url), 'utf8');
  const { scene } = readLink(link.trim()).content;
  expect([scene.title, scene.platforms]).toEqual(['Playground', undefined]);
});

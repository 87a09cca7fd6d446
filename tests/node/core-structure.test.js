// The shape of the C sources. A module is x.h together with x.c.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { expect, test } from 'vitest';

const shared = new URL('../../shared/', import.meta.url);
const read = (path) => readFileSync(new URL(path, shared), 'utf8');
const sources = Object.fromEntries(
  readdirSync(new URL('src', shared), { recursive: true })
    .filter((file) => /\.[ch]$/.test(file))
    .map((file) => [file, read(`src/${file}`)]),
);

const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, capture]) => capture);
const moduleOf = (file) => file.slice(0, -2);
const includesOf = (file, text) =>
  captures(text, /^#include "(.+)"/gm).map((path) => join(dirname(file), path));

/** Each may include only those before it. */
const layers = ['base', 'blocks', 'collide', 'move', 'bodies', 'paths', 'store', 'world'];
const upwardIncludes = (files) =>
  Object.entries(files).flatMap(([file, text]) =>
    includesOf(file, text).filter((other) => layers.indexOf(dirname(other)) > layers.indexOf(dirname(file))),
  );

/** One circle of modules that include each other, or nothing. */
function findCircle(files) {
  const cleared = new Set();
  function search(module, path) {
    if (path.includes(module)) return [...path.slice(path.indexOf(module)), module];
    if (cleared.has(module)) return undefined;
    const text = `${files[`${module}.h`] ?? ''}\n${files[`${module}.c`] ?? ''}`;
    for (const included of includesOf(module, text).map(moduleOf)) {
      const circle = included !== module && search(included, [...path, module]);
      if (circle) return circle;
    }
    cleared.add(module);
  }
  return Object.keys(files)
    .map((file) => search(moduleOf(file), []))
    .find(Boolean);
}

const DECLARATION = /^(?!typedef)\w[\w *]*?\b(vxsi?_\w+)\([^;{]*;/gm;
const DEFINITION = /^\w[\w *]*?\b(vxsi?_\w+)\([^;{]*\{/gm;

/** What headers declare although their own source does not define it. */
function strayDeclarations(files) {
  return Object.keys(files)
    .filter((file) => file.endsWith('.h'))
    .flatMap((header) => {
      const defined = captures(files[`${moduleOf(header)}.c`] ?? '', DEFINITION);
      return captures(files[header], DECLARATION).filter((name) => !defined.includes(name));
    });
}

function callsWithoutComment(header) {
  return [...header.matchAll(DECLARATION)]
    .filter(({ index }) => !/(?<!---- )\*\/\n$/.test(header.slice(0, index)))
    .map(([, name]) => name);
}

test('modules include each other in no circle', () => {
  expect(findCircle(sources)).toBeUndefined();
  const tangled = { ...sources, 'base/sort.c': `#include "../bodies/events.h"\n${sources['base/sort.c']}` };
  expect(findCircle(tangled)).toContain('base/sort');
});

test('a folder includes only the layers below it', () => {
  expect(new Set(Object.keys(sources).map(dirname))).toEqual(new Set(layers));
  expect(upwardIncludes(sources)).toEqual([]);
  expect(upwardIncludes({ 'move/move.c': '#include "../bodies/state.h"' })).toEqual(['bodies/state.h']);
});

test("a header declares only its own source's functions", () => {
  expect(strayDeclarations(sources)).toEqual([]);
  const { 'base/sort.c': moved, ...rest } = sources;
  expect(strayDeclarations({ ...rest, 'other.c': moved })).toContain('vxsi_sort');
});

test('every call in voxstep.h has a comment', () => {
  const header = read('include/voxstep.h');
  expect(callsWithoutComment(header)).toEqual([]);
  const bare = header.replace(/^\/\*.*\*\/\n(?=void vxs_world_dispose)/m, '');
  expect(callsWithoutComment(bare)).toEqual(['vxs_world_dispose']);
});

// The shape of the C sources. A module is x.h together with x.c. Prints each fault, and fails if there is one.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';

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

const faults = {
  'Modules include each other in a circle': findCircle(sources) ?? [],
  'Folders that are no layer': [...new Set(Object.keys(sources).map(dirname))].filter(
    (folder) => !layers.includes(folder),
  ),
  'Included from a lower layer': upwardIncludes(sources),
  "Declared in another source's header": strayDeclarations(sources),
  'Calls in voxstep.h without a comment': callsWithoutComment(read('include/voxstep.h')),
};
for (const [fault, names] of Object.entries(faults).filter(([, names]) => names.length)) {
  console.error(`${fault}: ${names.join(', ')}`);
  process.exitCode = 1;
}

// The form of the README and the manual. Prints each fault, and fails if there is one.
import { execFileSync } from 'node:child_process';
import { manualPages, read } from '../support/samples.js';

/** A longer cell cannot be read on a phone. */
const longestCell = 80;

/** A manual that outgrows these is no longer read. Words are counted as by `wc -w`. */
const [mostPages, mostWords] = [37, 52_000];

/** What a reader sees of a row's cells: no link targets, and no marks of emphasis or code. */
const cellsOf = (row) => row.split(/(?<!\\)\|/).map((cell) => cell.replace(/\]\([^)]*\)|[[`*]/g, '').trim());

function* tableFaults(page) {
  for (const table of read(page).match(/^(\|.*\n)+/gm) ?? []) {
    const [head, , ...body] = table.trim().split('\n').map(cellsOf);
    for (const cells of [head, ...body]) {
      if (cells.length !== head.length)
        yield `${page}: the row "${cells[1]}" does not match its table's head`;
      for (const text of cells)
        if (text.length > longestCell) yield `${page}: a cell has over ${longestCell} characters: "${text}"`;
    }
  }
}

function* lengthFaults() {
  const words = manualPages.flatMap((page) => read(page).match(/\S+/g)).length;
  if (manualPages.length > mostPages)
    yield `The manual has ${manualPages.length} pages, and may have ${mostPages}`;
  if (words > mostWords) yield `The manual has ${words} words, and may have ${mostWords}`;
}

function* faults() {
  yield* lengthFaults();
  for (const page of ['README.md', ...manualPages]) yield* tableFaults(page);

  const readme = read('README.md');
  for (const page of manualPages)
    if (page !== 'docs/index.md' && !readme.includes(`](${page}`))
      yield `README.md: no link leads to ${page}`;

  const offsets = execFileSync(process.execPath, ['wasm/abi/layout-text.js'], { encoding: 'utf8' });
  if (!offsets.includes('vxs_vec3') || !manualPages.some((page) => read(page).includes(offsets)))
    yield 'No page gives the offsets of the C structures as `node wasm/abi/layout-text.js` prints them';
}

for (const fault of faults()) {
  console.error(fault);
  process.exitCode = 1;
}

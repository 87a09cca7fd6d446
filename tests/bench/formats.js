// Time and memory of importing, by format and number of cells. After `make package`: node tests/bench/formats.js
// Each file is read in a process of its own. Memory is the most that its resident size grew.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { buffer } from 'node:stream/consumers';
import { importBuild, readStructure } from '../../dist/formats.js';
import { init } from '../../dist/index.js';
import { loadScene } from '../../dist/scene.js';
import * as write from '../support/voxel-files.js';

function voxOf({ size, at }) {
  const [side] = size;
  const voxels = new Uint8Array(4 * side ** 3);
  for (let z = 0, i = 0; z < side; z++) {
    for (let y = 0; y < side; y++)
      for (let x = 0; x < side; x++, i += 4) voxels.set([x, y, z, 1 + at(x, z, y)], i);
  }
  return write.vox.file([write.vox.model(size, voxels)]);
}

const numbered = ['1:0', '3:0', '13:0', '1:5', '16:0'];
const writers = {
  schem: (build) => write.gzip(write.sponge(build, 3)),
  litematic: (build) => write.gzip(write.litematic(write.region(build))),
  schematic: (build) => write.gzip(write.nbt(write.schematicFields({ ...build, palette: numbered }))),
  vox: voxOf,
  nbt: (build) => write.gzip(write.nbt(write.structureFields(build))),
};

/** A thousand blocks in a box 20 million wide and 250 tall. */
function sparse() {
  const blocks = Array.from({ length: 1000 }, (_, i) => ({
    state: 0,
    pos: [20_000 * i, i >> 2, 20_000 * ((i * 7) % 1000)],
  }));
  return write.gzip(write.nbt({ size: [2e7, 250, 2e7], palette: [{ Name: 'minecraft:stone' }], blocks }));
}

async function timed(job) {
  const start = performance.now();
  const result = await job();
  return [Math.round(performance.now() - start), result];
}

async function measure(job) {
  const [bytes] = await Promise.all([buffer(process.stdin), init()]);
  const before = process.memoryUsage.rss();
  let peak = before;
  const onProgress = () => (peak = Math.max(peak, process.memoryUsage.rss()));
  const [ms, result] = await timed(() =>
    (job === 'read' ? readStructure : importBuild)(bytes, { onProgress }),
  );
  if (job === 'read')
    return { cells: result.cellCount, 'read, ms': ms, 'read, MB': Math.round((peak - before) / 1e6) };
  const [loading, { world }] = await timed(() => loadScene(result.scene));
  return { 'import, ms': ms, 'loadScene, ms': loading, 'world, MB': Math.round(world.memoryUsed / 1e6) };
}

function row(format, input) {
  const run = (job) =>
    JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), job], { input }));
  return { format, 'file, kB': Math.round(input.length / 1e3), ...run('read'), ...run('import') };
}

if (process.argv[2]) console.log(JSON.stringify(await measure(process.argv[2])));
else {
  const rows = Object.entries(writers).flatMap(([format, writer]) =>
    (format === 'nbt' ? [48, 100] : [100, 160, 256]).map((side) => row(format, writer(write.rock(side)))),
  );
  console.table([...rows, row('nbt, sparse', sparse())]);
}

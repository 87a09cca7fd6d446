// `make bench`. The method is described in docs/performance.md.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { gzipSync } from 'node:zlib';
import { timeMeshing } from '../../build/bench/meshing.js';
import { voxelPhysicsEngine } from '../../build/bench/voxel-physics-engine.js';
import * as voxstep from '../../dist/index.js';
import * as scalar from '../../dist/index.js?scalar';
import { pile, scattered, walkers } from './crowds.js';
import { inTurns, nanoseconds, runCrowd } from './measure.js';
import { prismarinePhysics } from './peers/prismarine-physics.js';
import { rapier } from './peers/rapier.js';
import { directions, hills, places, TURN_TICKS } from './workload.js';

const COUNT = 10_000;
const RAPIER_COUNT = 1000;
const ground = hills(256);

const running = (crowd, ticks) => () => runCrowd(crowd, ticks);

/** The C library repeats each round of a wasm crowd from its save, and must end with the same hash. */
function native(crowd) {
  return () => {
    writeFileSync('build/bench/crowd.bin', crowd.world.save());
    const printed = execFileSync('build/bench/native', ['build/bench/crowd.bin', `${TURN_TICKS}`], {
      encoding: 'utf8',
    });
    const [time, hash] = printed.trim().split(' ');
    const { speed } = runCrowd(crowd);
    if (hash !== crowd.world.hash()) throw new Error('The native crowd went another way than the wasm one');
    return { time: time / TURN_TICKS / crowd.count, speed };
  };
}

/** A fresh pile each round, timed over its first ticks. */
function dropping(count, ticks) {
  const crowd = pile(voxstep, count);
  const start = crowd.world.snapshot();
  return () => {
    crowd.world.restore(start);
    return runCrowd(crowd, ticks);
  };
}

function rollingBack({ world, count }) {
  const buffer = world.snapshot();
  const rollBack = () => {
    for (let i = 0; i < 20; i++) world.restore(world.snapshot(buffer));
  };
  return () => ({ time: nanoseconds(rollBack) / 20 / count });
}

function casting({ world }) {
  const eyes = places(ground, 2000);
  const ways = directions.map(({ x, z }) => ({ x, y: -0.2, z }));
  const cast = () => eyes.forEach((eye, i) => world.raycast(eye, ways[i % ways.length], 64));
  return () => ({ time: nanoseconds(cast) / eyes.length });
}

function bytesEach(count, add) {
  const world = new voxstep.World();
  let worst = 0;
  const empty = world.memoryUsed;
  for (let i = 1; i <= count; i++) {
    add(world, i);
    if (i >= 1000) worst = Math.max(worst, (world.memoryUsed - empty) / i);
  }
  world.dispose();
  return worst;
}

function pileReport(ticks) {
  const { world } = pile(voxstep, COUNT);
  world.step(ticks);
  const radii = world.bodies
    .map(({ position: { x, z } }) => Math.hypot(x - 0.5, z - 0.5))
    .sort((a, b) => a - b);
  return `after ${ticks} ticks half of the pile is beyond ${radii[COUNT / 2].toFixed(1)} m`;
}

await voxstep.init();
await scalar.init(new URL('../../dist/voxstep-scalar.wasm', import.meta.url));
const plain = walkers(voxstep);

const OURS = 'Voxstep, wasm with SIMD';
const PEER = 'voxel-physics-engine';
const engines = {
  [OURS]: running(plain),
  'Voxstep, wasm without SIMD': running(walkers(scalar)),
  'Voxstep, native': native(walkers(voxstep)),
  [PEER]: running(voxelPhysicsEngine(ground, COUNT)),
  'prismarine-physics': running(prismarinePhysics(ground, COUNT)),
  [`Rapier (${RAPIER_COUNT} walkers)`]: running(await rapier(ground, RAPIER_COUNT)),
};
const variations = {
  'a third slabs, stairs, fences, ice, water': running(walkers(voxstep, { cluttered: true })),
  '100,000 walkers': running(walkers(voxstep, { count: 100_000 })),
  'with one 16 m body': running(walkers(voxstep, { giant: true })),
  'over the whole world, on 256 islands': running(scattered(voxstep, 256)),
  'over the whole world, each on its own': running(scattered(voxstep, COUNT)),
  'at rest, but for 100': running(walkers(voxstep, { walking: 100 })),
  'all keeping to edges': running(walkers(voxstep, { keepsToEdges: true })),
  'all 1.4 m wide': running(walkers(voxstep, { width: 1.4 })),
  'snapshot and restore': rollingBack(plain),
};
const results = inTurns({
  ...engines,
  ...variations,
  'pile of 1,000, first second': dropping(1000, 20),
  'pile of 10,000, first second': dropping(COUNT, 20),
  'pile of 1,000, first 5 s': dropping(1000, 100),
  'pile of 10,000, first 5 s': dropping(COUNT, 100),
  'one raycast of up to 64 m': casting(plain),
});
results['meshing one chunk'] = { time: 1000 * (await timeMeshing()).microsecondsPerChunk };

function comparison(name) {
  const ratio = (a, b) => (results[a].time / results[b].time).toFixed(2);
  if (name in engines) return `${ratio(PEER, name)} × as fast as ${PEER}`;
  if (name in variations) return `${ratio(name, OURS)} × the plain crowd's cost`;
  return name.startsWith('pile of 10,000')
    ? `${ratio(name, name.replace('10,', '1,'))} × the small pile's cost`
    : '';
}

const row = (work, time, speed, note) =>
  `| ${work.padEnd(42)} | ${time.padStart(8)} | ${speed.padStart(10)} | ${note.padEnd(40)} |`;
console.log(
  `${cpus()[0].model}, Node ${process.version}. Medians; a crowd's time is for one body and tick.\n`,
);
console.log(row('work', 'ns', 'walked m/s', 'ratio'));
console.log(row('-'.repeat(42), '-------:', '---------:', '-'.repeat(40)));
Object.entries(results).forEach(([name, { time, speed }]) => {
  console.log(row(name, time.toFixed(0), speed?.toFixed(2) ?? '', comparison(name)));
});

const body = { position: { x: 0, y: 0, z: 0 }, width: 1, height: 1 };
const air = new Uint16Array(4096);
const gzipped = (file) => gzipSync(readFileSync(`dist/${file}`), { level: 9 }).length;
console.log(`
Pile: ${pileReport(100)}; ${pileReport(600)}.
Memory, at worst from 1,000 to 100,000: ${bytesEach(100_000, (world) => world.addCreature(body)).toFixed(0)} bytes a body, \
${bytesEach(100_000, (world, x) => world.setChunk({ x, y: 0, z: 0 }, air)).toFixed(0)} a chunk of one block.
Download, gzipped: ${gzipped('voxstep.wasm')} bytes of wasm and ${gzipped('index.js')} of binding.`);

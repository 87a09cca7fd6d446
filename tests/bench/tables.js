// What `make bench` prints. A contestant is a function that sets it up and gives its turn. A row names the contestants that
// it `needs`, and makes its `cells` from their results.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { timeMeshing } from '../../build/bench/meshing.js';
import { voxelPhysicsEngine } from '../../build/bench/voxel-physics-engine.js';
import * as voxstep from '../../dist/index.js';
import * as scalar from '../../dist/index.js?scalar';
import { gameMix, onFloors, scattered, sleepers, walkers } from './crowds.js';
import {
  asking,
  atWorstEdges,
  bytesEach,
  casting,
  dropping,
  pileRadius,
  questions,
  resting,
  rollingBack,
  spawning,
  usingAdditions,
} from './jobs.js';
import { runCrowd } from './measure.js';
import { natively } from './native.js';
import { crowdedServer, online } from './network.js';
import { jolt } from './peers/jolt.js';
import { prismarinePhysics } from './peers/prismarine-physics.js';
import { rapier } from './peers/rapier.js';
import { hills, kinds } from './workload.js';

await voxstep.init();
await scalar.init(new URL('../../dist/voxstep-scalar.wasm', import.meta.url));

const COUNT = 10_000;
const ground = hills(256);

const running = (create) => async () => {
  const crowd = await create();
  return () => runCrowd(crowd);
};
const ours = (options) => running(() => walkers(voxstep, options));

/** Every turn starts anew from tick 40, before fast walkers have piled up in the valleys. */
function early(crowd) {
  for (let tick = 0; tick < 40; tick++) crowd.tick();
  const start = crowd.world.snapshot();
  return () => {
    crowd.world.restore(start);
    return runCrowd(crowd);
  };
}

const plain = ours();
const mix = running(() => gameMix(voxstep));
const nativePlain = () => natively(walkers(voxstep));
const nativeMix = () => natively(gameMix(voxstep));
const peer = running(() => voxelPhysicsEngine(ground, COUNT));
const peerMix = running(() => voxelPhysicsEngine(ground, COUNT, kinds.mix));

const figure = (value, digits = 0) =>
  value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
const ratio = (a, b) => figure(a.time / b.time, a.time < b.time * 3 ? 2 : 1);
const walked = ({ speed }) => `${figure(speed, 2)} m/s walked`;

const engine = (name, contestant) => ({
  name,
  needs: [contestant, peer],
  cells: (own, other) => [figure(own.time), ratio(other, own), figure(own.speed, 2)],
});

const faster = (name, contestant, against, target) => ({
  name,
  needs: [contestant, against],
  cells: (own, other) => [figure(own.time), ratio(other, own), `${target}`, figure(own.speed, 2)],
});

const cost = (name, contestant, against = plain) => ({
  name,
  needs: [contestant, against],
  cells: (own, other) => [ratio(own, other)],
});

const job = (name, contestant, [baseline, against], target, shown) => ({
  name,
  needs: [contestant, against],
  cells: (own, other) => [baseline, ratio(own, other), `${target}`, shown(own)],
});

const question = (name, ask) =>
  job(
    `${name}, for 200 of 10,000`,
    () => asking(voxstep, ask),
    ['the tick', plain],
    3,
    ({ found }) => `${figure(found)} found another`,
  );

const floors = (count, density) =>
  job(
    `${count} floors, ${density} to a square metre`,
    running(() => onFloors(voxstep, count, density)),
    ['one floor', running(() => onFloors(voxstep, 1, density))],
    2,
    walked,
  );

const piles = (name, ticks) =>
  cost(
    name,
    () => dropping(voxstep, COUNT, ticks),
    () => dropping(voxstep, 1000, ticks),
  );

const fact = (name, cell) => ({ name, needs: [], cells: async () => [await cell()] });

const gzipped = (file) => gzipSync(readFileSync(`dist/${file}`), { level: 9 }).length;
const body = { position: { x: 0, y: 0, z: 0 }, width: 1, height: 1 };
const air = new Uint16Array(4096);

export const tables = [
  {
    title: 'Beside other engines',
    columns: ['engine', 'ns per body and tick', 'times as fast as voxel-physics-engine', 'walked, m/s'],
    rows: [
      engine('Voxstep, wasm with SIMD', plain),
      engine(
        'Voxstep, wasm without SIMD',
        running(() => walkers(scalar)),
      ),
      engine('Voxstep, native', nativePlain),
      engine('voxel-physics-engine', peer),
      engine(
        'prismarine-physics',
        running(() => prismarinePhysics(ground, COUNT)),
      ),
      engine(
        "Jolt's `CharacterVirtual`, 1,000 walkers",
        running(() => jolt(ground, 1000)),
      ),
      engine(
        "Rapier's character controller, 1,000 walkers",
        running(() => rapier(ground, 1000)),
      ),
    ],
  },
  {
    title: 'The crowds that games have',
    columns: [
      'crowd',
      'ns per body and tick',
      'times as fast as voxel-physics-engine',
      'target',
      'walked, m/s',
    ],
    rows: [
      faster('walkers', plain, peer, 10),
      faster('players', ours({ of: kinds.players }), peer, 5),
      faster('all keeping to edges', ours({ of: kinds.careful }), peer, 5),
      faster('all 1.4 m wide', ours({ of: kinds.wide }), peer, 5),
      faster('walkers at 20 m/s', ours({ of: kinds.fast }), peer, 5),
      faster('the same, before they pile up', () => early(walkers(voxstep, { of: kinds.fast })), peer, ''),
      faster('walkers, with 20 edits a tick', ours({ edits: 20 }), peer, 5),
      faster("a game's mix", mix, peer, 6),
      faster('the mix, against the same sizes and speeds', mix, peerMix, ''),
    ],
  },
  {
    title: 'Native against wasm',
    columns: ['crowd', 'ns per body and tick', 'times as fast as wasm with SIMD', 'target', 'walked, m/s'],
    rows: [faster('walkers', nativePlain, plain, 1.5), faster("a game's mix", nativeMix, mix, 1.5)],
  },
  {
    title: 'Costs that must follow the job',
    columns: ['work', 'compared with', 'cost', 'target', 'what happened'],
    rows: [
      job(
        'three far edits among 30,000 sleepers',
        () => resting(sleepers(voxstep, { edited: true })),
        ['the quiet tick', () => resting(sleepers(voxstep))],
        2,
        ({ moving }) => `${figure(moving)} still moved`,
      ),
      question('`raycastBodies` of 5 m', questions.ray),
      question('`bodiesNear` within 5 m', questions.near),
      question('`push`', questions.push),
      job(
        'a spawn and `world.bodies`, among 20,000',
        () => spawning(voxstep, 20_000),
        ['the tick', ours({ count: 20_000 })],
        2,
        ({ found }) => `${figure(found)} listed`,
      ),
      floors(80, 0.15),
      floors(60, 1),
      job(
        'the mix with every addition',
        () => usingAdditions(voxstep),
        ['the mix', mix],
        2,
        ({ events, arrows, platforms }) =>
          `${figure(events)} events, ${figure(arrows)} arrows, ${figure(platforms)} platforms`,
      ),
      {
        name: 'the worst case of keeping to edges',
        needs: [() => atWorstEdges(voxstep)],
        cells: ({ time, standing }) => [
          '',
          `${figure(time / 1e6, 1)} ms`,
          '100 ms',
          `${figure(standing)} stayed up`,
        ],
      },
    ],
  },
  {
    title: 'Other crowds',
    columns: ['crowd', 'cost'],
    rows: [
      cost('the same walkers again, as a control', ours()),
      cost('100,000 walkers at the same density', ours({ count: 100_000 })),
      cost('with one 16 m body among them', ours({ giant: true })),
      cost(
        'over the whole world, on 256 islands',
        running(() => scattered(voxstep, 256)),
      ),
      cost(
        'over the whole world, each on its own island',
        running(() => scattered(voxstep, COUNT)),
      ),
      cost('at rest, but for 100', ours({ walking: 100 })),
      cost('a snapshot and a restore, with a reused buffer', () => rollingBack(voxstep)),
    ],
  },
  {
    title: 'Piles',
    columns: ['a pile of 10,000', 'figure'],
    rows: [
      piles('cost of a body against a pile of 1,000, in the first second', 20),
      piles('cost of a body against a pile of 1,000, in the first 5 s', 100),
      ...[5, 30].map((seconds) =>
        fact(
          `median distance from the middle after ${seconds} s`,
          () => `${figure(pileRadius(voxstep, 20 * seconds), 1)} m`,
        ),
      ),
    ],
  },
  {
    title: 'Size and single calls',
    columns: ['what', 'figure'],
    rows: [
      fact(
        'download of `voxstep`, wasm and binding, gzipped',
        () => `${figure((gzipped('voxstep.wasm') + gzipped('index.js')) / 1000, 1)} kB`,
      ),
      fact(
        'memory for a body, at worst from 1,000 to 100,000',
        () => `${figure(bytesEach(voxstep, (world) => world.addCreature(body)))} bytes`,
      ),
      fact(
        'memory for a chunk of one block, likewise',
        () => `${figure(bytesEach(voxstep, (world, x) => world.setChunk({ x, y: 0, z: 0 }, air)))} bytes`,
      ),
      {
        name: 'a raycast of up to 64 m over the hills',
        needs: [() => casting(voxstep)],
        cells: ({ time }) => [`${figure(time / 1000, 1)} µs`],
      },
      fact(
        'meshing a surface chunk, with reading it and its shadows',
        async () => `${figure((await timeMeshing()).microsecondsPerChunk / 1000, 1)} ms`,
      ),
    ],
  },
  online,
  crowdedServer,
];

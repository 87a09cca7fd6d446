// What `make bench` prints. A contestant is a function that sets it up and gives its turn. A row names the contestants that
// it `needs`, and makes its `cells` from their results.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { timeMeshing } from '../../build/bench/meshing.js';
import { voxelPhysicsEngine } from '../../build/bench/voxel-physics-engine.js';
import * as voxstep from '../../dist/index.js';
import * as scalar from '../../dist/index.js?scalar';
import * as formats from '../../dist/formats.js';
import * as scene from '../../dist/scene.js';
import { gameMix, onFloors, scattered, sleepers, walkers, withEvents, withValues } from './crowds.js';
import { inColumn, loadingRiders, onOneSpot, placingBodies, steeringPlatforms } from './growth.js';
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
import { chasing, findingPaths } from './paths.js';
import { jolt } from './peers/jolt.js';
import { prismarinePhysics } from './peers/prismarine-physics.js';
import { rapier } from './peers/rapier.js';
import { fleet, onBarge } from './ships.js';
import { buildFromFile, generatedBuild, town } from './town.js';
import { hills, kinds } from './workload.js';

await voxstep.init();
await scalar.init(new URL('../../dist/voxstep-scalar.wasm', import.meta.url));

const { BUILD, BESIDE } = process.env;
const other = BESIDE && (await import(pathToFileURL(resolve(BESIDE, 'index.js'))));
if (other) await other.init();
const build = BUILD ? await buildFromFile(formats, BUILD) : generatedBuild();
const streets = town(build);

const COUNT = 10_000;
const ground = hills(256);

const running = (create) => async () => {
  const crowd = await create();
  return () => runCrowd(crowd);
};
const ours = (options) => running(() => walkers(voxstep, options));

const plain = ours();
const mix = running(() => gameMix(voxstep));
const nativePlain = () => natively(walkers(voxstep));
const peer = running(() => voxelPhysicsEngine(ground, COUNT));
const peerInTown = running(() => voxelPhysicsEngine(streets, COUNT, kinds.mix));
const inTown = running(() => gameMix(voxstep, streets));

const grows = (name, turn, count) =>
  job(
    `${name}, ${figure(count)} of them`,
    () => turn(count),
    [`each of ${figure(count / 10)}`, () => turn(count / 10)],
    2,
    ({ time }) => `${figure(time)} ns each`,
  );

const figure = (value, digits = 0) =>
  value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
const ratio = (a, b) => figure(a.time / b.time, a.time < b.time * 3 ? 2 : 1);
const walked = ({ speed }) => `${figure(speed, 2)} m/s walked`;

const engine = (name, contestant) => ({
  name,
  needs: [contestant, peer],
  cells: (own, other) => [figure(own.time), ratio(other, own), figure(own.speed, 2)],
});

/** `create` takes the package: ours, and then the one that BESIDE names. */
const crowd = (name, create, against = peer, own = running(() => create(voxstep))) => ({
  name,
  needs: other ? [own, against, running(() => create(other))] : [own, against],
  cells: (ours, peers, others) => [
    figure(ours.time),
    ratio(peers, ours),
    others ? ratio(others, ours) : '',
    figure(ours.speed, 2),
  ],
});
const onHills = (name, options) => crowd(`on hills: ${name}`, (library) => walkers(library, options));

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
const body = { position: { x: 0, y: 0, z: 0 }, width: 1, height: 1, mass: 2, groups: 2, data: [20, 0] };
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
      'as BESIDE',
      'walked, m/s',
    ],
    rows: [
      crowd('in the town: the mix', (library) => gameMix(library, streets), peerInTown, inTown),
      crowd(
        'in the town: with mass, groups, data and constants',
        (library) => withValues(library, streets),
        peerInTown,
      ),
      crowd('in the town: and all reporting events', (library) => withEvents(library, streets), peerInTown),
      crowd('on hills: the mix', gameMix, peer, mix),
      crowd('on hills: walkers', walkers, peer, plain),
      onHills('players', { of: kinds.players }),
      onHills('all keeping to edges', { of: kinds.careful }),
      onHills('all 1.4 m wide', { of: kinds.wide }),
      onHills('walkers at 20 m/s', { of: kinds.fast }),
      onHills('at rest, but for 100', { walking: 100 }),
    ],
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
      job(
        'placing 10,000 bodies, one of them ridden',
        () => placingBodies(voxstep, { withRider: true }),
        ['no rider', () => placingBodies(voxstep, { withRider: false })],
        2,
        ({ time }) => `${figure(time)} ns each`,
      ),
      grows('loading a scene of riders', (count) => loadingRiders(scene, count), 20_000),
      grows('a velocity for each platform, and a query', (count) => steeringPlatforms(voxstep, count), 4000),
      job(
        '200 walkers on a ship that sails and turns',
        running(() => onBarge(voxstep, { isLaunched: true })),
        ['the same build on the ground', running(() => onBarge(voxstep, { isLaunched: false }))],
        2,
        walked,
      ),
      job(
        '100 ships far apart, with 10 walkers on each',
        running(() => fleet(voxstep, 100)),
        ['each of 10', running(() => fleet(voxstep, 10))],
        2,
        walked,
      ),
      grows('ten ticks of reporting bodies in a column', (count) => inColumn(voxstep, count), 4000),
      {
        name: '2,000 reporting bodies on one spot',
        needs: [],
        cells() {
          const { time, bytes } = onOneSpot(voxstep, 2000);
          return ['', `${figure(time / 1e6)} ms`, '', `${figure(bytes, 1)} bytes a touch`];
        },
      },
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
      cost(
        '100,000 of the mix in a town nine times as large, against the town',
        running(() =>
          walkers(voxstep, { count: 100_000, ground: town(build, 6), of: kinds.mix, edits: 200 }),
        ),
        inTown,
      ),
      cost('with one 16 m body among them', ours({ giant: true })),
      cost(
        'over the whole world, on 256 islands',
        running(() => scattered(voxstep, 256)),
      ),
      cost(
        'over the whole world, each on its own island',
        running(() => scattered(voxstep, COUNT)),
      ),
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
        'memory for a body with mass, groups and two data, at worst',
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
  findingPaths(voxstep),
  chasing(voxstep, streets),
  online,
  crowdedServer,
];

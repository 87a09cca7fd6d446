// A ship that is too long for one platform, as sections that sail together, with a player who walks from end to end.
// BUILD=ship.schem takes your own. The clock is simulated, so the figures are the same on any machine.
import * as formats from '../../dist/formats.js';
import { init, limits, Physics, World } from '../../dist/index.js';
import { Authority, Predictor } from '../../dist/net.js';
import { distance, Network } from '../support/network.js';
import { buildFromFile, emptyBuild } from './town.js';

const at = (x, y, z) => ({ x, y, z });
const KEEL = 70;
const SPEED = 4.9;
const WARM_TICKS = 100;
const TIMED_TICKS = 800;

function barge() {
  const build = emptyBuild(at(175, 4, 31));
  build.types.push({});
  build.cells.fill(1, 0, build.indexOf(0, 1, 0));
  return build;
}

/** Makes a level way from end to end, along the row that is most like one already. Gives that row. */
function clearGangway({ size, types, cells, indexOf }) {
  const row = (y, z) => cells.subarray(indexOf(0, y, z), indexOf(size.x, y, z));
  const rows = Array.from({ length: (size.y - 2) * size.z }, (_, i) => {
    const [y, z] = [1 + Math.floor(i / size.z), i % size.z];
    const isFree = (floor, x) => floor && !row(y, z)[x] && !row(y + 1, z)[x];
    return { y, z, free: row(y - 1, z).filter(isFree).length };
  });
  const { y, z } = rows.reduce((best, next) => (next.free > best.free ? next : best));
  row(y - 1, z).fill(types.push({}) - 1);
  for (const above of [y, y + 1]) row(above, z).fill(0);
  return { y, z };
}

function launch(world, { size, types, cells, indexOf }) {
  const ids = types.map((type) => (type ? world.defineBlock(type) : 0));
  const longest = Math.ceil(size.x / Math.ceil(size.x / limits.maxHullSize));
  const sections = [];
  for (let first = 0; first < size.x; first += longest) {
    const x = Math.min(longest, size.x - first);
    const cellAt = (i) => indexOf(first + (i % x), Math.floor(i / x / size.z), Math.floor(i / x) % size.z);
    sections.push(
      world.addPlatform({
        position: at(first + (x - size.x) / 2, KEEL, 0),
        size: { ...size, x },
        cells: Uint16Array.from({ length: x * size.y * size.z }, (_, i) => ids[cells[cellAt(i)]]),
      }),
    );
  }
  return sections;
}

/** All go ahead and turn as one. `arms` has, by id, how far each lies ahead of the ship's middle. */
function sail(world, arms, turnRate) {
  const { tickDuration } = world.rules;
  for (const [id, arm] of arms) {
    const section = world.body(id);
    if (!section) continue;
    const [from, to] = [section.yaw, section.yaw + turnRate * tickDuration];
    const along = (part) => SPEED * part(from) + (arm * (part(to) - part(from))) / tickDuration;
    section.turnRate = turnRate;
    section.velocity = at(along(Physics.cosDegrees), 0, along(Physics.sinDegrees));
  }
}

function measure(build, gangway, turnRate, walks) {
  const world = new World();
  world.fill(at(-160, KEEL - 1, -160), at(400, KEEL - 1, 240), world.defineBlock({ liquid: true }));
  const sections = launch(world, build);
  const [stern] = sections;
  const arms = sections.map(({ id, position }) => [id, position.x]);
  const game = { beforeStep: (stepped) => sail(stepped, arms, turnRate) };
  const spawn = stern.toWorld(at(0.5, gangway.y, gangway.z + 0.5));
  const network = new Network(new Authority(world, { spawn, game }), Predictor);
  const peer = network.join({ line: { latency: 200 }, client: { game } });
  const { client, link } = peer;
  network.run(WARM_TICKS);
  const [bytes, corrections] = [client.stats.bytesReceived, client.stats.corrections];
  peer.controls = () => ({ forward: Number(walks), yaw: (client.player.aboard?.yaw ?? 0) + 90 });
  const [strides, visited] = [[], new Set()];
  let drift = 0;
  const apart = sections.map((section) => stern.toLocal(section.position));
  for (let tick = 0; tick < TIMED_TICKS; tick++) {
    const from = stern.toLocal(link.player.position);
    network.run(1);
    if (tick >= 20) strides.push(distance(from, stern.toLocal(link.player.position)));
    visited.add(link.player.aboard);
    drift = Math.max(
      drift,
      ...sections.map(({ position }, i) => distance(stern.toLocal(position), apart[i])),
    );
  }
  const seconds = TIMED_TICKS * world.rules.tickDuration;
  const figures = [
    ((client.stats.bytesReceived - bytes) / seconds / 1000).toFixed(2),
    client.stats.corrections - corrections,
    `${visited.size} of ${sections.length}`,
    (1000 * (Math.max(...strides) - Math.min(...strides))).toFixed(3),
    (1000 * drift).toFixed(3),
  ];
  network.dispose();
  return figures;
}

await init();
const build = process.env.BUILD ? await buildFromFile(formats, process.env.BUILD) : barge();
const gangway = clearGangway(build);
console.log(`\nA ship of ${Object.values(build.size).join(' × ')} at ${SPEED} m/s; 200 ms round trip.\n`);
console.log('| case | kB/s down | corrections | sections visited | jolt, mm | drift of sections, mm |');
console.log('|---|--:|--:|--:|--:|--:|');
for (const turnRate of [0, 5])
  for (const walks of [false, true]) {
    const title = `${turnRate ? 'turning' : 'straight'}, the player ${walks ? 'walks' : 'stands'}`;
    console.log(`| ${[title, ...measure(build, gangway, turnRate, walks)].join(' | ')} |`);
  }

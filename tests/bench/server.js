// `voxstep serve` under load, on loopback: node tests/bench/server.js [seconds = 60] [clients = 200]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { init } from '../../dist/index.js';
import { Predictor } from '../../dist/net.js';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const [seconds = 60, clientCount = 200] = process.argv.slice(2).map(Number);
/** So many of the clients are real predictors, as a check that the server keeps up. */
const predictorCount = 4;
const herd = (type, count) => ({ type, count, at: [0, 64, 0], range: [126, 0, 126] });
const scene = {
  build: [
    { fill: 'stone', from: [-129, 60, -129], to: [128, 67, 128] },
    { fill: 'air', from: [-128, 64, -128], to: [127, 67, 127] },
  ],
  player: { at: [0.5, 64, 0.5] },
  creatures: [herd('cow', 2000), herd('pig', 2000), herd('villager', 1000)],
};

const [sceneFile, botsFile] = ['server-scene.json', 'server-bots.js'].map((name) =>
  fromRoot(`build/bench/${name}`),
);
mkdirSync(fromRoot('build/bench'), { recursive: true });
writeFileSync(sceneFile, JSON.stringify(scene));
const bundle = { input: fromRoot('tests/bench/server-bots.js'), platform: 'node', external: ['ws'] };
await Promise.all([init(), build({ ...bundle, output: { file: botsFile } })]);
const { startClient } = await import(botsFile);

const limits = ['--max-players', clientCount, '--max-per-address', clientCount];
const args = [fromRoot('dist/cli.js'), 'serve', sceneFile, '--port', 0, '--stats', seconds, ...limits];
const server = spawn(process.execPath, args.map(String), { stdio: ['ignore', 'pipe', 'inherit'] });
process.on('exit', () => server.kill());
const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
const nextLine = async () => (await lines.next()).value;
const [url] = /http:\S+/.exec(await nextLine());

const clients = await Promise.all(
  Array.from({ length: clientCount }, (_, seed) =>
    startClient(url, seed, seed < predictorCount ? Predictor : undefined),
  ),
);
const predictors = clients.slice(0, predictorCount).map(({ client }) => client);

console.log(`${clientCount} clients and 5,000 creatures on 256 × 256 blocks, ${seconds} s a column.`);
const columns = {};
for (const title of ['all join at one spot', 'spread out']) {
  const before = predictors.map(({ stats, tick }) => ({ ...stats, tick }));
  const report = JSON.parse(await nextLine());
  const share = ({ stats, tick }, i) => (stats.corrections - before[i].corrections) / (tick - before[i].tick);
  const mean = (of) => Number((predictors.map(of).reduce((a, b) => a + b) / predictors.length).toFixed(2));
  const perClient = Number((report.sentKBPerSecond / clientCount).toFixed(1));
  const checks = { bodiesInView: mean(({ world }) => world.bodyCount), correctedShare: mean(share) };
  for (const [name, value] of Object.entries({ ...report, kBPerSecondToOneClient: perClient, ...checks }))
    columns[name] = { ...columns[name], [title]: value };
}
console.table(columns);
for (const { stop } of clients) stop();
server.kill();
await once(server, 'close');

// `voxstep serve` under load, on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { Predictor } from '../../dist/net.js';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const [seconds, clientCount] = [40, 200];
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

/** Gives the server's reports on two stretches: while the clients join at one spot, and once they have spread out. */
export async function serveUnderLoad() {
  const [sceneFile, botsFile] = ['server-scene.json', 'server-bots.js'].map((name) =>
    fromRoot(`build/bench/${name}`),
  );
  mkdirSync(fromRoot('build/bench'), { recursive: true });
  writeFileSync(sceneFile, JSON.stringify(scene));
  const bundle = { input: fromRoot('tests/bench/server-bots.js'), platform: 'node', external: ['ws'] };
  await build({ ...bundle, output: { file: botsFile } });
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

  const mean = (of) => Number((predictors.map(of).reduce((a, b) => a + b) / predictors.length).toFixed(2));
  const reports = [];
  while (reports.length < 2) {
    const before = predictors.map(({ stats, tick }) => ({ ...stats, tick }));
    const report = JSON.parse(await nextLine());
    if (report.players !== clientCount) throw new Error(`Only ${report.players} clients are left.`);
    reports.push({
      ...report,
      kBPerSecondToOneClient: Number((report.sentKBPerSecond / clientCount).toFixed(1)),
      correctedShare: mean(
        ({ stats, tick }, i) => (stats.corrections - before[i].corrections) / (tick - before[i].tick),
      ),
    });
  }
  for (const { stop } of clients) stop();
  server.kill();
  await once(server, 'close');
  return reports;
}

// How far the server corrects a predicted player, on a simulated clock. The figures are the same on any machine.
import { init } from '../../dist/index.js';
import { Authority, Predictor } from '../../dist/net.js';
import { createSimulation } from '../../dist/scene.js';
import { setUpCase } from '../support/network-cases.js';
import { badLine, percentile } from '../support/network.js';

const seeds = [1, 2, 3, 4, 5];
const ticks = 2400;
const rows = [
  ['alone, over every kind of block', 'alone', badLine, ['all']],
  ['the same without loss', 'alone', { ...badLine, loss: 0 }, ['all']],
  ['through 40 idle cows', 'idleCows', badLine, ['all', 'self']],
  ['among 40 wandering creatures', 'wanderers', badLine, ['all', 'self']],
  ['two players in a doorway', 'doorway', badLine, ['all', 'self']],
  ['50 walkers in view', 'walkers', badLine, ['all']],
  ['50 chasers at the heels', 'chasers', badLine, ['all', 'self']],
];

function measure(name, line, predicts) {
  const corrections = [];
  let bytes = 0;
  for (const seed of seeds) {
    const network = setUpCase({ Authority, Predictor, createSimulation }, name, {
      seed,
      line,
      client: { predicts },
    });
    network.run(ticks);
    for (const peer of network.peers) corrections.push(...peer.corrections);
    bytes += network.peers[0].client.stats.bytesReceived / (1 - line.loss);
    network.dispose();
  }
  const centimetres = (metres) => (100 * metres).toFixed(2);
  return [
    `${((100 * corrections.filter((metres) => metres === 0).length) / corrections.length).toFixed(2)} %`,
    centimetres(corrections.reduce((sum, metres) => sum + metres) / corrections.length),
    centimetres(percentile(corrections, 0.99)),
    centimetres(percentile(corrections, 1)),
    (bytes / seeds.length / (ticks / 20) / 1000).toFixed(1),
  ];
}

await init();
const { latency, jitter, loss } = badLine;
console.log(`${latency} ms round trip, ±${jitter} ms and ${100 * loss} % loss each way;`);
console.log(`${seeds.length} runs of ${ticks} ticks, every step from the first counted.\n`);
console.log('| case | predicts | exactly 0 | mean, cm | 99th percentile, cm | most, cm | kB/s down |');
console.log('|---|---|--:|--:|--:|--:|--:|');
for (const [title, name, line, modes] of rows)
  for (const predicts of modes)
    console.log(`| ${[title, predicts, ...measure(name, line, predicts)].join(' | ')} |`);

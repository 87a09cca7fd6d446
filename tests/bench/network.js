// The table of `make bench` on playing online. All but the server's memory is the same on any machine.
import { World } from '../../dist/index.js';
import { Authority, Predictor } from '../../dist/net.js';
import { archery, ducking, horde, setUpGame } from '../support/network-games.js';
import { badLine, percentile } from '../support/network.js';
import { serveUnderLoad } from './server.js';

const ticks = 1200;
const lines = [{ latency: badLine.latency }, badLine];

/** Gives a function that makes a row of one figure. The game is played once on each line, for all its rows. */
function rowsOf(make) {
  let runs;
  const play = (line) => {
    const game = make(1);
    const network = setUpGame({ World, Authority, Predictor }, game, line, 1);
    network.run(ticks);
    network.dispose();
    const [{ corrections, errors, client }] = network.peers;
    return { ...game.score, corrections, errors, bytes: client.stats.bytesReceived / (1 - (line.loss ?? 0)) };
  };
  return (name, figure) => ({ name, needs: [], cells: () => (runs ??= lines.map(play)).map(figure) });
}

const centimetres = (metres) => `${(100 * metres).toFixed(1)} cm`;
const share = (part, whole) => `${part} of ${whole}`;
const [ofHorde, ofArchery, ofDucking] = [horde, archery, ducking].map(rowsOf);

export const online = {
  title: 'A game online',
  columns: ['at a round trip of 200 ms', 'steady', 'with jitter and loss'],
  rows: [
    ofHorde('in a horde of 500: median error', (run) => centimetres(percentile(run.errors, 0.5))),
    ofHorde('in the horde: 99th percentile of errors', (run) => centimetres(percentile(run.errors, 0.99))),
    ofHorde('in the horde: 99th percentile of corrections', (run) =>
      centimetres(percentile(run.corrections, 0.99)),
    ),
    ofHorde('in the horde: largest correction', (run) => centimetres(percentile(run.corrections, 1))),
    ofHorde('in the horde: traffic', ({ bytes }) => `${(bytes / (ticks / 20) / 1000).toFixed(1)} kB/s`),
    ofHorde('in the horde: steps without the teammate, boss or arrow', (run) => share(run.blind, run.steps)),
    ofHorde('in the horde: bodies that came and went within 0.5 s', (run) =>
      share(run.flickers, run.changes),
    ),
    ofArchery('own arrows that appear at once', ({ late, shots }) => share(shots - late, shots)),
    ofArchery('handles that they had', ({ handles }) => `${handles.size}`),
    ofArchery('their longest jump on screen', ({ jumps }) => centimetres(percentile(jumps, 1))),
    ofDucking('rewound head shots that hit a player who keeps crouching', (run) =>
      share(run.hits, run.shots),
    ),
  ],
};

let reports;

export const crowdedServer = {
  title: 'A server with 200 clients',
  columns: ['figure', 'all join at one spot', 'spread out'],
  rows: Object.entries({
    'ticks a second': 'ticksPerSecond',
    'median tick, ms': 'medianTickMs',
    '99th percentile, ms': 'p99TickMs',
    'sent to a client, kB/s': 'kBPerSecondToOneClient',
    'share of a client’s steps that are corrected': 'correctedShare',
    'memory, MB': 'residentMB',
  }).map(([name, key]) => ({
    name,
    needs: [],
    cells: async () => (await (reports ??= serveUnderLoad())).map((report) => `${report[key]}`),
  })),
};

// Everything that lies over the picture: the clock, hints, the race and the best times.
import { checkpoints, tickRate } from './course.js';
import { dashCooldown, playersOf, runOf } from './game.js';
import { outfitOf } from './looks.js';

const medals = Object.entries({ gold: 55, silver: 80, bronze: 120 });
const element = (id) => document.getElementById(id);
const write = (id, text) => element(id).textContent === text || (element(id).textContent = text);
const inSeconds = (ticks) => (ticks / tickRate).toFixed(2);

/** An element in a racer's colour. */
function create(tag, racer, textContent, style = '') {
  style += `color: ${outfitOf(racer).color}`;
  return Object.assign(document.createElement(tag), { textContent, style });
}

function announce(id, lines, duration) {
  write(id, lines.join('\n'));
  for (const animation of element(id).getAnimations()) animation.cancel();
  element(id).animate({ opacity: [1, 1, 0], offset: [0, 0.85, 1] }, duration);
}

// The ticks from the start to each checkpoint, in this run and in this browser's best, which any window may beat.
const splits = [];
const storageKey = `voxstep-parkour-splits-${checkpoints.length}`;
const bestSplits = () => localStorage.getItem(storageKey)?.split(' ') ?? [];

function reachCheckpoint({ checkpoint, finishedAt, falls }, ticks) {
  splits[checkpoint] = ticks;
  const lead = bestSplits()[checkpoint] - ticks; // NaN without a best.
  const gap = lead ? [`${inSeconds(Math.abs(lead))} s ${lead < 0 ? 'behind' : 'ahead of'} your best`] : [];
  if (!finishedAt) return announce('news', checkpoint === 1 ? ['Go!'] : ['Checkpoint', ...gap], 1500);
  const isBest = !(lead <= 0);
  if (isBest) localStorage.setItem(storageKey, splits.join(' '));
  const [medal] = medals.find(([, seconds]) => ticks <= seconds * tickRate) ?? [];
  const praise = `${medal ? `A ${medal} medal` : 'You made it'}, with ${falls} fall${falls === 1 ? '' : 's'}`;
  announce('news', [`${inSeconds(ticks)} s`, praise, ...(isBest ? ['Your best time yet!'] : gap)], 7500);
}

let last, ownRacer;

export function showRun(client, input) {
  const run = runOf(client.player);
  const ticks = run.checkpoint && (run.finishedAt || client.tick) - run.startedAt;
  if (run.checkpoint > last?.checkpoint) reachCheckpoint(run, ticks);
  if (run.startedAt < last?.startedAt || run.falls > last?.falls) input.yaw = 0;
  [last, ownRacer] = [run, client.tagOf(client.player.id)];

  const best = bestSplits().at(-1);
  write('you', `You are ${outfitOf(ownRacer).name}${best ? `\nYour best: ${inSeconds(best)}` : ''}`);
  write('clock', inSeconds(ticks));
  for (const id of ['name', 'hint']) write(id, checkpoints[run.checkpoint][id]);
  element('you').style.borderColor = outfitOf(ownRacer).color;
  element('dash').style = `--charge: ${Math.min(1, (client.tick - run.dashedAt) / dashCooldown)}`;
  const end = checkpoints.at(-1).position.z;
  const dotOf = ({ id, position }) => create('i', client.tagOf(id), '', `--at: ${position.z / end};`);
  element('race').replaceChildren(...playersOf(client.world).map(dotOf));
  if (!client.closed) document.body.className = input.captured ? 'playing' : 'waiting';
}

export function showResults({ bestTimes, finish }) {
  const rowOf = ({ racer, ticks }) => create('li', racer, `${inSeconds(ticks)} ${outfitOf(racer).name}`);
  element('times').replaceChildren(...bestTimes.map(rowOf));
  if (finish && finish.racer !== ownRacer)
    announce('rival', [`${outfitOf(finish.racer).name} finished in ${inSeconds(finish.ticks)} s`], 6000);
}

export function showLoss(reason, input) {
  input.release();
  write('reason', reason);
  document.body.className = 'closed';
}

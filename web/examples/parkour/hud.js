// Everything that lies over the picture: the clock, hints, the race and the best times.
import { checkpoints, tickRate } from './course.js';
import { chime } from './effects.js';
import { dashCooldown, playersOf, runOf } from './game.js';
import { outfitOf } from './outfits.js';

const medals = Object.entries({ gold: 55, silver: 80, bronze: 120 });
const storageKey = `voxstep-parkour-splits-${checkpoints.length}`;

const element = (id) => document.getElementById(id);
const inSeconds = (ticks) => (ticks / tickRate).toFixed(2);
const progressOf = ({ z }) => `clamp(0%, ${(100 * z) / checkpoints.at(-1).position.z}%, 100%)`;

function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function create(tag, textContent, color, left = '') {
  return Object.assign(document.createElement(tag), { textContent, style: `color: ${color}; left: ${left}` });
}

function announce(headline, detail, duration = 2000) {
  write('headline', headline);
  write('detail', detail);
  for (const animation of element('news').getAnimations()) animation.cancel();
  const frames = { opacity: [0, 1, 1, 0], scale: [0.7, 1, 1, 1], offset: [0, 0.05, 0.85, 1] };
  element('news').animate(frames, duration);
}

// The ticks from the start to each checkpoint, in this run and in this browser's best, which any window may beat.
const splits = [];
const readBestSplits = () => localStorage.getItem(storageKey)?.split(' ').map(Number);

function reachCheckpoint({ checkpoint, finishedAt, falls }, ticks) {
  splits[checkpoint] = ticks;
  const bestSplits = readBestSplits();
  const lead = bestSplits ? bestSplits[checkpoint] - ticks : Infinity;
  const gap = `${inSeconds(Math.abs(lead))} s ${lead < 0 ? 'behind' : 'ahead of'} your best`;
  const versus = bestSplits ? gap : '';
  if (!finishedAt) return checkpoint === 1 ? announce('Go!', '', 1000) : announce('Checkpoint', versus);

  if (lead > 0) localStorage.setItem(storageKey, splits.join(' '));
  const [won] = medals.find(([, seconds]) => ticks <= seconds * tickRate) ?? [];
  const next = medals.findLast(([, seconds]) => ticks > seconds * tickRate);
  const lines = [
    `${won ? `A ${won} medal` : 'You made it'}, with ${falls} ${falls === 1 ? 'fall' : 'falls'}`,
    lead > 0 ? 'Your best time yet!' : versus,
    next ? `Finish in ${next[1]} s for ${next[0]}` : '',
  ];
  announce(`${inSeconds(ticks)} s`, lines.join('\n'), 7500);
}

let last, ownRacer;

export const hud = {
  update(client, input) {
    const run = runOf(client.player);
    const ticks = run.checkpoint && (run.finishedAt || client.tick) - run.startedAt;
    last ??= run;
    if (run.checkpoint > last.checkpoint) reachCheckpoint(run, ticks);
    if (run.falls > last.falls) element('flash').animate({ opacity: [1, 0] }, 450);
    if (run.startedAt < last.startedAt || run.falls > last.falls) input.yaw = 0;
    last = run;

    const { name, color } = outfitOf((ownRacer = client.tagOf(client.player.id)));
    const bestSplits = readBestSplits();
    write('clock', inSeconds(ticks));
    write('stretch', checkpoints[run.checkpoint].name);
    write('hint', checkpoints[run.checkpoint].hint);
    write('you', `You are ${name}${bestSplits ? `\nYour best: ${inSeconds(bestSplits.at(-1))}` : ''}`);
    element('you').style.borderColor = color;
    element('dash').style.setProperty('--charge', Math.min(1, (client.tick - run.dashedAt) / dashCooldown));
    const dotOf = ({ id, position }) =>
      create('i', '', outfitOf(client.tagOf(id)).color, progressOf(position));
    element('race').replaceChildren(...playersOf(client.world).map(dotOf));
    if (!client.closed) document.body.dataset.state = input.captured ? 'playing' : 'waiting';
  },

  showResults({ bestTimes, finish }) {
    const rowOf = ({ racer, ticks }) =>
      create('li', `${inSeconds(ticks)}  ${outfitOf(racer).name}`, outfitOf(racer).color);
    element('times').replaceChildren(...bestTimes.map(rowOf));
    if (!finish || finish.racer === ownRacer) return;
    write('rival', `${outfitOf(finish.racer).name} finished in ${inSeconds(finish.ticks)} s`);
    element('rival').animate({ opacity: [1, 1, 0], offset: [0, 0.9, 1] }, 6000);
    chime({ notes: [10, 3], beat: 0.09 });
  },

  showDisconnection(reason) {
    write('reason', reason);
    document.body.dataset.state = 'closed';
  },
};

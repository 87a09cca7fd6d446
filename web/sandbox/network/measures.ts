import type { ClientSource } from '../../network/client-source.js';
import { h, setText } from '../../ui/dom.js';
import { Plot } from '../../ui/plot.js';

const rateMilliseconds = 1000;

export const explanation = (text: string): HTMLElement => h('p', { className: 'network-note' }, text);

class Figure {
  readonly value = h('b');
  readonly element: HTMLElement;

  constructor(name: string, meaning: string) {
    const line = h('div', {}, h('span', {}, name), this.value);
    this.element = h('div', { className: 'network-figure' }, line, explanation(meaning));
  }
}

/** What the Network panel measures, each with a line on what it means. */
export class Measures {
  readonly #delay = new Plot({
    label: 'Key to movement',
    unit: 'ms',
    color: '#7ab8ff',
    leastSpan: 800,
    digits: 0,
    fromZero: true,
  });
  readonly #correction = new Plot({
    label: 'Correction',
    unit: 'cm',
    color: '#ffb454',
    leastSpan: 5,
    digits: 1,
  });
  readonly #figures = {
    roundTrip: new Figure('Round trip', 'From sending a key to hearing back.'),
    lead: new Figure('Ahead by', 'How far you run ahead of the server’s news.'),
    download: new Figure('Download', 'What the server sends to this page.'),
    players: new Figure('Players', 'Those near enough to be sent, with you.'),
  };
  #mark: { time: number; bytes: number } | undefined;

  readonly plots = [
    this.#delay.element,
    explanation('Measured each time you start to walk.'),
    this.#correction.element,
    explanation('How far a wrong prediction was put right.'),
  ];
  readonly figures = Object.values(this.#figures).map(({ element }) => element);

  constructor() {
    this.reset();
  }

  reset(): void {
    this.#delay.clear();
    this.#correction.clear();
    this.#mark = undefined;
    for (const { value } of Object.values(this.#figures)) setText(value, '–');
  }

  record({ client: { stats }, world, inputDelay, correction }: ClientSource): void {
    const { roundTrip, lead, download, players } = this.#figures;
    const now = { time: performance.now(), bytes: stats.bytesReceived };
    const mark = (this.#mark ??= now);
    if (now.time - mark.time > rateMilliseconds) {
      setText(download.value, `${((now.bytes - mark.bytes) / (now.time - mark.time)).toFixed(1)} kB/s`);
      this.#mark = now;
    }
    if (inputDelay.ticks !== undefined) this.#delay.push(1000 * inputDelay.ticks * world.rules.tickDuration);
    this.#correction.push(100 * correction);
    setText(roundTrip.value, `${10 * Math.round(100 * stats.roundTrip)} ms`);
    setText(lead.value, `${stats.lead} ${stats.lead === 1 ? 'tick' : 'ticks'}`);
    setText(players.value, `${world.bodies.filter(({ kind }) => kind === 'player').length}`);
  }

  draw(): void {
    this.#delay.draw();
    this.#correction.draw();
  }
}

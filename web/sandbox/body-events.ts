import type { Body, WorldEvent } from '../../wasm/core/index.js';
import type { PageSource } from '../stage/source.js';
import { h, inWords } from '../ui/dom.js';
import { switchField } from '../ui/fields.js';
import type { App } from './app.js';
import { nameOf } from './body-facts.js';

const mostShown = 6;

function detailOf(source: PageSource, event: WorldEvent): string {
  if (event.type === 'land') return `at ${event.speed.toFixed(1)} m/s`;
  if ('other' in event && event.other) return nameOf(source, event.other);
  return 'block' in event ? inWords(source.world.blocks[event.block ?? 0].name) : '';
}

/** A body's latest events, and the switch that makes it report them. */
export class BodyEvents {
  readonly elements: readonly HTMLElement[];
  readonly #app: App;
  readonly #list = h('dl', { className: 'readout', ariaLabel: 'Latest events' });
  readonly #switch: HTMLInputElement;
  #id = 0;
  /** The ids of the projectiles that had already stopped at the body a tick ago. */
  #hits: number[] = [];

  constructor(app: App) {
    this.#app = app;
    const field = switchField('Report events', false, (reportsEvents) => {
      const taken = app.apply({ type: 'setBody', id: this.#id, reportsEvents });
      if (!taken) this.#switch.checked = !reportsEvents;
    });
    this.#switch = field.querySelector('input') as HTMLInputElement;
    this.elements = [field, this.#list];
  }

  /** Call after each tick. */
  add(body: Body): void {
    const { source } = this.#app;
    const { world } = source;
    const list = (tick: number, text: string): void =>
      this.#list.prepend(h('dt', {}, `Tick ${tick}`), h('dd', {}, text));
    for (const event of source.events ?? world.events)
      if (event.body?.id === body.id) list(event.tick, `${event.type} ${detailOf(source, event)}`);
    // A `hit` is the projectile's event, and only if that reports any.
    const hits = (
      body.reportsEvents ? world.bodiesNear(body.position, body.height + body.width + 2) : []
    ).filter((other) => other.kind === 'creature' && other.stuckIn === body);
    for (const hit of hits)
      if (!this.#hits.includes(hit.id)) list(world.tick, `hit by ${nameOf(source, hit)}`);
    this.#hits = hits.map(({ id }) => id);
    while (this.#list.childElementCount > 2 * mostShown) this.#list.lastElementChild?.remove();
  }

  clear(): void {
    this.#list.replaceChildren();
  }

  show({ id, reportsEvents }: Body): void {
    this.#id = id;
    this.#switch.checked = reportsEvents;
    this.#switch.disabled = this.#app.source.refuses?.('setBody') !== undefined;
  }
}

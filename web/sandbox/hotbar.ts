import { LayoutGrid } from 'lucide';
import type { App } from './app.js';
import { recallHotbar, storeHotbar } from './hotbar-memory.js';
import { blockItems, creatureItems, findItem, labelOf, pictureOf, toolItems, type Item } from './items.js';
import { h, iconButton } from '../ui/dom.js';
import { section } from '../ui/fields.js';

const block = (name: string): Item => ({ kind: 'block', name });
const firstItems: readonly Item[] = [
  ...['planks', 'stone', 'ice', 'belt', 'trampoline'].map(block),
  { kind: 'tool', name: 'bow' },
  block('door'),
  creatureItems[0],
  { kind: 'tool', name: 'inspect' },
];
const slotCount = firstItems.length;

function itemButton(item: Item, onclick: () => void): HTMLButtonElement {
  const label = labelOf(item);
  return h('button', { className: 'slot', ariaLabel: label, title: label, onclick }, pictureOf(item));
}

/** The row of things to place, and the panel that fills it. */
export class Hotbar {
  readonly #items: Item[];
  /** The last that each slot held of what every scene has. */
  readonly #builtInItems: Item[];
  readonly #slots: HTMLElement[];
  readonly #name = h('p', { className: 'held', ariaHidden: 'true' });
  #selected: number;

  constructor(app: App) {
    ({ items: this.#items, selected: this.#selected } = recallHotbar(firstItems));
    this.#builtInItems = [...this.#items];
    this.#slots = this.#items.map((item, index) => itemButton(item, () => this.select(index)));
    const opener = iconButton(LayoutGrid, 'Blocks and creatures', undefined, 'E');
    const bar = h('div', { className: 'hotbar glass', role: 'group', ariaLabel: 'Hotbar' });
    const slots = h('div', { className: 'slots' }, ...this.#slots);
    bar.append(slots, opener);
    // Where the bar is too short for all slots, it scrolls.
    new ResizeObserver(() => this.#markSelected()).observe(slots);
    app.layout.prompts.append(this.#name);
    app.layout.bottom.append(bar);
    this.#addPalette(app, opener);
    app.keys.add({
      keys: this.#slots.map((_, index) => `Digit${index + 1}`),
      help: [`1–${slotCount}`, 'Choose a slot'],
      run: ({ code }) => this.select(Number(code.at(-1)) - 1),
    });
    app.on('source', () => {
      this.#items.forEach((item, index) => {
        if (!findItem(item) && !app.source.world.blockId(item.name))
          this.#fill(index, this.#builtInItems[index]);
      });
      this.#markSelected();
    });
    this.#markSelected();
  }

  get held(): Item {
    return this.#items[this.#selected];
  }

  select(index: number): void {
    this.#selected = (index + slotCount) % slotCount;
    this.#markSelected();
    this.#name.textContent = labelOf(this.held);
    this.#name.animate({ opacity: [1, 1, 1, 0] }, 1600);
    storeHotbar({ items: this.#builtInItems, selected: this.#selected });
  }

  shift(slots: number): void {
    this.select(this.#selected + slots);
  }

  /** Goes to the slot that holds the item, or puts it into the present one. */
  take(item: Item): void {
    const holder = this.#items.findIndex(({ kind, name }) => kind === item.kind && name === item.name);
    const index = holder < 0 ? this.#selected : holder;
    this.#fill(index, item);
    this.select(index);
  }

  #fill(index: number, item: Item): void {
    const slot = itemButton(item, () => this.select(index));
    this.#slots[index].replaceWith(slot);
    this.#slots[index] = slot;
    this.#items[index] = item;
    if (findItem(item)) this.#builtInItems[index] = item;
  }

  #markSelected(): void {
    this.#slots.forEach((slot, index) => (slot.ariaPressed = `${index === this.#selected}`));
    this.#slots[this.#selected].scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  #addPalette(app: App, opener: HTMLElement): void {
    const content = h('div');
    const grid = (items: readonly Item[]): HTMLElement =>
      h('div', { className: 'palette' }, ...items.map((item) => itemButton(item, () => this.take(item))));
    // Its many icons are drawn when first needed, not while the page starts.
    const fill = (): void => {
      if (content.hasChildNodes()) return;
      content.append(
        section('Tools and platforms', grid(toolItems)),
        section('Creatures', grid(creatureItems)),
        section('Blocks', grid(blockItems)),
      );
    };
    app.panels.add({ title: 'Blocks and creatures', opener, key: 'E', content: [content], onOpen: fill });
  }
}

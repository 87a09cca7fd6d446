// A file's blocks as a scene's custom blocks.
import { toPoint } from '../../scene/format/geometry.js';
import { fold } from '../../scene/format/names.js';
import type { SceneBlock } from '../../scene/format/types.js';
import { describeBlock, describeUnknownBlock } from '../blocks.js';
import type { Cells } from '../cells.js';
import { fullName, parseState } from '../minecraft/state.js';
import { doorsOf } from './doors.js';

export interface UnknownBlock {
  /** Without its properties. */
  readonly name: string;
  readonly cellCount: number;
}

const longestName = 190;

/** Takes in a file's blocks as they are met, so that those no cell uses stay out of the scene. */
export class ScenePalette {
  /** By index in the scene's grid. */
  readonly names: (string | null)[] = [null];
  readonly blocks: Record<string, SceneBlock> = {};
  /** By the file's id: the index in the grid, or 0 until it is met. */
  readonly indices: Uint16Array;
  readonly cellCounts: Uint32Array;
  readonly #file: readonly (string | null)[];
  readonly #doors: ReturnType<typeof doorsOf>;
  readonly #definedNames = new Map<number, string>();
  readonly #foldedNames = new Set<string>();
  readonly #unknownNames = new Map<number, string>();

  constructor(cells: Cells) {
    this.#doors = doorsOf(cells);
    this.#file = cells.palette;
    this.indices = new Uint16Array(this.#file.length);
    this.cellCounts = new Uint32Array(this.#file.length);
  }

  /** Gives the block's index in the grid. */
  add(id: number): number {
    return (this.indices[id] = this.names.push(this.#nameOf(id)) - 1);
  }

  blockOf(id: number): SceneBlock {
    return this.blocks[this.names[this.indices[id]] ?? ''];
  }

  /** The commonest first. */
  unknownBlocks(): UnknownBlock[] {
    const counts = new Map<string, number>();
    for (const [id, name] of this.#unknownNames)
      counts.set(name, (counts.get(name) ?? 0) + this.cellCounts[id]);
    return [...counts]
      .map(([name, cellCount]) => ({ name, cellCount }))
      .sort((a, b) => b.cellCount - a.cellCount);
  }

  #nameOf(id: number): string {
    return this.#definedNames.get(id) ?? this.#define(id);
  }

  #define(id: number): string {
    const block = this.#file[id] ?? '';
    const described = describeBlock(block);
    if (!described) this.#unknownNames.set(id, tidy(fullName(parseState(block).name)));
    // A scene tells names apart by less than a file does.
    let name = tidy(block);
    if (this.#foldedNames.has(fold(name))) name += `~${id}`;
    this.#foldedNames.add(fold(name));
    this.#definedNames.set(id, name);
    const door = this.#doors.get(id);
    const { flow, ...description } = described ?? describeUnknownBlock(block);
    this.blocks[name] = {
      ...description,
      ...(flow && { flow: toPoint(flow) }),
      ...(door && { ...door.properties, togglesTo: this.#nameOf(door.toggledId) }),
    };
    return name;
  }
}

/** Names end up in terminals and in the world, so they lose control characters and excess length. */
export function tidy(name: string): string {
  const plain = name.replace(/[^\w:./#[\]=,-]/g, '?');
  return plain.length > longestName ? `${plain.slice(0, longestName - 2)}:?` : plain;
}

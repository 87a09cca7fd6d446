import type { Vec3, World } from '../../../core/index.js';
import type { EventRecord } from '../protocol/events.js';
import type { Chunks } from '../protocol/parcels.js';
import type { PredictedBlocks } from './predicted-blocks.js';

/** A door's other half and other wing are within these steps of any of its cells. */
const around: readonly Vec3[] = [-1, 0, 1].flatMap((x, _, steps) =>
  steps.flatMap((y) => steps.map((z) => ({ x, y, z }))),
);

const keyOf = ({ x, y, z }: Vec3): string => `${x} ${y} ${z}`;

/**
 * Takes back the doors that creatures opened in a replay. A door need not toggle back, so the server's chunks pass
 * through here, and those with doors are kept as they came.
 */
export class PredictedDoors implements Chunks {
  readonly minY: number;
  readonly height: number;
  readonly #world: World;
  readonly #blocks: PredictedBlocks;
  readonly #kept = new Map<string, Uint16Array>();
  #opened: Vec3[] = [];

  constructor(world: World, blocks: PredictedBlocks) {
    [this.minY, this.height] = [world.minY, world.height];
    this.#world = world;
    this.#blocks = blocks;
  }

  getChunk(chunk: Vec3): Uint16Array | undefined {
    return this.#kept.get(keyOf(chunk)) ?? this.#world.getChunk(chunk);
  }

  setChunk(chunk: Vec3, cells: Uint16Array): void {
    this.#world.setChunk(chunk, cells);
    const toggles = this.#world.blocks.map(({ togglesTo }) => togglesTo !== undefined);
    if (toggles.includes(true) && cells.some((id) => toggles[id]))
      this.#kept.set(keyOf(chunk), cells.slice());
    else this.#kept.delete(keyOf(chunk));
  }

  unloadChunk(chunk: Vec3): void {
    this.#world.unloadChunk(chunk);
    this.#kept.delete(keyOf(chunk));
  }

  note(events: readonly EventRecord[]): void {
    for (const { type, cell, other } of events)
      if (type === 'toggle' && cell && !other) this.#opened.push(cell);
  }

  /** Makes those that were opened as the server last had them. */
  shut(): void {
    if (this.#opened.length) this.#blocks.lift();
    for (const door of this.#opened.splice(0)) {
      for (const step of around) {
        const [x, y, z] = [door.x + step.x, door.y + step.y, door.z + step.z];
        const cells = this.#kept.get(keyOf({ x: x >> 4, y: y >> 4, z: z >> 4 }));
        if (cells) this.#world.setBlock({ x, y, z }, cells[((y & 15) << 8) | ((z & 15) << 4) | (x & 15)]);
      }
    }
  }
}

import type { Vec3, World } from '../../../core/index.js';

interface PredictedBlock {
  readonly cell: Vec3;
  readonly id: number;
  /** The first step that it is there for starts at this tick. */
  readonly tick: number;
  /** Counts them from 1. */
  readonly number: number;
}

/** Edits that the server has not answered. They lie on top of its blocks, and are lifted to reach those. */
export class PredictedBlocks {
  readonly #world: World;
  #pending: PredictedBlock[] = [];
  /** What the first so many of the pending ones cover: `undefined` where the chunk has gone. */
  readonly #covered: (number | undefined)[] = [];
  #count = 0;

  constructor(world: World) {
    this.#world = world;
  }

  /** Gives its number, or 0 for a cell that is not loaded. */
  add(cell: Vec3, id: number, tick: number): number {
    const world = this.#world;
    const covered = world.getBlock(cell);
    if (covered === undefined || cell.y < world.minY || cell.y >= world.minY + world.height) return 0;
    world.setBlock(cell, id);
    this.#covered.push(covered);
    this.#pending.push({ cell: { x: cell.x, y: cell.y, z: cell.z }, id, tick, number: ++this.#count });
    return this.#count;
  }

  /** Makes the world what it is for the step from `tick`. By default all are there. */
  showAt(tick = Infinity): void {
    const [world, pending, covered] = [this.#world, this.#pending, this.#covered];
    while (covered.length && pending[covered.length - 1].tick > tick) {
      const id = covered.pop();
      if (id !== undefined) world.setBlock(pending[covered.length].cell, id);
    }
    for (let next; (next = pending[covered.length]) && next.tick <= tick;) {
      covered.push(world.getBlock(next.cell));
      if (covered.at(-1) !== undefined) world.setBlock(next.cell, next.id);
    }
  }

  /** Leaves only the server's blocks, until the next `showAt`. */
  lift(): void {
    this.showAt(-1);
  }

  forgetUpTo(answered: number): void {
    this.lift();
    this.#pending = this.#pending.filter(({ number }) => number > answered);
  }
}

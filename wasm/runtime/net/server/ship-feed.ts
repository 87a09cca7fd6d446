import type { Platform, World } from '../../../core/index.js';
import { cellsParcel } from '../protocol/cells.js';
import type { Bundler } from './bundler.js';

interface Cells {
  readonly version: number;
  readonly ids: Uint16Array;
}

/** One copy serves all clients. */
const latest = new WeakMap<Platform, Cells>();

function cellsOf(ship: Platform): Cells {
  const version = ship.cellsVersion;
  if (latest.get(ship)?.version !== version) latest.set(ship, { version, ids: ship.cells as Uint16Array });
  return latest.get(ship) as Cells;
}

/** Keeps a client's cells of the platforms in view the same as the server's. */
export class ShipFeed {
  /** By id. */
  #sent = new Map<number, Cells>();

  update(world: World, platformIds: readonly number[], parcels: Bundler): void {
    const before = this.#sent;
    this.#sent = new Map();
    for (const id of platformIds) {
      const ship = world.body(id) as Platform | undefined;
      if (!ship?.cellsVersion) continue;
      const [cells, known] = [cellsOf(ship), before.get(id)];
      if (cells.version !== known?.version) parcels.queue(cellsParcel(id, cells.ids, known?.ids));
      this.#sent.set(id, cells);
    }
    for (const id of before.keys()) if (!this.#sent.has(id)) parcels.queue(cellsParcel(id));
  }
}

import { Box3, Vector3 } from 'three';
import { limits, type Vec3, type World } from '../../wasm/core/index.js';
import { toPoint } from '../../wasm/runtime/scene/format/geometry.js';
import { blockIn, type Aimed } from '../stage/aim.js';
import type { App } from './app.js';

const soils = ['grass', 'dirt', 'sand', 'snow', 'path'];
const around = Array.from(
  { length: 27 },
  (_, i) => new Vector3((i % 3) - 1, Math.floor(i / 9) - 1, (Math.floor(i / 3) % 3) - 1),
);

/**
 * The cells around all that hangs together with this one. It goes down layer by layer, and stops above the one that
 * would make it too large for a ship, which is the ground.
 */
export function buildAround(world: World, start: Vec3): Box3 | undefined {
  const isPart = (cell: Vec3): boolean => {
    const { name, liquid } = blockIn(world, cell);
    return name !== 'air' && !liquid && !soils.includes(name);
  };
  const seen = new Set([toPoint(start).join()]);
  const box = new Box3();
  let found: Box3 | undefined;
  let below = isPart(start) ? [new Vector3().copy(start)] : [];
  for (let floor = start.y; below.length; floor--) {
    const open = below;
    below = [];
    for (let cell; (cell = open.pop());) {
      if (Math.max(...box.expandByPoint(cell).getSize(new Vector3())) >= limits.maxHullSize) return found;
      for (const step of around) {
        const next = step.clone().add(cell);
        const key = toPoint(next).join();
        if (!seen.has(key) && seen.add(key) && isPart(next)) (next.y < floor ? below : open).push(next);
      }
    }
    found = box.clone();
  }
  return found;
}

/** The first use selects a build, and the second launches it. Used on a ship, it docks that. */
export class ShipTool {
  readonly #app: App;
  #selection: Box3 | undefined;

  constructor(app: App) {
    this.#app = app;
    app.on('source', () => this.deselect());
  }

  use({ block }: Aimed): void {
    const app = this.#app;
    const selection = this.#selection;
    this.deselect();
    const refusal = app.source.refuses?.('launch');
    if (refusal) return app.notices.show(refusal);
    if (block?.platform?.cellsVersion) {
      const docked = app.apply({ type: 'dock', id: block.platform.id });
      return app.notices.show(
        docked ? 'Docked: it is part of the land again.' : 'Something is in the way of docking here.',
      );
    }
    if (!block || block.platform)
      return app.notices.show('Aim at a build to select it, or at a ship to dock it.');
    if (selection?.containsPoint(new Vector3().copy(block.cell))) {
      if (app.apply({ type: 'launch', from: toPoint(selection.min), to: toPoint(selection.max) }))
        app.notices.show('Launched. Stand at its stern, and take the helm.');
      return;
    }
    const found = (this.#selection = buildAround(app.source.world, block.cell));
    if (!found)
      return app.notices.show(
        `That is ground, or more than the ${limits.maxHullSize} blocks that a side of a ship may have.`,
      );
    app.stage.overlays.selection = { min: found.min, max: found.max.clone().addScalar(1) };
    const size = found.getSize(new Vector3()).addScalar(1).toArray().join(' × ');
    app.notices.show(`Selected ${size} blocks. Use the tool on them again to launch.`);
  }

  deselect(): void {
    this.#selection = this.#app.stage.overlays.selection = undefined;
  }
}

import { Box3, Vector3 } from 'three';
import { limits, type Vec3, type World } from '../../wasm/core/index.js';
import { toPoint } from '../../wasm/runtime/scene/format/geometry.js';
import { blockIn, type Aimed } from '../stage/aim.js';
import type { App } from './app.js';

const instructions = 'Use this tool on a build to select it, or on a ship to dock it.';
const soils = ['grass', 'dirt', 'sand', 'snow', 'path'];
const around = Array.from(
  { length: 27 },
  (_, i) => new Vector3((i % 3) - 1, Math.floor(i / 9) - 1, (Math.floor(i / 3) % 3) - 1),
);

/** A search for a build goes no further than this from its start. */
const furthest = 512;

const sizeOf = (cells: Box3): Vector3 => cells.getSize(new Vector3()).addScalar(1);

/**
 * The cells around all that hangs together with this one, however many. It goes down layer by layer, and stops above
 * one that is both too long and too wide for a ship, which is the ground.
 */
export function buildAround(world: World, start: Vec3): Box3 | undefined {
  const isPart = (cell: Vec3): boolean => {
    const { name, liquid } = blockIn(world, cell);
    return name !== 'air' && !liquid && !soils.includes(name);
  };
  const keyOf = ({ x, y, z }: Vec3): number =>
    x - start.x + 4 * furthest * (z - start.z + 4 * furthest * (y - start.y));
  const seen = new Set([0]);
  const [box, next] = [new Box3(), new Vector3()];
  let found: Box3 | undefined;
  let below = isPart(start) ? [new Vector3().copy(start)] : [];
  for (let floor = start.y; below.length; floor--) {
    const open = below;
    below = [];
    for (let cell; (cell = open.pop());) {
      const { x, y, z } = sizeOf(box.expandByPoint(cell));
      if (Math.min(x, z) > limits.maxHullSize || Math.max(x, y, z) > furthest) return found;
      for (const step of around) {
        const key = keyOf(next.addVectors(cell, step));
        if (!seen.has(key) && seen.add(key) && isPart(next))
          (next.y < floor ? below : open).push(next.clone());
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
  /** A tool that is still in hand from the last visit needs no introduction. */
  #isHeld = true;

  constructor(app: App) {
    this.#app = app;
    app.on('source', () => this.#deselect());
  }

  use({ block }: Aimed): void {
    const app = this.#app;
    const selection = this.#selection;
    this.#deselect();
    const refusal = app.source.refuses?.('launch');
    if (refusal) return app.notices.show(refusal);
    if (block?.platform?.cellsVersion) {
      const docked = app.apply({ type: 'dock', id: block.platform.id });
      return app.notices.show(
        docked ? 'Docked: it is part of the land again.' : 'Something is in the way of docking here.',
      );
    }
    if (!block || block.platform || blockIn(app.source.world, block.cell).liquid)
      return app.notices.show(instructions);
    if (selection?.containsPoint(new Vector3().copy(block.cell))) {
      if (app.apply({ type: 'launch', from: toPoint(selection.min), to: toPoint(selection.max) }))
        app.notices.show('Launched. Stand at its stern, and take the helm.');
      return;
    }
    const found = buildAround(app.source.world, block.cell);
    const limit = `A ship may be at most ${limits.maxHullSize} blocks on each side.`;
    if (!found) return app.notices.show(`That is the ground, or too large. ${limit}`);
    const size = sizeOf(found).toArray();
    if (Math.max(...size) > limits.maxHullSize)
      return app.notices.show(`That build is ${size.join(' × ')} blocks. ${limit}`);
    this.#selection = found;
    app.stage.overlays.selection = { min: found.min, max: found.max.clone().addScalar(1) };
    app.notices.show(`Selected ${size.join(' × ')} blocks. Use the tool on them again to launch.`);
  }

  set isHeld(isHeld: boolean) {
    if (isHeld && !this.#isHeld) this.#app.notices.show(instructions);
    if (!isHeld) this.#deselect();
    this.#isHeld = isHeld;
  }

  #deselect(): void {
    this.#selection = this.#app.stage.overlays.selection = undefined;
  }
}

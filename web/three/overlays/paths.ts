import { Vector3 } from 'three';
import type { Creature, Vec3 } from '../../../wasm/core/index.js';
import type { Lines, Pen } from './lines.js';

const open: Pen = { color: 0xffe14a, width: 6, opacity: 1, xray: true };
const blocked: Pen = { color: 0xff2e3e, width: 6, opacity: 1, xray: true };
const lift = new Vector3(0, 0.08, 0);
const goalRadius = 0.45;

/** Draws the ways that creatures have ahead. Reading one may take a search, so that is done once a tick. */
export class PathLines {
  readonly #known = new WeakMap<Creature, { tick: number; points: readonly Vec3[] }>();

  draw(lines: Lines, creature: Creature, feet: Vector3, tick: number): void {
    const { journey } = creature;
    if (!journey || journey.state === 'arrived') return;
    let known = this.#known.get(creature);
    if (known?.tick !== tick) this.#known.set(creature, (known = { tick, points: journey.points }));
    const points = [feet, ...known.points].map((point) => lift.clone().add(point));
    for (let i = 1; i < points.length; i++) {
      const [from, to] = [points[i - 1], points[i]];
      if (from.distanceToSquared(to) > 1e-6) lines.line(from, to, open);
    }
    const goal = lift.clone().add('id' in journey.goal ? journey.goal.position : journey.goal);
    lines.circle(goal, goalRadius, journey.state === 'blocked' ? blocked : open);
  }
}

import { Vector3 } from 'three';
import type { Creature, Vec3, World } from '../../../wasm/core/index.js';
import type { Lines, Pen } from './lines.js';

const open: Pen = { color: 0xffe14a, width: 6, opacity: 1, xray: true };
const blocked: Pen = { color: 0xff2e3e, width: 6, opacity: 1, xray: true };
const lift = new Vector3(0, 0.08, 0);
const goalRadius = 0.45;

const stride = 0.25;
const highestBump = 1.5;

/** A leg is straight only as seen from above. This lays it over what it hops. */
function overBumps(world: World, from: Vec3, to: Vec3): Vec3[] {
  const points: Vec3[] = [];
  const steps = Math.hypot(to.x - from.x, to.z - from.z) / stride;
  for (let step = 1, wasLifted = false; step < steps; step++) {
    const point = new Vector3().lerpVectors(from as Vector3, to as Vector3, step / steps);
    const above = { x: point.x, y: point.y + highestBump, z: point.z };
    const top = world.raycast(above, { x: 0, y: -1, z: 0 }, highestBump - lift.y);
    const isLifted =
      top !== null && top.distance > 0 && !world.blocks[world.getBlock(top.cell) ?? 0].climbable;
    if (isLifted && !wasLifted) points.push(point.clone().lerp(from as Vector3, 1 / step));
    if (isLifted || wasLifted) points.push(isLifted ? top.point : point);
    wasLifted = isLifted;
  }
  return [...points, to];
}

/** Draws the ways that creatures have ahead. Reading one may take a search, so that is done once a tick. */
export class PathLines {
  readonly #known = new WeakMap<Creature, { tick: number; points: readonly Vec3[] }>();

  draw(lines: Lines, creature: Creature, feet: Vector3, world: World): void {
    const { tick } = world;
    const { journey } = creature;
    if (!journey || journey.state === 'arrived') return;
    let known = this.#known.get(creature);
    if (known?.tick !== tick) {
      const corners = [creature.position, ...journey.points];
      known = { tick, points: journey.points.flatMap((to, i) => overBumps(world, corners[i], to)) };
      this.#known.set(creature, known);
    }
    const points = [feet, ...known.points].map((point) => lift.clone().add(point));
    for (let i = 1; i < points.length; i++) {
      const [from, to] = [points[i - 1], points[i]];
      if (from.distanceToSquared(to) > 1e-6) lines.line(from, to, open);
    }
    const goal = lift.clone().add('id' in journey.goal ? journey.goal.position : journey.goal);
    lines.circle(goal, goalRadius, journey.state === 'blocked' ? blocked : open);
  }
}

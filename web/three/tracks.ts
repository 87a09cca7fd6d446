import { MathUtils, Vector3 } from 'three';
import type { Body, BodyArrays, World } from '../../wasm/core/index.js';

/** In metres a tick: a body that was put further away than this is drawn to jump there. */
const longestShift = 2;
/** Less than this is rounding. */
const shortestShift = 1e-6;
/** More ticks than this in one frame are a jump in time. */
const mostTicks = 16;

/**
 * Where bodies are between two ticks. `lastMove` has what the physics did; what a game added by assigning
 * `position` is found by comparing with the tick before.
 */
export class Tracks {
  /** By body id: the part of its last tick's way that is not in `lastMove`. */
  shifts = new Map<number, Vector3>();
  readonly #teleports = new WeakMap<Body, number>();
  /** Of each platform that is drawn: its yaw at a tick, and its turn in that tick. */
  readonly #turns = new WeakMap<Body, { tick: number; yaw: number; turn: number }>();
  #world: World | undefined;
  #tick = NaN;
  #ids = new Uint32Array();
  #positions = new Float64Array();

  /** Call once a frame. */
  update(world: World): void {
    const ticks = world === this.#world ? world.tick - this.#tick : NaN;
    this.#world = world;
    this.#tick = world.tick;
    world.readArrays((bodies) => {
      if (ticks === 0) return this.#dropMoved(bodies);
      this.shifts = ticks > 0 && ticks <= mostTicks ? this.#findShifts(world, bodies, ticks) : new Map();
      if (this.#ids.length !== bodies.count) {
        this.#ids = new Uint32Array(bodies.count);
        this.#positions = new Float64Array(3 * bodies.count);
      }
      this.#ids.set(bodies.id);
      this.#positions.set(bodies.position);
    });
  }

  /** Writes where a body of `world` is. */
  place(world: World, body: Body, alpha: number, target: Vector3): Vector3 {
    if (world !== this.#world || world.tick !== this.#tick) this.update(world);
    target.copy(body.position).addScaledVector(body.lastMove.applied as Vector3, alpha - 1);
    const shift = this.shifts.get(body.id);
    return shift && !this.#wasTeleported(body) ? target.addScaledVector(shift, alpha - 1) : target;
  }

  /** Of a platform, which may have been turned by its `turnRate` or by assignment. Call it in each frame. */
  yawOf(platform: Body, alpha: number): number {
    const [{ yaw }, tick, last] = [platform, this.#tick, this.#turns.get(platform)];
    const ticks = tick - (last?.tick ?? NaN);
    const turned = last ? MathUtils.euclideanModulo(yaw - last.yaw + 180, 360) - 180 : 0;
    let turn = ticks > 0 && ticks <= mostTicks ? turned / ticks : 0;
    if (last && ticks === 0 && yaw === last.yaw) turn = last.turn;
    this.#turns.set(platform, { tick, yaw, turn });
    return yaw - (1 - alpha) * turn;
  }

  #wasTeleported(body: Body): boolean {
    return body.teleports !== (this.#teleports.get(body) ?? 0);
  }

  #findShifts(world: World, { count, id, position, lastMove }: BodyArrays, ticks: number): Tracks['shifts'] {
    const shifts = new Map<number, Vector3>();
    const before = this.#positions;
    const ids = this.#ids;
    for (let i = 0, at = 0, end = Math.min(count, ids.length); i < end; i++, at += 3) {
      // Over several ticks `lastMove` is not the whole way, so a difference proves nothing.
      if (id[i] !== ids[i] || (ticks > 1 && !this.shifts.has(id[i]))) continue;
      const x = (position[at] - before[at]) / ticks - lastMove[at];
      const y = (position[at + 1] - before[at + 1]) / ticks - lastMove[at + 1];
      const z = (position[at + 2] - before[at + 2]) / ticks - lastMove[at + 2];
      const squared = x * x + y * y + z * z;
      if (!(squared > shortestShift ** 2)) continue;
      const body = world.body(id[i]) as Body;
      if (squared <= longestShift ** 2 && !this.#wasTeleported(body))
        shifts.set(body.id, new Vector3(x, y, z));
      this.#teleports.set(body, body.teleports);
    }
    return shifts;
  }

  /** A body that is put somewhere between two ticks is there at once, and the next tick does not repeat that. */
  #dropMoved({ count, id, position }: BodyArrays): void {
    const before = this.#positions;
    for (let at = 0, end = 3 * Math.min(count, this.#ids.length); at < end; at++) {
      if (position[at] === before[at]) continue;
      before[at] = NaN;
      this.shifts.delete(id[Math.floor(at / 3)]);
    }
  }
}

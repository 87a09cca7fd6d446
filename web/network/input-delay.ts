import type { Controls, Vec3 } from '../../wasm/core/index.js';

/** Metres a tick. Less is the last of a stop, or of a correction that fades. */
const leastMove = 0.005;

/** Measures how long a player who stands still takes to move on screen after a key is pressed. */
export class InputDelay {
  /** Of the latest start, counting the tick that took the key. */
  ticks: number | undefined;
  #wasPressed = false;
  #wasStill = false;
  #waited: number | undefined;
  #drawn: Vec3 | undefined;

  forget(): void {
    this.ticks = this.#waited = undefined;
  }

  /** Call after each tick. A press that moves nothing for `patience` ticks was against a wall. */
  record({ forward, strafe, jump }: Controls, drawn: Vec3, patience: number): void {
    const before = this.#drawn ?? drawn;
    const isPressed = Boolean(forward || strafe || jump);
    const isStill = Math.hypot(drawn.x - before.x, drawn.y - before.y, drawn.z - before.z) < leastMove;
    if (isPressed && !this.#wasPressed && this.#wasStill) this.#waited ??= 0;
    if (this.#waited !== undefined) {
      this.#waited++;
      if (!isStill) this.ticks = this.#waited;
      if (!isStill || this.#waited > patience) this.#waited = undefined;
    }
    [this.#drawn, this.#wasPressed, this.#wasStill] = [drawn, isPressed, isStill];
  }
}

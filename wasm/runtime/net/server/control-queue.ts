import type { Player } from '../../../core/index.js';
import { completeControls, type ControlRun, type FullControls } from '../protocol/controls.js';
import { longestLead } from '../protocol/messages.js';

/** For so long the last controls stand in for missing ones. Then the player lets go. */
const holdSeconds = 0.3;
const longestPlan = 6;

/** Sneaking and flying stay, so that nobody drops off a ladder or out of the sky. */
function letGo(player: Player, { yaw, pitch, flying, sneak }: FullControls): FullControls {
  return completeControls({ yaw, pitch, flying, sneak: sneak && !player.flying });
}

/** For a player whom no client steers any more. */
export const release = (player: Player): void => player.steer(letGo(player, player.controls));

/** A client's controls for the coming ticks. One tick takes one, however many arrive, so nobody gains time. */
export class ControlQueue {
  /** The latest tick that any controls were for. */
  newestTick = -1;
  readonly #byTick = new Map<number, FullControls>();
  #late: FullControls | undefined;
  /** Kept only where the game may steer over them. */
  #held: FullControls | undefined;
  #missed = 0;

  /** `now` is the tick that the next step starts from. */
  add({ firstTick, controls }: ControlRun, now: number): void {
    controls.forEach((one, at) => {
      const tick = firstTick + at;
      if (tick > now + longestLead) return;
      if (tick >= now && !this.#byTick.has(tick)) this.#byTick.set(tick, one);
      // Too late for its own tick, but the best guess for the next.
      if (tick < now && tick > this.newestTick) this.#late = one;
      this.newestTick = Math.max(this.newestTick, tick);
    });
  }

  /** With `isOverridden`, the game may have steered the player since, so the client's last controls are set anew. */
  steer(player: Player, now: number, tickRate: number, isOverridden: boolean): void {
    let controls = this.#byTick.get(now) ?? this.#late;
    this.#byTick.delete(now);
    this.#late = undefined;
    this.#missed = controls ? 0 : this.#missed + 1;
    if (this.#missed === Math.ceil(holdSeconds * tickRate) + 1)
      controls = letGo(player, this.#held ?? player.controls);
    if (isOverridden) controls = this.#held = controls ?? this.#held ?? player.controls;
    if (controls) player.steer(controls);
  }

  /** What is known of the ticks from `now` on. */
  upcoming(now: number): ControlRun {
    const controls: FullControls[] = [];
    for (let next; controls.length < longestPlan && (next = this.#byTick.get(now + controls.length));)
      controls.push(next);
    if (!controls.length && this.#held) controls.push(this.#held);
    return { firstTick: now, controls };
  }
}

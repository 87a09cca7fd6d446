import { MathUtils } from 'three';
import type { Body, Player } from '../../../wasm/core/index.js';

/** How far the platform that carries a player has turned it, so that the view goes round with a ship. */
export class Carriage {
  player: Player | undefined;
  /** Degrees of that which are not shown yet. They are made up over one tick, as the ship is drawn. */
  lag = 0;
  #carrier: Body | null = null;
  #yaw = 0;
  #degreesPerSecond = 0;

  /** Degrees since the last call. */
  takeTurn(): number {
    const player = this.player?.removed ? undefined : this.player;
    const carrier = player?.aboard ?? null;
    const yaw = carrier?.kind === 'platform' ? carrier.yaw : 0;
    const turn = carrier === this.#carrier ? MathUtils.euclideanModulo(yaw - this.#yaw + 180, 360) - 180 : 0;
    [this.#carrier, this.#yaw] = [carrier, yaw];
    if (player && turn) this.#degreesPerSecond = Math.abs((this.lag += turn)) * player.rules.tickRate;
    return turn;
  }

  catchUp(seconds: number): void {
    const most = this.#degreesPerSecond * seconds;
    this.lag -= MathUtils.clamp(this.lag, -most, most);
  }

  /** After the view was set outright. */
  reset(): void {
    this.takeTurn();
    this.lag = 0;
  }
}

import type { Controls, Player } from '../../../core/index.js';
import { wrapDegrees, yawTowards } from '../format/geometry.js';
import type { GroundPoint, Scene, ScriptProgress, ScriptStep } from '../format/types.js';

const degreesPerTick = 30;
const patienceTicks = 200;

/** Reads a script: which controls a player needs now, and when a step is done. */
export class Autopilot {
  state: ScriptProgress;
  private readonly player: Player;
  private readonly steps: readonly ScriptStep[];
  private readonly loops: boolean;

  constructor({ script = [], loop = false, scriptProgress }: Scene, player: Player) {
    this.state = scriptProgress ?? { step: 0, elapsed: 0 };
    this.steps = script;
    this.loops = loop;
    this.player = player;
  }

  get running(): boolean {
    return this.state.step < this.steps.length;
  }

  get caption(): string | undefined {
    const last = this.steps.findLast((step, i) => i <= this.state.step && step.caption !== undefined);
    return (this.running && last?.caption) || undefined;
  }

  stop(): void {
    this.state = { step: this.steps.length, elapsed: 0 };
  }

  /** The step that begins with this tick. */
  get beginning(): ScriptStep | undefined {
    return this.state.elapsed === 0 ? this.steps[this.state.step] : undefined;
  }

  /** For this tick, while it is running. */
  controls(): Controls {
    const { player } = this;
    const { ticks, goTo, teleport, mount, dismount, shoot, use, caption, ...controls } =
      this.steps[this.state.step];
    const held = { ...controls, yaw: controls.yaw ?? player.yaw };
    if (goTo) {
      const { x, z } = player.position;
      const turn = wrapDegrees(yawTowards(goTo[0] - x, goTo[1] - z) - player.yaw);
      held.yaw = wrapDegrees(player.yaw + Math.max(-degreesPerTick, Math.min(degreesPerTick, turn)));
      held.forward = Math.abs(turn) <= degreesPerTick && !this.isAt(goTo) ? (controls.forward ?? 1) : 0;
    }
    return held;
  }

  private isAt([x, z]: GroundPoint): boolean {
    const { position, lastMove } = this.player;
    const [dx, dz] = [x - position.x, z - position.z];
    const { applied } = lastMove;
    return dx * dx + dz * dz <= Math.max(0.04, applied.x * applied.x + applied.z * applied.z);
  }

  /** After the tick that `controls` was for. */
  advance(): void {
    const { step, elapsed } = this.state;
    const { goTo, ticks = goTo ? patienceTicks : 1 } = this.steps[step];
    const isDone = elapsed + 1 >= ticks || (goTo && this.isAt(goTo));
    const next = this.loops ? (step + 1) % this.steps.length : step + 1;
    this.state = isDone ? { step: next, elapsed: 0 } : { step, elapsed: elapsed + 1 };
  }
}

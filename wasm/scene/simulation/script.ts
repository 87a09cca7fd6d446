import type { Controls, Player } from '../../core/index.js';
import type { GroundPoint, ScriptStep } from '../format/types.js';
import { wrapDegrees, yawTowards } from './geometry.js';
import type { SceneSimulation } from './simulation.js';

const degreesPerTick = 30;
const patienceTicks = 200;

/** `step` is past the last one once the script has ended. */
export interface ScriptState {
  readonly step: number;
  readonly elapsed: number;
}

/** Steers a player by a scene's script. */
export class Script {
  state: ScriptState = { step: 0, elapsed: 0 };
  private readonly steps: readonly ScriptStep[];
  private readonly simulation: SceneSimulation;
  private readonly player: Player;

  constructor(simulation: SceneSimulation, player: Player) {
    this.steps = simulation.scene.script ?? [];
    this.simulation = simulation;
    this.player = player;
  }

  get running(): boolean {
    return this.state.step < this.steps.length;
  }

  get caption(): string | undefined {
    if (!this.running) return undefined;
    return (
      this.steps.findLast((step, i) => i <= this.state.step && step.caption !== undefined)?.caption ||
      undefined
    );
  }

  stop(): void {
    this.state = { step: this.steps.length, elapsed: 0 };
  }

  /** One tick: `controls` take over for good; without them the script steers while it lasts. */
  tick(controls?: Controls): void {
    const { simulation, player } = this;
    const step = this.running && !controls ? this.steps[this.state.step] : undefined;
    if (controls) {
      player.steer(controls);
      this.stop();
    } else if (step) this.steer(step);
    simulation.prepareTick([player]);
    simulation.world.step();
    if (step) this.advance(step);
  }

  private steer({
    goTo,
    teleport,
    forward,
    strafe,
    yaw,
    jump,
    sneak,
    sprint,
    flying,
    usingItem,
  }: ScriptStep): void {
    const { player } = this;
    if (teleport && this.state.elapsed === 0) this.simulation.teleport(player, teleport);
    const held = { forward, strafe, yaw: yaw ?? player.yaw, jump, sneak, sprint, flying, usingItem };
    if (goTo) {
      const { x, z } = player.position;
      const turn = wrapDegrees(yawTowards(goTo[0] - x, goTo[1] - z) - player.yaw);
      held.yaw = wrapDegrees(player.yaw + Math.max(-degreesPerTick, Math.min(degreesPerTick, turn)));
      held.forward = Math.abs(turn) <= degreesPerTick && !this.isAt(goTo) ? (forward ?? 1) : 0;
    }
    player.steer(held);
  }

  private isAt([x, z]: GroundPoint): boolean {
    const { position, lastMove } = this.player;
    const [dx, dz] = [x - position.x, z - position.z];
    return (
      dx * dx + dz * dz <=
      Math.max(0.04, lastMove.applied.x * lastMove.applied.x + lastMove.applied.z * lastMove.applied.z)
    );
  }

  private advance({ goTo, ticks = goTo ? patienceTicks : 1 }: ScriptStep): void {
    const { step, elapsed } = this.state;
    const isDone = elapsed + 1 >= ticks || (goTo && this.isAt(goTo));
    const next = this.simulation.scene.loop ? (step + 1) % this.steps.length : step + 1;
    this.state = isDone ? { step: next, elapsed: 0 } : { step, elapsed: elapsed + 1 };
    if (!this.running) this.player.steer({ yaw: this.player.yaw });
  }
}

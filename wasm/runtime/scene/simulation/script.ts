import type { Controls, Player } from '../../../core/index.js';
import { wrapDegrees, yawTowards } from '../format/geometry.js';
import type { GroundPoint, Point, Scene, ScriptProgress, ScriptStep } from '../format/types.js';
import { use } from './editing.js';
import type { Parts } from './parts.js';
import { shoot } from './projectiles.js';
import { bodyNamed, mount } from './riding.js';

const degreesPerTick = 30;
const patienceTicks = 200;

/** Reads a script: which controls a player needs now, and when a step is done. */
export class Autopilot {
  state: ScriptProgress;
  protected readonly player: Player;
  private readonly steps: readonly ScriptStep[];
  private readonly loops: boolean;

  constructor(
    { script = [], loop = false, scriptProgress }: Pick<Scene, 'script' | 'loop' | 'scriptProgress'>,
    player: Player,
  ) {
    this.state = scriptProgress ?? { step: 0, elapsed: 0 };
    this.steps = script;
    this.loops = loop;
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

  /** The step that begins with this tick. */
  protected get beginning(): ScriptStep | undefined {
    return this.state.elapsed === 0 ? this.steps[this.state.step] : undefined;
  }

  /** Where the player is to be put before this tick. */
  get teleport(): Point | undefined {
    return this.beginning?.teleport;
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
    return (
      dx * dx + dz * dz <=
      Math.max(0.04, lastMove.applied.x * lastMove.applied.x + lastMove.applied.z * lastMove.applied.z)
    );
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

/** Steers a simulation's player by its scene's script. */
export class Script extends Autopilot {
  private readonly parts: Parts;

  constructor(parts: Parts, player: Player) {
    super(parts.scene, player);
    this.parts = parts;
  }

  /** One tick: `controls` take over for good; without them the script steers while it lasts. */
  tick(controls?: Controls): void {
    const { parts, player, beginning } = this;
    const steers = this.running && !controls;
    if (controls) {
      player.steer(controls);
      this.stop();
    } else if (steers) {
      if (beginning) this.begin(beginning);
      player.steer(this.controls());
    }
    parts.prepareTick([player]);
    parts.world.step();
    parts.finishTick();
    if (!steers) return;
    this.advance();
    if (!this.running) player.steer({ yaw: player.yaw });
  }

  private begin(step: ScriptStep): void {
    const { parts, player } = this;
    if (step.dismount) player.dismount();
    if (step.teleport) parts.teleport(player, step.teleport);
    if (step.use) use(parts, step.use);
    if (step.mount !== undefined) mount(parts, player, bodyNamed(parts, step.mount));
    if (step.shoot) shoot(parts, player, { yaw: step.yaw ?? player.yaw, pitch: step.pitch ?? 0 });
  }
}

import { integer } from '../../../core/arguments.js';
import type { Controls, Player } from '../../../core/index.js';
import type { Action } from '../format/actions.js';
import type { Scene, ScriptStep } from '../format/types.js';
import { perform } from './actions.js';
import { Autopilot } from './autopilot.js';
import { editTerrain } from './editing.js';
import { shoot } from './projectiles.js';
import { bodyNamed, mount } from './riding.js';
import { RunningScene, type SceneView } from './simulation.js';
import { toScene } from './to-scene.js';

/** A scene with one player, who follows its script. */
export class PlayedScene extends RunningScene {
  readonly player = this.world.bodies[0] as Player;
  protected readonly script = new Autopilot(this.scene, this.player);

  /** Until a script without `loop` has ended, or other controls have taken over. */
  get scriptRunning(): boolean {
    return this.script.running;
  }

  /** What the script says about this moment. Plain text. */
  get caption(): string | undefined {
    return this.script.caption;
  }

  /** The present state as a scene. */
  readonly toScene = (): Scene => {
    const { scriptProgress, ...scene } = toScene(this, this.player);
    const { step, elapsed } = this.script.state;
    // Begun again, a script would meet a world that is no longer its start, and shut the gates that it had opened.
    return step || elapsed ? { ...scene, scriptProgress: { step, elapsed } } : scene;
  };

  /** `controls` take over for good; without them the script steers while it lasts. */
  protected playTick(controls?: Controls): void {
    const { script, player } = this;
    if (controls) {
      player.steer(controls);
      script.stop();
    }
    if (script.beginning) this.begin(script.beginning);
    if (script.running) player.steer(script.controls());
    this.prepare([player]);
    this.world.step();
    this.finishTick();
    if (!script.running) return;
    script.advance();
    if (!script.running) player.steer({ yaw: player.yaw });
  }

  private begin(step: ScriptStep): void {
    const { player } = this;
    if (step.dismount) player.dismount();
    if (step.teleport) this.teleport(player, step.teleport);
    if (step.use) editTerrain(this, { type: 'use', at: step.use });
    if (step.mount !== undefined) mount(this, player, bodyNamed(this, step.mount));
    if (step.shoot) shoot(this, player, { yaw: step.yaw ?? player.yaw, pitch: step.pitch ?? 0 });
  }
}

class UnrecordedScene extends PlayedScene {
  /** Gives the action that undoes it, or `undefined` when it changed nothing. */
  readonly apply = (action: Action): Action | undefined => perform(this, this.check(action));

  /** Runs the script, the behaviours and the physics. `controls` ends the script and steers the player. */
  readonly step = (ticks = 1, controls?: Controls): void => {
    integer(ticks, 'ticks', 0, Number.MAX_SAFE_INTEGER);
    for (let i = 0; i < ticks; i++) this.playTick(controls);
  };
}

export type Played = SceneView & Omit<PlayedScene, keyof RunningScene>;
export type LoadedScene = Played & Omit<UnrecordedScene, keyof PlayedScene>;

/** Builds a scene's world, player and creatures. `world.dispose()` frees it. */
export const loadScene = (scene: Scene): LoadedScene => new UnrecordedScene(scene, true);

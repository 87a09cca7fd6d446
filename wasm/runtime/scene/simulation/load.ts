import { integer } from '../../../core/arguments.js';
import type { Controls, Creature, Player, World } from '../../../core/index.js';
import type { Point, Scene } from '../format/types.js';
import { Script } from './script.js';
import { SceneSimulation } from './simulation.js';
import type { LoadedScene, Played, Sign } from './types.js';

/** A simulation with one player and the script. Its functions are bound, so that callers may destructure it. */
export class PlayedScene implements Played {
  readonly scene: Scene;
  readonly world: World;
  readonly player: Player;
  readonly signs: readonly Sign[];
  readonly spawn: Point;
  readonly lookOf: Played['lookOf'];
  readonly isUsable: Played['isUsable'];
  readonly figureOf: Played['figureOf'];
  readonly entryOf: Played['entryOf'];
  readonly groundAt: Played['groundAt'];
  protected readonly simulation: SceneSimulation;
  protected readonly script: Script;

  constructor(scene: Scene, addedBlocks?: readonly string[]) {
    const simulation = (this.simulation = new SceneSimulation(scene, true, addedBlocks));
    this.scene = simulation.scene;
    this.world = simulation.world;
    this.signs = simulation.signs;
    this.spawn = simulation.spawn;
    this.lookOf = simulation.lookOf;
    this.isUsable = simulation.isUsable;
    this.figureOf = simulation.figureOf;
    this.entryOf = simulation.entryOf;
    this.groundAt = simulation.groundAt;
    this.player = simulation.world.bodies[0] as Player;
    this.script = new Script(simulation, this.player);
  }

  get creatures(): readonly Creature[] {
    return this.simulation.creatures;
  }

  get crowd(): Played['crowd'] {
    return this.simulation.crowd;
  }

  get scriptRunning(): boolean {
    return this.script.running;
  }

  get caption(): string | undefined {
    return this.script.caption;
  }

  readonly toScene = (): Scene => {
    const { scriptProgress, ...scene } = this.simulation.toScene(this.player);
    const { step, elapsed } = this.script.state;
    // Begun again, a script would meet a world that is no longer its start, and shut the gates that it had opened.
    return step || elapsed ? { ...scene, scriptProgress: { step, elapsed } } : scene;
  };
}

class UnrecordedScene extends PlayedScene implements LoadedScene {
  readonly apply = this.simulation.apply;

  readonly step = (ticks = 1, controls?: Controls): void => {
    integer(ticks, 'ticks', 0, Number.MAX_SAFE_INTEGER);
    for (let i = 0; i < ticks; i++) this.script.tick(controls);
  };
}

/** Builds a scene's world, player and creatures. `world.dispose()` frees it. */
export const loadScene = (scene: Scene): LoadedScene => new UnrecordedScene(scene);

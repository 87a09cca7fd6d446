import type { Controls, Creature, Player, Vec3, World } from '../../../core/index.js';
import type { Action } from '../format/actions.js';
import type { Point, Scene, SceneCreature } from '../format/types.js';
import type { BlockLook, FigureName } from '../looks.js';

export interface Sign {
  readonly position: Vec3;
  readonly text: string;
  readonly yaw?: number;
}

/** What a simulation, a loaded scene and a session all tell about the scene they run. */
export interface SceneView {
  /** As checked, with every name in its proper spelling. */
  readonly scene: Scene;
  /** The same object for as long as the scene runs. */
  readonly world: World;
  /** Those alive now. */
  readonly creatures: readonly Creature[];
  readonly signs: readonly Sign[];
  /** Where players start. */
  readonly spawn: Point;
  /** There when a group of creatures has a `maxCount`. */
  readonly crowd: { readonly count: number; readonly max: number } | undefined;
  readonly lookOf: (blockName: string) => BlockLook | undefined;
  /** Whether the `use` action does anything to this block. */
  readonly isUsable: (blockName: string) => boolean;
  readonly figureOf: (bodyId: number) => FigureName;
  /** The scene's entry that a creature came from: its `type`, `name` and so on. */
  readonly entryOf: (bodyId: number) => SceneCreature | undefined;
  /** A place to stand at x and z: on the highest block there, loaded or not. */
  readonly groundAt: (x: number, z: number) => Point;
}

/** A scene without a player, a script or a clock: what a server runs. */
export interface Simulation extends SceneView {
  /** At the scene's starting point. */
  readonly addPlayer: () => Player;
  /** Call before each `world.step()`. Streams terrain around the players, steers creatures and respawns. */
  readonly prepareTick: (players: readonly Player[]) => void;
  /** Gives the action that undoes it, or `undefined` when it changed nothing. */
  readonly apply: (action: Action) => Action | undefined;
  /** The present state as a scene, starting where `player` stands. */
  readonly toScene: (player?: Player) => Scene;
}

export interface Played extends SceneView {
  readonly player: Player;
  /** Until a script without `loop` has ended, or other controls have taken over. */
  readonly scriptRunning: boolean;
  /** What the script says about this moment. Plain text. */
  readonly caption: string | undefined;
  /** The present state as a scene. */
  readonly toScene: () => Scene;
}

export interface LoadedScene extends Played {
  /** Runs the script, the behaviours and the physics. `controls` ends the script and steers the player. */
  readonly step: (ticks?: number, controls?: Controls) => void;
  /** Gives the action that undoes it, or `undefined` when it changed nothing. */
  readonly apply: (action: Action) => Action | undefined;
}

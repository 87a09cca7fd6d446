import type { Player, PlayerMode, World } from '../../wasm/core/index.js';
import type {
  Action,
  Input,
  LoadedScene,
  Scene,
  SceneView,
  Session,
} from '../../wasm/runtime/scene/index.js';
import type { WorldView } from '../three/index.js';
import type { Overlays } from '../three/overlays/overlays.js';

/** What a stage draws and steers. A `Session` is one as it is. */
export interface Source
  extends Pick<SceneView, 'signs' | 'lookOf' | 'figureOf'>, Partial<Pick<SceneView, 'entryOf' | 'isUsable'>> {
  /** Read every frame, so it may be replaced. */
  readonly world: World;
  readonly player: Player | undefined;
  readonly scene: Pick<Scene, 'title' | 'camera' | 'terrain' | 'player' | 'blocks'>;
  /** One tick. There is no input while nobody has taken control. */
  step(input?: Input): void;
  /** Of the view, while nobody has taken control. */
  readonly pitch?: number;
  /** Of a recording, which goes on while it lies ahead and nobody steers. */
  readonly lastTick?: number;
  /** Scales the clock. Default 1. */
  readonly pace?: number;
  /** Called once a frame before the camera moves, to change what is drawn but not what is simulated. */
  decorate?(view: WorldView, overlays: Overlays, alpha: number, seconds: number): void;
}

/** What the sandbox plays: its own session, or something that stands in for it, such as a network client. */
export interface PageSource extends Source, Partial<Pick<SceneView, 'spawn'>> {
  /** Of the last step, where they are not the world's own. */
  readonly events?: World['events'];
  /** Says whether it was taken, and throws the reason for a refusal. */
  apply?: Session['apply'];
  /** The most that the player may choose. Default: any mode. */
  readonly freestMode?: PlayerMode;
  /** Why no action of this type will be taken, where that is known beforehand. */
  refuses?(type: Action['type']): string | undefined;
}

/** A source for a scene that runs without a recording. */
export function sceneSource(loaded: LoadedScene): Source {
  const { world, player, scene, signs, lookOf, figureOf, entryOf, isUsable } = loaded;
  let steered = false;
  return {
    world,
    player,
    scene,
    signs,
    lookOf,
    figureOf,
    entryOf,
    isUsable,
    step(input) {
      if (input) {
        const controls = { ...input };
        delete controls.pitch;
        steered = true;
        loaded.step(1, controls);
      } else {
        // Controls hold until the next call, so a player who was let go must be told to stand.
        loaded.step(1, steered ? { yaw: player.yaw, flying: player.flying } : undefined);
      }
    },
  };
}

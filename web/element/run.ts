import { loadScene, type Action, type Scene, type SceneView } from '../../wasm/runtime/scene/index.js';
import { sceneSource, type Source } from '../stage/source.js';

/** A scene from its start until it is reset. */
export interface Run {
  readonly source: Source;
  readonly caption?: string;
  /** Whether the script has played to its end. */
  readonly ended?: boolean;
  /** Whether the script repeats by itself, until someone takes control. */
  readonly loops?: boolean;
  readonly crowd?: SceneView['crowd'];
  /** Shown among the sliders. */
  readonly panel?: readonly Node[];
  apply(action: Action): unknown;
  dispose(): void;
}

export function startRun(scene: Scene): Run {
  const loaded = loadScene(scene);
  const scripted = loaded.scriptRunning;
  return {
    source: sceneSource(loaded),
    loops: scene.loop,
    get caption() {
      return loaded.caption;
    },
    get ended() {
      return scripted && !loaded.scriptRunning;
    },
    get crowd() {
      return loaded.crowd;
    },
    apply: loaded.apply,
    dispose: () => loaded.world.dispose(),
  };
}

import type { Controls } from '../../../core/index.js';
import type { Action } from '../format/actions.js';
import type { Scene } from '../format/types.js';
import type { Played } from '../simulation/types.js';

/** Controls, and the pitch of the view so that a replay looks the same way. Recorded to two decimals. */
export interface Input extends Controls {
  /** It stays the camera's, and is not passed on to the player. */
  pitch?: number;
}

/** `[tick, forward, strafe, yaw, pitch, buttons, actions]`, held from that tick on. `actions` is left out when 0. */
export type RecordedInput = readonly [number, number, number, number, number, number, number?];

export interface RecordedAction {
  readonly tick: number;
  readonly action: Action;
  readonly as?: 'undo' | 'redo';
  /** Default true. */
  readonly undoable?: boolean;
  /** An edit that the timeline has left behind. It is not played, and waits for `restoreEdits`. */
  readonly aside?: boolean;
}

/** A scene and all that was done in it, as plain JSON data. */
export interface Replay {
  /** The version of the format. The scene of version 1 has the classic constants. */
  readonly replay: 1 | 2;
  readonly scene: Scene;
  /** The state at which the recording begins, unless that is the scene's own. */
  readonly start?: object;
  /** The built-in blocks that the world gained by using them, such as doors, in the order of their ids. */
  readonly addedBlocks?: readonly string[];
  readonly inputs: readonly RecordedInput[];
  readonly actions: readonly RecordedAction[];
  /** The moment it shows, and `world.hash()` at that moment. */
  readonly tick: number;
  readonly hash: string;
}

export interface SessionOptions {
  /** How far back the timeline reaches, in ticks. Default 6,000: five minutes. */
  readonly history?: number;
  /** Bytes of stored states. With many bodies they are kept further apart. Default 96 MiB. */
  readonly memory?: number;
}

/** A running scene that records what is done in it. `world` and `player` stay the same objects. */
export interface Session extends Played {
  /** Of the last input; before any, the scene's. */
  readonly pitch: number;
  /** The timeline's ends. `world.tick` is the moment shown. */
  readonly firstTick: number;
  readonly lastTick: number;
  /**
   * One tick. With an input, the script ends and so does any recording after this moment. Without one, the
   * recording plays on; past its end the script steers, or nobody does.
   */
  readonly step: (input?: Input) => void;
  /** Goes to a tick of the timeline, simulating at most `maxTicks`. Call again until it answers true. */
  readonly seek: (tick: number, maxTicks?: number) => boolean;
  /** The time at a tick of the timeline. It runs on evenly when the tick rate changes. */
  readonly secondsAt: (tick: number) => number;
  /**
   * Applies and records an action, and ends the recording there. Says whether it changed anything. With
   * `undoable: false` it leaves the steps of undo and redo as they are.
   */
  readonly apply: (action: Action, options?: { readonly undoable?: boolean }) => boolean;
  /** How many edits lie after the moment shown. An input or an action now would set them aside. */
  readonly editsAhead: number;
  /** How many edits are set aside. A replay keeps them. */
  readonly droppedEdits: number;
  /** Makes them again, now, in the order in which they were first made. Each can be undone. */
  readonly restoreEdits: () => void;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  readonly undo: () => void;
  readonly redo: () => void;
  /** Up to the moment shown, with at least `history` ticks before it (default: the whole timeline). */
  readonly toReplay: (history?: number) => Replay;
}

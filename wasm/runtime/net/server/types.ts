import type { Body, Player, Vec3 } from '../../../core/index.js';
import type { Bytes, CloseOptions } from '../checks.js';
import type { Game } from '../game.js';

export interface AuthorityOptions {
  /** Where the feet of a new player are. Needed unless every `connect` brings a `player`. */
  spawn?: Vec3;
  /** Chunks and bodies within so many metres of a player are sent to its client. 16 to 256; default 80. */
  viewDistance?: number;
  /** Of the bodies in view, so many are sent. 1 to 4,096; default 200. */
  maxBodies?: number;
  /**
   * Of more than `maxBodies`, the highest are sent. The default is 1, and 0 hides a body. Among equals, players,
   * projectiles, platforms, vehicles and riders come first, and then the nearest. It may only read the world.
   */
  priority?: (body: Body, link: Link) => number | undefined;
  /** A number of 32 bits that travels with a body, such as which model to draw. It may only read the world. */
  tagOf?: (bodyId: number) => number;
  /** Runs around every step. Give the clients the same, and they predict what it does. */
  game?: Game;
}

export interface ConnectOptions {
  /** The player to steer, in place of a new one at the spawn. It stays in the world when the link closes. */
  player?: Player;
  /** Gets what the client gave to `send`. Check it: it comes from outside. */
  onMessage?: (bytes: Uint8Array) => void;
  /** Called once, however the link ends, while its player is still there. Close the transport here. */
  onClose?: (reason: string) => void;
}

/** The server's end of one client. Its functions are bound. */
export interface Link {
  readonly player: Player;
  readonly closed: boolean;
  /** Why it was closed. */
  readonly closeReason: string | undefined;
  /** Takes a message from the transport. One that is malformed closes the link. */
  readonly receive: (bytes: Bytes) => void;
  /** Sends up to 1 MiB of the game's own to the client's `onMessage`, once and in order. */
  readonly send: (bytes: Bytes) => void;
  /**
   * Only within `onMessage`. Gives what `work` gives while the other bodies are where the client drew them when it
   * sent that message, at most 1 s ago.
   */
  readonly rewind: <Result>(work: () => Result) => Result;
  /** Sends the client what it still lacks, and tells it why. A second call does nothing. */
  readonly close: (reason?: string, options?: CloseOptions) => void;
}

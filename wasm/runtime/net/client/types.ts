import type { Game } from '../game.js';

/** `all`: the player and the bodies near it. `self`: the player alone, as if nothing pushed. `none`: nothing. */
export type Prediction = 'all' | 'self' | 'none';

export interface PredictorOptions {
  /** Default `all`. The others are for comparison. */
  predicts?: Prediction;
  /** The same as the authority's. It runs in every tick that is predicted or replayed. */
  game?: Game;
  /** Gets what the server gave to `link.send`. */
  onMessage?: (bytes: Uint8Array) => void;
  /** Called once, however the connection ends. Close the transport here. */
  onClose?: (reason: string) => void;
}

export interface PredictorStats {
  /** Metres by which the last step moved the player from where the step before had predicted it. */
  readonly correction: number;
  /** How many steps had a correction. */
  readonly corrections: number;
  /** Ticks that the player is ahead of the newest state. The last step ran so many. */
  readonly lead: number;
  /** Seconds from sending controls to hearing that they arrived, smoothed. */
  readonly roundTrip: number;
  /** Events that are not in `events`, since thousands piled up while the client did not step. */
  readonly missedEvents: number;
  readonly bytesReceived: number;
  readonly bytesSent: number;
}

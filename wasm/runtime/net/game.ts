import { callable, object } from '../../core/arguments.js';
import type { World } from '../../core/index.js';
import type { Faults } from './faults.js';
import { recordOf, type EventRecord } from './protocol/events.js';

export interface StepInfo {
  /** The authority's tick that this step starts from. */
  readonly tick: number;
  /** True on the server. Only there may the game add or remove bodies and write blocks. */
  readonly authority: boolean;
  /** True when a client has run this tick before. Play no sounds then. */
  readonly replaying: boolean;
}

/** Code that runs around every tick on both ends. To be predicted, it must depend only on the world and the tick. */
export interface Game {
  /** Runs once the tick's controls are set. It may steer, also over those, and change a body's values. */
  beforeStep?(world: World, info: StepInfo): void;
  afterStep?(world: World, info: StepInfo): void;
}

export function checkGame(game: Game | undefined): Game | undefined {
  if (game === undefined) return undefined;
  for (const name of ['beforeStep', 'afterStep'] as const)
    if (object(game, 'game')[name] !== undefined) callable(game[name], `game.${name}`);
  return game;
}

/** The same on both ends: the world steps, and `afterStep` runs, whatever `beforeStep` throws. Gives the events. */
export function stepGame(
  world: World,
  game: Game | undefined,
  info: StepInfo,
  faults: Faults,
  step = (stepped: World): void => stepped.step(),
): EventRecord[] {
  faults.guard(() => game?.beforeStep?.(world, info));
  step(world);
  const events = world.events.map((event) => recordOf(event, info.tick + 1));
  faults.guard(() => game?.afterStep?.(world, info));
  return events;
}

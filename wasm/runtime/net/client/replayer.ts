import { setTick } from '../../../core/internals.js';
import type { Player, Vec3, World } from '../../../core/index.js';
import type { Faults } from '../faults.js';
import { stepGame, type Game } from '../game.js';
import { stepBeyondView } from './beyond-view.js';
import { distance } from '../moments.js';
import type { FullControls } from '../protocol/controls.js';
import type { EventRecord } from '../protocol/events.js';
import type { State } from '../protocol/messages.js';
import { ControlHistory } from './control-history.js';
import type { PredictedBlocks } from './predicted-blocks.js';
import type { PredictedDoors } from './predicted-doors.js';
import type { PredictingWorld } from './predicting-world.js';

/** One step's work: the ticks from the state's up to `end`. Those from `first` on get these controls. */
export interface Replay {
  readonly world: PredictingWorld;
  readonly player: Player;
  readonly blocks: PredictedBlocks | undefined;
  readonly doors: PredictedDoors | undefined;
  readonly state: State;
  readonly first: number;
  readonly end: number;
  readonly controls: FullControls;
  /** Of the message that will carry them. */
  readonly clock: number;
  readonly predictsPushes: boolean;
}

/** Runs a world that was rolled back up to the client's present, with the players' controls and the game's code. */
export class Replayer {
  readonly history = new ControlHistory();
  readonly game: Game | undefined;
  /** The authority's tick that the last replay reached. */
  tick = 0;
  readonly #faults: Faults;
  /** What the game expects the server to do before a tick, until a state has that tick behind it. */
  #changes: { tick: number; change(world: World): void }[] = [];
  #predicted: { position: Vec3; teleports: number } | undefined;
  /** During a replay: its world, and what to add to that world's tick to get the authority's. */
  #running: { world: World; offset: number; isRepeat: boolean } | undefined;

  constructor(game: Game | undefined, faults: Faults) {
    this.game = game;
    this.#faults = faults;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** Whether the game's code is in a tick that it has run before. */
  get isRepeating(): boolean {
    return this.#running?.isRepeat ?? false;
  }

  /** The authority's tick that the world is at, also from within the game's code. */
  get now(): number {
    return this.#running ? this.#running.world.tick + this.#running.offset : this.tick;
  }

  expect(change: (world: World) => void): void {
    this.#changes.push({ tick: this.tick, change });
  }

  /** `correction` is how far the player was from the last prediction, unless it was teleported. */
  run(replay: Replay): { events: EventRecord[]; correction: number } {
    const { world, player, blocks, doors, state, first, end } = replay;
    const { rules, tick: steps } = world;
    const events: EventRecord[] = [];
    let correction = 0;
    this.history.forgetBefore(state.tick);
    this.#changes = this.#changes.filter(({ tick }) => tick >= state.tick);
    for (let tick = first; tick < end; tick++) this.history.add(tick, replay.controls, replay.clock);
    setTick(world, state.worldTick);
    doors?.shut();
    if (!replay.predictsPushes) world.setRules({ playerSpeed: 0 });
    try {
      for (let tick = state.tick; tick < end; tick++) {
        if (tick === first && this.#predicted?.teleports === player.teleports)
          correction = distance(player.position, this.#predicted.position);
        blocks?.showAt(tick);
        const replaying = tick < this.tick;
        this.#running = { world, offset: state.tick - state.worldTick, isRepeat: replaying };
        const happened = world.predicting(tick, () => this.#step(replay, tick, replaying));
        doors?.note(happened);
        events.push(...happened);
        if (player.removed) throw new Error("the game's code removed the player on the client");
      }
    } finally {
      this.#running = undefined;
    }
    if (!replay.predictsPushes) world.setRules({ playerSpeed: rules.playerSpeed });
    // Animations follow the world's tick.
    setTick(world, steps + 1);
    this.tick = end;
    this.#predicted = { position: player.position, teleports: player.teleports };
    return { events, correction };
  }

  /** In the server's order: messages, controls, the game. */
  #step(replay: Replay, tick: number, replaying: boolean): EventRecord[] {
    const { world } = replay;
    for (const one of this.#changes) if (one.tick === tick) this.#faults.guard(() => one.change(world));
    this.#steer(replay, tick);
    return stepGame(world, this.game, { tick, authority: false, replaying }, this.#faults, stepBeyondView);
  }

  /** Anew in every tick, since the game may have steered over the controls. */
  #steer({ world, player, state }: Replay, tick: number): void {
    const own = this.history.at(tick);
    if (own) player.steer(own);
    for (const { id, firstTick, controls } of state.plans) {
      const [other, planned] = [world.body(id), controls[Math.min(tick - firstTick, controls.length - 1)]];
      if (planned && other?.kind === 'player') other.steer(planned);
    }
  }
}

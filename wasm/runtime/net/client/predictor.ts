import { between, callable, choice, options } from '../../../core/arguments.js';
import type { Body, Controls, Player, Vec3, World, WorldEvent } from '../../../core/index.js';
import { checkBytes, ignore, type Bytes, type CloseOptions, type Send } from '../checks.js';
import { Faults } from '../faults.js';
import { checkGame } from '../game.js';
import { Field, findState, isNear, positionOf, type BodyState } from '../protocol/bodies.js';
import { completeControls, type FullControls } from '../protocol/controls.js';
import { isGoodbye, repeatedGoodbyes, sayGoodbye, type Ending } from '../protocol/goodbyes.js';
import { decodeState, encodeInput, largestUpward, longestLead } from '../protocol/messages.js';
import { reasonFor, type State } from '../protocol/messages.js';
import type { View } from '../protocol/requests.js';
import { Inbox } from './inbox.js';
import { Outbox } from './outbox.js';
import { Pacer } from './pacer.js';
import type { PredictingWorld } from './predicting-world.js';
import { Replayer } from './replayer.js';
import { Replica } from './replica.js';
import { Tracks } from './tracks.js';
import type { Prediction, PredictorOptions, PredictorStats } from './types.js';

const predictions: readonly Prediction[] = ['all', 'self', 'none'];
/** Without news from the server the player goes on for so long, and then waits. */
const leadSeconds = 3;
const noEvents: readonly WorldEvent[] = Object.freeze([]);
const streamBytes = 512;
const longestBacklog = 64 * largestUpward;

/** A client: it acts on controls at once, and follows the server. One serves one connection. */
export class Predictor {
  readonly #send: Send;
  readonly #listeners: Required<Pick<PredictorOptions, 'onMessage' | 'onClose'>>;
  readonly #replayer: Replayer;
  readonly #faults = new Faults();
  readonly #outbox = new Outbox();
  readonly #inbox = new Inbox();
  readonly #pacer = new Pacer();
  readonly #tracks = new Tracks();
  readonly #counts = { correction: 0, corrections: 0, lead: 0, bytesReceived: 0, bytesSent: 0 };
  #predicts: Prediction = 'all';
  #replica: Replica | undefined;
  #player: Player | undefined;
  #events: readonly WorldEvent[] = noEvents;
  #clock = 0;
  /** The `alpha` that was drawn last since the last step, and the view that it gives, once asked for. */
  #drawn: { alpha: number; view?: View } = { alpha: 1 };
  #ending: Ending | undefined;

  /** `send` gets the messages for the server, and may keep them. */
  constructor(send: Send, settings: PredictorOptions = {}) {
    options(settings, 'A Predictor', ['predicts', 'game', 'onMessage', 'onClose']);
    const { predicts = 'all', onMessage = ignore, onClose = ignore } = settings;
    for (const [name, value] of Object.entries({ send, onMessage, onClose })) callable(value, name);
    this.#replayer = new Replayer(checkGame(settings.game), this.#faults);
    this.#send = send;
    this.#listeners = { onMessage, onClose };
    this.predicts = predicts;
  }

  /** From the step in which the player and the chunks around it are there. */
  get ready(): boolean {
    return this.#player !== undefined;
  }

  /** Predicted, and not smoothed. There once `ready`. */
  get player(): Player | undefined {
    return this.#player;
  }

  /** What is near the player, under the server's ids. Only for reading. There once `ready`. */
  get world(): World | undefined {
    return this.#player && this.#inbox.world;
  }

  /** The authority's tick at which the player will be where it is here now. */
  get tick(): number {
    return this.#replayer.tick;
  }

  /** Call `step` at the world's tick rate times this, which is mostly within 2 % of 1. */
  get pace(): number {
    return this.#pacer.pace;
  }

  /** Where the newest state has the player. */
  get serverPosition(): Vec3 | undefined {
    const { newest, playerId } = this.#inbox;
    const state = newest && findState(newest.frame, playerId);
    return state && positionOf(state);
  }

  /** What the last step learnt of, predicted or from the server. Each event is here once. */
  get events(): readonly WorldEvent[] {
    return this.#events;
  }

  get stats(): PredictorStats {
    const roundTrip = this.#pacer.roundTrip * (this.world?.rules.tickDuration ?? 0);
    return { ...this.#counts, roundTrip, missedEvents: this.#inbox.announcer.reported.missed };
  }

  get predicts(): Prediction {
    return this.#predicts;
  }

  set predicts(predicts: Prediction) {
    this.#predicts = predictions[choice(predicts, 'predicts', predictions)];
  }

  get closed(): boolean {
    return this.#ending !== undefined;
  }

  /** Why it was closed, for people to read. */
  get closeReason(): string | undefined {
    return this.#ending?.reason;
  }

  /** Whether it was closed for a reason that may pass. */
  get mayRetry(): boolean {
    return this.#ending?.retry ?? false;
  }

  /** Takes a message from the transport. Bodies follow in the next step. One that is malformed closes it. */
  readonly receive = (bytes: Bytes): void => {
    const view = checkBytes(bytes);
    if (this.#ending) return this.#repeatGoodbye(this.#ending, view);
    this.#counts.bytesReceived += view.length;
    const before = this.#inbox.newest;
    let messages: Uint8Array[];
    try {
      messages = this.#inbox.take(view);
    } catch (error) {
      return this.close(reasonFor(error));
    }
    const { newest, ending } = this.#inbox;
    if (newest && newest !== before) this.#pacer.observe(newest, this.#clock);
    const faults = new Faults();
    for (const message of messages) if (!this.closed) faults.guard(() => this.#listeners.onMessage(message));
    if (ending) faults.guard(() => this.close(ending.reason, ending));
    faults.rethrow();
  };

  /**
   * One tick of controls. Before `ready` it only keeps the handshake going; once closed it does nothing. If the game's
   * code throws, the step is finished first, and then the error is thrown.
   */
  step(controls: Controls = {}): void {
    const full = completeControls(controls);
    if (this.#replayer.isRunning) throw new Error('step cannot be called from within a step');
    this.#events = noEvents;
    if (this.closed) return this.#tracks.rest();
    const { started, world, newest } = this.#inbox;
    this.#clock++;
    try {
      if (started && world && newest) this.#advance(world, newest, full);
    } catch (error) {
      // The world refuses a body that no honest server has.
      this.close(reasonFor(error));
    }
    this.#drawn = { alpha: 1 };
    if (!this.closed) this.#faults.guard(() => this.#sendInput());
    this.#faults.rethrow();
  }

  /** Sends up to 4,096 bytes of the game's own to the link's `onMessage`, once and in order. */
  send(bytes: Bytes): void {
    const { channel, frames } = this.#inbox;
    const message = checkBytes(bytes, largestUpward);
    if (this.closed) throw new Error(`The connection is closed. ${this.closeReason}`);
    if (channel.backlog + this.#outbox.bytes > longestBacklog)
      throw new Error('Too many messages are waiting for the server.');
    if (this.world)
      this.#drawn.view ??= this.#tracks.viewAt(
        frames,
        this.tick,
        this.#drawn.alpha,
        this.world.rules.tickRate,
      );
    this.#outbox.send(this.#replayer.now, message, this.#drawn.view);
  }

  /**
   * Puts a block into `world` at once. It stays if the server makes the same edit at this tick, for example on a
   * message that is sent before the next step, and goes if it does not. False, with nothing changed, if the cell is
   * not loaded, the client is not ready or is closed, or a tick is being replayed.
   */
  predictBlock(cell: Vec3, id: number): boolean {
    const { predictedBlocks } = this.#inbox;
    if (!this.ready || this.closed || this.#replayer.isRepeating) return false;
    const tick = this.#replayer.now;
    const number = predictedBlocks?.add(cell, id, tick);
    if (number) this.#outbox.ask(tick, number);
    return Boolean(number);
  }

  /**
   * Shows what the server will do on a message that is sent before the next step, such as adding an arrow. `change`
   * runs at the start of that step's tick, and again in each replay of it. False if the client is not ready or is closed.
   */
  predict(change: (world: World) => void): boolean {
    callable(change, 'The argument of predict');
    if (this.#replayer.isRunning) throw new Error('predict cannot be called from within a step');
    if (!this.ready || this.closed) return false;
    this.#replayer.expect(change);
    this.#outbox.mustWait = true;
    return true;
  }

  /** Where to draw a body's feet, with corrections faded. `alpha` is the share of a tick since the last step. */
  drawnPosition(body: Body, alpha = 1): Vec3 {
    if (between(alpha, 'alpha', 0, 1) !== this.#drawn.alpha) this.#drawn = { alpha };
    return this.#tracks.positionOf(body.id, alpha) ?? body.position;
  }

  /** What the authority's `tagOf` gave for a body in view. */
  tagOf(bodyId: number): number | undefined {
    return this.#replica?.tagOf(bodyId);
  }

  /** Sends the server what it still lacks, and tells it why. The world stays, to look at. A second call does nothing. */
  close(reason = 'The client closed the connection.', options?: CloseOptions): void {
    if (this.closed) return;
    const { channel, ending: servers } = this.#inbox;
    const ending = (this.#ending = { reason: String(reason), retry: options?.retry === true });
    this.#outbox.flush(channel, false);
    sayGoodbye(this.#send, ending, servers ? undefined : channel);
    this.#listeners.onClose(ending.reason);
  }

  /** Closes it and frees its world. */
  dispose(): void {
    this.close();
    this.#player = undefined;
    this.#inbox.world?.dispose();
  }

  #repeatGoodbye(ending: Ending, state: Uint8Array): void {
    const { channel, frames, ending: servers } = this.#inbox;
    if (servers || isGoodbye(state)) return;
    try {
      channel.acknowledge(decodeState(state, frames)?.streamData.received ?? 0);
    } catch {
      return; // Such a server is owed nothing.
    }
    sayGoodbye(this.#send, ending, channel, repeatedGoodbyes);
  }

  #sendInput(): void {
    const { newest, channel } = this.#inbox;
    this.#outbox.flush(channel, this.#replayer.game !== undefined);
    const bytes = encodeInput({
      clock: this.#clock,
      heardTick: newest?.tick ?? 0,
      run: this.#replayer.history.unacknowledged(this.tick, newest?.heardClock ?? 0),
      streamData: channel.load(this.#clock, streamBytes),
    });
    this.#counts.bytesSent += bytes.length;
    this.#send(bytes);
  }

  #advance(world: PredictingWorld, state: State, controls: FullControls): void {
    const { playerId, frames, announcer, predictedBlocks: blocks, doors } = this.#inbox;
    const [counts, clock, pacer] = [this.#counts, this.#clock, this.#pacer];
    const { tickRate } = world.rules;
    const furthest = state.tick + Math.min(longestLead, Math.max(16, Math.ceil(leadSeconds * tickRate)));
    counts.correction = 0;
    if (this.tick >= furthest || pacer.waits()) return this.#tracks.rest();
    const first = Math.min(furthest - 1, pacer.align(this.tick, state.tick, clock));
    const end = Math.min(furthest, first + (pacer.hurries(clock) ? 2 : 1));

    const replica = (this.#replica ??= new Replica(world, this.#inbox.cells));
    this.#tracks.rename(world.confirm(replica.rollBack(state.frame), state.tick));
    const player = world.body(playerId);
    if (player?.kind !== 'player') throw new Error('it lacks the player');
    const predictsPushes = this.#predicts === 'all';
    const { events, correction } = this.#replayer.run({
      world,
      player,
      blocks,
      doors,
      state,
      first,
      end,
      controls,
      clock,
      predictsPushes,
    });
    this.#player = player;
    for (const body of world.unconfirmed) if (!this.#isShownEarly(body)) world.remove(body);
    this.#tracks.update(world, frames, state.tick, playerId, (body) => this.#isPredicted(body));
    counts.lead = end - state.tick;
    if (this.#predicts !== 'none') counts.correction = correction;
    if (counts.correction > 0) counts.corrections++;

    // Only the player's own are sure enough to be announced before the server has.
    const own = this.#predicts === 'none' ? [] : [playerId, player.vehicle?.id ?? playerId];
    const isKnown = (id: number): boolean => !id || findState(state.frame, id) !== undefined;
    const predicted = events.filter(
      ({ body, other = 0 }) => (own.includes(body) || own.includes(other)) && isKnown(body) && isKnown(other),
    );
    const news = announcer.announce(predicted, state.tick, tickRate);
    this.#events = Object.freeze(news.map((record) => replica.eventOf(record)));
  }

  /** When another player will shoot is a guess, and a wrong one would flash an arrow. */
  #isShownEarly(body: Body): boolean {
    const owner = body.kind === 'creature' ? body.owner : null;
    return this.#predicts !== 'none' && (owner?.kind !== 'player' || owner === this.#player);
  }

  #isPredicted(state: BodyState): boolean {
    if (this.#predicts === 'all') return isNear(state);
    return this.#predicts === 'self' && state[Field.id] === this.#inbox.playerId;
  }
}

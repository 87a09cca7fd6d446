import { callable } from '../../../core/arguments.js';
import type { Body, Player, Vec3 } from '../../../core/index.js';
import { checkBytes, messageOf, type Bytes, type CloseOptions, type Send } from '../checks.js';
import { EventBuffer } from '../event-buffer.js';
import { Faults } from '../faults.js';
import { clamp, delayTicks } from '../moments.js';
import { ProtocolError } from '../protocol/bytes.js';
import { Channel } from '../protocol/channel.js';
import { eventParcels, type EventRecord } from '../protocol/events.js';
import { noFrame } from '../protocol/frame-writer.js';
import { decodeGoodbye, isGoodbye, repeatedGoodbyes, sayGoodbye, type Ending } from '../protocol/goodbyes.js';
import {
  decodeInput,
  encodePlan,
  encodeState,
  largestDownward,
  largestUpward,
  mostPlans,
  oldestBaseline,
  reasonFor,
  type Input,
} from '../protocol/messages.js';
import { messageParcel, worldParcel } from '../protocol/parcels.js';
import { Bundler } from './bundler.js';
import type { Census } from './census.js';
import { ControlQueue } from './control-queue.js';
import type { History } from './history.js';
import { Interest } from './interest.js';
import { Mailbox } from './mailbox.js';
import { withPoses } from './posing.js';
import { guessView, longestRewindSeconds, posesIn } from './rewind.js';
import { backlogForChanges, TerrainFeed, type TerrainSource } from './terrain-feed.js';
import type { ConnectOptions, Link } from './types.js';
import type { Sight } from './viewfinder.js';

/** Nothing is sent to a client that has been silent for so long, such as a hidden tab, until it speaks again. */
const silenceSeconds = 2;
/** A client whose bodies would cost more is sent fewer states, down to one in two ticks. */
const bodyBytesPerSecond = 26_000;
const streamBytesPerSecond = 160_000;
/** Of `send`: with more than this unacknowledged, the client is given up. */
const longestBacklog = 8 * largestDownward;

/** What all connections of an authority share. */
export interface Hub extends TerrainSource, Sight {
  readonly priority: ((body: Body, link: Link) => number) | undefined;
  /** By the id of the player. */
  readonly connections: Map<number, Connection>;
  readonly history: History;
  tick: number;
}

/** The server's side of one client. */
export class Connection implements Link {
  readonly player: Player;
  readonly controls = new ControlQueue();
  readonly #hub: Hub;
  readonly #send: Send;
  readonly #listeners: Required<Omit<ConnectOptions, 'player'>>;
  readonly #channel = new Channel(largestUpward + 8);
  readonly #parcels = new Bundler(this.#channel);
  readonly #mailbox = new Mailbox();
  readonly #events = new EventBuffer();
  readonly #terrain: TerrainFeed;
  readonly #interest: Interest;
  /** What other clients are told of this one's controls, and at which tick. */
  #plan: { tick: number; bytes: Uint8Array } | undefined;
  #ending: Ending | undefined;
  /** Whether the client still gets what was under way when the link closed. */
  #isOwed = false;
  #isDelivering = false;
  #heardClock = 0;
  #acknowledgedTick = 0;
  #lastHeardAt = -Infinity;
  #lastSentAt = -Infinity;
  /** Bytes of bodies that were sent beyond the budget. */
  #debt = 0;
  #lastGoodbyeAt = -1;

  constructor(hub: Hub, player: Player, send: Send, listeners: Required<Omit<ConnectOptions, 'player'>>) {
    this.player = player;
    this.#hub = hub;
    this.#send = send;
    this.#listeners = listeners;
    this.#terrain = new TerrainFeed(hub, this.#parcels);
    const { priority } = hub;
    this.#interest = new Interest(hub, player.id, priority && ((body) => priority(body, this)));
    this.#parcels.queue(worldParcel(hub.world, player.id));
  }

  get closed(): boolean {
    return this.#ending !== undefined;
  }

  get closeReason(): string | undefined {
    return this.#ending?.reason;
  }

  get hasSpoken(): boolean {
    return this.#lastHeardAt > -Infinity;
  }

  /** Whether the client gets a state at this tick. */
  get isDue(): boolean {
    const { tick, world } = this.#hub;
    const rests = this.#debt > 0 && this.#lastSentAt === tick - 1;
    return !rests && tick - this.#lastHeardAt <= silenceSeconds * world.rules.tickRate;
  }

  /** Of the frame that the next one is told against, or `Infinity` if the client has none that is new enough. */
  get baselineTick(): number {
    return this.#acknowledgedTick >= this.#hub.tick - oldestBaseline ? this.#acknowledgedTick : Infinity;
  }

  readonly receive = (bytes: Bytes): void => {
    const view = checkBytes(bytes);
    if (this.#ending) return this.#repeatGoodbye(this.#ending, view);
    let ending: Ending | undefined;
    try {
      if (isGoodbye(view)) ending = this.#takeGoodbye(view);
      else this.#take(decodeInput(view));
    } catch (error) {
      return this.#end({ reason: reasonFor(error), retry: false });
    }
    const faults = new Faults();
    // Nothing waits for its tick when the client has left.
    this.deliver(faults, ending ? Infinity : this.#hub.tick);
    if (ending) faults.guard(() => this.#end(ending));
    faults.rethrow();
  };

  readonly rewind = <Result>(work: () => Result): Result => {
    callable(work, 'The argument of rewind');
    if (!this.#isDelivering) throw new Error("rewind can be called only within this link's onMessage");
    const { world, tick, history } = this.#hub;
    const { tickRate } = world.rules;
    const claim = this.#mailbox.view;
    const shown = claim?.shown ?? this.#acknowledgedTick - delayTicks(tickRate);
    const frames = history.since(Math.max(shown, tick - longestRewindSeconds * tickRate), this);
    const poses = posesIn(claim ?? guessView(frames, shown, tick, tickRate), frames, tick, tickRate);
    poses.delete(this.player.id);
    return withPoses(world, poses, work);
  };

  readonly send = (bytes: Bytes): void => {
    const parcel = messageParcel(checkBytes(bytes, largestDownward));
    if (this.closed) return;
    this.#parcels.queue(parcel);
    if (this.#channel.backlog > longestBacklog)
      this.#end({ reason: 'The client is too far behind.', retry: true });
  };

  readonly close = (reason?: string, options?: CloseOptions): void => {
    if (this.closed) return;
    this.#isOwed = true;
    this.#end({
      // As an event listener it gets an event or a code.
      reason: typeof reason === 'string' ? reason : 'The server closed the connection.',
      retry: options?.retry === true,
    });
  };

  /** Hands the game the client's messages that are due. */
  deliver(faults: Faults, now = this.#hub.tick): void {
    if (this.#isDelivering) return;
    const mailbox = this.#mailbox;
    this.#isDelivering = true;
    for (let message: Uint8Array | undefined; !this.closed && (message = mailbox.take(now));)
      faults.guard(this.#listeners.onMessage.bind(undefined, message));
    this.#isDelivering = false;
  }

  /** Call while the census is good. Keeps the events that the client is to hear of, and records a frame if one is due. */
  look(census: Census, feet: Vec3, events: readonly EventRecord[]): void {
    const interest = this.#interest;
    interest.update(census, feet, this.#hub.tick);
    const seen = events.filter(({ body, other }) => interest.sees(body) || interest.sees(other));
    this.#events.add(seen, this.player.id);
    if (this.isDue) interest.record(census, this);
  }

  /** Sends this tick's message, if it has a frame. */
  report(): void {
    const { tick, world, history } = this.#hub;
    const frame = history.frameAt(tick, this);
    if (!frame || this.closed) return;
    const baseline = history.frameAt(this.baselineTick, this);
    this.#terrain.update(this.#interest.feet, this.#interest.platformIds, this.#mailbox);
    this.#queueEvents();
    const tickSeconds = 1 / Math.max(20, world.rules.tickRate);
    const seconds = Math.min(2, tick - this.#lastSentAt) * tickSeconds;
    const state = {
      tick,
      worldTick: world.tick,
      heardClock: this.#heardClock,
      slack: Math.max(-1000, this.controls.newestTick - (tick - 1)),
      baselineTick: baseline ? this.baselineTick : 0,
      streamData: this.#parcels.load(tick, streamBytesPerSecond * seconds),
      plans: this.#plans(),
      frame,
    };
    const { bytes, nearBytes, bodyBytes } = encodeState(state, baseline ?? noFrame);
    if (baseline) {
      // More exact bodies are worth more than a state in every tick.
      this.#interest.spent(nearBytes, bodyBytesPerSecond * 2 * tickSeconds - (bodyBytes - nearBytes));
      this.#debt = clamp(
        this.#debt + bodyBytes - bodyBytesPerSecond * seconds,
        -bodyBytesPerSecond,
        bodyBytes,
      );
    }
    this.#lastSentAt = tick;
    try {
      this.#send(bytes);
    } catch (error) {
      this.#end({ reason: `Sending failed: ${messageOf(error)}`, retry: true });
    }
  }

  #queueEvents(): void {
    if (this.#parcels.backlog > backlogForChanges) return;
    for (const parcel of eventParcels(this.#events.take(), this.#events.missed)) this.#parcels.queue(parcel);
    this.#events.missed = 0;
  }

  #plans(): Uint8Array[] {
    const { connections, tick } = this.#hub;
    const plans: Uint8Array[] = [];
    for (const id of this.#interest.nearIds) {
      const other = plans.length < mostPlans && connections.get(id);
      if (!other || other === this) continue;
      if (other.#plan?.tick !== tick)
        other.#plan = { tick, bytes: encodePlan({ id, ...other.controls.upcoming(tick) }) };
      plans.push(other.#plan.bytes);
    }
    return plans;
  }

  #take({ clock, heardTick, run, streamData }: Input): void {
    const { tick } = this.#hub;
    if (heardTick > tick) throw new ProtocolError('it acknowledges a tick that is yet to come');
    const parcels = this.#channel.unload(streamData, heardTick);
    this.#lastHeardAt = tick;
    this.#heardClock = Math.max(this.#heardClock, clock);
    this.#acknowledgedTick = Math.max(this.#acknowledgedTick, heardTick);
    this.controls.add(run, tick);
    for (const parcel of parcels) this.#mailbox.put(parcel, tick);
  }

  /** Gives the ending once all that the client sent has come. */
  #takeGoodbye(bytes: Uint8Array): Ending | undefined {
    const goodbye = decodeGoodbye(bytes);
    this.#lastHeardAt = this.#hub.tick;
    for (const parcel of this.#channel.assemble(goodbye.fragments)) this.#mailbox.put(parcel, this.#hub.tick);
    return this.#channel.counts.received >= goodbye.fragmentCount ? goodbye : undefined;
  }

  #end({ reason, retry }: Ending): void {
    if (this.closed) return;
    this.#ending = { reason, retry };
    this.#hub.connections.delete(this.player.id);
    this.#terrain.close();
    this.#queueEvents();
    this.#parcels.flush();
    this.#sayGoodbye(this.#ending, Infinity);
    this.#listeners.onClose(reason);
  }

  #repeatGoodbye(ending: Ending, input: Uint8Array): void {
    if (isGoodbye(input) || this.#lastGoodbyeAt === this.#hub.tick) return;
    try {
      this.#channel.acknowledge(decodeInput(input).streamData.received);
    } catch {
      this.#isOwed = false;
    }
    this.#sayGoodbye(ending, repeatedGoodbyes);
  }

  #sayGoodbye(ending: Ending, most: number): void {
    this.#lastGoodbyeAt = this.#hub.tick;
    sayGoodbye(this.#send, ending, this.#isOwed ? this.#channel : undefined, most);
  }
}

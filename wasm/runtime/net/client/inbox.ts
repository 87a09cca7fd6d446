import { World } from '../../../core/index.js';
import { findState, type Frame } from '../protocol/bodies.js';
import { ProtocolError, type Reader } from '../protocol/bytes.js';
import { Channel } from '../protocol/channel.js';
import { defineBlocks, readRules } from '../protocol/definitions.js';
import { readEvents } from '../protocol/events.js';
import { decodeState, oldestBaseline, type State } from '../protocol/messages.js';
import { dropColumn, largestParcel, Parcel, withinParcel } from '../protocol/parcels.js';
import { readBundle, readWorld, writeColumn } from '../protocol/parcels.js';
import { Announcer } from './announcer.js';
import { PredictedBlocks } from './predicted-blocks.js';

/** Frames are kept for so long, to interpolate between. */
const historySeconds = 0.8;

/** Holds what the client saw of a crowd, which goes ahead of a shot. */
const smallBytes = 320;

/** What the client knows from the server. It stays the same size however long nobody steps. */
export class Inbox {
  readonly channel = new Channel(largestParcel, smallBytes);
  /** By tick. */
  readonly frames = new Map<number, Frame>();
  readonly announcer = new Announcer();
  newest: State | undefined;
  world: World | undefined;
  predictedBlocks: PredictedBlocks | undefined;
  playerId = 0;
  /** Whether the chunks around the player have come. */
  started = false;
  #messages: Uint8Array[] = [];

  /** Gives the game's messages that this one completes. Throws when it is malformed or a goodbye. */
  take(bytes: Uint8Array): Uint8Array[] {
    const state = decodeState(bytes, this.frames);
    if (!state) return [];
    for (const parcel of this.channel.unload(state.streamData, state.heardClock))
      for (const one of readBundle(parcel)) withinParcel(one, (reader, kind) => this.#open(reader, kind));
    if (this.world && !findState(state.frame, this.playerId)) throw new ProtocolError('it lacks the player');
    this.frames.set(state.tick, state.frame);
    const newest = (this.newest = this.newest && this.newest.tick >= state.tick ? this.newest : state);
    const tickRate = this.world?.rules.tickRate ?? 0;
    // The server's baselines only move forward.
    const needed = newest.baselineTick || newest.tick - oldestBaseline;
    const shown = newest.tick - historySeconds * tickRate;
    for (const tick of this.frames.keys()) if (tick < Math.min(needed, shown)) this.frames.delete(tick);
    this.predictedBlocks?.showAt();
    return this.#messages.splice(0);
  }

  #open(reader: Reader, kind: number): void {
    const { world, predictedBlocks } = this;
    if ((kind === Parcel.world) === (world !== undefined)) throw new ProtocolError('it is out of order');
    if (kind === Parcel.column || kind === Parcel.dropColumn) predictedBlocks?.lift();
    if (!world) {
      const { playerId, ...extent } = readWorld(reader);
      this.playerId = playerId;
      this.world = new World(extent);
      this.predictedBlocks = new PredictedBlocks(this.world);
    } else if (kind === Parcel.blocks) defineBlocks(reader, world);
    else if (kind === Parcel.rules) world.setRules(readRules(reader));
    else if (kind === Parcel.column) writeColumn(reader, world);
    else if (kind === Parcel.dropColumn) dropColumn(reader, world);
    else if (kind === Parcel.start) this.started = true;
    else if (kind === Parcel.message) this.#messages.push(reader.bytes().slice());
    else if (kind === Parcel.events) this.announcer.hear(readEvents(reader));
    else if (kind === Parcel.answer) {
      const number = reader.uint();
      predictedBlocks?.forgetUpTo(number);
    } else throw new ProtocolError('a server may not send it');
  }
}

import { findState, type Frame } from '../protocol/bodies.js';
import { ProtocolError, type Reader } from '../protocol/bytes.js';
import { readCells } from '../protocol/cells.js';
import { Channel } from '../protocol/channel.js';
import { defineBlocks, readRules } from '../protocol/definitions.js';
import { readEvents } from '../protocol/events.js';
import { decodeGoodbye, isGoodbye, type Ending } from '../protocol/goodbyes.js';
import { decodeState, oldestBaseline, type State } from '../protocol/messages.js';
import { dropColumn, largestParcel, Parcel, withinParcel } from '../protocol/parcels.js';
import { readBundle, readWorld, writeColumn } from '../protocol/parcels.js';
import { Announcer } from './announcer.js';
import { PredictedBlocks } from './predicted-blocks.js';
import { PredictedDoors } from './predicted-doors.js';
import { PredictingWorld } from './predicting-world.js';

/** Frames are kept for so long, to interpolate between. */
const historySeconds = 0.8;

/** Holds what the client saw of a crowd, which goes ahead of a shot. */
const smallBytes = 320;

/** What the client knows from the server. It stays the same size however long nobody steps. */
export class Inbox {
  readonly channel = new Channel(largestParcel, smallBytes);
  /** By tick. */
  readonly frames = new Map<number, Frame>();
  /** By id, those of the platforms in view. */
  readonly cells = new Map<number, Uint16Array>();
  readonly announcer = new Announcer();
  newest: State | undefined;
  world: PredictingWorld | undefined;
  predictedBlocks: PredictedBlocks | undefined;
  doors: PredictedDoors | undefined;
  playerId = 0;
  /** Whether the chunks around the player have come. */
  started = false;
  /** The server's, once all that it sent has come. */
  ending: Ending | undefined;
  #messages: Uint8Array[] = [];

  /** Gives the game's messages that this one completes. Throws when it is malformed. */
  take(bytes: Uint8Array): Uint8Array[] {
    if (isGoodbye(bytes)) this.#takeGoodbye(bytes);
    else this.#takeState(bytes);
    this.predictedBlocks?.showAt();
    return this.#messages.splice(0);
  }

  #takeGoodbye(bytes: Uint8Array): void {
    const goodbye = decodeGoodbye(bytes);
    this.#openAll(this.channel.assemble(goodbye.fragments));
    if (this.channel.counts.received >= goodbye.fragmentCount) this.ending = goodbye;
  }

  #takeState(bytes: Uint8Array): void {
    const state = decodeState(bytes, this.frames);
    if (!state) return;
    this.#openAll(this.channel.unload(state.streamData, state.heardClock));
    if (this.world && !findState(state.frame, this.playerId)) throw new ProtocolError('it lacks the player');
    this.frames.set(state.tick, state.frame);
    const newest = (this.newest = this.newest && this.newest.tick >= state.tick ? this.newest : state);
    const tickRate = this.world?.rules.tickRate ?? 0;
    // The server's baselines only move forward.
    const needed = newest.baselineTick || newest.tick - oldestBaseline;
    const shown = newest.tick - historySeconds * tickRate;
    for (const tick of this.frames.keys()) if (tick < Math.min(needed, shown)) this.frames.delete(tick);
  }

  #openAll(parcels: readonly Uint8Array[]): void {
    for (const parcel of parcels.flatMap(readBundle))
      withinParcel(parcel, (reader, kind) => this.#open(reader, kind));
  }

  #open(reader: Reader, kind: number): void {
    const { world, predictedBlocks, doors } = this;
    if ((kind === Parcel.world) === (world !== undefined)) throw new ProtocolError('it is out of order');
    if (kind === Parcel.column || kind === Parcel.dropColumn) predictedBlocks?.lift();
    if (!world || !doors) {
      const { playerId, ...extent } = readWorld(reader);
      this.playerId = playerId;
      this.world = new PredictingWorld(extent);
      this.predictedBlocks = new PredictedBlocks(this.world);
      this.doors = new PredictedDoors(this.world, this.predictedBlocks);
    } else if (kind === Parcel.blocks) defineBlocks(reader, world);
    else if (kind === Parcel.rules) world.setRules(readRules(reader));
    else if (kind === Parcel.column) writeColumn(reader, doors);
    else if (kind === Parcel.dropColumn) dropColumn(reader, doors);
    else if (kind === Parcel.cells) readCells(reader, this.cells);
    else if (kind === Parcel.start) this.started = true;
    else if (kind === Parcel.message) this.#messages.push(reader.bytes().slice());
    else if (kind === Parcel.events) this.announcer.reported.add(readEvents(reader), this.playerId);
    else if (kind === Parcel.missedEvents) this.announcer.reported.missed += reader.uint();
    else if (kind === Parcel.answer) {
      const number = reader.uint();
      predictedBlocks?.forgetUpTo(number);
    } else throw new ProtocolError('a server may not send it');
  }
}

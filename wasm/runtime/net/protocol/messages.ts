// Inputs, states, and what all messages begin with. docs/protocol.md describes their bytes.
import { messageOf } from '../checks.js';
import { readFrame, type Frame } from './bodies.js';
import { ProtocolError, Reader, Writer } from './bytes.js';
import { readStreamData, writeStreamData, type StreamData } from './channel.js';
import { readControlRun, writeControlRun, type ControlRun } from './controls.js';
import { FrameWriter, type PackedFrame } from './frame-writer.js';

/** Each release has its own, and plays only with peers that have the same. */
export const protocolVersion = 3;

/** In bytes, what `Predictor.send` and `Link.send` take. */
export const largestUpward = 4096;
export const largestDownward = 1 << 20;
/** No honest client sends a longer message. */
export const largestClientMessage = 4096;
/** In ticks: how far a client may run ahead, and how old a baseline may be. */
export const longestLead = 240;
export const oldestBaseline = 64;
export const mostPlans = 8;

/** The mark, the version, and a goodbye as far as its reason are the same in every version. */
export const mark = 0x56;
export const Kind = { goodbye: 0, input: 1, state: 2 } as const;
const lastTick = 2 ** 48;

/** From the client, once a step. */
export interface Input {
  /** Counts the client's steps from 1. */
  readonly clock: number;
  /** The tick of the newest state that it has, or 0. */
  readonly heardTick: number;
  readonly run: ControlRun;
  readonly streamData: StreamData;
}

/** Controls of another player that the server holds for the coming ticks. */
export interface Plan extends ControlRun {
  readonly id: number;
}

/** From the server, once a tick. */
export interface State {
  readonly tick: number;
  /** Differs from `tick` once the server's world has been restored. */
  readonly worldTick: number;
  /** The newest `clock` that it has heard. */
  readonly heardClock: number;
  /** How many more ticks of controls it had than this one needed. Below 0 they were late. */
  readonly slack: number;
  /** The tick of the frame that this one is told against, or 0. */
  readonly baselineTick: number;
  readonly streamData: StreamData;
  readonly plans: readonly Plan[];
  readonly frame: Frame;
}

/** Its message is the reason for closing, as it is. */
class OtherRelease extends Error {}

const writer = new Writer();
const frameWriter = new FrameWriter();

export function begin(kind: number): Writer {
  writer.length = 0;
  return writer.uint(mark).uint(protocolVersion).uint(kind);
}

function open(bytes: Uint8Array, expected: number): Reader {
  const reader = new Reader(bytes);
  if (reader.uint() !== mark) throw new ProtocolError('it is not a Voxstep message');
  const version = reader.uint();
  const kind = reader.uint();
  if (version !== protocolVersion) {
    const isServerNewer = expected === Kind.input ? version < protocolVersion : version > protocolVersion;
    throw new OtherRelease(
      `The server runs ${isServerNewer ? 'a newer' : 'an older'} release of Voxstep than the client, and both need the same.`,
    );
  }
  if (kind !== expected) throw new ProtocolError(`its kind is ${kind}, not ${expected}`);
  return reader;
}

/** Why a connection ends, given what reading one of its messages threw. */
export const reasonFor = (error: unknown): string =>
  error instanceof OtherRelease ? error.message : `A message was refused: ${messageOf(error)}.`;

export function encodeInput({ clock, heardTick, run, streamData }: Input): Uint8Array<ArrayBuffer> {
  begin(Kind.input).uint(clock).uint(heardTick);
  writeControlRun(writer, run);
  writeStreamData(writer, streamData);
  return writer.take();
}

export function decodeInput(bytes: Uint8Array): Input {
  const reader = open(bytes, Kind.input);
  if (bytes.length > largestClientMessage)
    throw new ProtocolError(`it is over ${largestClientMessage} bytes`);
  const input = {
    clock: reader.uint(),
    heardTick: reader.uint(),
    run: readControlRun(reader),
    streamData: readStreamData(reader),
  };
  reader.end();
  return input;
}

/** Many clients get the same plan, so it is encoded once. */
export function encodePlan(plan: Plan): Uint8Array {
  writer.length = 0;
  writeControlRun(writer.uint(plan.id), plan);
  return writer.take();
}

export function encodeState(
  state: Omit<State, 'plans' | 'frame'> & { plans: readonly Uint8Array[]; frame: PackedFrame },
  baseline: PackedFrame,
): { bytes: Uint8Array<ArrayBuffer>; nearBytes: number; bodyBytes: number } {
  const { tick, baselineTick, plans } = state;
  begin(Kind.state)
    .uint(tick)
    .int(state.worldTick - tick)
    .uint(state.heardClock)
    .int(state.slack);
  writer.uint(baselineTick && tick - baselineTick);
  writeStreamData(writer, state.streamData);
  writer.uint(plans.length);
  for (const plan of plans) writer.raw(plan);
  const start = writer.length;
  const nearBytes = frameWriter.write(writer, state.frame, baseline);
  return { nearBytes, bodyBytes: writer.length - start, bytes: writer.take() };
}

/** `undefined` for a message so late that its baseline is forgotten. */
export function decodeState(bytes: Uint8Array, frames: ReadonlyMap<number, Frame>): State | undefined {
  const reader = open(bytes, Kind.state);
  const tick = reader.uint('the tick', lastTick);
  const [worldTick, heardClock, slack] = [tick + reader.int(), reader.uint(), reader.int()];
  const age = reader.uint("the baseline's age", oldestBaseline);
  const baseline = age ? frames.get(tick - age) : [];
  if (!baseline) return undefined;
  const streamData = readStreamData(reader);
  const plans = Array.from({ length: reader.uint('the count of plans', mostPlans) }, () => ({
    id: reader.uint("a player's id", 2 ** 32 - 2),
    ...readControlRun(reader),
  }));
  const frame = readFrame(reader, baseline);
  reader.end();
  return { tick, worldTick, heardClock, slack, baselineTick: age && tick - age, streamData, plans, frame };
}

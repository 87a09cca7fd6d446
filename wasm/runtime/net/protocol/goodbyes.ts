// The end of a connection. Goodbyes carry what the peer still lacks, so the transport can close right behind them.
import type { Send } from '../checks.js';
import { Reader } from './bytes.js';
import { readStreamData, writeStreamData, type Channel, type Fragment } from './channel.js';
import { begin, Kind, mark, protocolVersion } from './messages.js';

const longestReason = 300;
/** With the reason and one fragment more, a goodbye stays within what a client may send. */
const bytesInOne = 1536;
/** The most that a fragment's number and length take. */
const headerBytes = 10;
/** A peer that goes on sending has missed a goodbye, and gets so many again. */
export const repeatedGoodbyes = 4;

export const serverStopped = 'The server has stopped.';

export interface Ending {
  readonly reason: string;
  /** Whether to connect again. */
  readonly retry: boolean;
}

export interface Goodbye extends Ending {
  /** It counts once so many fragments have come. */
  readonly fragmentCount: number;
  readonly fragments: readonly Fragment[];
}

/** Sends up to `most` goodbyes, with the remains of `channel` if there is one. */
export function sayGoodbye(send: Send, { reason, retry }: Ending, channel?: Channel, most = Infinity): void {
  const { queued = 0, received = 0 } = channel?.counts ?? {};
  const remains = [...(channel?.remains ?? [])];
  let next = 0;
  do {
    const fragments: Fragment[] = [];
    for (let bytes = 0; bytes < bytesInOne && next < remains.length; next++) {
      fragments.push(remains[next]);
      bytes += remains[next].bytes.length + headerBytes;
    }
    const writer = begin(Kind.goodbye).text(reason.slice(0, longestReason)).uint(Number(retry)).uint(queued);
    writeStreamData(writer, { received, fragments });
    try {
      send(writer.take());
    } catch {
      return; // The transport is gone already.
    }
  } while (next < remains.length && --most > 0);
}

export const isGoodbye = (bytes: Uint8Array): boolean => bytes[0] === mark && bytes[2] === Kind.goodbye;

export function decodeGoodbye(bytes: Uint8Array): Goodbye {
  const reader = new Reader(bytes.subarray(3));
  const reason = reader.text('the reason', 4 * longestReason);
  if (bytes[1] !== protocolVersion) return { reason, retry: false, fragmentCount: 0, fragments: [] };
  const [retry, fragmentCount] = [reader.uint('retry', 1) === 1, reader.uint()];
  const { fragments } = readStreamData(reader);
  reader.end();
  return { reason, retry, fragmentCount, fragments };
}

/** What callers pass, beyond the checks of core/arguments.ts. What comes over the network is checked in protocol/. */
import { refuse } from '../../core/arguments.js';

export type Bytes = Uint8Array | ArrayBuffer;
export type Send = (bytes: Uint8Array<ArrayBuffer>) => void;

export interface CloseOptions {
  /** Tells `connectWebSocket` to connect again. Default false. */
  retry?: boolean;
}

/** Takes any view, as transports give them. Not by `instanceof`, which fails for bytes from another realm. */
export function checkBytes(bytes: Bytes, most = Infinity): Uint8Array {
  let view: Uint8Array;
  if (ArrayBuffer.isView(bytes)) view = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  else if (bytes?.[Symbol.toStringTag] === 'ArrayBuffer') view = new Uint8Array(bytes);
  else refuse('bytes', `a Uint8Array or an ArrayBuffer (set a WebSocket's binaryType)`, bytes);
  return view.length > most ? refuse('bytes', `at most ${most} long`, view.length) : view;
}

/** A body that the game has no tag for gets 0. */
export function checkTag(tag: number = 0): number {
  if (tag === tag >>> 0 || tag === (tag | 0)) return tag >>> 0;
  throw new TypeError(`tagOf must give a whole number of 32 bits, not ${String(tag)}`);
}

/** What a client's key looks like. By it a server knows the client again. */
export const keyPattern = /^[\w-]{16,64}$/;

export const ignore = (): void => undefined;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

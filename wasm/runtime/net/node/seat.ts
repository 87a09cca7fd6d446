import type { WebSocket } from 'ws';
import { Allowance } from '../allowance.js';
import { isGoodbye, sayGoodbye } from '../protocol/goodbyes.js';
import type { Link } from '../server/types.js';
import type { ServeOptions, Visitor } from './types.js';

/** An honest client sends one message a tick, and those of some seconds at once after a stall. */
const messagesPerTick = 3;
const burstSeconds = 20;
/** With more bytes than this waiting in a socket, messages are dropped, which the protocol survives. */
export const longestQueue = 256 * 1024;
/** A closed socket gets a second, and time for its last bytes at so many a millisecond. */
const drainRate = 160;
/** WebSocket leaves the codes from 4000 on to applications. */
const closedByServer = 4000;

/** What all sockets of a server share. */
export interface Hall extends Required<Pick<ServeOptions, 'connect' | 'onError' | 'heartbeatSeconds'>> {
  readonly seats: Set<Seat>;
  readonly traffic: { bytesSent: number; bytesReceived: number };
}

/** One client on its WebSocket. It gets a link with its first message. */
export class Seat {
  readonly visitor: Visitor;
  readonly #hall: Hall;
  readonly #socket: WebSocket;
  readonly #messages: Allowance;
  readonly #heartbeat: NodeJS.Timeout;
  #link: Link | undefined;
  #hasSpoken = false;
  #hasAnswered = false;

  constructor(hall: Hall, socket: WebSocket, visitor: Visitor, tickRate: number) {
    this.#hall = hall;
    this.#socket = socket;
    this.visitor = visitor;
    this.#messages = new Allowance((messagesPerTick * tickRate) / 1000, burstSeconds * tickRate);
    this.#heartbeat = setInterval(() => this.#beat(), 1000 * hall.heartbeatSeconds);
    hall.seats.add(this);
    socket.on('error', (error) => this.end(`The socket failed: ${error.message}`));
    socket.on('close', () => this.end('The socket closed.'));
    socket.on('ping', (data) => this.#isWithinRate() && !this.#isClogged && socket.pong(data));
    socket.on('pong', () => (this.#hasAnswered = this.#isWithinRate()));
    socket.on('message', (bytes: Buffer, isBinary) => {
      if (!this.#isWithinRate()) return;
      if (!isBinary) return this.end('The client sent text, not bytes.', false);
      hall.traffic.bytesReceived += bytes.length;
      if (this.#hasSpoken) this.#receive(bytes);
      else this.#join(bytes).catch((error) => this.#fail(error));
    });
  }

  get #isOpen(): boolean {
    return this.#hall.seats.has(this);
  }

  get #isClogged(): boolean {
    return this.#socket.bufferedAmount > longestQueue;
  }

  end(reason: string, retry = true): void {
    try {
      if (this.#link) this.#link.close(reason, { retry });
      else if (this.#isOpen) sayGoodbye(this.#send, { reason, retry });
    } catch (error) {
      this.#hall.onError(error);
    }
    this.#leave();
  }

  readonly #send = (bytes: Uint8Array): void => {
    // A link says all its goodbyes at once, however it has ended.
    if (isGoodbye(bytes)) queueMicrotask(() => this.#leave());
    else if (this.#isClogged) return;
    this.#hall.traffic.bytesSent += bytes.length;
    this.#socket.send(bytes);
  };

  async #join(firstMessage: Uint8Array): Promise<void> {
    this.#hasSpoken = this.#hasAnswered = true;
    const answer = this.#hall.connect(this.#send, this.visitor);
    // Without a pause where there need be none, since more messages may follow at once.
    const link = answer instanceof Promise ? await answer : answer;
    if (typeof link === 'string') return this.end(link, false);
    if (!link?.receive) throw new TypeError('connect must give a link, or a reason as a string');
    this.#link = link;
    if (this.#isOpen) this.#receive(firstMessage);
    else this.end('The socket closed.');
  }

  #receive(bytes: Uint8Array): void {
    try {
      this.#link?.receive(bytes);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** The error stays on the server, since it may hold secrets. */
  #fail(error: unknown): void {
    this.#hall.onError(error);
    this.end('The server could not go on with this client.');
  }

  #beat(): void {
    if (!this.#hasAnswered || !this.#hasSpoken) return this.end('The client did not answer.');
    this.#hasAnswered = false;
    this.#socket.ping();
  }

  #isWithinRate(): boolean {
    if (!this.#messages.take(performance.now())) this.end('The client sent too many messages.');
    return this.#isOpen;
  }

  #leave(): void {
    if (!this.#hall.seats.delete(this)) return;
    const socket = this.#socket;
    clearInterval(this.#heartbeat);
    socket.close(closedByServer);
    // One that does not read never answers that.
    setTimeout(() => socket.terminate(), 1000 + socket.bufferedAmount / drainRate).unref();
  }
}

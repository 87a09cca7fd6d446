import type { IncomingMessage } from 'node:http';
import type { Server } from 'node:net';
import type { Send } from '../checks.js';
import type { Link } from '../server/types.js';

/** Someone who has opened a socket. */
export interface Visitor {
  /** The client's secret, which is the same when it connects again. */
  readonly key: string | undefined;
  readonly request: IncomingMessage;
}

export interface ServeOptions {
  /** An HTTP or HTTPS server. Closing it ends the game too, once no socket is left. */
  server: Server;
  /** Such as `/play`. Default: every path. */
  path?: string;
  /** The public addresses of the game's page, such as `https://play.example`. */
  origins?: readonly string[];
  /** Default 64. */
  maxPlayers?: number;
  /** From one IP address. Default 16. */
  maxPerAddress?: number;
  /** A client that has not spoken by one beat, or not answered a ping by the next, is dropped. Default 15. */
  heartbeatSeconds?: number;
  /** Gives a link, or the reason for turning the visitor away. Default: `authority.connect(send)`. */
  connect?: (send: Send, visitor: Visitor) => Link | string | Promise<Link | string>;
  /** One tick, which is `lateness` milliseconds late. Default: `authority.step()`. */
  step?: (lateness: number) => void;
  /** Gets what the game's code throws, after which the game goes on. Default: `console.error`. */
  onError?: (error: unknown) => void;
}

export interface WebSocketService {
  readonly bytesSent: number;
  readonly bytesReceived: number;
  /** Stops the clock and closes every link. The clients keep trying to come back. */
  close(reason?: string): void;
}

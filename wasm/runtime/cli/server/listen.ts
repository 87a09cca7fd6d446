import { once } from 'node:events';
import { createServer } from 'node:http';
import { isIP, type AddressInfo } from 'node:net';
import type { SceneHost } from '../../host/scene-host.js';
import { messageOf } from '../../net/checks.js';
import type { ServeOptions, WebSocketService } from '../../net/node/index.js';
import { Origins } from '../../net/node/origins.js';
import { warn } from '../command.js';
import { refuse, sendFile, type Files } from './files.js';
import { admitGuests } from './guests.js';
import type { Meter } from './meter.js';

export interface ListenOptions extends Pick<ServeOptions, 'maxPerAddress' | 'heartbeatSeconds'> {
  readonly maxPlayers: number;
  readonly host: string;
  readonly port: number;
  readonly origins: readonly string[];
}

export interface Listener {
  readonly url: string;
  readonly sockets: WebSocketService;
  /** Steps the scene until `stop` resolves or a tick throws. */
  tickUntil(stop: Promise<unknown>, meter?: Meter): Promise<void>;
  close(): Promise<void>;
}

/** Connections for loading the page, beside those of players. */
const spareConnections = 256;
const requestMilliseconds = 10_000;

/** Serves the page and the WebSocket of a scene. */
export async function listen(scene: SceneHost, files: Files, options: ListenOptions): Promise<Listener> {
  // Here, so that no other command loads it.
  const { serveWebSockets } = await import('../../net/node/index.js');
  const ownName = (port: number): string[] => (isIP(options.host) ? [] : [`http://${options.host}:${port}`]);
  const timeouts = { requestTimeout: requestMilliseconds, connectionsCheckingInterval: requestMilliseconds };
  const server = createServer(timeouts, (request, response) => {
    if (known.knowsHost(request)) sendFile(files, request, response);
    else refuse(response, 403, 'This server does not know that name. Start it with --origin.');
  });
  server.maxConnections = options.maxPlayers + spareConnections;
  server.timeout = 3 * requestMilliseconds;

  await once(server.listen(options.port, options.host), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const why =
      cause.code === 'EADDRINUSE' ? 'the port is in use; choose another with --port' : cause.message;
    throw new Error(`cannot listen on ${options.host}, port ${options.port}: ${why}`, { cause });
  });
  // Such as running out of file descriptors, which must not end the game for those who are in it.
  server.on('error', (error) => warn(error.message));
  const { address, family, port } = server.address() as AddressInfo;
  const origins = [...options.origins, ...ownName(port)];
  const known = new Origins(origins);
  let tick: ((lateness: number) => void) | undefined;
  const sockets = serveWebSockets(scene.authority, {
    server,
    path: '/socket',
    origins,
    maxPlayers: options.maxPlayers,
    maxPerAddress: options.maxPerAddress,
    heartbeatSeconds: options.heartbeatSeconds,
    connect: admitGuests(scene),
    step: (lateness) => tick?.(lateness),
    onError: (error) => warn(messageOf(error)),
  });
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${port}/`,
    sockets,
    tickUntil: (stop, meter) =>
      new Promise<void>((resolve, reject) => {
        tick = (lateness) => {
          const start = performance.now();
          try {
            scene.step();
          } catch (error) {
            reject(error);
          }
          meter?.record(performance.now() - start, lateness);
        };
        void stop.then(() => resolve());
      }).finally(() => (tick = undefined)),
    async close() {
      sockets.close();
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

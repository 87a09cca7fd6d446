import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { between, callable, integer, options, refuse } from '../../../core/arguments.js';
import { defaultRules } from '../../../core/index.js';
import { keyPattern } from '../checks.js';
import { serverStopped } from '../protocol/goodbyes.js';
import { largestClientMessage } from '../protocol/messages.js';
import { Authority } from '../server/authority.js';
import { startTicking } from '../ticker.js';
import { Origins } from './origins.js';
import { Seat, type Hall } from './seat.js';
import type { ServeOptions, Visitor, WebSocketService } from './types.js';

/** Another listener of the server has so long to answer an upgrade that is not for the game. */
const strayMilliseconds = 10_000;

function complete(authority: Authority, settings: ServeOptions): Required<ServeOptions> {
  if (!(authority instanceof Authority)) throw new TypeError('authority must be an Authority');
  const defaults: Omit<Required<ServeOptions>, 'server'> = {
    path: '',
    origins: [],
    maxPlayers: 64,
    maxPerAddress: 16,
    heartbeatSeconds: 15,
    connect: (send) => authority.connect(send),
    step: () => authority.step(),
    onError: (error) => console.error(error),
  };
  const given = Object.entries(options(settings, 'serveWebSockets', ['server', ...Object.keys(defaults)]));
  const all = { ...defaults, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
  const { server } = settings;
  if (typeof server?.address !== 'function') refuse('server', 'an HTTP server of Node', server);
  if (!/^(\/|$)/.test(all.path)) refuse('path', 'one that begins with /', all.path);
  for (const name of ['maxPlayers', 'maxPerAddress'] as const) integer(all[name], name, 1, 1e6);
  for (const name of ['connect', 'step', 'onError'] as const) callable(all[name], name);
  between(all.heartbeatSeconds, 'heartbeatSeconds', 0.01, 86_400);
  return { ...all, server };
}

const turnAway = (socket: Socket, status: string): void =>
  void socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`, () => socket.destroy());

/** Steps an authority in real time, and connects it to the WebSockets that are opened on a server. */
export function serveWebSockets(authority: Authority, settings: ServeOptions): WebSocketService {
  const { server, path, maxPlayers, maxPerAddress, step, onError, ...rest } = complete(authority, settings);
  const origins = new Origins(rest.origins);
  const hall: Hall = { ...rest, onError, seats: new Set(), traffic: { bytesSent: 0, bytesReceived: 0 } };
  const sockets = new WebSocketServer({ noServer: true, maxPayload: largestClientMessage, autoPong: false });
  let tickRate = authority.world.rules.tickRate;
  let hasWarned = false;

  function admit(socket: WebSocket, visitor: Visitor): void {
    const addressOf = ({ request }: Visitor): string | undefined => request.socket.remoteAddress;
    // Its old socket may be dead without our knowing.
    for (const other of hall.seats)
      if (visitor.key && other.visitor.key === visitor.key) other.end('The client connected again.', false);
    // Until a client knows the constants, it steps at the default rate.
    const seat = new Seat(hall, socket, visitor, Math.max(defaultRules.tickRate, tickRate));
    const neighbours = [...hall.seats].filter((other) => addressOf(other.visitor) === addressOf(visitor));
    if (hall.seats.size > maxPlayers) seat.end(`The server is full: it takes ${maxPlayers}.`);
    else if (neighbours.length > maxPerAddress)
      seat.end(`The server takes ${maxPerAddress} from one address.`);
  }

  function passOver(socket: Socket): void {
    if (server.listenerCount('upgrade') === 1) return turnAway(socket, '404 Not Found');
    const written = socket.bytesWritten;
    setTimeout(() => socket.bytesWritten === written && socket.destroy(), strayMilliseconds).unref();
  }

  /** A browser does not tell its page why, so the developer would never learn. */
  function warnOfOrigin({ headers: { origin, host } }: IncomingMessage): void {
    const [page, name] = [origin, host].map((text = '') => encodeURI(text.slice(0, 100)));
    if (!hasWarned)
      onError(`A socket to "${name}" from "${page}" was refused. If that is yours, add it to origins.`);
    hasWarned = true;
  }

  function upgrade(request: IncomingMessage, socket: Socket, head: Buffer): void {
    // Node has let go of the socket, so a reset would end the process.
    socket.on('error', () => socket.destroy());
    const [asked, query] = (request.url ?? '').split('?');
    const key = new URLSearchParams(query).get('key') ?? undefined;
    if (path && asked !== path) passOver(socket);
    else if (!origins.allows(request)) {
      turnAway(socket, '403 Forbidden');
      warnOfOrigin(request);
    } else if (key !== undefined && !keyPattern.test(key)) turnAway(socket, '400 Bad Request');
    else sockets.handleUpgrade(request, socket, head, (opened) => admit(opened, { key, request }));
  }

  function tick(lateness: number): void {
    if (authority.world.disposed) return close();
    tickRate = authority.world.rules.tickRate;
    try {
      step(lateness);
    } catch (error) {
      onError(error);
    }
  }

  function close(reason?: string): void {
    stopTicking();
    server.off('upgrade', upgrade).off('close', close);
    for (const seat of hall.seats) seat.end(typeof reason === 'string' ? reason : serverStopped);
  }

  const stopTicking = startTicking(() => tickRate, tick);
  // First among the listeners, to see whether another one answers.
  server.prependListener('upgrade', upgrade).on('close', close);
  return Object.assign(hall.traffic, { close });
}

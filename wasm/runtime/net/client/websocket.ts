import { callable, options, refuse } from '../../../core/arguments.js';
import { defaultRules, type Controls } from '../../../core/index.js';
import { ignore, keyPattern } from '../checks.js';
import { checkGame } from '../game.js';
import { startTicking } from '../ticker.js';
import { Dialler, type ConnectionState, type Dial } from './dialler.js';
import { Predictor } from './predictor.js';
import type { PredictorOptions } from './types.js';

export interface WebSocketOptions extends Pick<PredictorOptions, 'game' | 'onMessage'> {
  /** 16 to 64 letters, digits, `-` or `_`, by which the server knows this client again. Default: random. */
  key?: string;
  /** If given, a timer steps the client with these. A page steps it in its frames instead. */
  controls?: (client: Predictor) => Controls;
  /** Called for each connection, with its new client. The one before is freed afterwards. */
  onReady?: (client: Predictor) => void;
  /** Called whenever a connection ends or fails. `state` says whether another is tried. */
  onLost?: (reason: string) => void;
  /** Default: the global one. Node before 22 has none: pass that of the package `ws`. */
  WebSocket?: new (url: string) => unknown;
}

export interface WebSocketConnection {
  /** The last client that was ready. It stays, closed, while the next one connects. */
  readonly client: Predictor | undefined;
  readonly state: ConnectionState;
  /** Leaves for good, and frees the client. */
  close(): void;
}

const randomKey = (): string => crypto.getRandomValues(new Uint32Array(8)).join('').slice(0, 32);

/** In a page, `address` may be relative. */
export function dialWebSocket(address: string | URL, settings: WebSocketOptions = {}): Dial {
  const { key = randomKey(), WebSocket: Socket = globalThis.WebSocket } = settings;
  if (!Socket)
    throw new TypeError('There is no WebSocket here: pass that of the package ws as the option WebSocket');
  if (typeof key !== 'string' || !keyPattern.test(key))
    refuse('key', '16 to 64 letters, digits, - or _', key);
  const url = new URL(address, globalThis.location?.href);
  url.protocol = url.protocol.replace('http', 'ws');
  url.searchParams.set('key', key);
  return (receive, lost) => {
    const socket = new Socket(url.href) as WebSocket;
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => receive(new Uint8Array(data));
    socket.onclose = socket.onerror = () => lost();
    return {
      send: (bytes) => socket.readyState === socket.OPEN && socket.send(bytes),
      close: () => socket.close(),
    };
  };
}

/** Joins a server that runs `serveWebSockets`, and joins it again whenever the line is lost. */
export function connectWebSocket(url: string | URL, settings: WebSocketOptions = {}): WebSocketConnection {
  options(settings, 'connectWebSocket', [
    'game',
    'key',
    'controls',
    'onMessage',
    'onReady',
    'onLost',
    'WebSocket',
  ]);
  const { controls, onMessage = ignore, onReady = ignore, onLost = ignore } = settings;
  for (const [name, value] of Object.entries({ onMessage, onReady, onLost, controls: controls ?? ignore }))
    callable(value, name);
  const game = checkGame(settings.game);
  let stopStepping: () => void = ignore;
  const dialler = new Dialler({
    dial: dialWebSocket(url, settings),
    open(send, onClose) {
      const client = new Predictor(send, { game, onMessage, onClose });
      return { client, step: () => client.step() };
    },
    retries: (client) => client.mayRetry,
    onReady({ client }) {
      const rate = (): number => (client.world?.rules ?? defaultRules).tickRate * client.pace;
      if (controls) stopStepping = startTicking(rate, () => client.step(controls(client)));
      onReady(client);
    },
    onLost(reason) {
      stopStepping();
      onLost(reason);
    },
  });
  return {
    get client() {
      return dialler.shown?.client;
    },
    get state() {
      return dialler.state;
    },
    close() {
      stopStepping();
      dialler.close();
    },
  };
}

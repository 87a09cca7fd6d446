import type { SceneHost } from '../../host/scene-host.js';
import type { WebSocketService } from '../../net/node/index.js';

const rounded = (value: number): number => Math.round(100 * value) / 100;

/** Times ticks, and reports on the stretch since its last report. */
export class Meter {
  readonly #host: SceneHost;
  readonly #sockets: WebSocketService;
  #ticks: number[] = [];
  #longest = 0;
  #since: { time: number; cpu: number; sent: number; received: number };

  constructor(host: SceneHost, sockets: WebSocketService) {
    this.#host = host;
    this.#sockets = sockets;
    this.#since = this.#mark();
  }

  /** Players wait for a tick that starts late too, whatever held it up: a save, messages, garbage collection. */
  record(milliseconds: number, lateness: number): void {
    this.#ticks.push(milliseconds);
    this.#longest = Math.max(this.#longest, lateness + milliseconds);
  }

  report(): Record<string, number> {
    const [before, now] = [this.#since, (this.#since = this.#mark())];
    const ticks = this.#ticks.splice(0).sort((a, b) => a - b);
    const longest = this.#longest;
    this.#longest = 0;
    const milliseconds = now.time - before.time;
    const tickAt = (share: number): number => rounded(ticks[Math.floor(share * (ticks.length - 1))] ?? 0);
    return {
      players: this.#host.authority.links.length,
      bodies: this.#host.simulation.world.bodyCount,
      ticksPerSecond: rounded((1000 * ticks.length) / milliseconds),
      medianTickMs: tickAt(0.5),
      p99TickMs: tickAt(0.99),
      longestTickMs: rounded(longest),
      cpuShare: rounded((now.cpu - before.cpu) / milliseconds),
      sentKBPerSecond: rounded((now.sent - before.sent) / milliseconds),
      receivedKBPerSecond: rounded((now.received - before.received) / milliseconds),
      residentMB: Math.round(process.memoryUsage.rss() / 1e6),
    };
  }

  #mark(): { time: number; cpu: number; sent: number; received: number } {
    const { user, system } = process.cpuUsage();
    const { bytesSent: sent, bytesReceived: received } = this.#sockets;
    return { time: performance.now(), cpu: (user + system) / 1000, sent, received };
  }
}

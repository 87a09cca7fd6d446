// An authority and its clients on a simulated clock. It imports nothing of the package, so that tests can hand it
// the source and benchmarks the build.

/** Seeded, from 0 up to 1. */
export function seededRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** A round trip of 200 ms, each way up to 50 ms more or less, and one message in twenty lost each way. */
export const badLine = { latency: 200, jitter: 50, loss: 0.05 };

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** One client. Its fields may be changed while it runs. */
class Peer {
  /** Called for each step with this peer. */
  controls = () => ({});
  /** How fast its clock runs. */
  rate = 1;
  followsPace = true;
  /** As in a hidden tab: it receives, and does not step. */
  asleep = false;
  /** By direction: while set, messages wait, to arrive all at once. */
  held = { up: false, down: false };
  /** One for each step since it was ready. */
  corrections = [];
  /** By the authority's tick: where the player was first predicted, and where it then was. */
  predicted = new Map();
  actual = new Map();
  underWay = { up: [], down: [] };
  nextStep = 0;

  /** Metres between the two, for each tick that has both. */
  get errors() {
    return [...this.predicted].flatMap(([tick, position]) =>
      this.actual.has(tick) ? [distance(position, this.actual.get(tick))] : [],
    );
  }
}

export class Network {
  now = 0;
  peers = [];
  /** The game's own work, before each step of the authority. */
  beforeTick = () => {};
  #Predictor;
  #random;

  constructor(authority, Predictor, seed = 1) {
    this.authority = authority;
    this.#Predictor = Predictor;
    this.#random = seededRandom(seed);
  }

  /** `line` is `{latency, jitter, loss, repeat}`; `link` and `client` are the options of the two ends. */
  join({ line = {}, link, client, ...fields } = {}) {
    const peer = Object.assign(new Peer(), fields, { line: { ...line } });
    peer.link = this.authority.connect((bytes) => this.#put(peer, 'down', bytes), link);
    peer.client = new this.#Predictor((bytes) => this.#put(peer, 'up', bytes), client);
    peer.nextStep = this.now + this.#tickLength * this.#random();
    this.peers.push(peer);
    return peer;
  }

  /** Runs for so many ticks of the authority. */
  run(ticks) {
    for (let i = 0; i < ticks; i++) {
      const end = this.now + this.#tickLength;
      for (const peer of this.peers) {
        while (peer.nextStep < end) this.#step(peer);
      }
      this.now = end;
      for (const peer of this.peers) this.#deliver(peer, 'up', peer.link);
      this.beforeTick();
      this.authority.step();
      for (const { link, actual } of this.peers)
        if (!link.closed) actual.set(this.authority.tick, link.player.position);
    }
  }

  dispose() {
    for (const { client } of this.peers) client.dispose();
    this.authority.world.dispose();
  }

  get #tickLength() {
    return 1000 * this.authority.world.rules.tickDuration;
  }

  #step(peer) {
    const { client } = peer;
    this.now = peer.nextStep;
    this.#deliver(peer, 'down', client);
    peer.nextStep += this.#tickLength / (peer.rate * (peer.followsPace ? client.pace : 1));
    if (peer.asleep) return;
    client.step(client.ready ? peer.controls(peer) : {});
    if (!client.ready) return;
    peer.corrections.push(client.stats.correction);
    peer.predicted.set(client.tick, client.player.position);
    peer.afterStep?.(peer);
  }

  #put(peer, direction, bytes) {
    const { latency = 0, jitter = 0, loss = 0, repeat = 0 } = peer.line;
    const random = this.#random;
    for (let copies = random() < repeat ? 2 : 1; copies > 0; copies--) {
      const due = this.now + Math.max(0, latency / 2 + jitter * (2 * random() - 1));
      if (random() >= loss) peer.underWay[direction].push({ due, bytes });
    }
  }

  #deliver(peer, direction, receiver) {
    if (peer.held[direction]) return;
    const all = peer.underWay[direction].sort((a, b) => a.due - b.due);
    peer.underWay[direction] = all.filter(({ due }) => due > this.now);
    for (const { due, bytes } of all) if (due <= this.now) receiver.receive(bytes);
  }
}

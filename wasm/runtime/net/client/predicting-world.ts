// Bodies that the game adds on a client. Every replay adds them anew, and they are the same bodies to whoever looks.
import { World } from '../../../core/index.js';
import type { Body, Creature, CreatureOptions, Platform, PlatformOptions } from '../../../core/index.js';
import type { Player, PlayerOptions, Vec3 } from '../../../core/index.js';
import { distance } from '../moments.js';

/** They have ids from here on until the server's arrive. Like those, they are higher than any before. */
const [firstId, idCount] = [0xf000_0000, 2 ** 27];
/** The server's body may come so much later than it was predicted, as when controls were late. */
const latenessSeconds = 0.5;
/** And so many metres from the predicted path, besides what it travels in that time. */
const leeway = 2;

interface Birth {
  readonly handle: Body;
  /** The step from this tick adds it. */
  readonly tick: number;
  /** What the game asked for, to know it again in the next replay. */
  readonly order: string;
  /** As it was after its first step, to know the server's by. */
  marks?: { shape: string; owner: Body | null; speed: number };
  /** By tick, where it was last predicted. */
  readonly path: Map<number, Vec3>;
}

const ownerOf = (body: Body): Body | null => (body.kind === 'creature' ? body.owner : null);
const shapeOf = (body: Body): string =>
  `${body.kind === 'creature' ? body.locomotion : body.kind} ${body.width}`;

/** A client's world, which keeps one handle for a body from its prediction to the server's word. */
export class PredictingWorld extends World {
  #births: Birth[] = [];
  #count = 0;
  /** During a replay, the tick that is being run. */
  #tick: number | undefined;
  /** Those that this replay has added. */
  readonly #added = new Set<Birth>();

  /** The predicted bodies that are in the world. */
  get unconfirmed(): Body[] {
    return [...this.#added].map(({ handle }) => handle).filter(({ removed }) => !removed);
  }

  override addPlayer(options: PlayerOptions): Player {
    return this.#add('player', options, (own) => super.addPlayer(own));
  }

  override addCreature(options: CreatureOptions): Creature {
    const order = `creature ${options?.locomotion} ${options?.width} ${options?.owner?.id}`;
    return this.#add(order, options, (own) => super.addCreature(own));
  }

  override addPlatform(options: PlatformOptions): Platform {
    return this.#add('platform', options, (own) => super.addPlatform(own));
  }

  /** Runs the step from `tick`. What `work` adds is a prediction. */
  predicting<Result>(tick: number, work: () => Result): Result {
    this.#tick = tick;
    try {
      return work();
    } finally {
      this.#tick = undefined;
      for (const birth of this.#added) this.#follow(birth, tick + 1);
    }
  }

  /**
   * Call after a rollback to `tick`, with the bodies that the server has sent for the first time. Each that was
   * predicted gets the handle that it had. Gives the new ids by the old.
   */
  confirm(arrivals: readonly Body[], tick: number): Map<number, number> {
    const lateness = latenessSeconds * this.rules.tickRate;
    const renamed = new Map<number, number>();
    // One that the last replay was meant to add, and did not, will not come.
    this.#births = this.#births.filter(
      (birth) => birth.tick + lateness > tick && (this.#added.has(birth) || birth.tick < tick),
    );
    this.#added.clear();
    for (const body of this.#births.length ? arrivals : []) {
      const birth = this.#likeliest(body, tick);
      if (!birth) continue;
      renamed.set(birth.handle.id, body.id);
      this.rebind(birth.handle, body);
      this.#births.splice(this.#births.indexOf(birth), 1);
    }
    return renamed;
  }

  #likeliest(body: Body, now: number): Birth | undefined {
    const [shape, owner, position] = [shapeOf(body), ownerOf(body), body.position];
    let [likeliest, least] = [undefined as Birth | undefined, Infinity];
    for (const birth of this.#births) {
      const { marks, path, tick } = birth;
      if (tick >= now || marks?.shape !== shape || marks.owner !== owner) continue;
      const gap = distance(position, path.get(now) ?? [...path.values()].at(-1));
      if (gap < Math.min(least, leeway + marks.speed * latenessSeconds)) [likeliest, least] = [birth, gap];
    }
    return likeliest;
  }

  #add<Options extends { id?: number }, Kind extends Body>(
    order: string,
    options: Options,
    add: (options: Options) => Kind,
  ): Kind {
    const tick = this.#tick;
    if (tick === undefined) return add(options);
    const known = this.#births.find(
      (one) => one.tick === tick && one.order === order && !this.#added.has(one),
    );
    const id = options?.id ?? known?.handle.id ?? firstId + (this.#count++ % idCount);
    const body = add({ ...options, id });
    const birth = known ?? { handle: body, tick, order, path: new Map() };
    if (known) this.rebind(known.handle, body);
    else this.#births.push(birth);
    this.#added.add(birth);
    return birth.handle as Kind;
  }

  #follow(birth: Birth, tick: number): void {
    const body = birth.handle;
    if (body.removed) return;
    birth.path.set(tick, body.position);
    birth.marks ??= { shape: shapeOf(body), owner: ownerOf(body), speed: distance(body.velocity) };
  }
}

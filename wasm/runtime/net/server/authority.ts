import { between, callable, options } from '../../../core/arguments.js';
import { limits, World, type Player, type Vec3 } from '../../../core/index.js';
import { checkTag, ignore, type Send } from '../checks.js';
import { Faults } from '../faults.js';
import { checkGame, stepGame, type Game } from '../game.js';
import { mostBodiesInFrame } from '../protocol/bodies.js';
import type { EventRecord } from '../protocol/events.js';
import { Atlas } from './atlas.js';
import { Census } from './census.js';
import { Connection, type Hub } from './connection.js';
import { release } from './control-queue.js';
import { History } from './history.js';
import { longestRewindSeconds } from './rewind.js';
import { columnsWithin } from './terrain-feed.js';
import type { AuthorityOptions, ConnectOptions, Link } from './types.js';

function checkSpawn(spawn: Vec3): Vec3 {
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) =>
    between(spawn?.[axis], `spawn.${axis}`, limits.minCell, limits.maxCell),
  );
  return { x, y, z };
}

/** Runs a world for clients. Change the world as you like between steps: they are told. */
export class Authority {
  readonly world: World;
  readonly #hub: Hub;
  readonly #census: Census;
  readonly #spawn: Vec3 | undefined;
  readonly #game: Game | undefined;
  readonly #faults = new Faults();
  #isStepping = false;
  /** Where the last step left the world. Any other tick means that it was loaded or restored. */
  #worldTick = 0;

  constructor(world: World, settings: AuthorityOptions = {}) {
    if (!(world instanceof World)) throw new TypeError('world must be a World');
    options(settings, 'An Authority', ['spawn', 'viewDistance', 'maxBodies', 'priority', 'tagOf', 'game']);
    const { spawn, viewDistance = 80, maxBodies = 200, priority, tagOf = () => 0 } = settings;
    callable(tagOf, 'tagOf');
    if (priority !== undefined) callable(priority, 'priority');
    this.#game = checkGame(settings.game);
    this.world = world;
    this.#spawn = spawn === undefined ? undefined : checkSpawn(spawn);
    this.#census = new Census(
      world,
      (id) => this.#faults.guard(() => checkTag(tagOf(id))) ?? 0,
      this.#game !== undefined,
    );
    this.#hub = {
      world,
      atlas: new Atlas(world),
      viewDistance: between(viewDistance, 'viewDistance', 16, 256),
      offsets: columnsWithin(viewDistance),
      maxBodies: Math.floor(between(maxBodies, 'maxBodies', 1, mostBodiesInFrame)),
      priority:
        priority &&
        ((body, link) =>
          this.#faults.guard(() => between(priority(body, link) ?? 1, 'A priority', 0, Infinity)) ?? 1),
      connections: new Map(),
      history: new History(),
      tick: world.tick,
    };
    this.#releaseIfLoaded();
  }

  /** Starts as the world's, and goes up by one in each step even if the world is restored. */
  get tick(): number {
    return this.#hub.tick;
  }

  /** Those that are open. */
  get links(): Link[] {
    return [...this.#hub.connections.values()];
  }

  /** Adds a player for a client. `send` gets the messages for it, and may keep them. */
  connect(send: Send, settings: ConnectOptions = {}): Link {
    options(settings, 'connect', ['player', 'onMessage', 'onClose']);
    const { onMessage = ignore, onClose = ignore } = settings;
    for (const [name, value] of Object.entries({ send, onMessage, onClose })) callable(value, name);
    const isOurs = settings.player === undefined;
    const player = settings.player === undefined ? this.#addPlayer() : this.#checkPlayer(settings.player);
    const leave = (reason: string): void => {
      const isThere = (): boolean => !this.world.disposed && !player.removed;
      // First, so that the game can take the player over.
      if (!isOurs && isThere()) release(player);
      try {
        onClose(reason);
      } finally {
        if (isOurs && isThere()) this.world.remove(player);
      }
    };
    const connection = new Connection(this.#hub, player, send, { onMessage, onClose: leave });
    this.#hub.connections.get(player.id)?.close('The player was removed.');
    this.#hub.connections.set(player.id, connection);
    return connection;
  }

  /**
   * One tick: delivers the messages that waited for it, steers each player by its client, steps the world, and sends
   * one message to each client. If the game's code throws, the tick is finished first, and then the error is thrown.
   */
  step(): void {
    if (this.#isStepping) throw new Error('step cannot be called from within a step');
    this.#isStepping = true;
    try {
      this.#report(this.#advance());
    } finally {
      this.#isStepping = false;
    }
    this.#faults.rethrow();
  }

  #advance(): EventRecord[] {
    const [hub, game, faults] = [this.#hub, this.#game, this.#faults];
    const { world, connections, tick } = hub;
    this.#releaseIfLoaded();
    for (const connection of connections.values()) if (!connection.player.removed) connection.deliver(faults);
    for (const { player, controls, close } of connections.values()) {
      if (player.removed) faults.guard(() => close('The player was removed.'));
      else controls.steer(player, tick, world.rules.tickRate, game !== undefined);
    }
    const events = stepGame(world, game, { tick, authority: true, replaying: false }, faults);
    hub.tick++;
    this.#worldTick = world.tick;
    return events;
  }

  /** A save holds the keys that were down, and nobody is there to let go of them. */
  #releaseIfLoaded(): void {
    const { world, connections } = this.#hub;
    if (world.tick === this.#worldTick) return;
    this.#worldTick = world.tick;
    for (const body of world.bodies) if (body.kind === 'player' && !connections.has(body.id)) release(body);
  }

  #report(events: readonly EventRecord[]): void {
    const { world, connections, atlas, history, tick } = this.#hub;
    const watching = [...connections.values()].filter(
      (one) => !one.player.removed && (one.isDue || (one.hasSpoken && events.length)),
    );
    if (!watching.length) return;
    const places = watching.map(({ player }) => player.position);
    atlas.update(places);
    const oldest = tick - longestRewindSeconds * world.rules.tickRate - 2;
    world.readArrays((bodies) => {
      this.#census.take(bodies, history.open(tick, oldest));
      watching.forEach((connection, i) => connection.look(this.#census, places[i], events));
    });
    // Those with the same baseline in a row, since they share the work of encoding.
    watching.sort((a, b) => a.baselineTick - b.baselineTick || 0);
    for (const connection of watching) this.#faults.guard(() => connection.report());
  }

  #addPlayer(): Player {
    if (!this.#spawn) throw new TypeError('connect needs a player, since the Authority has no spawn');
    const player = this.world.addPlayer({ position: this.#spawn });
    player.unstick();
    return player;
  }

  #checkPlayer(player: Player): Player {
    if (player?.kind !== 'player' || this.world.body(player.id) !== player)
      throw new TypeError('player must be a player of this world');
    if (this.#hub.connections.get(player.id)?.player === player)
      throw new Error(`Player ${player.id} has a link already`);
    return player;
  }
}

import type { Player, PlayerMode } from '../../core/index.js';
import type { Send } from '../net/checks.js';
import { Authority, type Link } from '../net/index.js';
import { builtInBlocks, type Action, type Point, type Scene } from '../scene/index.js';
import { toPoint } from '../scene/format/geometry.js';
import { SceneSimulation } from '../scene/simulation/simulation.js';
import { ensureFooting, findFooting } from './footing.js';
import { permit } from './guest-rules.js';
import { encodeNote, tagFor } from './notes.js';
import { Visit } from './visit.js';

/** What a player who comes back goes on with. */
export interface Stance {
  readonly at: Point;
  readonly yaw: number;
  readonly mode: PlayerMode;
  readonly flying: boolean;
}

export const stanceOf = ({ position, yaw, mode, flying }: Player): Stance => ({
  at: toPoint(position),
  yaw,
  mode,
  flying,
});

export interface JoinOptions {
  /** An owner may take any action. A guest is held to `permit`, and to a rate. */
  readonly role: 'owner' | 'guest';
  /** Default: the scene's start. */
  readonly stance?: Stance;
  readonly onClose?: (reason: string) => void;
}

/** A scene under an authority: what the server, the sandbox's worker and the manual's figure all run. */
export class SceneHost {
  readonly simulation: SceneSimulation;
  readonly authority: Authority;
  readonly #greeting: Uint8Array;
  readonly #visits = new Set<Visit>();
  #spawned = 0;
  #seconds = 0;
  #savingFails = false;

  /** `saves` tells the clients that someone keeps this world, through `whileSaving`. */
  constructor(source: Scene, { saves = false } = {}) {
    const simulation = (this.simulation = new SceneSimulation(source));
    const { world, scene, signs, spawn, figureOf, entryOf, lookOf } = simulation;
    // A client can predict only blocks that it knows, so none waits for its first use.
    for (const name of Object.keys(builtInBlocks)) simulation.blocks.id(name);
    this.authority = new Authority(world, { tagOf: (id) => tagFor(figureOf(id), entryOf(id)?.type) });
    const { title, camera, terrain, player } = scene;
    const blocks = Object.fromEntries(
      Object.entries(scene.blocks ?? {}).map(([name, block]) => [name, { ...block, look: lookOf(name) }]),
    );
    const run = crypto.getRandomValues(new Uint32Array(2)).join();
    this.#greeting = encodeNote({
      greeting: { scene: { title, camera, terrain, player, blocks }, signs, spawn, run, saves },
    });
  }

  join(send: Send, { role, stance, onClose }: JoinOptions): Link {
    const player = this.#addPlayer(stance);
    const visit: Visit = new Visit(this.authority, send, {
      player,
      isRateLimited: role === 'guest',
      now: () => this.#seconds,
      act: (unchecked) => {
        const action = this.simulation.check(unchecked);
        const undo = role === 'owner' ? this.simulation.apply(action) : this.#actAsGuest(player, action);
        return undo && action;
      },
      onClose: (reason) => {
        this.#visits.delete(visit);
        onClose?.(reason);
        if (!this.simulation.world.disposed && !player.removed) this.simulation.world.remove(player);
      },
    });
    this.#visits.add(visit);
    visit.link.send(this.#greeting);
    if (this.#savingFails) visit.tell({ savingFails: true });
    return visit.link;
  }

  step(): void {
    const { simulation, authority } = this;
    const players = authority.links.map(({ player }) => player);
    const isInVoid = ({ position }: Player): boolean => position.y < simulation.world.minY;
    const fallen = players.filter(isInVoid);
    simulation.prepareTick(players);
    for (const player of fallen) if (!isInVoid(player)) ensureFooting(simulation, player);
    for (const visit of this.#visits) visit.report();
    authority.step();
    this.#seconds += simulation.world.rules.tickDuration;
  }

  /** Tells every client how a save went. `save` must take the world before it first waits. */
  async whileSaving(save: () => Promise<void>): Promise<void> {
    const confirmations = [...this.#visits].map((visit) => visit.beginSave());
    try {
      await save();
    } catch (error) {
      this.#announceSaving(true);
      throw error;
    }
    for (const confirm of confirmations) confirm();
    this.#announceSaving(false);
  }

  #announceSaving(savingFails: boolean): void {
    if (savingFails === this.#savingFails) return;
    this.#savingFails = savingFails;
    for (const visit of this.#visits) visit.tell({ savingFails });
  }

  #addPlayer(stance: Stance | undefined): Player {
    const { simulation } = this;
    const player = simulation.addPlayer();
    if (stance) {
      player.mode = stance.mode;
      simulation.teleport(player, stance.at);
      player.steer({ yaw: stance.yaw, flying: stance.flying });
    } else findFooting(simulation, player);
    return player;
  }

  /** Gives the action's inverse, as `apply` does. */
  #actAsGuest(player: Player, action: Action): Action | undefined {
    const { simulation } = this;
    const undo = simulation.apply(permit(simulation, player, action, this.#spawned));
    // Arrows clear themselves.
    if (action.type === 'spawn' && undo) this.#spawned++;
    if (undo?.type === 'spawn' && undo.creature.type !== 'arrow') this.#spawned--;
    if (action.type === 'teleport') findFooting(simulation, player);
    return undo;
  }
}

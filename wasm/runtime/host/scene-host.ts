import type { Player, PlayerMode } from '../../core/index.js';
import type { Send } from '../net/checks.js';
import { Authority, type Link } from '../net/index.js';
import { builtInBlocks, type Point, type Scene } from '../scene/index.js';
import { voidDepth } from '../scene/format/extent.js';
import { toPoint } from '../scene/format/geometry.js';
import { SceneSimulation } from '../scene/simulation/simulation.js';
import { ensureFooting, findFooting } from './footing.js';
import { GuestRules } from './guest-rules.js';
import { isEdit, tagFor, type Greeting } from './notes.js';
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
  /** An owner may take any action. A guest is held to `GuestRules`, and to a rate. */
  readonly role: 'owner' | 'guest';
  /** Default: the scene's start. */
  readonly stance?: Stance;
  readonly onClose?: (reason: string) => void;
}

export interface HostOptions {
  /** Tells the clients that someone keeps this world, through `whileSaving`. */
  readonly saves?: boolean;
  /** A mode that guests may choose, although the scene's own allows less. */
  readonly allowedMode?: PlayerMode;
}

/** Ticks between two searches for creatures that have fallen out of the world. */
const sweepTicks = 20;

/** A scene under an authority: what the server, the sandbox's worker and the manual's figure all run. */
export class SceneHost {
  readonly simulation: SceneSimulation;
  readonly authority: Authority;
  /** Whether a client has made an edit. */
  isEdited = false;
  /** Called when a client leaves with unsaved edits. No page is left that could tell of their loss, so save now. */
  onEditsLeftBehind: (() => void) | undefined;
  readonly #greeting: Omit<Greeting, 'freestMode'>;
  readonly #guestRules: GuestRules;
  readonly #saves: boolean;
  readonly #visits = new Set<Visit>();
  /** Those that have ended, until their edits are saved. */
  readonly #departed = new Set<Visit>();
  #takesActions = true;
  #seconds = 0;
  #savingFails = false;

  constructor(source: Scene, { saves = false, allowedMode }: HostOptions = {}) {
    const simulation = (this.simulation = new SceneSimulation(source));
    const { world, scene, signs, spawn, figureOf, entryOf, lookOf } = simulation;
    // A client can predict only blocks that it knows, so none waits for its first use.
    for (const name of Object.keys(builtInBlocks)) simulation.blocks.id(name);
    this.authority = new Authority(world, { tagOf: (id) => tagFor(figureOf(id), entryOf(id)?.type) });
    this.#saves = saves;
    this.#guestRules = new GuestRules(simulation, allowedMode);
    const { title, camera, terrain, player } = scene;
    const blocks = Object.fromEntries(
      Object.entries(scene.blocks ?? {}).map(([name, block]) => [name, { ...block, look: lookOf(name) }]),
    );
    const run = crypto.getRandomValues(new Uint32Array(2)).join();
    this.#greeting = { scene: { title, camera, terrain, player, blocks }, signs, spawn, run, saves };
  }

  join(send: Send, { role, stance, onClose }: JoinOptions): Link {
    const player = this.#addPlayer(stance);
    if (role === 'guest' && !stance) findFooting(this.simulation, player);
    const visit: Visit = new Visit(this.authority, send, {
      player,
      isRateLimited: role === 'guest',
      now: () => this.#seconds,
      act: (unchecked) => {
        if (!this.#takesActions) throw new Error('The server is stopping.');
        const action = this.simulation.check(unchecked);
        const others = this.#players().filter((other) => other !== player);
        const undo =
          role === 'owner'
            ? this.simulation.apply(action)
            : this.#guestRules.act(player, others, action, this.#seconds);
        if (undo && isEdit(action)) this.isEdited = true;
        return undo && action;
      },
      onClose: (reason) => {
        this.#visits.delete(visit);
        if (this.#saves && visit.hasUnsavedEdits) {
          this.#departed.add(visit);
          this.onEditsLeftBehind?.();
        }
        onClose?.(reason);
        if (!this.simulation.world.disposed && !player.removed) this.simulation.world.remove(player);
      },
    });
    this.#visits.add(visit);
    const freestMode = role === 'guest' ? this.#guestRules.freestMode : 'noClip';
    visit.tell({ greeting: { ...this.#greeting, freestMode } });
    if (this.#savingFails) visit.tell({ savingFails: true });
    return visit.link;
  }

  step(): void {
    const { simulation, authority } = this;
    const players = this.#players();
    const isInVoid = ({ position }: Player): boolean => position.y < simulation.world.minY;
    const fallen = players.filter(isInVoid);
    simulation.prepareTick(players);
    for (const player of fallen) if (!isInVoid(player)) ensureFooting(simulation, player);
    if (authority.tick % sweepTicks === 0) this.#removeFallen();
    for (const visit of this.#visits) {
      if (this.#saves && !this.#departed.size) visit.confirmEarlierEdits();
      visit.report();
    }
    authority.step();
    this.#seconds += simulation.world.rules.tickDuration;
  }

  /** From now on the world takes no edit, so one more save holds all that clients were told is done. */
  refuseActions(): void {
    this.#takesActions = false;
  }

  /** Tells every client how a save went. `save` must take the world before it first waits. */
  async whileSaving(save: () => Promise<void>): Promise<void> {
    const confirmations = [...this.#visits, ...this.#departed].map((visit) => visit.beginSave());
    try {
      await save();
    } catch (error) {
      this.#announceSaving(true);
      throw error;
    }
    for (const confirm of confirmations) confirm();
    for (const visit of this.#departed) if (!visit.hasUnsavedEdits) this.#departed.delete(visit);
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
    }
    return player;
  }

  #players(): Player[] {
    return this.authority.links.map(({ player }) => player);
  }

  /** They would lie at the bottom of the void for ever, and take the room of others. */
  #removeFallen(): void {
    const { simulation } = this;
    const bottom = simulation.world.minY - voidDepth;
    const fallen = simulation.world.readArrays(({ id, position }) => [
      ...id.filter((_, i) => position[3 * i + 1] <= bottom),
    ]);
    for (const id of fallen) if (simulation.entryOf(id)) simulation.apply({ type: 'remove', id });
  }
}

import { columnAt } from '../../../core/columns.js';
import { World, type Body, type Creature, type Player, type Vec3 } from '../../../core/index.js';
import { actionShape, type Action } from '../format/actions.js';
import { valuesIn } from '../format/body-shape.js';
import { extentOf, regionsOf } from '../format/extent.js';
import { byAxis, chunkAt, regionBetween, toVec, type Region } from '../format/geometry.js';
import type { Names } from '../format/names.js';
import { blockNamesWith, checkScene, rulesOf } from '../format/scene.js';
import type { Point, Scene, SceneCreature } from '../format/types.js';
import { BlockTable } from '../land/block-table.js';
import { Land } from '../land/land.js';
import type { BlockLook, FigureName } from '../looks.js';
import { perform } from './actions.js';
import { steerCreatures } from './behaviours.js';
import { steerShip } from './helm.js';
import { noteOpenedDoors } from './journeys.js';
import type { Parts } from './parts.js';
import { addPlatform } from './platforms.js';
import { Population } from './population.js';
import { checkCapacity, checkPlace } from './refusals.js';
import { linkCreatures, seatPlayer } from './riding.js';
import { toScene } from './to-scene.js';
import { unstick, willDuck } from './unstick.js';

/** How far under the world's bottom a falling player comes back. */
const respawnDepth = 24;

/** The middle of all that is built, then the middle of each part. */
function placesToStart(scene: Scene): Point[] {
  const regions = (scene.build ?? []).flatMap(regionsOf);
  if (!regions.length) return [[0.5, 0, 0.5]];
  const whole = regions.reduce((a, b) => [regionBetween(a[0], b[0])[0], regionBetween(a[1], b[1])[1]]);
  const over = ([low, high]: Region): Point =>
    byAxis((i) => (i === 1 ? high[i] + 1 : Math.floor((low[i] + high[i]) / 2) + 0.5));
  return [whole, ...regions.slice(0, 256)].map(over);
}

export type Sign = { readonly position: Vec3; readonly text: string; readonly yaw?: number };

/** What a simulation, a loaded scene and a session share. Their functions are bound, so that callers may destructure them. */
export class RunningScene implements Parts {
  /** As checked, with every name in its proper spelling. */
  readonly scene: Scene;
  /** The same object for as long as the scene runs. */
  readonly world: World;
  readonly signs: readonly Sign[];
  /** Where players start. */
  readonly spawn: Point;
  readonly respawn: Point | undefined;
  readonly blocks: BlockTable;
  readonly land: Land;
  readonly population: Population;
  readonly platformNames = new Map<number, string>();
  private readonly blockNames: Names;
  private seenEvents: unknown;

  /** `withPlayer` adds one before the creatures, so that it is the first body. `addedBlocks` are a replay's. */
  constructor(unchecked: Scene, withPlayer = false, addedBlocks: readonly string[] = []) {
    const scene = (this.scene = checkScene(unchecked));
    const { minY, height, ...extent } = extentOf(scene);
    const { seed = 0, player: { at: start, respawn = true } = {} } = scene;
    const world = (this.world = new World({ minY, height, rules: rulesOf(scene) }));
    try {
      this.blocks = new BlockTable(world, scene);
      addedBlocks.forEach(this.blocks.id);
      const places = start ? [start] : placesToStart(scene);
      if (!scene.terrain) extent.columns.add(columnAt(places[0][0], places[0][2]));
      this.land = new Land(world, scene, this.blocks, extent);
      const standable = places.find(([x, , z]) => this.land.surfaceAt(x, z) !== undefined);
      this.spawn = start ?? (standable ? this.groundAt(standable[0], standable[2]) : places[0]);
      this.respawn = respawn === true ? this.spawn : respawn || undefined;
      this.land.require(this.spawn, 'in view');
      for (const at of scene.missing ?? []) world.unloadChunk(toVec(chunkAt(at)));
      const player = withPlayer ? this.newPlayer() : undefined;
      for (const entry of scene.platforms ?? []) {
        const { id } = addPlatform(this, entry);
        if (entry.name !== undefined) this.platformNames.set(id, entry.name);
      }
      this.population = new Population(world, seed, scene.creatures ?? []);
      if (player) this.bringIn(player);
      linkCreatures(this, player);
    } catch (error) {
      world.dispose();
      throw error;
    }
    this.signs = (scene.signs ?? []).map(({ at, ...sign }) => ({ position: toVec(at), ...sign }));
    this.blockNames = blockNamesWith(scene.blocks);
  }

  /** Those alive now. */
  get creatures(): readonly Creature[] {
    return this.world.bodies.filter((body): body is Creature => body.kind === 'creature');
  }

  /** There when a group of creatures has a `maxCount`. */
  get crowd(): { readonly count: number; readonly max: number } | undefined {
    const max = this.population.crowd?.entry.maxCount;
    return max === undefined ? undefined : { count: this.population.crowdSize, max };
  }

  readonly lookOf = (block: string): BlockLook | undefined => this.blocks.placing.blocks.get(block)?.look;

  /** Whether the `use` action does anything to this block. */
  readonly isUsable = (block: string): boolean => !!this.blocks.placing.blocks.get(block)?.togglesTo;

  readonly figureOf = (id: number): FigureName =>
    this.population.breeds.get(id)?.figure ?? (this.world.body(id)?.kind === 'player' ? 'player' : 'box');

  /** The scene's entry that a creature came from: its `type`, `name` and so on. */
  readonly entryOf = (id: number): SceneCreature | undefined => this.population.breeds.get(id)?.entry;

  /** A place to stand at x and z: on the highest block there, loaded or not. */
  readonly groundAt = (x: number, z: number): Point => [x, this.land.surfaceAt(x, z) ?? this.spawn[1], z];

  protected prepare(players: readonly Player[]): void {
    const { world, respawn } = this;
    this.finishTick();
    for (const player of players) {
      if (respawn && player.position.y < world.minY - respawnDepth) this.teleport(player, respawn);
      steerShip(player);
    }
    this.land.stream(players.map((player) => player.position));
    steerCreatures(this, players);
  }

  /** Takes in what the last step did, unless that is done. Whatever reads or changes the land comes after it. */
  protected finishTick(): void {
    const { events } = this.world;
    if (events !== this.seenEvents) noteOpenedDoors(this);
    this.seenEvents = events;
  }

  check(unchecked: unknown): Action {
    const action = actionShape.read(unchecked, [], this.blockNames);
    checkPlace(this, action);
    checkCapacity(this, action);
    return action;
  }

  teleport(body: Body, to: Point): void {
    this.land.require(to);
    if (body.vehicle) body.dismount();
    body.teleport(toVec(to));
    if (body.kind === 'platform') return;
    body.velocity = { x: 0, y: 0, z: 0 };
    if (body.kind === 'player' && body.mode === 'noClip') return;
    if (body.kind !== 'player' || !willDuck(this.world, body)) unstick(this.world, body);
    // So that a script can walk or jump in its first tick.
    const isOnBlocks = this.world.moveBox(body.box, { x: 0, y: -1e-6, z: 0 }).blockedY;
    // Only a body that is on the ground looks for a platform under it.
    body.onGround = true;
    body.onGround = isOnBlocks || body.ground?.platform !== undefined;
  }

  protected newPlayer(): Player {
    const { player: entry = {} } = this.scene;
    const { yaw, mode, rules } = entry;
    return this.world.addPlayer({ position: toVec(this.spawn), yaw, mode, rules, ...valuesIn(entry) });
  }

  protected bringIn(player: Player): Player {
    this.teleport(player, this.spawn);
    seatPlayer(this, player);
    return player;
  }
}

export class SceneSimulation extends RunningScene {
  /** At the scene's starting point. */
  readonly addPlayer = (): Player => this.bringIn(this.newPlayer());
  /** Call before each `world.step()`. Streams terrain around the players, steers creatures and respawns. */
  readonly prepareTick = (players: readonly Player[]): void => this.prepare(players);
  /** Gives the action that undoes it, or `undefined` when it changed nothing. */
  readonly apply = (action: Action): Action | undefined => {
    this.finishTick();
    return perform(this, this.check(action));
  };
  /** The present state as a scene, starting where `player` stands. */
  readonly toScene = (player?: Player): Scene => {
    this.finishTick();
    return toScene(this, player);
  };
}

/** What a simulation, a loaded scene and a session all tell about the scene they run. */
export type SceneView = Omit<RunningScene, Exclude<keyof Parts, 'scene' | 'world' | 'spawn'> | 'check'>;
/** A scene without a player, a script or a clock: what a server runs. */
export type Simulation = SceneView & Omit<SceneSimulation, keyof RunningScene>;

/** Builds a scene's world and creatures, for any number of players who come and go. */
export const createSimulation = (scene: Scene): Simulation => new SceneSimulation(scene);

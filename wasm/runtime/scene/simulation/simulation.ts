import { columnAt } from '../../../core/columns.js';
import { World, type Body, type Creature, type Player } from '../../../core/index.js';
import { actionShape, type Action } from '../format/actions.js';
import { valuesIn } from '../format/body-shapes.js';
import { extentOf, regionBetween, regionsOf } from '../format/extent.js';
import { toVec } from '../format/geometry.js';
import type { Names } from '../format/names.js';
import { rulesOf } from '../format/rules.js';
import { blockNamesWith, checkScene } from '../format/scene.js';
import type { Point, Scene, SceneCreature } from '../format/types.js';
import { BlockTable } from '../land/block-table.js';
import { blockLooks, usableBlocks } from '../land/block-types.js';
import { build } from '../land/build.js';
import { Land } from '../land/land.js';
import { SavedEdits } from '../land/saved-edits.js';
import { Terrain } from '../land/terrain.js';
import type { FigureName } from '../looks.js';
import { perform } from './actions.js';
import { steerCreatures } from './behaviours.js';
import { checkCapacity } from './capacity.js';
import { checkPlace } from './editing.js';
import { steerShip } from './helm.js';
import { noteOpenedDoors } from './journeys.js';
import type { Parts } from './parts.js';
import { addPlatform } from './platforms.js';
import { Population } from './population.js';
import { settleProjectile } from './projectiles.js';
import { linkCreatures, seatPlayer } from './riding.js';
import { toScene } from './to-scene.js';
import type { Sign, Simulation } from './types.js';
import { unstick, willDuck } from './unstick.js';

/** How far under the world's bottom a falling player comes back. */
const respawnDepth = 24;

/** The middle of all that is built, then the middle of each part. */
function placesToStart(scene: Scene): Point[] {
  const regions = (scene.build ?? []).flatMap(regionsOf);
  if (!regions.length) return [[0.5, 0, 0.5]];
  const whole = regions.reduce((a, b) => [regionBetween(a[0], b[0])[0], regionBetween(a[1], b[1])[1]]);
  const middle = (a: number, b: number): number => Math.floor((a + b) / 2) + 0.5;
  return [whole, ...regions.slice(0, 256)].map(([low, high]) => [
    middle(low[0], high[0]),
    high[1] + 1,
    middle(low[2], high[2]),
  ]);
}

export class SceneSimulation implements Simulation, Parts {
  readonly scene: Scene;
  readonly world: World;
  readonly signs: readonly Sign[];
  readonly spawn: Point;
  readonly respawn: Point | undefined;
  readonly lookOf: Simulation['lookOf'];
  readonly isUsable: Simulation['isUsable'];
  readonly blocks: BlockTable;
  readonly land: Land;
  readonly population: Population;
  readonly platformNames = new Map<number, string>();
  private readonly blockNames: Names;
  private seenEvents: unknown;

  /** `withPlayer` adds one before the creatures, so that it is the first body. `addedBlocks` are a replay's. */
  constructor(unchecked: Scene, withPlayer = false, addedBlocks: readonly string[] = []) {
    const scene = (this.scene = checkScene(unchecked));
    const { minY, height, columns, editCount } = extentOf(scene);
    const { seed = 0, player: { at: start, respawn = true } = {} } = scene;
    const world = (this.world = new World({ minY, height, rules: rulesOf(scene) }));
    try {
      this.blocks = new BlockTable(world, scene);
      addedBlocks.forEach(this.blocks.id);
      const terrain = scene.terrain && new Terrain(scene.terrain, seed, this.blocks);
      const places = start ? [start] : placesToStart(scene);
      if (!terrain) columns.add(columnAt(places[0][0], places[0][2]));
      this.land = new Land(world, terrain, columns, new SavedEdits(scene.edits, editCount, this.blocks));
      build(world, this.blocks, scene.build ?? []);
      this.land.writeSaved();
      const standable = places.find(([x, , z]) => this.land.surfaceAt(x, z) !== undefined);
      this.spawn = start ?? (standable ? this.groundAt(standable[0], standable[2]) : places[0]);
      this.respawn = respawn === true ? this.spawn : respawn || undefined;
      this.land.require(toVec(this.spawn), terrain?.radius);
      for (const [x, y, z] of scene.missing ?? []) world.unloadChunk({ x: x >> 4, y: y >> 4, z: z >> 4 });
      const player = withPlayer ? this.newPlayer() : undefined;
      for (const entry of scene.platforms ?? []) {
        const { id } = addPlatform(world, this.blocks, entry);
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
    this.lookOf = blockLooks(scene);
    this.isUsable = usableBlocks(scene);
    this.blockNames = blockNamesWith(scene.blocks);
  }

  get creatures(): Creature[] {
    return this.world.bodies.filter((body): body is Creature => body.kind === 'creature');
  }

  get crowd(): Simulation['crowd'] {
    const max = this.population.crowd?.entry.maxCount;
    return max === undefined ? undefined : { count: this.population.crowdSize, max };
  }

  readonly figureOf = (id: number): FigureName =>
    this.population.breeds.get(id)?.figure ?? (this.world.body(id)?.kind === 'player' ? 'player' : 'box');

  readonly entryOf = (id: number): SceneCreature | undefined => this.population.breeds.get(id)?.entry;

  readonly groundAt = (x: number, z: number): Point => [x, this.land.surfaceAt(x, z) ?? this.spawn[1], z];

  readonly addPlayer = (): Player => this.bringIn(this.newPlayer());

  readonly prepareTick = (players: readonly Player[]): void => {
    const { world, respawn } = this;
    this.finishTick();
    for (const player of players) {
      if (respawn && player.position.y < world.minY - respawnDepth) this.teleport(player, respawn);
      steerShip(player);
    }
    this.land.stream(players.map((player) => player.position));
    for (const id of steerCreatures(this, players)) settleProjectile(this, id);
  };

  finishTick(): void {
    const { events } = this.world;
    if (events !== this.seenEvents) noteOpenedDoors(this);
    this.seenEvents = events;
  }

  readonly apply = (action: Action): Action | undefined => perform(this, this.check(action));

  readonly toScene = (player?: Player): Scene => toScene(this, player);

  check(unchecked: unknown): Action {
    const action = actionShape.read(unchecked, [], this.blockNames);
    checkPlace(this, action);
    checkCapacity(this, action);
    return action;
  }

  teleport(body: Body, to: Point): void {
    this.land.require(toVec(to));
    if (body.vehicle) body.dismount();
    body.teleport(toVec(to));
    if (body.kind === 'platform') return;
    body.velocity = { x: 0, y: 0, z: 0 };
    if (body.kind === 'player' && (body as Player).mode === 'noClip') return;
    if (body.kind !== 'player' || !willDuck(this.world, body)) unstick(this.world, body);
    // So that a script can walk or jump in its first tick.
    const isOnBlocks = this.world.moveBox(body.box, { x: 0, y: -1e-6, z: 0 }).blockedY;
    // Only a body that is on the ground looks for a platform under it.
    body.onGround = true;
    body.onGround = isOnBlocks || body.ground?.platform !== undefined;
  }

  private newPlayer(): Player {
    const { player: entry = {} } = this.scene;
    const { yaw, mode, rules } = entry;
    return this.world.addPlayer({ position: toVec(this.spawn), yaw, mode, rules, ...valuesIn(entry) });
  }

  private bringIn(player: Player): Player {
    this.teleport(player, this.spawn);
    seatPlayer(this, player);
    return player;
  }
}

/** Builds a scene's world and creatures, for any number of players who come and go. */
export const createSimulation = (scene: Scene): Simulation => new SceneSimulation(scene);

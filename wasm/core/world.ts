import { bits, bytes, flag, integer, number, options } from './arguments.js';
import { BodyHandle } from './body.js';
import { BodyList } from './body-list.js';
import * as C from './constants.generated.js';
import { limits } from './constants.generated.js';
import {
  putCreatureDef,
  putPlayerDef,
  putWorldDef,
  withPlatformDef,
  type WorldOptions,
} from './definitions.js';
import { noEvents, readEvents, type WorldEvent } from './events.js';
import type { Body, Creature, Platform, Player } from './kinds.js';
import { abi, check, input, output, requireInit, requireNoLoan } from './memory.js';
import { NativeWorld } from './native-world.js';
import { ALL_GROUPS } from './own-values.js';
import { askForPath, pathInOutput } from './paths.js';
import { castRay, Queries } from './queries.js';
import { putRules, type Rules } from './rules.js';
import { load, save, Snapshots } from './storage.js';
import { getFlag, getWord, putBox, putCell, putVec, putWord } from './structs.js';
import type {
  BodyArrays,
  BodyHit,
  Box,
  CreatureOptions,
  GroupFilter,
  Path,
  PathOptions,
  PlatformOptions,
  PlayerOptions,
  Vec3,
} from './types.js';

const filterNames = ['groups'];
const bodyRayNames = ['ignore', 'throughBlocks', 'groups'];

const far = limits.maxMagnitude;
const everywhere = { min: { x: -far, y: -far, z: -far }, max: { x: far, y: far, z: far } };

const groupsOf = ({ groups = ALL_GROUPS }: GroupFilter): number => bits(groups, 'groups');

function create(settings: WorldOptions): NativeWorld {
  requireInit();
  requireNoLoan();
  options(settings, 'A world', ['minY', 'height', 'rules', 'memoryLimit']);
  check(abi.vxs_world_create(putWorldDef(settings), output), 'World');
  return new NativeWorld(getWord(output));
}

/** Blocks, the bodies among them, and the constants they move by. */
export class World extends Queries {
  readonly #snapshots = new Snapshots(this.native);
  readonly #bodies = new BodyList();
  /** `undefined` until those of the last step are asked for. */
  #events: readonly WorldEvent[] | undefined = noEvents;

  constructor(settings: WorldOptions = {}) {
    super(settings instanceof NativeWorld ? settings : create(settings));
    this.native.removeBy = (body, call) => this.#removeBy(body, call);
  }

  /** A new world from the bytes of `save`. */
  static load(saved: Uint8Array | ArrayBuffer, settings: Pick<WorldOptions, 'memoryLimit'> = {}): World {
    requireInit();
    const def = putWorldDef(options(settings, 'load', ['memoryLimit']));
    return new World(new NativeWorld(load(bytes(saved, 'bytes'), def)) as WorldOptions);
  }

  /** Frees everything. A second call does nothing. */
  dispose(): void {
    requireNoLoan();
    this.#bodies.forget();
    this.#events = undefined;
    this.native.dispose();
  }

  get disposed(): boolean {
    return !this.native.allocations.world;
  }

  /** Bytes of wasm memory, as counted against `memoryLimit`. */
  get memoryUsed(): number {
    return this.native.info(C.WORLD_INFO_MEMORY_USED);
  }

  /** Frozen: change them with `setRules`. */
  get rules(): Rules {
    return this.native.rules;
  }

  /** Changes the named constants and keeps the others. */
  setRules(changes: Partial<Rules>): void {
    const { address, arrays } = this.native;
    const rules = putRules(input, this.rules, changes);
    arrays.beforeChange();
    const status = abi.vxs_set_rules(address, rules);
    arrays.afterChange();
    check(status, 'setRules');
    this.native.readRules();
  }

  get tick(): number {
    return this.native.info(C.WORLD_INFO_TICK) + getWord(output + C.WORLD_INFO_TICK + 4) * 2 ** 32;
  }

  step(ticks = 1): void {
    const { address, arrays } = this.native;
    integer(ticks, 'ticks', 0, limits.maxStepTicks);
    this.#events = undefined;
    if (ticks) this.native.noteStep();
    arrays.beforeChange();
    const status = abi.vxs_step(address, ticks);
    arrays.afterChange();
    check(status, 'step');
  }

  /** What the last `step` did to the bodies with `reportsEvents`, by tick and then by id. Frozen. */
  get events(): readonly WorldEvent[] {
    return this.#keepEvents();
  }

  /** Comes before any body goes, while the events can still get its handle. */
  #keepEvents(): readonly WorldEvent[] {
    return (this.#events ??= readEvents(this.native));
  }

  #add(name: C.FunctionName, def: number, context: string): Body {
    check(abi[name](this.writable(), def, output), context);
    return this.#added();
  }

  #added(): Body {
    const body = this.native.handleOf(getWord(output)) as Body;
    this.#bodies.add(body);
    this.native.arrays.revoke();
    return body;
  }

  addPlayer(player: PlayerOptions): Player {
    return this.#add('vxs_add_player', putPlayerDef(player), 'addPlayer') as Player;
  }

  addCreature(creature: CreatureOptions): Creature {
    const def = putCreatureDef(creature);
    const { owner = null } = creature;
    putWord(def + C.CREATURE_DEF_OWNER, owner === null ? 0 : BodyHandle.idIn(this.native, owner, 'owner'));
    return this.#add('vxs_add_creature', def, 'addCreature') as Creature;
  }

  /** A solid box or a grid of blocks, which carries the bodies on it. */
  addPlatform(platform: PlatformOptions): Platform {
    requireNoLoan();
    return withPlatformDef(platform, (def) => this.#add('vxs_add_platform', def, 'addPlatform') as Platform);
  }

  /** Lifts the blocks from `min` to `max`, both included, out of the terrain. The sea closes behind them. */
  detach(min: Vec3, max: Vec3): Platform {
    const corners = [putCell(input, min, 'min'), putCell(input + C.SIZEOF_CELL, max, 'max')];
    check(abi.vxs_detach(this.writable(), ...corners, output), 'detach');
    return this.#added() as Platform;
  }

  /** The last body takes its place in `bodies`. Its riders stay where they are. */
  remove(body: Body): void {
    const world = this.writable();
    const id = BodyHandle.idIn(this.native, body, 'body');
    this.#removeBy(body, () => {
      check(abi.vxs_remove(world, id), 'remove');
      return true;
    });
  }

  #removeBy(body: Body, call: () => boolean): boolean {
    this.#keepEvents();
    if (!call()) return false;
    this.native.noteRemoval(body);
    this.#bodies.remove(body);
    this.native.arrays.revoke();
    return true;
  }

  /** @internal Lets the handle of a removed body stand for another of its kind from now on, and take its id. */
  rebind(handle: Body, body: Body): void {
    this.native.rebind(handle, body);
    this.#bodies.forget();
  }

  /** `undefined` when no body has this id. */
  body(id: number): Body | undefined {
    return this.native.handleOf(integer(id, 'id', 0, 2 ** 32 - 1));
  }

  /** A frozen list, in the order of `withArrays`. */
  get bodies(): readonly Body[] {
    return this.#bodies.read(() =>
      this.readArrays(({ id }) => Array.from(id, (one) => this.native.handleOf(one) as Body)),
    );
  }

  get bodyCount(): number {
    return this.native.info(C.WORLD_INFO_BODY_COUNT);
  }

  /**
   * Lends all bodies as typed arrays over wasm memory. They are good only inside the callback, where calls that
   * could move memory throw. A value that is out of range, or written to an array that is only for reading,
   * is reset and reported by an error.
   */
  withArrays<Result>(use: (arrays: BodyArrays) => Result): Result {
    return this.native.arrays.lend(this.native.address, use);
  }

  /** @internal As `withArrays`, for our own code that writes nothing. */
  readArrays<Result>(use: (arrays: BodyArrays) => Result): Result {
    return this.native.arrays.read(this.native.address, use);
  }

  /** Against all but projectiles and `noClip` players. Blocks hide what is behind them, unless `throughBlocks` is set. */
  raycastBodies(
    origin: Vec3,
    direction: Vec3,
    maxDistance: number,
    settings: GroupFilter & { ignore?: Body; throughBlocks?: boolean } = {},
  ): BodyHit<Body> | null {
    const { ignore, throughBlocks = false } = options(settings, 'raycastBodies', bodyRayNames);
    const ignored = ignore === undefined ? 0 : BodyHandle.idIn(this.native, ignore, 'ignore');
    const targets = C.VXS_RAY_BODIES + (1 - flag(throughBlocks, 'throughBlocks')) * C.VXS_RAY_SOLIDS;
    const filter = { targets, groups: groupsOf(settings), ignore: ignored };
    const hit = castRay(this.native.address, origin, direction, maxDistance, filter, 'raycastBodies');
    if (!hit || !getFlag(output + C.HIT_IS_TARGET)) return null;
    return { ...hit, body: this.native.handleOf(getWord(output + C.HIT_BODY)) as Body };
  }

  /** The bodies that overlap a box, by id. */
  bodiesIn(box: Box, filter: GroupFilter = {}): Body[] {
    const groups = groupsOf(options(filter, 'bodiesIn', filterNames));
    check(abi.vxs_bodies_in(this.native.address, putBox(input, box), groups, output, output + 4), 'bodiesIn');
    return this.native.handlesInOutput();
  }

  /** The bodies whose box comes within `radius` of a point, by id. */
  bodiesNear(point: Vec3, radius: number, filter: GroupFilter = {}): Body[] {
    const groups = groupsOf(options(filter, 'bodiesNear', filterNames));
    const at = putVec(input, point, 'point');
    check(
      abi.vxs_bodies_near(this.native.address, at, number(radius, 'radius'), groups, output, output + 4),
      'bodiesNear',
    );
    return this.native.handlesInOutput();
  }

  /** Whether a block of this type, in this cell, would overlap none of the bodies that `raycastBodies` can meet. */
  canPlace(cell: Vec3, id: number, filter: GroupFilter = {}): boolean {
    const block = integer(id, 'id', 0, limits.maxBlockTypes);
    const groups = groupsOf(options(filter, 'canPlace', filterNames));
    check(
      abi.vxs_can_place(this.native.address, putCell(input, cell, 'cell'), block, groups, output),
      'canPlace',
    );
    return getFlag(output);
  }

  /** For this body's size, constants and locomotion. It changes nothing, and takes as long as it needs. */
  findPath(body: Body, goal: Vec3 | Body, settings: PathOptions = {}): Path {
    BodyHandle.idIn(this.native, body, 'body');
    askForPath(abi.vxs_find_path, 'findPath', body, goal, settings);
    return pathInOutput();
  }

  /** Frees the bodies that blocks have buried, however deep: those in a box, or else all. */
  unstick(region: Box = everywhere): void {
    check(abi.vxs_unstick_within(this.native.address, putBox(input, region)), 'unstick');
  }

  /** Sixteen hex digits over all simulated state, the same on every platform. */
  hash(): string {
    check(abi.vxs_hash(this.native.address, output), 'hash');
    return [4, 0]
      .map((offset) =>
        getWord(output + offset)
          .toString(16)
          .padStart(8, '0'),
      )
      .join('');
  }

  /** The bodies, their input and the tick. Given an earlier snapshot that is long enough, it writes into that. */
  snapshot(reuse?: Uint8Array): Uint8Array {
    return this.#snapshots.take(reuse);
  }

  restore(snapshot: Uint8Array | ArrayBuffer): void {
    requireNoLoan();
    this.#keepEvents();
    this.#snapshots.restore(bytes(snapshot, 'snapshot'));
    this.native.doubtHandles();
    this.#bodies.forget();
    this.native.arrays.followCount(this.bodyCount);
  }

  /** Everything, versioned and checksummed, for `World.load`. */
  save(): Uint8Array {
    return save(this.native.address);
  }
}

/** The three kinds of body. */
import { bits, choice, flag, integer, number, options } from './arguments.js';
import { BodyHandle, has } from './body.js';
import * as C from './constants.generated.js';
import { BodyButton, BodyTrait, controlFields, limits } from './constants.generated.js';
import { putRoute, withCells } from './definitions.js';
import { getFields, putFields } from './fields.js';
import { abi, check, f64, input, output, requireNoLoan, u8, withBuffer } from './memory.js';
import { ALL_GROUPS } from './own-values.js';
import { askForPath, pathInOutput } from './paths.js';
import {
  getFlag,
  getNumber,
  getVec,
  getWord,
  locomotions,
  modes,
  poses,
  putCell,
  putNumber,
  putVec,
  VEC,
  zero,
} from './structs.js';
import type {
  Controls,
  GroupFilter,
  JourneyState,
  Locomotion,
  PathOptions,
  PlayerMode,
  Pose,
  Route,
  Steering,
  Vec3,
} from './types.js';

declare module './body.js' {
  interface Kinds {
    player: Player;
    creature: Creature;
    platform: Platform;
  }
}

/** A handle to a body of a world. Its `kind` tells which of the three it is. */
export type Body = Player | Creature | Platform;
export const Body = BodyHandle as typeof BodyHandle & { [Symbol.hasInstance](value: unknown): value is Body };

export interface Journey {
  /** Of a body that was removed, the place where it was last looked for. */
  readonly goal: Vec3 | Body;
  readonly state: JourneyState;
  /** Those that still lie ahead. They are worked out when first read, which may take a search. */
  readonly points: readonly Vec3[];
}

const journeyStates = [undefined, 'planning', 'walking', 'arrived', 'blocked'] as const;
const FOOT_DRAG = -1;
const CROUCHING = 1;
const CRAWLING = 2;
const controlNames = Object.keys(controlFields);
const steeringNames = ['wish', 'speed', 'jump', 'hold', 'keepsToEdges', 'climbsWalls', 'slideDrag'];

const blockId = (id: number, name: string): number => integer(id, name, 0, limits.maxBlockTypes);
const holds = (button: number): boolean => has(C.BODY_STATE_BUTTONS, button);

export class Player extends BodyHandle {
  readonly kind = 'player';

  /** Replaces all controls, and holds until the next call. */
  steer(controls: Controls = {}): void {
    u8.fill(0, input, input + C.SIZEOF_CONTROLS);
    putFields(input, controlFields, options(controls, 'controls', controlNames));
    check(abi.vxs_player_steer(this.address(), this.id, input), 'steer');
  }

  /** The controls that are held. */
  get controls(): Required<Controls> {
    check(abi.vxs_player_get_controls(this.address(), this.id, output), 'controls');
    return getFields(output, controlFields);
  }

  get mode(): PlayerMode {
    const traits = getWord(this.field(C.BODY_STATE_TRAITS));
    if (traits & BodyTrait.noClip) return 'noClip';
    return traits & BodyTrait.mayFly ? 'mayFly' : 'walk';
  }

  set mode(mode: PlayerMode) {
    this.change(abi.vxs_player_set_mode, choice(mode, 'mode', modes), this.kind, 'traits');
  }

  /** Whether its box is `sneakHeight` high: while it sneaks, and until there is room to stand up. */
  get crouching(): boolean {
    return getWord(this.field(C.BODY_STATE_STANCE)) === CROUCHING;
  }

  /** Whether its box is `crawlHeight` high: while it crawls, and until there is room to get up. */
  get crawling(): boolean {
    return getWord(this.field(C.BODY_STATE_STANCE)) === CRAWLING;
  }

  /** Metres above the feet, as it stands, sneaks or crawls now. */
  get eyeHeight(): number {
    check(abi.vxs_player_eye_height(this.address(), this.id, output), 'eyeHeight');
    return getNumber(output);
  }
}

export class Creature extends BodyHandle {
  readonly kind = 'creature';

  /** Replaces all steering, and holds until the next call. It ends a journey. */
  steer(steering: Steering = {}): void {
    const {
      wish = zero,
      speed = 0,
      jump = false,
      hold = false,
      keepsToEdges = false,
      climbsWalls = false,
      slideDrag,
    } = options(steering, 'steering', steeringNames);
    putVec(input + C.STEERING_WISH, wish, 'wish');
    putNumber(input + C.STEERING_SPEED, speed, 'speed');
    // A caller's own −1 must be refused like any other negative drag.
    const drag = slideDrag === undefined ? FOOT_DRAG : number(slideDrag, 'slideDrag');
    f64[(input + C.STEERING_SLIDE_DRAG) >> 3] = slideDrag === FOOT_DRAG ? NaN : drag;
    u8[input + C.STEERING_JUMP] = flag(jump, 'jump');
    u8[input + C.STEERING_HOLD] = flag(hold, 'hold');
    u8[input + C.STEERING_KEEPS_TO_EDGES] = flag(keepsToEdges, 'keepsToEdges');
    u8[input + C.STEERING_CLIMBS_WALLS] = flag(climbsWalls, 'climbsWalls');
    check(abi.vxs_creature_steer(this.address(), this.id, input), 'steer');
  }

  /** From now on `step` steers it to a point, or after a body for good. The same call again changes nothing. */
  goTo(goal: Vec3 | Body, settings: PathOptions = {}): void {
    askForPath(abi.vxs_creature_go_to, 'goTo', this, goal, settings);
  }

  /** `null` unless `goTo` steers it. */
  get journey(): Journey | null {
    check(abi.vxs_creature_get_journey(this.address(), this.id, output), 'journey');
    const state = journeyStates[getWord(output + C.JOURNEY_STATE)];
    if (!state) return null;
    const point = getVec(output + C.JOURNEY_GOAL + C.GOAL_POINT);
    const target = getWord(output + C.JOURNEY_GOAL + C.GOAL_BODY);
    const goal = (target && (BodyHandle.nativeOf(this).handleOf(target) as Body | undefined)) || point;
    const readPoints = (): readonly Vec3[] => {
      check(abi.vxs_creature_get_path(this.writable(), this.id, output), 'journey');
      return pathInOutput().points;
    };
    let points: readonly Vec3[] | undefined;
    return {
      goal,
      state,
      get points() {
        return (points ??= readPoints());
      },
    };
  }

  /** The steering that is held. */
  get steering(): Required<Steering> {
    const drag = getNumber(this.field(C.BODY_STATE_SLIDE_DRAG));
    return {
      wish: getVec(output + C.BODY_STATE_WISH),
      speed: getNumber(output + C.BODY_STATE_SPEED),
      jump: holds(BodyButton.jump),
      hold: holds(BodyButton.hold),
      keepsToEdges: holds(BodyButton.keepsToEdges),
      climbsWalls: holds(BodyButton.climbsWalls),
      slideDrag: drag === FOOT_DRAG ? this.rules.footDrag : drag,
    };
  }

  get locomotion(): Locomotion {
    const traits = getWord(this.field(C.BODY_STATE_TRAITS));
    return locomotions.find((name) => name !== 'walker' && traits & BodyTrait[name]) ?? 'walker';
  }

  set locomotion(locomotion: Locomotion) {
    requireNoLoan();
    this.change(abi.vxs_creature_set_locomotion, choice(locomotion, 'locomotion', locomotions), this.kind);
  }

  get pushable(): boolean {
    return !(getWord(this.field(C.BODY_STATE_TRAITS)) & BodyTrait.unpushable);
  }

  /** Whether it is a platform to others. */
  get solid(): boolean {
    return (getWord(this.field(C.BODY_STATE_TRAITS)) & BodyTrait.solid) !== 0;
  }

  get pose(): Pose {
    return getWord(this.field(C.BODY_STATE_TRAITS)) & BodyTrait.lying ? 'lying' : 'standing';
  }

  set pose(pose: Pose) {
    this.change(abi.vxs_creature_set_pose, choice(pose, 'pose', poses), this.kind, 'traits');
  }

  /** The body that a projectile misses. `null` when it has none, or that was removed. */
  get owner(): Body | null {
    return this.bodyNamedBy(C.BODY_STATE_OWNER);
  }

  set owner(owner: Body | null) {
    const id = owner === null ? 0 : BodyHandle.idIn(BodyHandle.nativeOf(this), owner, 'owner');
    check(abi.vxs_creature_set_owner(this.writable(), this.id, id), 'owner');
  }

  /** The body or platform that a projectile is stuck in. `null` in flight, and in a block. */
  get stuckIn(): Body | null {
    return this.bodyNamedBy(C.BODY_STATE_STUCK_IN);
  }
}

/** A solid box, or a grid of blocks. It goes round its `route`, or else moves by its `velocity`. */
export class Platform extends BodyHandle {
  readonly kind = 'platform';

  get size(): Vec3 {
    return Object.freeze({ x: this.width, y: this.height, z: getNumber(this.field(C.BODY_STATE_DEPTH)) });
  }

  /** The id of the block type that gives its surface and its look, or 0 for a plain one. */
  get block(): number {
    return getWord(this.field(C.BODY_STATE_BLOCK));
  }

  set block(id: number) {
    check(abi.vxs_platform_set_block(this.address(), this.id, blockId(id, 'block')), 'block');
  }

  /** Degrees a second, about its `position`. */
  get turnRate(): number {
    return getNumber(this.field(C.BODY_STATE_TURN_RATE));
  }

  set turnRate(turnRate: number) {
    check(abi.vxs_platform_set_turn_rate(this.address(), this.id, number(turnRate, 'turnRate')), 'platform');
  }

  /** Whether the terrain and other platforms stop it, with a `hit`. */
  get stopsAtBlocks(): boolean {
    return getFlag(this.field(C.BODY_STATE_STOPS_AT_BLOCKS));
  }

  set stopsAtBlocks(stops: boolean) {
    check(abi.vxs_platform_set_stops(this.address(), this.id, flag(stops, 'stopsAtBlocks')), 'platform');
  }

  /** A point of the world in its own coordinates, in which its cells count from its lowest corner. */
  toLocal(point: Vec3): Vec3 {
    return getVec(this.#ask('vxs_platform_to_local', putVec(input, point, 'point'), 'toLocal'));
  }

  toWorld(point: Vec3): Vec3 {
    return getVec(this.#ask('vxs_platform_to_world', putVec(input, point, 'point'), 'toWorld'));
  }

  #ask(name: C.FunctionName, argument: number, context: string): number {
    check(abi[name](this.address(), this.id, argument, output), context);
    return output;
  }

  /** A copy of its blocks, at `x + size.x·(z + size.z·y)`. `null` for a box. */
  get cells(): Uint16Array | null {
    if (!this.cellsVersion) return null;
    const { x, y, z } = this.size;
    const world = this.writable();
    return withBuffer(2 * x * y * z, 'cells', (address) => {
      check(abi.vxs_platform_get_cells(world, this.id, address, x * y * z), 'cells');
      return new Uint16Array(u8.buffer, address, x * y * z).slice();
    });
  }

  /** Replaces all of them. */
  set cells(cells: ArrayLike<number>) {
    const [world, { size }] = [this.writable(), this];
    withCells(cells, size, (address) =>
      check(abi.vxs_platform_set_cells(world, this.id, address, cells.length), 'cells'),
    );
  }

  /** The same for the same cells, so a mesh of them holds until it changes. 0 for a box. */
  get cellsVersion(): number {
    return getWord(this.field(C.BODY_STATE_CELLS_VERSION));
  }

  /** Of its own cells. Outside its size is air. */
  getBlock(cell: Vec3): number {
    return getWord(this.#ask('vxs_platform_get_cell', putCell(input, cell, 'cell'), 'getBlock'));
  }

  /** Within its size. */
  setBlock(cell: Vec3, id: number): void {
    const at = putCell(input, cell, 'cell');
    check(abi.vxs_platform_set_cell(this.address(), this.id, at, blockId(id, 'id')), 'setBlock');
  }

  /** As the world's, in its own cells. */
  toggleBlock(cell: Vec3): boolean {
    return getFlag(this.#ask('vxs_platform_toggle_cell', putCell(input, cell, 'cell'), 'toggleBlock'));
  }

  /** As the world's, in its own cells. False outside its size. */
  canPlace(cell: Vec3, id: number, filter: GroupFilter = {}): boolean {
    const { groups = ALL_GROUPS } = options(filter, 'canPlace', ['groups']);
    const [at, block] = [putCell(input, cell, 'cell'), blockId(id, 'id')];
    check(
      abi.vxs_platform_can_place(this.address(), this.id, at, block, bits(groups, 'groups'), output),
      'canPlace',
    );
    return getFlag(output);
  }

  /**
   * Puts its blocks into the terrain at the nearest cell and quarter turn, and removes it. False, with nothing
   * changed, if something is in the way.
   */
  attach(): boolean {
    return BodyHandle.nativeOf(this).removeBy(this, () => {
      check(abi.vxs_platform_attach(this.writable(), this.id, output), 'attach');
      return getFlag(output);
    });
  }

  /** Assigning one sets out for its first point, and `null` stops the platform. Assigning `velocity` ends it too. */
  get route(): Required<Route> | null {
    check(abi.vxs_platform_get_route(this.address(), this.id, input, output), 'route');
    const length = getWord(output + C.ROUTE_COUNT);
    if (!length) return null;
    return Object.freeze({
      points: Object.freeze(Array.from({ length }, (_, i) => getVec(input + VEC * i))),
      speed: getNumber(output + C.ROUTE_SPEED),
      wait: getNumber(output + C.ROUTE_WAIT),
    });
  }

  set route(route: Route | null) {
    check(abi.vxs_platform_set_route(this.writable(), this.id, putRoute(route)), 'route');
  }

  /** @internal The point of its route that it heads for, and the seconds that it still waits before. */
  get progress(): { next: number; delay: number } {
    check(abi.vxs_platform_get_route(this.address(), this.id, input, output), 'route');
    return { next: getWord(output + C.ROUTE_NEXT), delay: getNumber(output + C.ROUTE_DELAY) };
  }

  /** @internal Starts its route again, after so many seconds. */
  delayRoute(seconds: number): void {
    check(abi.vxs_platform_set_route(this.writable(), this.id, putRoute(this.route, seconds)), 'route');
  }
}

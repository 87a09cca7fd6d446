import { bits, flag, inRange, number, object, options, refuse } from './arguments.js';
import type { ArrayLender, Name as Column } from './arrays.js';
import * as C from './constants.generated.js';
import { BodyFlag, BodyTrait, limits } from './constants.generated.js';
import { abi, check, f64, input, output, requireNoLoan, withBuffer } from './memory.js';
import { massRange, putData } from './own-values.js';
import { getRules, putRules, type Rules } from './rules.js';
import { getBox, getCell, getFlag, getNumber, getSurface, getVec, getWord, putVec } from './structs.js';
import type { Box, MountOptions, MoveResult, Senses, Vec3 } from './types.js';

/** The kinds of body, by name. Each adds itself here, so that this file need not import what extends it. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Kinds {}

type Body = Kinds[keyof Kinds];

/** What holds a body up. */
export type Ground =
  | { readonly cell: Vec3; readonly platform?: undefined }
  /** A solid creature counts as a platform. `cell` is one of the platform's own, if it has any. */
  | { readonly platform: Kinds['platform'] | Kinds['creature']; readonly cell?: Vec3 };

/** What a handle needs of its world. */
export interface Home {
  /** Throws once the world is disposed, when `allocations.world` is 0. */
  readonly address: number;
  readonly allocations: { readonly world: number };
  /** Goes up whenever a body may have gone or come back. */
  readonly epoch: number;
  readonly rules: Rules;
  readonly arrays: ArrayLender;
  handleOf(id: number): Body | undefined;
  /** Makes a call that gives true if it has removed the body. */
  removeBy(body: Body, call: () => boolean): boolean;
}

/** Numbers that fit the input. */
const PACK_ROOM = 1024;
const seatRange = { min: -limits.maxSeatOffset, max: limits.maxSeatOffset };

/** Of the state that was read last. */
export const has = (offset: number, bit: number): boolean => (getWord(output + offset) & bit) !== 0;

/** Of the state that was read last. */
export function kindInState(): Body['kind'] {
  if (has(C.BODY_STATE_TRAITS, BodyTrait.platform)) return 'platform';
  return has(C.BODY_STATE_TRAITS, BodyTrait.player) ? 'player' : 'creature';
}

/** What players, creatures and platforms have in common. The package exports it as `Body`. */
export abstract class BodyHandle {
  readonly id: number;
  abstract readonly kind: 'player' | 'creature' | 'platform';
  readonly #native: Home;
  #generation: number;
  #seenInEpoch = -1;

  /** @internal */
  constructor(native: Home, id: number, generation: number) {
    this.id = id;
    this.#native = native;
    this.#generation = generation;
  }

  /** True once it is no longer in its world. Restoring a snapshot that holds it brings it back. */
  get removed(): boolean {
    const native = this.#native;
    if (this.#seenInEpoch === native.epoch) return false;
    if (abi.vxs_body_get(native.allocations.world, this.id, output)) return true;
    // A snapshot of another world may hold the same id for another kind.
    if (getWord(output + C.BODY_STATE_GENERATION) !== this.#generation || kindInState() !== this.kind)
      return true;
    this.#seenInEpoch = native.epoch;
    return false;
  }

  /** @internal */
  static nativeOf(body: BodyHandle): Home {
    return body.#native;
  }

  /** @internal */
  static generationOf(body: BodyHandle): number {
    return body.#generation;
  }

  /** @internal */
  static keyOf(body: BodyHandle): string {
    return `${body.id} ${body.#generation} ${body.kind}`;
  }

  /** @internal */
  static retarget(handle: BodyHandle, body: BodyHandle): void {
    Object.assign(handle, { id: body.id });
    handle.#generation = body.#generation;
  }

  /** @internal The id of an argument that must be a body of this world. */
  static idIn(native: Home, body: unknown, name: string): number {
    if (!(body instanceof BodyHandle) || body.#native !== native) refuse(name, 'a body of this world', body);
    if (body.removed) throw new Error(`Body ${body.id} was removed from its world`);
    return body.id;
  }

  /** @internal */
  address(): number {
    const { address } = this.#native;
    if (this.removed) throw new Error(`Body ${this.id} was removed from its world`);
    return address;
  }

  /** @internal The world's address, for a call that may move or grow memory. */
  writable(): number {
    requireNoLoan();
    return this.address();
  }

  /** @internal Reads the state, and gives the address of one of its fields. */
  protected field(offset: number): number {
    abi.vxs_body_get(this.address(), this.id, output);
    return output + offset;
  }

  /** @internal */
  pack(): number[] {
    const read = (address: number, room: number): number[] | undefined => {
      if (abi.vxs_body_pack(this.address(), this.id, address, room, output)) return undefined;
      const numbers = new Array<number>(getWord(output));
      for (let i = 0; i < numbers.length; i++) numbers[i] = f64[(address >> 3) + i];
      return numbers;
    };
    const small = read(input, PACK_ROOM);
    const count = getWord(output);
    return small ?? withBuffer(8 * count, 'body', (address) => read(address, count) as number[]);
  }

  /** @internal */
  unpack(numbers: readonly number[]): void {
    const write = (address: number): void => {
      f64.set(numbers, address >> 3);
      check(abi.vxs_body_unpack(this.writable(), this.id, address, numbers.length), `body ${this.id}`);
    };
    if (numbers.length <= PACK_ROOM) write(input);
    else withBuffer(8 * numbers.length, 'body', write);
  }

  /** @internal For a call that may write one of the arrays that `withArrays` guards, or any of them. */
  protected change(
    call: (world: number, id: number, value: number) => number,
    value: number,
    context: string,
    column?: Column,
  ): void {
    const world = this.address();
    this.#native.arrays.beforeChange(column);
    const status = call(world, this.id, value);
    this.#native.arrays.afterChange(column);
    check(status, context);
  }

  /** @internal The body whose id is a field of this one's state. */
  protected bodyNamedBy(offset: number): Body | null {
    return this.#native.handleOf(getWord(this.field(offset))) ?? null;
  }

  #flag(bit: number): boolean {
    return (getWord(this.field(C.BODY_STATE_FLAGS)) & bit) !== 0;
  }

  /**
   * The feet, as a frozen copy. Assigning puts them there, whatever is in the way, and a rider gets off.
   * A platform carries and shoves as if it had moved there.
   */
  get position(): Vec3 {
    return getVec(this.field(C.BODY_STATE_POSITION));
  }

  set position(position: Vec3) {
    this.change(abi.vxs_body_set_position, putVec(input, position, 'position'), 'body', 'flags');
  }

  /** As assigning `position`, but a platform moves nobody. Every view and client draws a jump, however short. */
  teleport(position: Vec3): void {
    this.change(abi.vxs_body_teleport, putVec(input, position, 'position'), 'teleport');
  }

  /** How often it was teleported, modulo 65,536. A view draws a jump when this changes. */
  get teleports(): number {
    return getWord(this.field(C.BODY_STATE_TELEPORTS));
  }

  /** A frozen copy, relative to the platform that it stands on. An assigned change lasts as an impulse's does. */
  get velocity(): Vec3 {
    return getVec(this.field(C.BODY_STATE_VELOCITY));
  }

  set velocity(velocity: Vec3) {
    this.change(abi.vxs_body_set_velocity, putVec(input, velocity, 'velocity'), 'body', 'flags');
  }

  /** Its velocity with that of whatever carries it. Something that is added with it keeps pace. */
  get worldVelocity(): Vec3 {
    check(abi.vxs_body_world_velocity(this.address(), this.id, output), 'worldVelocity');
    return getVec(output);
  }

  /** Changes the velocity by `impulse / mass`, in a way that fades instead of being steered away. */
  applyImpulse(impulse: Vec3): void {
    this.change(abi.vxs_body_apply_impulse, putVec(input, impulse, 'impulse'), 'applyImpulse', 'flags');
  }

  /** Degrees: 0 faces −z, 90 faces +x. */
  get yaw(): number {
    return getNumber(this.field(C.BODY_STATE_YAW));
  }

  set yaw(yaw: number) {
    this.change(abi.vxs_body_set_yaw, number(yaw, 'yaw'), 'body', 'flags');
  }

  get onGround(): boolean {
    return this.#flag(BodyFlag.onGround);
  }

  set onGround(onGround: boolean) {
    this.change(abi.vxs_body_set_on_ground, flag(onGround, 'onGround'), this.kind, 'flags');
  }

  /** What holds it up, also at a rim. `null` in the air. */
  get ground(): Ground | null {
    check(abi.vxs_body_ground(this.address(), this.id, output), 'ground');
    if (!getFlag(output + C.GROUND_FOUND)) return null;
    const cell = getCell(output + C.GROUND_CELL);
    const platform = this.#native.handleOf(getWord(output + C.GROUND_PLATFORM));
    if (!platform) return { cell };
    return (
      getWord((platform as BodyHandle).field(C.BODY_STATE_CELLS_VERSION)) ? { platform, cell } : { platform }
    ) as Ground;
  }

  /** The platform that carries it: the one that it stands or sits on, or the ship that it is aboard. */
  get aboard(): Body | null {
    const { vehicle } = this;
    if (vehicle) return vehicle.kind === 'platform' ? vehicle : vehicle.aboard;
    return this.bodyNamedBy(C.BODY_STATE_ABOARD) ?? this.ground?.platform ?? null;
  }

  /** In any liquid, lava too. */
  get inWater(): boolean {
    return this.#flag(BodyFlag.inWater);
  }

  get climbing(): boolean {
    return this.#flag(BodyFlag.climbing);
  }

  get flying(): boolean {
    return this.#flag(BodyFlag.flying);
  }

  get slowed(): boolean {
    return this.#flag(BodyFlag.slowed);
  }

  get width(): number {
    return getNumber(this.field(C.BODY_STATE_WIDTH));
  }

  get height(): number {
    return getNumber(this.field(C.BODY_STATE_HEIGHT));
  }

  /** False, with nothing changed, when there is no room. For a player it sets its own `playerWidth` and `playerHeight`. */
  resize(size: { width?: number; height?: number }): boolean {
    const { width, height } = options(size, 'resize', ['width', 'height']);
    // To C a 0 means "as it is", so the caller's own 0 goes as a size that C refuses.
    const side = (value: number | undefined, name: string): number =>
      value === undefined ? 0 : number(value, name) || -1;
    check(
      abi.vxs_body_resize(this.writable(), this.id, side(width, 'width'), side(height, 'height'), output),
      'resize',
    );
    return getFlag(output);
  }

  get box(): Box {
    return getBox(this.field(C.BODY_STATE_BOX));
  }

  /** It includes what a platform or a vehicle carried it. */
  get lastMove(): MoveResult {
    return {
      applied: getVec(this.field(C.BODY_STATE_LAST_MOVE)),
      blockedX: has(C.BODY_STATE_FLAGS, BodyFlag.blockedX),
      blockedY: has(C.BODY_STATE_FLAGS, BodyFlag.blockedY),
      blockedZ: has(C.BODY_STATE_FLAGS, BodyFlag.blockedZ),
    };
  }

  /** How fast it came down, in the tick in which it reached the ground; otherwise 0. */
  get landingSpeed(): number {
    return getNumber(this.field(C.BODY_STATE_LANDING_SPEED));
  }

  /** The velocity that others would push it with in a tick that started now. */
  get push(): Vec3 {
    check(abi.vxs_body_push(this.address(), this.id, output), 'push');
    return getVec(output);
  }

  get senses(): Senses {
    check(abi.vxs_body_senses(this.address(), this.id, output), 'senses');
    return {
      surface: getSurface(output + C.SENSES_SURFACE),
      liquidFactor: getNumber(output + C.SENSES_LIQUID_FACTOR),
      slowdown: getNumber(output + C.SENSES_SLOWDOWN),
      factor: getNumber(output + C.SENSES_FACTOR),
      inWater: getFlag(output + C.SENSES_IN_WATER),
      climbing: getFlag(output + C.SENSES_CLIMBING),
    };
  }

  /** Moves it out of blocks and platforms, upwards first. False when no place within 16 m is free. */
  unstick(): boolean {
    check(abi.vxs_body_unstick(this.address(), this.id, output), 'unstick');
    return getFlag(output);
  }

  /** The constants that it moves by: its own, and the world's for the rest. Frozen. */
  get rules(): Rules {
    const own = this.ownRules;
    return Object.keys(own).length ? Object.freeze({ ...this.#native.rules, ...own }) : this.#native.rules;
  }

  /** Only the constants that it has of its own. */
  get ownRules(): Partial<Rules> {
    check(abi.vxs_body_get_rules(this.address(), this.id, output), 'ownRules');
    return getRules(output);
  }

  /** Gives it the named constants of its own, and keeps those it had. */
  setRules(changes: Partial<Rules>): void {
    check(
      abi.vxs_body_set_rules(this.writable(), this.id, putRules(input, this.ownRules, changes)),
      'setRules',
    );
  }

  /** From now on it follows the world's constants again. */
  resetRules(): void {
    check(abi.vxs_body_set_rules(this.writable(), this.id, 0), 'resetRules');
  }

  get mass(): number {
    return getNumber(this.field(C.BODY_STATE_MASS));
  }

  set mass(mass: number) {
    check(abi.vxs_body_set_mass(this.address(), this.id, inRange(mass, 'mass', massRange)), 'mass');
  }

  /** 32 bits. */
  get groups(): number {
    return getWord(this.field(C.BODY_STATE_GROUPS));
  }

  set groups(groups: number) {
    check(abi.vxs_body_set_groups(this.address(), this.id, bits(groups, 'groups'), this.pushedBy), 'groups');
  }

  /** The groups that push it, and that it hits if it is a projectile. */
  get pushedBy(): number {
    return getWord(this.field(C.BODY_STATE_PUSHED_BY));
  }

  set pushedBy(groups: number) {
    check(
      abi.vxs_body_set_groups(this.address(), this.id, this.groups, bits(groups, 'pushedBy')),
      'pushedBy',
    );
  }

  /** Up to 16 numbers of the game's own, as a frozen copy. They roll back with the body. */
  get data(): readonly number[] {
    check(abi.vxs_body_get_data(this.address(), this.id, output + 8, output), 'data');
    const data = [];
    for (let i = 1; i <= getWord(output); i++) data.push(getNumber(output + 8 * i));
    return Object.freeze(data);
  }

  set data(data: ArrayLike<number>) {
    check(abi.vxs_body_set_data(this.writable(), this.id, putData(data), data.length), 'data');
  }

  /** Whether `world.events` lists what happens to it. */
  get reportsEvents(): boolean {
    return getFlag(this.field(C.BODY_STATE_REPORTS_EVENTS));
  }

  set reportsEvents(reports: boolean) {
    check(
      abi.vxs_body_set_reports_events(this.writable(), this.id, flag(reports, 'reportsEvents')),
      'reportsEvents',
    );
  }

  /** From now on it is at `seat`, and neither of the two pushes the other. */
  mount(vehicle: Body, settings: MountOptions = {}): void {
    const id = BodyHandle.idIn(this.#native, vehicle, 'vehicle');
    const { seat = { x: 0, y: vehicle.height, z: 0 }, steers = false } = options(settings, 'mount', [
      'seat',
      'steers',
    ]);
    object(seat, 'seat', '{x, y, z}');
    for (const axis of ['x', 'y', 'z'] as const) inRange(seat[axis], `seat.${axis}`, seatRange);
    check(
      abi.vxs_body_mount(this.writable(), this.id, id, putVec(input, seat, 'seat'), flag(steers, 'steers')),
      'mount',
    );
  }

  /** Gets off onto a free spot, beside the vehicle if there is one. It does nothing for a body that does not ride. */
  dismount(): void {
    check(abi.vxs_body_dismount(this.writable(), this.id), 'dismount');
  }

  get vehicle(): Body | null {
    return this.bodyNamedBy(C.BODY_STATE_VEHICLE);
  }

  /** `null` while it does not ride. */
  get seat(): Vec3 | null {
    return getWord(this.field(C.BODY_STATE_VEHICLE)) ? getVec(output + C.BODY_STATE_SEAT) : null;
  }

  /** Whether it rides a vehicle and drives it. */
  get steers(): boolean {
    return getFlag(this.field(C.BODY_STATE_STEERS));
  }
}

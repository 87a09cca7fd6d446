import { flag, number, options, refuse } from './arguments.js';
import { ownValueEntries } from './body-options.js';
import * as C from './constants.generated.js';
import { BodyFlag, BodyTrait, bodyValues, type Rules } from './constants.generated.js';
import {
  ENTRIES,
  type Entry,
  getEntries,
  MAX_ENTRIES,
  putEntries,
  ruleNames,
  vectorEntries,
} from './entries.js';
import type { Body, Ground } from './kinds.js';
import { abi, check, input, output, requireNoLoan } from './memory.js';
import type { NativeWorld } from './native-world.js';
import {
  getBox,
  getCell,
  getFlag,
  getNumber,
  getSurface,
  getVec,
  getWord,
  putVec,
  putWord,
} from './structs.js';
import type { Box, MountOptions, MoveResult, Senses, Vec3 } from './types.js';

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
  readonly #native: NativeWorld;
  #generation: number;
  #seenInEpoch: number;

  /** @internal */
  constructor(native: NativeWorld, id: number, generation: number) {
    this.id = id;
    this.#native = native;
    this.#generation = generation;
    this.#seenInEpoch = native.epoch;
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
  static nativeOf(body: BodyHandle): NativeWorld {
    return body.#native;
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
  static idIn(native: NativeWorld, body: unknown, name: string): number {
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

  /** @internal A value by key. */
  protected value(key: number): number {
    abi.vxs_body_get_value(this.address(), this.id, key, input);
    return getNumber(input);
  }

  /** @internal */
  protected vector(key: number): Vec3 {
    return Object.freeze({ x: this.value(key), y: this.value(key + 1), z: this.value(key + 2) });
  }

  /** @internal Its own constants, and the values that are not at their defaults. */
  entries(): Entry[] {
    check(abi.vxs_body_list_values(this.address(), this.id, input + ENTRIES, MAX_ENTRIES, output), 'body');
    return getEntries(getWord(output));
  }

  /** @internal */
  replaceEntries(entries: readonly Entry[]): void {
    if (entries.length > MAX_ENTRIES) refuse('values', `at most ${MAX_ENTRIES}`, entries);
    check(
      abi.vxs_body_replace_values(this.writable(), this.id, putEntries(entries), entries.length),
      `body ${this.id}`,
    );
  }

  /** @internal */
  protected setEntries(entries: readonly Entry[], context = 'body'): void {
    check(abi.vxs_body_set_values(this.writable(), this.id, putEntries(entries), entries.length), context);
  }

  /** @internal For a call that writes one of the arrays that `withArrays` guards. */
  protected setBits(
    call: (world: number, id: number, value: number) => number,
    column: 'flags' | 'traits',
    value: number,
  ): void {
    const world = this.address();
    this.#native.arrays.beforeChange(column);
    const status = call(world, this.id, value);
    this.#native.arrays.afterChange(column);
    check(status, this.kind);
  }

  /** @internal The body whose id is a value of this one. */
  protected bodyNamedBy(key: number): Body | null {
    return this.#native.handleOf(this.value(key)) ?? null;
  }

  #flag(bit: number): boolean {
    return (getWord(this.field(C.BODY_STATE_FLAGS)) & bit) !== 0;
  }

  /** The feet, as a frozen copy. Assigning puts them there, whatever is in the way. */
  get position(): Vec3 {
    return getVec(this.field(C.BODY_STATE_POSITION));
  }

  set position(position: Vec3) {
    check(abi.vxs_body_set_position(this.address(), this.id, putVec(input, position, 'position')), 'body');
  }

  /** As assigning `position`, and every view and client draws a jump, however short. */
  teleport(position: Vec3): void {
    check(abi.vxs_body_teleport(this.writable(), this.id, putVec(input, position, 'position')), 'teleport');
  }

  /** How often it was teleported, modulo 65,536. A view draws a jump when this changes. */
  get teleports(): number {
    return this.value(bodyValues.teleports.key);
  }

  /** A frozen copy. On plain ground steering undoes a sideways change at once: for a knockback, use `applyImpulse`. */
  get velocity(): Vec3 {
    return getVec(this.field(C.BODY_STATE_VELOCITY));
  }

  set velocity(velocity: Vec3) {
    check(abi.vxs_body_set_velocity(this.address(), this.id, putVec(input, velocity, 'velocity')), 'body');
  }

  /** Changes the velocity by `impulse / mass`, in a way that fades instead of being steered away. */
  applyImpulse(impulse: Vec3): void {
    check(
      abi.vxs_body_apply_impulse(this.writable(), this.id, putVec(input, impulse, 'impulse')),
      'applyImpulse',
    );
  }

  /** Degrees: 0 faces −z, 90 faces +x. */
  get yaw(): number {
    return getNumber(this.field(C.BODY_STATE_YAW));
  }

  set yaw(yaw: number) {
    check(abi.vxs_body_set_yaw(this.address(), this.id, number(yaw, 'yaw')), 'body');
  }

  get onGround(): boolean {
    return this.#flag(BodyFlag.onGround);
  }

  set onGround(onGround: boolean) {
    this.setBits(abi.vxs_body_set_on_ground, 'flags', flag(onGround, 'onGround'));
  }

  /** What holds it up, also at a rim. `null` in the air. */
  get ground(): Ground | null {
    const world = this.address();
    putWord(output + C.GROUND_SIZE, C.SIZEOF_GROUND);
    check(abi.vxs_body_ground(world, this.id, output), 'ground');
    if (!getFlag(output + C.GROUND_FOUND)) return null;
    const platform = getWord(output + C.GROUND_PLATFORM);
    return platform
      ? ({ platform: this.#native.handleOf(platform) } as Ground)
      : { cell: getCell(output + C.GROUND_CELL) };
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
    const own = this.entries().map(([key, value]) => [ruleNames[key - C.VXS_OWN_RULES], value]);
    return Object.freeze(Object.fromEntries(own.filter(([name]) => name)));
  }

  /** Gives it the named constants of its own, and keeps those it had. */
  setRules(changes: Partial<Rules>): void {
    this.setEntries(ownValueEntries.rules(changes), 'setRules');
  }

  /** From now on it follows the world's constants again. */
  resetRules(): void {
    check(abi.vxs_body_reset_rules(this.writable(), this.id), 'resetRules');
  }

  get mass(): number {
    return this.value(bodyValues.mass.key);
  }

  set mass(mass: number) {
    this.setEntries(ownValueEntries.mass(mass));
  }

  /** 32 bits. */
  get groups(): number {
    return this.value(bodyValues.groups.key);
  }

  set groups(groups: number) {
    this.setEntries(ownValueEntries.groups(groups));
  }

  /** The groups that push it, and that it hits if it is a projectile. */
  get pushedBy(): number {
    return this.value(bodyValues.pushedBy.key);
  }

  set pushedBy(groups: number) {
    this.setEntries(ownValueEntries.pushedBy(groups));
  }

  /** Up to 16 numbers of the game's own, as a frozen copy. They roll back with the body. */
  get data(): readonly number[] {
    const length = this.value(bodyValues.dataCount.key);
    return Object.freeze(Array.from({ length }, (_, i) => this.value(bodyValues.data.key + i)));
  }

  set data(data: ArrayLike<number>) {
    this.setEntries(ownValueEntries.data(data));
  }

  /** Whether `world.events` lists what happens to it. */
  get reportsEvents(): boolean {
    return this.value(bodyValues.reportsEvents.key) === 1;
  }

  set reportsEvents(reports: boolean) {
    this.setEntries(ownValueEntries.reportsEvents(reports));
  }

  /** From now on it is at `seat`, and neither of the two pushes the other. */
  mount(vehicle: Body, settings: MountOptions = {}): void {
    const id = BodyHandle.idIn(this.#native, vehicle, 'vehicle');
    const { seat = { x: 0, y: vehicle.height, z: 0 }, steers = false } = options(settings, 'mount', [
      'seat',
      'steers',
    ]);
    vectorEntries(bodyValues.seat, seat, 'seat');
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
    return this.bodyNamedBy(bodyValues.vehicle.key);
  }

  /** `null` while it does not ride. */
  get seat(): Vec3 | null {
    return this.value(bodyValues.vehicle.key) ? this.vector(bodyValues.seat.key) : null;
  }

  /** Whether it rides a vehicle and drives it. */
  get steers(): boolean {
    return this.value(bodyValues.steers.key) === 1;
  }
}

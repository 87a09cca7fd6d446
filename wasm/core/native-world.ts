import { ArrayLender } from './arrays.js';
import { BodyHandle, type Home, kindInState } from './body.js';
import { BODY_STATE_GENERATION } from './constants.generated.js';
import { HandleCache } from './handle-cache.js';
import { type Body, Creature, Platform, Player } from './kinds.js';
import { abi, check, output } from './memory.js';
import { getRules, type Rules } from './rules.js';
import { getWord } from './structs.js';

interface Allocations {
  world: number;
  /** Where snapshots pass through. It stays, so that a rollback allocates nothing. */
  staging: number;
}

type Retired = Map<string, Pick<WeakRef<Body>, 'deref'>>;

type Departed = Map<number, readonly [kind: Body['kind'], generation: number]>;

const kinds = { player: Player, creature: Creature, platform: Platform };

/** Cloudflare Workers have no weak references before the compatibility date 2025-05-05. */
const Registry = globalThis.FinalizationRegistry as FinalizationRegistryConstructor | undefined;
const MOST_RETIRED_WITHOUT_REGISTRY = 10_000;

const forgottenWorlds = Registry && new Registry<Allocations>(release);
const forgottenBodies =
  Registry &&
  new Registry<[Retired, string]>(([retired, key]) => {
    if (!retired.get(key)?.deref()) retired.delete(key);
  });

function release(allocations: Allocations): void {
  abi.vxs_world_dispose(allocations.world);
  abi.vxs_free(allocations.staging);
  allocations.world = allocations.staging = 0;
}

/** What a world and its bodies share. When none of them is reachable any more, the world is freed. */
export class NativeWorld implements Home {
  readonly allocations: Allocations;
  readonly arrays = new ArrayLender();
  epoch = 0;
  rules!: Rules;
  /** The world sets it. */
  removeBy!: Home['removeBy'];
  readonly #handles = new Map<number, Body>();
  readonly #present = new HandleCache();
  readonly #retired: Retired = new Map();
  /** By id, those that were removed before the last step and since. Its events, and the next one's, may name them. */
  #departed: [Departed, Departed] = [new Map(), new Map()];

  constructor(world: number) {
    this.allocations = { world, staging: 0 };
    forgottenWorlds?.register(this, this.allocations, this);
    this.readRules();
  }

  get address(): number {
    if (!this.allocations.world) throw new Error('This world was disposed');
    return this.allocations.world;
  }

  readRules(): void {
    check(abi.vxs_get_rules(this.address, output), 'rules');
    this.rules = getRules(output) as Rules;
  }

  /** A field of `vxs_world_info`. */
  info(offset: number): number {
    check(abi.vxs_get_info(this.address, output), 'world');
    return getWord(output + offset);
  }

  /** A body has one handle, also after it was removed and a restore brought it back. */
  handleOf(id: number): Body | undefined {
    return this.#present.get(id) ?? this.#findHandle(id);
  }

  #findHandle(id: number): Body | undefined {
    const known = this.#handles.get(id);
    if (known && !known.removed) return this.#present.add(known, this.#handles.size);
    if (known) this.retire(known);
    if (abi.vxs_body_get(this.address, id, output)) return undefined;

    const body = this.#handleFor(id, kindInState(), getWord(output + BODY_STATE_GENERATION));
    this.#handles.set(id, body);
    return body;
  }

  #handleFor(id: number, kind: Body['kind'], generation: number): Body {
    const fresh = new kinds[kind](this, id, generation);
    return (this.#retired.size && this.#retired.get(BodyHandle.keyOf(fresh))?.deref()) || fresh;
  }

  /** Also of a body that is gone. If it went before this world was loaded, its kind is not known. */
  handleInEvent(id: number): Body {
    const present = this.handleOf(id);
    // A test for truth would read the handle, which is seldom in the processor's cache.
    if (present !== undefined) return present;
    const [kind, generation] = this.#departed[1].get(id) ?? this.#departed[0].get(id) ?? ['creature', -1];
    const body = this.#handleFor(id, kind, generation);
    this.retire(body);
    return body;
  }

  noteRemoval(body: Body): void {
    this.epoch++;
    this.#departed[1].set(body.id, [body.kind, BodyHandle.generationOf(body)]);
    this.retire(body);
  }

  /** After any body may have gone or come back. */
  doubtHandles(): void {
    this.epoch++;
    this.#present.clear();
  }

  noteStep(): void {
    if (this.#departed[0].size + this.#departed[1].size) this.#departed = [this.#departed[1], new Map()];
  }

  /** After a call that put the address of a list of ids in the output, and then their count. */
  handlesInOutput(): Body[] {
    const first = getWord(output);
    const handles = [];
    for (let i = 0, count = getWord(output + 4); i < count; i++)
      handles.push(this.handleOf(getWord(first + 4 * i)) as Body);
    return handles;
  }

  bodiesToPack(): Body[] {
    check(abi.vxs_bodies_to_pack(this.address, output, output + 4), 'bodies');
    return this.handlesInOutput();
  }

  riders(): Body[] {
    check(abi.vxs_riders(this.address, output, output + 4), 'riders');
    return this.handlesInOutput();
  }

  setTick(tick: number): void {
    check(abi.vxs_set_tick(this.address, tick), 'tick');
  }

  /** Keeps the handle of a removed body for as long as the user does. */
  retire(body: Body): void {
    const key = BodyHandle.keyOf(body);
    if (!this.#retired.has(key)) forgottenBodies?.register(body, [this.#retired, key]);
    this.#retired.set(key, Registry ? new WeakRef(body) : { deref: () => body });
    if (!Registry && this.#retired.size > MOST_RETIRED_WITHOUT_REGISTRY)
      this.#retired.delete(this.#retired.keys().next().value as string);
    if (this.#handles.get(body.id) === body) this.#handles.delete(body.id);
    this.#present.delete(body.id);
  }

  rebind(handle: Body, body: Body): void {
    this.#retired.delete(BodyHandle.keyOf(handle));
    this.#present.delete(handle.id);
    this.#present.delete(body.id);
    BodyHandle.retarget(handle, body);
    this.#handles.set(body.id, handle);
  }

  dispose(): void {
    forgottenWorlds?.unregister(this);
    release(this.allocations);
    this.arrays.revoke();
    this.#handles.clear();
    this.doubtHandles();
  }
}

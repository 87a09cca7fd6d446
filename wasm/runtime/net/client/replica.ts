// The client's copy of the bodies.
import { journeyTags } from '../../../core/constants.generated.js';
import { bodiesToPack, unpack } from '../../../core/internals.js';
import { BodyFlag, BodyTrait, limits } from '../../../core/index.js';
import type { Body, BodyArrays, Locomotion, PlayerMode, World, WorldEvent } from '../../../core/index.js';
import { entriesOf, Field, findState, isOnGround, placeState, positionOf } from '../protocol/bodies.js';
import type { BodyState, Frame } from '../protocol/bodies.js';
import { valueOf, withValue, type Entries } from '../protocol/entries.js';
import type { EventRecord } from '../protocol/events.js';

const modes = ['mayFly', 'noClip'] as const;
const locomotions = ['swimmer', 'hoverer', 'flyer', 'projectile', 'cart'] as const;
const changeableTraits = BodyTrait.mayFly | BodyTrait.noClip | BodyTrait.lying;

const boxSide = (metres: number): number => Math.min(metres, limits.maxBodySize);
const modeOf = (traits: number): PlayerMode => modes.find((name) => traits & BodyTrait[name]) ?? 'walk';
const locomotionOf = (traits: number): Locomotion =>
  locomotions.find((name) => traits & BodyTrait[name]) ?? 'walker';

/** A player's size follows from its rules and its stance. */
const hasSizeOf = ({ traits, width, height }: BodyArrays, i: number, state: BodyState): boolean =>
  (traits[i] & BodyTrait.player) !== 0 ||
  (width[i] === state[Field.width] && height[i] === state[Field.height]);

function canBecome(bodies: BodyArrays, i: number, state: BodyState): boolean {
  if ((bodies.traits[i] ^ state[Field.traits]) & ~changeableTraits) return false;
  return !(bodies.traits[i] & BodyTrait.platform) || hasSizeOf(bodies, i, state);
}

/** A creature that follows a body out of view makes for where its plan had that body, and does not give up. */
function entriesIn(frame: Frame, state: BodyState): Entries {
  const entries = entriesOf(state);
  const target = valueOf(entries, journeyTags.target);
  return target && !findState(frame, target) ? withValue(entries, journeyTags.target, undefined) : entries;
}

export class Replica {
  readonly #world: World;
  #frame: Frame = [];
  /** By id, those that the last rollback removed. */
  readonly #gone = new Map<number, Body>();

  readonly #cells: ReadonlyMap<number, Uint16Array>;
  /** The `cellsVersion` of each of those, once a platform has had them. */
  readonly #versions = new WeakMap<Uint16Array, number>();

  constructor(world: World, cells: ReadonlyMap<number, Uint16Array>) {
    this.#cells = cells;
    this.#world = world;
  }

  tagOf(id: number): number | undefined {
    return findState(this.#frame, id)?.[Field.tag];
  }

  /** Makes the bodies those of the frame, under the server's ids, whatever was done to them since the last. Gives those that are new. */
  rollBack(frame: Frame): Body[] {
    const [world, before] = [this.#world, this.#frame];
    this.#frame = frame;
    this.#gone.clear();
    const strangers = world.readArrays((bodies) =>
      bodies.id.filter((id, i) => {
        const state = findState(frame, id);
        return !state || !canBecome(bodies, i, state);
      }),
    );
    this.#replace([...strangers]);
    const cramped = this.#place();
    if (cramped.length) {
      this.#replace(cramped);
      this.#place();
    }
    // Last, since setting a velocity clears the momentum.
    for (const body of bodiesToPack(world))
      if (findState(frame, body.id)?.length === Field.entries) unpack(body, []);
    for (const state of frame)
      if (state.length > Field.entries) unpack(world.body(state[Field.id]) as Body, entriesIn(frame, state));
    this.#restoreCells();
    return frame
      .filter((state) => !findState(before, state[Field.id]))
      .map((state) => world.body(state[Field.id]) as Body);
  }

  /** With handles in place of ids. */
  eventOf(record: EventRecord): WorldEvent {
    const other = record.other === undefined ? {} : { other: this.#handleOf(record.other) };
    return Object.freeze({ ...record, body: this.#handleOf(record.body), ...other }) as WorldEvent;
  }

  #handleOf(id: number): Body {
    const world = this.#world;
    const known = world.body(id) ?? this.#gone.get(id);
    if (known) return known;
    // Only the world makes handles, so a body that it lacks comes and goes.
    const absent = world.addCreature({ id, position: { x: 0, y: 0, z: 0 }, width: 1, height: 1 });
    world.remove(absent);
    this.#gone.set(id, absent);
    return absent;
  }

  /** A platform's cells travel beside the states, and may be a little ahead of them or behind. */
  #restoreCells(): void {
    for (const [id, cells] of this.#cells) {
      const ship = this.#world.body(id);
      if (ship?.kind !== 'platform' || !ship.cellsVersion || ship.cellsVersion === this.#versions.get(cells))
        continue;
      if (cells.length !== ship.width * ship.height * ship.size.z) continue;
      ship.cells = cells;
      this.#versions.set(cells, ship.cellsVersion);
    }
  }

  /** Removes these, and adds all that the world then lacks. */
  #replace(ids: readonly number[]): void {
    const world = this.#world;
    for (const id of ids) {
      const body = world.body(id) as Body;
      world.remove(body);
      this.#gone.set(id, body);
    }
    if (world.bodyCount < this.#frame.length)
      for (const state of this.#frame) if (!world.body(state[Field.id])) this.#add(state);
  }

  /** Gives the ids of creatures that have no room to take on their size. */
  #place(): number[] {
    const world = this.#world;
    const unlike: BodyState[] = [];
    world.withArrays(({ ...bodies }) => {
      for (let i = 0; i < bodies.count; i++) {
        const state = findState(this.#frame, bodies.id[i]) as BodyState;
        placeState(bodies, i, state);
        const onGround = Boolean(bodies.flags[i] & BodyFlag.onGround);
        if (
          isOnGround(state) !== onGround ||
          state[Field.traits] !== bodies.traits[i] ||
          !hasSizeOf(bodies, i, state)
        )
          unlike.push(state);
      }
    });
    const cramped: number[] = [];
    for (const state of unlike) {
      const [body, traits] = [world.body(state[Field.id]), state[Field.traits]];
      if (body?.kind === 'player') body.mode = modeOf(traits);
      else if (body?.kind === 'creature') {
        body.pose = traits & BodyTrait.lying ? 'lying' : 'standing';
        const [width, height] = [state[Field.width], state[Field.height]];
        if ((body.width !== width || body.height !== height) && !body.resize({ width, height }))
          cramped.push(body.id);
      } else continue;
      body.onGround = isOnGround(state);
    }
    return cramped;
  }

  #add(state: BodyState): Body {
    const world = this.#world;
    const [traits, width, height] = [state[Field.traits], state[Field.width], state[Field.height]];
    const common = { id: state[Field.id], position: positionOf(state) };
    if (traits & BodyTrait.player) return world.addPlayer(common);
    // Its depth is among the entries, and so is the whole size of one with cells.
    if (traits & BodyTrait.platform)
      return world.addPlatform({ ...common, size: { x: boxSide(width), y: boxSide(height), z: 1 } });
    const pushable = !(traits & BodyTrait.unpushable);
    return world.addCreature({
      ...common,
      width,
      height,
      locomotion: locomotionOf(traits),
      pushable,
      solid: (traits & BodyTrait.solid) !== 0,
    });
  }
}

// Puts bodies for a moment where and as they once were. What is done to them meanwhile is kept.
import { packedTags } from '../../../core/constants.generated.js';
import { BodyTrait, limits, type Body, type Player, type RuleName, type World } from '../../../core/index.js';
import { pack, unpack } from '../../../core/internals.js';
import { entriesOf, Field, type BodyState } from '../protocol/bodies.js';
import { valueOf, withValue } from '../protocol/entries.js';

export interface Pose {
  readonly place: readonly number[];
  /** Gives the size and the stance. */
  readonly shape: BodyState;
}

/** Something of a body that can be set, and set back. */
interface Aspect<Value> {
  get(): Value;
  set(value: Value): void;
}

type Swap = <Value>(aspect: Aspect<Value>, value: Value) => void;

const stanceOf = (player: Player): Aspect<number | undefined> => ({
  get: () => valueOf(pack(player), packedTags.stance),
  set: (stance) => unpack(player, withValue(pack(player), packedTags.stance, stance)),
});

const ownRuleOf = (player: Player, name: RuleName): Aspect<number | undefined> => ({
  get: () => player.ownRules[name],
  set(value) {
    const own = Object.entries({ ...player.ownRules, [name]: value });
    player.resetRules();
    player.setRules(Object.fromEntries(own.filter(([, one]) => one !== undefined)));
  },
});

const sideOf = (world: World, body: Body, side: 'width' | 'height'): Aspect<number> => ({
  get: () => body[side],
  set(metres) {
    const grow = (): boolean => body.resize({ [side]: metres });
    // It must take its size even where there is no room, so then it grows far above all blocks.
    if (!grow()) withPlaces(world, new Map([[body.id, [0, limits.maxCell, 0]]]), grow);
  },
});

const propertyOf = <Owner, Name extends keyof Owner>(owner: Owner, name: Name): Aspect<Owner[Name]> => ({
  get: () => owner[name],
  set: (value) => void (owner[name] = value),
});

function reshape(world: World, body: Body, shape: BodyState, swap: Swap): void {
  const [width, height] = [shape[Field.width], shape[Field.height]];
  if (body.kind === 'player') {
    swap(stanceOf(body), valueOf(entriesOf(shape), packedTags.stance));
    if (body.width !== width) swap(ownRuleOf(body, 'playerWidth'), width);
    for (const name of ['playerHeight', 'sneakHeight', 'crawlHeight'] as const)
      if (body.height !== height) swap(ownRuleOf(body, name), height);
    return;
  }
  swap(sideOf(world, body, 'width'), width);
  swap(sideOf(world, body, 'height'), height);
  if (body.kind !== 'creature' || body.locomotion === 'projectile') return;
  const isLying = (shape[Field.traits] & BodyTrait.lying) !== 0;
  swap(propertyOf(body, 'pose'), isLying ? 'lying' : 'standing');
  if (isLying) swap(propertyOf(body, 'yaw'), shape[Field.yaw]);
}

function withPlaces<Result>(
  world: World,
  places: ReadonlyMap<number, readonly number[]>,
  work: () => Result,
): Result {
  const homes = new Map<number, Float64Array>();
  world.withArrays(({ id, position }) =>
    id.forEach((one, i) => {
      const place = places.get(one);
      if (!place) return;
      homes.set(one, position.slice(3 * i, 3 * i + 3));
      position.set(place, 3 * i);
    }),
  );
  try {
    return work();
  } finally {
    world.withArrays(({ id, position }) =>
      id.forEach((one, i) => {
        const home = homes.get(one);
        if (home && places.get(one)?.every((value, axis) => value === position[3 * i + axis]))
          position.set(home, 3 * i);
      }),
    );
  }
}

/** Runs `work` with the bodies of these ids in these poses. */
export function withPoses<Result>(
  world: World,
  poses: ReadonlyMap<number, Pose>,
  work: () => Result,
): Result {
  const undoing: (() => unknown)[] = [];
  try {
    for (const [id, { shape }] of poses) {
      const body = world.body(id);
      if (!body) continue;
      reshape(world, body, shape, ({ get, set }, value) => {
        const own = get();
        if (own === value) return;
        set(value);
        undoing.push(() => !body.removed && get() === value && set(own));
      });
    }
    return withPlaces(world, new Map([...poses].map(([id, { place }]) => [id, place])), work);
  } finally {
    for (const undo of undoing.reverse()) undo();
  }
}

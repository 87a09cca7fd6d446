// A keyframe as JSON, for a replay whose recording does not begin at tick 0.
import { columnKey, columnOfKey, outermostColumn } from '../../../core/columns.js';
import { limits, World } from '../../../core/index.js';
import { creature } from '../format/body-shape.js';
import { CellMap } from '../format/cell-map.js';
import { SceneError } from '../format/error.js';
import { sceneLimits } from '../format/limits.js';
import { packBytes, unpackBytes } from '../format/packing.js';
import { count, scriptProgress } from '../format/scene-shape.js';
import * as is from '../format/shapes.js';
import { bodyId, cell } from '../format/value-shapes.js';
import type { Edit } from '../land/land.js';
import type { Parts } from '../simulation/parts.js';
import { breedOf, type Breed } from '../simulation/population.js';
import type { Keyframe } from './keyframes.js';
import { emptyStacks } from './undo.js';

const column = is.integer(-outermostColumn, outermostColumn);
const block = is.required(is.blockName);
const mostBodyBytes = 300 * limits.maxBodies;

const pair = is.tuple<readonly [number, number]>;
const many = <T>(item: is.Shape<T>, most: number = limits.maxBodies): is.Shape<readonly T[]> & is.Needed =>
  is.required(is.list(item, most));
const runs = many(pair({ first: bodyId, last: bodyId }));

export const startShape = is.object({
  /** The packed save of a world without blocks. Unlike a snapshot, a save also holds the constants. */
  bodies: is.required(is.text(sceneLimits.text)),
  columns: many(pair({ x: column, z: column }), sceneLimits.columns),
  edits: many(is.object({ at: is.required(cell), was: block, now: block })),
  creatures: many(is.object({ entry: is.required(creature), ids: runs })),
  waypoints: many(pair({ id: bodyId, point: count })),
  script: is.required(scriptProgress),
});

export type Start = is.TypeOf<typeof startShape>;

function using<T>(world: World, use: (world: World) => T): T {
  try {
    return use(world);
  } finally {
    world.dispose();
  }
}

export function writeStart({ world, blocks: { names } }: Parts, frame: Keyframe): Start {
  const save = using(new World({ minY: world.minY, height: world.height, rules: frame.rules }), (empty) => {
    // The cells of a ship need their ids to exist.
    for (let id = 1; id < names.length; id++) empty.defineBlock();
    empty.restore(frame.bodies);
    return empty.save();
  });
  const runsByBreed = new Map<Breed, [number, number][]>();
  frame.population.breeds.forEach((breed, id) => {
    const last = runsByBreed.get(breed)?.at(-1);
    if (last?.[1] === id - 1) last[1] = id;
    else if (!runsByBreed.get(breed)?.push([id, id])) runsByBreed.set(breed, [[id, id]]);
  });
  const edits = [...frame.land.edits.entries()];
  return {
    bodies: packBytes(save),
    columns: frame.land.streamed.map(columnOfKey),
    edits: edits.map(([at, { was, now }]) => ({ at, was: names[was], now: names[now] })),
    creatures: [...runsByBreed].map(([{ entry }, ids]) => ({ entry, ids })),
    waypoints: [...frame.population.waypoints],
    script: frame.script,
  };
}

export function readStart({ blocks, population }: Parts, start: Start): Keyframe {
  const save = unpackBytes(start.bodies, mostBodyBytes);
  if (!save) throw new SceneError('is damaged', ['start', 'bodies']);
  const { bodyCount, ...saved } = using(World.load(save), (world) => {
    if (world.body(1)?.kind !== 'player')
      throw new SceneError('the first is not the player', ['start', 'bodies']);
    return { tick: world.tick, rules: world.rules, bodyCount: world.bodyCount, bodies: world.snapshot() };
  });
  const edits = new CellMap<Edit>();
  for (const { at, was, now } of start.edits) edits.set(at, { was: blocks.id(was), now: blocks.id(now) });
  const breeds = new Map<number, Breed>();
  let named = 0;
  for (const { entry, ids } of start.creatures) {
    const breed = (entry.maxCount !== undefined && population.crowd) || breedOf(entry);
    for (const [first, last] of ids) {
      named += Math.max(last - first + 1, 0);
      if (named > bodyCount) throw new SceneError('there are more than bodies', ['start', 'creatures']);
      for (let id = first; id <= last; id++) breeds.set(id, breed);
    }
  }
  return {
    ...saved,
    land: { streamed: start.columns.map(([x, z]) => columnKey(x, z)), edits },
    population: { breeds, waypoints: new Map(start.waypoints) },
    script: start.script,
    stacks: emptyStacks,
  };
}

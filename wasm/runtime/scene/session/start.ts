// A keyframe as JSON, for a replay whose recording does not begin at tick 0.
import { columnKey, columnOfKey } from '../../../core/columns.js';
import { World, type Rules } from '../../../core/index.js';
import { bodyId } from '../format/actions.js';
import { SceneError } from '../format/error.js';
import { sceneLimits } from '../format/limits.js';
import { packBytes, unpackBytes } from '../format/packing.js';
import { cell, creature, scriptProgress } from '../format/scene-shape.js';
import * as is from '../format/shapes.js';
import type { GroundPoint, Point, SceneCreature, ScriptProgress } from '../format/types.js';
import { editsOf } from '../land/land.js';
import { breedOf, type Breed } from '../simulation/population.js';
import type { SceneSimulation } from '../simulation/simulation.js';
import type { Keyframe } from './keyframes.js';
import { emptyStacks } from './undo.js';

type Pair = readonly [number, number];

export interface Start {
  /** The packed save of a world without blocks. Unlike a snapshot, a save also holds the rules. */
  readonly bodies: string;
  readonly columns: readonly GroundPoint[];
  readonly edits: readonly { at: Point; was: string; now: string }[];
  /** `ids` are runs, from the first to the last. */
  readonly creatures: readonly { entry: SceneCreature; ids: readonly Pair[] }[];
  readonly waypoints: readonly Pair[];
  readonly script: ScriptProgress;
}

const count = is.integer(0, 1_000_000);
const column = is.integer(-1_875_000, 1_875_000);
const mostBodies = 1_000_000;
const mostBodyBytes = 300 * mostBodies;

export const startShape = is.object<Start>(
  {
    bodies: is.text(sceneLimits.text),
    columns: is.list(is.tuple({ x: column, z: column }), sceneLimits.columns),
    edits: is.list(
      is.object({ at: cell, was: is.blockName, now: is.blockName }, ['at', 'was', 'now']),
      1_000_000,
    ),
    creatures: is.list(
      is.object({ entry: creature, ids: is.list(is.tuple({ first: bodyId, last: bodyId }), mostBodies) }, [
        'entry',
        'ids',
      ]),
      mostBodies,
    ),
    waypoints: is.list(is.tuple({ id: bodyId, point: count }), mostBodies),
    script: scriptProgress,
  },
  ['bodies', 'columns', 'edits', 'creatures', 'waypoints', 'script'],
);

function using<T>(world: World, use: (world: World) => T): T {
  try {
    return use(world);
  } finally {
    world.dispose();
  }
}

export function writeStart({ world, blocks }: SceneSimulation, frame: Keyframe): Start {
  const save = using(new World({ minY: world.minY, height: world.height, rules: frame.rules }), (empty) => {
    // The cells of a ship need their ids to exist.
    for (let id = 1; id < blocks.names.length; id++) empty.defineBlock();
    empty.restore(frame.bodies);
    return empty.save();
  });
  const runsByBreed = new Map<Breed, [number, number][]>();
  frame.population.breeds.forEach((breed, id) => {
    const runs = runsByBreed.get(breed) ?? [];
    runsByBreed.set(breed, runs);
    if (runs.at(-1)?.[1] === id - 1) runs[runs.length - 1][1] = id;
    else runs.push([id, id]);
  });
  return {
    bodies: packBytes(save),
    columns: frame.land.streamed.map(columnOfKey),
    edits: editsOf(frame.land).map(({ at, was, now }) => ({
      at,
      was: blocks.names[was],
      now: blocks.names[now],
    })),
    creatures: [...runsByBreed].map(([{ entry }, ids]) => ({ entry, ids })),
    waypoints: [...frame.population.waypoints],
    script: frame.script,
  };
}

function readBodies(start: Start): { tick: number; bodies: Uint8Array; rules: Rules; bodyCount: number } {
  const save = unpackBytes(start.bodies, mostBodyBytes);
  if (!save) throw new SceneError('is damaged', ['start', 'bodies']);
  return using(World.load(save), (world) => {
    if (world.body(1)?.kind !== 'player')
      throw new SceneError('the first is not the player', ['start', 'bodies']);
    const { tick, rules, bodyCount } = world;
    return { tick, rules, bodyCount, bodies: world.snapshot() };
  });
}

export function readStart({ blocks, land, population }: SceneSimulation, start: Start): Keyframe {
  const { bodyCount, ...simulation } = readBodies(start);
  const edits = start.edits.map(({ at, was, now }) => ({ at, was: blocks.id(was), now: blocks.id(now) }));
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
    ...simulation,
    land: land.stateWith(
      start.columns.map(([x, z]) => columnKey(x, z)),
      edits,
    ),
    population: { breeds, waypoints: new Map(start.waypoints) },
    script: start.script,
    stacks: emptyStacks,
  };
}

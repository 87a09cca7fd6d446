// The actions of one tick are carried out in one go, so a small replay could keep its reader busy for minutes.
import { columnAt } from '../../../core/columns.js';
import { cellsNamedBy, type Action, type RecordedAction } from '../format/actions.js';
import type { Point, Scene } from '../format/types.js';
import type { Start } from './start.js';

type Replay = { readonly scene: Scene; readonly start?: Start; readonly actions: readonly RecordedAction[] };

/** Rough microseconds on a laptop. They are fixed, so that every machine accepts the same replays. */
const costs = {
  action: 50,
  /** A player who is put deep inside blocks is searched a way out, but once only while no block changes. */
  unstick: 5000,
  terrainColumn: 2000,
  crowdMember: 4,
  /** To launch, dock or add a ship of the largest size. */
  ship: 200_000,
  /** For each body in the world. */
  scan: 0.04,
  crowdScan: 0.2,
  resizeScan: 1,
};
/** Far more than a person does in one pause. */
const mostInOneTick = 20_000_000;

function placesOf(action: Action): readonly Point[] {
  if (action.type === 'spawn') return [action.creature.at];
  return action.type === 'teleport' ? [action.to] : cellsNamedBy(action);
}

function creaturesAtStart({ scene, start }: Replay): { crowd: number; others: number } {
  const counts = { crowd: 0, others: 0 };
  const runs = start?.creatures.flatMap(({ entry, ids }) =>
    ids.map(([a, b]) => ({ ...entry, count: b - a + 1 })),
  );
  for (const { count = 1, maxCount } of runs ?? scene.creatures ?? [])
    counts[maxCount === undefined ? 'others' : 'crowd'] += Math.max(count, 0);
  return counts;
}

/** The last tick whose actions would take more than about 20 seconds, judged without carrying them out. */
export function lastOverloadedTick(replay: Replay): number | undefined {
  let { crowd, others } = creaturesAtStart(replay);

  const hasPlatforms =
    !!replay.scene.platforms ||
    replay.actions.some(({ action }) => action.type === 'addPlatform' || action.type === 'launch');
  /** The actions of this tick that have searched since the blocks last changed. */
  const searched = new Set<string>();

  function searchFor(action: Action): number {
    const key = JSON.stringify(action);
    const isRepeated = !hasPlatforms && searched.has(key);
    searched.add(key);
    return isRepeated ? costs.action : costs.unstick;
  }

  /** A change of size frees whoever is buried, so only a move can bring that search about again. */
  let mayBeBuried = true;

  function freeing(action: Action): number {
    if (mayBeBuried) searched.delete(JSON.stringify(action));
    mayBeBuried = false;
    return searchFor(action);
  }

  function costOf(action: Action): number {
    if (action.type === 'teleport' || action.type === 'setMode') {
      mayBeBuried = true;
      return searchFor(action);
    }
    if (action.type === 'setBodyRules' || action.type === 'resetBodyRules') return freeing(action);
    if (action.type === 'dismount') return costs.unstick;
    if (action.type === 'launch' || action.type === 'dock') return costs.ship;
    if (action.type === 'addPlatform' && action.platform.layers) return costs.ship;
    if (['setBlock', 'setBlocks', 'use'].includes(action.type)) searched.clear();
    // A `remove` is not subtracted, since it may name a body that is not there.
    if (action.type === 'spawn') others++;
    const bodies = crowd + others;
    if (action.type === 'setRules') {
      const { playerWidth, playerHeight } = action.rules;
      return (playerWidth ?? playerHeight) ? freeing(action) + costs.resizeScan * bodies : costs.action;
    }
    if (action.type === 'shoot' || action.type === 'mount') return costs.action + costs.resizeScan * bodies;
    if (action.type === 'setCrowd') {
      const change = Math.abs(action.count - crowd);
      crowd = action.count;
      return costs.action + costs.crowdMember * change + costs.crowdScan * bodies;
    }
    return Math.max(placesOf(action).length, 1) * (costs.action + costs.scan * bodies);
  }

  let overloaded: number | undefined;
  let now = { tick: -1, cost: 0, columns: new Set<number>() };
  for (const { tick, action, aside } of replay.actions) {
    if (aside) continue;
    if (tick !== now.tick) {
      now = { tick, cost: 0, columns: new Set() };
      searched.clear();
    }
    now.cost += costOf(action);
    if (replay.scene.terrain) for (const [x, , z] of placesOf(action)) now.columns.add(columnAt(x, z));
    if (now.cost + costs.terrainColumn * now.columns.size > mostInOneTick) overloaded = tick;
  }
  return overloaded;
}

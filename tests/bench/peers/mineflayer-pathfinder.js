import AStar from 'mineflayer-pathfinder/lib/astar.js';
import goals from 'mineflayer-pathfinder/lib/goals.js';
import Move from 'mineflayer-pathfinder/lib/move.js';
import Movements from 'mineflayer-pathfinder/lib/movements.js';
import prismarineBlock from 'prismarine-block';
import prismarineRegistry from 'prismarine-registry';

const VERSION = '1.20.1';

/** Gives a function that finds a path, and says whether it is complete. It neither digs nor builds. */
export function mineflayerPathfinder(ground) {
  const registry = prismarineRegistry(VERSION);
  const Block = prismarineBlock(registry);
  const { stone, air } = registry.blocksByName;
  // The objects that a bot gets from its world, without the search for their chunk.
  const blockAt = (position) => {
    const { defaultState } = ground.isSolid(position.x, position.y, position.z) ? stone : air;
    return Object.assign(Block.fromStateId(defaultState, 0), { position });
  };
  const movements = new Movements({ registry, game: { minY: 0 }, blockAt });
  Object.assign(movements, { canDig: false, allow1by1towers: false, allowEntityDetection: false });
  return (from, to) => {
    const start = new Move(Math.floor(from.x), from.y, Math.floor(from.z), 0, 0);
    const goal = new goals.GoalBlock(to.x, to.y, to.z);
    return new AStar(start, movements, goal, Infinity, Infinity).compute().status === 'success';
  };
}

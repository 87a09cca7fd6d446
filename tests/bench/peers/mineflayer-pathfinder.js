import minecraftData from 'minecraft-data';
import AStar from 'mineflayer-pathfinder/lib/astar.js';
import goals from 'mineflayer-pathfinder/lib/goals.js';
import Move from 'mineflayer-pathfinder/lib/move.js';
import Movements from 'mineflayer-pathfinder/lib/movements.js';
import prismarineRegistry from 'prismarine-registry';

const VERSION = '1.20.1';

/** Gives a function that finds a path, and says whether it is complete. It neither digs nor builds. */
export function mineflayerPathfinder(ground) {
  const { stone, air } = minecraftData(VERSION).blocksByName;
  // Far cheaper than prismarine-world, which looks up each block's state.
  const blockAt = (position) =>
    ground.isSolid(position.x, position.y, position.z)
      ? { type: stone.id, shapes: [[0, 0, 0, 1, 1, 1]], boundingBox: 'block', position }
      : { type: air.id, shapes: [], boundingBox: 'empty', position };
  const movements = new Movements({ registry: prismarineRegistry(VERSION), game: { minY: 0 }, blockAt });
  Object.assign(movements, { canDig: false, allow1by1towers: false, allowEntityDetection: false });
  return (from, to) => {
    const start = new Move(Math.floor(from.x), from.y, Math.floor(from.z), 0, 0);
    const goal = new goals.GoalBlock(to.x, to.y, to.z);
    return new AStar(start, movements, goal, Infinity, Infinity).compute().status === 'success';
  };
}

import type { Predictor } from '../../wasm/runtime/net/index.js';
import type { Action, Point } from '../../wasm/runtime/scene/index.js';
import { allBlocks, type WithBlocks } from '../../wasm/runtime/scene/land/block-types.js';
import { toVec } from '../../wasm/runtime/scene/format/geometry.js';
import { Placing } from '../../wasm/runtime/scene/land/placing.js';
import { optionsOf } from '../../wasm/runtime/scene/simulation/population.js';
import { arrowFrom } from '../../wasm/runtime/scene/simulation/projectiles.js';

/** Gives a function that shows at once the blocks or the arrow that an action will bring, worked out as the server will. */
export function editPredictor(client: Predictor, scene: WithBlocks): (action: Action) => void {
  const placing = new Placing(allBlocks(scene), (at: Point) => {
    const id = client.world?.getBlock(toVec(at));
    return id === undefined ? undefined : client.world?.blocks[id].name;
  });
  return (action) => {
    if (action.type === 'shoot')
      client.predict((world) => {
        const owner = world.body(action.id);
        if (owner) world.addCreature({ ...optionsOf(arrowFrom(owner, action)), owner });
      });
    if (!client.world || (action.type !== 'setBlock' && action.type !== 'use') || action.on) return;
    for (const { at, block } of placing.cellsFor(action, client.world)) {
      const id = client.world?.blockId(block);
      if (id !== undefined) client.predictBlock(toVec(at), id);
    }
  };
}

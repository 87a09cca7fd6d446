import type { World } from '../../../core/index.js';
import { toVec } from '../format/geometry.js';
import type { Point, Scene, SceneBlock } from '../format/types.js';
import { allBlocks, startingBlocks } from './block-types.js';
import { Placing } from './placing.js';

/** Defines a scene's block types in its world, and maps their names to ids and back. */
export class BlockTable {
  readonly names = ['air'];
  /** The later blocks that the world has by now, in the order in which they were first used. */
  readonly later: string[] = [];
  readonly placing: Placing;
  private readonly ids = new Map([['air', 0]]);
  private readonly world: World;
  /** Whether the world is told what toggles to what, and so knows a door's wings. */
  private readonly hasDoors: boolean;

  constructor(world: World, scene: Scene) {
    this.world = world;
    this.hasDoors = scene.paths !== false;
    this.placing = new Placing(allBlocks(scene), this.nameAt);
    const blocks = startingBlocks(scene);
    for (const [name, block] of blocks) this.define(name, block);
    for (const block of blocks.values()) this.defineOtherState(block);
  }

  /** Defines a later block when it is first asked for, so that a world without it keeps its hash. */
  readonly id = (name: string): number => {
    const id = this.ids.get(name);
    if (id !== undefined) return id;
    this.later.push(name);
    const block = this.placing.blocks.get(name) as SceneBlock;
    const defined = this.define(name, block);
    this.defineOtherState(block);
    return defined;
  };

  /** `undefined` in a missing chunk. */
  readonly nameAt = (at: Point): string | undefined => {
    const id = this.world.getBlock(toVec(at));
    return id === undefined ? undefined : (this.names[id] ?? this.world.blocks[id].name);
  };

  private defineOtherState({ togglesTo }: SceneBlock): void {
    if (this.hasDoors && togglesTo) this.id(togglesTo);
  }

  private define(name: string, block: SceneBlock): number {
    const { look, togglesTo, half, flow, ...physics } = block;
    const id = this.world.defineBlock({
      name,
      ...physics,
      togglesTo: this.hasDoors ? togglesTo : undefined,
      flow: flow && ('x' in flow ? flow : toVec(flow)),
    });
    this.names[id] = name;
    this.ids.set(name, id);
    return id;
  }
}

import type { Body, World } from '../../../core/index.js';
import type { Point, Scene } from '../format/types.js';
import type { BlockTable } from '../land/block-table.js';
import type { Land } from '../land/land.js';
import type { Population } from './population.js';

/** What a running scene is made of. Its actions, its script and its saving work on these. */
export interface Parts {
  readonly scene: Scene;
  readonly world: World;
  readonly blocks: BlockTable;
  readonly land: Land;
  readonly population: Population;
  /** By id, the names of the scene's own platforms. */
  readonly platformNames: ReadonlyMap<number, string>;
  readonly spawn: Point;
  /** Where a fall into the void ends, if it does. */
  readonly respawn: Point | undefined;
  /** Loads the place, and puts a body there at rest. */
  teleport(body: Body, to: Point): void;
}

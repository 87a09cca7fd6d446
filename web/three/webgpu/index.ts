/** All of `voxstep/three`, with node materials for a `WebGPURenderer`. It stands apart so that others need not load those. */
import { Sky as GlslSky } from '../sky.js';
import { WorldView as GlslWorldView } from '../world-view.js';
import { NodeShading } from './shading.js';
import { NodeSky } from './sky.js';

export * from '../index.js';

export class WorldView extends GlslWorldView {
  /** @internal */
  static override Shading = NodeShading;
}

export class Sky extends GlslSky {
  /** @internal */
  static override Shading = NodeSky;
}

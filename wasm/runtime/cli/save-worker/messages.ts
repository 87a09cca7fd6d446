import type { Point, Scene } from '../../scene/index.js';
import type { Breed } from '../../scene/simulation/population.js';
import type { Moment } from '../../scene/simulation/moment.js';

export interface SaveSetup {
  /** As the server started with it. */
  readonly scene: Scene;
  readonly file: string;
}

export type SaveOrder =
  /** A cell has changed. Without a block, it is again as the scene has it. */
  | { readonly at: Point; readonly block: string | undefined }
  /** Save now, and answer with a `SaveResult`. `newBreeds` are those of the bodies added since the last save. */
  | { readonly moment: Moment; readonly newBreeds: ReadonlyMap<number, Breed> };

export interface SaveResult {
  /** The copy that was made of a file that the server had not written. */
  readonly backup: string | undefined;
  readonly failure?: string;
}

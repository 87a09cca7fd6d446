import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { SceneHost } from '../../host/scene-host.js';
import type { Point } from '../../scene/index.js';
import type { Edit } from '../../scene/land/land.js';
import type { Breed } from '../../scene/simulation/population.js';
import { momentOf } from '../../scene/simulation/moment.js';
import { warn } from '../command.js';
import type { SaveOrder, SaveResult, SaveSetup } from '../save-worker/messages.js';

/**
 * Keeps a host's world in a file. A thread holds a copy of the edits and does all the slow work, so a save costs
 * the ticks only a copy of where the bodies are.
 */
export class Saver {
  readonly #host: SceneHost;
  readonly #script: URL;
  readonly #file: string;
  #thread: Worker | undefined;
  /** By body id, as the thread has them. */
  #sentBreeds = new Map<number, Breed>();
  #last: Promise<void> = Promise.resolve();
  /** The save that has been asked for, and has not begun. */
  #waiting: Promise<void> | undefined;

  /** `script` is the built `save-worker`. */
  constructor(host: SceneHost, file: string, script: URL) {
    this.#host = host;
    this.#file = file;
    this.#script = script;
    host.simulation.land.onEdit = (at, edit) => this.#forward(at, edit);
  }

  /** Saves the world as it is once the save that is under way is done. The players hear how it went. */
  save(): Promise<void> {
    const next = (): Promise<void> => {
      this.#waiting = undefined;
      return this.#host
        .whileSaving(() => this.#write())
        .catch((cause: Error) => {
          throw new Error(`cannot save to ${this.#file}: ${cause.message}`, { cause });
        });
    };
    return (this.#waiting ??= this.#last = this.#last.then(next, next));
  }

  async close(): Promise<void> {
    await this.#thread?.terminate();
  }

  async #write(): Promise<void> {
    const thread = this.#thread ?? this.#startThread();
    this.#post({ moment: momentOf(this.#host.simulation), newBreeds: this.#newBreeds() });
    const [{ backup, failure }] = (await once(thread, 'message')) as [SaveResult];
    if (backup) warn(`${this.#file} was not as this server saves it, so that version is kept as ${backup}`);
    if (failure !== undefined) throw new Error(failure);
  }

  #startThread(): Worker {
    const { scene, land } = this.#host.simulation;
    const workerData: SaveSetup = { scene, file: this.#file };
    const thread = (this.#thread = new Worker(this.#script, { workerData }));
    // Such as running out of memory. The next save starts a new thread.
    thread.on('error', () => (this.#thread = undefined));
    this.#sentBreeds = new Map();
    for (const [at, edit] of land.edits.entries()) this.#forward(at, edit);
    return thread;
  }

  #forward(at: Point, { was, now }: Edit): void {
    this.#post({ at, block: now === was ? undefined : this.#host.simulation.blocks.names[now] });
  }

  #newBreeds(): Map<number, Breed> {
    const { breeds } = this.#host.simulation.population;
    const sent = this.#sentBreeds;
    const added = new Map<number, Breed>();
    breeds.forEach((breed, id) => sent.get(id) !== breed && added.set(id, breed));
    added.forEach((breed, id) => sent.set(id, breed));
    if (sent.size > breeds.size) sent.forEach((_, id) => breeds.has(id) || sent.delete(id));
    return added;
  }

  #post(order: SaveOrder): void {
    this.#thread?.postMessage(order);
  }
}

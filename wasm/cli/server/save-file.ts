import { open, realpath, rename } from 'node:fs/promises';
import { checkScene, formatScene, type Scene } from '../../scene/index.js';

/** A scene file that is whole at every moment: the old one or the new one. */
export class SaveFile {
  readonly #name: string;
  #last: Promise<void> = Promise.resolve();

  constructor(name: string) {
    this.#name = name;
  }

  /** Takes the scene when the writes before it are done. */
  write(scene: () => Scene): Promise<void> {
    const next = (): Promise<void> =>
      this.#replace(scene).catch((cause: Error) => {
        throw new Error(`cannot save to ${this.#name}: ${cause.message}`, { cause });
      });
    return (this.#last = this.#last.then(next, next));
  }

  async #replace(scene: () => Scene): Promise<void> {
    // A file that would not open must not replace one that does.
    const text = formatScene(checkScene(scene()));
    const target = await realpath(this.#name).catch(() => this.#name);
    const draft = `${target}.saving`;
    const file = await open(draft, 'w');
    try {
      await file.writeFile(text);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, target);
  }
}

import { createHash } from 'node:crypto';
import { mkdir, open, readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';

const digestOf = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** For `catch`: gives nothing for an error with one of these codes, and throws any other. */
const ignoring =
  (...codes: string[]) =>
  (error: NodeJS.ErrnoException): undefined => {
    if (!codes.includes(error.code ?? '')) throw error;
    return undefined;
  };

/** Leaves the whole file on the disk, or none. Fails if the name is taken. */
async function create(name: string, content: string | Uint8Array, mode?: number): Promise<string> {
  const file = await open(name, 'wx', mode);
  try {
    // Some file systems have no modes.
    if (mode !== undefined) await file.chmod(mode).catch(() => undefined);
    await file.writeFile(content);
    await file.sync();
  } catch (error) {
    await rm(name);
    throw error;
  } finally {
    await file.close();
  }
  return name;
}

/** Takes the first free name of `world.backup-1.json`, `world.backup-2.json` and so on. */
async function createBackup(file: string, content: Uint8Array, mode?: number): Promise<string> {
  const { dir, name, ext } = path.parse(file);
  for (let number = 1; ; number++) {
    const beside = path.join(dir, `${name}.backup-${number}${ext}`);
    if (await create(beside, content, mode).catch(ignoring('EEXIST'))) return beside;
  }
}

/** Until then, a power cut can undo a rename. Windows and some file systems cannot do it. */
async function flushFolder(name: string): Promise<void> {
  const folder = await open(name, 'r');
  await folder
    .sync()
    .catch(ignoring('EPERM', 'EINVAL', 'ENOTSUP'))
    .finally(() => folder.close());
}

/** A file that is whole at every moment, and that keeps a copy of whatever someone else has put there. */
export class SaveFile {
  readonly #name: string;
  readonly #onBackup: (name: string) => void;
  /** Of the content that may be replaced: what was last written, or copied. */
  #digest: string | undefined;

  constructor(name: string, onBackup: (name: string) => void) {
    this.#name = name;
    this.#onBackup = onBackup;
  }

  /** Wait for one write before the next. */
  async write(text: string): Promise<void> {
    const digest = digestOf(text);
    const target = (await realpath(this.#name).catch(ignoring('ENOENT'))) ?? this.#name;
    const [folder, draft] = [path.dirname(target), `${target}.saving`];
    const read = (): Promise<Buffer | undefined> => readFile(target).catch(ignoring('ENOENT'));
    // A crash may have left one.
    if (!this.#digest) await rm(draft, { force: true });
    if ((await read())?.equals(Buffer.from(text))) return void (this.#digest = digest);

    const mode = (await stat(target).catch(ignoring('ENOENT')))?.mode;
    await mkdir(folder, { recursive: true });
    await create(draft, text, mode);
    try {
      // As late as can be, since an editor may have written in the meantime.
      const found = await read();
      if (found?.length && digestOf(found) !== this.#digest) {
        this.#onBackup(await createBackup(target, found, mode));
        this.#digest = digestOf(found);
      }
      await rename(draft, target);
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
    this.#digest = digest;
    await flushFolder(folder);
  }
}

// One server owns a save file. The system holds the claim for the process, so it ends with it, however that ends.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { constants, existsSync, mkdtempSync, openSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** Of macOS and the BSDs. Node has no name for it. */
const O_EXLOCK = 0x20;

/** Node has no file locks on Linux and Windows, but only one process can listen under a name. */
async function holdName(file: string): Promise<void> {
  // Containers may share their network, and have different folders at one path.
  const { dev, ino } = statSync(path.dirname(file), { bigint: true });
  const name = `voxstep-${createHash('sha256').update(`${dev} ${ino} ${file}`).digest('hex')}`;
  const address = process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : `\0${name}`;
  const holder = createServer((socket) => socket.destroy());
  await once(holder.listen(address).unref(), 'listening');
}

/** Throws if another server has claimed the file, under this or another name. */
export async function claim(name: string): Promise<void> {
  try {
    const file = existsSync(name)
      ? realpathSync.native(name)
      : path.join(realpathSync.native(path.dirname(name)), path.basename(name));
    if (['linux', 'android', 'win32'].includes(process.platform)) await holdName(file);
    else openSync(`${file}.lock`, constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK);
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const isHeld = code === 'EADDRINUSE' || code === 'EAGAIN';
    const why = isHeld ? 'another server is saving there. Stop it, or choose another file' : message;
    throw new Error(`cannot save to ${name}: ${why}`, { cause });
  }
}

/** Makes an empty file under a name that nothing else has: in the working folder, or else in a temporary one. */
export function claimNewFile(): string {
  for (let number = 1; ; number++) {
    const name = `unsaved-world-${number}.json`;
    try {
      writeFileSync(name, '', { flag: 'wx' });
      return name;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') continue;
      // No thread can start while the working folder is one that was removed.
      process.chdir(mkdtempSync(path.join(tmpdir(), 'voxstep-')));
      return path.resolve(name);
    }
  }
}

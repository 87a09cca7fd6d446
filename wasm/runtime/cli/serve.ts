import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { init, type PlayerMode } from '../../core/index.js';
import { playerModes } from '../host/guest-rules.js';
import { SceneHost } from '../host/scene-host.js';
import { isReplay, parseScene, type Scene } from '../scene/index.js';
import { UsageError, warn, wholeNumber, type Command } from './command.js';
import { claim, claimNewFile } from './server/claim.js';
import { readPage } from './server/files.js';
import { listen, type ListenOptions } from './server/listen.js';
import { Meter } from './server/meter.js';
import { Saver } from './server/saver.js';
import { readImports, readSource } from './source.js';

const defaults = { host: '127.0.0.1', port: 4280, maxPlayers: 64, maxPerAddress: 16, saveSeconds: 30 };
/** The game goes on for so long after the last save, so that the players hear which edits are in it. */
const farewellMilliseconds = 1000;
const day = 86_400;

const help = `Usage: voxstep serve [scene.json | voxel file | built-in name] [options]

Runs a scene, by default the playground, and serves the sandbox page, which joins it.

  --port N             default ${defaults.port}; 0 takes any free one
  --host ADDRESS       default ${defaults.host}, this computer only; 0.0.0.0 lets in whoever can reach it
  --origin URL         also accept pages from there, such as https://play.example; may be repeated
  --save FILE          keep the world in this scene file. If it exists, it is what runs
  --save-every N       seconds between saves; default ${defaults.saveSeconds}
  --allow MODE         let players choose mayFly or noClip, although the scene's player cannot
  --max-players N      default ${defaults.maxPlayers}
  --max-per-address N  default ${defaults.maxPerAddress}
  --stats N            print tick time, traffic and memory as JSON every N seconds`;

interface Settings extends ListenOptions {
  readonly scene: string | undefined;
  readonly save: string | undefined;
  readonly saveSeconds: number;
  readonly allowedMode: PlayerMode | undefined;
  readonly statsSeconds: number | undefined;
}

function originOf(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new UsageError(`--origin takes an address such as https://play.example, not "${text}"`);
}

function modeOf(text: string | undefined): PlayerMode | undefined {
  const mode = playerModes.find((name) => name.toLowerCase() === text?.trim().toLowerCase());
  if (mode || text === undefined) return mode;
  throw new UsageError(`--allow takes mayFly or noClip, not "${text}"`);
}

function readSettings(args: string[]): Settings {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      port: text,
      host: text,
      origin: { ...text, multiple: true },
      save: text,
      'save-every': text,
      allow: text,
      'max-players': text,
      'max-per-address': text,
      stats: text,
    },
  });
  const count = (
    name: Exclude<keyof typeof values, 'origin'>,
    least: number,
    most: number,
  ): number | undefined => wholeNumber(`--${name}`, values[name], least, most);
  if (positionals.length > 1) throw new UsageError('serve takes one scene');
  // To Node an empty host means every address.
  if (values.host?.trim() === '') throw new UsageError('--host needs an address');
  if (values.save === '') throw new UsageError('--save needs a file name');
  if (values['save-every'] && !values.save) throw new UsageError('--save-every needs --save');
  return {
    scene: positionals[0],
    host: values.host ?? defaults.host,
    port: count('port', 0, 65_535) ?? defaults.port,
    origins: (values.origin ?? []).map(originOf),
    save: values.save && path.resolve(values.save),
    saveSeconds: count('save-every', 1, day) ?? defaults.saveSeconds,
    allowedMode: modeOf(values.allow),
    maxPlayers: count('max-players', 1, 10_000) ?? defaults.maxPlayers,
    maxPerAddress: count('max-per-address', 1, 10_000) ?? defaults.maxPerAddress,
    statsSeconds: count('stats', 1, day),
  };
}

/** Only as a scene: a file of another kind would be lost to the first save. */
function readSave(name: string): Scene {
  try {
    return parseScene(readFileSync(name));
  } catch (cause) {
    throw new Error(`${name} is no saved world, and was left as it is: ${(cause as Error).message}`, {
      cause,
    });
  }
}

async function chooseScene({ scene = 'playground', save }: Settings): Promise<Scene> {
  if (save && existsSync(save)) {
    const saved = await readImports(readSave(save), save);
    console.log(`Going on with the world in ${save}`);
    return saved;
  }
  const source = await readSource(scene);
  return isReplay(source) ? source.scene : source;
}

/** Resolves at a signal, or when nobody reads the output any more, as after `| head`. */
function askedToStop(): Promise<unknown> {
  // Losing a message is no reason to lose the world.
  process.stderr.on('error', () => undefined);
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
    process.stdout.on('error', resolve);
  });
}

/** Rests between one round's end and the next one's start, so that slow work cannot pile up. */
async function repeat(seconds: number, signal: AbortSignal, work: () => unknown): Promise<void> {
  while (await setTimeout(1000 * seconds, true, { signal }).catch(() => false)) await work();
}

const saverOf = (host: SceneHost, file: string): Saver =>
  new Saver(host, file, new URL('save-worker.js', import.meta.url));

/** For a server without `--save`. */
async function keepEdits(host: SceneHost): Promise<void> {
  if (!host.isEdited) return;
  const file = claimNewFile();
  const saver = saverOf(host, file);
  await saver.save().finally(() => saver.close());
  console.log(`What was built is kept in ${path.resolve(file)}. To go on with it, add: --save ${file}`);
}

async function runServer(args: string[]): Promise<void> {
  const settings = readSettings(args);
  const { save, saveSeconds, statsSeconds, allowedMode } = settings;
  // Before it is read, since its owner may be about to save for the last time.
  if (save) await claim(save);
  const page = fileURLToPath(new URL('sandbox/', import.meta.url));
  const [scene, files] = await Promise.all([chooseScene(settings), readPage(page), init()]);
  const host = new SceneHost(scene, { saves: save !== undefined, allowedMode });
  const listener = await listen(host, files, settings);
  const saver = save ? saverOf(host, save) : undefined;
  const serving = new AbortController();
  const stop = askedToStop();
  const saveOrWarn = async (): Promise<void> => {
    if (!serving.signal.aborted) await saver?.save().catch(({ message }) => warn(message));
  };
  let lastSave: Promise<void> | undefined;
  const saveAtLast = (): Promise<void> => {
    serving.abort();
    host.refuseActions();
    return (lastSave ??= saver ? saver.save() : keepEdits(host));
  };
  try {
    // At once, so that a file that cannot be written is found before anyone builds.
    await saver?.save();
    host.onEditsLeftBehind = saveOrWarn;
    const meter = statsSeconds ? new Meter(host, listener.sockets) : undefined;
    if (saver) void repeat(saveSeconds, serving.signal, saveOrWarn);
    if (statsSeconds)
      void repeat(statsSeconds, serving.signal, () => console.log(JSON.stringify(meter?.report())));
    console.log(`Serving at ${listener.url} (Ctrl+C stops it)`);
    const farewell = Promise.allSettled([stop.then(saveAtLast)]).then(() =>
      setTimeout(host.authority.links.length ? farewellMilliseconds : 0),
    );
    await listener.tickUntil(farewell, meter).finally(saveAtLast);
  } catch (error) {
    listener.sockets.close('The server has failed.');
    throw error;
  } finally {
    await Promise.all([listener.close(), saver?.close()]);
  }
}

export const serve: Command = {
  summary: 'Run a scene for several players, and serve the page that joins it',
  help,
  run: runServer,
  handlesClosedOutput: true,
};

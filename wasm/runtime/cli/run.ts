import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { init } from '../../core/index.js';
import { printable } from '../scene/format/error.js';
import { hasStrayed, isReplay, openSession, type Replay, type Session } from '../scene/index.js';
import { UsageError, wholeNumber, type Command } from './command.js';
import { csvHeader, csvRow, reportBody, table, type BodyReport } from './report.js';
import { readSource } from './source.js';

const ticksWithoutScript = 200;

const help = `Usage: voxstep run <scene.json | replay.json | voxel file | built-in name | -> [options]

Runs a scene without a browser and prints the final state and its hash. A script runs once
through, a replay up to its moment, and any other scene for ${ticksWithoutScript} ticks. A replay that does
not arrive at its recorded hash is an error.

  --ticks N          run up to tick N instead
  --json             print the final state as JSON, with every digit
  --trace csv|json   print the state at every tick; the hash goes to standard error for CSV
  --every N          trace every Nth tick, and the last
  --body ID|all      whom to print; may be repeated. Default: all, and in a trace the player`;

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

function checkHash({ world }: Session, replay: Replay | undefined): void {
  if (!replay || !hasStrayed(world, replay)) return;
  throw new Error(
    `the replay was recorded with hash ${printable(replay.hash)} at tick ${replay.tick}, but gives ${world.hash()}; was it edited?`,
  );
}

/** Steps the session, and yields at its first tick and after each step whether that was the last. */
function* play(session: Session, lastTick: number | undefined): Generator<boolean> {
  const { world } = session;
  if (lastTick !== undefined && lastTick < world.tick)
    throw new UsageError(`this replay begins at tick ${world.tick}`);
  const isOver = (): boolean => (lastTick === undefined ? !session.scriptRunning : world.tick >= lastTick);
  for (; !isOver(); session.step()) yield false;
  yield true;
}

function bodyPicker(session: Session, wanted: readonly string[]): () => BodyReport[] {
  const { world } = session;
  if (wanted.includes('all')) return () => world.bodies.map((body) => reportBody(session, body));
  const ids = wanted.map((id) => wholeNumber('--body', id, 1, 2 ** 32 - 2) ?? 0);
  return () => ids.flatMap((id) => world.body(id) ?? []).map((body) => reportBody(session, body));
}

async function runScene(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ticks: text,
      trace: text,
      every: text,
      body: { ...text, multiple: true },
      json: { type: 'boolean' },
    },
  });
  if (positionals.length !== 1)
    throw new UsageError('run takes one scene file, replay file or built-in name');
  const trace = values.trace?.toLowerCase();
  if (trace !== undefined && trace !== 'csv' && trace !== 'json') {
    throw new UsageError(`--trace takes csv or json, not "${values.trace}"`);
  }
  if (trace === 'csv' && values.json) throw new UsageError('--json and --trace csv exclude each other');
  if (values.every && !trace) throw new UsageError('--every needs --trace');
  const ticks = wholeNumber('--ticks', values.ticks, 0, 100_000_000);
  const every = wholeNumber('--every', values.every, 1, 100_000_000) ?? 1;

  const [source] = await Promise.all([readSource(positionals[0]), init()]);
  const replay = isReplay(source) ? source : undefined;
  const session = openSession(replay || ticks !== undefined ? source : { ...source, loop: false }, {
    history: 0,
  });
  const { world } = session;
  const lastTick = ticks ?? replay?.tick ?? (session.scriptRunning ? undefined : ticksWithoutScript);
  const bodies = bodyPicker(session, values.body ?? [trace ? String(session.player.id) : 'all']);
  if (!replay && !bodies().length) throw new UsageError(`no such body; the ids are 1 to ${world.bodyCount}`);

  let opening = trace === 'csv' ? `${csvHeader}\n` : '{"trace":[\n';
  for (const isLast of play(session, lastTick)) {
    const { tick } = world;
    if (!trace || (tick % every !== 0 && !isLast)) continue;
    const rows = bodies();
    if (trace === 'csv') await write(opening + rows.map((body) => `${csvRow(tick, body)}\n`).join(''));
    else await write(`${opening}${JSON.stringify({ tick, bodies: rows })}${isLast ? '' : ','}\n`);
    opening = '';
  }

  const [tick, hash] = [world.tick, world.hash()];
  if (trace === 'csv') console.error(`hash ${hash}`);
  else if (trace) await write(`],"tick":${tick},"hash":"${hash}"}\n`);
  else if (values.json) await write(`${JSON.stringify({ tick, hash, bodies: bodies() }, null, 2)}\n`);
  else await write(`${table(bodies())}\n\ntick ${tick}\nhash ${hash}\n`);
  checkHash(session, replay);
}

export const run: Command = {
  summary: 'Run a scene or a replay, and print its final state or a trace',
  help,
  run: runScene,
};

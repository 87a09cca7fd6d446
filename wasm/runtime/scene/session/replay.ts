import type { World } from '../../../core/index.js';
import { actionShape } from '../format/actions.js';
import { SceneError } from '../format/error.js';
import { readJson, writeJson } from '../format/json.js';
import { withClassicRules } from '../format/rules.js';
import { blockNamesWith, checkScene, peek } from '../format/scene.js';
import * as is from '../format/shapes.js';
import type { Scene } from '../format/types.js';
import { lastOverloadedTick } from './effort.js';
import { recordedInputShape } from './inputs.js';
import { startShape } from './start.js';
import type { RecordedAction, Replay } from './types.js';

const version = is.versionUpTo<Replay['replay']>(2);
const tick = is.integer(0, 2 ** 32 - 1);
const mostEvents = 2_000_000;

function timeline<T>(item: is.Shape<T>, tickOf: (item: T) => number): is.Shape<T[]> {
  return is.checked(
    is.list(item, mostEvents),
    (items) =>
      items.some((each, i) => i > 0 && tickOf(each) < tickOf(items[i - 1])) && 'the ticks are out of order',
  );
}

const inputs = timeline(recordedInputShape, (input) => input[0]);

const actions = timeline(
  is.object<RecordedAction>(
    {
      tick,
      action: actionShape,
      as: is.oneOf('kind', ['undo', 'redo']),
      undoable: is.boolean,
      aside: is.boolean,
    },
    ['tick', 'action'],
  ),
  (action) => action.tick,
);

export const isReplay = (data: unknown): data is Replay => peek(data, 'replay') !== undefined;

export function checkReplay(data: unknown): Replay {
  const written = version.read(peek(data, 'replay'), ['replay'], blockNamesWith());
  let scene: Scene;
  try {
    scene = checkScene(peek(data, 'scene'));
  } catch (error) {
    throw error instanceof SceneError ? new SceneError(error.reason, ['scene', ...error.path]) : error;
  }
  if (written === 1) scene = withClassicRules(scene);
  const alreadyChecked = { schema: {}, read: () => scene };
  const shape = is.object<Replay>(
    {
      replay: version,
      tick,
      hash: is.text(100),
      scene: alreadyChecked,
      start: startShape,
      addedBlocks: is.list(is.blockName, 65_536),
      inputs,
      actions,
    },
    ['tick', 'hash', 'inputs', 'actions'],
  );
  const replay = shape.read(data, [], blockNamesWith(scene.blocks));
  const overloaded = lastOverloadedTick(replay);
  if (overloaded === undefined) return replay;
  const { length } = replay.actions.filter(({ tick }) => tick === overloaded);
  throw new SceneError(`the ${length} actions of tick ${overloaded} are too much work for one tick`, [
    'actions',
  ]);
}

/** Whether a world that has played a replay to its moment is not as recorded. Version 1 has hashes of another kind. */
export const hasStrayed = (world: World, replay: Replay): boolean =>
  replay.replay > 1 && world.tick === replay.tick && world.hash() !== replay.hash;

/** Tells the two apart by their content. Throws a `SceneError` with the line and the cause. */
export const parseSceneOrReplay = (text: string | Uint8Array): Scene | Replay =>
  readJson(text, (data) => (isReplay(data) ? checkReplay(data) : checkScene(data)));

/** The text of a file, laid out for people. */
export const formatScene = (sceneOrReplay: Scene | Replay): string => `${writeJson(sceneOrReplay)}\n`;

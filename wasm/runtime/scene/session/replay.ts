import type { World } from '../../../core/index.js';
import { recordedAction, type RecordedAction } from '../format/actions.js';
import { SceneError, within } from '../format/error.js';
import { readJson, writeJson } from '../format/json.js';
import { blockNamesWith, checkScene, peek, withClassicRules } from '../format/scene.js';
import * as is from '../format/shapes.js';
import type { Scene } from '../format/types.js';
import { tick } from '../format/value-shapes.js';
import { lastOverloadedTick } from './effort.js';
import { recordedInputShape, type RecordedInput } from './inputs.js';
import { startShape } from './start.js';

const version = is.versionUpTo<1 | 2>(2);

type Timed = RecordedInput | RecordedAction;
export const tickOf = (item: Timed): number => ('tick' in item ? item.tick : item[0]);

function faultOfOrder(items: readonly Timed[]): string | false {
  return (
    items.some((each, i) => i > 0 && tickOf(each) < tickOf(items[i - 1])) && 'the ticks are out of order'
  );
}

const timeline = <T extends Timed>(item: is.Shape<T>): is.Shape<readonly T[]> & is.Needed =>
  is.required(is.checked(is.list(item, 2_000_000), faultOfOrder));

const replayShape = is.object({
  /** The version of the format. The scene of version 1 has the classic constants. */
  replay: is.required(version),
  /** The moment it shows, and `world.hash()` at that moment. */
  tick: is.required(tick),
  hash: is.required(is.text(100)),
  // It is read first, since it says which blocks there are.
  scene: is.required({ schema: {}, read: (scene) => scene as Scene }),
  /** The state at which the recording begins, unless that is the scene's own. */
  start: startShape,
  /** The built-in blocks that the world gained by using them, such as doors, in the order of their ids. */
  addedBlocks: is.list(is.blockName, 65_536),
  inputs: timeline(recordedInputShape),
  actions: timeline(recordedAction),
});

/** A scene and all that was done in it, as plain JSON data. */
export interface Replay extends is.TypeOf<typeof replayShape> {}

export const isReplay = (data: unknown): data is Replay => peek(data, 'replay') !== undefined;

export function checkReplay(data: unknown): Replay {
  const written = version.read(peek(data, 'replay'), ['replay'], blockNamesWith());
  const given = within(['scene'], () => checkScene(peek(data, 'scene')));
  const scene = written === 1 ? withClassicRules(given) : given;
  const replay = { ...replayShape.read(data, [], blockNamesWith(scene.blocks)), scene };
  const overloaded = lastOverloadedTick(replay);
  if (overloaded === undefined) return replay;
  const { length } = replay.actions.filter(({ tick }) => tick === overloaded);
  const reason = `the ${length} actions of tick ${overloaded} are too much work for one tick`;
  throw new SceneError(reason, ['actions']);
}

/** Whether a world that has played a replay to its moment is not as recorded. Version 1 has hashes of another kind. */
export const hasStrayed = (world: World, replay: Replay): boolean =>
  replay.replay > 1 && world.tick === replay.tick && world.hash() !== replay.hash;

/** Tells the two apart by their content. Throws a `SceneError` with the line and the cause. */
export const parseSceneOrReplay = (text: string | Uint8Array): Scene | Replay =>
  readJson(text, (data) => (isReplay(data) ? checkReplay(data) : checkScene(data)));

/** The text of a file, laid out for people. */
export const formatScene = (sceneOrReplay: Scene | Replay): string => `${writeJson(sceneOrReplay)}\n`;

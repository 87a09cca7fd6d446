import { limits } from '../../../core/index.js';
import { bodyValues, creature, creatureCount, errand, mode, platform, seat } from './body-shape.js';
import { peek } from './scene.js';
import * as is from './shapes.js';
import { bodyId, cell, ownRuleChanges, pitch, point, rules, tick, yaw } from './value-shapes.js';

const [id, at, block] = [is.required(bodyId), is.required(cell), is.required(is.blockName)];
const blockAtCell = is.object({ at, block });
/** Of the terrain, written in the same step: this is how a launch or a docking is undone. */
const cells = is.list(blockAtCell, limits.maxHullSize ** 3);
/** Where a ship lies while those cells are its blocks. Bodies aboard go there, or come from there, with it. */
const berth = is.object({ at: is.required(point), yaw: is.required(yaw) });

const oneCreature = is.checked(
  creature,
  ({ count = 1, maxCount, places, rides, owner }) =>
    ((count !== 1 || maxCount !== undefined || places) && 'an action spawns one creature') ||
    ((rides ?? owner) !== undefined &&
      'a spawned creature has no "rides" or "owner": use "mount" or "shoot"'),
);

/** `on` is the id of a ship, in whose cells the edit is made in place of the terrain's. */
const fieldsByType = {
  /** `air` breaks a block. A `fence` or a `pane` joins its neighbours, and a door takes the cell above too. */
  setBlock: { at, block, on: bodyId },
  /** Writes exactly these cells, and joins nothing. */
  setBlocks: { cells: is.required(is.list(blockAtCell, 4096)), on: bodyId },
  /** Opens or shuts a door, a gate or a trapdoor: any block with a `togglesTo`. */
  use: { at, on: bodyId },
  /** Makes a ship of the blocks between two cells. */
  launch: { from: at, to: at, id: bodyId },
  /** Puts a ship's blocks back into the terrain, if nothing is in the way. */
  dock: { id },
  /** With `inCrowd` it becomes a member of the scene's crowd, if that has room. */
  spawn: { creature: is.required(oneCreature), id: bodyId, inCrowd: is.boolean },
  remove: { id, cells, berth },
  setRules: { rules: is.required(rules) },
  setMode: { id, mode: is.required(mode) },
  teleport: { id, to: is.required(point) },
  setCrowd: { count: is.required(creatureCount) },
  addPlatform: { platform: is.required(platform), id: bodyId, cells, berth },
  /** An arrow from the eyes of the body `id`. `speed` is in m/s, default 30. */
  shoot: { id, yaw: is.required(yaw), pitch: is.required(pitch), speed: is.number(0, 200) },
  /** By default at the vehicle's own seat, and a player steers a creature. */
  mount: { id, vehicle: id, seat, steers: is.boolean },
  dismount: { id },
  send: { id, ...errand },
  setBody: { id, ...bodyValues },
  setBodyRules: { id, rules: is.required(ownRuleChanges) },
  /** Leaves a body only the constants of its type. */
  resetBodyRules: { id },
};

type Fields = typeof fieldsByType;

/** A change made from outside the simulation, as plain JSON data. */
export type Action<Type extends keyof Fields = keyof Fields> = {
  [Each in Type]: { readonly type: Each } & is.ObjectOf<Fields[Each]>;
}[Type];
export type BlockEdit = Action<'setBlock' | 'setBlocks' | 'use'>;
export type BlockAtCell = is.TypeOf<typeof blockAtCell>;
/** `null` takes a constant back to that of the body's type, or else of the world. */
export type RuleChanges = is.TypeOf<typeof ownRuleChanges>;

const type = is.oneOf('action', Object.keys(fieldsByType));
const shapes = Object.fromEntries(
  Object.entries(fieldsByType).map(([name, fields]) => [name, is.object({ type, ...fields })]),
);

export const actionShape: is.Shape<Action> = {
  schema: { oneOf: Object.values(shapes).map((shape) => shape.schema) },
  read: (value, path, blocks) =>
    shapes[type.read(peek(value, 'type'), [...path, 'type'], blocks)].read(value, path, blocks) as Action,
};

export const recordedAction = is.object({
  tick: is.required(tick),
  action: is.required(actionShape),
  as: is.oneOf('kind', ['undo', 'redo']),
  /** Default true. */
  undoable: is.boolean,
  /** An edit that the timeline has left behind. It is not played, and waits for `restoreEdits`. */
  aside: is.boolean,
});

export type RecordedAction = is.TypeOf<typeof recordedAction>;

const playing: readonly Action['type'][] = ['teleport', 'setMode', 'shoot', 'mount', 'dismount', 'use'];

const onlyWatches = (action: Action): boolean =>
  action.type === 'setBody' &&
  Object.keys(action).every((key) => ['type', 'id', 'reportsEvents'].includes(key));

/** Whether it builds something, and is not merely part of playing or of watching. */
export const isEdit = (action: Action): boolean => !playing.includes(action.type) && !onlyWatches(action);

export const addsBody = (action: Action): action is Action<'spawn' | 'addPlatform' | 'launch'> =>
  ['spawn', 'addPlatform', 'launch'].includes(action.type);

/** The cells that an edit names. */
export const cellsNamedBy = (action: Action): readonly BlockAtCell['at'][] =>
  action.type === 'setBlocks' ? action.cells.map(({ at }) => at) : 'at' in action ? [action.at] : [];

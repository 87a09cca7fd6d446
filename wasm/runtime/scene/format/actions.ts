import { limits, type PlayerMode, type Rules } from '../../../core/index.js';
import { bodyValues, ownRuleChanges, rules, seat } from './body-shapes.js';
import {
  behaviour,
  cell,
  creature,
  creatureCount,
  mode,
  pitch,
  platform,
  point,
  visits,
  yaw,
} from './scene-shape.js';
import { peek } from './scene.js';
import * as is from './shapes.js';
import type { BodyValues, Point, SceneCreature, ScenePlatform } from './types.js';

export interface BlockAtCell {
  readonly at: Point;
  readonly block: string;
}

/** `null` takes a constant back to that of the body's type, or else of the world. */
export type RuleChanges = { readonly [Name in keyof Rules]?: number | null };

interface OnShip {
  /** The id of a platform with cells, in which the edit is made. Default: the terrain. */
  readonly on?: number;
}

interface WithEdits {
  /** Of the terrain, written in the same step: this is how a launch or a docking is undone. */
  readonly cells?: readonly BlockAtCell[];
}

/** A change made from outside the simulation, as plain JSON data. */
export type Action =
  /** `air` breaks a block. A `fence` or a `pane` joins its neighbours, and a door takes the cell above too. */
  | ({ readonly type: 'setBlock'; readonly at: Point; readonly block: string } & OnShip)
  /** Writes exactly these cells, and joins nothing. */
  | ({ readonly type: 'setBlocks'; readonly cells: readonly BlockAtCell[] } & OnShip)
  /** Opens or shuts a door, a gate or a trapdoor: any block with a `togglesTo`. */
  | ({ readonly type: 'use'; readonly at: Point } & OnShip)
  /** With `inCrowd` it becomes a member of the scene's crowd, if that has room. */
  | {
      readonly type: 'spawn';
      readonly creature: SceneCreature;
      readonly id?: number;
      readonly inCrowd?: boolean;
    }
  | ({ readonly type: 'addPlatform'; readonly platform: ScenePlatform; readonly id?: number } & WithEdits)
  /** Makes a ship of the blocks between two cells. */
  | { readonly type: 'launch'; readonly from: Point; readonly to: Point; readonly id?: number }
  /** Puts a ship's blocks back into the terrain, if nothing is in the way. */
  | { readonly type: 'dock'; readonly id: number }
  /** A creature or a platform. */
  | ({ readonly type: 'remove'; readonly id: number } & WithEdits)
  | { readonly type: 'setRules'; readonly rules: Partial<Rules> }
  | { readonly type: 'setMode'; readonly id: number; readonly mode: PlayerMode }
  | { readonly type: 'teleport'; readonly id: number; readonly to: Point }
  | { readonly type: 'setCrowd'; readonly count: number }
  /** An arrow from the eyes of the body `id`. `speed` is in m/s, default 30. */
  | {
      readonly type: 'shoot';
      readonly id: number;
      readonly yaw: number;
      readonly pitch: number;
      readonly speed?: number;
    }
  /** By default at the vehicle's own seat, and a player steers a creature. */
  | {
      readonly type: 'mount';
      readonly id: number;
      readonly vehicle: number;
      readonly seat?: Point;
      readonly steers?: boolean;
    }
  | { readonly type: 'dismount'; readonly id: number }
  /** Replaces these three of a creature's entry. */
  | ({ readonly type: 'send'; readonly id: number } & Pick<
      SceneCreature,
      'visits' | 'behaviour' | 'showsPath'
    >)
  | ({ readonly type: 'setBody'; readonly id: number } & BodyValues)
  | { readonly type: 'setBodyRules'; readonly id: number; readonly rules: RuleChanges }
  /** Leaves a body only the constants of its type. */
  | { readonly type: 'resetBodyRules'; readonly id: number };

const playing: readonly Action['type'][] = ['teleport', 'setMode', 'shoot', 'mount', 'dismount', 'use'];

const onlyWatches = (action: Action): boolean =>
  action.type === 'setBody' &&
  Object.keys(action).every((key) => ['type', 'id', 'reportsEvents'].includes(key));

/** Whether it builds something, and is not merely part of playing or of watching. */
export const isEdit = (action: Action): boolean => !playing.includes(action.type) && !onlyWatches(action);

export const bodyId = is.integer(1, 2 ** 32 - 2);
const mostCellsAtOnce = 4096;
const blockAtCell = is.object({ at: cell, block: is.blockName }, ['at', 'block']);
const cellsOfShip = is.list(blockAtCell, limits.maxHullSize ** 3);

const oneCreature = is.checked(
  creature,
  ({ count = 1, maxCount, places, rides, owner }) =>
    ((count !== 1 || maxCount !== undefined || places) && 'an action spawns one creature') ||
    ((rides ?? owner) !== undefined &&
      'a spawned creature has no "rides" or "owner": use "mount" or "shoot"'),
);

const fieldsByType: Record<Action['type'], Record<string, is.Shape<unknown>>> = {
  setBlock: { at: cell, block: is.blockName, on: bodyId },
  setBlocks: { cells: is.list(blockAtCell, mostCellsAtOnce), on: bodyId },
  use: { at: cell, on: bodyId },
  launch: { from: cell, to: cell, id: bodyId },
  dock: { id: bodyId },
  spawn: { creature: oneCreature, id: bodyId, inCrowd: is.boolean },
  remove: { id: bodyId, cells: cellsOfShip },
  setRules: { rules },
  setMode: { id: bodyId, mode },
  teleport: { id: bodyId, to: point },
  setCrowd: { count: creatureCount },
  addPlatform: { platform, id: bodyId, cells: cellsOfShip },
  shoot: { id: bodyId, yaw, pitch, speed: is.number(0, 200) },
  mount: { id: bodyId, vehicle: bodyId, seat, steers: is.boolean },
  dismount: { id: bodyId },
  send: { id: bodyId, visits, behaviour, showsPath: is.boolean },
  setBody: { id: bodyId, ...bodyValues },
  setBodyRules: { id: bodyId, rules: ownRuleChanges },
  resetBodyRules: { id: bodyId },
};

/** The other actions need all their fields. */
const requiredByType: Record<string, string[] | undefined> = {
  setBlock: ['at', 'block'],
  setBlocks: ['cells'],
  use: ['at'],
  launch: ['from', 'to'],
  remove: ['id'],
  spawn: ['creature'],
  addPlatform: ['platform'],
  shoot: ['id', 'yaw', 'pitch'],
  mount: ['id', 'vehicle'],
  setBody: ['id'],
  send: ['id'],
};

const type = is.oneOf('action', Object.keys(fieldsByType));
const shapes = Object.fromEntries(
  Object.entries(fieldsByType).map(([name, fields]) => {
    const required = requiredByType[name] ?? Object.keys(fields);
    return [name, is.object<Record<string, unknown>>({ type, ...fields }, required)];
  }),
);

export const actionShape: is.Shape<Action> = {
  schema: { oneOf: Object.values(shapes).map((shape) => shape.schema) },
  read: (value, path, blocks) =>
    shapes[type.read(peek(value, 'type'), [...path, 'type'], blocks)].read(value, path, blocks) as Action,
};

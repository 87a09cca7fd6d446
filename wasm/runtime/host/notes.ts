// What a scene's host and the sandbox tell each other beside the physics. The sandbox sends actions as JSON.
import { deflateSync, strFromU8, strToU8 } from 'fflate';
import type { PlayerMode } from '../../core/index.js';
import { inflate } from '../inflate.js';
import { creatureTypes, figureNames, sceneLimits } from '../scene/index.js';
import type { Action, CreatureType, FigureName, Point, Scene, Sign } from '../scene/index.js';

/** What a client needs to draw the scene. */
export interface Greeting {
  readonly scene: Pick<Scene, 'title' | 'camera' | 'terrain' | 'player' | 'blocks'>;
  readonly signs: readonly Sign[];
  readonly spawn: Point;
  /** Differs after a restart, which forgets what was not saved. */
  readonly run: string;
  /** Whether the world is kept in a file. */
  readonly saves: boolean;
  /** The most that this client may choose. */
  readonly freestMode: PlayerMode;
}

/** What has become of the actions of one connection. */
export interface Progress {
  /** How many have arrived, and were taken or refused. */
  readonly handled: number;
  /** How many of those were edits that changed the world. */
  readonly edits: number;
  /** How many of those are in the file. Absent while the file may lack edits of earlier connections. */
  readonly saved?: number;
}

export interface Note {
  readonly greeting?: Greeting;
  /** Why an action was not taken. */
  readonly refusal?: string;
  readonly progress?: Progress;
  /** Sent to everyone when saving begins to fail, and when it works again. */
  readonly savingFails?: boolean;
}

/** Whether a player would miss it, if it were lost. */
export const isEdit = ({ type }: Action): boolean =>
  ['setBlock', 'setBlocks', 'spawn', 'addPlatform', 'remove', 'use', 'launch', 'dock'].includes(type);

export const encodeNote = (note: Note): Uint8Array => deflateSync(strToU8(JSON.stringify(note)));
export const decodeNote = (bytes: Uint8Array): Note =>
  JSON.parse(strFromU8(inflate(bytes, sceneLimits.text)));

const typeNames = Object.keys(creatureTypes) as CreatureType[];

/** A body's tag holds its figure in the low byte, and above that its type, if it has one. */
export const tagFor = (figure: FigureName, type: CreatureType | undefined): number =>
  figureNames.indexOf(figure) | ((type ? typeNames.indexOf(type) + 1 : 0) << 8);
export const figureInTag = (tag: number): FigureName => figureNames[tag & 255] ?? 'box';
export const typeInTag = (tag: number): CreatureType | undefined => typeNames[(tag >> 8) - 1];

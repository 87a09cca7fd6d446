/** What happened in a step. */
import * as C from './constants.generated.js';
import type { Body, Platform } from './kinds.js';
import { abi, input, u32 } from './memory.js';
import type { NativeWorld } from './native-world.js';
import { getCell, getNumber, getVec, getWord } from './structs.js';
import type { Vec3 } from './types.js';

interface Happened<Type> {
  readonly type: Type;
  /** The world's `tick` once that tick was over. */
  readonly tick: number;
  readonly body: Body;
}

export interface LandEvent extends Happened<'land'> {
  /** Its `landingSpeed`. */
  readonly speed: number;
}

export interface TriggerEvent extends Happened<'enter' | 'leave'> {
  readonly cell: Vec3;
  /** The id of the trigger's block type. */
  readonly block: number;
  /** The platform whose cell that is, if it is not the terrain's. */
  readonly other?: Platform;
}

export interface TouchEvent extends Happened<'touch' | 'part'> {
  readonly other: Body;
}

/** A projectile or a platform met a block, with `cell` and `block`, or the body `other`; or both, on a ship. */
export interface HitEvent extends Happened<'hit'> {
  readonly cell?: Vec3;
  readonly block?: number;
  readonly other?: Body;
  readonly point: Vec3;
  /** Of the face that it hit; all zero when it began inside. */
  readonly normal: Vec3;
  /** With which it arrived. */
  readonly velocity: Vec3;
}

export interface CrushEvent extends Happened<'crush'> {
  readonly other: Platform;
}

/** It has reached the bottom of the void. */
export type VoidEvent = Happened<'void'>;

/** Its journey has reached the goal, or has ended short of it. */
export type JourneyEvent = Happened<'arrive' | 'noPath'>;

/** It opened a door. This comes also without `reportsEvents`, since the terrain has changed. */
export interface ToggleEvent extends Happened<'toggle'> {
  /** The ship that has the cell, if the terrain does not. */
  readonly other?: Platform;
  readonly cell: Vec3;
  /** The id that the cell had before. */
  readonly block: number;
}

export type WorldEvent =
  JourneyEvent | ToggleEvent | LandEvent | TriggerEvent | TouchEvent | HitEvent | CrushEvent | VoidEvent;

/** The cursor and the event lie in the input, since making a handle uses the output. */
const EVENT = C.SIZEOF_EVENT_CURSOR;

/** Each type is one literal, so that the engine gives it one shape. */
function getEvent(native: NativeWorld, address: number): WorldEvent {
  const type = C.eventTypes[getWord(address + C.EVENT_TYPE)];
  const tick = getWord(address + C.EVENT_TICK) + getWord(address + C.EVENT_TICK + 4) * 2 ** 32;
  const body = native.handleInEvent(getWord(address + C.EVENT_BODY));
  if (type === 'land') return { type, tick, body, speed: getNumber(address + C.EVENT_SPEED) };
  if (type === 'void' || type === 'arrive' || type === 'noPath') return { type, tick, body };
  const other = getWord(address + C.EVENT_OTHER);
  const block = getWord(address + C.EVENT_BLOCK);
  let event;
  if (other && !block) event = { type, tick, body, other: native.handleInEvent(other) };
  else event = { type, tick, body, cell: getCell(address + C.EVENT_CELL), block };
  if (other && block) event = { ...event, other: native.handleInEvent(other) };
  if (type !== 'hit') return event as WorldEvent;
  const [point, normal, velocity] = [C.EVENT_POINT, C.EVENT_NORMAL, C.EVENT_VELOCITY].map((offset) =>
    getVec(address + offset),
  );
  return { ...event, type, point, normal, velocity };
}

export const noEvents: readonly WorldEvent[] = Object.freeze([]);

export function readEvents(native: NativeWorld): readonly WorldEvent[] {
  const { address } = native;
  const events = [];
  u32.fill(0, input >> 2, (input + EVENT) >> 2);
  while (abi.vxs_next_event(address, input, input + EVENT))
    events.push(Object.freeze(getEvent(native, input + EVENT)));
  return events.length ? Object.freeze(events) : noEvents;
}

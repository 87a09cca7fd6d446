import type { Body, Platform, RuleName } from '../../../core/index.js';
import { addsBody, type Action } from '../format/actions.js';
import { SceneError } from '../format/error.js';
import { toPoint, toVec, type Point } from '../format/geometry.js';
import { setBody, setBodyRules } from './body-values.js';
import { editShip, editTerrain } from './editing.js';
import { send } from './journeys.js';
import type { Parts } from './parts.js';
import { addPlatform, platformEntry } from './platforms.js';
import { entryFor } from './population.js';
import { shoot } from './projectiles.js';
import { dismount, mount } from './riding.js';
import { dock, launch } from './ships.js';
import { unstick } from './unstick.js';

function setRules({ world }: Parts, { rules }: Action<'setRules'>): Action | undefined {
  const names = Object.keys(rules) as RuleName[];
  const before = world.rules;
  if (names.every((name) => rules[name] === before[name])) return undefined;
  world.setRules(rules);
  if (rules.playerWidth !== undefined || rules.playerHeight !== undefined) world.unstick();
  return { type: 'setRules', rules: Object.fromEntries(names.map((name) => [name, before[name]])) };
}

function setCrowd({ population }: Parts, count: number): Action | undefined {
  const [before, max] = [population.crowdSize, population.crowd?.entry.maxCount];
  if (max === undefined) throw new SceneError('this scene has no creatures with a "maxCount"');
  if (count > max) throw new SceneError(`expected at most ${max}, not ${count}`, ['count']);
  if (count === before) return undefined;
  population.resizeCrowd(count);
  return { type: 'setCrowd', count: before };
}

const isShip = (body: Body | undefined): body is Platform =>
  body?.kind === 'platform' && body.cellsVersion > 0;

/** Gives the cells as they were, for the inverse. */
function writeAlong(parts: Parts, { cells, berth }: Action<'addPlatform' | 'remove'>): object {
  const inverse = cells && editTerrain(parts, { type: 'setBlocks', cells });
  return inverse?.type === 'setBlocks' ? { cells: inverse.cells, berth } : {};
}

function carry(ship: Platform, { at, yaw = 0 }: { at: Point; yaw?: number }): void {
  ship.yaw = yaw;
  ship.position = toVec(at);
}

function add(parts: Parts, action: Action<'spawn' | 'addPlatform' | 'launch'>): Action {
  const { population, land } = parts;
  if (action.type === 'launch') return launch(parts, action);
  if (action.type === 'addPlatform') {
    const { platform, berth } = action;
    const added = addPlatform(parts, { ...platform, ...berth }, action.id);
    const written = writeAlong(parts, action);
    if (berth) carry(added, platform);
    return { type: 'remove', id: added.id, ...written };
  }
  const { at, yaw } = action.creature;
  land.require(at);
  return { type: 'remove', id: population.add(population.breedFor(action), at, yaw, { id: action.id }).id };
}

function remove(parts: Parts, body: Body, action: Action<'remove'>): Action {
  const [{ world, population }, { id, position, yaw }] = [parts, body];
  if (body.kind === 'platform') {
    const platform = platformEntry(parts, body);
    if (action.berth) carry(body, action.berth);
    world.remove(body);
    return { type: 'addPlatform', platform, id, ...writeAlong(parts, action) };
  }
  const breed = population.breed(id);
  population.remove(id);
  const creature = entryFor(breed, toPoint(position), yaw);
  return { type: 'spawn', creature, id, ...(breed === population.crowd && { inCrowd: true }) };
}

function setMode({ world }: Parts, body: Body, action: Action<'setMode'>): Action | undefined {
  if (body.kind !== 'player') throw new SceneError(`body ${body.id} is not a player`, ['id']);
  const { mode } = body;
  if (mode === action.mode) return undefined;
  body.mode = action.mode;
  if (mode === 'noClip') unstick(world, body);
  return { ...action, mode };
}

/** Carries out a checked action and gives its inverse. One about a body that is gone changes nothing. */
export function perform(parts: Parts, action: Action): Action | undefined {
  const { world } = parts;
  if (action.type === 'setBlock' || action.type === 'setBlocks' || action.type === 'use') {
    if (action.on === undefined) return editTerrain(parts, action);
    const ship = world.body(action.on);
    return isShip(ship) ? editShip(parts, ship, action) : undefined;
  }
  if (action.type === 'setRules') return setRules(parts, action);
  if (action.type === 'setCrowd') return setCrowd(parts, action.count);
  const body = world.body(action.id ?? 0);
  if (addsBody(action)) return body ? undefined : add(parts, action);
  if (!body) return undefined;
  if (action.type === 'remove') return remove(parts, body, action);
  if (action.type === 'dock') return isShip(body) ? dock(parts, body) : undefined;
  if (action.type === 'shoot') return { type: 'remove', id: shoot(parts, body, action).id };
  if (action.type === 'mount') return mount(parts, body, world.body(action.vehicle), action);
  if (action.type === 'dismount') return dismount(body);
  if (action.type === 'send') return send(parts, action);
  if (action.type === 'setMode') return setMode(parts, body, action);
  if (action.type === 'setBody') return setBody(parts, body, action);
  if (action.type === 'setBodyRules') return setBodyRules(parts, body, action.rules);
  if (action.type === 'resetBodyRules') return setBodyRules(parts, body);
  const from = toPoint(body.position);
  parts.teleport(body, action.to);
  return { ...action, to: from };
}

import type { Body, Creature, Platform, Player, RuleName } from '../../../core/index.js';
import type { Action, BlockAtCell } from '../format/actions.js';
import { SceneError } from '../format/error.js';
import { toPoint, toVec } from '../format/geometry.js';
import { resetBodyRules, setBody, setBodyRules } from './body-values.js';
import { setBlock, setBlocks, use } from './editing.js';
import { send } from './journeys.js';
import type { Parts } from './parts.js';
import { addPlatform, platformEntry } from './platforms.js';
import { entryFor } from './population.js';
import { shoot } from './projectiles.js';
import { dismount, mount } from './riding.js';
import { dock, editShip, launch } from './ships.js';
import { unstick } from './unstick.js';

function setRules({ world }: Parts, rules: Partial<Record<RuleName, number>>): Action | undefined {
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
function writeAlong(
  parts: Parts,
  cells: readonly BlockAtCell[] | undefined,
): { cells?: readonly BlockAtCell[] } {
  const inverse = cells && setBlocks(parts, cells);
  return inverse?.type === 'setBlocks' ? { cells: inverse.cells } : {};
}

/** Carries out a checked action and gives its inverse. One about a body that is gone changes nothing. */
export function perform(parts: Parts, action: Action): Action | undefined {
  const { world, population } = parts;
  if ('on' in action && action.on !== undefined) {
    const ship = world.body(action.on);
    return isShip(ship) ? editShip(parts, ship, action) : undefined;
  }
  if (action.type === 'setBlock') return setBlock(parts, action.at, action.block);
  if (action.type === 'setBlocks') return setBlocks(parts, action.cells);
  if (action.type === 'use') return use(parts, action.at);
  if (action.type === 'setRules') return setRules(parts, action.rules);
  if (action.type === 'setCrowd') return setCrowd(parts, action.count);

  const body = action.id === undefined ? undefined : world.body(action.id);
  if (action.type === 'spawn') {
    if (body) return undefined;
    const { at, yaw } = action.creature;
    parts.land.require(toVec(at));
    return { type: 'remove', id: population.add(population.breedFor(action), at, yaw, action.id).id };
  }
  if (action.type === 'addPlatform') {
    if (body) return undefined;
    const { id } = addPlatform(world, parts.blocks, action.platform, action.id);
    return { type: 'remove', id, ...writeAlong(parts, action.cells) };
  }
  if (action.type === 'launch') return body ? undefined : launch(parts, action.from, action.to, action.id);
  if (!body) return undefined;
  const { id } = body;
  if (action.type === 'dock') return isShip(body) ? dock(parts, body) : undefined;
  if (action.type === 'shoot') return { type: 'remove', id: shoot(parts, body, action).id };
  if (action.type === 'mount') return mount(parts, body, world.body(action.vehicle), action);
  if (action.type === 'dismount') return dismount(body);
  if (action.type === 'send') return send(parts, body, action);
  if (action.type === 'setBody') return setBody(parts, body, action);
  if (action.type === 'setBodyRules') return setBodyRules(parts, body, action.rules);
  if (action.type === 'resetBodyRules') return resetBodyRules(parts, body);
  if (action.type === 'teleport') {
    const from = toPoint(body.position);
    parts.teleport(body, action.to);
    return { type: 'teleport', id, to: from };
  }
  if (action.type === 'setMode') {
    if (body.kind !== 'player') throw new SceneError(`body ${id} is not a player`, ['id']);
    const player = body as Player;
    const { mode } = player;
    if (mode === action.mode) return undefined;
    player.mode = action.mode;
    if (mode === 'noClip') unstick(world, player);
    return { type: 'setMode', id, mode };
  }
  if (body.kind === 'platform') {
    const platform = platformEntry(parts, body);
    world.remove(body);
    return { type: 'addPlatform', platform, id, ...writeAlong(parts, action.cells) };
  }
  const breed = population.breeds.get(id);
  if (!breed) throw new SceneError(`body ${id} is not one of the scene's creatures`, ['id']);
  const creature = entryFor(body as Creature, breed);
  population.remove(body as Creature);
  return { type: 'spawn', creature, id, ...(breed === population.crowd && { inCrowd: true }) };
}

import type { Body, Box, Player, PlayerMode, Vec3 } from '../../core/index.js';
import { creatureTypes, type Action } from '../scene/index.js';
import { toVec } from '../scene/format/geometry.js';
import { drawnSpeeds } from '../scene/simulation/projectiles.js';
import type { SceneSimulation } from '../scene/simulation/simulation.js';
import type { BlockAtCell } from '../scene/format/actions.js';
import { Allowance } from '../net/allowance.js';
import { findFooting } from './footing.js';

/** In metres from the eyes: an arm's length, and what the player may have moved while the action travelled. */
const editReach = 12;
/** Of the creatures that guests add, so many can be there at once. */
export const mostSpawned = 1000;
/** Slow enough that whoever is hit walks back further than the arrows push. */
const shotsPerSecond = 1;
/** A shot may arrive a little early. Two together would add their knockbacks. */
const shotsAtOnce = 1.25;

/** Each allows all that those before it do. */
export const playerModes: readonly PlayerMode[] = ['walk', 'mayFly', 'noClip'];

const guestActions: readonly Action['type'][] = [
  'setBlock',
  'use',
  'spawn',
  'remove',
  'setMode',
  'teleport',
  'shoot',
  'mount',
  'dismount',
];

/** Why a guest may take no action of this type. A page asks, so as not to offer it. */
export function refusalOfType(type: Action['type'], freestMode: PlayerMode): string | undefined {
  if (['setRules', 'setBodyRules', 'resetBodyRules'].includes(type))
    return 'On a server only its scene decides the constants.';
  if (type === 'setMode' && freestMode === 'walk') return 'On this server everyone walks.';
  return guestActions.includes(type) ? undefined : 'On a server only its scene decides that.';
}

function refuseIf(condition: unknown, reason: string): void {
  if (condition) throw new Error(reason);
}

const carries = (vehicle: Body, rider: Body): boolean =>
  rider.vehicle !== null && (rider.vehicle === vehicle || carries(vehicle, rider.vehicle));

const overlaps = ({ min, max }: Box, cell: Vec3, box: readonly number[]): boolean =>
  (['x', 'y', 'z'] as const).every(
    (axis, i) => min[axis] < cell[axis] + box[i + 3] && cell[axis] + box[i] < max[axis],
  );

/** What strangers who share a world may do in it. */
export class GuestRules {
  readonly freestMode: PlayerMode;
  readonly #simulation: SceneSimulation;
  readonly #bows = new WeakMap<Player, Allowance>();
  #spawned: Body[] = [];

  /** A guest gets the scene's own mode at most, or `allowedMode` if that allows more. */
  constructor(simulation: SceneSimulation, allowedMode?: PlayerMode) {
    const given = [simulation.scene.player?.mode, allowedMode];
    this.freestMode = playerModes.findLast((mode) => given.includes(mode)) ?? 'walk';
    this.#simulation = simulation;
  }

  /** Takes a checked action and gives its inverse, as `apply` does, or throws the reason why not. */
  act(player: Player, others: readonly Player[], action: Action, seconds: number): Action | undefined {
    const simulation = this.#simulation;
    const refusal = refusalOfType(action.type, this.freestMode);
    if (refusal) throw new Error(refusal);
    const undo = simulation.apply(this.#permit(player, others, action, seconds));
    if (action.type === 'spawn' && undo?.type === 'remove')
      this.#spawned.push(simulation.world.body(undo.id) as Body);
    if (action.type === 'teleport') findFooting(simulation, player);
    return undo;
  }

  /** Gives the action as a guest may take it. */
  #permit(player: Player, others: readonly Player[], action: Action, seconds: number): Action {
    const { world, blocks, spawn } = this.#simulation;
    const requireReach = ({ x, y, z }: Vec3): void => {
      const feet = player.position;
      const [dx, dy, dz] = [x - feet.x, y - feet.y - world.rules.playerEyeHeight, z - feet.z];
      refuseIf(dx * dx + dy * dy + dz * dz > editReach * editReach, 'That is out of reach.');
    };
    const requireUnridden = (body: Body): void => {
      requireReach(body.position);
      refuseIf(
        others.some((other) => carries(body, other)),
        'Someone is riding that.',
      );
    };
    if (action.type === 'setBlock' || action.type === 'use') {
      const { at } = action;
      refuseIf(action.on, 'On a server only its scene decides the platforms.');
      requireReach({ x: at[0] + 0.5, y: at[1] + 0.5, z: at[2] + 0.5 });
      const cells = blocks.placing.cellsFor(action, world);
      refuseIf(this.#wouldBury(others, cells), 'Someone is in the way.');
      return action;
    }
    if (action.type === 'spawn') {
      const { type, at, yaw } = action.creature;
      requireReach(toVec(at));
      refuseIf(creatureTypes[type].locomotion === 'projectile', 'Arrows come only from the bow.');
      this.#spawned = this.#spawned.filter(({ removed }) => !removed);
      refuseIf(this.#spawned.length >= mostSpawned, 'This server has enough creatures.');
      return { type: 'spawn', creature: { type, at, yaw } };
    }
    if (action.type === 'remove') {
      const body = world.body(action.id);
      refuseIf(body?.kind === 'player', 'A player cannot be removed.');
      refuseIf(
        body?.kind === 'platform' || action.cells,
        'On a server only its scene decides the platforms.',
      );
      if (body) requireUnridden(body);
      return action;
    }

    const { id } = player;
    refuseIf(!('id' in action) || action.id !== id, 'That is not your player.');
    if (action.type === 'shoot') {
      const bow = this.#bows.get(player) ?? new Allowance(shotsPerSecond, shotsAtOnce);
      this.#bows.set(player, bow);
      refuseIf(!bow.take(seconds), 'On a server the bow shoots once a second.');
      return { ...action, speed: action.speed && Math.min(action.speed, drawnSpeeds[1]) };
    }
    if (action.type === 'mount') {
      const vehicle = world.body(action.vehicle);
      refuseIf(vehicle?.kind === 'player', 'A player cannot be ridden.');
      if (vehicle) requireUnridden(vehicle);
      return { type: 'mount', id, vehicle: action.vehicle };
    }
    if (action.type === 'setMode')
      refuseIf(
        playerModes.indexOf(action.mode) > playerModes.indexOf(this.freestMode),
        'On this server nobody passes through blocks.',
      );
    if (action.type === 'teleport')
      refuseIf(`${action.to}` !== `${spawn}`, 'On a server you can only go back to the start.');
    return action;
  }

  #wouldBury(players: readonly Player[], cells: readonly BlockAtCell[]): boolean {
    const { world, blocks } = this.#simulation;
    const bodies = players.filter(({ mode }) => mode !== 'noClip').map(({ box }) => box);
    return cells.some(({ at, block }) => {
      const id = blocks.id(block);
      return world.blocks[id].boxes.some((box) => bodies.some((body) => overlaps(body, toVec(at), box)));
    });
  }
}

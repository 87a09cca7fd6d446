// Getting on and off, and the links between bodies that a scene starts with.
import { ridersIn } from '../../../core/internals.js';
import type { Body, Player } from '../../../core/index.js';
import type { Action } from '../format/actions.js';
import { byAxis, toPoint, toVec } from '../format/geometry.js';
import { playerName } from '../format/references.js';
import type { Point, SceneRide } from '../format/types.js';
import type { Parts } from './parts.js';

type Ride = Omit<SceneRide, 'vehicle'>;

/** The oldest creature or platform of that name that is still there. */
export function bodyNamed({ world, population, platformNames }: Parts, name: string): Body | undefined {
  const platform = [...platformNames].find((each) => each[1] === name);
  return world.body(platform?.[0] ?? population.idsWhere((entry) => entry.name === name)[0] ?? 0);
}

/** On a ship, where the rider stands, which makes that its helm. On anything else, its top. */
function seatAt(rider: Body, vehicle: Body): Point {
  if (vehicle.kind !== 'platform' || !vehicle.cellsVersion) return [0, vehicle.height, 0];
  const [local, size] = [toPoint(vehicle.toLocal(rider.position)), toPoint(vehicle.size)];
  return byAxis((i) => Math.max(0, Math.min(size[i], local[i])) - (i === 1 ? 0 : size[i] / 2));
}

/** The action that puts a body back on what it rides now, or on its feet. */
function backToPresent({ id, vehicle, seat, steers }: Body): Action {
  if (!vehicle || !seat) return { type: 'dismount', id };
  return { type: 'mount', id, vehicle: vehicle.id, seat: toPoint(seat), steers };
}

/** Changes nothing when the vehicle is gone, or cannot carry this rider. */
export function mount(parts: Parts, rider: Body, vehicle?: Body, ride: Ride = {}): Action | undefined {
  if (!vehicle) return undefined;
  const { seat = parts.population.breeds.get(vehicle.id)?.seat ?? seatAt(rider, vehicle) } = ride;
  const steers = (ride.steers ?? rider.kind === 'player') && vehicle.kind !== 'platform';
  // Getting on again would change the hash, with no action to show for it.
  const isSeated = rider.vehicle === vehicle && rider.seat && `${toPoint(rider.seat)}` === `${seat}`;
  if (isSeated && rider.steers === steers) return undefined;
  const inverse = backToPresent(rider);
  try {
    rider.mount(vehicle, { seat: toVec(seat), steers });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return inverse;
}

export function dismount(rider: Body): Action | undefined {
  const inverse = rider.vehicle ? backToPresent(rider) : undefined;
  rider.dismount();
  return inverse;
}

/** A new player gets on the scene's vehicle, unless another player has taken it. */
export function seatPlayer(parts: Parts, player: Player): void {
  const { rides } = parts.scene.player ?? {};
  if (!rides) return;
  const vehicle = bodyNamed(parts, rides.vehicle);
  if (!ridersIn(parts.world).some((rider) => rider.kind === 'player' && rider.vehicle === vehicle))
    mount(parts, player, vehicle, rides);
}

/** Gives the scene's creatures their vehicles and owners. A server has no player yet for them to refer to. */
export function linkCreatures(parts: Parts, player: Player | undefined): void {
  const { world, population, platformNames } = parts;
  const ids = new Map<string, number | undefined>([...platformNames].map(([id, name]) => [name, id]));
  for (const [id, { entry }] of population.breeds) if (entry.name !== undefined) ids.set(entry.name, id);
  ids.set(playerName, player?.id);
  const named = (name: string): Body | undefined => world.body(ids.get(name) ?? 0);
  for (const [id, { entry }] of population.breeds) {
    if (entry.rides) mount(parts, population.creature(id), named(entry.rides.vehicle), entry.rides);
    if (entry.owner !== undefined) population.creature(id).owner = named(entry.owner) ?? null;
  }
}

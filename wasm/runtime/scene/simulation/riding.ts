// Getting on and off, and the links between bodies that a scene starts with.
import { ridersIn } from '../../../core/internals.js';
import { limits, type Body, type Creature, type Player, type World } from '../../../core/index.js';
import type { Action } from '../format/actions.js';
import { toPoint, toVec } from '../format/geometry.js';
import { playerName } from '../format/references.js';
import type { Point, SceneRide } from '../format/types.js';
import type { Parts } from './parts.js';

/** The oldest creature or platform of that name that is still there. */
export function bodyNamed({ world, population, platformNames }: Parts, name: string): Body | undefined {
  const platform = [...platformNames].find((each) => each[1] === name);
  return world.body(platform?.[0] ?? population.idsWhere((entry) => entry.name === name)[0] ?? 0);
}

/** The body itself, its vehicle, that one's vehicle and so on. */
const stackUnder = (body: Body | null): Body[] => (body ? [body, ...stackUnder(body.vehicle)] : []);

function canRide(world: World, rider: Body, vehicle: Body): boolean {
  const under = stackUnder(vehicle);
  if (rider.kind === 'platform' || under.includes(rider)) return false;
  if (vehicle.kind === 'creature' && vehicle.locomotion === 'projectile') return false;
  const above = ridersIn(world).reduce((most, other) => Math.max(most, stackUnder(other).indexOf(rider)), 0);
  return under.length + above <= limits.maxRiderDepth;
}

/** On a ship, where the rider stands, which makes that its helm. On anything else, its top. */
function seatAt(rider: Body, vehicle: Body): Point {
  if (vehicle.kind !== 'platform' || !vehicle.cellsVersion) return [0, vehicle.height, 0];
  const [local, { size }] = [vehicle.toLocal(rider.position), vehicle];
  const within = (metres: number, side: number): number => Math.max(0, Math.min(side, metres));
  return [
    within(local.x, size.x) - size.x / 2,
    within(local.y, size.y),
    within(local.z, size.z) - size.z / 2,
  ];
}

/** Says whether that changes anything. Getting on again would, in the hash, with no action to show for it. */
function seatOn({ population }: Parts, rider: Body, vehicle: Body, ride: Partial<SceneRide>): boolean {
  const { seat = population.breeds.get(vehicle.id)?.seat ?? seatAt(rider, vehicle) } = ride;
  const steers = (ride.steers ?? rider.kind === 'player') && vehicle.kind !== 'platform';
  const isSeated = rider.vehicle === vehicle && rider.seat && `${toPoint(rider.seat)}` === `${seat}`;
  if (isSeated && rider.steers === steers) return false;
  rider.mount(vehicle, { seat: toVec(seat), steers });
  return true;
}

/** The action that puts a body back on what it rides now, or on its feet. */
function backToPresent({ id, vehicle, seat, steers }: Body): Action {
  return vehicle && seat
    ? { type: 'mount', id, vehicle: vehicle.id, seat: toPoint(seat), steers }
    : { type: 'dismount', id };
}

/** Changes nothing when the vehicle is gone, or cannot carry this rider. */
export function mount(
  parts: Parts,
  rider: Body,
  vehicle: Body | undefined,
  ride: Omit<SceneRide, 'vehicle'> = {},
): Action | undefined {
  if (!vehicle || !canRide(parts.world, rider, vehicle)) return undefined;
  const inverse = backToPresent(rider);
  return seatOn(parts, rider, vehicle, ride) ? inverse : undefined;
}

export function dismount(rider: Body): Action | undefined {
  if (!rider.vehicle) return undefined;
  const inverse = backToPresent(rider);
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
  const ids = new Map<string | undefined, number | undefined>(
    [...platformNames].map(([id, name]) => [name, id]),
  );
  for (const [id, { entry }] of population.breeds) if (entry.name !== undefined) ids.set(entry.name, id);
  ids.set(playerName, player?.id);
  const named = (name: string): Body | undefined => world.body(ids.get(name) ?? 0);
  for (const [id, { entry }] of population.breeds) {
    const { rides, owner } = entry;
    const vehicle = rides && named(rides.vehicle);
    if (vehicle) seatOn(parts, world.body(id) as Creature, vehicle, rides);
    if (owner !== undefined) (world.body(id) as Creature).owner = named(owner) ?? null;
  }
}

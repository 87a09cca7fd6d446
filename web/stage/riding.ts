import type { Body } from '../../wasm/core/index.js';
import { creatureTypes } from '../../wasm/runtime/scene/index.js';
import type { Source } from './source.js';

/** In metres from the player's feet to a vehicle's box. */
const mountReach = 2;

export function hasSeat(source: Source, { id }: Body): boolean {
  const entry = source.entryOf?.(id);
  return entry !== undefined && (entry.seat ?? creatureTypes[entry.type].seat) !== undefined;
}

/** The nearest thing that the player can get on without aiming at it, or else the ship that it stands on. */
export function vehicleAtHand(source: Source): Body | undefined {
  const { world, player } = source;
  if (!player) return undefined;
  const feet = player.position;
  const distance = ({ position: { x, y, z } }: Body): number =>
    Math.hypot(x - feet.x, y - feet.y, z - feet.z);
  const near = world.bodiesNear(feet, mountReach);
  const { aboard } = player;
  const ship = aboard?.kind === 'platform' && aboard.cellsVersion && player.onGround ? aboard : undefined;
  return (
    near
      .filter((body) => hasSeat(source, body) && !near.some(({ vehicle }) => vehicle === body))
      .sort((a, b) => distance(a) - distance(b))[0] ?? ship
  );
}

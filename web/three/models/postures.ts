import { ridersIn } from '../../../wasm/core/internals.js';
import {
  BodyTrait,
  type Body,
  type BodyArrays,
  type Creature,
  type Player,
  type World,
} from '../../../wasm/core/index.js';

/** What the world's arrays do not say about how a body holds itself. */
export interface Posture {
  stance?: 'crouching' | 'crawling' | 'seated';
  /** Of a player whose box is lower for now. */
  standingHeight?: number;
  /** Of its vehicle, or its own if it is one: seats turn by that. */
  yaw?: number;
  /** It sits in a cart, and faces the way that goes. */
  inCart?: boolean;
  /** A rider drives it. */
  driven?: boolean;
}

/** By id, for the few bodies that have one. */
export function posturesOf(world: World, { count, id, traits }: BodyArrays): Map<number, Posture> {
  const postures = new Map<number, Posture>();
  const note = (id: number, posture: Posture): unknown =>
    postures.set(id, { ...postures.get(id), ...posture });
  for (let i = 0; i < count; i++) {
    if (!(traits[i] & BodyTrait.player)) continue;
    const player = world.body(id[i]) as Player;
    const stance = player.crawling ? 'crawling' : player.crouching && 'crouching';
    if (stance) note(player.id, { stance, standingHeight: player.rules.playerHeight });
  }
  for (const rider of ridersIn(world)) {
    const vehicle = rider.vehicle as Body;
    const inCart = vehicle.kind === 'creature' && (vehicle as Creature).locomotion === 'cart';
    note(rider.id, { stance: 'seated', yaw: vehicle.yaw, inCart });
    note(vehicle.id, { yaw: vehicle.yaw });
    if (rider.steers) note(vehicle.id, { driven: true });
  }
  return postures;
}

import { bodiesToPack } from '../../../wasm/core/internals.js';
import type { World } from '../../../wasm/core/index.js';

/** What the world's arrays do not say about how a body holds itself. */
export interface Posture {
  stance?: 'crouching' | 'crawling' | 'seated';
  /** Of a player whose box is lower for now. */
  standingHeight?: number;
  /** Of its vehicle, or its own if it is one: seats turn by that. */
  yaw?: number;
  /** A rider drives it. */
  driven?: boolean;
}

/** By id, for the few bodies that have one. */
export function posturesOf(world: World): Map<number, Posture> {
  const postures = new Map<number, Posture>();
  const note = (id: number, posture: Posture): unknown =>
    postures.set(id, { ...postures.get(id), ...posture });
  for (const body of bodiesToPack(world)) {
    if (body.kind === 'player' && (body.crawling || body.crouching)) {
      const stance = body.crawling ? 'crawling' : 'crouching';
      note(body.id, { stance, standingHeight: body.rules.playerHeight });
    }
    const { vehicle } = body;
    if (!vehicle) continue;
    note(body.id, { stance: 'seated', yaw: vehicle.yaw });
    note(vehicle.id, { yaw: vehicle.yaw });
    if (body.steers) note(vehicle.id, { driven: true });
  }
  return postures;
}

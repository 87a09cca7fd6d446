// The first half of saving, which copies little and is quick. The second, `sceneAt`, does the work and needs no world,
// so a server runs it in another thread.
import { BodyTrait, type Player, type Rules } from '../../../core/index.js';
import { bodiesToPack } from '../../../core/internals.js';
import { voidDepth } from '../format/extent.js';
import { toPoint } from '../format/geometry.js';
import type { Point, ScenePlatform, ScenePlayer } from '../format/types.js';
import { pointRange } from '../format/value-shapes.js';
import { valuesOf } from './body-values.js';
import type { Parts } from './parts.js';
import { platformEntry, platformsOf } from './platforms.js';

/** What changes while a scene runs, other than blocks and breeds. It is plain data, and its maps go by body id. */
export interface Moment {
  readonly rules: Rules;
  readonly minY: number;
  /** A server saves none of its players, and so has no `playerId`. */
  readonly player: ScenePlayer;
  readonly playerId: number | undefined;
  readonly bodies: { id: Uint32Array; position: Float64Array; yaw: Float64Array };
  readonly platforms: Map<number, ScenePlatform>;
  /** Of the projectiles. */
  readonly velocities: Map<number, Point>;
  readonly rides: Map<number, { vehicle: number; seat: Point; steers: boolean }>;
  readonly owners: Map<number, number>;
}

/** A body can fly or fall to where no scene may put one. */
export function inRange([x, y, z]: Point, minY: number): Point {
  const { across, up } = pointRange;
  const clamp = (value: number, [min, max]: readonly number[]): number => Math.min(Math.max(value, min), max);
  return [clamp(x, across), clamp(y, [minY - voidDepth, up[1]]), clamp(z, across)];
}

/** Names both points, since edits would move a start that is left open, and the player may be over the void. */
function playerEntry({ scene, world, spawn, respawn }: Parts, player?: Player): ScenePlayer {
  const at = inRange(player ? toPoint(player.position) : spawn, world.minY);
  const rules = player && Object.keys(player.ownRules).length ? player.ownRules : undefined;
  return {
    ...scene.player,
    at,
    ...(player && { yaw: player.yaw, mode: player.mode, rules, ...valuesOf(player) }),
    ...(respawn && `${respawn}` !== `${at}` && { respawn: inRange(respawn, world.minY) }),
  };
}

export function momentOf(parts: Parts, player?: Player): Moment {
  const { world } = parts;
  const { rules, minY } = world;
  const [platforms, velocities, rides, owners] = [new Map(), new Map(), new Map(), new Map()];
  for (const platform of platformsOf(world)) {
    const entry = platformEntry(parts, platform);
    platforms.set(platform.id, { ...entry, at: inRange(entry.at, minY) });
  }
  for (const body of bodiesToPack(world)) {
    const { id, vehicle, seat } = body;
    if (vehicle && seat) rides.set(id, { vehicle: vehicle.id, seat: toPoint(seat), steers: body.steers });
    if (body.kind === 'creature' && body.owner) owners.set(id, body.owner.id);
  }
  const bodies = world.readArrays(({ id, traits, position, velocity, yaw }) => {
    for (let i = 0; i < id.length; i++)
      if (traits[i] & BodyTrait.projectile) velocities.set(id[i], [...velocity.subarray(3 * i, 3 * i + 3)]);
    return { id: id.slice(), position: position.slice(), yaw: yaw.slice() };
  });
  const own = { player: playerEntry(parts, player), playerId: player?.id };
  return { rules, minY, ...own, bodies, platforms, velocities, rides, owners };
}

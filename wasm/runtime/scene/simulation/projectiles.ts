// The bow: shooting arrows, and what a projectile does to the body it hits.
import { Physics, type Body, type Creature } from '../../../core/index.js';
import type { Action } from '../format/actions.js';
import { toVec, type Point } from '../format/geometry.js';
import type { Parts } from './parts.js';
import { breedOf, type Breed } from './population.js';

const bowSpeed = 30;
/** In m/s: from a bow that was hardly drawn, and from one that was fully drawn. */
export const drawnSpeeds = [24, 40] as const;
/** A new arrow clears the oldest past this number. */
const mostArrows = 32;
/** The upward part of a knockback, beside a sideways part of 1. */
const lift = 0.4;
/** However light a body is, it leaves at most this many times as fast as one of mass 1. */
const mostSpeedUp = 1.5;
/** The eyes of a creature, as a share of its height. */
const eyeShare = 0.85;

type Shot = Pick<Action<'shoot'>, 'yaw' | 'pitch' | 'speed'>;

function along(yaw: number, level: number, up: number): Point {
  return [level * Physics.sinDegrees(yaw), up, -level * Physics.cosDegrees(yaw)];
}

export function arrowFrom(archer: Body, { yaw, pitch, speed = bowSpeed }: Shot): Breed {
  const velocity = along(yaw, speed * Physics.cosDegrees(pitch), speed * Physics.sinDegrees(pitch));
  const { x, y, z } = archer.position;
  const eyes = archer.kind === 'player' ? archer.eyeHeight : eyeShare * archer.height;
  return breedOf({ type: 'arrow', at: [x, y + eyes - 0.1, z], yaw, velocity });
}

export function shoot({ population }: Parts, archer: Body, shot: Shot): Creature {
  const arrow = population.add(arrowFrom(archer, shot), undefined, undefined, { owner: archer });
  for (const id of population.idsWhere(({ type }) => type === 'arrow').slice(0, -mostArrows))
    population.remove(id);
  return arrow;
}

/**
 * Lets a stopped projectile knock back the body it has hit. It goes by the projectile's state and not by the `hit`
 * event, since a restored state has no events.
 */
export function settleProjectile({ population }: Parts, id: number): void {
  const knockback = population.breeds.get(id)?.knockback;
  if (!knockback) return;
  const { stuckIn: target, yaw } = population.creature(id);
  if (!target || target.kind === 'platform') return;
  const impulse = knockback * Math.min(1, mostSpeedUp * target.mass);
  target.applyImpulse(toVec(along(yaw, impulse, impulse * lift)));
  population.remove(id);
}

import type { Body } from '../../wasm/core/index.js';

const fixed = (value: number): string => (Math.abs(value) < 0.005 ? 0 : value).toFixed(2);

function stateOf(body: Body): string {
  if (body.flying) return 'flying';
  if (body.inWater) return 'swimming';
  if (body.climbing) return 'climbing';
  return body.onGround ? 'on the ground' : 'in the air';
}

/** How fast the body really moved in the last tick, where its feet are, and what it senses. */
export function readoutOf(body: Body, tickRate: number): string {
  const { x, z } = body.lastMove.applied;
  return [
    `speed ${fixed(Math.hypot(x, z) * tickRate).padStart(6)} m/s`,
    `rise  ${fixed(body.velocity.y).padStart(6)} m/s`,
    `feet  ${fixed(body.position.y).padStart(6)} m`,
    stateOf(body) + (body.slowed ? ', slowed' : ''),
  ].join('\n');
}

import type { Body, World } from '../../wasm/core/index.js';

const fixed = (value: number): string => (Math.abs(value) < 0.005 ? 0 : value).toFixed(2);

type Flags = Pick<Body, 'flying' | 'inWater' | 'climbing' | 'slowed' | 'onGround'>;

/** A body's own flags are what the last tick found, so before the first they are asked of the blocks. */
function flagsOf(body: Body, world: World): Flags {
  if (world.tick > 0) return body;
  const { inWater, climbing, slowdown } = body.senses;
  const onGround = world.moveBox(body.box, { x: 0, y: -0.001, z: 0 }).blockedY;
  return { flying: body.flying, inWater, climbing, slowed: slowdown < 1, onGround };
}

function stateOf({ flying, inWater, climbing, onGround }: Flags): string {
  if (flying) return 'flying';
  if (inWater) return 'swimming';
  if (climbing) return 'climbing';
  return onGround ? 'on the ground' : 'in the air';
}

/** How fast the body really moved in the last tick, where its feet are, and what it senses. */
export function readoutOf(body: Body, world: World): string[] {
  const flags = flagsOf(body, world);
  const { x, z } = body.lastMove.applied;
  return [
    `speed ${fixed(Math.hypot(x, z) * world.rules.tickRate)} m/s`,
    `rise ${fixed(body.velocity.y)} m/s`,
    `feet ${fixed(body.position.y)} m`,
    stateOf(flags) + (flags.slowed ? ', slowed' : ''),
  ];
}

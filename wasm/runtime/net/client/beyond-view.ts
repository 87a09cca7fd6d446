// A client has the terrain only around its player. Where that ends, the server's ships sail on.
import type { Platform, World } from '../../../core/index.js';

/** In metres, for what a turn adds to a tick's move. */
const spare = 2;

function reachesBeyond(world: World, ship: Platform): boolean {
  const { size, velocity } = ship;
  const ahead = spare + (Math.abs(velocity.x) + Math.abs(velocity.z)) * world.rules.tickDuration;
  return [-ahead, size.x + ahead].some((x) =>
    [-ahead, size.z + ahead].some((z) => {
      const corner = ship.toWorld({ x, y: 0, z });
      const cell = { x: Math.floor(corner.x), y: Math.floor(corner.y), z: Math.floor(corner.z) };
      return world.getBlock(cell) === undefined;
    }),
  );
}

/** One step, in which nothing stops a platform that reaches past the client's chunks. */
export function stepBeyondView(world: World): void {
  const beyond = world.bodies.filter(
    (body): body is Platform => body.kind === 'platform' && body.stopsAtBlocks && reachesBeyond(world, body),
  );
  for (const ship of beyond) ship.stopsAtBlocks = false;
  world.step();
  for (const ship of beyond) ship.stopsAtBlocks = true;
}

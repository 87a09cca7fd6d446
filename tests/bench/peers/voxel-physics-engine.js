import aabb from 'aabb-3d';
import { Physics } from 'voxel-physics-engine';
import { directions, HEIGHT, hops, places, SPEED, turn, WIDTH } from '../workload.js';

export function voxelPhysicsEngine(ground, count) {
  const physics = new Physics(
    { gravity: [0, -28, 0] },
    (x, y, z) => y < ground.top(x, z),
    () => false,
  );
  const bodies = places(ground, count).map(({ x, y, z }) =>
    physics.addBody(new aabb([x - WIDTH / 2, y, z - WIDTH / 2], [WIDTH, HEIGHT, WIDTH]), 1, 0),
  );
  const headings = new Uint16Array(count);
  const steer = (walker, heading) => (headings[walker] = heading);
  let tick = 0;
  return {
    count,
    tick() {
      turn(tick++, count, steer);
      // It holds no controls, so the walk is renewed each tick, in the cheapest way there is.
      for (let walker = 0; walker < count; walker++) {
        const body = bodies[walker];
        body.velocity[0] = directions[headings[walker]].x * SPEED;
        body.velocity[2] = directions[headings[walker]].z * SPEED;
        if (hops(walker) && body.resting[1] < 0) body.velocity[1] = 9;
        body._markActive();
      }
      physics.tick(50);
    },
    position: (walker) => ({ x: bodies[walker].aabb.base[0], z: bodies[walker].aabb.base[2] }),
  };
}

import aabb from 'aabb-3d';
import { Physics } from 'voxel-physics-engine';
import { directions, HEIGHT, hops, kinds, places, SPEED, turn, WIDTH } from '../workload.js';

export function voxelPhysicsEngine(ground, count, of = kinds.walkers) {
  const physics = new Physics({ gravity: [0, -28, 0] }, ground.isSolid, () => false);
  const bodies = places(ground, count, of).map(({ x, y, z }, i) => {
    const { width = WIDTH, height = HEIGHT } = of[i % of.length];
    return physics.addBody(new aabb([x - width / 2, y, z - width / 2], [width, height, width]), 1, 0);
  });
  const speeds = Float64Array.from(bodies, (_, i) => of[i % of.length].speed ?? SPEED);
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
        body.velocity[0] = directions[headings[walker]].x * speeds[walker];
        body.velocity[2] = directions[headings[walker]].z * speeds[walker];
        if (hops(walker) && body.resting[1] < 0) body.velocity[1] = 9;
        body._markActive();
      }
      physics.tick(50);
    },
    position: (walker) => ({ x: bodies[walker].aabb.base[0], z: bodies[walker].aabb.base[2] }),
  };
}

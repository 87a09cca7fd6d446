import RAPIER from '@dimforge/rapier3d-compat';
import { directions, HEIGHT, hops, places, SPEED, turn, WIDTH } from '../workload.js';

const DT = 0.05;
const GROUND = 0x0001_ffff;
const WALKER = 0x0002_0001;

/** The cells that a walker can touch: each column from just below its lowest neighbour. */
function surfaceCells({ size, top }) {
  const cells = [];
  for (let z = 0; z < size; z++) {
    for (let x = 0; x < size; x++) {
      const lowest = Math.min(top(x, z), top(x - 1, z), top(x + 1, z), top(x, z - 1), top(x, z + 1));
      for (let y = lowest - 2; y < top(x, z); y++) cells.push(x, y, z);
    }
  }
  return new Int32Array(cells);
}

export async function rapier(ground, count) {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  world.createCollider(
    RAPIER.ColliderDesc.voxels(surfaceCells(ground), { x: 1, y: 1, z: 1 }).setCollisionGroups(GROUND),
  );
  world.step();
  const controller = world.createCharacterController(0.01);
  // Made after the only step, the walkers stay out of the broad phase: only the controller is timed.
  const walkers = places(ground, count).map(({ x, y, z }) => {
    const shape = RAPIER.ColliderDesc.cuboid(WIDTH / 2, HEIGHT / 2, WIDTH / 2).setTranslation(
      x,
      y + HEIGHT / 2,
      z,
    );
    return {
      collider: world.createCollider(shape.setCollisionGroups(WALKER)),
      heading: 0,
      rise: 0,
      onGround: false,
    };
  });
  const steer = (walker, heading) => (walkers[walker].heading = heading);
  let tick = 0;
  return {
    count,
    tick() {
      turn(tick++, count, steer);
      walkers.forEach((walker, i) => {
        if (walker.onGround) walker.rise = hops(i) ? 9 : 0;
        walker.rise -= 28 * DT;
        const { x, z } = directions[walker.heading];
        const wanted = { x: x * SPEED * DT, y: walker.rise * DT, z: z * SPEED * DT };
        controller.computeColliderMovement(walker.collider, wanted, undefined, WALKER);
        const [at, move] = [walker.collider.translation(), controller.computedMovement()];
        walker.collider.setTranslation({ x: at.x + move.x, y: at.y + move.y, z: at.z + move.z });
        walker.onGround = controller.computedGrounded() && walker.rise < 0;
      });
    },
    position: (walker) => walkers[walker].collider.translation(),
  };
}

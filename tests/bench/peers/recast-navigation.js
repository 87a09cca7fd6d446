import { init, NavMeshQuery } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { HEIGHT, WIDTH } from '../workload.js';

await init();

const CELL = 0.25;

/** The top of each column, and the sides where it is higher than the next. */
function meshOf({ size, top }) {
  const [positions, indices] = [[], []];
  const quad = (...corners) => {
    const first = positions.push(...corners) / 3 - 4;
    indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
  };
  for (let z = 0; z < size; z++) {
    for (let x = 0; x < size; x++) {
      const [y, west, north] = [top(x, z), top(x - 1, z), top(x, z - 1)];
      quad(x, y, z, x, y, z + 1, x + 1, y, z + 1, x + 1, y, z);
      if (west !== y) quad(x, y, z, x, west, z, x, west, z + 1, x, y, z + 1);
      if (north !== y) quad(x, y, z, x + 1, y, z, x + 1, north, z, x, north, z);
    }
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

/** `bake` gives `find`, which says whether its path is complete, and `dispose`. */
export function recastNavigation(ground) {
  const { positions, indices } = meshOf(ground);
  return function bake() {
    const { navMesh } = generateSoloNavMesh(positions, indices, {
      cs: CELL,
      ch: CELL,
      walkableHeight: Math.ceil(HEIGHT / CELL),
      walkableClimb: 1.25 / CELL,
      walkableRadius: Math.round(WIDTH / 2 / CELL),
    });
    const query = new NavMeshQuery(navMesh);
    return {
      find(from, to) {
        const end = query.computePath(from, to).path.at(-1);
        return Math.hypot(end.x - to.x, end.z - to.z) < 0.5;
      },
      dispose() {
        query.destroy();
        navMesh.destroy();
      },
    };
  };
}

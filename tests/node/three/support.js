import { Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { World } from 'voxstep';
import { rotationToYaw, WorldView } from 'voxstep/three';
import { onTestFinished } from 'vitest';
import { Batch } from '../../../web/three/blocks/batch.ts';

export const at = (x, y, z) => ({ x, y, z });

const blocks = {
  stone: {},
  glass: {},
  slab: { boxes: [[0, 0, 0, 1, 0.5, 1]] },
  fence: { boxes: [[0, 0, 0, 1, 1.5, 1]] },
  water: { liquid: true },
  ladder: { boxes: [], climbable: true },
  tallGrass: { boxes: [] },
};

/** A world with a few block types, a view of it, and a camera that looks north over the origin. */
export function setUp(options) {
  const world = new World();
  onTestFinished(() => world.dispose());
  const ids = Object.fromEntries(
    Object.entries(blocks).map(([name, block]) => [name, world.defineBlock({ name, ...block })]),
  );
  const camera = new PerspectiveCamera(70);
  camera.position.set(0, 66, 12);
  return { world, ids, camera, view: new WorldView(world, options) };
}

export function batchesOf(view) {
  const batches = [];
  view.traverse((object) => object instanceof Batch && batches.push(object));
  return batches;
}

/** Every quad that would be drawn now: four corners in world coordinates, each with its texture and red light. */
export function drawnQuads(view) {
  return batchesOf(view).flatMap(({ geometry, position, parent }) => {
    const { position: places, texel, tone } = geometry.attributes;
    const corner = (i) => ({
      ...new Vector3().fromBufferAttribute(places, i).add(position),
      layer: parent.palette.tiles.layers[texel.array[4 * i + 2]],
      light: tone.array[4 * i],
    });
    return Array.from({ length: geometry.drawRange.count / 6 }, (_, quad) =>
      [0, 1, 2, 3].map((i) => corner(4 * quad + i)),
    ).filter(([a, , c]) => !new Vector3().copy(a).equals(c));
  });
}

export function meshedQuads(view) {
  view.finishMeshing();
  return drawnQuads(view);
}

/** The copies of the last frame that have this attribute, from west to east. `read` gets a copy's attributes by name, and its axes. */
function drawnCopies(view, attribute, read) {
  const copies = [];
  view.updateMatrixWorld();
  view.traverseVisible((mesh) => {
    for (let i = 0; mesh.geometry?.attributes[attribute] && i < mesh.count; i++) {
      const get = (key) => [0, 1, 2, 3].map((part) => mesh.geometry.attributes[key].getComponent(i, part));
      const matrix = new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld);
      const [x, y, z, origin] = [0, 1, 2, 3].map((column) =>
        new Vector3().setFromMatrixColumn(matrix, column),
      );
      copies.push({ name: mesh.name, ...origin, ...read(get, { x, y, z }) });
    }
  });
  return copies.sort((a, b) => a.x - b.x);
}

/** The figures of the last frame, as the shader gets them. */
export function drawnFigures(view) {
  return drawnCopies(view, 'pose', (get, { x, y, z }) => {
    const [stride, , seated, prone] = get('pose');
    const tilt = Math.atan2(-z.y / z.length(), y.y / y.length());
    return { yaw: rotationToYaw(Math.atan2(-x.z, x.x)), pixel: y.length(), tilt, stride, seated, prone };
  });
}

export function drawnPlatforms(view) {
  const { layers } = view.children[0].palette.tiles;
  return drawnCopies(view, 'extent', (get, { x, y, z }) => ({
    size: [x.x, y.y, z.z],
    textures: get('layers')
      .slice(0, 3)
      .map((layer) => layers[layer].name),
  }));
}

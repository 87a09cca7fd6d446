import { beforeAll, onTestFinished } from 'vitest';
import { init } from 'voxstep';
import { importBuild, readStructure } from 'voxstep/formats';
import { loadScene } from 'voxstep/scene';

beforeAll(() => init());

/** What a file holds, as `{'x,y,z': block}`. */
export async function cellsOf(bytes) {
  const blocks = [...(await readStructure(bytes)).blocks()];
  return Object.fromEntries(blocks.map(({ position: { x, y, z }, block }) => [[x, y, z], block]));
}

export function load(scene) {
  const loaded = loadScene(scene);
  onTestFinished(() => loaded.world.dispose());
  return loaded;
}

/** A file's scene, loaded with some of its fields replaced. */
export const play = async (bytes, fields) => load({ ...(await importBuild(bytes)).scene, ...fields });

export const nameAt = (world, x, y, z) => world.blocks[world.getBlock({ x, y, z })].name;

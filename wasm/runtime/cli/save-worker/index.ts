// The thread that saves a server's world. It never loads the physics.
import { parentPort, workerData } from 'node:worker_threads';
import { CellMap } from '../../scene/format/cell-map.js';
import { checkScene, formatScene, sceneLimits } from '../../scene/index.js';
import type { Moment } from '../../scene/simulation/moment.js';
import type { Breed } from '../../scene/simulation/population.js';
import { sceneAt } from '../../scene/simulation/to-scene.js';
import type { SaveOrder, SaveResult, SaveSetup } from './messages.js';
import { SaveFile } from './save-file.js';

const setup = workerData as SaveSetup;
let backup: string | undefined;
const file = new SaveFile(setup.file, (name) => (backup = name));
const changes = new CellMap<string>();
const breeds = new Map<number, Breed>();

function textAt(moment: Moment): string {
  // A file that would not open must not replace one that does.
  const text = formatScene(checkScene(sceneAt(setup.scene, moment, breeds, changes)));
  if (Buffer.byteLength(text) > sceneLimits.text)
    throw new Error(`the world takes more than ${sceneLimits.text} bytes`);
  return text;
}

async function save(moment: Moment, newBreeds: ReadonlyMap<number, Breed>): Promise<SaveResult> {
  newBreeds.forEach((breed, id) => breeds.set(id, breed));
  const alive = new Set(moment.bodies.id);
  for (const id of breeds.keys()) if (!alive.has(id)) breeds.delete(id);
  backup = undefined;
  try {
    await file.write(textAt(moment));
    return { backup };
  } catch (error) {
    return { backup, failure: (error as Error).message };
  }
}

parentPort?.on('message', async (order: SaveOrder) => {
  if ('at' in order) changes.set(order.at, order.block);
  else parentPort?.postMessage(await save(order.moment, order.newBreeds));
});

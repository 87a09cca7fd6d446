// A user's file. Each expected error shows that a type arrived, and is not `any`.
import { PerspectiveCamera, Texture } from 'three';
import { init, World } from 'voxstep';
import 'voxstep/element';
import { readStructure } from 'voxstep/formats';
import { Predictor, type Bytes, type Send } from 'voxstep/net';
import { builtInScenes, loadScene } from 'voxstep/scene';
import { CameraRig, meshChunk, WorldView } from 'voxstep/three';
import { chunkArrays } from 'voxstep/mesh';
import { WorldView as NodeView } from 'voxstep/webgpu';

await init();
const world = new World({ rules: { gravity: 10 } });
// @ts-expect-error There is no such constant.
world.setRules({ levity: 1 });
for (const body of world.bodies) {
  if (body.kind === 'player') body.steer({ forward: 1 });
  else if (body.kind === 'creature') body.steer({ speed: 1 });
  else body.route = null;
  // @ts-expect-error Only a player has controls.
  if (body.kind !== 'player') void body.controls;
}
for (const event of world.events) {
  if (event.type === 'land') event.speed.toFixed();
  // @ts-expect-error A touch has no speed.
  if (event.type === 'touch') void event.speed;
}
world.withArrays(({ position, width }) => {
  position[0] = width[0];
  // @ts-expect-error It is only for reading.
  width[0] = 1;
});
// @ts-expect-error Ticks are a number.
loadScene(builtInScenes.pen).step('one');
const send: Send = (bytes) => (bytes satisfies Bytes).byteLength;
new Predictor(send);
// @ts-expect-error It takes a function.
new Predictor(5);
// @ts-expect-error It takes bytes.
await readStructure(5);
// @ts-expect-error It inherits a boolean from three.js.
new WorldView(world).visible = 'yes';
const textures = { moss: new Texture(), bark: { image: new Image(), x: 0, y: 0, width: 16 } };
meshChunk(world, { x: 0, y: 4, z: 0 }, { textures, looks: { log: { texture: 'bark' } } }).dispose();
chunkArrays(world, { x: 0, y: 4, z: 0 }, { textures }).groups[0].image?.data.at(0);
new CameraRig(new PerspectiveCamera(), new NodeView(world)).snap();
new CameraRig(new PerspectiveCamera(), world).snap();

const element = document.createElement('voxstep-sandbox');
element.addEventListener('tick', (event) => event.detail.tick.toFixed());
element.addEventListener('click', (event) => event.clientX);
element.autoplay = false;
// @ts-expect-error There is no world until it is ready.
element.world.step();

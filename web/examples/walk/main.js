import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { init, World } from 'voxstep';
import { CameraRig, PlayerInput, Sky, TickClock, WorldView } from 'voxstep/three';

// The world: this part also runs on a server.
await init();
const world = new World();
const grass = world.defineBlock({ name: 'grass' });
const fence = world.defineBlock({ name: 'fence', boxes: [[0, 0, 0, 1, 1.5, 1]] });
world.fill({ x: -12, y: 63, z: -12 }, { x: 12, y: 63, z: 12 }, grass);
world.fill({ x: -9, y: 64, z: -9 }, { x: 9, y: 64, z: 9 }, fence);
world.fill({ x: -8, y: 64, z: -8 }, { x: 8, y: 64, z: 8 }, 0);

const player = world.addPlayer({ position: { x: 0.5, y: 64, z: 2.5 } });
const figures = new Map();
for (let i = 0; i < 10; i++) {
  const position = { x: 2 * (i % 5) - 3.4, y: 64, z: i < 5 ? 0 : -3 };
  const animal = world.addCreature({ position, yaw: 120 + 37 * i, width: 0.9, height: i % 2 ? 0.9 : 1.4 });
  figures.set(animal.id, i % 2 ? 'pig' : 'cow');
}

// The picture: an ordinary three.js scene.
const container = document.querySelector('#game');
const renderer = new WebGLRenderer({ antialias: true });
renderer.setPixelRatio(devicePixelRatio);
container.append(renderer.domElement);
const scene = new Scene();
const camera = new PerspectiveCamera(70, 1, 0.05, 500);
const view = new WorldView(world, { figures: (id) => figures.get(id) });
const sky = new Sky(scene);
scene.add(view);
new ResizeObserver(() => {
  renderer.setSize(container.clientWidth, container.clientHeight);
  camera.aspect = container.clientWidth / container.clientHeight;
}).observe(container);

const input = new PlayerInput(container);
const rig = new CameraRig(camera, view, { mode: 'third' });
const clock = new TickClock(world.rules.tickRate);
input.pitch = -20;

renderer.setAnimationLoop((now) => {
  const ticks = clock.advance(now);
  input.update(clock.seconds);
  for (let tick = 0; tick < ticks; tick++) {
    player.steer(input.controls(player));
    world.step();
  }
  rig.update(player, input, clock.alpha, clock.seconds);
  view.update(camera, clock.alpha);
  sky.update(view, camera);
  renderer.render(scene, camera);
});

window.world = world; // To try things in the console.

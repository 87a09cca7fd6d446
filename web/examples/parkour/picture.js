import {
  CircleGeometry,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { CameraRig, Sky, WorldView } from 'voxstep/three';
import { playersOf, runOf } from './game.js';
import { looks, outfitOf, textures } from './looks.js';
import { Sparks } from './sparks.js';

const viewDistance = 150;
const confetti = ['#ffd23f', '#ff6b57', '#3ddc97', '#3d9bff', '#fff'];

/** Draws the world of a client that is ready. */
export function createPicture(container, client) {
  const { world, player } = client;
  const renderer = new WebGLRenderer({ antialias: true });
  renderer.setPixelRatio(Math.min(2, devicePixelRatio));
  container.prepend(renderer.domElement);
  const camera = new PerspectiveCamera(68, 1, 0.1, 500);
  new ResizeObserver(() => {
    renderer.setSize(container.clientWidth, container.clientHeight);
    camera.aspect = container.clientWidth / container.clientHeight;
    camera.fov = camera.aspect < 1 ? 88 : 68;
  }).observe(container);

  const figures = (id) => ({ figure: 'player', tint: outfitOf(client.tagOf(id)).color });
  const view = new WorldView(world, { looks, textures, figures, viewDistance, meshingBudget: 6 });
  const sparks = new Sparks();
  // A shadow right under the player shows where a jump will end.
  const marker = new Mesh(
    new CircleGeometry(0.4, 24).rotateX(-Math.PI / 2).translate(0, 0.03, 0),
    new MeshBasicMaterial({ color: '#101828', transparent: true, opacity: 0.35, depthWrite: false }),
  );
  const scene = new Scene().add(view, sparks, marker);
  const sky = new Sky(scene, { viewDistance, cloudsBelow: true });
  const rig = new CameraRig(camera, view, { mode: 'third', distance: 16 });

  // Effects follow from how a player's state differs from the last frame's, so a replay cannot repeat them.
  const lastRuns = new WeakMap();
  function celebrate(body) {
    const run = runOf(body);
    const last = lastRuns.get(body) ?? run;
    const at = view.positions.get(body.id);
    if (run.finishedAt && !last.finishedAt) sparks.burst(at, 220, 8, ...confetti);
    else if (run.checkpoint > last.checkpoint) sparks.burst(at, 50, 5, ...confetti);
    if (run.falls > last.falls) sparks.burst(at, 24, 3, '#fff');
    if (run.shovedAt > last.shovedAt) sparks.burst(at, 24, 4, '#ffd23f');
    if (client.tick < run.dashedAt + 9) sparks.burst(at, 3, 1, '#fff', outfitOf(client.tagOf(body.id)).color);
    lastRuns.set(body, run);
  }

  function draw(input, { alpha, seconds }) {
    view.positions.clear();
    for (const body of world.bodies) view.positions.set(body.id, client.drawnPosition(body, alpha));
    playersOf(world).forEach(celebrate);
    sparks.update(seconds);

    const feet = view.positions.get(player.id);
    const below = world.raycast({ ...feet, y: feet.y + 0.5 }, { x: 0, y: -1, z: 0 }, 12);
    marker.visible = Boolean(below) && !player.onGround;
    if (below) marker.position.copy(below.point);

    // The camera stands back until play starts.
    rig.distance = MathUtils.damp(rig.distance, input.captured ? 6 : 16, 5, seconds);
    rig.update(player, input, alpha, seconds);
    view.update(camera, alpha);
    sky.update(view, camera);
    renderer.render(scene, camera);
  }

  return { draw };
}

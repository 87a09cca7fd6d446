import * as THREE from 'three';
import { blockLooks } from 'voxstep/scene';
import { CameraRig, Sky, WorldView } from 'voxstep/three';
import { blocks } from './course.js';
import { moveSparks, showEffects, sparks } from './effects.js';
import { playersOf } from './game.js';
import { outfitOf } from './outfits.js';

const viewDistance = 150;

/** Gives a function that draws the world of a client that is ready. */
export function createPicture(container, client) {
  const { world, player } = client;
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setPixelRatio(Math.min(2, devicePixelRatio));
  container.prepend(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(68, 1, 0.1, 500);
  new ResizeObserver(() => {
    renderer.setSize(container.clientWidth, container.clientHeight);
    camera.aspect = container.clientWidth / container.clientHeight;
    camera.fov = camera.aspect < 1 ? 88 : 68;
  }).observe(container);

  const figures = (id) => ({ figure: 'player', tint: outfitOf(client.tagOf(id)).color });
  const view = new WorldView(world, {
    looks: blockLooks({ blocks }),
    figures,
    viewDistance,
    meshingBudget: 6,
  });
  // A shadow right under the player shows where a jump will end.
  const marker = new THREE.Mesh(
    new THREE.CircleGeometry(0.4, 24).rotateX(-Math.PI / 2).translate(0, 0.03, 0),
    new THREE.MeshBasicMaterial({ color: '#101828', transparent: true, opacity: 0.35, depthWrite: false }),
  );
  const scene = new THREE.Scene().add(view, sparks, marker);
  const sky = new Sky(scene, { viewDistance, cloudsBelow: true });
  const rig = new CameraRig(camera, view, { mode: 'third', distance: 16 });

  return function draw(input, { alpha, seconds }) {
    view.positions.clear();
    for (const body of world.bodies) view.positions.set(body.id, client.drawnPosition(body, alpha));
    for (const body of playersOf(world)) showEffects(body, view.positions.get(body.id), body === player);
    moveSparks(seconds);

    const feet = view.positions.get(player.id);
    const below = world.raycast({ ...feet, y: feet.y + 0.5 }, { x: 0, y: -1, z: 0 }, 12);
    marker.visible = Boolean(below) && !player.onGround;
    if (below) marker.position.copy(below.point);

    // The camera stands back until play starts.
    rig.distance = THREE.MathUtils.damp(rig.distance, input.captured ? 6 : 16, 5, seconds);
    rig.update(player, input, alpha, seconds);
    view.update(camera, alpha);
    sky.update(view, camera);
    renderer.render(scene, camera);
  };
}

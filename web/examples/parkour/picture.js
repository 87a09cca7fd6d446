import * as THREE from 'three';
import { CameraRig, Sky, WorldView } from 'voxstep/three';
import { moveSparks, sparks } from './effects.js';
import { looks, outfitOf, textures } from './looks.js';

const viewDistance = 150;

/** Gives a function that draws the world of a connection's client. */
export function createPicture(container, connection) {
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setPixelRatio(Math.min(2, devicePixelRatio));
  container.prepend(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(68, 1, 0.1, 500);
  new ResizeObserver(() => {
    renderer.setSize(container.clientWidth, container.clientHeight);
    camera.aspect = container.clientWidth / container.clientHeight;
    camera.fov = camera.aspect < 1 ? 88 : 68;
  }).observe(container);

  const figures = (id) => ({ figure: 'player', tint: outfitOf(connection.client.tagOf(id)).color });
  const view = new WorldView(connection.client.world, { looks, textures, figures, viewDistance });
  // A shadow right under the player shows where a jump will end.
  const shadow = new THREE.Mesh(
    new THREE.CircleGeometry(0.4, 24).rotateX(-Math.PI / 2).translate(0, 0.03, 0),
    new THREE.MeshBasicMaterial({ color: '#101828', transparent: true, opacity: 0.35, depthWrite: false }),
  );
  const scene = new THREE.Scene().add(view, sparks, shadow);
  const sky = new Sky(scene, { viewDistance, cloudsBelow: true });
  const rig = new CameraRig(camera, view, { mode: 'third', distance: 16 });

  return function draw(client, input, { alpha, seconds }) {
    const { world, player } = client;
    view.world = world; // After a break it is a new one.
    view.positions.clear();
    for (const body of world.bodies) view.positions.set(body.id, client.drawnPosition(body, alpha));
    const below = !player.onGround && world.raycast(view.positions.get(player.id), { x: 0, y: -1, z: 0 }, 12);
    shadow.visible = Boolean(below);
    if (below) shadow.position.copy(below.point);
    moveSparks(seconds);

    // The camera stands back until play starts.
    rig.distance = THREE.MathUtils.damp(rig.distance, input.captured ? 6 : 16, 5, seconds);
    rig.update(player, input, alpha, seconds);
    view.update(camera, alpha);
    sky.update(view, camera);
    renderer.render(scene, camera);
  };
}

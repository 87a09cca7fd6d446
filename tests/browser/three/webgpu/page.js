// One village, drawn by either renderer.
import * as THREE from 'three';
import { WebGPURenderer } from 'three/webgpu';
import { init, World } from 'voxstep';
import * as glsl from 'voxstep/three';
import * as nodes from 'voxstep/webgpu';

const at = (x, y, z) => ({ x, y, z });
const figures = ['player', 'cow', 'item', 'villager', 'spider', 'horse'];

/** Has every kind of surface that a view draws, in motion. */
function village(x) {
  const world = new World();
  const place = (block, from, to = from) =>
    world.fill(at(x + from[0], from[1], from[2]), at(x + to[0], to[1], to[2]), world.defineBlock(block));
  place({ name: 'grass' }, [-8, 62, -40], [8, 63, 4]);
  place({ name: 'water', liquid: true }, [-3, 63, 2], [-2, 63, 2]);
  place({ name: 'belt', flow: at(-1.5, 0, 0) }, [0, 63, 2], [2, 63, 2]);
  place({ name: 'tallGrass', boxes: [] }, [-4, 64, 0]);
  place({ name: 'lamp' }, [3, 64, 1]);
  place({ name: 'wool' }, [-4, 64, -3], [-3, 66, -3]);
  world.addPlatform({ position: at(x, 66.5, -2), size: at(2, 0.5, 1.5), block: 1 });
  world
    .addPlayer({ position: at(x - 2, 64, 1) })
    .steer({ forward: 1, yaw: 120, sneak: true, usingItem: true });
  for (let i = 0; i < 5; i++)
    world
      .addCreature({ position: at(x + 1.4 * i - 3, 64, -1), width: 0.8, height: 1.3 })
      .steer({ wish: at(1, 0, 0.5), speed: 2 });
  world.step(7);
  return world;
}

async function rendererFor(kind) {
  if (kind === 'WebGL') return new THREE.WebGLRenderer();
  const renderer = await new WebGPURenderer({ forceWebGL: kind === 'fallback' }).init();
  if (kind === 'WebGPU' && !renderer.backend.isWebGPUBackend) throw new Error('This browser has no WebGPU');
  return renderer;
}

/** The RGBA bytes of two frames. Between them, blocks are edited and a crowd arrives. */
window.photograph = async (kind, { lit = false, x = 0, entry, size: [width, height] = [240, 160] } = {}) => {
  await init();
  const { Sky, WorldView } = { glsl, nodes }[entry ?? (kind === 'WebGL' ? 'glsl' : 'nodes')];
  const renderer = await rendererFor(kind);
  renderer.setSize(width, height);
  renderer.shadowMap.enabled = lit;
  const world = village(x);
  const view = new WorldView(world, {
    lit,
    looks: { wool: { tint: '#c03030' } },
    figures: (id) => figures[id - 2] ?? 'pig',
    signs: [{ position: at(x + 3, 64, -2), text: 'Here' }],
  });
  const scene = new THREE.Scene().add(view);
  const sky = new Sky(scene, { viewDistance: 40 });
  const sun = new THREE.DirectionalLight('white', 2.5);
  sun.position.set(6, 74, 5);
  sun.target.position.set(0, 64, 0);
  sun.castShadow = true;
  sun.shadow.normalBias = 0.05;
  if (lit) scene.add(sun, sun.target, new THREE.AmbientLight('white', 0.6));
  const camera = new THREE.PerspectiveCamera(60, width / height, 0.05, 500);
  camera.position.set(x + 0.01, 66, 6);
  camera.lookAt(x, 65, 0);

  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  const frame = async () => {
    await new Promise(requestAnimationFrame);
    view.finishMeshing();
    view.update(camera, 0.5);
    sky.update(view, camera);
    renderer.render(scene, camera);
    context.drawImage(renderer.domElement, 0, 0);
    return context.getImageData(0, 0, width, height).data;
  };
  const first = await frame();
  world.setBlock(at(x + 1, 64, 3), world.defineBlock({ name: 'bricks' }));
  for (let i = 0; i < 40; i++)
    world.addCreature({ position: at(x - 7 + i / 3, 64, -6 - (i % 4)), width: 0.9, height: 0.9 });
  const second = await frame();
  for (const part of [view, sky, renderer, world]) part.dispose();
  return [first, second];
};

/**
 * For each frame, the share of pixels that differ from what a `WebGLRenderer` draws.
 * Water and fog may differ a little, since the other renderer blends in linear light.
 */
window.sharesChanged = async (kind, options) => {
  const [usual, seen] = [await window.photograph('WebGL', options), await window.photograph(kind, options)];
  return usual.map((frame, turn) => {
    let count = 0;
    for (let i = 0; i < frame.length; i += 4)
      count += [0, 1, 2].some((c) => Math.abs(frame[i + c] - seen[turn][i + c]) > 40);
    return count / (frame.length / 4);
  });
};

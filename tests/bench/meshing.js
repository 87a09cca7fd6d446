import { init, World } from '../../wasm/core/index.ts';
import { Mesher } from '../../web/three/blocks/mesher.ts';
import { Neighbourhood } from '../../web/three/blocks/neighbourhood.ts';
import { Palette } from '../../web/three/blocks/palette.ts';
import { TileSet } from '../../web/three/textures/tile-set.ts';

const side = 8;

/** Rolling grass hills with lakes and tufts, whose surface lies in the chunks at y = 4. */
function hills() {
  const world = new World();
  const grass = world.defineBlock({ name: 'grass' });
  const water = world.defineBlock({ name: 'water', liquid: true });
  const tuft = world.defineBlock({ name: 'tallGrass', boxes: [] });
  for (let x = -16; x < 16 * (side + 1); x++) {
    for (let z = -16; z < 16 * (side + 1); z++) {
      const y = Math.round(71 + 3 * Math.sin(x / 9) + 3 * Math.cos(z / 11));
      world.fill({ x, y: 48, z }, { x, y, z }, grass);
      if (y < 68) world.fill({ x, y: y + 1, z }, { x, y: 68, z }, water);
      else if ((x * 7 + z * 13) % 17 === 0) world.setBlock({ x, y: y + 1, z }, tuft);
    }
  }
  return world;
}

/**
 * Times all that the view does for a changed surface chunk: reading it and its border from wasm memory,
 * shadows, fingerprinting and meshing. Gives the median over `rounds` passes of 64 chunks, and the quads as a check.
 */
export async function timeMeshing(rounds = 21) {
  await init();
  const world = hills();
  const neighbourhood = new Neighbourhood();
  const mesher = new Mesher(neighbourhood);
  const palette = new Palette(world, {}, new TileSet());
  const chunks = side * side;
  let quads = 0;
  const times = Array.from({ length: rounds }, () => {
    quads = 0;
    const start = performance.now();
    for (let i = 0; i < chunks; i++) {
      neighbourhood.read(world, { x: i % side, y: 4, z: Math.floor(i / side) }, palette);
      neighbourhood.fingerprint(palette);
      mesher.mesh(palette.styles, { x: 0, y: 0, z: 0 });
      quads += mesher.solid.count + mesher.translucent.count;
    }
    return performance.now() - start;
  });
  world.dispose();
  const median = times.sort((a, b) => a - b)[rounds >> 1];
  return { microsecondsPerChunk: (median * 1000) / chunks, quadsPerChunk: quads / chunks };
}

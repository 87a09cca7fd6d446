import { DataTexture, Mesh, Raycaster, Texture, Triangle, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { init } from 'voxstep';
import { chunkArrays } from 'voxstep/mesh';
import { meshChunk, WorldView } from 'voxstep/three';
import { at, setUp } from './support.js';

beforeAll(() => init());

const image = { data: new Uint8Array(64 * 32 * 4).fill(255), width: 64, height: 32 };
const tile = (x, y) => ({ image, x, y, width: 16 });
const textures = { rock: tile(16, 0), moss: tile(48, 16) };
const looks = { stone: { texture: 'rock', top: 'moss' } };

/** What a ray meets in a chunk's mesh, in the chunk's own coordinates. */
const hit = (geometry, from, direction) =>
  new Raycaster(new Vector3(...from), new Vector3(...direction)).intersectObject(new Mesh(geometry))[0];

test('it holds the faces that can be seen, also beside another chunk, with normals that face outwards', () => {
  const { world, ids } = setUp();
  world.fill(at(-2, 65, 3), at(0, 65, 3), ids.stone);
  const geometry = meshChunk(world, at(-1, 4, 0));
  geometry.computeBoundingBox();
  expect(geometry.boundingBox).toMatchObject({ min: at(14, 1, 3), max: at(16, 2, 4) });
  const { index, attributes } = geometry;
  expect(index.count).toBe(9 * 6);
  for (let i = 0; i < index.count; i += 3) {
    const corners = index.array.subarray(i, i + 3);
    const winding = new Triangle()
      .setFromAttributeAndIndices(attributes.position, ...corners)
      .getNormal(new Vector3());
    expect(winding.dot(new Vector3().fromBufferAttribute(attributes.normal, corners[0]))).toBe(1);
  }
  expect(meshChunk(world, at(9, 4, 9)).index.count).toBe(0);
});

test('uv points into the atlas, upright, and each texture is a group', () => {
  const { world, ids } = setUp();
  world.setBlock(at(0, 64, 0), ids.stone);
  const geometry = meshChunk(world, at(0, 4, 0), { looks, textures });
  const pixel = (...ray) => {
    const { x, y } = hit(geometry, ...ray).uv;
    return [Math.round(x * 64), Math.round((1 - y) * 32)];
  };
  expect(pixel([0.25, 0.875, 5], [0, 0, -1])).toEqual([20, 2]);
  expect(pixel([0.25, 5, 0.125], [0, -1, 0])).toEqual([52, 18]);
  expect(geometry.userData.textures).toEqual(['rock', 'moss']);
  expect(geometry.groups).toEqual([
    { start: 0, count: 30, materialIndex: 0 },
    { start: 30, count: 6, materialIndex: 1 },
  ]);
});

test('colours hold ambient occlusion, and no sun', () => {
  const { world, ids } = setUp();
  const reds = () =>
    new Set(meshChunk(world, at(0, 4, 0)).attributes.color.array.filter((_, i) => i % 3 === 0));
  world.fill(at(0, 64, 0), at(8, 64, 8), ids.stone);
  world.setBlock(at(4, 68, 4), ids.stone);
  expect([...reds()]).toEqual([1]);
  world.setBlock(at(4, 65, 4), ids.stone);
  expect(Math.min(...reds())).toBeLessThan(0.7);
});

test('the plain arrays come with the built-in images, and say what is translucent', () => {
  const { world, ids } = setUp();
  world.setBlock(at(0, 64, 0), ids.stone);
  world.setBlock(at(4, 64, 0), ids.water);
  const { positions, indices, groups } = chunkArrays(world, at(0, 4, 0), { looks, textures });
  expect([positions.length, indices.length]).toEqual([12 * 12, 12 * 6]);
  expect(groups).toMatchObject([
    { texture: 'rock', start: 0, count: 30, translucent: false, image: undefined },
    { texture: 'moss', start: 30, count: 6, translucent: false, image: undefined },
    { texture: 'water', start: 36, count: 36, translucent: true, image: { width: 16, height: 16 } },
  ]);
});

test.each([
  ['rock.png', /textures.rock must be an image or an atlas tile, not "rock.png"/],
  [new Texture(), /textures.rock has no pixels.*until it has loaded/],
  [{ naturalWidth: 0, width: 16, height: 16 }, /has no pixels/],
  [tile(56, 0), /textures.rock.width must be an integer from 1 to 8, not 16/],
  [{ image, x: 0, y: 0, size: 16 }, /has no "size"/],
  [new DataTexture(new Float32Array(4), 1, 1), /textures.rock.data must be 4 bytes of RGBA/],
  [{ data: new Uint8Array(2048 * 4), width: 2048, height: 1 }, /2048 × 1 pixels/],
])('bad texture %# is refused by name', (rock, message) => {
  const { world } = setUp();
  expect(() => new WorldView(world, { textures: { rock } })).toThrow(message);
  expect(() => meshChunk(world, at(0, 0, 0), { textures: { rock } })).toThrow(message);
});

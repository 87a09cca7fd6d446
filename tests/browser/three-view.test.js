/* global THREE, FogExp2, WebGLRenderTarget, at, differences, studio, blockIcon, modelIcon */
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { figureNames } from '../../wasm/runtime/scene/looks.ts';
import { launchBrowser, openPage } from '../support/browser.js';
import { servePage } from './three/serve.js';

let browser, server, page, errors;

beforeAll(async () => {
  [browser, server] = await Promise.all([launchBrowser(), servePage()]);
  ({ page, errors } = await openPage(browser));
  await page.goto(server.url);
  await page.evaluate(() => window.ready);
});
afterEach(() => expect(errors.splice(0)).toEqual([]));
afterAll(() => Promise.all([browser?.close(), server?.close()]));

test('sky, grass, a tint and water have their colours, and water tints the view from inside', async () => {
  const colors = await page.evaluate(() => {
    const { world, draw, dispose } = studio({ looks: { red: { texture: 'plain', tint: '#c02010' } } });
    const ids = [{ name: 'grass' }, { name: 'red' }, { name: 'water', liquid: true }].map((block) =>
      world.defineBlock(block),
    );
    ids.forEach((id, i) => world.fill(at(i * 4, 63, 0), at(i * 4 + 3, 63, 3), id));
    world.fill(at(8, 62, 0), at(11, 62, 3), ids[1]);
    const middle = (from, to) => [
      ...draw(from, to)
        .slice((60 * 160 + 80) * 4)
        .slice(0, 3),
    ];
    const down = (x, y) => middle([x, y, 2], [x, 0, 2.1]);
    const seen = {
      sky: middle([0, 70, 0], [0, 99, -1]),
      grass: down(2, 66),
      red: down(6, 66),
      through: down(10, 66),
      inside: down(10, 63.5),
    };
    dispose();
    return seen;
  });
  const strongest = (color) => 'rgb'[color.indexOf(Math.max(...color))];
  expect([colors.sky, colors.grass, colors.through].map(strongest)).toEqual(['b', 'g', 'b']);
  [0xc0, 0x20, 0x10].forEach((value, i) => expect(Math.abs(colors.red[i] - value)).toBeLessThan(8));
  expect(colors.through[0]).toBeGreaterThan(80);
  expect(colors.inside[2]).toBeGreaterThan(colors.red[2] + 30);
});

test("without a Sky it takes the scene's own fog, and a render target gets linear colours", async () => {
  const { clear, fogged, linear } = await page.evaluate(() => {
    const { world, scene, camera, sky, renderer, draw, dispose } = studio({
      looks: { grey: { texture: 'plain', tint: '#808080' } },
    });
    world.fill(at(-4, 63, -4), at(4, 63, 4), world.defineBlock({ name: 'grey' }));
    const red = () => draw([0, 66, 0], [0, 0, 0.1])[(60 * 160 + 80) * 4];
    red();
    sky.dispose();
    const clear = red();
    const target = new WebGLRenderTarget(1, 1);
    const pixel = new Uint8Array(4);
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
    renderer.setRenderTarget(null);
    target.dispose();
    scene.fog = new FogExp2('#ff0000', 5);
    const fogged = red();
    dispose();
    return { clear, fogged, linear: pixel[0] };
  });
  expect(Math.abs(clear - 128)).toBeLessThan(5);
  expect(Math.abs(linear - 55)).toBeLessThan(5);
  expect(fogged).toBe(255);
});

test('a pass that overrides the material sees blocks, bodies and platforms where they are, and no sky', async () => {
  const { covered, misplaced } = await page.evaluate(() => {
    const { world, scene, sky, draw, dispose } = studio({ figures: () => 'player' });
    const stone = world.defineBlock({ name: 'stone' });
    world.fill(at(-2, 63, -2), at(1, 63, 1), stone);
    world.addCreature({ position: at(0, 64, 0), yaw: 70, width: 0.6, height: 1.8 });
    world.addPlatform({ position: at(2, 65, 0), size: at(1, 0.5, 2), block: stone });
    const picture = () => draw([1, 66, 5], [0, 64.5, 0]).filter((_, i) => i % 4 === 1);
    sky.visible = false;
    const colors = picture();
    sky.visible = true;
    scene.overrideMaterial = new THREE.MeshNormalMaterial({ side: THREE.DoubleSide });
    const normals = picture();
    dispose();
    return {
      covered: normals.filter(Boolean).length,
      misplaced: normals.filter((green, i) => !green !== !colors[i]).length,
    };
  });
  expect(covered).toBeGreaterThan(2000);
  // The arms swing a little in the picture alone.
  expect(misplaced).toBeLessThan(15);
});

test('every figure shows, moves when it walks, and has an icon', async () => {
  const results = await page.evaluate((names) => {
    const { world, draw, dispose } = studio({ figures: (id) => names[id - 1] });
    world.fill(at(-8, 63, -8), at(8, 63, 8), world.defineBlock({ name: 'plain' }));
    const picture = () => draw([1.6, 65.2, -1.6], [0, 64.6, 0]);
    const inked = (canvas) =>
      canvas
        .getContext('2d')
        .getImageData(0, 0, 48, 48)
        .data.filter((value, i) => i % 4 === 3 && value).length;
    const seen = names.map((name) => {
      const empty = picture();
      const body = world.addCreature({ position: at(0, 64, 0), width: 0.8, height: 1.2 });
      const still = picture();
      body.steer({ wish: at(0, 0, -1), speed: 2 });
      for (let tick = 0; tick < 3; tick++) {
        world.step();
        body.position = at(0, 64, 0);
      }
      const moved = differences(still, picture());
      world.remove(body);
      return { name, shown: differences(empty, still), moved, icon: inked(modelIcon(name)) };
    });
    const block = inked(blockIcon(world.blocks[1]));
    dispose();
    return { seen, block };
  }, figureNames);
  expect(results.seen.filter(({ shown, icon }) => shown < 400 || icon < 300)).toEqual([]);
  expect(results.seen.filter(({ moved }) => moved < 20).map(({ name }) => name)).toEqual(['cart', 'box']);
  expect(results.block).toBeGreaterThan(1200);
});

test('the picture at x = 29,000,000 equals the one at the origin, millimetre by millimetre', async () => {
  const { far, moved } = await page.evaluate(() => {
    // A whole number of cloud patterns and regions away.
    const [near, far] = [0, 896 * 32_366].map((x) => {
      const { world, overlays, draw, dispose } = studio({
        figures: () => 'cow',
        signs: [{ position: at(x + 2, 64, 0), text: 'Here' }],
      });
      world.fill(at(x - 4, 63, -4), at(x + 4, 63, 4), world.defineBlock({ name: 'grass' }));
      world.addCreature({ position: at(x + 0.3, 64, 0), width: 0.9, height: 1.4 });
      overlays.boxes = true;
      const frames = [0.001, 0.013, 0.4].map((shift) => draw([x + shift, 65.6, 4], [x + shift, 64.5, 0]));
      dispose();
      return frames;
    });
    return { far: far.map((frame, i) => differences(frame, near[i])), moved: differences(far[0], far[1]) };
  });
  expect(Math.max(...far)).toBeLessThan(10);
  expect(moved).toBeGreaterThan(100);
});

test('20,000 creatures on 256 × 256 blocks take under 100 draw calls, and dispose frees everything', async () => {
  const { calls, figures, before, after } = await page.evaluate((names) => {
    const { world, view, renderer, draw, dispose } = studio({
      figures: (id) => (id <= names.length ? names[id - 1] : 'box'),
    });
    const before = { ...renderer.info.memory };
    world.fill(at(-128, 63, -128), at(127, 63, 127), world.defineBlock({ name: 'grass' }));
    world.fill(at(-128, 63, 0), at(127, 63, 0), world.defineBlock({ name: 'water', liquid: true }));
    for (let i = 0; i < 20_000; i++) {
      world.addCreature({
        position: at((i % 200) - 100, 64, Math.floor(i / 200) - 100),
        width: 0.6,
        height: 1.8,
      });
    }
    draw([0, 200, 160], [0, 64, 0]);
    let figures = 0;
    view.traverseVisible(({ name, count }) => (figures += name && count ? count : 0));
    const { calls } = renderer.info.render;
    dispose();
    return { calls, figures, before, after: { ...renderer.info.memory } };
  }, figureNames);
  expect(figures).toBe(20_000);
  expect(calls).toBeLessThan(100);
  expect(after).toEqual(before);
});

test('an edit reaches the screen, and undoing it restores the picture', async () => {
  const { edited, undone } = await page.evaluate(() => {
    const { world, draw, dispose } = studio();
    const bricks = world.defineBlock({ name: 'bricks' });
    world.fill(at(8, 63, 0), at(24, 63, 8), bricks);
    const picture = () => draw([16, 67, 10], [16, 64, 4]);
    const first = picture();
    world.setBlock(at(15, 64, 5), bricks);
    const edited = differences(first, picture());
    world.setBlock(at(15, 64, 5), 0);
    const undone = differences(first, picture());
    dispose();
    return { edited, undone };
  });
  expect(edited).toBeGreaterThan(200);
  expect(undone).toBe(0);
});

test('the picture comes back after the WebGL context was lost', async () => {
  const changed = await page.evaluate(async () => {
    const { world, renderer, draw, dispose } = studio({ signs: [{ position: at(1, 64, 0), text: 'Here' }] });
    world.fill(at(-4, 63, -4), at(4, 63, 4), world.defineBlock({ name: 'grass' }));
    world.addPlayer({ position: at(0, 64, 0) });
    const before = draw([0, 66, 4], [0, 64, 0]);
    const next = (type) =>
      new Promise((resolve) => renderer.domElement.addEventListener(type, () => setTimeout(resolve)));
    renderer.forceContextLoss();
    await next('webglcontextlost');
    renderer.forceContextRestore();
    await next('webglcontextrestored');
    const after = draw();
    dispose();
    return differences(before, after);
  });
  expect(changed).toBe(0);
});

test('a sign shows its text, and markup stays text', async () => {
  const { changed, images } = await page.evaluate(() => {
    const { view, draw, dispose } = studio();
    const [plain, markup] = ['Ice', '<img src=x onerror=alert(1)>'].map((text) => {
      view.signs = [{ position: at(0, 64, 0), text }];
      return draw([0, 65.3, 2], [0, 65.3, 0]);
    });
    dispose();
    return { changed: differences(plain, markup), images: document.images.length };
  });
  expect(changed).toBeGreaterThan(500);
  expect(images).toBe(0);
});

test('each overlay shows when it is switched on', async () => {
  const shown = await page.evaluate(() => {
    const { world, overlays, draw, dispose } = studio();
    const stone = world.defineBlock({ name: 'stone' });
    world.fill(at(0, 63, 0), at(8, 63, 8), stone);
    world.fill(at(0, 64, 1), at(8, 65, 1), stone);
    const player = world.addPlayer({ position: at(2, 64, 2.4) });
    world.addCreature({ position: at(2.1, 64, 2.5), width: 0.6, height: 1 });
    player.steer({ forward: 1 });
    world.step(2);
    overlays.focus = player;
    const picture = () => draw([4, 65.6, 5], [2, 64.8, 2]);
    const without = picture();
    const settings = {
      boxes: true,
      pushes: true,
      blockedAxes: true,
      missingChunks: true,
      aimedCell: at(3, 64, 1),
      ghost: player.box,
    };
    const counts = Object.entries(settings).map(([name, value]) => {
      overlays[name] = value;
      const count = differences(without, picture());
      overlays[name] = undefined;
      return [name, count];
    });
    dispose();
    return counts;
  });
  expect(shown.filter(([, count]) => count < 25)).toEqual([]);
});

test.each([false, true])(
  "a belt's picture moves with its flow, as a block and as a platform (lit: %s)",
  async (lit) => {
    const results = await page.evaluate((lit) => {
      const flows = [at(2, 0, 0), at(-2, 0, 0), at(0, 0, 2), at(0, 0, -2)];
      return flows.flatMap((flow) =>
        ['block', 'platform'].map((kind) => {
          const { world, scene, draw, dispose } = studio({ lit });
          scene.add(new window.THREE.AmbientLight(0xffffff, 3));
          const block = world.defineBlock({ name: 'belt', flow });
          if (kind === 'block') world.fill(at(0, 63, 0), at(7, 63, 7), block);
          else world.addPlatform({ position: at(4, 63, 4), size: at(8, 1, 8), block });
          const from = (seconds) => {
            const [x, z] = [4 + flow.x * seconds, 4 + flow.z * seconds];
            return draw([x, 66, z], [x, 64, z - 0.01]);
          };
          const before = from(0);
          world.step();
          const seen = { following: differences(before, from(0.05)), standing: differences(before, from(0)) };
          dispose();
          return seen;
        }),
      );
    }, lit);
    for (const { following, standing } of results) expect(following).toBeLessThan(standing / 10);
  },
);

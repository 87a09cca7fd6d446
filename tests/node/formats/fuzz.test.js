// FUZZ_RUNS=200000 FUZZ_SEED=2 npx vitest run tests/node/formats/fuzz goes further.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importBuild, StructureError } from 'voxstep/formats';
import { checkScene } from 'voxstep/scene';
import {
  buildOf,
  gzip,
  litematic,
  nbt,
  region,
  schematicFields,
  sponge,
  structureFields,
  vox,
} from '../../support/voxel-files.js';

const settings = { numRuns: Number(process.env.FUZZ_RUNS ?? 600), seed: Number(process.env.FUZZ_SEED ?? 1) };

const states = [
  'oak_door[facing=east,half=lower]',
  'ladder[facing=east]',
  'oak_trapdoor[facing=east,open=true]',
  'snow[layers=3]',
];
const buildWith = (blocks) =>
  buildOf(Object.fromEntries(blocks.map((block, i) => [[i >> 2, i & 1, (i >> 1) & 1], block])));
const build = buildWith(states);
const seeds = {
  'Sponge 2': sponge(build, 2),
  'Sponge 3': sponge(build, 3),
  Litematica: litematic(region(build, [1, 2, 3], [-1, 1, -1]), region(buildWith(['water']))),
  structure: nbt(structureFields(build)),
  '.schematic': nbt({
    ...schematicFields(buildWith(['64:1', '64:8', '53:0', '85:0', '53:2', '175:8', '139:0'])),
    AddBlocks: new Uint8Array(4),
  }),
  gzip: gzip(sponge(build)),
  '.vox': vox.file([
    vox.model([2, 3, 4], [0, 0, 0, 1, 1, 2, 3, 200]),
    vox.transform(0, 1),
    vox.group(1, [2, 3]),
    vox.transform(2, 4, { _r: '17', _t: '-5 10 200', layer: 0 }),
    vox.transform(3, 4, { hidden: true }),
    vox.shape(4, 0),
    vox.layer(0),
  ]),
};

const edgeCases = [
  [0],
  [1],
  [255],
  [127, 255, 255, 255],
  [255, 255, 255, 127],
  [128, 0, 0, 0],
  [255, 255, 255, 255],
];
const editsOf = (length) => {
  const put = fc.oneof(
    fc.constantFrom(...edgeCases),
    fc.uint8Array({ minLength: 1, maxLength: 2 }),
    fc.nat(12).map((type) => [type]),
  );
  const edit = fc.record({
    at: fc.noBias(fc.nat(length - 1)),
    put,
    growth: fc.constantFrom(0, 0, 0, 0, 0, 0, 1, -1),
  });
  return fc.array(edit, { minLength: 1, maxLength: 3 });
};

test.each(Object.entries(seeds))(
  'a damaged %s gives a valid scene or a refusal, and nothing else',
  { timeout: 3_600_000 },
  async (_, seed) => {
    let refusals = 0;
    const property = fc.asyncProperty(editsOf(seed.length), async (edits) => {
      const bytes = [...seed];
      for (const { at, put, growth } of edits) bytes.splice(at, put.length - growth, ...put);
      try {
        checkScene((await importBuild(Uint8Array.from(bytes))).scene);
      } catch (error) {
        if (!(error instanceof StructureError)) throw error;
        refusals++;
      }
    });
    await fc.assert(property, settings);
    expect(refusals).toBeGreaterThan(0);
    expect(refusals).toBeLessThan(settings.numRuns);
  },
);

import Ajv from 'ajv';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  builtInScenes,
  checkScene,
  formatScene,
  parseScene,
  SceneError,
  sceneLimits,
  sceneSchema,
} from 'voxstep/scene';
import { fixture } from './support.js';

const ramp = fixture('ramp.json');
const everything = fixture('everything.json');

function refusalOf(text) {
  try {
    parseScene(text);
  } catch (error) {
    expect(error).toBeInstanceOf(SceneError);
    return error.message;
  }
  return 'accepted';
}

describe('a scene written another way is the same scene', () => {
  const utf16 = Buffer.from(`\uFEFF${ramp}`, 'utf16le');
  test.each(
    Object.entries({
      comments: `// A ramp\n${ramp.replace('"build"', '/* blocks */ "build"')}`,
      'trailing commas': ramp.replace('"yaw": 90', '"yaw": 90,').replace('20 }]', '20 },],'),
      'a byte-order mark': `\uFEFF${ramp}`,
      CRLF: ramp.replaceAll('\n', '\r\n'),
      'no-break spaces as indentation': ramp.replace(/^ +/gm, '\u00a0\u00a0'),
      'a Markdown fence': `\`\`\`json\n${ramp}\`\`\`\n`,
      'full-width letters': ramp.replace('cow', 'ｃｏｗ'),
      'other letter case': ramp
        .replace('"grass"', '"Grass"')
        .replace('"player"', '"PLAYER"')
        .replace('cow', 'COW'),
      'stray spaces': ramp.replace('"grass"', '" grass "').replace('"fill"', '"fill "').replace('s_e', 's e'),
      'points as objects': ramp.replace('[0.5, 64, 0.5]', '{ "z": 0.5, "x": 0.5, "y": 64 }'),
      'UTF-8 bytes': Buffer.from(`\uFEFF${ramp}`),
      'UTF-16 bytes': utf16,
      'big-endian UTF-16 bytes': Buffer.from(utf16).swap16(),
    }),
  )('%s', (_, text) => {
    expect(text).not.toBe(ramp);
    expect(parseScene(text)).toEqual(JSON.parse(ramp));
  });
});

describe('a mistake gets its line, its cause and the nearest name', () => {
  test.each([
    ['"grass"', '"gras"', /^line 5: build\[0\]\.fill: unknown block "gras"; did you mean "grass"\?$/],
    ['"planks"', '"plank"', /^line 6: .*did you mean "planks"/],
    ['"grass"', '"stairs"', /did you mean "stairs_north", "stairs_east", "stairs_south" or "stairs_west"\?$/],
    ['"grass"', '"oak_planks"', /did you mean "planks" or "dark_planks"\?$/],
    ['"grass"', '"wool"', /did you mean "white_wool", "red_wool"/],
    ['"grass"', '"obsidian"', /unknown block "obsidian"$/],
    ['"cow"', '"unicorn"', /unknown creature "unicorn" \(one of: cow, /],
    ['"title"', '"rules": { "wind": 1 }, "title"', /unknown constant "wind" \(one of: tickRate, /],
    ['"cow"', '"cow", "Gravity": 2', /^line 9: .*"gravity" belongs inside "rules"/],
    ['"title"', '"gravity": 2, "title"', /^line 3: .*"gravity" belongs inside "rules"/],
    ['"cow"', '"cow", "weight": 2', /did you mean "height"\? \(one of: type, .* mass, .*rules/],
    ['"cow"', '"cow", "colour": 2', /unknown field "colour" \(one of: type, at, .*rules/],
    ['"player"', '</p><p>"player"', /^line 8: Markdown or an editor has put HTML into the JSON/],
    ['[["/###"], [" /##"]]', '["/###"]', /^line 6: .*brackets are missing.*"layers": \[\["\/###"\]\]$/],
    [
      '[{ "type": "cow", "at": [-3, 64, 3] }]',
      '{}',
      /^line 9: creatures: expected a list in square brackets/,
    ],
    ['[8, 63, 8] }', '[8, 63, 8]', /^line 5: a closing } is missing/],
    ['##"]] }', '##"]]', /^line 6: a closing } is missing/],
    ['"yaw": 90 }', '"yaw": 90', /^line 8: a closing } is missing/],
    ['64, 3] }', '64, 3]', /^line 9: a closing } is missing/],
    ['[-8, 63, -8]', '[-8, 63, -8', /^line 5: a closing ] is missing/],
    ['{ "fill"', '"fill"', /^line 5: an opening { is missing/],
    ['"fill"', '"fil"', /^line 5: .*did you mean "fill"/],
    ['"cow"', '"cows"', /^line 9: .*unknown creature "cows"; did you mean "cow"/],
    ['"player"', '"Playr"', /^line 8: .*did you mean "player"/],
    [
      '"title"',
      '"rules": { "gravty": 1 }, "title"',
      /^line 3: .*unknown constant "gravty"; did you mean "gravity"/,
    ],
    ['"title"', '"rules": { "gravity": -1e9 }, "title"', /^line 3: rules\.gravity: expected a number from/],
    ['"yaw": 90', '"yaw": "90"', /^line 8: player\.yaw: expected a number .*not "90"/],
    ['"yaw": 90', '"yaw": NaN', /^line \d+: write a number as in -0.5, at "NaN"/],
    ['"yaw": 90', '"yaw": 1e999', /^line 8: .*not Infinity/],
    ['"yaw": 90', '"yaw": 90, "Yaw": 0', /^line 8: .*"yaw" is given twice/],
    ['"yaw": 90', '"yaw": 90, "yaw": 0', /^line 8: "yaw" is given twice/],
    ['"yaw": 90', '"__proto__": { "yaw": 90 }', /^line 8: .*unknown field "__proto__"/],
    ['[-8, 63, -8]', '[-8, 63]', /^line 5: .*expected \[x, y, z\], not a list of 2/],
    ['[-8, 63, -8]', '[-8, 63.5, -8]', /^line 5: .*expected a whole number/],
    ['"from": [-8, 63, -8], ', '', /^line 5: build\[0\]: "from" is missing/],
    ['/###', '/#x#', /^line 6: .*"x" is not in the key, which has: \/ #/],
    ['ramp",', 'ramp"', /^line 4: a comma is missing/],
    ['"cow"', '“cow”', /^line 9: .*straight double quotes/],
    ['"version": 1', '"portals": [], "version": 2', /^line 2: version: version 2 needs a newer Voxstep/],
    ['"title"', '"world": { "minY": 0, "height": 32 }, "title"', /^line 5: .*outside the world's y 0 to 31/],
    ['"title"', '"blocks": { "a b": {}, "A_B": {} }, "title"', /^line 3: .*is the same name as "A_B"/],
  ])('%s as %s', (good, bad, message) => {
    expect(refusalOf(ramp.replace(good, bad))).toMatch(message);
    expect(refusalOf(ramp.replace(good, bad).replaceAll('\n', '\r\n'))).toMatch(message);
  });

  test.each([
    ['a field', { 'a\u001b[2J\u009b': 1 }],
    ['a name', { build: [{ fill: '\u001b[2J\u009b\u202e', from: [0, 0, 0] }] }],
    ["a block's own name", { blocks: { 'a\u001b[2J': { liquid: 1 } } }],
    ['a suggestion', { blocks: { 'abcde\u001b': {} }, build: [{ fill: 'abcdef', from: [0, 0, 0] }] }],
    ["a map's key", { build: [{ layers: [['x']], key: { '\u001b': 'stone' } }] }],
  ])('control characters in %s are spelt out', (_, scene) => {
    expect(refusalOf(JSON.stringify(scene))).toMatch(/^[ -~]*\\u001b[ -~]*$/);
  });

  test('text that is no scene', () => {
    expect(refusalOf(' \n')).toMatch(/empty/);
    expect(refusalOf('<!doctype html>')).toMatch(/HTML/);
    expect(refusalOf('[]')).toMatch(/expected an object/);
    expect(refusalOf(ramp.slice(0, -3))).toMatch(/closing } is missing/);
    expect(refusalOf(Buffer.from(everything, 'latin1'))).toMatch(/UTF-8/);
    expect(refusalOf('{ "replay": 1 }')).toMatch(/a replay, not a scene/);
  });
});

test('a scene past a limit is refused before anything is built', () => {
  const filled = (from, to, times = 1) =>
    JSON.stringify({ build: Array(times).fill({ fill: 'stone', from, to }) });
  expect(refusalOf('['.repeat(100_000))).toMatch(/nested deeper than 16/);
  expect(refusalOf(' '.repeat(sceneLimits.text + 1))).toMatch(/longer than/);
  expect(refusalOf(filled([-3e7, 0, -3e7], [3e7, 0, 3e7]))).toMatch(/more than 16384 columns/);
  expect(refusalOf(filled([0, 0, 0], [999, 255, 999], 10))).toMatch(/more than 262144 chunks/);
  expect(refusalOf(filled([0, 0, 0], [0, 9000, 0]))).toMatch(/taller than 8192/);
  const wideAndTall = { world: { minY: 0, height: 8192 }, ...JSON.parse(filled([0, 0, 0], [999, 0, 999])) };
  expect(refusalOf(JSON.stringify(wideAndTall))).toMatch(/more than 1048576 chunks/);
  const floors = Array.from({ length: 8 }, (_, i) => ({
    fill: 'stone',
    from: [0, 16 * i, 0],
    to: [2047, 16 * i, 2047],
  }));
  expect(refusalOf(JSON.stringify({ build: floors }))).toMatch(/build\[7\]: .* would take over 1 GB/);
  const herd = { type: 'cow', at: [0, 0, 0], count: 60_000 };
  expect(refusalOf(JSON.stringify({ creatures: [herd, herd] }))).toMatch(/more than 100000/);
});

describe('the JSON Schema', () => {
  const validate = new Ajv({ strictTuples: false }).compile(sceneSchema());

  test.each([...Object.entries(builtInScenes), ['everything.json', JSON.parse(everything)]])(
    'accepts %s, which is plain data and survives formatting',
    (_, scene) => {
      expect(validate(scene), JSON.stringify(validate.errors)).toBe(true);
      expect(JSON.parse(formatScene(scene))).toStrictEqual(scene);
      expect(parseScene(formatScene(scene))).toEqual(scene);
    },
  );

  test('agrees with the parser on scenes with one value replaced or removed', () => {
    const pathsIn = (value, path = []) =>
      typeof value === 'object' && value
        ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
        : [];
    // What a schema cannot say: names that the scene defines, and values that depend on each other.
    const beyondSchema =
      /unknown block|not in the key|outside the world|multiple of 16|less than its|#rrggbb|"maxCount"|columns|more than 100000/;
    const values = fc.constantFrom(undefined, null, true, 'x', '', -1, 0, 0.5, 3, 1e12, [], [1, 2], {});
    const verdicts = new Set();
    fc.assert(
      fc.property(fc.constantFrom(...pathsIn(JSON.parse(everything))), values, (path, value) => {
        const edited = JSON.parse(everything);
        path.slice(0, -1).reduce((parent, key) => parent[key], edited)[path.at(-1)] = value;
        const text = JSON.stringify(edited);
        const refusal = refusalOf(text);
        verdicts.add(refusal === 'accepted');
        if (!beyondSchema.test(refusal))
          expect(validate(JSON.parse(text)), refusal).toBe(refusal === 'accepted');
      }),
      { seed: 1, numRuns: 1500 },
    );
    expect(verdicts.size).toBe(2);
  });
});

test('checking copies, and leaves the text of signs alone', () => {
  const given = JSON.parse(everything);
  const scene = checkScene(given);
  given.signs[0].at[0] = 99;
  expect(scene.signs).toEqual([{ at: [2, 64, -2], text: '<b>Only text</b>', yaw: 180 }]);
});

import { blockFields, railShapes } from '../../../core/constants.generated.js';
import { mapFields } from '../../../core/fields.js';
import { limits, type BlockBox } from '../../../core/index.js';
import { builtInBlocks } from '../content/blocks.js';
import { behaviours, creatureTypes } from '../content/creatures.js';
import { treeKinds } from '../content/trees.js';
import { figureNames, lookBlends, lookShapes, lookWalls, textureNames, type BlockLook } from '../looks.js';
import { bits, bodyName, bodyValues, ownRules, ride, rules, seat, shapeOfField } from './body-shapes.js';
import { quote, SceneError, type Path } from './error.js';
import { sceneLimits } from './limits.js';
import * as is from './shapes.js';
import type * as Format from './types.js';

export const pointRange = { across: [-29_999_999.5, 30_000_015.5], up: [-1_000_000, 1_000_000] } as const;
const across = is.number(...pointRange.across);
const cellAcross = is.integer(-30_000_000, 30_000_015);
const level = is.integer(-65_000, 65_000);
export const point = is.xyz(across, is.number(...pointRange.up));
export const cell = is.xyz(cellAcross, level);
export const groundPoint = is.tuple<Format.GroundPoint>({ x: across, z: across });
export const yaw = is.number(-1e9, 1e9);
export const pitch = is.number(-90, 90);
export const axis = is.number(-1, 1);
export const mode = is.oneOf('mode', ['walk', 'mayFly', 'noClip']);
export const creatureCount = is.integer(0, sceneLimits.creatures);

const [inCell, inTallCell] = [is.number(0, 1), is.number(0, 1.5)];
const boxes = is.list(
  is.checked(
    is.tuple<BlockBox>({
      minX: inCell,
      minY: inTallCell,
      minZ: inCell,
      maxX: inCell,
      maxY: inTallCell,
      maxZ: inCell,
    }),
    (box) => [0, 1, 2].some((i) => box[i] >= box[i + 3]) && 'each minimum must be less than its maximum',
  ),
  32,
);

const texture = is.oneOf('texture', textureNames);
const look = is.object<BlockLook>(
  {
    texture,
    top: texture,
    bottom: texture,
    tint: is.checked(
      is.text(7),
      (tint) => !/^#[\da-f]{6}$/i.test(tint) && `expected "#rrggbb", not ${quote(tint)}`,
    ),
    shape: is.oneOf('shape', lookShapes),
    boxes,
    wall: is.oneOf('wall', lookWalls),
    blend: is.oneOf('blend', lookBlends),
    glows: is.boolean,
  },
  ['texture'],
);

const block = is.object<Format.SceneBlock>({
  like: is.oneOf('built-in block', Object.keys(builtInBlocks)),
  boxes,
  hitBoxes: boxes,
  ...(mapFields(blockFields, shapeOfField) as is.Fields<Pick<Format.SceneBlock, keyof typeof blockFields>>),
  look,
  togglesTo: is.blockName,
  rail: is.oneOf('rail', railShapes),
  pathCost: is.number(0.001, blockFields.pathCost.max),
  half: is.oneOf('half', ['lower', 'upper']),
});

const keyLike = (pattern: RegExp, expected: string) => (key: string, path: Path) => {
  if (!pattern.test(key)) throw new SceneError(`expected ${expected}, not ${quote(key)}`, path);
  return key;
};

const grid = is.object<Format.PackedGrid>(
  {
    version: is.versionOne,
    palette: is.list(is.nullOr(is.blockName), 65_536),
    chunks: is.dictionary(
      keyLike(/^-?\d{1,7}(,-?\d{1,7}){2}$/, 'a chunk as in "0,-1,2"'),
      is.either((value) => typeof value === 'number', is.integer(0, 65_535), is.text(12_000)),
      sceneLimits.chunkWrites,
    ),
  },
  ['version', 'palette', 'chunks'],
);

const edits = is.object<Format.PackedEdits>(
  {
    version: is.versionOne,
    palette: is.list(is.blockName, 65_536),
    columns: is.dictionary(
      keyLike(/^(0|-?[1-9]\d{0,6}),(0|-?[1-9]\d{0,6})$/, 'a column as in "0,-2"'),
      is.text(sceneLimits.text),
      sceneLimits.editedColumns,
    ),
  },
  ['version', 'palette', 'columns'],
);

const rows = is.list(is.text(4096), 4096);
const layer: is.Shape<string[]> = {
  schema: rows.schema,
  read(value, path, blocks) {
    if (typeof value !== 'string') return rows.read(value, path, blocks);
    const example = `"layers": [[${quote(value)}]]`;
    throw new SceneError(`brackets are missing: each layer is a list of rows, as in ${example}`, path);
  },
};

const mapKey = is.dictionary(
  keyLike(/^[^ .]$/u, 'one character other than a space or a dot'),
  is.blockName,
  4096,
);

const map = is.object<Format.MapStep>(
  {
    layers: is.list(layer, 4096),
    key: mapKey,
    at: cell,
  },
  ['layers', 'key'],
);

const mapWithKnownCharacters: is.Shape<Format.MapStep> = {
  schema: map.schema,
  read(value, path, blocks) {
    const step = map.read(value, path, blocks);
    const known = new Set([' ', '.', ...Object.keys(step.key)]);
    step.layers.forEach((rows, y) =>
      rows.forEach((row, z) => {
        const stray = [...row].find((character) => !known.has(character));
        if (!stray) return;
        const reason = `${quote(stray)} is not in the key, which has: ${Object.keys(step.key).join(' ')}`;
        throw new SceneError(reason, [...path, 'layers', y, z]);
      }),
    );
    return step;
  },
};

const buildStep = is.byKey<Format.BuildStep>({
  fill: is.object<Format.FillStep>({ fill: is.blockName, from: cell, to: cell, exact: is.boolean }, [
    'fill',
    'from',
  ]),
  layers: mapWithKnownCharacters,
  tree: is.object<Format.TreeStep>({ tree: cell, kind: is.oneOf('tree', treeKinds) }, ['tree']),
  grid: is.object<Format.GridStep>({ grid, at: cell }, ['grid']),
  import: is.object<Format.ImportStep>({ import: is.text(2000), at: cell }, ['import']),
});

const size = is.number(limits.minBodySize, limits.maxBodySize);
const velocity = is.xyz(is.number(-limits.maxSpeed, limits.maxSpeed));

const place = is.tuple<Format.Place>({ x: across, y: is.number(...pointRange.up), z: across, yaw });

export const behaviour = is.oneOf('behaviour', behaviours);
export const visits = is.checked(
  is.list(point, 1000),
  (places) => !places.length && 'expected at least one place',
);

export const creature = is.checked(
  is.object<Format.SceneCreature>(
    {
      type: is.oneOf('creature', Object.keys(creatureTypes)),
      at: point,
      name: bodyName,
      yaw,
      velocity,
      count: creatureCount,
      maxCount: creatureCount,
      places: is.list(place, sceneLimits.creatures),
      inCrowd: is.boolean,
      home: point,
      range: is.xyz(is.number(0, 1024)),
      behaviour,
      route: is.list(groundPoint, 1000),
      visits,
      follows: bodyName,
      opensDoors: is.boolean,
      showsPath: is.boolean,
      speed: is.number(0, 100),
      width: size,
      height: size,
      locomotion: is.oneOf('locomotion', ['walker', 'swimmer', 'hoverer', 'flyer', 'projectile', 'cart']),
      pushable: is.boolean,
      solid: is.boolean,
      climbsWalls: is.boolean,
      figure: is.oneOf('figure', figureNames),
      ...bodyValues,
      rules: ownRules,
      rides: ride,
      seat,
      owner: bodyName,
      knockback: is.number(0, 1000),
    },
    ['type', 'at'],
  ),
  ({ behaviour, route, count = 1, maxCount = Infinity, places = [], inCrowd }) =>
    (behaviour === 'route' && !route?.length && 'the behaviour "route" needs a "route"') ||
    (count > maxCount && '"count" is more than "maxCount"') ||
    (places.length > count && 'there are more "places" than "count"') ||
    (inCrowd && (count !== 1 || maxCount < Infinity) && '"inCrowd" is for one creature, not a group'),
);

export const isInCrowd = ({ maxCount, inCrowd }: Format.SceneCreature): boolean =>
  maxCount !== undefined || inCrowd === true;

function faultOfCreatures(entries: readonly Format.SceneCreature[]): string | undefined {
  const [room = 0, second] = entries.flatMap(({ maxCount }) => maxCount ?? []);
  const count = (inCrowd: boolean): number =>
    entries.reduce((sum, entry) => sum + (isInCrowd(entry) === inCrowd ? (entry.count ?? 1) : 0), 0);
  if (second !== undefined) return 'only one may have a "maxCount"';
  if (count(true) > room) return 'those with "inCrowd" need a group whose "maxCount" has room for them';
  return count(false) > sceneLimits.creatures ? `there are more than ${sceneLimits.creatures}` : undefined;
}

const route = is.object<Format.SceneRoute>(
  {
    points: is.checked(
      is.list(point, limits.maxRoutePoints),
      ({ length }) => !length && 'needs at least one point',
    ),
    speed: is.checked(is.number(0, limits.maxSpeed), (speed) => !speed && 'expected a speed above 0'),
    wait: is.number(0, limits.maxRouteWait),
    delay: is.number(0, limits.maxRouteWait),
  },
  ['points', 'speed'],
);

function faultOfPlatform({ route, velocity, size, layers, key = {} }: Format.ScenePlatform): string | false {
  if (route && velocity) return 'a platform has a "route" or a "velocity", not both';
  if (!layers)
    return (
      size.some((side) => side > limits.maxBodySize) &&
      `a platform without "layers" is at most ${limits.maxBodySize} m on each side`
    );
  if (!size.every(Number.isInteger)) return 'the "size" of a platform with "layers" must be whole cells';
  const rows = layers.flat().map((row) => [...row]);
  if (
    layers.length > size[1] ||
    layers.some(({ length }) => length > size[2]) ||
    rows.some(({ length }) => length > size[0])
  )
    return 'its "layers" reach past its "size"';
  const stray = rows.flat().find((character) => !' .'.includes(character) && !Object.hasOwn(key, character));
  return stray !== undefined && `${quote(stray)} is not in its "key"`;
}

export const platform = is.checked(
  is.object<Format.ScenePlatform>(
    {
      at: point,
      size: is.xyz(is.number(limits.minBodySize, limits.maxHullSize)),
      name: bodyName,
      block: is.blockName,
      velocity,
      route,
      yaw,
      turnRate: is.number(-limits.maxTurnRate, limits.maxTurnRate),
      stopsAtBlocks: is.boolean,
      layers: is.list(layer, limits.maxHullSize),
      key: mapKey,
      exact: is.boolean,
      ...bodyValues,
    },
    ['at', 'size'],
  ),
  faultOfPlatform,
);

const scriptStep = is.object<Format.ScriptStep>({
  ticks: is.integer(1, 1_000_000),
  forward: axis,
  strafe: axis,
  yaw,
  jump: is.boolean,
  sneak: is.boolean,
  sprint: is.boolean,
  flying: is.boolean,
  usingItem: is.boolean,
  crawl: is.boolean,
  pitch,
  actions: bits,
  goTo: groundPoint,
  teleport: point,
  mount: bodyName,
  dismount: is.boolean,
  shoot: is.boolean,
  use: cell,
  caption: is.text(sceneLimits.signText),
});

const scriptCount = is.integer(0, 1_000_000);
export const scriptProgress = is.object<Format.ScriptProgress>({ step: scriptCount, elapsed: scriptCount }, [
  'step',
  'elapsed',
]);

const inChunks = (shape: is.Shape<number>): is.Shape<number> =>
  is.checked(shape, (value) => value % 16 !== 0 && `expected a multiple of 16, not ${value}`);

const blockKey = keyLike(/^(?!air$)\S.{0,199}$/i, 'a name of 1 to 200 characters other than "air"');

export const sceneShape = is.object<Format.Scene>({
  $schema: is.text(2000),
  version: is.versionOne,
  title: is.text(200),
  description: is.text(2000),
  seed: is.integer(-(2 ** 31), 2 ** 32 - 1),
  world: is.object({ minY: inChunks(level), height: inChunks(is.integer(16, 8192)) }, ['minY', 'height']),
  classicRules: is.boolean,
  paths: is.boolean,
  rules,
  blocks: is.dictionary((name, path) => blockKey(name.trim(), path), block, sceneLimits.customBlocks),
  terrain: is.object<Format.SceneTerrain>({
    level,
    hills: is.number(0, 100),
    trees: inCell,
    radius: is.integer(2, 16),
    clearings: is.list(is.object({ from: groundPoint, to: groundPoint }, ['from', 'to']), 64),
  }),
  build: is.list(buildStep, sceneLimits.buildSteps),
  edits,
  missing: is.list(cell, 1000),
  player: is.object<Format.ScenePlayer>({
    at: point,
    yaw,
    pitch,
    mode,
    respawn: is.booleanOr(point),
    ...bodyValues,
    rules: ownRules,
    rides: ride,
  }),
  creatures: is.checked(is.list(creature, 2 * sceneLimits.creatures + 1), faultOfCreatures),
  platforms: is.list(platform, sceneLimits.platforms),
  signs: is.list(
    is.object<Format.SceneSign>({ at: point, text: is.text(sceneLimits.signText), yaw }, ['at', 'text']),
    sceneLimits.signs,
  ),
  camera: is.object<Format.SceneCamera>({
    view: is.oneOf('view', ['first', 'third', 'fixed']),
    at: point,
    lookAt: point,
    fov: is.number(10, 120),
  }),
  script: is.list(scriptStep, sceneLimits.scriptSteps),
  loop: is.boolean,
  scriptProgress,
});

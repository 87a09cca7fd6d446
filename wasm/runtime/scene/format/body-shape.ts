// A scene's entries for its player, its creatures and its platforms.
import { limits } from '../../../core/index.js';
import { locomotions, modes } from '../../../core/structs.js';
import { behaviours, creatureTypes, type CreatureType } from '../content/creatures.js';
import { figureNames } from '../looks.js';
import { checkCharacters, layer, mapKey } from './block-shape.js';
import { sceneLimits } from './limits.js';
import * as is from './shapes.js';
import { bits, groundPoint, ownRules, pitch, place, point, xyz, yaw } from './value-shapes.js';

export const bodyName = is.text(100);
export const mode = is.oneOf('mode', modes);
export const seat = xyz(is.number(-limits.maxSeatOffset, limits.maxSeatOffset));
export const creatureCount = is.integer(0, sceneLimits.creatures);
const size = is.number(limits.minBodySize, limits.maxBodySize);
const velocity = xyz(is.number(-limits.maxSpeed, limits.maxSpeed));

export const bodyValues = {
  mass: is.number(limits.minMass, limits.maxMass),
  groups: bits,
  pushedBy: bits,
  data: is.list(is.number(-Number.MAX_VALUE, Number.MAX_VALUE), limits.maxData),
  reportsEvents: is.boolean,
};

type Values = is.ObjectOf<typeof bodyValues>;
export const valueNames = Object.keys(bodyValues) as (keyof Values)[];

/** Those of an entry or a body that every kind of body has, or only some of them. */
export const valuesIn = (source: Values, names = valueNames): Values =>
  Object.fromEntries(names.map((name) => [name, source[name]]));

const ride = is.object({
  /** The `name` of a creature or a platform, or `player`. */
  vehicle: is.required(bodyName),
  /** Default: the vehicle's own `seat`, or else its top. */
  seat,
  /** Default: true for a player on a creature. */
  steers: is.boolean,
});

export const player = is.object({
  /** Default: on the highest block in the middle of what is built. */
  at: point,
  yaw,
  /** Degrees above the horizon. Only the camera uses it. */
  pitch,
  mode,
  /** Where a fall into the void ends: at this point, at the start (true, the default), or never. */
  respawn: is.either((value) => typeof value !== 'object', is.boolean, point),
  ...bodyValues,
  rules: ownRules,
  rides: ride,
});
export interface ScenePlayer extends is.TypeOf<typeof player> {}

/** What the action `send` replaces. */
export const errand = {
  /** It finds its way to each of these in turn, round and round. */
  visits: is.checked(is.list(point, 1000), ({ length }) => !length && 'expected at least one place'),
  behaviour: is.oneOf('behaviour', behaviours),
  /** The way that it has ahead is drawn. */
  showsPath: is.boolean,
};

const creatureFields = is.object({
  type: is.required(is.oneOf('creature', Object.keys(creatureTypes) as CreatureType[])),
  at: is.required(point),
  name: bodyName,
  yaw,
  velocity,
  /** More than one are scattered over `range`. */
  count: creatureCount,
  /** Makes this group the scene's crowd, whose count can change while it runs. */
  maxCount: creatureCount,
  /** Where the members of a group start, in place of being scattered. */
  places: is.list(place, sceneLimits.creatures),
  /** One creature that counts as a member of the scene's crowd. */
  inCrowd: is.boolean,
  /** The middle of its range. Default: `at`. */
  home: point,
  /** How far from home it goes along x, y and z. */
  range: xyz(is.number(0, 1024)),
  route: is.list(groundPoint, 1000),
  ...errand,
  /** It finds its way after this body: a `name`, or `player`. */
  follows: bodyName,
  opensDoors: is.boolean,
  speed: is.number(0, 100),
  width: size,
  height: size,
  locomotion: is.oneOf('locomotion', locomotions),
  pushable: is.boolean,
  solid: is.boolean,
  climbsWalls: is.boolean,
  figure: is.oneOf('figure', figureNames),
  ...bodyValues,
  /** Constants for it alone. They add to those of its type. */
  rules: ownRules,
  rides: ride,
  /** Where the feet of its rider are, from its own. */
  seat,
  /** The body that a projectile misses: a `name`, or `player`. */
  owner: bodyName,
  /** The impulse that a projectile gives to the body it hits, whereupon it is gone. */
  knockback: is.number(0, 1000),
});

export interface SceneCreature extends is.TypeOf<typeof creatureFields> {}
export const creature = is.checked<SceneCreature>(
  creatureFields,
  ({ behaviour, route, count = 1, maxCount = Infinity, places = [], inCrowd }) =>
    (behaviour === 'route' && !route?.length && 'the behaviour "route" needs a "route"') ||
    (count > maxCount && '"count" is more than "maxCount"') ||
    (places.length > count && 'there are more "places" than "count"') ||
    (inCrowd && (count !== 1 || maxCount < Infinity) && '"inCrowd" is for one creature, not a group'),
);

export const isInCrowd = ({ maxCount, inCrowd }: SceneCreature): boolean =>
  maxCount !== undefined || inCrowd === true;

export const creatures = is.checked(is.list(creature, 2 * sceneLimits.creatures + 1), (entries) => {
  const [room = 0, second] = entries.flatMap(({ maxCount }) => maxCount ?? []);
  const count = (inCrowd: boolean): number =>
    entries.reduce((sum, entry) => sum + (isInCrowd(entry) === inCrowd ? (entry.count ?? 1) : 0), 0);
  if (second !== undefined) return 'only one may have a "maxCount"';
  if (count(true) > room) return 'those with "inCrowd" need a group whose "maxCount" has room for them';
  return count(false) > sceneLimits.creatures && `there are more than ${sceneLimits.creatures}`;
});

const points = is.list(point, limits.maxRoutePoints);

const route = is.object({
  points: is.required(is.checked(points, ({ length }) => !length && 'needs at least one point')),
  speed: is.required(is.checked(is.number(0, limits.maxSpeed), (v) => !v && 'expected a speed above 0')),
  /** Seconds at each point. */
  wait: is.number(0, limits.maxRouteWait),
  /** Seconds before it first sets out. */
  delay: is.number(0, limits.maxRouteWait),
});

const platformFields = is.object({
  /** The middle of its bottom face. */
  at: is.required(point),
  size: is.required(xyz(is.number(limits.minBodySize, limits.maxHullSize))),
  name: bodyName,
  /** The block that gives its surface and its look. */
  block: is.blockName,
  velocity,
  route,
  yaw,
  /** Degrees a second. */
  turnRate: is.number(-limits.maxTurnRate, limits.maxTurnRate),
  /** Default: true with `layers`. */
  stopsAtBlocks: is.boolean,
  /** With these and a `key` it is built of blocks, as by a build step, from its lowest corner. */
  layers: is.list(layer, limits.maxHullSize),
  key: mapKey,
  /** As in a `fill`. */
  exact: is.boolean,
  ...bodyValues,
});

export interface ScenePlatform extends is.TypeOf<typeof platformFields> {}
export const platform = is.checked<ScenePlatform>(platformFields, (entry, path) => {
  const { route, velocity, size, layers } = entry;
  const most = limits.maxBodySize;
  if (route && velocity) return 'a platform has a "route" or a "velocity", not both';
  if (!layers)
    return Math.max(...size) > most && `a platform without "layers" is at most ${most} m on each side`;
  if (!size.every(Number.isInteger)) return 'the "size" of a platform with "layers" must be whole cells';
  const fits = layers.every(
    (rows) => rows.length <= size[2] && rows.every((row) => [...row].length <= size[0]),
  );
  if (!fits || layers.length > size[1]) return 'its "layers" reach past its "size"';
  return checkCharacters(entry, path);
});

// What the built-in scenes are made with. Feet stand at y = 0, and cameras look north, from +z.
import { chance, noise } from '../content/random.js';
import type { TreeKind } from '../content/trees.js';
import { regionsOf } from '../format/extent.js';
import { origin, plus } from '../format/geometry.js';
import type { BuildStep, GroundPoint, Point, Scene, SceneCreature, SceneSign } from '../format/types.js';

/** Something to try, within x −7 to 7 and z −5 to 4. It is shown on an island, and again in the playground. */
export interface Exhibit extends Scene {
  readonly build: readonly BuildStep[];
  readonly signs: readonly SceneSign[];
}

export const fill = (block: string, from: Point, to?: Point): BuildStep => ({
  fill: block,
  from,
  ...(to && { to }),
});

export const floor = (block: string, [x0, z0]: GroundPoint, [x1, z1]: GroundPoint): BuildStep =>
  fill(block, [x0, -1, z0], [x1, -1, z1]);

/** A layer is written as its rows with `|` between them. */
export const map = (at: Point, key: Record<string, string>, ...layers: string[]): BuildStep => ({
  at,
  key,
  layers: layers.map((rows) => rows.split('|')),
});

export const tree = (x: number, z: number, kind: TreeKind = 'oak'): BuildStep => ({ tree: [x, 0, z], kind });

export const sign = (x: number, z: number, text: string): SceneSign => ({ at: [x, 0, z], text });

export const lantern = (x: number, z: number): BuildStep[] => [
  fill('fence', [x, 0, z], [x, 1, z]),
  fill('lamp', [x, 2, z]),
];

export const bush = (x: number, z: number): BuildStep =>
  map([x, 0, z], { l: 'leaves', b: 'birch_leaves', r: 'red_flower', y: 'yellow_flower' }, 'llb|ybr', ' l');

export const ring = (block: string, y: number, [x0, z0]: GroundPoint, [x1, z1]: GroundPoint): BuildStep[] => [
  fill(block, [x0, y, z0], [x1, y, z0]),
  fill(block, [x0, y, z1], [x1, y, z1]),
  fill(block, [x0, y, z0], [x0, y, z1]),
  fill(block, [x1, y, z0], [x1, y, z1]),
];

/** Seven wide and five deep, eaves included, with a doorway in the middle of its south wall. */
export function cottage(x: number, z: number): BuildStep {
  const key = {
    L: 'log',
    p: 'planks',
    c: 'cobblestone',
    o: 'pane',
    n: 'roof_north',
    s: 'roof_south',
    _: 'air',
  };
  return map(
    [x, 0, z],
    { ...key, d: 'dark_planks', b: 'bricks' },
    '| LcccL| c___c| Lc_cL',
    '| LpopL| o___o| Lo_oL',
    '| LpppL| p   p| LpppL',
    'sssssss| LpppL| p   p| LpppL|nnnnnnn',
    '|sssssss| p   p|nnnnnnn',
    '|     b|ddddddd',
    '|     b',
  );
}

/** A creature that walks back to its place when it has been pushed away. */
export function posted(type: SceneCreature['type'], x: number, z: number, yaw: number): SceneCreature {
  return { type, at: [x, 0, z], yaw, route: row(z, x), speed: 0.5 };
}

export function idle(type: SceneCreature['type'], at: Point, yaw?: number): SceneCreature {
  return { type, at, ...(yaw !== undefined && { yaw }), behaviour: 'idle' };
}

/** A route between places that lie in a row along x. */
export const row = (z: number, ...xs: number[]): GroundPoint[] => xs.map((x) => [x, z]);

/** Puts first a step that mows the plants over each step that replaces ground. */
export function mown(build: readonly BuildStep[]): BuildStep[] {
  const dug = build.flatMap(regionsOf).filter(([low, high]) => low[1] <= -1 && high[1] >= -1);
  return [...dug.map(([low, high]) => fill('air', [low[0], 0, low[2]], [high[0], 0, high[2]])), ...build];
}

/** An exhibit's blocks, bodies and signs at another place. */
export function moved(
  exhibit: Exhibit,
  dx: number,
  dz: number,
): Required<Pick<Scene, 'build' | 'creatures' | 'platforms' | 'signs'>> {
  const move = (point: Point = origin): Point => plus(point, [dx, 0, dz]);
  const moveStep = (step: BuildStep): BuildStep => {
    if ('fill' in step) return fill(step.fill, move(step.from), step.to && move(step.to));
    return 'tree' in step ? { ...step, tree: move(step.tree) } : { ...step, at: move(step.at) };
  };
  return {
    build: exhibit.build.map(moveStep),
    signs: exhibit.signs.map((each) => ({ ...each, at: move(each.at) })),
    platforms: (exhibit.platforms ?? []).map((each) => ({
      ...each,
      at: move(each.at),
      ...(each.route && { route: { ...each.route, points: each.route.points.map(move) } }),
    })),
    creatures: (exhibit.creatures ?? []).map((each) => ({
      ...each,
      at: move(each.at),
      ...(each.route && { route: each.route.map(([x, z]): GroundPoint => [x + dx, z + dz]) }),
    })),
  };
}

const islandDepth = 7;

/** A rounded rock with turf and flowers on top, about 21 by 15. */
export function island(seed: number, top = 'grass', middle: GroundPoint = [0, -1], halfX = 11): BuildStep {
  const halfZ = 7;
  const cellAt = (x: number, y: number, z: number): string => {
    const [u, v] = [(x * x) / (halfX * halfX), (z * z) / (halfZ * (halfZ + 1))];
    const outwards = u * u + v * v + 0.16 * noise(seed, x, z, 3);
    const roll = chance(seed, x, z, y);
    if (y === 0)
      return top === 'grass' && outwards < 0.86 && roll < 0.06 + 0.5 * outwards
        ? ',,,,rryb'[Math.floor(8 * chance(seed, z, x))]
        : ' ';
    if (outwards >= [0.86, 0.82, 0.62, 0.42, 0.22, 0.07, -0.04][-1 - y]) return ' ';
    if (y >= -2 || (y === -3 && roll < 0.5)) return y === -1 ? 'g' : 'd';
    return roll < 0.08 ? 'o' : roll < 0.25 ? 'c' : 's';
  };
  const range = <T>(from: number, to: number, make: (i: number) => T): T[] =>
    Array.from({ length: to - from + 1 }, (_, i) => make(from + i));
  const plants = { ',': 'tall_grass', r: 'red_flower', y: 'yellow_flower', b: 'blue_flower' };
  return {
    at: [middle[0] - halfX, -islandDepth, middle[1] - halfZ],
    key: { g: top, d: 'dirt', s: 'stone', c: 'cobblestone', o: 'ore', ...plants },
    layers: range(-islandDepth, 0, (y) =>
      range(-halfZ, halfZ, (z) =>
        range(-halfX, halfX, (x) => cellAt(x, y, z))
          .join('')
          .trimEnd(),
      ),
    ),
  };
}

export const dioramaWorld = { minY: -16, height: 80 };

export function diorama(exhibit: Exhibit, scenery: readonly BuildStep[], top?: string): Scene {
  const { title = '', description, build, ...rest } = exhibit;
  return {
    version: 1,
    title,
    description,
    world: dioramaWorld,
    camera: { at: [4.5, 7.5, 18], lookAt: [0.6, 1.3, 0], fov: 40 },
    loop: true,
    ...rest,
    build: [island(title.length, top), ...mown(build), ...scenery],
  };
}

// Where a visitor begins: on the build's own ground if it has any, else on a lawn in front of it.
import type { Vec3 } from '../../core/index.js';
import type { Point, SceneBlock } from '../../scene/format/types.js';
import type { Cells } from '../cells.js';
import type { Work } from '../work.js';
import type { ScenePalette } from './palette.js';

/** Cells from `left` and `back` up to, but without, `right` and `front`. */
export interface Area {
  readonly left: number;
  readonly back: number;
  readonly right: number;
  readonly front: number;
}

export interface Start {
  readonly at: Point;
  readonly yaw: number;
  readonly pitch: number;
}

/** The top of one column. */
interface Sample {
  readonly x: number;
  readonly z: number;
  readonly height: number;
  /** A full block with open sky above it and no room under it: not a roof, a treetop or a pond. */
  readonly isGround: boolean;
}

const widestArea = 384;
const samplesAcross = 32;
const leastGroundShare = 0.3;

/** All of a build, or of a vast one the part around its fullest chunk. */
export function mainArea(size: Vec3, fullest: Vec3): Area {
  const [[left, right], [back, front]] = (['x', 'z'] as const).map((axis) => {
    if (size[axis] <= widestArea) return [0, size[axis]];
    return [Math.max(16 * fullest[axis] - 96, 0), Math.min(16 * fullest[axis] + 112, size[axis])];
  });
  return { left, back, right, front };
}

type BlockAt = (x: number, y: number, z: number) => SceneBlock | undefined;

const isPassable = (block: SceneBlock | undefined): boolean =>
  !block || (block.boxes?.length === 0 && !block.liquid && !block.slowdown);

function sample(blockAt: BlockAt, x: number, z: number, top: number): Sample {
  let height = top;
  while (height > 0 && isPassable(blockAt(x, height - 1, z))) height--;
  const surface = blockAt(x, height - 1, z);
  const isFirm = [2, 3, 4].every((depth) => depth > height || blockAt(x, height - depth, z));
  return {
    x,
    z,
    height,
    isGround: isFirm && !!surface && !surface.boxes && surface.look?.texture !== 'leaves',
  };
}

/** How far one sees from a place, up to 24 cells along a side. */
function sight(blockAt: BlockAt, { x, z, height }: Sample, [dx, dz]: readonly number[]): number {
  let steps = 1;
  while (steps < 24 && isPassable(blockAt(x + dx * steps, height + 1, z + dz * steps))) steps++;
  return steps;
}

/** The lowest wide ground, near the front, with room to see ahead and for a camera behind. */
function onOwnGround(blockAt: BlockAt, ground: Sample[], area: Area): Start {
  const level = ground.map(({ height }) => height).sort((a, b) => a - b)[ground.length >> 2];
  const [wantedX, wantedZ] = [(area.left + area.right) / 2, area.front - (area.front - area.back) / 6];
  const cost = (place: Sample): number =>
    8 * Math.abs(place.height - level) +
    (Math.abs(place.x - wantedX) + Math.abs(place.z - wantedZ)) / 2 -
    sight(blockAt, place, [0, -1]) -
    [
      [0, 1],
      [1, 0],
      [-1, 0],
    ].reduce((sum, side) => sum + 2 * Math.min(sight(blockAt, place, side), 5), 0);
  const costs = ground.map(cost);
  const { x, height, z } = ground[costs.indexOf(Math.min(...costs))];
  return { at: [x + 0.5, height, z + 0.5], yaw: 0, pitch: -5 };
}

export function* chooseStart(cells: Cells, palette: ScenePalette, area: Area): Work<Start> {
  const blockAt: BlockAt = (x, y, z) => {
    const id = cells.get(cells.low[0] + x, cells.low[1] + y, cells.low[2] + z);
    return id === 0 ? undefined : palette.blockOf(id);
  };
  const { left, back, right, front } = area;
  const top = cells.size.y;
  const samples: Sample[] = [];
  for (let z = back; z < front; z += Math.ceil((front - back) / samplesAcross)) {
    for (let x = left; x < right; x += Math.ceil((right - left) / samplesAcross))
      samples.push(sample(blockAt, x, z, top));
    yield (z - back) / (front - back);
  }
  const ground = samples.filter(({ isGround }) => isGround);
  const hasRoom = Math.min(right - left, front - back) >= 32;
  if (hasRoom && ground.length >= leastGroundShare * samples.length)
    return onOwnGround(blockAt, ground, area);

  const distance = Math.min(Math.max(Math.round(Math.max(right - left, top) / 2), 3), 48);
  const x = Math.floor((left + right) / 2);
  // A vast build may go on in front of its main area.
  const { height } = sample(blockAt, x, front + distance, top);
  return {
    at: [x + 0.5, height, front + distance + 0.5],
    yaw: 0,
    pitch: Math.min(Math.round((12 * top) / distance) - 8, 12),
  };
}

// Launching and docking a ship. Each gives the action that undoes it.
import { limits, type Platform, type Vec3 } from '../../../core/index.js';
import type { Action, BlockAtCell } from '../format/actions.js';
import { SceneError } from '../format/error.js';
import { byAxis, cellsOf, origin, plus, regionBetween, toPoint, toVec } from '../format/geometry.js';
import type { Point, Region } from '../format/geometry.js';
import { turnedName } from '../land/turned-blocks.js';
import type { Parts } from './parts.js';
import { platformEntry } from './platforms.js';
import { indexIn } from './ship-cells.js';

/** Cells that a launched ship has around it and above it, to build in. */
const [roomAround, roomAbove] = [3, 6];

const sizeOf = ([low, high]: Region): Vec3 => toVec(plus(high, [1 - low[0], 1 - low[1], 1 - low[2]]));

/** Runs a call of the world that writes within a region, and records its writes as edits. Gives the cells as they were. */
function asEdits({ world, land, blocks }: Parts, region: Region, call: () => void): BlockAtCell[] {
  const { x, z } = sizeOf(region);
  const read = (at: Point): number => world.getBlock(toVec(at)) ?? 0;
  land.require(region[0], 1 + Math.ceil(Math.max(x, z) / 11));
  const cells = [...cellsOf(region)];
  const before = cells.map(read);
  call();
  return cells.flatMap((at, i) => {
    if (read(at) === before[i]) return [];
    land.note(at, before[i]);
    return { at, block: blocks.names[before[i]] };
  });
}

type Refit = { size: Vec3; yaw: number; id: number; move: (cell: Point, id: number) => [Point, number] };

/** Replaces a ship by one of another size or yaw, with the same position. Its riders get off. */
function refit({ world }: Parts, ship: Platform, { move, ...shape }: Refit): Platform {
  const { position, size, cells: old } = ship;
  const cells = new Uint16Array(shape.size.x * shape.size.y * shape.size.z);
  for (const at of cellsOf([origin, plus(toPoint(size), [-1, -1, -1])])) {
    const id = old?.[indexIn(size, at)];
    if (!id) continue;
    const [cell, block] = move(at, id);
    cells[indexIn(shape.size, cell)] = block;
  }
  world.remove(ship);
  return world.addPlatform({ ...shape, position, cells });
}

export function launch(parts: Parts, { from, to, id }: Action<'launch'>): Action {
  const region = regionBetween(from, to);
  const { x, y, z } = sizeOf(region);
  const most = limits.maxHullSize;
  if (Math.max(x, y, z) > most) throw new SceneError(`A ship may be at most ${most} blocks on each side.`);
  const [padX, padZ] = [x, z].map((side) => Math.min(roomAround, (most - side) >> 1));
  const size = { x: x + 2 * padX, y: Math.min(most, y + roomAbove), z: z + 2 * padZ };
  const cells = asEdits(parts, region, () => {
    const lifted = parts.world.detach(toVec(region[0]), toVec(region[1]));
    id ??= lifted.id;
    refit(parts, lifted, { size, yaw: 0, id, move: (at, block) => [plus(at, [padX, 0, padZ]), block] });
  });
  const berth = { at: plus(region[0], [x / 2, 0, z / 2]), yaw: 0 };
  return { type: 'remove', id: id as number, cells, berth };
}

/** The same ship in the same place, with its cells turned so that its yaw is within 45° of 0. */
function straighten(parts: Parts, ship: Platform): Platform {
  const turns = Math.round(ship.yaw / 90);
  const [quarters, { x, y, z }] = [turns & 3, ship.size];
  const size = quarters % 2 ? { x: z, y, z: x } : { x, y, z };
  const { blocks, scene } = parts;
  const turn = (id: number): number =>
    blocks.id(turnedName(blocks.names[id], quarters, blocks.placing.blocks, scene.blocks));
  const turnedIds = new Map(Array.from(new Set(ship.cells), (id) => [id, quarters ? turn(id) : id]));
  const move: Refit['move'] = ([i, j, k], id) => {
    const across = [i, z - 1 - k, x - 1 - i, k];
    return [[across[quarters], j, across[(quarters + 3) & 3]], turnedIds.get(id) as number];
  };
  return refit(parts, ship, { size, yaw: ship.yaw - 90 * turns, id: ship.id, move });
}

/** Where `attach` puts it. */
function berthOf({ position, size, yaw }: Platform): { at: Point; yaw: number } {
  const quarters = Math.round(yaw / 90) & 3;
  const half = quarters % 2 ? [size.z / 2, 0, size.x / 2] : [size.x / 2, 0, size.z / 2];
  return {
    at: byAxis((axis) => Math.round(toPoint(position)[axis] - half[axis]) + half[axis]),
    yaw: 90 * quarters,
  };
}

export function dock(parts: Parts, ship: Platform): Action | undefined {
  const { world } = parts;
  const [platform, berth, before] = [platformEntry(parts, ship), berthOf(ship), world.snapshot()];
  const { min, max } = ship.box;
  const reach = Math.ceil(Math.max(max.x - min.x, max.z - min.z) / 2) + 1;
  const at = byAxis((axis) => Math.round(toPoint(ship.position)[axis]));
  const region: Region = [plus(at, [-reach, 0, -reach]), plus(at, [reach, ship.height - 1, reach])];
  const cells = asEdits(parts, region, () => {
    if (!straighten(parts, ship).attach()) world.restore(before);
  });
  return world.body(ship.id) ? undefined : { type: 'addPlatform', platform, id: ship.id, cells, berth };
}

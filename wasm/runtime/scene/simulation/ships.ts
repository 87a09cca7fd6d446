// The actions on ships: launching, building aboard and docking. Each gives the action that undoes it.
import { limits, type Platform, type Vec3 } from '../../../core/index.js';
import type { Action, BlockAtCell } from '../format/actions.js';
import { SceneError } from '../format/error.js';
import { plus, regionBetween, type Region } from '../format/extent.js';
import { toPoint, toVec } from '../format/geometry.js';
import type { Point } from '../format/types.js';
import type { Parts } from './parts.js';
import { platformEntry } from './platforms.js';
import { cellAt, indexIn, isWithin } from './ship-cells.js';

/** Cells that a launched ship has around it and above it, to build in. */
const [roomAround, roomAbove] = [3, 6];

const volumeOf = ({ x, y, z }: Vec3): number => x * y * z;
const sizeOf = ([low, high]: Region): Vec3 => toVec(plus(high, [1 - low[0], 1 - low[1], 1 - low[2]]));

/** Runs a call of the world that writes within a region, and records its writes as edits. Gives the cells as they were. */
function asEdits({ world, land, blocks }: Parts, region: Region, call: () => void): BlockAtCell[] {
  const size = sizeOf(region);
  const cellOf = (index: number): Point => plus(region[0], cellAt(size, index));
  const read = (index: number): number => world.getBlock(toVec(cellOf(index))) ?? 0;
  land.require(toVec(cellOf(0)), 1 + Math.ceil(Math.max(size.x, size.z) / 11));
  const before = Uint16Array.from({ length: volumeOf(size) }, (_, index) => read(index));
  call();
  const changed: BlockAtCell[] = [];
  before.forEach((was, index) => {
    const now = read(index);
    if (now === was) return;
    world.setBlock(toVec(cellOf(index)), was);
    land.edit(cellOf(index), now);
    changed.push({ at: cellOf(index), block: blocks.names[was] });
  });
  return changed;
}

/** Replaces a ship by one of another size or yaw, with the same position. Its riders get off. */
function refit(
  { world }: Parts,
  ship: Platform,
  shape: { size: Vec3; yaw: number; id: number | undefined },
  move: (cell: Point, id: number) => [Point, number],
): Platform {
  const { position, size } = ship;
  const cells = new Uint16Array(volumeOf(shape.size));
  ship.cells?.forEach((id, index) => {
    if (!id) return;
    const [cell, block] = move(cellAt(size, index), id);
    cells[indexIn(shape.size, cell)] = block;
  });
  world.remove(ship);
  return world.addPlatform({ ...shape, position, cells });
}

export function launch(parts: Parts, from: Point, to: Point, id: number | undefined): Action | undefined {
  const region = regionBetween(from, to);
  const { x, y, z } = sizeOf(region);
  const most = limits.maxHullSize;
  if (Math.max(x, y, z) > most) throw new SceneError(`A ship may be at most ${most} blocks on each side.`);
  const [padX, padZ] = [x, z].map((side) => Math.min(roomAround, (most - side) >> 1));
  const size = { x: x + 2 * padX, y: Math.min(most, y + roomAbove), z: z + 2 * padZ };
  const cells = asEdits(parts, region, () => {
    const lifted = parts.world.detach(toVec(region[0]), toVec(region[1]));
    id ??= lifted.id;
    refit(parts, lifted, { size, yaw: 0, id }, (cell, block) => [plus(cell, [padX, 0, padZ]), block]);
  });
  return { type: 'remove', id: id as number, cells };
}

/** The same ship in the same place, with its cells turned so that its yaw is within 45° of 0. */
function straighten(parts: Parts, ship: Platform): Platform {
  const turns = Math.round(ship.yaw / 90);
  const [quarters, { x, y, z }] = [turns & 3, ship.size];
  const size = quarters % 2 ? { x: z, y, z: x } : { x, y, z };
  return refit(parts, ship, { size, yaw: ship.yaw - 90 * turns, id: ship.id }, ([i, j, k], id) => {
    const across = [i, z - 1 - k, x - 1 - i, k];
    return [[across[quarters], j, across[(quarters + 3) & 3]], parts.blocks.turned(id, quarters)];
  });
}

export function dock(parts: Parts, ship: Platform): Action | undefined {
  const { world } = parts;
  const [platform, before] = [platformEntry(parts, ship), world.snapshot()];
  const { min, max } = ship.box;
  const reach = Math.ceil(Math.max(max.x - min.x, max.z - min.z) / 2) + 1;
  const [x, y, z] = toPoint(ship.position).map(Math.round);
  const region: Region = [
    [x - reach, y, z - reach],
    [x + reach, y + ship.height - 1, z + reach],
  ];
  const cells = asEdits(parts, region, () => {
    if (!straighten(parts, ship).attach()) world.restore(before);
  });
  return world.body(ship.id) ? undefined : { type: 'addPlatform', platform, id: ship.id, cells };
}

/** `setBlock`, `setBlocks` or `use`, in a ship's own cells. */
export function editShip({ blocks }: Parts, ship: Platform, action: Action): Action | undefined {
  const { size } = ship;
  const nameAt = (at: Point): string | undefined =>
    isWithin(size, at) ? blocks.names[ship.getBlock(toVec(at))] : undefined;
  const placing = blocks.placing.among(nameAt);
  let cells = action.type === 'setBlocks' ? action.cells : [];
  if (action.type === 'setBlock') cells = placing.set(action.at, action.block);
  if (action.type === 'use') cells = placing.use(action.at, { doorCells: () => [] });
  const before = cells.flatMap(({ at, block }) => {
    const was = nameAt(at);
    if (was === undefined || was === block) return [];
    ship.setBlock(toVec(at), blocks.id(block));
    return [{ at, block: was }];
  });
  return before.length ? { type: 'setBlocks', on: ship.id, cells: before.reverse() } : undefined;
}

import { flag, options } from './arguments.js';
import * as C from './constants.generated.js';
import type { Platform } from './kinds.js';
import { abi, check, input, output } from './memory.js';
import {
  BOX,
  getBox,
  getCell,
  getFlag,
  getNumber,
  getSurface,
  getVec,
  getWord,
  putBox,
  putCell,
  putNumber,
  putVec,
  putWord,
} from './structs.js';
import { Terrain } from './terrain.js';
import type { Box, Hit, MoveResult, RayOptions, Surface, Vec3 } from './types.js';

export interface BlockHit extends Hit {
  /** Of the terrain or of a platform's own. On a box, the one that holds the point. */
  readonly cell: Vec3;
  /** Only when the ray met one. */
  readonly platform?: Platform;
}

export interface RayFilter {
  /** `VXS_RAY_` bits. */
  readonly targets: number;
  readonly groups?: number;
  readonly ignore?: number;
}

/** Leaves the rest of the hit in the output. */
export function castRay(
  world: number,
  origin: Vec3,
  direction: Vec3,
  maxDistance: number,
  { targets, groups = 0, ignore = 0 }: RayFilter,
  context: string,
): Hit | null {
  const filter = input + C.SIZEOF_RAY;
  putVec(input + C.RAY_DIRECTION, direction, 'direction');
  putNumber(input + C.RAY_MAX_DISTANCE, maxDistance, 'maxDistance');
  putVec(input + C.RAY_ORIGIN, origin, 'origin');
  putWord(filter + C.RAY_FILTER_TARGETS, targets);
  putWord(filter + C.RAY_FILTER_GROUPS, groups);
  putWord(filter + C.RAY_FILTER_IGNORE, ignore);
  check(abi.vxs_raycast(world, input, filter, output), context);
  if (!getFlag(output + C.HIT_FOUND)) return null;
  return {
    point: getVec(output + C.HIT_POINT),
    normal: getVec(output + C.HIT_NORMAL),
    distance: getNumber(output + C.HIT_DISTANCE),
  };
}

const rayOptionNames = ['liquids', 'passable'];

/** The part of a `World` that answers questions about its blocks. */
export abstract class Queries extends Terrain {
  #ask(name: C.FunctionName, argument: number, context: string): number {
    check(abi[name](this.native.address, argument, output), context);
    return output;
  }

  /** How far the box gets, along y, then x, then z. */
  moveBox(box: Box, delta: Vec3): MoveResult {
    const world = this.native.address;
    check(
      abi.vxs_move_box(world, putBox(input, box), putVec(input + BOX, delta, 'delta'), output),
      'moveBox',
    );
    return {
      applied: getVec(output),
      blockedX: getFlag(output + C.MOVE_RESULT_BLOCKED_X),
      blockedY: getFlag(output + C.MOVE_RESULT_BLOCKED_Y),
      blockedZ: getFlag(output + C.MOVE_RESULT_BLOCKED_Z),
    };
  }

  overlapsBlocks(box: Box): boolean {
    return getFlag(this.#ask('vxs_overlaps_blocks', putBox(input, box), 'overlapsBlocks'));
  }

  touchesClimbable(box: Box): boolean {
    return getFlag(this.#ask('vxs_touches_climbable', putBox(input, box), 'touchesClimbable'));
  }

  clingsToWall(box: Box): boolean {
    return getFlag(this.#ask('vxs_clings_to_wall', putBox(input, box), 'clingsToWall'));
  }

  slowdownInside(box: Box): number {
    return getNumber(this.#ask('vxs_slowdown_inside', putBox(input, box), 'slowdownInside'));
  }

  surfaceUnder(feet: Vec3): Surface {
    return getSurface(this.#ask('vxs_surface_under', putVec(input, feet, 'feet'), 'feet'));
  }

  feetInLiquid(feet: Vec3): boolean {
    return getFlag(this.#ask('vxs_feet_in_liquid', putVec(input, feet, 'feet'), 'feet'));
  }

  isSolidAt(pos: Vec3): boolean {
    return getFlag(this.#ask('vxs_is_solid_at', putCell(input, pos, 'pos'), 'pos'));
  }

  isLiquidAt(pos: Vec3): boolean {
    return getFlag(this.#ask('vxs_is_liquid_at', putCell(input, pos, 'pos'), 'pos'));
  }

  isWaterAt(pos: Vec3): boolean {
    return getFlag(this.#ask('vxs_is_water_at', putCell(input, pos, 'pos'), 'pos'));
  }

  liquidFactorAt(pos: Vec3): number {
    return getNumber(this.#ask('vxs_liquid_factor_at', putCell(input, pos, 'pos'), 'pos'));
  }

  /** In world coordinates. */
  collisionBoxesAt(pos: Vec3): Box[] {
    const boxes = output + 8;
    check(abi.vxs_collision_boxes_at(this.native.address, putCell(input, pos, 'pos'), boxes, output), 'pos');
    return Array.from({ length: getWord(output) }, (_, i) => getBox(boxes + BOX * i));
  }

  /** Against the blocks' hit boxes and platforms. A missing chunk is solid here too. */
  raycast(origin: Vec3, direction: Vec3, maxDistance: number, settings: RayOptions = {}): BlockHit | null {
    const { liquids = false, passable = false } = options(settings, 'raycast', rayOptionNames);
    const targets =
      C.VXS_RAY_SOLIDS +
      flag(liquids, 'liquids') * C.VXS_RAY_LIQUIDS +
      flag(passable, 'passable') * C.VXS_RAY_PASSABLE;
    const found = castRay(this.native.address, origin, direction, maxDistance, { targets }, 'raycast');
    if (!found) return null;
    const hit = {
      cell: getCell(output + C.HIT_CELL),
      point: found.point,
      normal: found.normal,
      distance: found.distance,
    };
    const platform = getWord(output + C.HIT_BODY);
    return platform ? { ...hit, platform: this.native.handleOf(platform) as Platform } : hit;
  }
}

// The values that scenes, actions and replays share. Names and ranges follow from the core's lists.
import { ruleFields, type Field, type Fields } from '../../../core/constants.generated.js';
import { mapFields } from '../../../core/fields.js';
import { limits, type Vec3 } from '../../../core/index.js';
import type { GroundPoint, Place, Point } from './geometry.js';
import * as is from './shapes.js';

export const xyz = (across: is.Shape<number>, up = across): is.Shape<Point> =>
  is.tuple({ x: across, y: up, z: across });

export const pointRange = { across: [limits.minCell + 0.5, limits.maxCell + 0.5], up: [-1e6, 1e6] } as const;
const [across, up] = [is.number(...pointRange.across), is.number(...pointRange.up)];
export const level = is.integer(-65_000, 65_000);
export const yaw = is.number(-1e9, 1e9);
export const pitch = is.number(-90, 90);
export const axis = is.number(-1, 1);
export const point = xyz(across, up);
export const cell = xyz(is.integer(limits.minCell, limits.maxCell), level);
export const groundPoint = is.tuple<GroundPoint>({ x: across, z: across });
export const place = is.tuple<Place>({ x: across, y: up, z: across, yaw });
export const bodyId = is.integer(1, 2 ** 32 - 2);
export const tick = is.integer(0, 2 ** 32 - 1);
export const versionOne = is.versionUpTo(1);

export const signedBits = is.integer(-(2 ** 31), 2 ** 32 - 1);
/** 32 bits. JavaScript's bit operators give signed results, so those are read too. */
export const bits: is.Shape<number> = { ...signedBits, read: (...given) => signedBits.read(...given) >>> 0 };

function shapeOf({ kind, min, max, whole }: Field): is.Shape<unknown> {
  if (kind === 'flag') return is.boolean;
  if (kind === 'vector') return xyz(is.number(min, max));
  return max === 2 ** 32 - 1 ? bits : is.number(min, max, whole);
}

export type Shapes<T> = { [Name in keyof T]: is.Shape<T[Name] extends Vec3 ? Point | Vec3 : T[Name]> };

/** For the constants, the block properties or the controls. */
export const shapesOf = <T>(fields: Fields<T>): Shapes<T> => mapFields(fields, shapeOf) as Shapes<T>;

const { tickRate, tickDuration, ...bodyRuleFields } = ruleFields;
const isShared = 'is the same for all bodies, and belongs in the "rules" of the scene';
const ofTheWorld = { tickRate: isShared, tickDuration: isShared };
export const rules = is.object(shapesOf(ruleFields), 'constant');
export const ownRules = is.object(
  shapesOf(bodyRuleFields as typeof ruleFields),
  'constant of a body',
  ofTheWorld,
);
export const ownRuleChanges = is.object(
  mapFields(bodyRuleFields as typeof ruleFields, (field) => is.nullOr(shapeOf(field) as is.Shape<number>)),
  'constant of a body',
  ofTheWorld,
);

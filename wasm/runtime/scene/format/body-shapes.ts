// What players, creatures and platforms have in common. Names and ranges follow from the core's lists.
import type { Field } from '../../../core/constants.generated.js';
import { limits, ruleRanges, type Rules } from '../../../core/index.js';
import * as is from './shapes.js';
import type { BodyValues, SceneRide } from './types.js';

const allRules = Object.entries(ruleRanges).map(([name, range]) => [name, is.within(range)] as const);
const bodyRules = allRules.filter(([name]) => name !== 'tickRate' && name !== 'tickDuration');

const rulesShape = (
  fields: readonly (readonly [string, is.Shape<unknown>])[],
  noun: string,
): is.Shape<Partial<Rules>> =>
  is.object<Partial<Rules>>(Object.fromEntries(fields) as is.Fields<Rules>, [], noun);

export const rules = rulesShape(allRules, 'rule');
export const ownRules = rulesShape(bodyRules, 'rule of a body');
export const ownRuleChanges = rulesShape(
  bodyRules.map(([name, shape]) => [name, is.nullOr(shape)]),
  'rule of a body',
);

const signedBits = is.integer(-(2 ** 31), 2 ** 32 - 1);

/** 32 bits. JavaScript's bit operators give signed results, so those are read too. */
export const bits: is.Shape<number> = {
  schema: signedBits.schema,
  read: (value, path, blocks) => signedBits.read(value, path, blocks) >>> 0,
};

/** Of a block property or a control. */
export function shapeOfField(field: Field): is.Shape<unknown> {
  if (field.kind === 'flag') return is.boolean;
  if (field.kind === 'vector') return is.xyz(is.within(field));
  return field.max === 2 ** 32 - 1 ? bits : is.within(field);
}

export const bodyName = is.text(100);
export const seat = is.xyz(is.number(-limits.maxSeatOffset, limits.maxSeatOffset));
export const ride = is.object<SceneRide>({ vehicle: bodyName, seat, steers: is.boolean }, ['vehicle']);

export const bodyValues: is.Fields<BodyValues> = {
  mass: is.number(limits.minMass, limits.maxMass),
  groups: bits,
  pushedBy: bits,
  data: is.list(is.number(-Number.MAX_VALUE, Number.MAX_VALUE), limits.maxData),
  reportsEvents: is.boolean,
};

/** Those of an entry's fields that `addPlayer`, `addCreature` and `addPlatform` all take. */
export const valuesIn = ({ mass, groups, pushedBy, data, reportsEvents }: BodyValues): BodyValues => ({
  mass,
  groups,
  pushedBy,
  data,
  reportsEvents,
});

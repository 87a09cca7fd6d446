// A body's own values and constants, and the actions that change them.
import type { Body, RuleName, Rules } from '../../../core/index.js';
import { creatureTypes } from '../content/creatures.js';
import type { Action, RuleChanges } from '../format/actions.js';
import { valueNames, valuesIn } from '../format/body-shape.js';
import { SceneError } from '../format/error.js';
import type { BodyValues } from '../format/types.js';
import type { Parts } from './parts.js';

const defaults = { mass: 1, groups: 1, pushedBy: 2 ** 32 - 1, data: [], reportsEvents: false };

/** As an entry would say them: `undefined` where they are at their defaults. */
export function valuesOf(body: Body): BodyValues {
  const differing = valueNames.filter((name) => `${body[name]}` !== `${defaults[name]}`);
  return valuesIn(valuesIn(body, differing));
}

export function setBody({ population }: Parts, body: Body, values: BodyValues): Action | undefined {
  const names = valueNames.filter((name) => values[name] !== undefined);
  if (names.every((name) => `${body[name]}` === `${values[name]}`)) return undefined;
  const [before, after] = [valuesIn(body, names), valuesIn(values, names)];
  Object.assign(body, after);
  population.amend(body.id, after);
  return { type: 'setBody', id: body.id, ...before };
}

/** Without `changes`, it leaves the body only the constants of its type. */
export function setBodyRules(parts: Parts, body: Body, changes?: RuleChanges): Action | undefined {
  const { world, population } = parts;
  const { id, kind, ownRules: before } = body;
  if (kind === 'platform') throw new SceneError(`body ${id} is a platform, which has no constants`, ['id']);
  changes ??= Object.fromEntries(Object.keys(before).map((name) => [name, null]));
  const type = population.breeds.get(id)?.entry.type;
  const given = Object.entries({ ...before, ...changes }).filter(([, value]) => value !== null);
  const after: Partial<Rules> = { ...(type && creatureTypes[type].rules), ...Object.fromEntries(given) };
  const names = Object.keys(changes) as RuleName[];
  if (names.every((name) => after[name] === before[name])) return undefined;
  if (names.some((name) => after[name] === undefined)) body.resetRules();
  body.setRules(after);
  if (body.kind === 'player') world.unstick(body.box);
  population.amend(id, { rules: after });
  const rules = Object.fromEntries(names.map((name) => [name, before[name] ?? null]));
  return { type: 'setBodyRules', id, rules };
}

// Prints voxstep.h's constants, lists and offsets as TypeScript, so that each is written once, in C.
// With --check it prints C instead, with which the compiler confirms every offset.
import { all, camel, linesOf, parts, structures } from './header.js';

const frozen = (entries) =>
  `/* @__PURE__ */ Object.freeze({ ${entries.map(([key, value]) => `${key}: ${value}`).join(', ')} })`;
const named = (pattern) => frozen(all(pattern).map(([name, value]) => [camel(name), value]));
const bits = (prefix) => named(new RegExp(`VXS_${prefix}_(\\w+) = (\\d+)`, 'g'));
const constants = (entries) => entries.map(([name, value]) => `export const ${name} = ${value};`).join('\n');
const union = (names) => names.map((name) => `'${name}'`).join(' | ');

/** By C type: the `kind` of a field, and its type in TypeScript. */
const kinds = {
  double: ['number', 'number'],
  vxs_whole: ['whole', 'number'],
  uint32_t: ['word', 'number'],
  bool: ['flag', 'boolean'],
  vxs_vec3: ['vector', 'Readonly<{ x: number; y: number; z: number }>'],
};

/** The type of a structure that a list makes, and the table of its fields. */
function fieldList(list, structure, typeName, tableName) {
  const offsets = Object.fromEntries(structures.find(({ name }) => name === structure).fields);
  const lines = linesOf(list);
  const members = lines.map(([type, name]) => `${camel(name)}: ${kinds[type][1]}`);
  const fields = lines.map(([type, name, ...range]) => [
    camel(name),
    `field('${kinds[type][0]}', ${offsets[name]}, ${range})`,
  ]);
  return `export interface ${typeName} { ${members.join('; ')} }
export const ${tableName}: Fields<${typeName}> = ${frozen(fields)};`;
}

const tagOf = (name) => Number(all(new RegExp(`${name} = (\\d+)`, 'g'), parts));

/** The tag of each field in a part of a body's pack. A vector takes three. */
function tagsOf(part) {
  let tag = tagOf(`${part}_TAGS`) + 1;
  const lines = part === 'CONTROL' ? linesOf('VXS_CONTROLS') : linesOf(`${part}_FIELDS`, parts);
  return lines.map(([type, name]) => {
    const first = tag;
    tag += type === 'vxs_vec3' ? 3 : 1;
    return [camel(name), first];
  });
}

const offsets = structures.flatMap(({ name, size, fields }) => [
  [`SIZEOF_${name.slice(4)}`, size, `sizeof(${name})`],
  ...fields.map(([field, offset]) => [`${name.slice(4)}_${field}`, offset, `offsetof(${name}, ${field})`]),
]);

function typescript() {
  const statuses = all(/X\((VXS_\w+),\s+"/g).map(([name]) => name);
  const functions = all(/^[a-z][\w ]* \*?(vxs_\w+)\(/gm).flat();
  return `// Generated from shared/include/voxstep.h.
export const version: string = '${all(/#define VXS_VERSION_\w+ (\d+)/g).join('.')}';
export interface Range { readonly min: number; readonly max: number; readonly whole?: boolean }
export type FieldKind = ${union(Object.values(kinds).map(([kind]) => kind))};
export interface Field extends Range { readonly kind: FieldKind; readonly offset: number; readonly default: number }
export type Fields<Values> = { readonly [Name in keyof Values]: Field };
const field = (kind: FieldKind, offset: number, fallback: number, min: number, max: number): Field =>
  Object.freeze({ kind, offset, default: fallback, min, max, whole: kind === 'whole' || kind === 'word' });
${fieldList('VXS_RULES', 'vxs_rules', 'RuleValues', 'ruleFields')}
${fieldList('VXS_BLOCK_PROPERTIES', 'vxs_block_def', 'BlockProperties', 'blockFields')}
${fieldList('VXS_CONTROLS', 'vxs_controls', 'ControlValues', 'controlFields')}
export const classicValues = ${frozen(linesOf('VXS_CLASSIC_RULES').map(([name, value]) => [camel(name), value]))};
export const packedTags = ${frozen(['MARK', 'MOTION', 'CONTROL'].flatMap(tagsOf))};
export const journeyTags = ${frozen([['first', tagOf('JOURNEY_TAGS')], ...tagsOf('JOURNEY').filter(([name]) => name === 'target'), ['end', tagOf('JOURNEY_TAGS_END')]])};
export const limits = ${named(/#define VXS_((?:MAX|MIN)_\w+) \(?([-\d.e]+)/g)};
export const BodyFlag = ${bits('FLAG')};
export const BodyButton = ${bits('BUTTON')};
export const BodyTrait = ${bits('TRAIT')};
export const eventTypes = [${all(/VXS_EVENT_(\w+)/g).map(([name]) => `'${camel(name)}'`)}] as const;
export const railShapes = [${all(/VXS_RAIL_(\w+)/g).map(([name]) => `'${name.toLowerCase()}'`)}] as const;
export const statusNames = '${statuses.map((name) => name.slice(4)).join(' ')}';
${constants(statuses.map((name, status) => [name, status]))}
${constants(all(/(VXS_RAY_\w+) = (\d+)/g))}
${constants(offsets.map(([name, offset]) => [name.toUpperCase(), offset]))}
export type FunctionName = ${union(functions.filter((name) => name !== 'vxs_reallocate'))};`;
}

const check = () =>
  [
    '#include "voxstep.h"',
    ...offsets.map(([name, value, truth]) => `_Static_assert(${truth} == ${value}, "${name}");`),
  ].join('\n');

console.log(process.argv.includes('--check') ? check() : typescript());

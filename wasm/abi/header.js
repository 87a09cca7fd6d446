// Reads the C headers: their lists, their constants, and where wasm32 puts each field of the public structures.
import { readFileSync } from 'node:fs';

const read = (path) =>
  readFileSync(new URL(`../../shared/${path}`, import.meta.url), 'utf8')
    .replace(/\/\*[^]*?\*\//g, '')
    .replaceAll('\\\n', '');

const source = read('include/voxstep.h');
/** The lists of what a body packs, and where their tags start. */
export const parts = ['move/body.h', 'bodies/parts.h', 'store/pack.h']
  .map((name) => read(`src/${name}`))
  .join('\n');

export const all = (pattern, text = source) => [...text.matchAll(pattern)].map((match) => match.slice(1));
export const camel = (name) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** The arguments of each line of a list such as VXS_RULES. */
export function linesOf(list, text = source) {
  const [[lines]] = all(new RegExp(`#define ${list}\\(X\\)(.*)`, 'g'), text);
  return all(/X\((.*?)\)/g, lines).map(([line]) => line.split(',').map((part) => part.trim()));
}

const withListsSpeltOut = (body) =>
  body.replace(/(\w+)\(VXS_FIELD\)/g, (_, list) =>
    linesOf(list)
      .map(([type, name]) => `${type} ${name};`)
      .join('\n'),
  );

const scalar = (size) => ({ size, alignment: size });
const types = {
  bool: scalar(1),
  double: scalar(8),
  uint64_t: scalar(8),
  vxs_whole: scalar(8),
};
for (const type of ['int32_t', 'uint32_t', 'vxs_body_id', 'pointer']) types[type] = scalar(4);
const roundUp = (size, alignment) => Math.ceil(size / alignment) * alignment;

/** `{ name, size, fields: [[name, offset], …] }` for each structure. */
export const structures = all(/typedef struct (\w+) \{([^}]*)\}/g).map(([name, body]) => {
  const layout = (types[name] = { size: 0, alignment: 1 });
  const fields = all(/(\w+) ([\w*, ]+);/g, withListsSpeltOut(body).replaceAll('const ', '')).flatMap(
    ([type, names]) =>
      names.split(', ').map((field) => {
        const { size, alignment } = types[field.startsWith('*') ? 'pointer' : type];
        layout.size = roundUp(layout.size, alignment) + size;
        layout.alignment = Math.max(layout.alignment, alignment);
        return [field.replace('*', ''), layout.size - size];
      }),
  );
  layout.size = roundUp(layout.size, layout.alignment);
  return { name, size: layout.size, fields };
});

// Prints the layouts of docs/formats.md. A test holds the page to this.
import { structures } from './header.js';

const WIDTH = 100;

// The page describes vxs_rules in words.
for (const { name, size, fields } of structures.filter(({ name }) => name !== 'vxs_rules')) {
  const lines = [`${name}, ${size} bytes:`];
  for (const [field, offset] of fields) {
    if (lines.at(-1).length + `  ${field} ${offset}`.length > WIDTH) lines.push('  ');
    lines[lines.length - 1] += `  ${field} ${offset}`;
  }
  console.log(lines.join('\n'));
}

import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const docs = new URL('..', import.meta.url);
const pages = readdirSync(docs)
  .filter((file) => file.endsWith('.md') && file !== 'index.md')
  .map((file) => file.slice(0, -3));

const chapters = {
  Tutorial: ['install', 'tutorial', 'tutorial-network', 'sandbox'],
  Guides: ['terrain', 'three', 'three-art', 'renderers', 'scenes', 'importing', 'testing', 'comparison'],
  'Guides: multiplayer': ['network', 'network-games', 'network-colyseus', 'server'],
  'Guides: live figures': ['embedding', 'element'],
  Rules: ['movement', 'pushing', 'abilities', 'block-effects', 'platforms', 'projectiles', 'paths'],
  Reference: [
    'javascript-api',
    'events',
    'queries',
    'c-api',
    'formats',
    'protocol',
    'determinism',
    'performance',
    'architecture',
    'names',
    'changelog',
  ],
};
const listed = Object.values(chapters).flat();
chapters.Reference.push(...pages.filter((page) => !listed.includes(page)));

function entry(page) {
  const heading = /^# (.+)/m.exec(readFileSync(new URL(`${page}.md`, docs), 'utf8'));
  return { text: heading?.[1].replaceAll('`', '').replaceAll('<', '&lt;') ?? page, link: `/${page}` };
}

const longNames = { th_open: /\w{9,}/g, td_open: /[\w.:/]{15,}/g };

/** Lets long names in a table break between their words. Otherwise they push its last column out of sight. */
function breakNamesInTables(md) {
  const render = md.renderer.rules.code_inline;
  md.core.ruler.push('table-cells', ({ tokens }) =>
    tokens.forEach(({ children }, at) => {
      const long = longNames[tokens[at - 1]?.type];
      if (long) for (const child of children) child.meta = { ...child.meta, long };
    }),
  );
  md.renderer.rules.code_inline = (tokens, at, ...rest) => {
    const html = render(tokens, at, ...rest);
    const long = tokens[at].meta?.long;
    if (!long) return html;
    return html.replace(long, (name) =>
      name.replace(/(?<=\w[._]|\/\/)(?=[a-z])|(?<=[a-z])(?=[A-Z])/g, '<wbr>'),
    );
  };
}

/** The anchors that GitHub gives to headings, so that one link works there and here. */
const slugify = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');

export default {
  title: 'Voxstep',
  description: 'Movement and collision for voxel worlds: deterministic, on server and client alike',
  head: [['link', { rel: 'icon', href: './logo.svg' }]],
  cacheDir: fileURLToPath(new URL('node_modules/.cache', import.meta.url)),
  markdown: { config: breakNamesInTables, anchor: { slugify } },
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag.startsWith('voxstep-') } } },
  vite: { build: { target: 'es2022', chunkSizeWarningLimit: 1200 }, worker: { format: 'es' } },
  themeConfig: {
    logo: '/logo.svg',
    nav: [{ text: 'Open the sandbox', link: '/sandbox/', target: '_blank' }],
    search: { provider: 'local' },
    outline: [2, 3],
    sidebar: Object.entries(chapters).map(([text, names]) => ({
      text,
      items: names.filter((page) => pages.includes(page)).map(entry),
    })),
  },
};

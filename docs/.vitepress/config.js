// The manual as a site. Its Markdown is written for the repository, and this adapts it.
import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitepress';

/** The sidebar is the index page: a group for each heading, and an item for each list entry that starts with a link. */
function sidebar() {
  const sections = readFileSync(new URL('../README.md', import.meta.url), 'utf8').split(/^#{2,3} /m);
  const groups = sections.map((section) => ({
    text: section.split('\n')[0],
    collapsed: false,
    items: [...section.matchAll(/^- \[(.+?)\]\(([\w-]+)\.md\)/gm)].map(([, text, page]) => ({
      text,
      link: `/${page}`,
    })),
  }));
  const modules = readdirSync(new URL('../reference', import.meta.url))
    .filter((file) => file !== 'index.md')
    .map((file) => file.replace(/\.md$/, ''))
    .sort()
    .map((page) => ({ text: page.replace('.', '/'), link: `/reference/${page}` }));
  return {
    '/': groups.filter(({ items }) => items.length > 0),
    '/reference/': [{ text: 'API reference', items: modules }],
  };
}

/** A README is the site's front page. A link to any other file outside the manual becomes plain text. */
function repositoryLinks({ tokens }) {
  for (const { children } of tokens)
    children?.forEach((token, at) => {
      if (token.type !== 'link_open') return;
      const href = token.attrGet('href');
      if (/^(\.\.\/)?README\.md/.test(href)) token.attrSet('href', href.replace(/^.*README/, '/index'));
      else if (href.startsWith('../'))
        for (const end of [token, children.slice(at).find(({ type }) => type === 'link_close')])
          Object.assign(end, { type: 'text', content: '' });
    });
}

/** Shows the file name of a block marked `title="…"` or `from="…"`, and keeps Vue out of inline code. */
function codeBlocks({ renderer: { rules }, utils: { escapeHtml } }) {
  const { fence } = rules;
  rules.fence = (tokens, at, ...rest) => {
    const name = /(?:title|from)="(.+)"/.exec(tokens[at].info)?.[1];
    return (name ? `<p><code>${escapeHtml(name)}</code></p>` : '') + fence(tokens, at, ...rest);
  };
  rules.code_inline = (tokens, at) => `<code v-pre>${escapeHtml(tokens[at].content)}</code>`;
}

/** The same anchors as a repository's viewer makes. */
const slugify = (title) =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

export default defineConfig({
  title: 'Gumption',
  description: 'NPC AI for JavaScript and TypeScript',
  base: '/manual/',
  outDir: '../site/manual',
  transformHead: ({ siteData }) => [['link', { rel: 'icon', href: `${siteData.base}favicon.svg` }]],
  rewrites: { 'README.md': 'index.md' },
  vite: { build: { chunkSizeWarningLimit: 4000 } }, // the search index
  markdown: {
    attrs: { disable: true },
    anchor: { slugify },
    config(markdown) {
      markdown.core.ruler.push('repository-links', repositoryLinks);
      codeBlocks(markdown);
    },
  },
  themeConfig: {
    nav: [
      { text: 'Manual', link: '/' },
      { text: 'Glossary', link: '/glossary' },
      { text: 'API reference', link: '/reference/' },
    ],
    sidebar: sidebar(),
    // Only long words may be misspelt, or "EQS" would find "ECS". The manual comes before the API reference.
    search: {
      provider: 'local',
      options: {
        miniSearch: {
          searchOptions: {
            fuzzy: (term) => (term.length > 5 ? 0.2 : 0),
            boostDocument: (id) => (id.includes('/reference/') ? 0.3 : 1),
          },
        },
      },
    },
  },
});

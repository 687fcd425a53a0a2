import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { scenarioSchema } from '../../src/character/cast/compile/schema.ts';
import { parseSource } from '../../src/rules/document.ts';
import { folder } from '../cli/support.ts';
import { projectRoot } from '../support/corpus.ts';

const PAGES = [
  'README.md',
  ...readdirSync(join(projectRoot, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (path) => readFileSync(join(projectRoot, path), 'utf8');
const linesOf = (text) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

const [WIDTH, HEIGHT] = [40, 16];
const zeros = Array(WIDTH * HEIGHT).fill(0);
const keep = `<map width="${WIDTH}" height="${HEIGHT}" tilewidth="8" tileheight="8"><layer name="Walls"><data encoding="csv">${zeros}</data></layer></map>`;
const intGrid = (__identifier) => ({
  __identifier,
  __type: 'IntGrid',
  __cWid: WIDTH,
  __cHei: HEIGHT,
  __gridSize: 8,
  intGridCsv: zeros.map((_, cell) => (cell < 4 ? cell : 0)),
});
const SCENARIO =
  "level: { file: keep.txt, spawn: { '@': player, S: guard } }\nplayer: player\nkinds: { player: {}, guard: { brain: roam } }";
/** The files that the manual names. */
const FILES = {
  'keep.txt': '......\n.@..S.',
  'keep.yaml': SCENARIO,
  'town.yaml': SCENARIO.replace('roam', '{ when: isNight, do: { bark: 3 } }'),
  'keep.tmx': keep,
  'arena.map': `type octile\nheight ${HEIGHT}\nwidth ${WIDTH}\nmap\n${`${'.'.repeat(WIDTH)}\n`.repeat(HEIGHT)}`,
  'my-level.tmx': keep,
  'keep.ldtk': JSON.stringify({
    jsonVersion: '1.5.3',
    levels: [
      {
        identifier: 'Cellar',
        pxWid: 8 * WIDTH,
        pxHei: 8 * HEIGHT,
        layerInstances: ['Collisions', 'Ground'].map(intGrid),
      },
    ],
  }),
};

/** A folder in which the package is installed. */
function projectFor(page) {
  const cwd = join(folder, page);
  mkdirSync(join(cwd, 'node_modules'), { recursive: true });
  symlinkSync(projectRoot, join(cwd, 'node_modules/gumption'));
  symlinkSync(join(projectRoot, 'node_modules/@colyseus'), join(cwd, 'node_modules/@colyseus'));
  copyFileSync(join(import.meta.dirname, 'assumed.js'), join(cwd, 'assumed.mjs'));
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
  const node = (words, about) => {
    const { status, stderr } = spawnSync(process.execPath, words, {
      cwd,
      env: { ...process.env, PAGE: page, PORT: '0' },
      encoding: 'utf8',
    });
    expect(status, `${about}\n${stderr}`).toBe(0);
  };
  return { node, put: (name, text) => writeFileSync(join(cwd, name), text) };
}

/** A piece of YAML is shown from a scenario's top, its kinds, a kind or a brain. */
function fitsScenario(text) {
  const { data } = parseSource(text, 'page');
  return [data, { kinds: data }, { kinds: { one: data } }, { kinds: { one: { brain: data } } }].some(
    (whole) => scenarioSchema.safeParse(whole).success,
  );
}

test.each(PAGES)('the code in %s runs', (page) => {
  const { node, put } = projectFor(page);
  for (const [, language, sort, path, code] of textOf(page).matchAll(
    /^```(\w+)(?: (title|from)="(.+)")?\n([^]*?)^```/gm,
  )) {
    if (sort === 'title') put(path, code);
    // The examples are played by their own tests.
    else if (sort === 'from') expect(linesOf(textOf(path))).toEqual(expect.arrayContaining(linesOf(code)));
    else if (language === 'yaml') expect(code.startsWith('#') || fitsScenario(code), code).toBe(true);
    else if (language === 'json') linesOf(code).forEach((line) => JSON.parse(line));
    else if (language === 'ts') {
      put('snippet.mjs', transformSync(code, { loader: 'ts' }).code);
      node(['--import', './assumed.mjs', 'snippet.mjs'], code);
    } else if (language === 'sh')
      for (const line of linesOf(code)) {
        const [, program, rest] = /^(?:npx )?(gumption|node) (.*?)(?: +#.*)?$/.exec(line) ?? [];
        if (!program || rest.startsWith('studio')) continue;
        node([...(program === 'node' ? [] : ['node_modules/gumption/dist/cli/main.js']), ...rest.split(' ')], line);
      }
  }
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const anchorsOf = (path) =>
    [...textOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...textOf(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(join(projectRoot, path)) || (anchor && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Alias, build } from 'vite';
import { type Game, ICON_LINK, serverPage, sourcePage } from './pages.ts';

export const ROOT = join(import.meta.dirname, '../..');
const EXAMPLES = join(ROOT, 'examples');
const read = (...path: string[]): string => readFileSync(join(...path), 'utf8');

function describe(name: string, engine: string, icon: string): Game {
  const page = read(EXAMPLES, name, 'index.html');
  const [title, goal] = [/<title>(.*)</, /name="description"\s+content="(.*)"/].map((part) => part.exec(page)?.[1]);
  if (!title || !goal) throw new Error(`examples/${name}/index.html needs a title and a description.`);
  return { name, engine, icon, title, goal };
}

export const GAMES = [
  describe('phaser-brawl', 'Phaser', 'ogre'),
  describe('phaser-stealth', 'Phaser', 'thief'),
  describe('phaser-platformer', 'Phaser', 'wolf'),
  describe('excalibur-village', 'Excalibur', 'tankard'),
  describe('three-squad', 'three.js', 'soldier'),
  describe('plain-page', 'One script tag', 'guard'),
  describe('colyseus-server', 'Colyseus, with a server', 'watchtower'),
];

/** Has the examples import this clone's build, in place of an installed package. */
function ownPackage(): Alias[] {
  const exported: Record<string, string> = JSON.parse(read(ROOT, 'package.json')).exports;
  return Object.entries(exported).map(([path, file]) => ({
    find: new RegExp(`^gumption${path.slice(1)}$`.replace('*$', '')),
    replacement: join(ROOT, file.replace('*', '')),
  }));
}

function sourcesOf(folder: string): [path: string, text: string][] {
  const isSource = (path: string): boolean => /^(?!node_modules|dist).*\.(ts|yaml|html|conf)$/.test(path);
  const paths = (readdirSync(folder, { recursive: true }) as string[]).filter(isSource).sort();
  return paths.map((path) => [path, read(folder, path)]);
}

/** Writes a game's page and its source to `examples/NAME` in a site. */
export async function buildGame(game: Game, site: string): Promise<void> {
  const [root, outDir] = [EXAMPLES, join(site, 'examples')].map((folder) => join(folder, game.name));
  mkdirSync(outDir, { recursive: true });
  let page: string;
  if (game.name === 'colyseus-server') page = serverPage(game);
  else if (game.name === 'plain-page') {
    cpSync(join(ROOT, 'dist/gumption.min.js'), join(outDir, 'gumption.min.js'));
    page = read(root, 'index.html').replace('node_modules/gumption/dist/', '');
  } else {
    await build({ root, base: './', logLevel: 'error', resolve: { alias: ownPackage() }, build: { outDir } });
    page = read(outDir, 'index.html');
  }
  const head = `${ICON_LINK}<meta name="site" content="../../" />`;
  writeFileSync(join(outDir, 'index.html'), page.replace(/<link rel="icon".*?>/, head));
  writeFileSync(join(outDir, 'source.html'), sourcePage(game, sourcesOf(root)));
  for (const file of ['shell.css', 'shell.js']) cpSync(join(EXAMPLES, 'shell', file), join(outDir, '../shell', file));
}

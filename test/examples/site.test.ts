import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buildGame, GAMES, ROOT } from '../../examples/site/games.ts';
import { buildManual } from '../../examples/site/manual.ts';
import { frontPage } from '../../examples/site/pages.ts';
import { chromiumTest, onPage } from '../support/chromium.ts';
import { serving } from './support.ts';

const site = mkdtempSync(join(tmpdir(), 'gumption-site-'));
beforeAll(() => buildManual(site), 600_000);
afterAll(() => rmSync(site, { recursive: true }));

test('the site has every example', () => {
  const folders = readdirSync(join(ROOT, 'examples')).filter((name) => !/^(shell|site|tsconfig.json)$/.test(name));
  expect(GAMES.map(({ name }) => name).sort()).toEqual(folders.sort());
});

test('every link in the built manual leads to a file, and to a place in it', () => {
  const pages = readdirSync(join(site, 'manual'), { recursive: true }).filter((path) => path.endsWith('.html'));
  const texts = new Map(
    pages.map((path) => join(site, 'manual', path)).map((path) => [path, readFileSync(path, 'utf8')]),
  );
  const dead = new Set();
  for (const [path, text] of texts)
    for (const [, link] of text.matchAll(/<[^>]+ (?:href|src)="(?!https:|data:)([^"]+)"/g)) {
      const url = new URL(link, pathToFileURL(path));
      const [file, id] = [fileURLToPath(url), decodeURIComponent(url.hash.slice(1))];
      if (!existsSync(file) || (id && !texts.get(file).includes(`id="${id}"`))) dead.add(`${path}: ${link}`);
    }
  expect(pages).toContain(join('reference', 'gumption.nav.html'));
  expect([...dead]).toEqual([]);
});

chromiumTest('from a sub-path, the front page leads to games that run, their source and the manual', async () => {
  const games = GAMES.filter(({ name }) => /plain|squad|server/.test(name));
  for (const game of games) await buildGame(game, site);
  writeFileSync(join(site, 'index.html'), frontPage(games));

  await serving(site, '/my/games/', (url) =>
    onPage(url, async (page) => {
      const follow = (name) => page.getByRole('link', { name }).click();
      await follow('The Keep');
      await page.getByText('npm start').waitFor();
      await follow('Gumption');
      await follow('One Guard');
      await page.getByText(/^The guard: /).waitFor();
      await follow('Source');
      await page.getByText('<script type="module">').waitFor();
      await page.goto(url);
      await follow('The Squad');
      await page.getByText(/soldier-1 ♥/).waitFor();
      await follow('Manual');
      await page.getByRole('button', { name: 'Search' }).click();
      await page.getByRole('searchbox').fill('EQS');
      await page
        .getByRole('listbox')
        .getByRole('link', { name: /Position queries/ })
        .first()
        .click();
      await page.waitForURL(`${url}manual/tactics.html#position-queries`);
    }),
  );
});

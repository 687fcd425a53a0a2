import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { buildGame, GAMES, ROOT } from '../../examples/site/games.ts';
import { frontPage } from '../../examples/site/pages.ts';
import { PLACEHOLDER, relocateManual } from '../../examples/site/relocate-manual.ts';
import { chromiumTest, onPage } from '../support/chromium.ts';
import { serving } from './support.ts';

const site = mkdtempSync(join(tmpdir(), 'gumption-site-'));
afterAll(() => rmSync(site, { recursive: true }));

test('the site has every example', () => {
  const folders = readdirSync(join(ROOT, 'examples')).filter((name) => !/^(shell|site|tsconfig.json)$/.test(name));
  expect(GAMES.map(({ name }) => name).sort()).toEqual(folders.sort());
});

chromiumTest('from a sub-path, the front page leads to games that run, their source and the manual', async () => {
  const games = GAMES.filter(({ name }) => /plain|squad|server/.test(name));
  for (const game of games) await buildGame(game, site);
  writeFileSync(join(site, 'index.html'), frontPage(games));
  // A page as VitePress writes them, since the real manual takes minutes to build.
  mkdirSync(join(site, 'manual'));
  writeFileSync(join(site, 'manual/app.js'), `document.body.append(\`${PLACEHOLDER}\${"a"} \` + '${PLACEHOLDER}b')`);
  const head = `<title>3D</title><link rel="icon" href="data:,"><script defer src="${PLACEHOLDER}app.js"></script>`;
  writeFileSync(join(site, 'manual/3d.html'), `${head}<body></body>`);
  relocateManual(join(site, 'manual'));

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
      await page.getByText('/my/games/manual/a /my/games/manual/b').waitFor();
    }),
  );
});

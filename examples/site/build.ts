// Builds the examples, the studio and the manual into site/. Every address in it is relative. The library must be built.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildGame, GAMES, ROOT } from './games.ts';
import { frontPage } from './pages.ts';
import { PLACEHOLDER, relocateManual } from './relocate-manual.ts';

const site = join(ROOT, 'site');
rmSync(site, { recursive: true, force: true });
for (const game of GAMES) await buildGame(game, site);
cpSync(join(ROOT, 'dist/studio'), join(site, 'studio'), { recursive: true });
writeFileSync(join(site, 'index.html'), frontPage(GAMES));

execFileSync('npm', ['run', 'site:docs', '--', '--base', PLACEHOLDER], {
  cwd: ROOT,
  stdio: 'inherit',
  shell: process.platform === 'win32',
});
relocateManual(join(site, 'manual'));
console.log('The site is in site/. To see it, run: npx vite preview --outDir site');

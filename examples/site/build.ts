// Builds the examples, the studio and the manual into site/. Every address in it is relative. The library must be built.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildGame, GAMES, ROOT } from './games.ts';
import { buildManual } from './manual.ts';
import { frontPage } from './pages.ts';

const site = join(ROOT, 'site');
rmSync(site, { recursive: true, force: true });
for (const game of GAMES) await buildGame(game, site);
cpSync(join(ROOT, 'dist/studio'), join(site, 'studio'), { recursive: true });
writeFileSync(join(site, 'index.html'), frontPage(GAMES));
buildManual(site);
console.log('The site is in site/. To see it, run: npx vite preview --outDir site');

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import express from 'express';
import { build } from 'vite';
import { afterAll } from 'vitest';
import { onPage } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { installClock } from './page-clock.ts';
import { steerTo } from './player.ts';

const scratch = mkdtempSync(join(tmpdir(), 'gumption-examples-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** Copies an example, gives it the packed package and the project's own copies of the others, and builds it. */
export async function buildExample(name) {
  const folder = join(scratch, name);
  if (existsSync(folder)) return folder;
  const tarball = () => readdirSync(scratch).find((file) => file.endsWith('.tgz'));
  if (!tarball()) {
    // Packed from a copy with no scripts, so that nothing is rebuilt under the other tests.
    const manifest = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
    for (const part of new Set(['package.json', ...manifest.files.map((path) => /\w+/.exec(path)[0])]))
      cpSync(join(projectRoot, part), join(scratch, 'package', part), { recursive: true });
    for (const words of [
      ['pkg', 'delete', 'scripts'],
      ['pack', '--silent', '--pack-destination', scratch],
    ])
      execFileSync('npm', words, { cwd: join(scratch, 'package') });
    cpSync(join(projectRoot, 'examples/shell'), join(scratch, 'shell'), { recursive: true });
    symlinkSync(join(projectRoot, 'node_modules'), join(scratch, 'node_modules'));
  }
  cpSync(join(projectRoot, 'examples', name), folder, {
    recursive: true,
    filter: (path) => !path.endsWith('node_modules'),
  });
  const installed = join(folder, 'node_modules/gumption');
  mkdirSync(installed, { recursive: true });
  execFileSync('tar', ['-xzf', join(scratch, tarball()), '-C', installed, '--strip-components=1']);
  if (JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).scripts)
    await build({ root: folder, base: './', logLevel: 'error' });
  return folder;
}

/** Serves a folder under a path, on loopback, while `visit` runs. */
export async function serving(folder, path, visit) {
  const server = express().use(path, express.static(folder)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  await visit(`http://127.0.0.1:${server.address().port}${path}`).finally(() => server.close());
}

/** Opens a game on a clock that stands still, and waits until it has loaded. */
async function openGame(page, url) {
  await page.addInitScript(`window.steerTo = ${steerTo}; if (!window.clock) (${installClock})();`);
  await page.goto(url);
  await page.evaluate(() => window.clock.load());
}

/** An example with no build is opened from disk, as its user would. */
export async function playExample(name, play) {
  const folder = await buildExample(name);
  const visit = (url) => onPage('about:blank', (page) => openGame(page, url).then(() => play(page)));
  if (existsSync(join(folder, 'dist'))) await serving(join(folder, 'dist'), '/', visit);
  else await visit(pathToFileURL(join(folder, 'index.html')).href);
}

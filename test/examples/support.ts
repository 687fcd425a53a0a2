import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll } from 'vitest';
import { onPage } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';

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
    for (const part of ['package.json', ...manifest.files])
      cpSync(join(projectRoot, part), join(scratch, 'package', part), { recursive: true });
    for (const words of [
      ['pkg', 'delete', 'scripts'],
      ['pack', '--silent', '--pack-destination', scratch],
    ])
      execFileSync('npm', words, { cwd: join(scratch, 'package') });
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

const TYPES = { js: 'text/javascript', html: 'text/html', svg: 'image/svg+xml' };

export async function playExample(name, play) {
  const folder = await buildExample(name);
  const root = existsSync(join(folder, 'dist')) ? join(folder, 'dist') : folder;
  const server = createServer(({ url }, response) =>
    response
      .writeHead(200, { 'content-type': TYPES[url.split('.').at(-1)] ?? 'text/plain' })
      .end(readFileSync(join(root, url))),
  );
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  await onPage(`http://127.0.0.1:${server.address().port}/index.html`, play).finally(() => server.close());
}

import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { projectRoot } from '../support/corpus.ts';

export const folder = mkdtempSync(join(tmpdir(), 'gumption '));
afterAll(() => rmSync(folder, { recursive: true }));

export const put = (name, text) => (writeFileSync(join(folder, name), text), name);
export const get = (name) => readFileSync(join(folder, name), 'utf8');
export const linesOf = (name) =>
  get(name)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

export function gumption(...words) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(projectRoot, 'dist/cli/main.js'), ...words], {
    cwd: folder,
    encoding: 'utf8',
  });
  return { status, stdout, stderr, json: words.includes('--json') && stdout ? JSON.parse(stdout) : undefined };
}

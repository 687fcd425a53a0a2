import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { chromiumTest, onPage } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { findProgram, needs } from '../support/needs.ts';
import { LAYOUTS, layoutTmx } from '../support/tiled-layouts.ts';

const root = join(projectRoot, 'scenarios');
const files = readdirSync(root, { recursive: true, encoding: 'utf8' })
  .filter((file) => /\.\w+$/.test(file))
  .map((file) => [file.replaceAll('\\', '/'), readFileSync(join(root, file), 'utf8')]);

const YARD = [
  '..S.......#.....',
  '......=...#..E..',
  '.S..#.=.........',
  '....#.....#..=..',
  '..S...=...#.....',
  '......#...#..G..',
];
const SLANTED = [LAYOUTS[0], LAYOUTS[1], LAYOUTS[2], LAYOUTS[8]].map((layout, index) => {
  const level = `${layout.name.replaceAll(' ', '-')}.tmx`;
  files.push([level, layoutTmx(layout, [...YARD, ...YARD])]);
  return [index % 2 === 0 ? 'guards/patrol' : 'assault/leapfrog', level, 'class:wall'];
});

// The bare engines have no TextDecoder, so there the "bytes" are the text already.
const SCRIPT = `
import { createSimulator, loadScenario } from './src/index.ts';
const files = new Map(${JSON.stringify(files)});
const isBare = typeof TextDecoder === 'undefined';
if (isBare) globalThis.TextDecoder = class { decode(text) { return text; } };
const read = (path) => (isBare ? files.get(path) : new TextEncoder().encode(files.get(path)));
const say = typeof window === 'undefined' ? globalThis.print ?? console.log : (text) => (document.body.textContent = text);
(async () => {
  const lines = [];
  for (const name of ${JSON.stringify([...bundledScenarios().keys()])}) {
    const { cast, run } = createSimulator({ scenario: await loadScenario(name + '.yaml', { read }) });
    run(1000);
    lines.push([name, cast.tick, cast.outcome, cast.hash()].join(' '));
  }
  for (const [name, level, solid] of ${JSON.stringify(SLANTED)}) {
    const { cast, run } = createSimulator({ scenario: await loadScenario(name + '.yaml', { read, level, terrain: { solid } }) });
    run(600);
    lines.push([name, level, cast.tick, cast.outcome, cast.hash()].join(' '));
  }
  return lines.join('\\n');
})().then(say, (error) => say(error + error.stack));`;

const folder = mkdtempSync(join(tmpdir(), 'gumption-engines-'));
afterAll(() => rmSync(folder, { recursive: true }));
const script = join(folder, 'hashes.js');
await build({
  stdin: { contents: SCRIPT, resolveDir: projectRoot },
  bundle: true,
  outfile: script,
  platform: 'browser',
  target: 'firefox102',
});

const PINNED = join(import.meta.dirname, 'hashes.txt');
const outputOf = (program) => String(execFileSync(program, [script]));
const pinned = () => readFileSync(PINNED, 'utf8');

test('each bundled scenario gives its pinned hash on this Node', () =>
  expect(outputOf(process.execPath)).toMatchFileSnapshot(PINNED));

for (const [engine, program, hint] of [
  ['Node 24', process.env.GUMPTION_NODE24, 'set GUMPTION_NODE24 to its program'],
  ['JavaScriptCore', findProgram('jsc'), 'jsc on PATH'],
  ['SpiderMonkey', findProgram('js102', 'js115', 'js128'), 'js102 on PATH'],
])
  needs(program !== undefined, `${engine} (${hint})`)(`and on ${engine}`, () =>
    expect(outputOf(program)).toBe(pinned()),
  );

chromiumTest('and in Chromium', () => {
  writeFileSync(
    join(folder, 'index.html'),
    '<!doctype html><meta charset="utf-8"><body><script src="hashes.js"></script>',
  );
  return onPage(`file://${folder}/index.html`, async (page) => {
    await page.waitForFunction(() => document.body.textContent);
    expect(`${await page.locator('body').textContent()}\n`).toBe(pinned());
  });
});

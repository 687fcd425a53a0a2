import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { box, gltfOf, GUARDS, HOUSE } from '../3d/support.ts';
import { chromiumTest, onPage } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { findProgram, needs } from '../support/needs.ts';

// Engines differ on the cosine of 53°, and this ramp is at that very slope.
const ramp = box([-9, 0, -17], [-6, 3 * Math.tan((53 * Math.PI) / 180), -13]);
ramp.positions = ramp.positions.map((part, at, all) => (at % 3 === 1 && all[at - 1] === -9 ? 0 : part));
const gltf = await gltfOf([...HOUSE, ramp]);
const buffer = Buffer.from(gltf.buffers[0].uri.split(',')[1], 'base64');
gltf.buffers[0].uri = 'house.bin';
const yaml = `${GUARDS}  ogre: { size: 1.4, solid: true, abilities: [drop], knows: [guard], brain: { chase: guard } }\nplace: { ogre: {} }`;
const files = { 'a.yaml': yaml, 'house.glb': JSON.stringify(gltf), 'house.bin': buffer };

// The bare engines have no TextDecoder. These files are ASCII.
const SCRIPT = `
import { threeD } from './src/3d/index.ts';
import { hash } from './src/core/index.ts';
import { createSimulator, loadScenario } from './src/index.ts';
const files = new Map(${JSON.stringify(Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]))});
globalThis.TextDecoder ??= class { decode(bytes) { return String.fromCharCode(...bytes); } };
const say = typeof window === 'undefined' ? globalThis.print ?? console.log : (text) => (document.body.textContent = text);
(async () => {
  const read = (path) => Uint8Array.from(files.get(path));
  const scenario = await loadScenario('a.yaml', { read, plugins: [threeD], mesh: { agent: { slope: 53 } } });
  const { cast, run } = createSimulator({ scenario });
  run(600);
  return [cast.tick, cast.entity('door-1').attributes.state, hash(scenario.level.mesh), cast.hash()].join(' ');
})().then(say, (error) => say(error + error.stack));`;

const folder = mkdtempSync(join(tmpdir(), 'gumption-engines-'));
afterAll(() => rmSync(folder, { recursive: true }));
const script = join(folder, 'mesh.js');
await build({
  stdin: { contents: SCRIPT, resolveDir: projectRoot },
  bundle: true,
  outfile: script,
  target: 'firefox102',
});
const outputOf = (program) => String(execFileSync(program, [script])).trim();
const here = outputOf(process.execPath);

test('a 3D level is read, given navmeshes and played on this Node', () => expect(here).toMatch(/^600 open \w+ \w+$/));

for (const [engine, program, hint] of [
  ['Node 24', process.env.GUMPTION_NODE24, 'set GUMPTION_NODE24 to its program'],
  ['JavaScriptCore', findProgram('jsc'), 'jsc on PATH'],
  ['SpiderMonkey', findProgram('js102', 'js115', 'js128'), 'js102 on PATH'],
])
  needs(program !== undefined, `${engine} (${hint})`)(`and to the same bits on ${engine}`, () =>
    expect(outputOf(program)).toBe(here),
  );

chromiumTest('and in Chromium', () => {
  writeFileSync(
    join(folder, 'index.html'),
    '<!doctype html><meta charset="utf-8"><body><script src="mesh.js"></script>',
  );
  return onPage(`file://${folder}/index.html`, async (page) => {
    await page.waitForFunction(() => document.body.textContent);
    expect(await page.locator('body').textContent()).toBe(here);
  });
});

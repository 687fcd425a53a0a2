// What the README's game fetches up to its first tick. docs/figures.md has the method.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { precompileScenario } from '../../src/index.ts';
import { projectRoot } from '../support/corpus.ts';
import { BUNDLERS, buildGame } from './games.ts';

/** Gzipped KB: what has been reached, so that it does not grow. The targets are 160 and 90. */
const MOST = { esbuild: { yaml: 282, precompiled: 184 }, Vite: { yaml: 264, precompiled: 178 } };

/** A text that only that part has. */
const MARKS = {
  yaml: 'BAD_INDENT',
  zod: 'ZodError',
  xml: 'this is not valid XML',
  tiled: 'hexsidelength',
  ldtk: 'intGridCsv',
  tactics: 'which is above "standing"',
  society: 'need a language',
  turns: 'cannot go from cell to cell',
  platformer: 'steering for a safe landing',
  combat: 'is in its line of fire',
  ownWords: 'has only a stand-in',
  planner: 'A budget is a number from 0 up',
};
const partsIn = ({ has }) => Object.keys(MARKS).filter((part) => has(MARKS[part]));

const [, guard] = /^```yaml\n(guard:[^]*?)^```/m.exec(readFileSync(join(projectRoot, 'README.md'), 'utf8'));
const keep = (level) =>
  `level: { file: ${level}, spawn: { '@': player, S: guard } }\nplayer: player\nkinds:\n  player: {}\n${guard.replace(/^(?=.)/gm, '  ')}`;

const FILES = {
  'keep.yaml': keep('keep.txt'),
  'keep.txt': '......\n.S..@.\n',
  'tiled.yaml': keep('keep.tmx'),
  'keep.tmx': `<map orientation="orthogonal" width="6" height="1" tilewidth="16" tileheight="16">
    <layer name="walls" width="6" height="1"><data encoding="csv">0,0,0,0,0,0</data></layer>
    <objectgroup name="things"><object id="1" type="S" x="24" y="8"/><object id="2" type="@" x="72" y="8"/></objectgroup>
  </map>`,
  'cover.yaml': keep('keep.txt').replace('chase:', 'takeCover:'),
  'actions.yaml': `${keep('keep.txt')}actions: { shout: {} }`,
};

const game = (names, scenario) => `
import { createCast, ${names} } from 'gumption';
async function start() {
  const cast = createCast({ scenario: await ${scenario}, seed: 1 });
  for (const intent of cast.step()) if (intent.type === 'move') cast.slide(intent.id, intent.dx, intent.dy);
  return cast.why('guard-1');
}
globalThis.why = start();
`;

describe.each(Object.keys(BUNDLERS))('built by %s', (bundler) => {
  const told = (what, run) =>
    console.info(`${bundler}, ${what}: ${run.kilobytes.toFixed(1)} KB in ${run.chunks} files`);

  test("the README's guard fetches only the readers and plugins that it uses", async () => {
    const main = game('fetchFile, loadScenario', "loadScenario('keep.yaml', { read: fetchFile })");
    const play = await buildGame(bundler, { ...FILES, 'main.js': main });
    const [plain, tiled, cover] = [play(), play('tiled.yaml'), play('cover.yaml')];
    told('text level', plain);
    told('Tiled level', tiled);
    for (const { why } of [plain, tiled]) expect(why).toMatch(/^chase player/);
    expect(partsIn(plain)).toEqual(['yaml', 'zod']);
    expect(partsIn(tiled)).toEqual(['yaml', 'zod', 'xml', 'tiled']);
    expect(partsIn(cover)).toEqual(['yaml', 'zod', 'tactics']);
    expect(partsIn(play('actions.yaml'))).toEqual(['yaml', 'zod', 'planner']);
    expect(plain.kilobytes).toBeLessThan(MOST[bundler].yaml);
  });

  test('it starts when it is loaded at the top level of a module', async () => {
    const main = game('fetchFile, loadScenario', "loadScenario('keep.yaml', { read: fetchFile })");
    const play = await buildGame(bundler, { ...FILES, 'main.js': main.replace('= start()', '= await start()') });
    const run = play();
    told('with a top-level await', run);
    expect(run.chunks).toBeLessThan(35);
    for (const { why } of [run, play('tiled.yaml')]) expect(why).toMatch(/^chase player/);
  });

  test('precompiled, it fetches no parser and no schema library', async () => {
    const data = await precompileScenario('tiled.yaml', { read: (name) => Buffer.from(FILES[name]) });
    const main = game('loadPrecompiled', "loadPrecompiled(await (await fetch('keep.json')).json())");
    const run = (await buildGame(bundler, { 'keep.json': JSON.stringify(data), 'main.js': main }))();
    told('precompiled', run);
    expect(run.why).toMatch(/^chase player/);
    expect(partsIn(run)).toEqual([]);
    expect(run.kilobytes).toBeLessThan(MOST[bundler].precompiled);
  });
});

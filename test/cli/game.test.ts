import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { folder, get, gumption, linesOf, put } from './support.ts';

put('yard.txt', '..........\n.@......S.\n..........');
const YARD = `level: { file: yard.txt, spawn: { '@': player, S: guard } }
player: player
ticks: 60
attributes: { health: { min: 0, max: 100 } }
kinds:
  player: { attributes: { health: 100 } }
  guard:
    speed: 9
    brain:
      priority:
        - { when: isNight, do: { dash: { to: post, speed: 6 } } }
        - idle
`;
put('yard.yaml', YARD);
const WORDS = `{
  conditions: { isNight: () => true },
  values: { post: { type: 'place', get: () => ({ x: 4.5, y: 0.5 }) } },
  actions: { dash: { params: { to: 'place', speed: 'number' }, tick: (actor, { to, speed }) => actor.goTo(to, { speed }) } },
}`;
put('game.mjs', `export const words = ${WORDS};`);

const guardAtEnd = (...flags) => {
  const { status, stderr } = gumption('run', 'yard.yaml', '--trace', 'trace.jsonl', ...flags);
  expect(status, stderr).toBe(0);
  const { x, y } = linesOf('trace.jsonl')
    .at(-1)
    .entities.find(({ kind }) => kind === 'guard');
  return [Math.floor(x), Math.floor(y)];
};

describe('a game’s module', () => {
  mkdirSync(join(folder, 'my game/node_modules/dice'), { recursive: true });
  put('my game/node_modules/dice/index.js', 'exports.column = 4.5;');
  put('my game/hour.ts', 'export enum Hour { Day, Night }');
  put('my game/row.json', '0.5');

  test.each([
    ['esm.js', `export const words = ${WORDS};`],
    ['common.js', `module.exports = { words: ${WORDS} };`],
    ['common.cjs', `require('gumption'); require('node:path'); exports.words = ${WORDS};`],
    ['default.mjs', `export default { words: ${WORDS} };`],
    ['default-words.mts', `export default ${WORDS} as object;`],
    [
      'my game/own words.ts',
      `import { readFile } from 'node:fs/promises';
       import { column } from 'dice';
       import { type GameWords, textLevel } from 'gumption';
       import { Hour } from './hour.js';
       const row: number = JSON.parse(await readFile(new URL('row.json', import.meta.url), 'utf8'));
       export const words: GameWords = ${WORDS.replace('x: 4.5, y: 0.5', 'x: column, y: row').replace('true', "textLevel(['.']).width === Hour.Night")};`,
    ],
  ])('%s walks the guard to his post', (name, text) => {
    expect(guardAtEnd('--game', put(name, text))).toEqual([4, 0]);
  });

  test('may give a brain that is made with the library', () => {
    put(
      'tree.mjs',
      `import { act } from 'gumption/decide';
       export const brains = { guard: act('leave', (actor) => actor.goTo({ x: 6.5, y: 2.5 })) };`,
    );
    expect(guardAtEnd('--game', 'tree.mjs')).toEqual([6, 2]);
  });

  test('is taken by check, why, draw, play and schema', () => {
    const game = ['--game', 'game.mjs'];
    expect(gumption('check', 'yard.yaml', ...game, '--json').json.problems).toEqual([]);
    expect(gumption('why', 'yard.yaml', 'guard', '--tick', '3', ...game).stdout).toMatch(/^guard-1: dash/);
    expect(gumption('draw', 'yard.yaml', ...game).stdout).toContain('isNight');
    expect(gumption('play', 'yard.yaml', ...game).stdout).toContain('move up');
    const fits = new Ajv({ strict: false }).compile(gumption('schema', 'yard.yaml', ...game, '--json').json);
    expect([fits(parse(YARD)), fits(parse(YARD.replace('speed: 6', 'sped: 6')))]).toEqual([true, false]);
    expect(gumption('schema', ...game, '--json').json.$defs.brain.anyOf[0].examples).toContain('dash');
  });

  test.each(['run', 'check'])('%s hints at it when a word is unknown', (command) => {
    expect(gumption(command, 'yard.yaml').stderr).toMatch(/--game FILE, or declare it under "words"/);
    put('dash.yaml', YARD.replace('isNight', 'true').replace('post', 'player'));
    expect(gumption(command, 'dash.yaml').stderr).toContain('--game FILE');
  });

  test('spoils no JSON by printing, and holds no command open with a timer', () => {
    put(
      'noisy.mjs',
      `console.log('hello'); process.stdout.write('there'); setInterval(() => {}, 1000);
       export const words = ${WORDS.replace('true', "(console.info('night'), true)")};`,
    );
    const ran = gumption('run', 'yard.yaml', '--game', 'noisy.mjs', '--json');
    expect([ran.json.ticks, ran.stderr.includes('hello\nthere')]).toEqual([60, true]);
    expect(gumption('sweep', 'yard.yaml', '--game', 'noisy.mjs', '--runs', '2', '--json').json.runs).toHaveLength(2);
  });

  test('is never written over, nor is what it imports', () => {
    put('outer.mjs', "export * from './game.mjs';");
    for (const name of ['outer.mjs', 'game.mjs']) {
      const before = get(name);
      expect(gumption('run', 'yard.yaml', '--game', 'outer.mjs', '--save', name).stderr).toContain('would write over');
      expect(get(name)).toBe(before);
    }
  });

  test('cannot be named by a scenario', () => {
    put('loud.mjs', "console.log('RAN'); export const words = {};");
    const { status, stderr } = gumption('run', put('names.yaml', `${YARD}game: loud.mjs\ninclude: loud.mjs`));
    expect([status, /^RAN/m.test(stderr)]).toEqual([2, false]);
  });
});

describe('a faulty module gets its file and line, and no stack trace', () => {
  put('deep.ts', 'type Hour = number;\n\nexport function hour(): Hour {\n  throw new Error("no clock");\n}');
  const night = (body) => `import { hour } from './deep.ts';\nexport const words = ${WORDS.replace('true', body)};`;
  test.each([
    ['missing.mjs', null, /^missing.mjs:1:1 {2}cannot read the game's module: no such file/],
    ['yard.yaml', null, /takes a JavaScript or TypeScript file/],
    ['syntax.ts', 'let a: number;\nlet b = ;', /^syntax.ts:2:9 .*Unexpected ";"/],
    ['import.mjs', "\nimport './nowhere.js';", /^import.mjs:2:8 {2}cannot find ".\/nowhere.js"/],
    [
      'throws.ts',
      'interface A {\n}\nconst a = import.meta.url;\nwindow.b = a;',
      /^throws.ts:4:1 .*window is not defined/,
    ],
    ['name.mjs', "import { nope } from 'gumption';", /^name.mjs:1:10 .*"gumption" for import "nope"/],
    ['text.mjs', 'throw "no";', /^text.mjs:1:1 .*threw as it loaded: no/],
    ['slip.mjs', 'export const word = {};', /^slip.mjs:1:1 .*Is "word" meant to be "words"/],
    ['flat.mjs', 'export const words = { action: {} };', /Did you mean "actions"/],
    ['hook.mjs', 'export const rules = { onTik() {} };', /Did you mean "onTick"/],
    ['never.mjs', 'await new Promise(() => {});', /^never.mjs:1:1 .*never comes/],
    ['timer.mjs', 'await new Promise(() => setTimeout(() => {\nnull.a; }));', /^timer.mjs:2:6 /],
    [
      'shape.mjs',
      `export const words = ${WORDS.replace('() => true', '5')};`,
      /^shape.mjs:1:1 {2}the game's word "isNight"/,
    ],
    ['word.ts', night('hour() > 20'), /^deep.ts:4:9 {2}at tick 1, guard-1 failed at .*no clock/],
    [
      'rule.mjs',
      `${night('true')}\nexport const rules = {\n  onTick: ({ cast }) => cast.tick > 4 && cast.remove('gard-1') };`,
      /^rule.mjs:8:\d+ {2}at tick 5, Nothing has the id "gard-1"/,
    ],
  ])('%s', (name, text, message) => {
    if (text !== null) put(name, text);
    const { status, stderr, json } = gumption('run', 'yard.yaml', '--game', name, '--json');
    expect(stderr).toMatch(message);
    expect([status, stderr.trimEnd().split('\n').length, json.problems.length]).toEqual([2, 1, 1]);
  });

  test('in a promise that nobody awaits', () => {
    put('late.mjs', night("(Promise.reject(new Error('too late')), true)"));
    const { status, stderr } = gumption('run', 'yard.yaml', '--game', 'late.mjs', '--json');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^late.mjs:3:\d+ .*too late\n$/)]);
  });

  test('in a sweep, with the seed', () => {
    const { status, stderr } = gumption('sweep', 'yard.yaml', '--game', put('w.ts', night('hour()')), '--runs', '1');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^deep.ts:4:9 {2}with seed 1, .*no clock\n$/)]);
  });
});

describe('a sweep', () => {
  const counting = (limit) => put('count.mjs', `let asked = 0; export const isNight = () => asked++ < ${limit};`);
  put(
    'state.mjs',
    `import { isNight } from './count.mjs'; export const words = ${WORDS.replace('true', 'isNight()')};`,
  );
  const sweep = (...flags) => gumption('sweep', 'yard.yaml', '--game', 'state.mjs', '--runs', '4', '--json', ...flags);

  test('gives each run a fresh module, so its rows are those of single runs', () => {
    counting(10);
    const [one, two] = ['1', '2'].map((workers) => sweep('--workers', workers).json.runs);
    expect(one).toEqual(two);
    expect(one[3].hash).toBe(gumption('run', 'yard.yaml', '--game', 'state.mjs', '--seed', '4', '--json').json.hash);
  });

  test('goes on from its journal only while the module and its imports are unchanged', () => {
    counting(10);
    sweep('--out', 'out', '--shard', '1/2');
    expect(sweep('--out', 'out').stderr).toContain('Going on from the 2 runs');
    counting(11);
    expect(sweep('--out', 'out').stderr).toContain('it differs in its game module');
  });
});

describe('with the game’s rules', () => {
  put(
    'rules.mjs',
    `export { words } from './game.mjs';
     export const rules = {
       onStart({ notes }) { notes.waves = 0; },
       onTick({ cast, notes, random }) {
         if (cast.tick % 20 > 0) return;
         cast.add('guard', { x: 0.5 + 9 * random(), y: 2.5 });
         cast.observe('player', { attributes: { health: 100 - 10 * ++notes.waves } });
       },
     };`,
  );
  const run = (...flags) => gumption('run', 'yard.yaml', '--game', 'rules.mjs', '--json', ...flags);

  test('a saved run goes on as the whole one did, and a sweep agrees', () => {
    const { hash } = run('--trace', 'whole.jsonl').json;
    expect(linesOf('whole.jsonl').at(-1).entities[0].attributes.health).toBe(70);
    run('--ticks', '30', '--save', 'half.json');
    expect(run('--load', 'half.json').json.hash).toBe(hash);
    expect(gumption('sweep', 'yard.yaml', '--game', 'rules.mjs', '--runs', '1', '--json').json.runs[0].hash).toBe(hash);
    expect(gumption('run', 'yard.yaml', '--game', 'game.mjs', '--load', 'half.json').stderr).toContain('own rules');
  });

  test('why and draw say of a recording, with no code, what they say of the run', () => {
    run('--record', 'run.json');
    for (const words of [
      ['why', '--tick', '1'],
      ['why', 'guard-2', '--tick', '22', '--json'],
      ['why', 'guard-1', '--tick', '5', '--not', 'idle'],
      ['why', '--tick', '60'],
      ['draw', 'guard'],
    ]) {
      const [command, ...rest] = words;
      const { stdout, stderr } = gumption(command, 'run.json', ...rest);
      const places = /"(at|file|line|column)":("[^"]*"|\d+)/g;
      const live = gumption(command, 'yard.yaml', ...rest, '--game', 'rules.mjs').stdout;
      expect([stdout.replace(places, ''), stderr]).toEqual([live.replace(places, ''), '']);
      expect(stdout).toMatch(/isNight/);
    }
    const { nodes, lit } = gumption('draw', 'run.json', 'guard-2', '--tick', '22', '--json').json;
    const texts = nodes.filter(({ id }) => lit.includes(id)).map(({ text }) => text);
    expect(gumption('draw', 'run.json', 'guard-2', '--tick', '22').stdout.match(/^ {2}style /gm)).toHaveLength(
      lit.length,
    );
    expect([texts.some((text) => text.startsWith('dash')), texts.includes('idle')]).toEqual([true, false]);
  });

  test('what makes no sense for a recording is refused', () => {
    run('--record', 'run.json');
    put('cut.json', get('run.json').slice(0, 900));
    for (const [words, message] of [
      [['why', 'run.json', '--tick', '61'], 'has ticks 1 to 60'],
      [['why', 'run.json', '--tick', '5', '--seed', '2'], 'Leave out --seed'],
      [['draw', 'run.json', '--level', 'yard.txt'], 'Leave out --level'],
      [['why', 'cut.json', '--tick', '5'], 'not a whole recording'],
      [['run', 'run.json'], 'this is a recording'],
      [['check', 'run.json'], 'this is a recording'],
    ])
      expect(gumption(...words)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

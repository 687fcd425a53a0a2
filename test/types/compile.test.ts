import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';
import { builtInWords } from '../../src/character/plugins/built-in.ts';
import { declarationsOf } from '../../src/cli/types/declarations.ts';
import { collectNames } from '../../src/cli/types/names.ts';
import { situationVocabulary } from '../../src/rules/vocabulary.ts';
import { examine } from '../../src/sim/load/examine-scenario.ts';
import { get, gumption, put } from '../cli/support.ts';
import { projectRoot } from '../support/corpus.ts';
import { compile, install } from './support.ts';

const PROJECT = ['printed.ts', 'built.ts', 'code.ts', 'trees.ts', 'engines.ts', 'released.ts'];
const BUNDLED = readdirSync(join(projectRoot, 'scenarios'), { recursive: true })
  .filter((path) => /^[^.]+\.yaml$/.test(path))
  .map((path) => [path.replace(/\W/g, '-'), join(projectRoot, 'scenarios', path)]);
const SHIPPED = readdirSync(join(projectRoot, 'dist/character/cast/typed'))
  .filter((name) => name.endsWith('.d.ts'))
  .map((name) => `node_modules/gumption/dist/character/cast/typed/${name}`);
const IMPORTS = "import { define, type NamesOf } from 'gumption/typed';\nimport { same } from './same.js';\n";

/** For each type of parameter, something that suits it, and something that does not. */
const SAMPLES = {
  number: [1, true],
  boolean: [true, 1],
  time: ['2s', true],
  place: ['dog', 1],
  thing: ['dog', 1],
  route: ['route', 1],
  kind: ['dog', 'self'],
};
/** For the parameters that have no such type. */
const BY_NAME = {
  message: 'woof',
  firing: 'bite',
  does: 'bite',
  action: 'bite',
  shape: 'wedge',
  mode: 'quick',
  name: 'fetch',
  query: { near: 3 },
};

/** Uses each built-in word rightly, and then with each parameter wrong or left out. */
function useOfEveryWord() {
  const lines = Object.entries(builtInWords()).flatMap(([name, { parameters }]) => {
    // It holds a list of nodes, and no named parameters.
    if (name === 'schedule')
      return [
        [undefined, "{ schedule: [{ hours: '7-19', do: 'idle' }] }"],
        ["'idel' is not", "{ schedule: [{ hours: '7-19', do: 'idel' }] }"],
      ];
    const entries = Object.entries(parameters);
    const all = Object.fromEntries(
      entries.map(([key, { type, values }]) => [key, values?.[0] ?? SAMPLES[type]?.[0] ?? BY_NAME[key] ?? 'dog']),
    );
    const use = (given, fault) => [fault, JSON.stringify({ [name]: given })];
    return [
      use(all),
      ...entries.flatMap(([key, { type, required }]) => [
        use({ ...all, [key]: undefined }, required ? `${name} needs '${key}'` : undefined),
        ...(SAMPLES[type] ? [use({ ...all, [key]: SAMPLES[type][1] }, `is not a ${type}`)] : []),
      ]),
    ];
  });
  const uses = lines.map(
    ([fault, node]) => `${fault ? `// @ts-expect-error ${fault}\n` : ''}cast.replaceTree('a', ${node});`,
  );
  return `${IMPORTS}import { createCast, loadScenario } from 'gumption';
    const rules = { kinds: { dog: {} }, actions: { bite: {} }, tasks: { fetch: [] }, trees: { a: 'idle' } } as const;
    const cast = createCast({ scenario: await loadScenario(define.scenario(rules, { messages: ['woof'] })) });
    ${uses.join('\n')}`;
}

let surprisesIn;
const snippets = [];

beforeAll(async () => {
  install();
  for (const name of ['keep', 'odd']) put(`${name}.types.ts`, gumption('types', `${name}.yaml`).stdout);
  const builtInNames = new Set();
  for (const [name, file] of BUNDLED) {
    const uses = [];
    const { scenario } = await examine(file, { read: readFileSync }, { onWord: (use) => uses.push(use) });
    const { rules, functions, definition } = scenario;
    const members = [...situationVocabulary(rules.declared, ['self']).members.keys()];
    for (const one of [...functions, ...members]) if (!rules.attributes.has(one)) builtInNames.add(one);
    put(`${name}.types.ts`, declarationsOf(collectNames(scenario, uses)).join('\n'));
    const parts = ['kinds', 'things', 'attributes', 'world', 'blackboard', 'actions', 'messages', 'tasks', 'trees'];
    put(
      `${name}.ts`,
      `${IMPORTS}import type { Names } from './${name}.types.js';
      export const definition = define.scenario(${JSON.stringify(definition, null, 1)});
      ${parts.map((part) => `same<NamesOf<typeof definition>['${part}'], Names['${part}']>(true);`).join('\n')}`,
    );
  }
  const evaluations = [...builtInNames].map((name) => `cast.evaluate('${name}');`);
  put('words.ts', `${useOfEveryWord()}\n${evaluations.join('\n')}`);

  const manual = readFileSync(join(projectRoot, 'docs/types.md'), 'utf8');
  const assumed = 'declare const read: () => Uint8Array, console: { log(value: unknown): void };';
  for (const [, title, code] of manual.matchAll(/^```(?:ts|yaml)(?: title="(.+)")?\n([^]*?)^```/gm))
    if (title) put(title, code);
    else snippets.push(put(`manual-${snippets.length}.ts`, code + assumed));
  put('fort.types.ts', gumption('types', 'fort.yaml').stdout);

  surprisesIn = compile([...PROJECT, ...SHIPPED, ...snippets, 'words.ts', ...BUNDLED.map(([name]) => `${name}.ts`)]);
});

test.each(PROJECT)('in %s each planted mistake is caught, for its own reason, and nothing else', (name) => {
  expect(surprisesIn(name)).toEqual([]);
});

test('the same holds with the strictest options', () => {
  const strictest = compile(PROJECT, { exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true });
  expect(PROJECT.flatMap(strictest)).toEqual([]);
});

test('the types know every built-in word, parameter and function as the loader does', () => {
  expect(surprisesIn('words.ts')).toEqual([]);
});

test.each(BUNDLED)('%s passes the typed builders, which infer the names that are printed for it', (name) => {
  expect([...surprisesIn(`${name}.ts`), ...surprisesIn(`${name}.types.ts`)]).toEqual([]);
});

test("the manual's snippets compile", () => {
  expect(snippets.length).toBeGreaterThan(2);
  expect(snippets.flatMap(surprisesIn)).toEqual([]);
});

test('the shipped types are sound for a project that checks its libraries', () => {
  expect(SHIPPED.flatMap(surprisesIn)).toEqual([]);
});

test('a printed file compiles alone, as a module or as declarations, whatever its names are', () => {
  put('odd.d.ts', get('odd.types.ts'));
  const names = ['odd.types.ts', 'odd.d.ts', 'keep.types.ts'];
  const bundler = { module: ts.ModuleKind.Preserve, lib: ['lib.es5.d.ts'], isolatedModules: true };
  expect(names.flatMap(compile(names, bundler))).toEqual([]);
});

// A game's own plugins, by the manual's sense of smell.
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { loadScenario, record } from '../../src/index.ts';
import * as kit from '../../src/plugin.ts';
import { openRecording } from '../../src/sim/index.ts';
import { projectRoot } from '../support/corpus.ts';
import { throughJson } from '../support/json.ts';
import { castOf, play, problemsOf, yard } from '../support/own-words.ts';

const page = readFileSync(join(projectRoot, 'docs/plugins.md'), 'utf8');
const files = Object.fromEntries(
  [...page.matchAll(/title="(.+)"\n([^]*?)^```/gm)].map(([, name, text]) => [name, text]),
);
const module = join(mkdtempSync(join(tmpdir(), 'smell-')), 'smell.ts');
writeFileSync(
  module,
  files['smell.mjs'].replace("'gumption/plugin'", JSON.stringify(join(projectRoot, 'src/plugin.ts'))),
);
const { plugins, smell } = await import(module);

const hunt = (options) => loadScenario('hunt.yaml', { read: (name) => Buffer.from(files[name]), plugins, ...options });

test('the hound finds a fox that it never saw, and only if it has a nose', async () => {
  for (const nose of [2.5, 0]) {
    const cast = play(castOf(await hunt({ set: { 'kinds.hound.nose': nose } })), 600);
    expect(cast.outcome).toBe(nose > 0 ? 'won' : 'running');
  }
});

test('the scent explains, draws, saves and rolls back', async () => {
  const [cast, other] = [play(castOf(await hunt()), 90), castOf(await hunt())];
  expect(cast.why('hound-1')).toMatch(/^track fox.*smells fox at/);
  expect(cast.shapes().filter(({ role }) => role === 'scent').length).toBeGreaterThan(8);
  const snapshot = cast.snapshot();
  expect(other.load(throughJson(cast.save())).edited).toEqual([]);
  const hash = play(cast, 200).hash();
  cast.restore(snapshot);
  expect([cast, other].map((one) => play(one, 200).hash())).toEqual([hash, hash]);
});

test('a recording asks for the plugin, and plays with it', async () => {
  const cast = castOf(await hunt());
  const recorded = record(cast);
  const recording = (play(cast, 90), throughJson(recorded()));
  await expect(openRecording(recording)).rejects.toThrow('needs the game\'s plugin "smell"');
  const playback = await openRecording(recording, 'hunt.json', { plugins });
  while (playback.step());
  expect(playback.cast.hash()).toBe(cast.hash());
});

test('its fields and words are checked with the rest', async () => {
  const set = { 'kinds.hound.nose': 'keen', 'kinds.fox.scnet': 1, 'kinds.fox.brain': { track: 'hond' } };
  expect((await problemsOf(hunt({ set }))).sort()).toEqual([
    '"hond" is not a kind. Did you mean "hound"?',
    '"nose" must be a number, not "keen".',
    '"scnet" is not a field here. Did you mean "scent"?',
  ]);
});

test('one that is not used changes nothing, and a save says when one has gone', async () => {
  const [plain, withSmell] = [castOf(await yard('roam')), castOf(await yard('roam', {}, { plugins }))];
  expect(play(withSmell, 30).hash()).toBe(play(plain, 30).hash());
  expect(plain.load(withSmell.save()).edited).toEqual(['plugins.smell']);
});

test.each([
  [[smell, smell], 'has the name of another plugin'],
  [[{ name: 'odd' }], '"compile" function'],
  [[{ ...smell, schema: { kind: { speed: kit.z.number() } } }], 'which every kind has already'],
  [[{ ...smell, schema: { kind: { nose: 'number' } } }], 'as a Zod 4 schema'],
  [smell, 'must be a list'],
])('a misshapen one is refused: %#', async (given, message) => {
  expect(await problemsOf(yard('idle', {}, { plugins: given }))).toEqual([expect.stringContaining(message)]);
});

test("the built-in plugins take nothing from the runtime or the rules that a game's cannot", () => {
  const source = join(projectRoot, 'src');
  const folder = join(source, 'character/plugins');
  const own = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts') && name !== 'built-in.ts')
    .map((name) => join(folder, name));
  const options = { module: ts.ModuleKind.Preserve, target: ts.ScriptTarget.ESNext, strict: true, types: [] };
  const program = ts.createProgram([...own, join(source, 'plugin.ts')], options);
  const checker = program.getTypeChecker();
  const target = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const kitSymbol = checker.getSymbolAtLocation(program.getSourceFile(join(source, 'plugin.ts')));
  const exported = new Set(checker.getExportsOfModule(kitSymbol).map(target));
  const isIn = (symbol, folders) => {
    const home = relative(source, dirname(symbol?.declarations?.[0]?.getSourceFile().fileName ?? source));
    return folders.test(home) && !home.startsWith('character/plugins');
  };
  const unfair = new Set();
  const visit = (node) => {
    if (ts.isImportSpecifier(node)) {
      const symbol = target(checker.getSymbolAtLocation(node.name));
      const isValue = !ts.isTypeOnlyImportDeclaration(node);
      if (isValue && isIn(symbol, /^(character|rules)/) && !exported.has(symbol)) unfair.add(symbol.name);
    }
    const member = ts.isPropertyAccessExpression(node)
      ? checker.getSymbolAtLocation(node.name)
      : ts.isBindingElement(node) &&
        checker.getTypeAtLocation(node.parent).getProperty((node.propertyName ?? node.name).getText());
    if (
      member &&
      isIn(member, /^(character|rules|sense|decide)/) &&
      member.getJsDocTags().some(({ name }) => name === 'internal')
    )
      unfair.add(`.${member.name}`);
    ts.forEachChild(node, visit);
  };
  for (const file of own) visit(program.getSourceFile(file));
  expect([...unfair]).toEqual([]);
}, 120_000);

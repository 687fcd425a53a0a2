import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { checkScenario, createSimulator, loadScenario, parseInputs } from '../../src/sim/index.ts';
import { filesOf } from '../support/runs.ts';

async function problemsOf(text, others = {}) {
  const problems = await checkScenario('a.yaml', { read: filesOf({ 'a.yaml': text, ...others }) });
  return problems.map(({ file, line, column, message }) => `${file}:${line}:${column} ${message}`);
}

test('every fault is listed at once, with its file, line, column and nearest name', async () => {
  const text = `include: rules/b.yaml
level: { file: gone.tmx }
kinds:
  ogre:
    sihgt: { range: 3 }
    speed: fast
    can: [strik]
    brain:
      machine:
        states:
          REST: { when: "false and enrgy > 1", do: { chse: ogre } }
          RETREAT: idle
        transitions:
          - { from: REST, to: RETRET, when: energy < 50 }
`;
  const included = 'attributes:\n  energy: { min: 0 }\nactions:\n  strike:\n    effects: { enegry: 1 }\n';
  expect((await problemsOf(text, { 'rules/b.yaml': included })).map((line) => line.replace(/ENOENT.*/, '…'))).toEqual([
    'a.yaml:2:16 cannot read "gone.tmx": …',
    'a.yaml:5:5 "sihgt" is not a field here. Did you mean "sight"?',
    expect.stringContaining('a.yaml:6:12 "fast" is not a name that can be used here.'),
    'a.yaml:7:11 "strik" is not an action. Did you mean "strike"?',
    'a.yaml:11:36 "enrgy" is not a name that can be used here. Did you mean "energy"?',
    'a.yaml:11:54 "chse" is not an action or a word. Did you mean "chase"?',
    'a.yaml:14:31 "RETRET" is not a state. Did you mean "RETREAT"?',
    'rules/b.yaml:5:16 "enegry" is not an attribute. Did you mean "energy"?',
  ]);
});

const withBrain = (brain) => `actions: { bite: { target: cat } }\nkinds:\n  cat:\n    brain: ${brain}\n`;

test.each(
  [
    [withBrain('{ when: !moving , do: idle }'), '4:20 YAML reads "!moving" as a tag'],
    [withBrain('{ when: can(bite, cat), do: idle }'), 'put quotes round an expression that has a comma'],
    [withBrain('{ when: moving, chase: cat }'), '"chase" cannot stand beside "when". Put it under "do".'],
    [withBrain('{ when: moving }'), '"do" is missing'],
    [withBrain('[idle]'), 'Put a list under priority, seq or steps'],
    [withBrain('{ priority: idle }'), '"priority" must be a list'],
    [withBrain('chase'), 'chase needs "target"'],
    [withBrain('{ selector: [idle] }'), 'Did you mean "priority"?'],
    [withBrain('{ Sequence: [idle] }'), 'Did you mean "steps"?'],
    [withBrain('{ moveTo: home }'), 'Did you mean "goTo"?'],
    [withBrain('{ goTo: [12, 1] }'), "For a position, write 'cell(3, 4)'."],
    [withBrain('{ patrol: [[1, 1], [4, 1]] }'), 'Put the points in the attribute "route"'],
    ['level: { file: a.txt, spawn: { @: cat } }', '1:32 YAML needs quotes round text that starts with "@".'],
    [`${withBrain('idle')}\nlost: sees(cat)`, `"sees" works only in a brain's conditions.`],
    [`${withBrain('idle')}\nwon: inBlast()`, `"inBlast" works only in a brain's conditions.`],
    [withBrain('{ goTo: { too: cat } }'), 'Did you mean "to"?'],
    [withBrain('{ bite: cat }'), 'a cat cannot "bite"'],
    [withBrain('{ wait: 2 secs }'), '4:22'],
    ['kinds: { cat: { sight: { forget: soon } } }', '"forget" must be a time such as 2s'],
    ['attributes: { constructor: {} }', 'is reserved'],
    ['attributes: { __proto__: {} }', 'cannot be a name'],
    ['attributes: { gold: { min: 0, default: -1 } }', '"gold" must be at least 0'],
    ['kinds: { cat: {} }\nkinds: {}', '2:1 "kinds" is given twice.'],
    ['kinds:\n\tcat: {}', '2:1 YAML cannot be indented with tabs'],
    ['kinds: &loop { cat: *loop }', 'used inside itself'],
    ['include: a.yaml', 'include each other'],
    ['version: 2', 'Upgrade Gumption'],
    ['', 'a scenario is a map'],
    ['['.repeat(5000), 'a.yaml:1:'],
  ].map(([text, cause]) => [cause, text]),
)('a file is refused with: %s', async (cause, text) => {
  expect((await problemsOf(text)).join('\n')).toContain(cause);
});

test('aliases that multiply are refused', async () => {
  const levels = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &a${n + 1} [${new Array(9).fill(`*a${n}`)}]`);
  expect((await problemsOf(['k0: &a0 [x]', ...levels].join('\n'))).join()).toContain('alias');
});

test("a slip in the name of a level's object or field is caught", async () => {
  const guards = bundledScenarios().get('guards/patrol');
  const level = JSON.stringify(guards.replace('patrol.yaml', 'keep.tmx'));
  const spawn = (rule) => problemsOf(`level:\n  file: ${level}\n  spawn: { ${rule} }\nkinds: { guard: }`);
  expect(await spawn('Gaurd: guard')).toEqual(['a.yaml:3:12 the level has no "Gaurd". Did you mean "Guard"?']);
  expect((await spawn('Guard: { kind: guard, route: $rout }')).join()).toContain('Did you mean "$route"?');
});

test.each([...bundledScenarios()])(
  '%s gives the same run as JSON, and with a byte-order mark and CRLF',
  async (_, file) => {
    const text = readFileSync(file, 'utf8');
    const hashes = [
      text,
      `\ufeff${text.replaceAll('\n', '\r\n')}\r\n\r\n`,
      JSON.stringify(parse(text, { merge: true }), null, '\t'),
    ].map(async (variant) => {
      const simulator = createSimulator({ scenario: await loadScenario(file, { read: filesOf({ [file]: variant }) }) });
      simulator.run(60);
      return simulator.cast.hash();
    });
    expect(new Set(await Promise.all(hashes)).size).toBe(1);
  },
);

test('a scenario with any one value spoilt gives located problems, or runs', async () => {
  const file = bundledScenarios().get('dungeon/machine');
  const rules = file.replace('machine.yaml', 'dungeon.rules.yaml');
  const spots = (value) =>
    typeof value === 'object' && value ? Object.keys(value).flatMap((key) => [[value, key], ...spots(value[key])]) : [];
  const junk = fc.constantFrom(
    null,
    0,
    -1,
    1e9,
    true,
    '',
    'hero',
    'idle',
    '$x',
    [],
    {},
    [null],
    [[]],
    { a: 1 },
    { kind: 1 },
    undefined,
  );
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(file, rules), fc.nat(), junk, async (spoilt, index, value) => {
      const data = parse(readFileSync(spoilt, 'utf8'));
      const [holder, key] = spots(data)[index % spots(data).length];
      holder[key] = value;
      const read = filesOf({ [spoilt]: JSON.stringify(data) });
      try {
        createSimulator({ scenario: await loadScenario(file, { read }) }).run(3);
      } catch (error) {
        if (error.name !== 'InputError') throw error;
        expect(error.problems[0].line).toBeGreaterThan(0);
      }
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('inputs are read as people type them, and each bad line is named', () => {
  expect(parseInputs('{"tick":1,"keys":["up"]}\r\n\r\n {"keys":[],"tick":4}\r\n', 'k')).toEqual([
    { tick: 1, keys: ['up'] },
    { tick: 4, keys: [] },
  ]);
  const bad = [
    '{"tick":5,"keys":[]}',
    '{tick',
    '{"tick":2,"keys":[]}',
    '{"tick":6,"keys":["rihgt"]}',
    '{"tick":6}',
  ].join('\n');
  expect(() => parseInputs(bad, 'k')).toThrow(
    /k:2:1 {2}this line is not JSON.*\nk:3:1 .*in order.*\nk:4:1 .*"right".*\nk:5:1 {2}expected/,
  );
});

test.each([
  ['kinds:\r  guard: { speed: 2 }\r', undefined],
  ['kinds:\n\tguard:\n\t\tspeed: 2\n', /^2 .*tabs/],
  ['hz:\u00A020\nkinds: {}\n', /^1 .*no-break space/],
  ['```yaml\nhz: 20\n```\n', /^1 .*Markdown fence/],
  ['{\n  // slow\n  "hz": 20\n}', /^2 .*comment/],
])('%j, as people save or paste it, loads or has its cause named', async (text, cause) => {
  const problems = await checkScenario('a.yaml', { read: () => Buffer.from(text) });
  expect(problems.map(({ line, message }) => `${line} ${message}`)).toEqual(
    cause ? [expect.stringMatching(cause)] : [],
  );
});

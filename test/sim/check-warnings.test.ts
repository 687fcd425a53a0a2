import { expect, test } from 'vitest';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { reviewScenario } from '../../src/sim/load/load-scenario.ts';
import { gumption, put } from '../cli/support.ts';
import { filesOf } from '../support/runs.ts';

const LEVEL = "level: { file: l.txt, spawn: { '@': thief, S: guard, G: gold } }\n";

async function warningsOf(text, { level = LEVEL, words = {} } = {}) {
  const read = filesOf({ 'a.yaml': level + text, 'l.txt': '@..S..S..G' });
  const { problems, warnings } = await reviewScenario('a.yaml', { read, words });
  expect(problems).toEqual([]);
  return warnings.map(({ line, column, message }) => `${line}:${column} ${message.split(/\. /)[0]}`);
}

const withGuard = (guard, more = '') => `kinds:\n  guard: ${guard}\n  thief: {}\n  gold: {}\n${more}`;

test('a name that means only the first of several is pointed at', async () => {
  const several = (kind) =>
    `there can be several of kind "${kind}", and outside touches(…) the name means only the first`;
  const verdicts = `won: distance(thief, gold) < 1
lost: distance(guard, thief) < 1
expect:
  - always: exists(guard) and count(guard) == 2 and not touches(guard, thief) and every(guard, it.x > 0)
  - never: guard.x > 5 or guard.y > 5`;
  expect(await warningsOf(withGuard('{}', verdicts))).toEqual([
    `7:16 ${several('guard')}`,
    `10:12 ${several('guard')}`,
  ]);
  const minted = 'won: gold.x > 1\nactions: { mint: { makes: gold } }';
  expect(await warningsOf(withGuard('{}', minted))).toEqual([`6:6 ${several('gold')}`]);
});

test.each([
  ['{ brain: patrol }', '', '3:19 kind "guard" has'],
  ['{ brain: { patrol: { route: route, pause: 1s } } }', '', '3:21 kind "guard" has'],
  ['{ body: { patrol: {} }, brain: { ask: patrol } }', '', '3:20 kind "guard" has'],
  ['{ brain: { subtree: round } }', 'trees: { round: patrol }', '6:17 kind "guard" has'],
  [
    '{ brain: patrol }',
    'things: { bob: { kind: guard, at: [1, 0], route: [{ x: 1, y: 0 }] } }',
    '3:19 guard-1 and 1 more of its kind have',
  ],
])('the guard %s %s has no route to patrol', async (guard, more, start) => {
  expect(await warningsOf(withGuard(guard, more))).toEqual([`${start} no route, so "patrol" fails`]);
});

test("a route from the seed, the kind or another thing will do, as will the game's own patrol", async () => {
  const route = 'attributes: { route: [{ x: 1, y: 0 }] }';
  for (const text of [
    withGuard('{ brain: patrol }', 'place: { guard: { route: { points: 2 } } }'),
    withGuard(`{ brain: patrol, ${route} }`),
    withGuard('{ brain: { patrol: gold.route } }'),
    withGuard(`{ is: walker, ${route} }`, '  walker: { brain: patrol }'),
    withGuard('{ brain: idle }', 'trees: { unused: patrol }'),
  ])
    expect(await warningsOf(text)).toEqual([]);
  const words = { actions: { patrol: () => 'running' } };
  expect(await warningsOf(withGuard('{ brain: patrol }'), { words })).toEqual([]);
});

test.each([
  ['{ brain: { roam: { speed: 5 } } }', '', ['3:36 "roam" asks for speed 5, but kind "guard" goes no faster than 3']],
  ['{ speed: 1, brain: { wander: 2 * 2 } }', '', [expect.stringMatching(/^3:39 .*speed 4.* than 1$/)]],
  [
    '{ brain: { subtree: go, with: { pace: 9 } } }',
    'trees: { go: { roam: { speed: $pace } } }',
    [expect.stringContaining('speed 9')],
  ],
  ['{ is: dog, brain: { roam: { speed: 5 } } }', '  dog: { speed: 5 }', []],
  ['{ brain: { roam: { speed: time } } }', '', []],
])('the speeds of %s %s are held against its kind, with a level or none', async (guard, more, wanted) => {
  for (const level of [LEVEL, '\n']) expect(await warningsOf(withGuard(guard, more), { level })).toEqual(wanted);
});

test.each([
  [
    'steps: [{ goTo: { to: gold, within: 2 } }, { take: gold }]',
    ['3:67 "goTo" stops 2 away, but the reach of "take" is 1'],
  ],
  [
    'seq: [{ goTo: { to: gold, within: 1.5 } }, { take: { target: gold } }]',
    [expect.stringContaining('stops 1.5 away')],
  ],
  ['steps: [{ goTo: { to: gold, within: 1 } }, { take: gold }]', []],
  ['steps: [{ goTo: { to: thief, within: 2 } }, { take: gold }]', []],
  ['steps: [{ goTo: { to: gold, within: 2 } }, { goTo: gold }, { take: gold }]', []],
  ['steps: [{ goTo: { to: gold, within: 2 } }, { curse: gold }]', []],
  ['priority: [{ goTo: { to: gold, within: 2 } }, { take: gold }]', []],
])('the walk in %s is held against the reach of the next step', async (brain, wanted) => {
  const actions = 'actions: { take: { target: gold, reach: 1 }, curse: { target: gold } }';
  expect(await warningsOf(withGuard(`{ can: all, brain: { ${brain} } }`, actions))).toEqual(wanted);
});

test.each([
  ['{ is: eater, brain: wander }', ['3:3 kind "guard" has motives, but nothing acts on them']],
  ['{ is: eater, brain: { priority: [satisfy, wander] } }', []],
  ['{ is: eater, brain: { subtree: live } }', []],
  ['{ is: eater, brain: snack }', []],
  ['{ brain: wander }', []],
])('the motives of %s need a word that acts on them', async (guard, wanted) => {
  const more = `  eater: { can: all, attributes: { hunger: 0 }, motives: { fed: hunger < 9 } }
attributes: { hunger: { min: 0, max: 10, drift: 1 } }
actions: { eat: { effects: { hunger: 0 } } }
trees: { live: satisfy }`;
  const words = { actions: { snack: { runs: ['satisfy'], tick: () => 'running' } } };
  expect(await warningsOf(withGuard(guard, more), { words })).toEqual(wanted);
});

test.each([...bundledScenarios(), ['the starter', 'starter/guard.yaml']])('%s has no warning', async (_, file) => {
  expect((await reviewScenario(file, { read: filesOf() })).warnings).toEqual([]);
});

test('the command prints warnings, and still exits with 0', () => {
  put('l.txt', '@..S..S..G');
  put('a.yaml', LEVEL + withGuard('{ brain: patrol }'));
  expect(gumption('check', 'a.yaml')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^a\.yaml:3:19 +warning: .*\na\.yaml: no problems, 1 warning\n$/),
  });
  expect(gumption('check', 'a.yaml', '--json').json).toEqual({
    problems: [],
    warnings: [{ file: 'a.yaml', line: 3, column: 19, message: expect.stringContaining('no route') }],
  });
});

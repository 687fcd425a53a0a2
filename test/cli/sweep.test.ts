import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { wilson } from '../../src/cli/sweep/tally.ts';
import { projectRoot } from '../support/corpus.ts';
import { folder, get, gumption, put } from './support.ts';

const SWEEP = ['sweep', 'dungeon/machine', '--runs', '3', '--ticks', '400', '--vary', 'kinds.ogre.speed=2,4', '--json'];
const whole = gumption(...SWEEP, '--workers', '1', '--out', 'whole');

test('runs come in seed order, and each is what "run" gives', () => {
  expect(whole.json.runs.map(({ seed, values }) => [seed, values['kinds.ogre.speed']])).toEqual(
    [1, 2, 3].flatMap((seed) => [
      [seed, 2],
      [seed, 4],
    ]),
  );
  const { hash, outcome } = gumption(
    'run',
    'dungeon/machine',
    '--seed',
    '3',
    '--ticks',
    '400',
    '--set',
    'kinds.ogre.speed=4',
    '--json',
  ).json;
  expect(whole.json.runs[5]).toMatchObject({ hash, outcome });
  expect(new Set(whole.json.runs.map((run) => run.hash)).size).toBe(6);
});

test('workers, shards and an interruption change nothing', () => {
  expect(gumption(...SWEEP, '--workers', '3').stdout).toBe(whole.stdout);
  for (const part of [1, 2])
    expect(gumption(...SWEEP, '--shard', `${part}/2`, '--out', `part${part}`).json.runs).toHaveLength(3);
  expect(gumption('merge', 'part2', 'part1', 'part1', '--json', '--out', 'merged').stdout).toBe(whole.stdout);
  expect(get('merged/report.html')).toBe(get('whole/report.html'));

  put('part1/journal.jsonl', get('part1/journal.jsonl').slice(0, -50));
  expect(gumption(...SWEEP, '--out', 'part1')).toMatchObject({
    stdout: whole.stdout,
    stderr: expect.stringContaining('Going on from the 2 runs'),
  });
  expect(gumption('merge', 'part1', '--json').stdout).toBe(whole.stdout);
  expect(gumption(...SWEEP, '--set', 'kinds.hero.speed=1', '--out', 'part1')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('differs in its rules or level'),
  });
});

test("Wilson's interval agrees with Newcombe's published examples", () => {
  const rounded = (wins, runs) => wilson(wins, runs).map((bound) => bound.toFixed(4));
  expect([rounded(81, 263), rounded(0, 20), rounded(1, 29)]).toEqual([
    ['0.2553', '0.3662'],
    ['0.0000', '0.1611'],
    ['0.0061', '0.1718'],
  ]);
});

test('it names who got stuck or dithered, what was never taken and what was not as expected', () => {
  put('pen.txt', 'a#g\n.#.\nb#.');
  put(
    'pen.yaml',
    `name: <script>
level: { file: pen.txt, spawn: { a: ant, b: bee, g: goal } }
attributes: { note: { type: text } }
kinds:
  goal: {}
  ant: { knows: goal, brain: { priority: [{ when: time > 999, do: roam }, { chase: goal }] } }
  bee: { brain: { machine: { states: { A: idle, B: idle }, transitions: [{ from: A, to: B, after: 0.1s }, { from: B, to: A, after: 0.1s }] } } }
expect:
  - always: count(ant) == 1
  - never: time > 2
  - { within: 100, that: 'touches(ant, goal)' }
  - { within: 100, that: time > 1 }`,
  );
  const { json, status } = gumption(
    'sweep',
    'pen.yaml',
    '--runs',
    '2',
    '--ticks',
    '400',
    '--vary',
    'attributes.note.default="=1+1"',
    '--json',
    '--out',
    'pen',
  );
  expect(status).toBe(1);
  expect(json.findings.map(({ sort, about, seed, runs }) => [sort, about, seed, runs])).toEqual([
    ['dithered', 'bee, between A and B', 1, 2],
    ['stuck', 'ant', 1, 2],
    ['unmet', 'never: time > 2', 1, 2],
    ['unmet', 'within 100 ticks: touches(ant, goal)', 1, 2],
  ]);
  expect(json.neverTaken.map(({ message }) => message)).toEqual(['"roam" never ran.']);
  expect(get('pen/report.html')).not.toContain('<script>');
  expect(get('pen/runs.csv')).toContain("\n'=1+1,1,running");
  expect(gumption('run', 'pen.yaml')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/pen\.yaml:10:5 +at tick 61/),
  });
});

test('warnings of movement are in every report, and are no failure', () => {
  put('cell.txt', 'a..');
  put(
    'cell.yaml',
    `level: { file: cell.txt, spawn: { a: statue } }
things: { twin: { kind: statue, at: [0, 0] } }
kinds: { statue: { speed: 0, solid: true, brain: idle } }`,
  );
  const words = ['sweep', 'cell.yaml', '--runs', '2', '--ticks', '90', '--out', 'cell'];
  const { status, json } = gumption(...words, '--json');
  expect([status, json.findings, json.runs.map(({ warnings }) => warnings)]).toEqual([0, [], [1, 1]]);
  const message = 'twin overlaps statue-1, at cell 0,0.';
  expect(json.warnings).toMatchObject([{ sort: 'overlap', kind: 'statue', runs: 2, seed: 1, message }]);
  expect(gumption(...words).stdout).toContain(`warning: overlap in 2 runs: ${message} First seed 1, tick`);
  expect(get('cell/report.html')).toContain(message);
  expect(get('cell/runs.csv')).toMatch(/,hash,warnings\n.*,1\n/);
});

test('a journal with no record of movement is not taken for a clean one', () => {
  const { status, json } = gumption(
    'merge',
    join(projectRoot, 'test/formats/fixtures/1/sweep'),
    '--json',
    '--out',
    'old',
  );
  expect([status, json.warnings, json.runs.filter((run) => 'warnings' in run)]).toEqual([0, [], []]);
  expect(get('old/report.html')).toContain('no record of movement for 4 of the runs');
});

test('init starts a project whose test passes, and overwrites nothing', () => {
  expect(gumption('init', 'new game').status).toBe(0);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(projectRoot, join(folder, 'node_modules/gumption'));
  expect(
    String(execFileSync(process.execPath, ['--test', '--test-reporter=tap'], { cwd: join(folder, 'new game') })),
  ).toContain('# pass 2');
  expect(gumption('check', 'new game/guard.yaml').status).toBe(0);
  expect(gumption('init', 'new game')).toMatchObject({ status: 2, stderr: expect.stringContaining('exists already') });
});

test('diff names the first tick and field at which two runs part', () => {
  const run = (name, ...more) =>
    gumption('run', 'dungeon/tree', '--ticks', '50', '--trace', `${name}.jsonl`, '--save', `${name}.json`, ...more);
  run('still', '--inputs', put('none.jsonl', ''));
  run('moved', '--inputs', put('right.jsonl', '{"tick":20,"keys":["right"]}'));
  expect(gumption('diff', 'still.jsonl', 'moved.jsonl', '--json')).toMatchObject({
    status: 1,
    json: { tick: 20, field: 'entities[hero].x' },
  });
  expect(gumption('diff', 'still.json', 'moved.json', '--json').json).toMatchObject({
    tick: 50,
    field: 'things[hero].x',
  });
  expect(gumption('diff', 'still.jsonl', 'still.jsonl').status).toBe(0);
});

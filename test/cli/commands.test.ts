import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { projectRoot } from '../support/corpus.ts';
import { folder, get, gumption, linesOf, put } from './support.ts';

const level = put('Höhle eins.TXT', '@.+.#\r\n.##.#\r\n.H..O\r\n\r\n');

describe('run', () => {
  test('it says why a character that does nothing does nothing', () => {
    put('apart.txt', 't#g');
    const kinds = 'kinds: { gold: {}, thief: { brain: { goTo: gold } } }';
    const file = put('apart.yaml', `level: { file: apart.txt, spawn: { t: thief, g: gold } }\n${kinds}`);
    const { stdout } = gumption('run', file, '--ticks', '20');
    expect(stdout).toContain('now nothing: it knows of no gold');
    expect(stdout).toContain(gumption('run', file, '--ticks', '20', '--json').json.hash);
  });

  test('it says so when it is given a level for a scenario', () => {
    expect(gumption('run', level).stderr).toContain('this is a level, not a scenario');
  });

  test('it tells what happened, and writes a trace from tick 0', () => {
    const { status, stdout } = gumption(
      'run',
      'dungeon/machine',
      '--seed',
      '4',
      '--ticks',
      '400',
      '--trace',
      'out/t.jsonl',
    );
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/^dungeon\/machine on two-halls, seed 4.*ogre-1: REST.*did shoot/s),
    ]);
    const [header, ...ticks] = linesOf('out/t.jsonl');
    expect(header).toMatchObject({ trace: 1, scenario: 'dungeon/machine', seed: 4, hz: 20, tile: 1 });
    expect(ticks.map(({ tick }) => tick)).toEqual([...new Array(401).keys()]);
    expect(ticks[0].entities[1]).toMatchObject({
      id: 'ogre-1',
      kind: 'ogre',
      x: 25,
      y: 25,
      w: 0.8,
      h: 0.8,
      state: 'REST',
      attributes: { energy: 100 },
    });
  });

  test('a run that is saved and loaded ends as one that is not', () => {
    const keys = put('keys.jsonl', '{"tick":2,"keys":["right"]}\n{"tick":40,"keys":["down","strike"]}\n');
    const run = (...words) =>
      gumption('run', 'dungeon/tree', '--level', level, '--inputs', keys, '--json', ...words).json;
    run('--seed', '7', '--ticks', '25', '--save', 's.json');
    expect(run('--load', 's.json', '--ticks', '90')).toEqual({
      ticks: 90,
      outcome: 'running',
      hash: run('--seed', '7', '--ticks', '90').hash,
    });
  });

  test('it stops when the scenario is won', () => {
    const { json } = gumption('run', 'forager/wander', '--level', put('treat.txt', '@.t'), '--json');
    expect(json).toMatchObject({ outcome: 'won', ticks: 23 });
  });

  test('names from files stay text in the picture and on the terminal', () => {
    const name = '<script>&"\u001b[31m';
    const scenario = put(
      'odd.json',
      JSON.stringify({ name, level: { file: level, spawn: { O: 'ogre' } }, kinds: { ogre: { brain: 'wander' } } }),
    );
    const { stdout } = gumption('run', scenario, '--ticks', '5', '--picture', 'p.svg');
    expect(stdout).not.toContain('\u001b');
    const [parser, tags, texts] = [new SaxesParser(), [], []];
    parser.on('opentag', (tag) => tags.push(tag.name));
    parser.on('text', (text) => texts.push(text));
    parser.write(get('p.svg')).close();
    expect(tags).not.toContain('script');
    expect(texts.join()).toContain('<script>&"');
  });
});

test('scenarios lists what can be run, each with a summary', () => {
  const { json } = gumption('scenarios', '--json');
  expect(json.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      'dungeon/tree',
      'dungeon/machine',
      'dungeon/pack',
      'forager/wander',
      'forager/explore',
      'guards/patrol',
    ]),
  );
  expect(json.filter(({ summary }) => !summary)).toEqual([]);
});

test('level gives rows and objects', () => {
  const { json } = gumption('level', level, '--json');
  expect(json).toMatchObject({
    width: 5,
    height: 3,
    rows: ['....#', '.##.#', '.....'],
    objects: [{ type: '@' }, { type: '+' }, { type: 'O' }],
  });
});

test('check exits 1 for faults and 0 for none', () => {
  const { status, json } = gumption('check', put('bad.yaml', 'kinds:\n  cat: { brain: wandr }\n'), '--json');
  expect([status, json]).toEqual([
    1,
    {
      warnings: [],
      problems: [{ file: 'bad.yaml', line: 2, column: 17, message: expect.stringContaining('"wander"') }],
    },
  ]);
  for (const good of ['guards/patrol', level])
    expect(gumption('check', good, '--json')).toMatchObject({ status: 0, json: { problems: [] } });
});

test('path gives a path, or exits 1 with the reason', () => {
  const path = (...words) => gumption('path', level, '--from', '0,0', '--json', ...words);
  expect(path('--to', '4,2')).toMatchObject({ status: 0, json: { status: 'found', length: 6 } });
  expect(path('--to', '4,0')).toMatchObject({ status: 1, json: { status: 'none', reason: 'goal-blocked' } });
  expect(path('--to', '4,2', '--abilities', 'door').json.legs.map(({ type }) => type)).toContain('door');
  expect(path('--to', '4,2', '--abilities', 'walk')).toMatchObject({
    status: 1,
    json: { why: expect.stringMatching(/^needs .* at \d,\d$/) },
  });
});

test('a bake answers as the level does, and is refused once the level has changed', () => {
  const hall = put('hall.txt', '....\n.##.\n....\n');
  expect(gumption('bake', hall, '--json').json.file).toBe('hall.bake');
  const path = () => gumption('path', hall, '--from', '0,0', '--to', '3,2', '--bake', 'hall.bake', '--json');
  expect(path().json.length).toBe(5);
  put('hall.txt', '....\n.#..\n....\n');
  expect(path()).toMatchObject({ status: 2, stderr: expect.stringContaining('out of date') });
});

test.each([
  [['run', 'dungeon/machin'], 'Did you mean "dungeon/machine"?'],
  [['run', 'dungeon/tree', '--ticks', 'many'], 'whole number'],
  [['run', 'dungeon/tree', '--level', 'nowhere.tmx'], 'no such file'],
  [['run', 'dungeon/tree', '--load', put('cut.json', '{"gumptionSave":1,')], 'not a whole save'],
  [['run', 'dungeon/tree', '--ticks', '1', '--save', `${level}/s.json`], 'cannot write'],
  [['check', 'nowhere.yaml'], 'nowhere.yaml'],
  [['level', level, '--solid', 'layer:Walls'], 'layer:Walls'],
  [['path', level, '--from', '0,0', '--to', '9,9'], '9'],
  [['path', level, '--from', '0', '--to', '1,1'], 'X,Y'],
  [['jump'], 'unknown command'],
])('%j exits 2 with the cause', (words, cause) => {
  const { status, stderr } = gumption(...words);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(stderr).not.toMatch(/\n +at /);
});

describe('why and draw', () => {
  test('why answers for a tick with the action that the trace shows', () => {
    gumption('run', 'dungeon/machine', '--seed', '2', '--ticks', '400', '--trace', 'why.jsonl');
    const ogre = linesOf('why.jsonl')
      .at(-1)
      .entities.find(({ kind }) => kind === 'ogre');
    const { json } = gumption('why', 'dungeon/machine', 'ogre', '--seed', '2', '--tick', '400', '--json');
    expect(json.characters).toMatchObject([{ id: ogre.id, text: expect.stringContaining(`in ${ogre.state}`) }]);
    expect(json.characters[0].action).toContain(ogre.action);
  });

  test('why not names the transition that was not open, and a misspelt branch is bad input', () => {
    const ask = (name) => gumption('why', 'dungeon/machine', '--tick', '1', '--not', name);
    expect(ask('ATTACK').stdout).toContain('inRoom(hero, home) is false');
    expect(ask('ATACK')).toMatchObject({ status: 2, stderr: expect.stringContaining('"ATTACK"?') });
  });

  test('a run reports what it never took, and draw gives the four transitions', () => {
    const { neverTaken } = gumption('run', 'dungeon/machine', '--ticks', '5', '--coverage', '--json').json;
    expect(neverTaken.map(({ message }) => message)).toContain('the state "RETREAT" was never entered.');
    expect(gumption('draw', 'dungeon/machine').stdout.match(/==>/g)).toHaveLength(4);
  });
});

test('import lists the leaves that the game must supply, whatever the file is called', () => {
  const file = put('guard.b3', '\uFEFFroot {\r\n sequence { condition [Sees] action [Chase] }\r\n}');
  expect(gumption('import', file, '--json').json).toMatchObject({ conditions: ['Sees'], actions: ['Chase'] });
  expect(gumption('import', put('no.b3', 'root {')).status).toBe(2);
});

test('plan prints the cheapest plan, and exits with 1 when there is none', () => {
  const domain = put(
    'd.pddl',
    '(define (domain d) (:predicates (at ?x) (road ?x ?y)) (:action move :parameters (?x ?y) :precondition (and (at ?x) (road ?x ?y)) :effect (and (at ?y) (not (at ?x)))))',
  );
  const problem = (goal) =>
    put('p.pddl', `(define (problem p) (:domain d) (:objects a b c) (:init (at a) (road a b)) (:goal (at ${goal})))`);
  expect(gumption('plan', domain, problem('b'), '--json').json).toEqual({
    status: 'found',
    cost: 1,
    steps: ['(move a b)'],
  });
  expect(gumption('plan', domain, problem('c'), '--quick', '--json')).toMatchObject({
    status: 1,
    json: { status: 'impossible' },
  });
});

test('play goes by numbers or by words, to the end of the game', () => {
  const input = ['open door-1', 'nonsense', 'take key-1', '1', 'open door-1', 'go to…', 'goal-1'].join('\r\n');
  const words = [join(projectRoot, 'dist/cli/main.js'), 'play', 'manor/keys', '--level', put('cell.txt', 'k@.L.G')];
  const { stdout, status } = spawnSync(process.execPath, words, { cwd: folder, encoding: 'utf8', input });
  expect(stdout).toMatch(
    /Unlock it first\.[^]*Type a number[^]*You take key-1\.[^]*You unlock door-1 with key-1\.[^]*You have won\./,
  );
  expect(status).toBe(0);
});

test('talk builds a sentence from the ids of each call before', () => {
  const talk = (...chosen) => gumption('talk', 'village/intrigue', '--json', ...chosen);
  expect(talk('ask').json).toMatchObject({
    complete: false,
    choices: expect.arrayContaining([{ id: 'whoHas', text: 'who has …' }]),
  });
  expect(talk('ask', 'whoHas', 'ironKey').json).toMatchObject({
    complete: true,
    choices: [],
    sentence: 'Who has the iron key?',
    reply: 'I have the iron key.',
  });
  expect(talk('ask', 'whoHas', 'silverRing')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not a choice here'),
  });
});

test('the intrigue can be played to its end', () => {
  const lie = ['talk to…', 'Mara', 'Tell', 'that … is …', 'the cellar', 'on fire', 'Leave'];
  const input = [...lie, 'wait', 'wait', 'go to…', 'the cellar'].join('\n');
  const { stdout } = spawnSync(process.execPath, [join(projectRoot, 'dist/cli/main.js'), 'play', 'village/intrigue'], {
    encoding: 'utf8',
    input,
  });
  expect(stdout).toMatch(/You: The cellar is on fire\.[^]*Mara: Fire![^]*You have won\./);
});

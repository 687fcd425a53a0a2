// The fixtures were written by the release that their folder names. They are never written again.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { act, createBrain, steps, wait } from '../../src/decide/index.ts';
import { InputError, loadPrecompiled, loadScenario } from '../../src/index.ts';
import { loadLevel } from '../../src/level/index.ts';
import * as nav from '../../src/nav/index.ts';
import { createSimulator, openRecording } from '../../src/sim/index.ts';
import { choosePosition, coverQuery, createTactics, loadTactics } from '../../src/tactics/index.ts';
import { folder, get, gumption, linesOf, put } from '../cli/support.ts';

cpSync(join(import.meta.dirname, 'fixtures/1'), folder, { recursive: true });
const read = (name) => readFileSync(join(folder, name));
const json = (name) => JSON.parse(get(name));
const gameIn = (name) => JSON.parse(gunzipSync(read(`games/${name}`)));
const level = await loadLevel('vault.txt', { read });
const scenario = await loadScenario('vault.yaml', { read });
const [west, east] = [
  { x: 1.5, y: 1.5 },
  { x: 12.5, y: 1.5 },
];
const platformOptions = { size: [0.6, 0.8], physics: nav.physicsFor({ high: 2.5, wide: 4 }), hz: 30 };
const visit = createBrain(
  steps(
    act('knock', () => 'failure'),
    wait(3),
    act('enter', () => 'success'),
  ),
);
const WHOLE = { edited: [], dropped: [], reset: [], restarted: [] };

test('a save opens whole with its scenario, holds what its trace ended on, and plays on', () => {
  const simulator = createSimulator({ scenario });
  expect(simulator.cast.load(json('save.json'))).toEqual(WHOLE);
  const { tick, entities } = linesOf('trace.jsonl').at(-1);
  expect(simulator.cast.tick).toBe(tick);
  expect(simulator.cast.entities()).toMatchObject(
    entities.map(({ id, x, y, attributes }) => ({ id, x, y, attributes })),
  );
  simulator.run();
  expect(['won', 'lost']).toContain(simulator.cast.outcome);
});

test('a trace is read to its last field', () => {
  put('other.jsonl', get('trace.jsonl').replace(/"nerve":7(?!.*nerve)/s, '"nerve":6'));
  expect(gumption('diff', 'trace.jsonl', 'other.jsonl')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/20[^]*nerve/),
  });
});

// Where each recording ends in the release that made it. Minds may come to choose otherwise.
const ENDINGS = JSON.parse(readFileSync(join(import.meta.dirname, 'fixtures/1-endings.json'), 'utf8'));

// Between them, their scenarios and the saves that they start from use every plugin.
test.each(readdirSync(join(folder, 'games')))('the recording %s opens whole and replays truly', async (name) => {
  const recording = gameIn(name);
  const playback = await openRecording(recording);
  while (playback.step());
  expect(playback.cast.tick).toBe(recording.start.state.tick + 35);
  expect(playback.cast.entities()).toMatchObject(ENDINGS[name]);
  expect(playback.cast.load(recording.start)).toEqual(WHOLE);
});

test('a sweep gives its report', () => {
  expect(gumption('merge', 'sweep').stdout).toContain('4 lost, 0 unfinished');
});

test('a sweep that is half done goes on, unless it is of another level, other kinds or other settings', () => {
  const half = get('sweep/journal.jsonl').split('\n').slice(0, 3).join('\n');
  put('journal.jsonl', half);
  put('walled.txt', get('vault.txt').replace('#..##', '#.###'));
  const sweep = (...more) => gumption('sweep', 'vault.yaml', '--runs', '4', '--out', '.', '--json', ...more);
  expect(sweep('--seed', '2').stderr).toContain('differs in its first seed');
  expect(sweep('--level', 'walled.txt').stderr).toContain('differs in its level');
  put('journal.jsonl', half.replaceAll('warden', 'keeper'));
  expect(sweep().stderr).toContain('it has a kind "keeper"');

  put('journal.jsonl', half);
  const { json, stderr } = sweep();
  expect(stderr).toContain('An older release made 2 of the runs');
  expect(json.runs.map(({ seed }) => seed)).toEqual([1, 2, 3, 4]);
  expect(json.runs[1].hash).toBe('68aac469efadc0cf');
  expect(sweep('--set', 'kinds.warden.speed=1').stderr).toContain('differs in its rules or level');
  expect(gumption('merge', 'sweep', '.', '--json').json.runs).toHaveLength(4);
}, 60_000);

test('bakes answer as fresh ones do', () => {
  const fresh = nav.bakeGraph(level);
  const { graph, grid, finders } = nav.loadBake(read('level.bake'), { level });
  expect(graph.find(west, east)).toMatchObject({ status: 'found', length: fresh.find(west, east).length });
  const cells = [west, east].map(({ x, y }) => ({ x: x - 0.5, y: y - 0.5 }));
  expect(finders[0].find(...cells).length).toBeCloseTo(nav.createPathfinder(grid).find(...cells).length);

  const cover = (tactics) => choosePosition(tactics, coverQuery(9), { from: { x: 7.5, y: 4.5 }, threats: [east] });
  expect(cover(loadTactics(read('tactics.bake'), fresh))).toEqual(cover(createTactics(fresh)));

  const climb = (platforms) => platforms.find({ x: 1.5, y: 5.6 }, { x: 7.5, y: 5.6 }).links.map(({ type }) => type);
  expect(climb(nav.loadPlatforms(read('platforms.bake'), level, platformOptions))).toEqual(
    climb(nav.bakePlatforms(level, platformOptions)),
  );
});

test('a mind goes on with its wait, and a crowd with its walk', () => {
  const mind = visit.spawn({}, json('mind.json'));
  expect([mind.tick(1), mind.tick(1)]).toEqual(['running', 'success']);

  const crowd = nav.createCrowd(nav.createGrid(level));
  crowd.load(json('crowd.json'));
  for (let tick = 0; tick < 600; tick++) crowd.step(1 / 30);
  expect(crowd.members.map(({ id, status }) => `${id} ${status}`)).toEqual(['ann arrived', 'bob arrived']);
});

const newer = (name, field) => get(name).replace(new RegExp(`("?${field}"?: ?)1`), '$19');
const newerBake = (name) => Uint8Array.from(read(name)).with(8, 2);

test.each([
  ['scenario', () => loadScenario('a.yaml', { read: () => Buffer.from(newer('vault.yaml', 'version')) })],
  ['recording', () => openRecording({ ...gameIn('dungeon-pack.json.gz'), gumptionRecording: 9 })],
  ['mind', () => visit.spawn({}, JSON.parse(newer('mind.json', 'format')))],
  ['crowd', () => nav.createCrowd(nav.createGrid(level)).load(JSON.parse(newer('crowd.json', 'crowd')))],
  ['level bake', () => nav.loadBake(newerBake('level.bake'))],
  ['platform bake', () => nav.loadPlatforms(newerBake('platforms.bake'), level, platformOptions)],
  ['tactics bake', () => loadTactics(newerBake('tactics.bake'), nav.bakeGraph(level))],
])('a newer %s is refused as newer', async (_, open) => {
  const refusal = expect((async () => open())()).rejects;
  await refusal.toThrow(InputError);
  await refusal.toThrow('newer Gumption');
});

test.each([
  ['save.json', 'gumptionSave', (file) => ['run', 'vault.yaml', '--load', file]],
  ['trace.jsonl', 'trace', (file) => ['diff', 'trace.jsonl', file]],
])('the command line refuses a newer or cut-off %s with the cause', (name, field, words) => {
  expect(gumption(...words(put('newer', newer(name, field))))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('newer Gumption'),
  });
  expect(gumption(...words(put('cut', get(name).slice(0, -100))))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^cut:\d+:\d+ .*not a whole/),
  });
});

test('a newer sweep is refused as newer', () => {
  put('journal.jsonl', newer('sweep/journal.jsonl', 'gumptionSweep'));
  expect(gumption('merge', '.').stderr).toContain('newer Gumption');
});

test('a precompiled scenario opens, and plays as its source does', async () => {
  const stored = JSON.parse(readFileSync(join(import.meta.dirname, 'fixtures/precompiled-1/vault.json'), 'utf8'));
  const games = [await loadPrecompiled(stored), scenario].map((one) => createSimulator({ scenario: one }));
  for (const game of games) game.run(100);
  expect(games[0].cast.hash()).toBe(games[1].cast.hash());
});

import { expect, test } from 'vitest';
import { createCast, record, textLevel } from '../../src/index.ts';
import { openRecording } from '../../src/sim/index.ts';
import { reviewScenario } from '../../src/sim/load/load-scenario.ts';
import { throughJson } from '../support/json.ts';
import { problemsOf } from '../support/own-words.ts';
import { deedsIn, HALL, jobsIn, load, play, start } from './support.ts';

const CUT = { for: 'tree', when: 'target.marked', do: { use: 'cut' } };
const HAUL = {
  for: 'tree',
  when: 'target.logs >= 4',
  drops: { logs: 'heap' },
  do: { steps: [{ use: 'fetch' }, { claim: 'store', do: { use: 'stow' } }] },
};

function camp(jobs, { worker = {}, kinds = {}, ...more } = {}) {
  const brain = { priority: [{ when: 'world.alarm', do: 'idle' }, 'work', 'idle'] };
  return {
    items: { logs: null },
    attributes: { marked: { type: 'boolean' }, craft: { default: 1 } },
    world: { alarm: { type: 'boolean' } },
    actions: {
      cut: {
        target: 'tree',
        reach: 'touch',
        duration: '2s',
        requires: 'target.marked',
        effects: { 'target.marked': false },
      },
      fetch: { target: 'tree', reach: 'touch', takes: { 'target.logs': 4 }, gives: { logs: 4 } },
      stow: { target: 'store', reach: 'touch', takes: { logs: 4 }, gives: { 'target.logs': 4 } },
    },
    tasks: { fell: { do: [{ cut: 'target' }] } },
    jobs,
    kinds: {
      tree: { attributes: { marked: true } },
      store: {},
      heap: {},
      worker: { can: 'all', knows: 'store', brain, ...worker },
      ...kinds,
    },
    ...more,
  };
}

const told = (events) => jobsIn(events).map(({ status, by, target }) => [status, by, target].filter(Boolean).join(' '));
const taken = (events) => told(events).filter((line) => line.startsWith('taken'));

test('a rule posts each job once, and no two take one', async () => {
  const trees = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`t${n}`, ['tree', 5 * n, 12]]));
  const cast = await start(camp({ cut: CUT }), {
    ...trees,
    a: ['worker', 3, 3],
    b: ['worker', 4, 3],
    c: ['worker', 5, 3],
  });
  const events = play(cast, 3);
  expect(cast.why('a')).toMatch(/its job is to cut t\d, as target.marked/);
  expect(cast.shapes().filter(({ role }) => role === 'job' || role === 'vacancy')).toHaveLength(5);
  events.push(...play(cast, 200));
  for (const status of ['taken', 'done'])
    expect(
      jobsIn(events)
        .flatMap((one) => (one.status === status ? one.target : []))
        .sort(),
    ).toEqual(Object.keys(trees));
  expect([cast.jobs(), cast.claims(), jobsIn(events).length]).toEqual([[], [], 10]);
  expect(cast.why('a')).toMatch(/the board had no job for it/);
});

test('priority comes first, and then the real walk', async () => {
  const rows = HALL.map((row, y) => (y < 13 ? `${row.slice(0, 6)}#${row.slice(7)}` : row));
  const things = {
    behind: ['tree', 7.5, 2.5],
    open: ['tree', 2.5, 9.5],
    urgent: ['tree', 25, 2, { logs: 1 }],
    a: ['worker', 5.5, 2.5],
  };
  const first = async (priority) => taken(play(await start(camp({ cut: { ...CUT, priority } }), things, rows), 5));
  expect(await first(0)).toEqual(['taken a open']);
  expect(await first('target.logs')).toEqual(['taken a urgent']);
});

test.each([
  [{}, 'near'],
  [{ skill: 'craft' }, 'master'],
  [{ who: 'craft < 1' }, 'novice'],
  [{ by: 'mason' }, 'mason'],
])('a posted job with %j goes to the %s', async (terms, id) => {
  const things = {
    novice: ['worker', 27, 3, { craft: 0 }],
    master: ['worker', 12, 3, { craft: 3 }],
    mason: ['mason', 20, 9],
    near: ['worker', 6, 3],
    tree: ['tree', 3, 3],
  };
  const cast = await start(camp({}, { kinds: { mason: { is: 'worker' } } }), things);
  play(cast, 5);
  cast.postJob({ task: 'fell', target: 'tree', ...terms });
  expect(told(play(cast, 130))).toEqual([`taken ${id} tree`, `done ${id} tree`]);
});

test('the host posts a goal at a place, and a recording of it plays the same', async () => {
  const cast = await start(camp(undefined, { tile: 16, worker: { sight: { range: 3 } } }), {
    tree: ['tree', 400, 160],
    a: ['worker', 40, 40],
  });
  const recording = record(cast);
  const id = cast.postJob({ goal: 'not tree.marked and exists(tree)', at: { x: 390, y: 160 }, priority: 2 });
  expect(cast.jobs()).toMatchObject([{ id, status: 'open', priority: 2, at: { x: 390, y: 160 } }]);
  const events = [];
  for (let tick = 0; tick < 130; tick++) {
    for (const intent of cast.step()) {
      if (intent.type === 'move') cast.slide(intent.id, intent.dx, intent.dy);
      if (intent.type === 'use') cast.perform(intent);
    }
    events.push(...cast.events);
  }
  expect(told(events)).toEqual(['taken a', 'done a']);
  const playback = await openRecording(throughJson(recording()));
  while (playback.step());
  expect([playback.partedAt, playback.cast.entity('tree').attributes.marked]).toEqual([null, false]);
});

test.each([
  ['dropped', (cast) => cast.observe('tree', { attributes: { marked: false } }), /target.marked no longer holds/],
  ['dropped', (cast) => cast.remove('tree'), /tree is gone/],
  ['cancelled', (cast) => cast.cancelJob(cast.jobs()[0].id), /cancelled/],
])('a job is %s on the very next tick: %s', async (status, happen, why) => {
  const cast = await start(camp({ cut: CUT }, { worker: { sight: { range: 2 } } }), {
    tree: ['tree', 25, 3],
    a: ['worker', 3, 3],
  });
  play(cast, 15);
  happen(cast);
  const { x } = cast.entity('a');
  expect(jobsIn(play(cast, 1))).toMatchObject([{ status, by: 'a', why: expect.stringMatching(why) }]);
  expect(cast.why('a')).not.toMatch(/marked/);
  play(cast, 10);
  expect([cast.entity('a').x, cast.claims()]).toEqual([x, []]);
});

test.each([
  ['interrupted', (cast) => cast.setWorld({ alarm: true })],
  ['removed', (cast) => cast.remove('a')],
])('a hauler who is %s leaves its load in a heap, and the job goes back', async (_, happen) => {
  const things = { tree: ['tree', 5, 3, { logs: 8 }], store: ['store', 25, 3], a: ['worker', 3, 3, { logs: 1 }] };
  const cast = await start(camp({ haul: HAUL }), things);
  play(cast, 30);
  const { x } = cast.entity('a');
  happen(cast);
  expect(jobsIn(play(cast, 1))).toMatchObject([
    { status: 'returned', by: 'a', carried: { logs: 4 }, dropped: ['heap-1'] },
  ]);
  expect(cast.entity('heap-1')).toMatchObject({ x, attributes: { logs: 4 } });
  expect(cast.entity('a')?.attributes.logs ?? 1).toBe(1);
  cast.setWorld({ alarm: false });
  cast.add('worker', { id: 'b', x: 5, y: 4 });
  expect(told(play(cast, 120)).map((line) => line.split(' ')[0])).toEqual(['taken', 'done']);
  expect(cast.entity('store').attributes.logs).toBe(4);
});

test('one who has fetched the last of the stock carries it on, and why no longer gives that reason', async () => {
  const cast = await start(camp({ haul: HAUL }), {
    tree: ['tree', 5, 3, { logs: 4 }],
    store: ['store', 25, 3],
    a: ['worker', 3, 3],
  });
  play(cast, 30);
  expect(cast.why('a')).toMatch(/its job is to haul tree;/);
  expect(told(play(cast, 80))).toEqual(['done a tree']);
});

test('the host hears why a job is impossible, and one that was walled off is done when the wall falls', async () => {
  const rows = HALL.map((row) => `${row.slice(0, 10)}#${row.slice(11)}`);
  const cast = await start(camp({}), { tree: ['tree', 14.5, 3.5], a: ['worker', 3, 3] }, rows);
  cast.postJob({ id: 'walled', task: 'fell', target: 'tree' });
  cast.postJob({ id: 'barred', at: { x: 4, y: 4 }, who: 'craft > 5' });
  cast.postJob({ id: 'hopeless', goal: 'craft > 5' });
  const impossible = jobsIn(play(cast, 150)).filter(({ status }) => status === 'impossible');
  expect(impossible.sort((a, b) => (a.job < b.job ? -1 : 1))).toMatchObject([
    { job: 'barred', stays: true, why: expect.stringMatching(/nobody who works has craft > 5/) },
    { job: 'hopeless', why: expect.stringMatching(/craft/) },
    { job: 'walled', stays: true, why: expect.stringMatching(/knows a way there/) },
  ]);
  cast.graph.setTerrain(10, 3, 'solid', false);
  expect(told(play(cast, 130))).toEqual(['taken a tree', 'done a tree']);
  expect(cast.jobs()).toMatchObject([{ id: 'barred', status: 'impossible' }]);
});

test('a job that one cannot do waits for another who is busy, and is impossible once all have failed', async () => {
  const oaf = { can: 'stow', brain: { priority: ['work', 'idle'] } };
  const things = { tree: ['tree', 4, 3], oaf: ['oaf', 3, 3], a: ['worker', 8, 3, { craft: 0 }] };
  const worker = { brain: { priority: [{ when: 'craft == 0', do: 'idle' }, 'work', 'idle'] } };
  const cast = await start(camp({}, { kinds: { oaf }, worker }), things);
  cast.postJob({ goal: 'not target.marked', target: 'tree' });
  expect(told(play(cast, 150))).toEqual([]);
  expect(cast.why('oaf')).toMatch(/passed over work/);
  cast.observe('a', { attributes: { craft: 1 } });
  cast.postJob({ goal: 'craft > 5' });
  expect(
    told(play(cast, 250))
      .map((line) => line.split(' ')[0])
      .sort(),
  ).toEqual(['done', 'impossible', 'taken']);
});

test('a heap has only what was put down, and check counts it as a supply', async () => {
  const definition = camp({ haul: HAUL }, { items: { logs: null, nails: null } });
  definition.actions.lift = { target: 'heap', takes: { 'target.logs': 4 }, gives: { logs: 4 } };
  Object.assign(definition.kinds, { heap: { attributes: { nails: 3 } }, tree: { attributes: { logs: 4 } } });
  const cast = await start(definition, { tree: ['tree', 4, 3], store: ['store', 25, 9], a: ['worker', 3, 3] });
  play(cast, 15);
  cast.remove('a');
  expect(cast.entity('heap-1').attributes).toMatchObject({ logs: 4, nails: 0 });
  const { problems, warnings } = await reviewScenario({ name: 'hall', ...definition }, { level: textLevel(HALL) });
  expect([...problems, ...warnings.filter(({ message }) => /supply/.test(message))]).toEqual([]);
});

test('a job that is offered to one who has gone off duty goes to another', async () => {
  const brain = { priority: [{ when: 'craft == 0', do: 'idle' }, 'work', 'roam'] };
  const cast = await start(camp({}, { worker: { brain, thinkEvery: 3 } }), {
    tree: ['tree', 4, 3],
    a: ['worker', 3, 3],
    b: ['worker', 20, 3],
  });
  play(cast, 10);
  cast.observe('a', { attributes: { craft: 0 } });
  cast.postJob({ task: 'fell', target: 'tree' });
  expect(taken(play(cast, 12))).toEqual(['taken b tree']);
});

test('a worker that goes to another cast mid-job starts afresh there, and an edit that takes its job away drops it', async () => {
  const cast = await start(camp({ cut: CUT }), { tree: ['tree', 25, 3], a: ['worker', 3, 3] });
  play(cast, 10);
  const other = await start(camp({ cut: CUT }), { oak: ['tree', 6, 6] });
  other.adopt(throughJson(cast.export('a')), { x: 3, y: 3 });
  expect(deedsIn(play(other, 60))).toMatchObject([{ target: 'oak' }]);
  const edited = createCast({ scenario: await load(camp({ haul: HAUL })) });
  expect(edited.load(throughJson(cast.save())).edited).toContain('jobs.cut');
  expect(told(play(edited, 5))).toEqual(['dropped a tree']);
  expect(edited.claims()).toEqual([]);
});

test.each([
  [{ job: 'cutt' }, /"cutt" is not a job.*"cut"/],
  [{ job: 'cut' }, /needs a "target" of kind tree/],
  [{ task: 'fell', goal: 'true' }, /one of "job", "goal" and "task"/],
  [{ goal: 'logz > 1' }, /logz/],
  [{ goal: 'true', at: { x: NaN, y: 1 } }, /finite/],
  [{ goal: 'true', priorty: 1 }, /"priority"/],
  [{ goal: 'true', target: 'nobody' }, /Nothing has the id/],
])('a faulty posting is refused, and changes nothing: %j', async (posting, message) => {
  const cast = await start(camp({ cut: CUT }), {});
  const before = cast.hash();
  expect(() => cast.postJob(posting)).toThrow(message);
  expect(cast.hash()).toBe(before);
});

test.each([
  [{ for: 'tree' }, /needs a "goal", a "task" or a "do"/],
  [{ ...CUT, goal: 'true' }, /"do" cannot stand beside "goal"/],
  [{ ...CUT, do: 'work' }, /cannot have "work"/],
  [{ ...HAUL, drops: { logs: 'pile' } }, /"pile" is not a kind/],
])('a faulty job is named: %j', async (job, message) => {
  expect(await problemsOf(load(camp({ job })))).toEqual([expect.stringMatching(message)]);
});

test.each([
  [{ by: 'store' }, {}, /the brain of no store has the word "work"/],
  [{ who: 'craft > 2' }, {}, /nobody who works has craft > 2/],
  [{ skill: 'craft - 1' }, {}, /craft - 1 above 0/],
  [{}, { brain: 'idle' }, /no brain has the word "work"/],
  [{ who: 'logs > 2' }, {}, null],
  [{}, {}, null],
])('check warns of a job that nobody may take: %j', async (terms, worker, message) => {
  const definition = camp({ cut: { ...CUT, ...terms } }, { worker, place: { worker: { count: 2 } } });
  const { problems, warnings } = await reviewScenario(definition, { level: textLevel(HALL) });
  expect(problems).toEqual([]);
  expect(warnings.map((one) => one.message).filter((text) => text.includes('job'))).toEqual(
    message ? [expect.stringMatching(message)] : [],
  );
});

test('one who has no job says which has just failed, and why', async () => {
  const things = { oak: ['tree', 20, 3], a: ['worker', 3, 3] };
  const cast = await start(camp({ fell: { ...CUT, do: { cut: 'target' } } }), things);
  play(cast, 5);
  const whys = [];
  play(cast, 100, () => whys.push(cast.why('a')));
  expect(
    whys.filter((why) => /the job to fell oak has failed, as a could not do it from 17 cells away/.test(why)).length,
  ).toBeGreaterThan(60);
});

test('many who are idle at once all get jobs, within the budget of each tick', async () => {
  const rows = HALL.map((row, y) => (y < 13 ? `${row.slice(0, 15)}#${row.slice(16)}` : row));
  const at = (index, left) => [left + (index % 8) * 1.5, 2.5 + Math.floor(index / 8) * 2];
  const things = {};
  for (let index = 0; index < 40; index++) {
    things[`a${index}`] = ['worker', ...at(index, 2.5)];
    things[`tree${index}`] = ['tree', ...at(index, 17.5)];
  }
  // All can see their way to this one, so that it costs nothing to bid for.
  things.urgent = ['tree', 7.5, 13.5, { logs: 1 }];
  const cast = await start(camp({ cut: { ...CUT, priority: 'target.logs' } }, { budget: 7000 }), things, rows);
  let most = 0;
  const events = play(cast, 40, () => (most = Math.max(most, 7000 - cast.runtime.world.space.budget.left)));
  expect(new Set(jobsIn(events).flatMap(({ status, by }) => (status === 'taken' ? by : []))).size).toBe(40);
  expect(most).toBeLessThan(9000);
});

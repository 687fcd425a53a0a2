import { describe, expect, test } from 'vitest';
import { createSimulator, loadScenario, record } from '../../dist/index.js';
import { openSession } from './session.ts';

const DUNGEON = 'dungeon/machine.yaml';
const BRAIN = `
      machine:
        states: { A: idle, B: idle }
        transitions:
          - { from: A, to: B, when: time > AT }
          - { from: B, to: A, after: 9s }`;
const yard = () => ({
  'yard.txt': '@........\n.........\n....a...b\n.........\n',
  'yard.yaml': `hz: 10
level: { file: yard.txt, spawn: { '@': hero, a: ant, b: bee } }
player: hero
attributes: { energy: { min: 0 } }
kinds:
  hero: { speed: 1, brain: idle }
  ant:
    attributes: { energy: 9 }
    brain:${BRAIN.replace('AT', '1')}
  bee:
    brain:${BRAIN.replace('AT', '2')}
`,
});
const laneOf = ({ timeline }, id) => timeline.lanes.find((lane) => lane.id === id).spans;
const entityAt = async ({ session, frame }, tick, id) => (session.seek(tick), (await frame(id)).portrait.entity);

describe('a changed past', () => {
  test('is a branch, and the old future comes back as it was', async () => {
    const run = await openSession(DUNGEON);
    const { session, frame, playTo } = run;
    await playTo(700);
    const old = await frame('ogre-1');
    session.seek(200);
    session.intervene(['observe', 'hero', { attributes: { health: 321 } }]);
    expect(await frame()).toMatchObject({
      lastTick: 200,
      timeline: { marks: [{ tick: 200, text: 'set hero.health to 321' }] },
    });
    await playTo(300);
    const other = await frame('hero');
    session.takeBranch(other.timeline.branches[0].id);
    session.seek(700);
    const back = await frame('ogre-1');
    expect([back.portrait, back.timeline.lanes, back.happenings]).toEqual([
      old.portrait,
      old.timeline.lanes,
      old.happenings,
    ]);
    session.takeBranch(back.timeline.branches[0].id);
    expect(await entityAt(run, 300, 'hero')).toEqual(other.portrait.entity);
  });

  test('is not made by a change that is refused, or by letting go of a key', async () => {
    const { session, frame, playTo } = await openSession('yard.yaml', yard());
    session.steer(['down']);
    await playTo(30);
    session.seek(10);
    session.steer([]);
    expect(() => session.intervene(['observe', 'ant-1', { attributes: { energy: 'lots' } }])).toThrow();
    expect(await frame()).toMatchObject({ lastTick: 30, timeline: { branches: [] } });
  });

  test('has no key down that is not really down', async () => {
    const run = await openSession('yard.yaml', yard());
    run.session.steer(['right']);
    await run.playTo(30);
    run.session.steer([]);
    const { x } = await entityAt(run, 15, 'hero');
    run.session.intervene(['observe', 'ant-1', { attributes: { energy: 1 } }]);
    await run.playTo(60);
    expect([x, (await entityAt(run, 60, 'hero')).x]).toEqual([expect.closeTo(2), x]);
  });
});

test('a key that is pressed and let go between two ticks counts for one', async () => {
  const run = await openSession('yard.yaml', yard());
  run.session.steer(['right']);
  run.session.steer([]);
  await run.playTo(10);
  expect((await entityAt(run, 10, 'hero')).x).toBeCloseTo(0.6);
});

describe('an edit', () => {
  test('keeps the past as it was played, and says so there', async () => {
    const run = await openSession('yard.yaml', yard());
    const { session, frame, playTo, edit, textAt } = run;
    await playTo(15);
    await edit('yard.yaml', 'kinds:', '# moved down\nkinds:');
    await edit('yard.yaml', 'time > 1', 'time > 0.3');
    await edit('yard.yaml', 'time > 2', 'time > 4');
    await playTo(60);
    const changes = async () =>
      await Promise.all(['ant-1', 'bee-1'].map(async (id) => laneOf(await frame(), id)[1].from));
    expect(await changes()).toEqual([11, 41]);
    session.seek(5);
    const { portrait, timeline, firstTick } = await frame('ant-1');
    expect([firstTick, portrait.entity.state, timeline.outdated]).toEqual([0, 'A', 'rules']);
    expect(portrait.lit.map(textAt)).toContain('A: idle, B: idle }');
    session.useLatestRules();
    await playTo(60);
    expect([await changes(), (await frame()).timeline.outdated]).toEqual([[6, 41], null]);
  });

  test('in the past is a branch, whose old future goes on by the new rules', async () => {
    const { session, frame, playTo, edit } = await openSession('yard.yaml', yard());
    await playTo(15);
    session.seek(5);
    await edit('yard.yaml', 'time > 2', 'time > 5');
    session.takeBranch((await frame()).timeline.branches[0].id);
    await playTo(80);
    expect(laneOf(await frame(), 'bee-1')[1].from).toBe(51);
  });

  test('of the level starts again, and keeps the run before it', async () => {
    const { session, frame, playTo, edit } = await openSession('yard.yaml', yard());
    await playTo(30);
    expect(await edit('yard.txt', '...b\n', '...b\n.........\n')).toMatchObject({ height: 5 });
    const { lastTick, timeline } = await frame();
    expect([lastTick, session.takeBranch(timeline.branches[0].id).height]).toEqual([0, 4]);
    expect(await frame()).toMatchObject({ lastTick: 30, timeline: { outdated: 'level' } });
  });
});

test('a recording stays a recording', async () => {
  const { session, frame, read } = await openSession('yard.yaml', yard());
  const { cast, run } = createSimulator({ scenario: await loadScenario('yard.yaml', { read }), seed: 5 });
  const take = record(cast);
  run(40);
  await session.openRecording(take(), 'game.json');
  session.seek(20);
  expect(() => session.steer(['down'])).toThrow('This is a recording');
  expect(() => session.intervene(['setWorld', {}])).toThrow('This is a recording');
  expect(await session.restart(1)).toMatchObject({ sort: 'recording' });
  expect(await frame()).toMatchObject({ tick: 0, lastTick: 40, seed: 5 });
  session.seek(40);
  session.advance(5);
  expect(await frame()).toMatchObject({ tick: 40, lastTick: 40, stop: 'The recording ends here.' });
});

describe('a breakpoint', () => {
  const ticksOf = (stops) => stops.map(([tick]) => tick);
  const when = (text, self = null) => ({ type: 'expression', text, self });

  test('on a transition or a state stops for its own kind, even after an edit has moved it', async () => {
    const { session, playTo, placeOf, edit } = await openSession('yard.yaml', yard());
    const onWay = async (kind) => ({
      ...{ type: 'transition', from: ['A'], to: 'B', text: 'A → B' },
      place: await placeOf(`kinds.${kind}.brain.machine.transitions.0`),
    });
    session.setBreakpoints([await onWay('bee')]);
    expect(await playTo(30)).toEqual([[21, 'Stopped at: A → B (bee-1)']]);
    session.setBreakpoints([
      await onWay('bee'),
      { type: 'node', text: 'B', place: await placeOf('kinds.ant.brain.machine.states.B', 'key') },
    ]);
    await edit('yard.yaml', 'kinds:', '\n\nkinds:');
    await edit('yard.yaml', 'time > 2', 'time > 2.5');
    expect(session.listBreakpoints()[0]).toEqual(await onWay('bee'));
    await session.restart(1);
    expect(ticksOf(await playTo(30))).toEqual([11, 26]);
  });

  test('on a node stops for each character that comes to it', async () => {
    const files = { ...yard(), 'yard.txt': '@a.a\n' };
    const { session, playTo, placeOf, edit } = await openSession('yard.yaml', files);
    await edit('yard.yaml', 'time > 1', 'time > x');
    session.setBreakpoints([{ type: 'node', text: 'idle', place: await placeOf('kinds.ant.brain.machine.states.B') }]);
    expect(await playTo(60)).toEqual([
      [16, 'Stopped at: idle (ant-1)'],
      [36, 'Stopped at: idle (ant-2)'],
    ]);
  });

  test.for([
    ['time > 0', null, [1]],
    ['state == "B"', null, [11, 21]],
    ["state == 'B'", 'bee-1', [21]],
    ['ant-1.energy-1 < 9 and ant-1.state == "B" and bee-1.x > 3 and bee.state != "A"', null, [21]],
    ['distance(ant-1) < 9 and time > 2.5', 'hero', [26]],
  ])('takes %s, for %s, and fires again after a restart', async ([text, self, ticks]) => {
    const { session, playTo } = await openSession('yard.yaml', yard());
    session.setBreakpoints([when(text, self)]);
    expect(ticksOf(await playTo(30))).toEqual(ticks);
    await session.restart(1);
    expect(ticksOf(await playTo(30))).toEqual(ticks);
  });

  test('that is faulty is refused with the cause', async () => {
    const { session } = await openSession('yard.yaml', yard());
    expect(() => session.setBreakpoints([when('state == "C"')])).toThrow('"C" is not a state. There are A, B.');
    expect(() => session.setBreakpoints([when('ant-1.enrgy < 5')])).toThrow('energy');
    expect(session.listBreakpoints()).toEqual([]);
  });
});

test('why not has an answer on a save that has just been opened, and asking changes nothing', async () => {
  const { session, frame, read } = await openSession(DUNGEON);
  const { cast, run } = createSimulator({ scenario: await loadScenario(DUNGEON, { read }) });
  run(20);
  session.openSave(cast.save(), 'save.json');
  // Each frame that is sent has a number of its own.
  const shown = async () => frame('ogre-1').then((sent) => ({ ...sent, update: { ...sent.update, serial: 0 } }));
  const before = await shown();
  expect(session.whyNot('ogre-1', 'ATTACK')).toMatch(/^On the next tick, not ATTACK: it is in REST/);
  expect(await shown()).toEqual(before);
});

test('why calls people what the stage calls them, and quotes the brain as it is written', async () => {
  const { frame, playTo } = await openSession('keep/heist.yaml');
  const portraits = [];
  for (let tick = 10; tick <= 350; tick += 10) {
    await playTo(tick);
    portraits.push((await frame('thief')).portrait);
  }
  expect(portraits.flatMap(({ reasons }) => reasons)).toContain('it remembers Osric [remembers(steward)]');
  expect(portraits.at(-1).branches).toContain('cornered');
});

test('a steered player has his controller lit', async () => {
  const { session, frame, playTo, textAt } = await openSession('platformer/player.yaml');
  await playTo(30);
  session.steer(['right']);
  await playTo(90);
  const { isSteered, lit } = (await frame('player')).portrait;
  expect([isSteered, lit.map(textAt)]).toEqual([
    true,
    expect.arrayContaining([expect.stringMatching(/^\{ ask: (move|fallOff)/)]),
  ]);
});

test('beliefs show which key did not fit, and keys in hand are no false beliefs', async () => {
  const { session, frame } = await openSession('manor/keys.yaml');
  let now = await frame('hero');
  const failure = () => now.happenings.find(({ event }) => event.name === 'unlock' && !event.ok)?.event;
  for (; !failure() && now.tick < 20_000; now = await frame('hero')) session.advance(20);
  const { lessons, beliefs } = now.portrait;
  expect(lessons).toContain(`it could not unlock ${failure().target} with ${failure().tool}: The key does not fit.`);
  expect(beliefs.find(({ name }) => name === failure().tool).facts.map(({ verdict }) => verdict)).not.toContain(
    'false',
  );
});

test('the timeline reaches each of a crowd', async () => {
  const files = { ...yard(), 'yard.txt': `@${'.'.repeat(39)}\n${`${'a.'.repeat(20)}\n`.repeat(5)}` };
  const { frame, playTo } = await openSession('yard.yaml', files);
  await playTo(20);
  const { timeline, portrait } = await frame('ant-50', { firstLane: 999 });
  expect([timeline.laneCount, timeline.lanes.at(-1).id]).toEqual([101, 'ant-100']);
  expect(portrait.passedOver).toEqual([]);
  expect(portrait.reasons).toEqual(['in B, entered from A when time was above 1']);
});

import { describe, expect, test } from 'vitest';
import { createCast, record } from '../../src/index.ts';
import { openRecording, playtest, simulateTick } from '../../src/sim/index.ts';
import { apart, gapOf, written } from '../support/runs.ts';

const HALL = ['.'.repeat(60), `.@${'.'.repeat(56)}G.`, '.'.repeat(60)];
const FLOOR = [...HALL.slice(0, 2), '#'.repeat(60)];
const SIDE_VIEW = 'physics: { high: 2, wide: 3, runSpeed: 9 }';

const game = (fields, actions = '', rows = HALL, options = {}) =>
  written(
    `
level: { spawn: { '@': hero, S: hero, G: goal } }
attributes: { haste: { default: 1 }, divisor: { default: 1 }, hits: { default: 0 } }
actions: { ${actions} }
kinds:
  goal: { attributes: { hits: 0 } }
  hero: { solid: true, can: all, attributes: { haste: 1 }, ${fields} }
`,
    rows,
    options,
  );

async function start(...given) {
  const cast = createCast({ scenario: await game(...given) });
  const run = (ticks) => {
    const before = cast.entity('hero-1');
    for (let tick = 0; tick < ticks; tick++) simulateTick(cast);
    return apart(before, cast.entity('hero-1'));
  };
  return { cast, run, set: (attributes) => cast.observe('hero-1', { attributes }) };
}

describe('speed', () => {
  test.each([
    ['from above', 'size: 0.8', HALL],
    ['thinking seldom', 'thinkEvery: 7', HALL],
    ['from the side', SIDE_VIEW, FLOOR],
  ])('a slow, a haste and a freeze take hold on the next tick, %s', async (_, more, rows) => {
    const { run, set } = await start(
      `speed: 3 * haste / divisor, knows: goal, brain: { goTo: goal }, ${more}`,
      '',
      rows,
    );
    run(10);
    for (const [haste, divisor, speed] of [
      [1, 1, 3],
      [0.5, 1, 1.5],
      [2, 1, 6],
      [0, 1, 0],
      [1, 1, 3],
      [-1, 1, 0],
      [0, 0, 0],
      [2.5, 1, 7.5],
    ]) {
      set({ haste, divisor });
      expect(run(1) * 30).toBeCloseTo(speed, 4);
      expect(run(speed === 0 ? 300 : 30)).toBeCloseTo(speed, 4);
    }
  });

  test('one who is hasted far beyond its first speed arrives, and walks through nobody', async () => {
    const rows = HALL.map((row, y) => (y === 1 ? `.@${'.'.repeat(28)}S${'.'.repeat(27)}G.` : row));
    const { cast, run, set } = await start('speed: haste, knows: goal, brain: { goTo: goal }', '', rows);
    run(5);
    set({ haste: 25 });
    for (let tick = 0; tick < 90; tick++) {
      run(1);
      expect(apart(cast.entity('hero-1'), cast.entity('hero-2'))).toBeGreaterThan(0.79);
    }
    expect(apart(cast.entity('hero-1'), cast.entity('goal-1'))).toBeLessThan(0.05);
  });

  test("a sleeping brain follows a game's value, and one that throws stops only its own character", async () => {
    let wind = 1;
    const errors = [];
    const get = () => (wind < 0 ? [].a.b : wind);
    const words = { values: { wind: { type: 'number', get } } };
    const scenario = await game('speed: 2 * wind, knows: goal, brain: { goTo: goal }', '', HALL, { words });
    const cast = createCast({ scenario, onError: (error) => errors.push(error.message) });
    const strides = [1, 3, -1, 2].map((now) => {
      wind = now;
      const { x } = cast.entity('hero-1');
      for (let tick = 0; tick < 30; tick++) simulateTick(cast);
      return Math.round((cast.entity('hero-1').x - x) * 100) / 100;
    });
    expect(strides).toEqual([2, 6, 0, 4]);
    expect(errors[0]).toContain('hero-1 failed at 2 * wind');
  });

  test.each([
    ['from above', 'size: 0.8', HALL, ['right']],
    ['from the side', SIDE_VIEW, FLOOR, ['right']],
    ['in the air', SIDE_VIEW, FLOOR, ['right', 'jump']],
  ])('keys drive a body no faster than its speed now is, %s', async (_, more, rows, keys) => {
    const { cast, run, set } = await start(`speed: 4 * haste, brain: idle, ${more}`, '', rows);
    cast.press(keys, 'hero-1');
    for (const haste of [1, 0.25, 0, 2]) {
      const { x } = cast.entity('hero-1');
      set({ haste });
      run(30);
      expect(cast.entity('hero-1').x - x).toBeCloseTo(4 * haste, 4);
    }
  });

  test.each([0, 30])("from the side a word's speed is kept to, and jumps still land: acceleration %i", async (gain) => {
    const rows = ['.'.repeat(24), '.'.repeat(24), '.'.repeat(24), `.@${'.'.repeat(20)}G.`, '##########..############'];
    const physics = `physics: { high: 2, wide: 3, runSpeed: 8, acceleration: ${gain} }`;
    const { cast, run } = await start(`${physics}, knows: goal, brain: { goTo: { to: goal, speed: 2 } }`, '', rows);
    run(10);
    expect(run(30)).toBeCloseTo(2, 4);
    run(400);
    expect(gapOf(cast.entity('hero-1'), cast.entity('goal-1'))).toBeLessThan(0);
  });
});

test('a character sees, charts and is drawn as far as its range now is', async () => {
  const fields = 'sight: { range: 10 * haste }, map: unknown, brain: { when: sees(goal), do: idle }';
  for (const kind of [fields, fields.replace('map: unknown,', '')]) {
    const { cast, run, set } = await start(kind);
    for (const [haste, seen] of [
      [1, []],
      [6, ['goal-1']],
      [2, []],
    ]) {
      set({ haste });
      run(1);
      expect(cast.inSight('hero-1')).toEqual(seen);
    }
    expect(cast.hasSeen('hero-1', { x: 50.5, y: 1.5 })).toBe(true);
    const cone = cast.shapes().find(({ role }) => role === 'sight');
    expect(Math.max(...cone.points.map(({ x }) => x))).toBeCloseTo(21.5, 1);
  }
});

describe('actions', () => {
  const hit = (fields) => `hit: { target: goal, effects: { target.hits: target.hits + 1 }, ${fields} }`;

  test.each(['{ priority: [{ hit: goal }, { chase: goal }] }', '{ achieve: goal.hits > 0 }'])(
    'it goes only as near as its reach now is: %s',
    async (brain) => {
      const { cast, run, set } = await start(`speed: 9, knows: goal, brain: ${brain}`, hit('reach: 2 * haste'));
      set({ haste: 5 });
      while (cast.entity('goal-1').attributes.hits === 0 && cast.tick < 300) run(1);
      expect(apart(cast.entity('hero-1'), cast.entity('goal-1'))).toBeCloseTo(10, 0);
    },
  );

  test('one who cannot walk plans to lengthen its reach', async () => {
    const actions = `${hit('reach: 2 * haste')}, stretch: { effects: { haste: 40 } }`;
    const { cast } = await start('speed: 0, knows: goal, brain: idle', actions);
    expect(cast.tryGoal('hero-1', 'goal.hits > 0').steps).toEqual(['stretch', 'hit goal-1']);
  });

  test('a duration is fixed as the action starts, and a cooldown as it is done', async () => {
    const actions = hit('duration: 1 / haste, cooldown: 2 / haste');
    const { cast, run, set } = await start('knows: goal, brain: { hit: goal }', actions);
    const ticks = [];
    while (ticks.length < 3 && cast.tick < 300) {
      if (cast.tick === 10) set({ haste: 2 });
      if (cast.tick === 40) set({ haste: 10 });
      run(1);
      if (cast.events.some(({ type }) => type === 'action')) ticks.push(cast.tick);
    }
    // The first tick of each wait's end is also the first of the next duration.
    expect(ticks).toEqual([30, 30 + 30 + 2, 62 + 6 + 2]);
  });

  test('a plan counts a duration as it now is', async () => {
    const { cast, set } = await start('knows: goal, brain: idle', hit('duration: 8 / haste'));
    set({ haste: 2 });
    expect(cast.tryGoal('hero-1', 'goal.hits > 0').cost).toBe(4);
  });
});

describe('a crowd whose stats change all the time', () => {
  const rows = ['S.S.S...#.......', '.S.S....#...S...', 'S.S.........G...', '.S.S....#....S..', 'S.S.S...#.......'];
  const crowd = () =>
    game(
      'speed: 3 * haste, sight: { range: 6 * haste }, thinkEvery: 2, brain: { priority: [{ hit: goal }, { chase: goal }, roam] }',
      'hit: { target: goal, reach: 1 + haste / 4, duration: 0.5 / haste, cooldown: 1 / haste }',
      rows,
    );
  const play = (cast, ticks, each = (same) => same) =>
    Array.from({ length: ticks }, () => {
      const { tick } = cast;
      if (tick % 3 === 0) cast.observe(`hero-${1 + ((tick * 5) % 42) / 3}`, { attributes: { haste: (tick % 11) / 3 } });
      cast = each(cast);
      simulateTick(cast);
      return cast.hash();
    });

  test('plays the same with sleeping off, through saves, and after a rewind', async () => {
    const scenario = await crowd();
    const plain = play(createCast({ scenario }), 90);
    expect(play(Object.assign(createCast({ scenario }), { sleeps: false }), 90)).toEqual(plain);
    const reload = (cast) => (cast.load(JSON.parse(JSON.stringify(cast.save()))), cast);
    expect(play(createCast({ scenario }), 90, reload)).toEqual(plain);
    const rewind = (cast) => {
      const snapshot = cast.snapshot();
      cast.observe('hero-1', { attributes: { haste: cast.tick % 2 ? 9 : 0 } });
      simulateTick(cast);
      cast.restore(snapshot);
      return cast;
    };
    expect(play(createCast({ scenario }), 90, rewind)).toEqual(plain);
  });

  test('gives a playtest nothing to warn of', async () => {
    const scenario = await game("speed: 'time % 4 < 2 ? 0.5 : 8', knows: goal, brain: { chase: goal }", '', rows);
    expect(playtest(scenario, { ticks: 600 }).warnings).toEqual([]);
  });
});

test("a recording replays a stat that reads a game's value, with no code", async () => {
  let wind = 1;
  const words = { values: { wind: { type: 'number', get: () => wind } } };
  const fields = 'speed: 2 * wind, sight: { range: 30 * wind }, brain: { priority: [{ chase: goal }, roam] }';
  const cast = createCast({ scenario: await game(fields, '', HALL, { words }) });
  const recorded = record(cast);
  const seen = Array.from({ length: 90 }, (_, tick) => {
    wind = tick % 4;
    simulateTick(cast);
    return [cast.entities(), cast.why('hero-1')];
  });
  const playback = await openRecording(JSON.parse(JSON.stringify(recorded())));
  expect(seen.map(() => (playback.step(), [playback.cast.entities(), playback.cast.why('hero-1')]))).toEqual(seen);
  expect(playback.partedAt).toBeNull();
});

test('why says what each stat that is an expression now is', async () => {
  const fields = 'speed: 3 * haste, sight: { range: 8 }, knows: goal, brain: { hit: goal }';
  const { cast, run, set } = await start(fields, 'hit: { target: goal, duration: 9s, cooldown: 1 / haste }');
  set({ haste: 0.5 });
  run(2);
  expect(cast.explain('hero-1').notes).toEqual([
    'its speed is 1.5 (3 * haste)',
    'the cooldown of hit is 2 (1 / haste)',
  ]);
  expect(cast.speedOf('hero-1')).toBe(1.5);
});

test("a stat follows the world's attributes, and another thing's", async () => {
  const scenario = await written(
    `level: { spawn: { '@': hero, G: goal } }
world: { mud: { default: 1 } }
attributes: { pull: { default: 1 } }
kinds: { goal: { attributes: { pull: 1 } }, hero: { speed: 4 * goal.pull / world.mud, brain: { goTo: 'cell(50, 1)' } } }`,
    HALL,
  );
  const cast = createCast({ scenario });
  const changes = [
    () => {},
    () => cast.setWorld({ mud: 4 }),
    () => cast.observe('goal-1', { attributes: { pull: 2 } }),
  ];
  const strides = changes.map((change) => {
    const { x } = cast.entity('hero-1');
    change();
    for (let tick = 0; tick < 30; tick++) simulateTick(cast);
    return Math.round((cast.entity('hero-1').x - x) * 100) / 100;
  });
  expect(strides).toEqual([4, 1, 2]);
});

test('the numbers that programs read stay numbers, and a constant is worked out once', async () => {
  const scenario = await game(
    'speed: 4 * haste, brain: idle',
    'hit: { target: goal, reach: 1 + haste, cooldown: 3 / 2 }',
  );
  expect(scenario.speedOf('hero')).toBe(4);
  expect(scenario.rules.actions.get('hit')).toMatchObject({ reach: 2, cooldown: 1.5, stats: { cooldown: undefined } });
});

test.each([
  ['speed: 3 * hast', '', /test.yaml:7:\d+ +"hast" is not a name.*"haste"/],
  ['speed: haste > 1', '', 'must be a number, not true or false'],
  ['speed: -1', '', '"speed" must be at least 0'],
  ['speed: 1 - 2', '', 'must be a number from 0 to 1000, not -1'],
  ['sight: { range: target.haste }', '', '"target" is not a name'],
  ['', 'hit: { cooldown: 2 seconds }', '"cooldown" must be a time such as 2s'],
  ['', 'hit: { duration: 2s / haste }', 'an expression in seconds such as 2 / haste'],
  ['', 'hit: { target: goal, reach: tuch }', 'Did you mean "touch"?'],
])('{ %s } { %s } is refused: %s', async (fields, actions, message) => {
  await expect(game(`brain: idle, ${fields}`, actions)).rejects.toThrow(message);
});

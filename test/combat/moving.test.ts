// The words by which fighters move, as a player would see them.
import { describe, expect, test } from 'vitest';
import { problemsOf } from '../support/own-words.ts';
import { apart, fight, fightScenario, resumesAlike, room, run, walk, warningsOf } from './support.ts';

const hero = { speed: 4, solid: true };
const foe = (brain, more) => ({ speed: 3, solid: true, knows: 'hero', brain, ...more });
const angleOf = (one, centre) => (Math.atan2(one.y - centre.y, one.x - centre.x) * 180) / Math.PI;
const turned = (from, to) => ((to - from + 540) % 360) - 180;
const foesOf = (cast) => cast.entities().filter(({ kind }) => kind === 'foe');

describe('orbit', () => {
  const ring = (count, at, more = {}, seed = 1) => {
    const foes = Array.from({ length: count }, (_, index) => [
      `f${index}`,
      ['foe', 20.5 + (index % 6), 12.5 + Math.floor(index / 6)],
    ]);
    const kinds = { hero, foe: foe({ orbit: { target: 'hero', radius: 3 } }, more.foe) };
    return fight({ kinds, hz: more.hz, rows: more.rows }, { hero: ['hero', ...at], ...Object.fromEntries(foes) }, seed);
  };

  test.each([
    [1, 30],
    [2, 30],
    [5, 10],
    [5, 120],
    [10, 30],
  ])('%i who come from one side spread evenly and keep going round, at %i ticks a second', async (count, hz) => {
    const cast = await ring(count, [12, 10], { hz });
    expect(warningsOf(cast, 12 * hz)).toEqual([]);
    const centre = cast.entity('hero');
    let [last, swept] = [angleOf(cast.entity('f0'), centre), 0];
    run(cast, 10 * hz, {
      each() {
        const angles = foesOf(cast).map((one) => angleOf(one, centre));
        swept += turned(last, angles[0]);
        last = angles[0];
        angles.sort((a, b) => a - b);
        const gaps = angles.map((angle, index) => (angles[index + 1] ?? angles[0] + 360) - angle);
        expect(Math.min(...gaps)).toBeGreaterThan((0.75 * 360) / count);
        for (const one of foesOf(cast)) expect(Math.abs(apart(one, centre) - 3)).toBeLessThan(0.25);
      },
    });
    expect(Math.abs(swept)).toBeGreaterThan(300);
  });

  test.each([
    [1, [12, 2]],
    [3, [12, 2]],
    [2, [2, 2]],
  ])('%i turn round at the wall behind a target at %j', async (count, at) => {
    const cast = await ring(count, at);
    run(cast, 300);
    const [centre, steps] = [cast.entity('hero'), []];
    let last = angleOf(cast.entity('f0'), centre);
    const warnings = warningsOf(cast, 900, () => {
      const angle = angleOf(cast.entity('f0'), centre);
      steps.push(turned(last, angle));
      last = angle;
    });
    const sum = (sign) => steps.filter((step) => step * sign > 0).reduce((a, b) => a + b * sign, 0);
    expect(warnings).toEqual([]);
    expect(Math.min(sum(1), sum(-1))).toBeGreaterThan(120);
  });

  test('keeps its eyes on a target that walks, so a narrow cone does not lose it', async () => {
    const cast = await ring(3, [23, 10], { foe: { knows: [], sight: { angle: 60, forget: '0.5s' } } });
    for (const { id } of foesOf(cast)) cast.observe(id, { facing: { x: 0, y: -1 } });
    cast.observe('hero', { x: 21.5, y: 8 });
    run(cast, 450, { each: () => walk(cast, 'hero', { x: 8, y: 10 }, 1) });
    for (const one of foesOf(cast))
      expect([cast.inSight(one.id), apart(one, cast.entity('hero'))]).toEqual([['hero'], expect.closeTo(3, 0)]);
  });

  test('those for whom there is no room wait outside, and nobody jitters', async () => {
    const cast = await ring(30, [12, 10]);
    expect(warningsOf(cast, 900)).toEqual([]);
    const distances = foesOf(cast).map((one) => apart(one, cast.entity('hero')));
    expect(distances.filter((away) => Math.abs(away - 3) < 0.5).length).toBeGreaterThan(10);
    expect(Math.min(...distances)).toBeGreaterThan(2.5);
  });

  test('explains, draws and saves', async () => {
    const cast = await ring(4, [12, 2]);
    run(cast, 300);
    expect(cast.why('f0')).toContain('circling hero at 3, with 3 more');
    expect(cast.shapes({ of: ['f0'] })).toContainEqual(expect.objectContaining({ role: 'range', radius: 3 }));
    expect(await resumesAlike(cast, () => ring(0, [1, 1]))).toBe(true);
  });
});

describe('keepRange', () => {
  const kite = (things, { rows = room(20, 16), chases = 0, hz } = {}) => {
    const kinds = {
      hero: chases ? { ...hero, speed: chases, knows: 'foe', brain: { chase: 'foe' } } : hero,
      foe: foe({ keepRange: { target: 'hero', min: 4, max: 7 } }, { speed: 4 }),
    };
    return fight({ kinds, rows, hz }, { hero: ['hero', ...things[0]], foe: ['foe', ...things[1]] });
  };
  const rangeOf = (cast) => apart(cast.entity('hero'), cast.entity('foe'));

  test.each([[[9.5, 8.5]], [[18.5, 14.5]], [[8.5, 7.5]]])('from %j it comes to rest within the band', async (at) => {
    const cast = await kite([[8, 8], at]);
    run(cast, 120);
    const before = cast.entity('foe');
    expect(warningsOf(cast, 60)).toEqual([]);
    expect(cast.entity('foe')).toEqual(before);
    expect(rangeOf(cast)).toBeGreaterThanOrEqual(4);
    expect(rangeOf(cast)).toBeLessThanOrEqual(7);
  });

  test.each([
    [[10, 8], [6, 5], 30],
    [[7, 7], [3, 3], 30],
    [[10, 8], [14, 8], 30],
    [[6, 2], [2, 2], 10],
    [[10, 8], [6, 5], 60],
  ])('a slower chaser from %j never catches or corners one from %j, at %i ticks a second', async (from, at, hz) => {
    const cast = await kite([from, at], { chases: 2.5, hz });
    const seen = { nearest: Infinity, cornered: 0, inBand: 0 };
    const warnings = warningsOf(cast, 60 * hz, (tick) => {
      const { x, y } = cast.entity('foe');
      seen.nearest = Math.min(seen.nearest, rangeOf(cast));
      seen.inBand += Number(rangeOf(cast) > 3) / (60 * hz);
      if (tick > 2 * hz) seen.cornered += Number(Math.min(x - 1, 19 - x) < 1.6 && Math.min(y - 1, 15 - y) < 1.6);
    });
    expect(warnings.filter(({ id }) => id === 'foe')).toEqual([]);
    expect(seen.nearest).toBeGreaterThan(1.5);
    expect(seen.cornered).toBe(0);
    expect(seen.inBand).toBeGreaterThan(0.8);
  });

  test('it takes the open way rather than a dead end straight behind it', async () => {
    const rows = [
      '####################',
      ...Array(4).fill('######.............#'),
      '#..................#',
      ...Array(4).fill('######.............#'),
      '####################',
    ];
    const cast = await kite(
      [
        [11, 5.5],
        [8.5, 5.5],
      ],
      { rows, chases: 2 },
    );
    run(cast, 600, { each: () => expect(cast.entity('foe').x).toBeGreaterThan(6) });
  });

  test('it steps round a wall for its line of fire, and says why', async () => {
    const rows = room(20, 16).map((row, y) => (y > 5 && y < 11 ? `${row.slice(0, 10)}#${row.slice(11)}` : row));
    const make = () =>
      kite(
        [
          [7.5, 8.5],
          [12.5, 8.5],
        ],
        { rows },
      );
    const cast = await make();
    run(cast, 5);
    expect(cast.why('foe')).toContain('with no line of fire');
    expect(await resumesAlike(cast, make)).toBe(true);
    run(cast, 120);
    expect(cast.evaluate('clearLine(hero) and distance(hero) >= 4 and distance(hero) <= 7', 'foe')).toBe(true);
  });
});

describe('charge', () => {
  const bull = (at, more = {}) => {
    const charge = { at: 'hero', windup: '0.5s', does: 'gore', recover: '0.5s', ...more };
    const brain = { steps: [{ charge: { ...charge, daze: 99 } }, 'idle'] };
    const definition = {
      attributes: { health: { default: 3 } },
      actions: { gore: { target: 'hero', reach: 'touch', effects: { 'target.health': 'target.health - 1' } } },
      kinds: { hero: { ...hero, attributes: { health: 3 } }, foe: foe(brain, { speed: 12, can: 'gore' }) },
    };
    return fight(definition, { hero: ['hero', ...at], foe: ['foe', 5, 5] });
  };

  test.each([[[15, 5]], [[13, 12]], [[6.5, 9]]])('hits one who stands at %j, once, after telegraphing', async (at) => {
    const cast = await bull(at);
    const intents = run(cast, 15);
    expect(cast.entity('foe')).toMatchObject({ x: 5, y: 5 });
    expect(cast.shapes().some(({ role }) => role === 'windup')).toBe(true);
    intents.push(...run(cast, 75));
    expect(intents.filter(({ type }) => type !== 'face').map(({ type, phase }) => phase ?? type)).toEqual([
      'windup',
      'blow',
      'use',
      'recover',
    ]);
    expect([cast.entity('hero').attributes.health, cast.entity('foe').action]).toEqual([2, 'idle']);
  });

  test('keeps to its line when the target steps aside, and is dazed by a wall', async () => {
    for (const [x, action, end] of [
      [15, 'idle', 17],
      [27.5, 'dazed', 28.6],
    ]) {
      const cast = await bull([x, 5]);
      run(cast, 5);
      expect(await resumesAlike(cast, () => bull([2, 2]), 0)).toBe(true);
      run(cast, 120, { each: () => (walk(cast, 'hero', { x, y: 8 }, 4), expect(cast.entity('foe').y).toBe(5)) });
      expect(cast.entity('foe')).toMatchObject({ action, x: expect.closeTo(end, 1) });
      expect(cast.entity('hero').attributes.health).toBe(3);
    }
  });
});

test('a leash brings a chaser all the way home, and then lets it go again', async () => {
  const brain = { priority: [{ leash: 6 }, { when: 'distance(hero) < 5', do: { chase: 'hero' } }, 'idle'] };
  const cast = await fight({ kinds: { hero, foe: foe(brain) } }, { hero: ['hero', 9, 5], foe: ['foe', 5, 5] });
  const actions = [];
  let furthest = 0;
  const each = () => {
    const { action, x } = cast.entity('foe');
    if (action !== actions.at(-1)) actions.push(action);
    if (action === 'leash') expect(cast.why('foe')).toContain('it went more than 6 from 5,5');
    furthest = Math.max(furthest, x);
  };
  run(cast, 240, { each: () => (walk(cast, 'hero', { x: 20, y: 5 }, 2.5), each()) });
  expect(actions.slice(1)).toEqual(['chase', 'leash', 'idle']);
  expect([furthest, cast.entity('foe').x]).toEqual([expect.closeTo(11, 0), expect.closeTo(5, 1)]);
});

describe('follow', () => {
  const HOUSE = [
    '#########################',
    '#.......#.......#.......#',
    '#.......#.......#.......#',
    '#.......................#',
    '#.......#.......#.......#',
    '#.......#.......#.......#',
    '#.......#.......#.......#',
    '#########################',
  ];
  const walkies = (more = {}, at = [2.5, 5.5], count = 1) => {
    const kinds = {
      hero,
      dog: { speed: 6, solid: true, sight: { range: 4 }, brain: { follow: { leader: 'hero', ...more } } },
    };
    const dogs = Array.from({ length: count }, (_, index) => [`dog${index || ''}`, ['dog', at[0] + index, at[1]]]);
    return fight({ kinds, rows: HOUSE, player: 'hero' }, { hero: ['hero', 4.5, 3.5], ...Object.fromEntries(dogs) });
  };
  const gapOf = (cast, id = 'dog') => apart(cast.entity('hero'), cast.entity(id));

  test.each([
    [9.5, 1],
    [10.5, 1],
    [11.2, 1],
    [18.5, 1],
    [10.5, 3],
  ])('keeps up, and leaves the door free when its leader stops at x = %f (%i of them)', async (x, count) => {
    const cast = await walkies({}, undefined, count);
    const warnings = warningsOf(cast, 300, (tick) => {
      walk(cast, 'hero', { x, y: 3.5 }, 4);
      if (tick > 30 && count === 1) expect(gapOf(cast)).toBeLessThan(5.1);
    });
    expect(warnings).toEqual([]);
    const before = cast.entities();
    run(cast, 30);
    expect(cast.entities()).toEqual(before);
    for (const dog of before.filter(({ kind }) => kind === 'dog'))
      for (const door of [8.5, 16.5]) expect(Math.abs(dog.x - door) > 1.3 || Math.abs(dog.y - 3.5) > 0.9).toBe(true);
  });

  test('gets out of the way of a leader who turns back, untouched', async () => {
    const cast = await walkies();
    run(cast, 120, { each: () => walk(cast, 'hero', { x: 14.5, y: 3.5 }, 4) });
    run(cast, 150, {
      each: () => (walk(cast, 'hero', { x: 2.5, y: 3.5 }, 3), expect(cast.evaluate('touches(dog, hero)')).toBe(false)),
    });
    expect(gapOf(cast)).toBeLessThan(4.6);
  });

  test.each([
    [{}, 150],
    [{ warp: 10 }, 2],
  ])('catches up with a leader whom it has lost sight of: %j', async (more, ticks) => {
    const cast = await walkies(more);
    run(cast, 10);
    cast.observe('hero', { x: 22.5, y: 5.5 });
    run(cast, 1);
    expect(cast.why('dog')).toMatch(/catching up|jumps there/);
    expect(await resumesAlike(cast, () => walkies(more), ticks)).toBe(true);
    expect(gapOf(cast)).toBeLessThan(3.1);
  });
});

test.each([
  [{ keepRange: { target: 'hero', min: 5, max: 3 } }, '"min" is 5, which is above "max".'],
  [{ keepRange: { target: 'hero', min: -1 } }, 'from 0 up, not -1'],
  [{ orbit: { target: 'hero', radius: 0 } }, 'above 0, not 0'],
  [{ charge: { at: 'hero', windup: -1 } }, 'from 0 up, not -1'],
  [{ takeTurn: { target: 'hero', most: -1 } }, 'from 0 up, not -1'],
  [{ follow: { distance: 2 } }, 'follow needs "leader"'],
])('%j is refused at load', async (brain, message) => {
  expect(await problemsOf(fightScenario({ kinds: { hero, foe: foe(brain) } }))).toEqual([
    expect.stringContaining(message),
  ]);
});

test.each([
  [{ follow: 'hero' }, 27, [24, 26]],
  [{ keepRange: { target: 'hero', min: 4, max: 7 } }, 7, [1.4, 3]],
  [{ keepRange: { target: 'hero', min: 4, max: 7 } }, 27, [20, 23]],
])('seen from the side, %j with a hero at x = %i ends within %j', async (brain, x, [least, most]) => {
  const rows = room(32, 7).map((row, y) => (y === 5 ? `${row.slice(0, 11)}##${row.slice(13)}` : row));
  const kinds = { hero: {}, foe: { physics: { high: 3, wide: 4 }, knows: 'hero', brain } };
  const cast = await fight({ rows, kinds }, { hero: ['hero', x, 5.6], foe: ['foe', 5.5, 5.6] });
  run(cast, 240);
  expect(cast.entity('foe').x).toBeGreaterThanOrEqual(least);
  expect(cast.entity('foe').x).toBeLessThanOrEqual(most);
});

test('a big charger gets at one who hugs a wall', async () => {
  const actions = { gore: { target: 'hero', reach: 'touch' } };
  const kinds = { hero, foe: foe({ charge: { at: 'hero', does: 'gore' } }, { size: 1.5, speed: 10, can: 'gore' }) };
  const cast = await fight({ actions, kinds }, { hero: ['hero', 15, 1.4], foe: ['foe', 5, 5] });
  expect(run(cast, 45).some(({ type }) => type === 'use')).toBe(true);
});

test('an archer steps round a friend in its line, and one with a narrow band comes to rest', async () => {
  for (const band of [{ min: 4, max: 8 }, { max: 2 }, { min: 5, max: 5 }]) {
    const kinds = {
      hero,
      foe: foe({ keepRange: { target: 'hero', ...band } }, { team: 'bad', speed: 10 }),
      pal: { team: 'bad' },
    };
    const cast = await fight({ kinds }, { hero: ['hero', 15, 10], foe: ['foe', 9, 10], pal: ['pal', 13.8, 10] });
    run(cast, 90);
    const before = cast.entity('foe');
    run(cast, 30);
    expect([cast.entity('foe'), cast.why('foe')]).toEqual([before, expect.stringContaining('between')]);
  }
});

test('one who circles keeps its radius at any speed, and finds a way on from among pillars', async () => {
  const fast = await fight(
    { kinds: { hero, foe: foe({ orbit: { target: 'hero', radius: 1.5 } }, { speed: 15 }) } },
    { hero: ['hero', 15, 10], foe: ['foe', 12, 10] },
  );
  run(fast, 120);
  expect(apart(fast.entity('foe'), fast.entity('hero'))).toBeCloseTo(1.5, 1);
  const rows = room(30, 20).map((row, y) => (y === 9 || y === 11 ? `${row.slice(0, 12)}#${row.slice(13)}` : row));
  const cast = await fight(
    { rows, kinds: { hero, foe: foe({ orbit: 'hero' }) } },
    { hero: ['hero', 15.5, 10.5], foe: ['foe', 12.5, 10.5] },
  );
  let furthest = 0;
  run(cast, 300, { each: () => (furthest = Math.max(furthest, cast.entity('foe').x)) });
  expect(furthest).toBeGreaterThan(18);
});

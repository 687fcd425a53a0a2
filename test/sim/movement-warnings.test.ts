// Each motion is made up: brains say what the characters are doing, and the test moves the bodies, as a game may.
import { describe, expect, test } from 'vitest';
import { createCast } from '../../src/character/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { MovementJudge } from '../../src/sim/movement/judge.ts';
import { written } from '../support/runs.ts';

const OPEN = Array(40).fill('.'.repeat(120));
const withCell = (letter, x, y) => OPEN.with(y, OPEN[y].slice(0, x) + letter + OPEN[y].slice(x + 1));

const still = (x, y) => () => [x, y];
const circle =
  (x, y, radius, speed, phase = 0) =>
  (time) => {
    const angle = phase + (time * speed) / radius;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  };
const pace = (x, y, length, speed) => (time) => [x + length - Math.abs(((time * speed) % (2 * length)) - length), y];
const walk =
  (x, y, speed, stop = Infinity) =>
  (time) => [Math.min(stop, x + speed * time), y];

/** `bodies` has, for each id, its kind and where it is at each time, in cells. Gives the warnings. */
async function judge(kinds, bodies, options = {}) {
  const { hz = 30, tile = 1, seconds = 20, rows = OPEN, more = '', onTick, words } = options;
  const text = `hz: ${hz}\ntile: ${tile}\nkinds: { ${kinds} }\n${more}`;
  const cast = createCast({ scenario: await written(text, rows, { words }) });
  const placeOf = (motion, time) => cast.scenario.frame.toGame({ x: motion(time)[0], y: motion(time)[1] });
  for (const [id, [kind, motion]] of Object.entries(bodies)) cast.add(kind, { id, ...placeOf(motion, 0) });
  const watcher = new MovementJudge(cast);
  while (cast.tick < seconds * hz) {
    const intents = cast.step();
    for (const [id, [, motion]] of Object.entries(bodies))
      if (cast.kindOf(id)) cast.observe(id, placeOf(motion, cast.tick / hz));
    for (const intent of intents) if (intent.type === 'use') cast.perform(intent);
    onTick?.(cast);
    cast.endTick();
    watcher.watch();
  }
  return watcher.warnings;
}

const found = async (...given) => (await judge(...given)).map(({ sort, id }) => `${sort} ${id}`);
const ROUTE = 'attributes: { route: [{ x: 5, y: 5 }, { x: 100, y: 5 }] }';

describe.each([
  { hz: 30, tile: 1, size: 0.8, speed: 3 },
  { hz: 10, tile: 16, size: 0.3, speed: 1.5 },
  { hz: 120, tile: 48, size: 2.5, speed: 9 },
  { hz: 5, tile: 0.5, size: 1, speed: 2 },
])('at $hz Hz, for size $size and speed $speed', ({ hz, tile, size, speed }) => {
  const kind = (name, rest) => `${name}: { size: ${size}, speed: ${speed}, solid: true, ${rest} }`;
  const goer = kind('a', "brain: { goTo: 'cell(110, 30)' }");
  const hunt = (brain = '{ chase: b }') => `${kind('a', `knows: b, brain: ${brain}`)}, ${kind('b', 'brain: idle')}`;
  const sorts = (kinds, bodies, more = {}) => found(kinds, bodies, { hz, tile, ...more });
  const swing = (time) => (Math.round(time * Math.min(hz, 15)) % 2) * size * 0.06;

  test('vibrating on the spot is jitter, but weaving along and trembling unseen are not', async () => {
    expect(
      await sorts(goer, {
        across: ['a', (time) => [10 + swing(time), 5]],
        down: ['a', (time) => [20, 5 + swing(time)]],
        weaver: ['a', (time) => [5 + (time * speed) / 2, 15 + swing(time)]],
        trembler: ['a', (time) => [10 + swing(time) / 10, 25]],
      }),
    ).toEqual(['jitter across', 'jitter down']);
  });

  test('circling and pacing are orbits, but a spiral that gains ground and a walk with rests are not', async () => {
    const rests = (time) => pace(40, 30, speed, speed)(Math.floor(time / 4) + Math.min(1, time % 4));
    const bodies = {
      circler: ['a', circle(10, 10, size, speed)],
      wide: ['a', circle(30, 10, 2 * size, speed)],
      pacer: ['a', pace(50, 10, 3 * size, speed)],
      spiral: ['a', (time) => circle(60 + (time * size) / 3, 20, size, speed)(time)],
      rester: ['a', rests],
    };
    expect((await sorts(goer, bodies, { seconds: 60 })).sort()).toEqual(['orbit circler', 'orbit pacer', 'orbit wide']);
  });

  test.each([
    'brain: patrol',
    'brain: { patrol: null, as: rounds }',
    'body: { rounds: { do: patrol } }, brain: { ask: rounds }',
    'brain: { parallel: [idle, patrol] }',
    'brain: dance',
  ])('going round with "%s" is no orbit', async (brain) => {
    const bodies = { round: ['a', circle(10, 10, size, speed)], fro: ['a', pace(50, 10, 3 * size, speed)] };
    const words = { actions: { dance: () => 'running' } };
    expect(await sorts(kind('a', `${ROUTE}, ${brain}`), bodies, { seconds: 40, words })).toEqual([]);
  });

  test('being chased round a pillar is no fault of either, but circling prey that stands is', async () => {
    const round = (phase) => circle(10.5, 10.5, 1 + size, speed, phase);
    const options = { seconds: 60, rows: withCell('#', 10, 10) };
    const behind = (-1.6 * size) / (1 + size);
    expect(await sorts(hunt(), { wolf: ['a', round(behind)], hare: ['b', round(0)] }, options)).toEqual([]);
    const circler = circle(20, 20, 2 * size + 1.5, speed);
    expect(await sorts(hunt(), { wolf: ['a', circler], hare: ['b', still(20, 20)] }, options)).toEqual(['orbit wolf']);
  });

  test('solid bodies overlap when they stay in each other or pass through, and each pair is told once', async () => {
    expect(
      await sorts(`${goer}, crate: { size: ${size}, solid: true }, mist: { size: ${size}, brain: idle }`, {
        leaner: ['a', walk(5, 5, speed, 10)],
        leant: ['a', still(10 + 0.7 * size, 5)],
        ghost: ['a', walk(5, 15, speed / 2)],
        box: ['crate', still(5 + 3 * speed, 15)],
        toucher: ['a', walk(5, 25, speed, 10)],
        touched: ['a', still(10 + size, 25)],
        cornered: ['a', still(10 + 1.75 * size, 25 + 0.75 * size)],
        fog: ['mist', still(10, 25)],
      }).then((all) => all.map((one) => one.replace('leant', 'leaner')).sort()),
    ).toEqual(['overlap ghost', 'overlap leaner']);
  });

  test('two who start in one place have time to part, but must', async () => {
    const first = ['a', still(10, 5)];
    expect(await sorts(goer, { first, second: ['a', walk(10, 5, size / 5)] })).toEqual([]);
    expect(await sorts(goer, { first, second: first })).toEqual(['overlap first']);
  });

  test('queuing at a door, with stops and starts, is no fault', async () => {
    const rows = OPEN.map((row, y) => (Math.abs(y - 10) < size ? row : `${row.slice(0, 40)}#${row.slice(41)}`));
    const shuffle = (time) => size * (Math.floor(time / 3) + Math.min(1, time % 3));
    const queue = [0, 1, 2, 3, 4, 5].map((n) => [`q${n}`, ['a', (time) => [39 - n * size + shuffle(time), 10.5]]]);
    expect(await sorts(goer, Object.fromEntries(queue), { rows, seconds: 40 })).toEqual([]);
  });

  test('a body may brush a wall, but not stay in it or go through it', async () => {
    const rows = OPEN.map((row) => `${row.slice(0, 20)}#${row.slice(21)}`);
    const bodies = {
      ghost: ['a', walk(15, 5, speed)],
      stuck: ['a', walk(15, 15, speed, 20 - size / 4)],
      brusher: ['a', walk(15, 25, speed, 20 - size * 0.47)],
    };
    expect((await sorts(goer, bodies, { rows })).sort()).toEqual(['wall ghost', 'wall stuck']);
  });

  test('one who is built on has time to step out, but must', async () => {
    const onTick = ({ tick, graph }) => tick === 2 * hz && [5, 15].forEach((y) => graph.setSolid(10, y, true));
    const leaves = (time) => walk(10.5, 15.5, speed, 15)(Math.max(0, time - 2.4));
    expect(await sorts(goer, { stays: ['a', still(10.5, 5.5)], leaves: ['a', leaves] }, { onTick })).toEqual([
      'wall stays',
    ]);
  });

  const short = 10 - 1.15 * size;

  test.each([
    ['stands just short', [walk(5, 5, speed, short), still(10, 5)], ['stall wolf']],
    ['trails slower prey', [walk(short, 5, speed / 2), walk(10, 5, speed / 2)], ['stall wolf']],
    ['touches', [walk(5, 5, speed, 10 - size), still(10, 5)], []],
    ['touches now and then', [(time) => [time % 2 < 1 ? short : 10 - size, 5], still(10, 5)], []],
    ['is outrun', [walk(short, 5, speed), walk(10, 5, speed)], []],
    ['is far off', [still(2, 5), still(10, 5)], []],
  ])('a chaser that %s', async (_, [wolf, hare], wanted) => {
    expect(await sorts(hunt(), { wolf: ['a', wolf], hare: ['b', hare] }, { seconds: 10 })).toEqual(wanted);
  });

  test('of a ring of chasers, only the inner ones need touch', async () => {
    const spots = [-2, -1, 0, 1, 2].flatMap((x) => [-2, -1, 0, 1, 2].map((y) => [x, y])).filter(([x, y]) => x || y);
    const ring = spots.map(([x, y]) => [`${x},${y}`, ['a', still(20 + x * size, 20 + y * size)]]);
    expect(await sorts(hunt(), { ...Object.fromEntries(ring), hare: ['b', still(20, 20)] })).toEqual([]);
  });
});

const BESIDE = { wolf: ['a', still(9, 5.5)], hare: ['b', still(10, 5.5)], other: ['b', still(50, 5.5)] };

test.each([
  ['brain: { chase: b, as: hunt }', ''],
  ['brain: { subtree: hunt, with: { prey: b } }', 'trees: { hunt: { chase: $prey } }'],
  ['body: { hunt: { do: { chase: { target: b } } } }, brain: { ask: hunt }', ''],
  ['brain: { seq: [{ choose: b }, { chase: target }] }', ''],
  ['brain: { utility: { options: { hunt: { targets: b, score: 1 / distance(it), do: { chase: it } } } } }', ''],
  ['brain: { seq: [{ set: { foe: b } }, { chase: foe }] }', 'blackboard: { foe: { type: thing } }'],
  ['brain: { seq: [{ set: { foe: b } }, { chase: foe }] }', 'blackboard: { foe: { type: thing, shared: true } }'],
  ["brain: { chase: { target: 'nearest(b, self)', within: 0.5 } }", ''],
])('the prey of "%s" is known', async (brain, more) => {
  expect(await judge(`b: {}, a: { knows: b, ${brain} }`, BESIDE, { more, tile: 16, seconds: 5 })).toEqual([
    {
      sort: 'stall',
      id: 'wolf',
      kind: 'a',
      other: 'hare',
      tick: 105,
      place: { x: 144, y: 88 },
      message: 'wolf chases hare, but stays 0.2 cells short of touching it, at cell 9,5.',
    },
  ]);
});

test('a chase that is told to keep off, lands blows, is walled off or has lost its prey has not stalled', async () => {
  const wolf = (rest) => `b: {}, a: { ${rest} }`;
  expect(await found(wolf('knows: b, brain: { chase: { target: b, within: 2 } }'), BESIDE)).toEqual([]);
  const more = 'actions: { bite: { target: b, reach: 2 } }';
  const biter = 'knows: b, can: bite, brain: { priority: [{ cooldown: 2s, do: { bite: b } }, { chase: b }] }';
  expect(await found(wolf(biter), BESIDE, { more })).toEqual([]);
  const apart = { wolf: ['a', still(9.6, 5.5)], hare: ['b', still(11.4, 5.5)] };
  const chaser = wolf('size: 0.81, knows: b, brain: { chase: b }');
  expect(await found(chaser, apart)).toEqual(['stall wolf']);
  expect(await found(chaser, apart, { rows: withCell('#', 10, 5), seconds: 5 })).toEqual([]);
  const onTick = (cast) => cast.tick === 1 && cast.tell('wolf', 'hare');
  const blind = wolf('sight: { range: 0, forget: never }, brain: { chase: b }');
  expect(await found(blind, BESIDE, { onTick })).toEqual([]);
});

test('a round of several words is a patrol, but being torn between two is not', async () => {
  const machine = (west, east) => `a: { brain: { machine: {
    states: { EAST: { goTo: 'cell(99, 5)' }, WEST: { goTo: 'cell(0, 5)' } },
    transitions: [{ from: EAST, to: WEST, when: x > ${east} }, { from: WEST, to: EAST, when: x < ${west} }] } } }`;
  const pacing = (length) => ({ guard: ['a', pace(10.5, 5.5, length, 3)] });
  expect(await found(machine(10.7, 16.3), pacing(6), { seconds: 60 })).toEqual([]);
  expect(await found(machine(10.7, 12.3), pacing(2), { seconds: 60 })).toEqual(['orbit guard']);
  const steps =
    "a: { brain: { steps: [{ goTo: { to: 'cell(12, 5)', within: 0.2 } }, { goTo: { to: 'cell(10, 5)', within: 0.2 } }] } }";
  expect(await found(steps, pacing(2), { seconds: 60 })).toEqual([]);
});

test('a door holds a body only while it is shut', async () => {
  const options = { more: 'include: doors.yaml', rows: withCell('+', 10, 5), seconds: 10 };
  const standing = { guard: ['a', still(10.5, 5.5)] };
  const onTick = (cast) => cast.observe('door-1', { attributes: { state: cast.tick < 150 ? 'open' : 'closed' } });
  const [warning, ...others] = await judge('a: { brain: idle }', standing, { ...options, onTick });
  expect(warning).toMatchObject({
    sort: 'wall',
    other: 'door-1',
    message: 'guard is inside the shut door-1, at cell 10,5.',
  });
  expect([warning.tick > 150, others]).toEqual([true, []]);
  expect(await found('a: { brain: idle }', { guard: ['a', walk(5.5, 5.5, 3)] }, options)).toEqual(['wall guard']);
});

test.each(['ladder', 'walk'])('a %s link may lead through a wall', async (type) => {
  const text = "kinds: { a: { abilities: ladder, brain: { goTo: 'cell(9, 0)' } } }";
  const cast = createCast({ scenario: await written(text, ['...####...']) });
  cast.graph.addEdge({ x: 2.5, y: 0.5 }, { x: 7.5, y: 0.5 }, { type });
  const id = cast.add('a', { x: 0.5, y: 0.5 });
  const watcher = new MovementJudge(cast);
  while (cast.tick < 300) {
    simulateTick(cast);
    watcher.watch();
  }
  expect(cast.entity(id).x).toBeCloseTo(9.5, 1);
  expect(watcher.warnings).toEqual([]);
});

test('what is held or removed is not judged', async () => {
  const bodies = { first: ['a', still(10, 5)], held: ['a', still(10, 5)], gone: ['a', still(10, 5)] };
  const onTick = (cast) => {
    cast.observe('held', { attributes: { holder: 'first' } });
    if (cast.tick === 20) cast.remove('gone');
  };
  expect(await found('a: { solid: true, brain: idle }', bodies, { onTick })).toEqual([]);
});

describe('seen from the side', () => {
  const rows = [...OPEN.slice(0, 10), '#'.repeat(120)];
  const kinds = 'b: {}, a: { knows: b, physics: { high: 2, wide: 4 }, brain: { chase: b } }';

  test('a chaser stalls beside prey on its floor, but not under prey on a ledge', async () => {
    const wolf = ['a', still(9, 9.6)];
    expect(await found(kinds, { wolf, hare: ['b', still(10, 9.6)] }, { rows, seconds: 5 })).toEqual(['stall wolf']);
    expect(await found(kinds, { wolf, hare: ['b', still(9, 8.6)] }, { rows, seconds: 5 })).toEqual([]);
  });

  test('jumping for ever at one spot is pacing, and sinking into the floor is being in a wall', async () => {
    const hop = (time) => [20, 9.6 - 8 * (time % 1) * (1 - (time % 1))];
    const bodies = { hopper: ['a', hop], sunk: ['a', still(30, 9.9)], hare: ['b', still(20, 2)] };
    expect(await found(kinds, bodies, { rows })).toEqual(['wall sunk', 'orbit hopper']);
  });

  test('riding a lift is no orbit', async () => {
    const rider = { rider: ['a', pace(20, 5.1, 4, 3)], lift: ['b', pace(20, 6, 4, 3)] };
    const riding = (lift) => `b: { size: [2, 1], ${lift} }, a: { physics: { high: 2, wide: 4 }, brain: idle }`;
    expect(await found(riding('lift: { by: [4, 0] }'), rider, { rows })).toEqual([]);
    expect(await found(riding(''), rider, { rows })).toEqual(['orbit rider']);
  });
});
